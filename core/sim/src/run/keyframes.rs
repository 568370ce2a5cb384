//! Copies of a run's moments to scrub from, which grow sparser in a long run so that memory stays bounded.

use std::sync::Arc;

use crate::host::Simulation;

/// A moment weighs as much as this many actors before it has any.
const EMPTY_WEIGHT: usize = 4;

/// Evenly spaced, from tick 0. Clones share them.
#[derive(Clone, Debug)]
pub(super) struct Keyframes {
    moments: Vec<Arc<Simulation>>,
    /// In ticks. It starts at a second, and doubles whenever the budget is spent.
    spacing: u32,
    /// How many copies of actors there may be, over all the moments.
    budget: usize,
}

impl Keyframes {
    /// A second apart for twenty minutes of a hundred guards, which is 200 to 450 MB.
    pub const FOR_SCRUBBING: usize = 125_000;
    /// For a run that is read once, from its start.
    pub const FEW: usize = 2_000;

    pub fn new(tick_rate: u32, budget: usize) -> Self {
        Self { moments: Vec::new(), spacing: tick_rate, budget }
    }

    /// Keeps the moment if its turn has come.
    pub fn offer(&mut self, moment: &Simulation) {
        if !moment.tick().is_multiple_of(self.spacing) {
            return;
        }
        self.moments.push(Arc::new(moment.clone()));
        let weight = EMPTY_WEIGHT + moment.guards().len() + moment.targets().len();
        if self.moments.len() > (self.budget / weight).max(2) {
            self.spacing *= 2;
            self.moments.retain(|kept| kept.tick().is_multiple_of(self.spacing));
        }
    }

    /// The last one at or before a tick.
    pub fn before(&self, tick: u32) -> Option<&Simulation> {
        self.moments.get((tick / self.spacing) as usize).or(self.moments.last()).map(Arc::as_ref)
    }

    pub fn forget_after(&mut self, tick: u32) {
        self.moments.truncate((tick / self.spacing) as usize + 1);
    }
}
