//! Finding steps in a capture without replaying more than is needed.

use std::sync::Arc;

use super::{Call, Capture, Frame};
use crate::World;

/// Keeps the last [`Frame`] that it found, so that playing on costs one step.
///
/// It can be given any capture, and goes on from where it was in a later copy of a live game's.
#[derive(Clone, Debug, Default)]
pub struct CaptureCursor {
    pub(super) frame: Frame,
    /// Tells which chunk the rest belongs to.
    keyframe: Option<Arc<World>>,
    calls: Vec<Arc<[Call]>>,
    /// How many of the chunk's steps the frame has been through.
    played: usize,
}

impl CaptureCursor {
    /// The same as [`Capture::frame`].
    pub fn seek(&mut self, capture: &Capture, step: usize) -> Option<&Frame> {
        let chunk = capture.chunk(step)?;
        let wanted = step - chunk.first + 1;
        let is_same_chunk = self.keyframe.as_ref().is_some_and(|known| Arc::ptr_eq(known, &chunk.keyframe));
        if !is_same_chunk || self.calls.len() < wanted {
            self.calls = chunk.calls();
        }
        if !is_same_chunk || self.played > wanted {
            self.frame.world = World::clone(&chunk.keyframe);
            (self.keyframe, self.played) = (Some(Arc::clone(&chunk.keyframe)), 0);
        }
        for calls in self.calls.get(self.played..wanted)? {
            self.frame.play(calls);
        }
        self.played = wanted;
        Some(&self.frame)
    }
}
