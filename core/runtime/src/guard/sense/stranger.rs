//! Whether a guard would sense someone who crouched at a place, which is what lets a hunt rule it out.

use glam::{Vec2, Vec3};

use super::{Asked, Look};
use crate::{
    Sense, Space, Stance, TargetDef, TargetId, TargetPose, def::BodyPoints, guard::data::GuardRef,
    queries::QueryIndex, space::Bearing, target::Target,
};

/// Someone who crouches in silence, and is not there.
pub(crate) struct Stranger(Target);

impl Stranger {
    pub fn new() -> Option<Self> {
        let pose = TargetPose { stance: Stance::Crouch, ..TargetPose::at([0.0; 3]) };
        Target::new(TargetDef { pose, ..TargetDef::new("", [0.0; 3]) }, Space::default()).ok().map(Self)
    }
}

impl GuardRef<'_> {
    /// How far sight or the close sense could reach a stranger.
    pub fn sensing_range(&self) -> f32 {
        self.cones(false).map(|cone| cone.range).fold(self.circle(&Sense::Close), f32::max)
    }

    /// The point to cast a ray to, if everything within `margin` of the place is in reach of those senses.
    pub fn aim_at_crouching(&self, place: Vec3, margin: f32) -> Option<Vec3> {
        let Bearing { distance, level } = self.bearing(place);
        let edge = Bearing { distance: distance + margin, level: level + Vec2::Y * margin };
        // Of the points that count, the highest is the hardest to hide.
        let share = if self.def().sight.first_sighting == BodyPoints::Middle { 0.5 } else { 1.0 };
        let point = place + Vec3::Z * Stance::Crouch.height() * share;
        let is_close = edge.distance <= self.circle(&Sense::Close);
        (is_close || self.in_cone(false, edge) && self.within_tilt(point)).then_some(point)
    }

    /// Whether it would make anything of the stranger at a place to which it has a clear line.
    pub fn would_sense(
        &self,
        stranger: &mut Stranger,
        place: Vec3,
        light: f32,
        values: &mut Vec<f32>,
    ) -> bool {
        // No target has this id, so the guard has no record of it.
        let (id, stranger) = (TargetId::from(0), &mut stranger.0);
        stranger.body.position = place;
        stranger.locate(&self.shared.zones);
        if self.concealment(id, stranger).is_some() {
            return false;
        }
        let bearing = self.bearing(place);
        let look = Look {
            target: id,
            body: stranger.body,
            bearing,
            kept: false,
            in_cone: self.in_cone(false, bearing),
            close: bearing.distance <= self.circle(&Sense::Close),
            near: false,
            always_aware: false,
            asked: Asked::default(),
            query: QueryIndex(0),
        };
        [(look.in_cone, Sense::Sight), (look.close, Sense::Close)].into_iter().any(|(reaches, sense)| {
            let value = reaches.then(|| self.rate_or_score(&look, stranger, &sense, 1.0, light, values));
            value.flatten().and_then(|value| self.sighting_strength(value, 1.0)).is_some()
        })
    }
}
