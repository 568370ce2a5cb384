//! A cut through the level along a line, to name what is in the way and to draw it from the side.

use glam::{Vec2, Vec3};

use super::{Fixtures, Level, Part};
use crate::geometry::Segment;

/// Something that a line crosses on the ground plan, whether or not it passes over it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstacle {
    /// What it is.
    pub kind: ObstacleKind,
    /// How far along the line it begins and ends, from 0 to 1.
    pub along: [f32; 2],
    /// How high it reaches. Infinite for full height.
    pub top: f32,
}

/// The kinds of [`Obstacle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObstacleKind {
    /// A wall, or one side of a block.
    Wall,
    /// The edge of a raised floor.
    Ledge,
    /// A closed door, by its index in the level.
    Door(usize),
    /// A cloud.
    Smoke,
}

impl Obstacle {
    /// Whether a ray along the same line fails to clear it.
    pub fn stops(&self, from: Vec3, to: Vec3) -> bool {
        from.lerp(to, self.along[0]).z < self.top
    }
}

impl Level {
    /// What a line crosses, the nearest first.
    pub fn section(&self, fixtures: &Fixtures, from: Vec2, to: Vec2) -> Vec<Obstacle> {
        let line = Segment::new(from, to);
        let faces = self.structure.crossed(line).filter(|(face, _)| face.stands(fixtures));
        let faces = faces.map(|(face, share)| {
            let kind = match face.of {
                Part::Wall | Part::Block => ObstacleKind::Wall,
                Part::Ledge => ObstacleKind::Ledge,
                Part::Door(door) => ObstacleKind::Door(door),
            };
            Obstacle { kind, along: [share; 2], top: face.top }
        });
        let clouds = self.clouds(fixtures).filter_map(|smoke| line.within(smoke.at.into(), smoke.radius));
        let clouds = clouds.map(|along| Obstacle { kind: ObstacleKind::Smoke, along, top: f32::INFINITY });
        let mut section: Vec<_> = faces.chain(clouds).collect();
        section.sort_by(|a, b| a.along[0].total_cmp(&b.along[0]));
        section.dedup();
        section
    }
}
