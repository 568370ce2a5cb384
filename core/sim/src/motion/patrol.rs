use glam::Vec2;

use crate::def::{GuardDef, PatrolStop, PatrolStyle};

/// How far a guard has got on its round.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patrol {
    /// How many points it has left behind.
    passed: usize,
    /// The seconds spent at the present point.
    waited: f32,
}

impl Patrol {
    fn index(&self, guard: &GuardDef) -> usize {
        let count = guard.patrol.len().max(1);
        match guard.patrol_style {
            PatrolStyle::Loop => self.passed % count,
            PatrolStyle::BackAndForth => {
                let round = (2 * count - 2).max(1);
                (self.passed % round).min(round - self.passed % round)
            }
        }
    }

    /// The point that it is making for or waiting at, if it has a patrol.
    pub fn point(&self, guard: &GuardDef) -> Option<Vec2> {
        guard.patrol.get(self.index(guard)).map(|&point| point.into())
    }

    pub fn stop<'a>(&self, guard: &'a GuardDef) -> Option<&'a PatrolStop> {
        guard.stops.iter().find(|stop| stop.point as usize == self.index(guard))
    }

    /// Spends time at the present point, and moves on to the next when its wait is over.
    pub fn wait(&mut self, guard: &GuardDef, seconds: f32) {
        if self.waited + seconds / 2.0 >= self.stop(guard).map_or(0.0, |stop| stop.wait) {
            *self = Self { passed: self.passed + 1, waited: 0.0 };
        } else {
            self.waited += seconds;
        }
    }
}
