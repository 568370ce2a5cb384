//! Bounds on what a guard in one state can sense, tested without trigonometry.

use glam::{BVec4A, Vec2, Vec4};

use crate::{
    Cone,
    cone::SightChanges,
    def::PresetDef,
    space::{Bearing, turned},
};

/// Added to ranges and taken off cosines. It is well over any rounding, and over a cone's own slack.
const MARGIN: f32 = 0.01;

/// A shape on the ground that holds all that can be sensed, and a smaller one that is all in the main cone.
#[derive(Clone, Copy)]
pub(crate) struct SenseBounds {
    pub range: f32,
    /// Within this distance the facing does not matter.
    all_round: f32,
    /// Of the widest half-angle.
    cosine: f32,
    sine: f32,
    sure_range: f32,
    sure_cosine: f32,
}

impl SenseBounds {
    pub fn new(def: &PresetDef, changes: &SightChanges) -> Self {
        let cones = || Cone::all(&def.sight, changes, true).filter(|_| def.sight.enabled);
        let widest = cones().map(|cone| cone.half_angle.max(cone.far_half_angle)).fold(0.0, f32::max);
        let all_round =
            if def.memory.always_aware { f32::INFINITY } else { def.close.range.max(def.proximity.range) };
        let cosine = turned(Vec2::X, widest).x - MARGIN;
        let [main, kept] = [false, true].map(|confirmed| Cone::main(&def.sight, changes, confirmed));
        Self {
            range: cones().map(|cone| cone.range).fold(all_round, f32::max) + MARGIN,
            all_round: all_round + MARGIN,
            cosine,
            sine: (1.0 - cosine * cosine).max(0.0).sqrt(),
            sure_range: main.range.min(kept.range),
            sure_cosine: turned(Vec2::X, main.half_angle.min(main.far_half_angle)).x + MARGIN,
        }
    }

    /// For four offsets from the guard at once.
    #[inline]
    pub fn holds(&self, facing: Vec2, x: Vec4, y: Vec4) -> BVec4A {
        let (square, ahead) = (x * x + y * y, facing.x * x + facing.y * y);
        let in_angle = (ahead * ahead.abs()).cmpge(self.cosine * self.cosine.abs() * square);
        let within = |range: f32| square.cmple(Vec4::splat(range * range));
        within(self.range) & (in_angle | within(self.all_round))
    }

    /// How far the shape goes toward −x, −y, +x and +y.
    pub fn extents(&self, facing: Vec2) -> [f32; 4] {
        let along = Vec4::new(-facing.x, -facing.y, facing.x, facing.y);
        let aside = Vec4::new(facing.y, facing.x, facing.y, facing.x).abs();
        let by_edge = along * self.cosine + aside * self.sine + MARGIN;
        let share = Vec4::select(along.cmpge(Vec4::splat(self.cosine)), Vec4::ONE, by_edge);
        share.to_array().map(|share| (share * self.range).max(self.all_round))
    }

    /// Whether the bearing is certainly in the main cone. If not, the exact angle decides.
    pub fn surely_sees(&self, bearing: Bearing) -> bool {
        (bearing.distance < self.sure_range) & bearing.is_ahead_of(self.sure_cosine)
    }
}
