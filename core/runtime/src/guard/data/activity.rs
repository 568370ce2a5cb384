use glam::{Vec2, Vec3};

use super::{Errand, Spots};
use crate::{Cause, Failure, time::Time};

/// How far a guard has got with its behaviour. Entering a state starts it afresh.
#[derive(Clone, Debug)]
pub(crate) struct Activity {
    pub goal: Option<Goal>,
    /// Since when it has stood, and which way it faced then.
    pub stood: (Time, Vec2),
    pub finished: bool,
    pub spots: Spots,
    /// Records up to this time have been offered to the group search.
    pub offered: Time,
    pub errand: Option<Box<Errand>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub place: Vec3,
    pub within: f32,
    pub progress: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
    Going,
    Arrived,
    Unreachable,
}

impl Activity {
    pub fn new(facing: Vec2, now: Time) -> Self {
        Self {
            goal: None,
            stood: (now, facing),
            finished: false,
            spots: Spots::default(),
            offered: Time::NEVER,
            errand: None,
        }
    }

    pub fn arrived(&self) -> bool {
        match &self.errand {
            Some(errand) => errand.end.is_some() || errand.reached.is_some(),
            None => self.goal.is_some_and(|goal| goal.progress != Progress::Going),
        }
    }

    /// How the behaviour ended, if it has. A search has many goals, so reaching one does not end it.
    pub fn end(&self, is_search: bool) -> Option<Cause> {
        match &self.errand {
            Some(errand) => errand.end.clone(),
            None if is_search => self.finished.then_some(Cause::SearchFinished),
            None => match self.goal?.progress {
                Progress::Going => None,
                Progress::Arrived => Some(Cause::Arrived),
                Progress::Unreachable => Some(Cause::Failed(Failure::Unreachable)),
            },
        }
    }
}
