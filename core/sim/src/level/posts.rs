//! Pinned guards, as things that the others must walk round.

use std::sync::{Arc, PoisonError};

use glam::Vec2;

use super::{Level, MOST_MESHES_KEPT, Structure};
use crate::geometry::Segment;

/// A post is a cross with arms of this length, which keeps a body a little more than its radius from the middle.
const ARM: f32 = 0.04;

/// Whether a barrier is no more than the arm of a post, and so parts nothing from anything.
pub(super) fn is_post(barrier: Segment) -> bool {
    barrier.length() < 2.5 * ARM
}

impl Level {
    /// The same level with a post at each of these places. Posts bar the way, and nothing else.
    pub(crate) fn with_posts(&self, places: impl Iterator<Item = Vec2>) -> Self {
        let mut key = Vec::from_iter(places.map(|place| place.to_array().map(f32::to_bits)));
        if key.is_empty() {
            return self.clone();
        }
        key.sort_unstable();
        let mut known = self.structure.posted.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MOST_MESHES_KEPT && !known.contains_key(&key) {
            known.clear();
        }
        let structure = known.entry(key).or_insert_with_key(|key| {
            let mut structure = Structure::new(&self.def);
            for place in key.iter().map(|bits| Vec2::from(bits.map(f32::from_bits))) {
                let arms = [Vec2::X, Vec2::Y].map(|arm| Segment::new(place - arm * ARM, place + arm * ARM));
                structure.barriers.extend(arms);
            }
            Arc::new(structure)
        });
        Self { def: Arc::clone(&self.def), structure: Arc::clone(structure) }
    }
}
