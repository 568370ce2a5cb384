use glam::Vec2;

use crate::def::{GuardDef, PatrolStop, PatrolStyle};

/// A guard this near to where it left its route is back on it.
const BACK_ON_ROUTE: f32 = 0.5;

/// How far a guard has got on its round.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patrol {
    /// How many points it has left behind.
    passed: usize,
    /// The seconds spent at the present point.
    waited: f32,
    /// Where it left its route, until it is back on it.
    left_at: Option<Vec2>,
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

    pub fn leave(&mut self, at: Vec2) {
        self.left_at.get_or_insert(at);
    }

    /// Notes where it walks on patrol, and says whether that is on its route rather than on the way back to it.
    pub fn walk(&mut self, at: Vec2) -> bool {
        self.left_at.take_if(|left_at| left_at.distance(at) <= BACK_ON_ROUTE);
        self.left_at.is_none()
    }

    /// Spends time at the present point, and moves on to the next when its wait is over.
    pub fn wait(&mut self, guard: &GuardDef, seconds: f32) {
        if self.waited + seconds / 2.0 >= self.stop(guard).map_or(0.0, |stop| stop.wait) {
            *self = Self { passed: self.passed + 1, waited: 0.0, left_at: None };
        } else {
            self.waited += seconds;
        }
    }
}
