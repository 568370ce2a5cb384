//! What keeps a step out of walls and other guards.

use glam::Vec2;

use super::crowd::{Agent, TOUCHING};
use crate::level::Navigation;

/// Covers rounding, in metres.
const SLACK: f32 = 1e-5;

/// Half-planes. Each has a direction, and how far a step may go in it. Standing still is within them all.
#[derive(Clone, Debug, Default)]
pub(super) struct Limits(Vec<(Vec2, f32)>);

impl Limits {
    /// A step may take half of the gap to each neighbour, so no two steps meet, whatever the other does.
    pub fn between(at: Vec2, neighbours: &[&Agent], stride: f32) -> Self {
        let mut limits = Self::default();
        for other in neighbours.iter().filter(|other| other.is_within(TOUCHING + 2.0 * stride, at)) {
            limits.add(other.at - at, (other.at.distance(at) - TOUCHING) / 2.0);
        }
        limits
    }

    pub fn add(&mut self, toward: Vec2, room: f32) {
        self.0.extend(toward.try_normalize().map(|toward| (toward, room.max(0.0))));
    }

    pub fn add_walls(&mut self, at: Vec2, stride: f32, navigation: &Navigation) {
        self.0.extend(navigation.edges_near(at, stride));
    }

    pub fn allow(&self, step: Vec2) -> bool {
        self.0.iter().all(|&(toward, room)| step.dot(toward) <= room + SLACK)
    }

    /// The allowed step that is nearest to the wanted one, which slides along whatever is in its way.
    pub fn nearest(&self, wanted: Vec2) -> Vec2 {
        let mut step = wanted;
        for (index, &(toward, room)) in self.0.iter().enumerate() {
            if step.dot(toward) <= room {
                continue;
            }
            // The answer now lies on this edge, in the part that the earlier ones leave.
            let (foot, along) = (toward * room, toward.perp());
            let (mut least, mut most) = (f32::MIN, f32::MAX);
            for &(other, other_room) in &self.0[..index] {
                let (slope, left) = (along.dot(other), other_room - foot.dot(other));
                if slope > SLACK {
                    most = most.min(left / slope);
                } else if slope < -SLACK {
                    least = least.max(left / slope);
                }
            }
            step = foot + along * wanted.dot(along).max(least).min(most);
        }
        if self.allow(step) { step } else { Vec2::ZERO }
    }

    /// The share of `more` that can be added to an allowed step.
    pub fn share(&self, step: Vec2, more: Vec2) -> f32 {
        let ahead = self.0.iter().filter(|(toward, _)| more.dot(*toward) > 0.0);
        ahead.map(|&(toward, room)| (room - step.dot(toward)).max(0.0) / more.dot(toward)).fold(1.0, f32::min)
    }
}
