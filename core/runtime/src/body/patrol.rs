//! A guard's round, and how far it has got.

use glam::{Vec2, Vec3};

use super::{BodyDef, PatrolPoint};
use crate::{
    Error, Space,
    place::{index_after, round_length},
    space::amount,
};

/// A guard this many metres from where it left its route is back on it.
const BACK_ON_ROUTE: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stop {
    pub position: Vec3,
    pub wait: f32,
    pub direction: Option<Vec2>,
}

#[derive(Clone, Debug)]
pub(crate) struct Patrol {
    pub stops: Vec<Stop>,
    pub looped: bool,
    /// How many points it has left behind.
    pub passed: usize,
    /// The seconds spent at the present point.
    pub waited: f32,
    /// Where it left its route, until it is back on it.
    pub left_at: Option<Vec2>,
}

impl Patrol {
    pub fn new(def: &BodyDef, space: Space) -> Result<Self, Error> {
        let stop = |point: &PatrolPoint| {
            Ok(Stop {
                position: space.point_in(point.position)?,
                wait: amount(point.wait)?,
                direction: point.forward.map(|it| space.direction_in(it)).transpose()?.flatten(),
            })
        };
        let stops = def.patrol.iter().map(stop).collect::<Result<_, Error>>()?;
        Ok(Self { stops, looped: def.looped, passed: 0, waited: 0.0, left_at: None })
    }

    pub fn describe(&self, space: Space) -> BodyDef {
        let point = |stop: &Stop| PatrolPoint {
            position: space.point_out(stop.position),
            wait: stop.wait,
            forward: stop.direction.map(|it| space.direction_out(it.extend(0.0))),
        };
        BodyDef { patrol: self.stops.iter().map(point).collect(), looped: self.looped }
    }

    /// The same round, begun where the guard has got to.
    pub fn ahead(&self, space: Space) -> BodyDef {
        let (whole, count) = (self.describe(space), self.stops.len());
        let round = round_length(count, self.looped);
        if count < 2 || self.passed.is_multiple_of(round) && self.waited == 0.0 {
            return whole;
        }
        let point = |ahead| whole.patrol[index_after(self.passed % round + ahead, count, self.looped)];
        let mut patrol: Vec<_> = (0..round).map(point).collect();
        if self.waited > 0.0 {
            // The part of this wait that is over ends the round.
            patrol.push(PatrolPoint { wait: self.waited, ..patrol[0] });
            patrol[0].wait = (patrol[0].wait - self.waited).max(0.0);
        }
        BodyDef::patrolling(patrol)
    }

    /// The one that it is making for or waiting at.
    pub fn stop(&self) -> Option<&Stop> {
        self.stops.get(index_after(self.passed, self.stops.len(), self.looped))
    }

    pub fn leave(&mut self, at: Vec2) {
        self.left_at.get_or_insert(at);
    }

    /// Notes where it walks, and says whether that is on its route rather than on the way back to it.
    pub fn walk(&mut self, at: Vec2) -> bool {
        self.left_at.take_if(|left_at| left_at.distance(at) <= BACK_ON_ROUTE);
        self.left_at.is_none()
    }

    /// Spends time at the present point, and moves on to the next when its wait is over.
    pub fn wait(&mut self, seconds: f32) {
        if self.waited + seconds / 2.0 >= self.stop().map_or(0.0, |stop| stop.wait) {
            (self.passed, self.waited, self.left_at) = (self.passed.wrapping_add(1), 0.0, None);
        } else {
            self.waited += seconds;
        }
    }
}
