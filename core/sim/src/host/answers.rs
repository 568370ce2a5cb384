use glam::{Vec2, Vec3};
use lookout_runtime::{Answer, Host};

use super::Simulation;
use crate::level::{Fixtures, Level, Navigation};

/// The level as it is now, for the runtime to ask about.
pub(super) struct Answers<'a> {
    pub level: &'a Level,
    pub fixtures: &'a Fixtures,
    pub navigation: &'a Navigation,
}

impl Simulation {
    /// Answers a world's questions from the level as it is at this moment.
    pub(crate) fn answers(&self) -> impl Host {
        Answers { level: self.stage.level(), fixtures: &self.fixtures, navigation: &self.navigation }
    }
}

fn ground(point: [f32; 3]) -> Vec2 {
    Vec3::from(point).truncate()
}

impl Host for Answers<'_> {
    fn line_is_clear(&mut self, from: [f32; 3], to: [f32; 3]) -> bool {
        self.level.is_clear(self.fixtures, from.into(), to.into())
    }

    fn close_line_is_clear(&mut self, from: [f32; 3], to: [f32; 3]) -> bool {
        self.level.is_clear_of_solids(self.fixtures, from.into(), to.into())
    }

    fn light(&mut self, at: [f32; 3]) -> f32 {
        self.level.light_at(self.fixtures, ground(at))
    }

    fn walls_between(&mut self, from: [f32; 3], to: [f32; 3]) -> u32 {
        self.level.walls_between(self.fixtures, ground(from), ground(to))
    }

    fn sound_path(&mut self, from: [f32; 3], to: [f32; 3], limit: f32) -> Option<f32> {
        let along = self.level.sound_distance(self.fixtures, ground(from), ground(to), limit)?;
        Some(Vec2::new(along, to[2] - from[2]).length())
    }

    fn floor(&mut self, from: [f32; 3], near: [f32; 3], within: f32) -> Option<[f32; 3]> {
        let place = self.navigation.place_to_stand(ground(from), ground(near), within)?;
        Some(self.level.on_floor(place).into())
    }

    fn walk(&mut self, from: [f32; 3], to: [f32; 3], limit: f32) -> Answer {
        let route = self.navigation.route(ground(from), ground(to));
        let length = Vec2::new(route.length(), to[2] - from[2]).length();
        if route.partial || length > limit { Answer::Nowhere } else { Answer::Amount(length) }
    }
}
