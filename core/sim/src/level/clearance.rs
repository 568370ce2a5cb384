//! Where a body has room close to walls, which a grid alone would miss.

use glam::Vec2;

use super::Navigation;
use crate::geometry::{Segment, sides};

/// Room to spare, so that a place still fits once it is rounded to centimetres.
const SPARE: f32 = 0.012;
/// A corner takes two pushes, and a sharp one more.
const MOST_PUSHES: usize = 4;

impl Navigation {
    /// The point itself if a body fits there, or else one that is pushed clear of the walls. It is in whole centimetres.
    pub(crate) fn room_near(&self, mut point: Vec2) -> Option<Vec2> {
        for _ in 0..=MOST_PUSHES {
            let rounded = (point * 100.0).round() / 100.0;
            if self.fits(rounded, rounded) {
                return Some(rounded);
            }
            if !self.open {
                point = self.floor.grown(-SPARE).nearest(point);
            }
            let near = self.walls_near(Segment::point(point), self.radius).map(|wall| wall.nearest(point));
            let nearest = near.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
            if let Some(wall) = nearest.filter(|wall| wall.distance(point) < self.radius + SPARE) {
                point = wall + (point - wall).try_normalize()? * (self.radius + SPARE);
            }
        }
        None
    }

    /// The lines across every bottleneck that a body fits through and that is no wider than `widest`.
    pub(crate) fn bottlenecks(&self, widest: f32) -> Vec<Segment> {
        let corners = self.floor.grown(self.radius).corners();
        let edges = Vec::from_iter(sides(&corners, true).filter(|_| !self.open));
        let mut ends = Vec::from_iter(self.walls().flat_map(|wall| [wall.from, wall.to]));
        ends.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        ends.dedup();
        let is_bottleneck = |gap: &Segment| {
            let (middle, half) = (gap.at(0.5), gap.length() / 2.0);
            (self.radius..=widest / 2.0).contains(&half)
                && self.walls_near(Segment::point(middle), half).all(|it| it.distance(middle) > half - SPARE)
        };
        let mut found = Vec::new();
        for end in ends {
            let others = self.walls_near(Segment::point(end), widest).chain(edges.iter().copied());
            found.extend(others.map(|wall| Segment::new(end, wall.nearest(end))).filter(is_bottleneck));
        }
        found
    }
}
