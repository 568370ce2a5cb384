//! What can be seen, and how well it is lit.

use glam::{Vec2, Vec3};
use lookout_runtime::LampDef;

use super::{Face, Fixtures, Level, Structure};
use crate::{def::SmokeDef, geometry::Segment};

impl Level {
    /// Whether nothing hides one point from the other: no wall, ledge, closed door or smoke.
    pub fn is_clear(&self, fixtures: &Fixtures, from: Vec3, to: Vec3) -> bool {
        let line = Segment::new(from.truncate(), to.truncate());
        let Structure { ray_batch, face_grid, heights, .. } = &*self.structure;
        let stopped = ray_batch.stops(face_grid, from, to);
        let stopped = stopped.unwrap_or_else(|| self.faces_met(fixtures, from, to).next().is_some());
        let in_smoke = || self.smoke_met(fixtures, line).next().is_some();
        // A line that goes in through a top and meets no face ends under that top.
        let under_a_top = || !heights.is_empty() && self.top_above(from).or(self.top_above(to)).is_some();
        // Most levels have neither smoke nor tops, and returning `stopped` without a branch on it is faster.
        if self.def.smoke.is_empty() && heights.is_empty() {
            !stopped
        } else {
            !(stopped || in_smoke() || under_a_top())
        }
    }

    /// The same, but smoke does not count.
    pub fn is_clear_of_solids(&self, fixtures: &Fixtures, from: Vec3, to: Vec3) -> bool {
        self.first_solid(fixtures, from, to).is_none()
            && self.top_above(from).or(self.top_above(to)).is_none()
    }

    /// The first point at which a wall, a ledge or a closed door stops a line. Smoke does not.
    pub fn first_solid(&self, fixtures: &Fixtures, from: Vec3, to: Vec3) -> Option<Vec3> {
        self.faces_met(fixtures, from, to).min_by(f32::total_cmp).map(|share| from.lerp(to, share))
    }

    /// How lit a point is, from 0 to 1.
    pub fn light_at(&self, fixtures: &Fixtures, point: Vec2) -> f32 {
        let lit = self.def.lamps.iter().zip(&fixtures.lamps).filter(|(_, on)| **on);
        let shines = lit.filter_map(|(lamp, _)| {
            let ray = Segment::new(lamp.at, point);
            let shine = LampDef::shine(lamp.brightness, lamp.radius, ray.length())?;
            (!self.structure.crossed(ray).any(|(face, _)| face.shades(fixtures))).then_some(shine)
        });
        LampDef::light_level(self.def.ambient_light, shines)
    }

    fn top_above(&self, point: Vec3) -> Option<f32> {
        self.structure.heights.over(point.truncate()).map(|top| top.height).find(|&height| point.z < height)
    }

    /// How far along the line each face is that it does not clear.
    fn faces_met(&self, fixtures: &Fixtures, from: Vec3, to: Vec3) -> impl Iterator<Item = f32> {
        let crossed = self.structure.crossed(Segment::new(from.truncate(), to.truncate()));
        crossed.filter(move |(face, share)| face.stops(fixtures, from, to, *share)).map(|(_, share)| share)
    }

    pub(super) fn clouds(&self, fixtures: &Fixtures) -> impl Iterator<Item = &SmokeDef> {
        self.def.smoke.iter().zip(&fixtures.smoke).filter(|(_, on)| **on).map(|(smoke, _)| smoke)
    }

    /// How far along the line it enters each cloud.
    pub(super) fn smoke_met(&self, fixtures: &Fixtures, line: Segment) -> impl Iterator<Item = f32> {
        self.clouds(fixtures).filter_map(move |smoke| Some(line.within(smoke.at.into(), smoke.radius)?[0]))
    }
}

impl Face {
    /// Whether it stops a line that crosses it at this share of the way.
    fn stops(&self, fixtures: &Fixtures, from: Vec3, to: Vec3, share: f32) -> bool {
        from.z + (to.z - from.z) * share < self.top && self.stands(fixtures)
    }

    pub(super) fn shades(&self, fixtures: &Fixtures) -> bool {
        self.is_screen() && self.stands(fixtures)
    }
}
