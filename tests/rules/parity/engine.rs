//! What an engine has: rays and paths, in its own axes and units.

use glam::{Vec2, Vec3};
use lookout_runtime::Host;
use lookout_sim::{Fixtures, Level, def::LevelDef};

pub const METRE: f32 = 100.0;

pub struct Engine {
    level: Level,
    pub fixtures: Fixtures,
}

/// The level's own metres, with z up.
fn in_level(point: impl Into<Vec3>) -> Vec3 {
    let Vec3 { x, y, z } = point.into() / METRE;
    Vec3::new(x, z, y)
}

fn on_plan(point: impl Into<Vec3>) -> Vec2 {
    in_level(point).truncate()
}

/// Corners to walk between.
#[derive(Default)]
pub struct Path {
    /// The next one last.
    corners: Vec<Vec3>,
    pub partial: bool,
}

impl Path {
    pub fn is_over(&self) -> bool {
        self.corners.is_empty()
    }

    pub fn next_corner(&self) -> Option<Vec3> {
        self.corners.last().copied()
    }

    /// Where one is after walking so far along it, and how many corners are left.
    pub fn ahead(&self, mut at: Vec3, mut distance: f32) -> (Vec3, usize) {
        for (left, &corner) in self.corners.iter().enumerate().rev() {
            let length = (corner - at).with_y(0.0).length();
            if length > distance {
                return (at.lerp(corner, distance / length), left + 1);
            }
            (at, distance) = (corner, distance - length);
        }
        (at, 0)
    }

    /// Returns the distance that was left over at its end.
    pub fn walk(&mut self, at: &mut Vec3, distance: f32) -> f32 {
        let (end, left) = self.ahead(*at, distance);
        let mut spare = distance;
        for corner in self.corners.drain(left..).rev().chain([end]) {
            spare -= (corner - std::mem::replace(at, corner)).with_y(0.0).length();
        }
        spare.max(0.0)
    }
}

impl Engine {
    pub fn new(def: &LevelDef) -> Self {
        Self { level: Level::new(def), fixtures: Fixtures::new(def) }
    }

    /// A point of the scenario's, on the floor.
    pub fn at(&self, point: impl Into<Vec2>) -> Vec3 {
        let point = point.into();
        Vec3::new(point.x, self.level.floor_at(point), point.y) * METRE
    }

    pub fn drop_to_floor(&self, point: Vec3) -> Vec3 {
        point.with_y(self.at(on_plan(point)).y)
    }

    pub fn path(&self, from: Vec3, to: Vec3) -> Path {
        let route = self.level.navigation(&self.fixtures).route(on_plan(from), on_plan(to));
        let corners = route.points.iter().skip(1).rev().map(|&corner| self.at(corner)).collect();
        Path { corners, partial: route.partial }
    }

    /// Where a shot through a point ends.
    pub fn shoot(&self, from: Vec3, through: Vec3) -> Vec3 {
        let far = from + (through - from).normalize() * 200.0 * METRE;
        let hit = self.level.first_solid(&self.fixtures, in_level(from), in_level(far));
        hit.map_or(far, |hit| Vec3::new(hit.x, hit.z, hit.y) * METRE)
    }
}

impl Host for Engine {
    fn line_is_clear(&mut self, from: [f32; 3], to: [f32; 3]) -> bool {
        self.level.is_clear(&self.fixtures, in_level(from), in_level(to))
    }

    fn close_line_is_clear(&mut self, from: [f32; 3], to: [f32; 3]) -> bool {
        self.level.is_clear_of_solids(&self.fixtures, in_level(from), in_level(to))
    }

    fn walls_between(&mut self, from: [f32; 3], to: [f32; 3]) -> u32 {
        self.level.walls_between(&self.fixtures, on_plan(from), on_plan(to))
    }

    fn sound_path(&mut self, from: [f32; 3], to: [f32; 3], limit: f32) -> Option<f32> {
        Some(self.level.sound_distance(&self.fixtures, on_plan(from), on_plan(to), limit / METRE)? * METRE)
    }

    fn floor(&mut self, from: [f32; 3], near: [f32; 3], within: f32) -> Option<[f32; 3]> {
        let route = self.level.navigation(&self.fixtures).route(on_plan(from), on_plan(near));
        let end = *route.points.last()?;
        (end.distance(on_plan(near)) * METRE <= within).then(|| self.at(end).into())
    }

    fn walk(&mut self, from: [f32; 3], to: [f32; 3], limit: f32) -> lookout_runtime::Answer {
        let route = self.level.navigation(&self.fixtures).route(on_plan(from), on_plan(to));
        let length = Some(route.length() * METRE).filter(|length| !route.partial && *length <= limit);
        length.map_or(lookout_runtime::Answer::Nowhere, lookout_runtime::Answer::Amount)
    }
}
