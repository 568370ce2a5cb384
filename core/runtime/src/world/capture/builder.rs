//! Makes a capture from calls, one at a time, by replaying them.

use std::{collections::VecDeque, sync::Arc};

use super::{
    Call, Capture,
    chunk::{Chunk, Summary},
};
use crate::{OpenError, World};

pub(super) struct Builder {
    pub capture: Capture,
    /// After every call so far.
    pub world: World,
    /// The calls of a step that has not finished.
    pending: Vec<Call>,
}

impl Builder {
    pub fn new(runtime: String, world: World) -> Self {
        let chunks = VecDeque::from([Arc::new(Chunk::new(0, world.clone(), false))]);
        let capture = Capture { runtime: runtime.into(), chunks, diverges_at: None, unchecked_from: None };
        Self { capture, world, pending: Vec::new() }
    }

    pub fn add(&mut self, call: Call) -> Result<(), OpenError> {
        if let Call::Resume(snapshot) = call {
            OpenError::unless(snapshot.now() >= self.world.now(), "its time goes backward")?;
            self.world = *snapshot;
            self.start_chunk(true);
            return Ok(());
        }
        let Call::FinishStep(step) = &call else {
            call.repeat(&mut self.world);
            self.pending.push(call);
            return Ok(());
        };
        let number = self.capture.steps();
        if !step.repeat(&mut self.world) {
            self.capture.diverges_at.get_or_insert(number);
        }
        if !step.has_events() && !is_quiet(&self.world) {
            self.capture.unchecked_from.get_or_insert(number);
        }
        self.pending.push(call);
        let summary = Summary { time: self.world.now(), events: self.world.events().into() };
        if let Some(chunk) = self.capture.chunks.back_mut() {
            Arc::make_mut(chunk).push(summary, self.pending.drain(..).collect());
        }
        Ok(())
    }

    pub fn steps_in_chunk(&self) -> usize {
        self.capture.chunks.back().map_or(0, |chunk| chunk.steps.len())
    }

    /// Makes a keyframe of the world as it is, which stands in for the calls of an unfinished step.
    pub fn start_chunk(&mut self, is_snapshot: bool) {
        let first = self.capture.steps();
        let empty = self.capture.chunks.pop_back_if(|chunk| chunk.steps.is_empty());
        let resumed = is_snapshot || !self.pending.is_empty() || empty.is_some_and(|chunk| chunk.resumed);
        self.pending.clear();
        self.capture.chunks.push_back(Arc::new(Chunk::new(first, self.world.clone(), resumed)));
    }
}

/// Whether nothing has just happened, and no guard remembers anything.
fn is_quiet(world: &World) -> bool {
    world.events.is_empty() && world.guards.iter().all(|(_, guard)| guard.mind.is_blank())
}
