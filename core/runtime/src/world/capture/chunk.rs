//! A keyframe and the steps after it. A capture is a list of these, and its copies share them.

use std::{sync::Arc, time::Duration};

use super::Call;
use crate::{Event, World};

#[derive(Clone, Debug)]
pub(super) struct Chunk {
    /// The number of its first step.
    pub first: usize,
    /// The world before that step's calls.
    pub keyframe: Arc<World>,
    /// Whether the keyframe is a snapshot, which the calls before it do not lead to.
    pub resumed: bool,
    pub steps: Vec<Summary>,
    pub calls: Calls,
}

#[derive(Clone, Debug)]
pub(super) struct Summary {
    pub time: Duration,
    pub events: Arc<[Event]>,
}

/// The calls of each step. The last of them finishes it.
#[derive(Clone, Debug)]
pub(super) enum Calls {
    Plain(Vec<Arc<[Call]>>),
    #[cfg(feature = "link")]
    Packed(super::packed::Packed),
}

impl Chunk {
    pub fn new(first: usize, keyframe: World, resumed: bool) -> Self {
        Self {
            first,
            keyframe: Arc::new(keyframe),
            resumed,
            steps: Vec::new(),
            calls: Calls::Plain(Vec::new()),
        }
    }

    /// The number after its last step.
    pub fn end(&self) -> usize {
        self.first + self.steps.len()
    }

    /// Each step, with its number.
    pub fn numbered(&self) -> impl Iterator<Item = (usize, &Summary)> {
        (self.first..).zip(&self.steps)
    }

    pub fn calls(&self) -> Vec<Arc<[Call]>> {
        match &self.calls {
            Calls::Plain(calls) => calls.clone(),
            #[cfg(feature = "link")]
            Calls::Packed(packed) => packed.unpack(),
        }
    }

    pub fn push(&mut self, summary: Summary, step: Arc<[Call]>) {
        match &mut self.calls {
            Calls::Plain(calls) => calls.push(step),
            #[cfg(feature = "link")]
            Calls::Packed(packed) => self.calls = Calls::Plain([packed.unpack(), vec![step]].concat()),
        }
        self.steps.push(summary);
    }
}
