use glam::{Vec2, Vec3};

use super::Spots;
use crate::time::Time;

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
        }
    }

    pub fn arrived(&self) -> bool {
        self.goal.is_some_and(|goal| goal.progress != Progress::Going)
    }
}
