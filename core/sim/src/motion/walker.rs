//! A guard's walking.

use glam::Vec2;
use lookout_runtime::Steering;

use super::{Crowd, DoorUser, Track, crowd::Agent};
use crate::level::Navigation;

/// A goal that moves less than this is the same goal.
const SAME_GOAL: f32 = 0.1;
/// On a long way, the goal must also move by this share of what is left before a new plan is made.
const SHARE_WORTH_A_PLAN: f32 = 0.05;
/// How near its goal a walker begins to care whether someone stands there.
const ARRIVING: f32 = 3.0;
/// The share of a stride that can go sideways.
const SWERVE: f32 = 0.7;

/// How fast the offset approaches the wanted one, in shares of the difference a second.
const OFFSET_GAIN: f32 = 5.0;
/// How fast a swerve builds up, in walking speeds a second.
const SWERVE_ACCELERATION: f32 = 4.0;
/// An offset shorter than this is dropped, in metres.
const SETTLED: f32 = 0.002;
/// The speed at which a standing guard steps aside.
const STEP_ASIDE_SPEED: f32 = 1.0;

/// How a walk is going.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
    Walking,
    Arrived,
    /// It has come as near as it can.
    Unreachable,
}

/// A guard's position is a point on its route plus a sideways offset, with which it passes others.
/// The point only advances and the offset never crosses a wall, so a crowd cannot trap it or push it through one.
#[derive(Clone, Debug)]
pub(crate) struct Walker {
    pub at: Vec2,
    rank: usize,
    speed: f32,
    /// The velocity of its offset. It is smoothed, or a guard in a crowd would jitter.
    drift: Vec2,
    walk: Option<Walk>,
}

#[derive(Clone, Debug)]
struct Walk {
    goal: Vec2,
    track: Track,
    offset: Vec2,
    /// Whether it ends beside its goal, because someone stood there.
    aside: bool,
}

impl Walk {
    fn new(goal: Vec2, track: Track) -> Self {
        Self { goal, track, offset: Vec2::ZERO, aside: false }
    }
}

impl Walker {
    pub fn new(at: Vec2, rank: usize) -> Self {
        Self { at, rank, speed: 0.0, drift: Vec2::ZERO, walk: None }
    }

    /// The way still to go, while there is any.
    pub fn track(&self) -> Option<&Track> {
        self.walk.as_ref().map(|walk| &walk.track).filter(|track| !track.is_done() && self.speed > 0.0)
    }

    /// The direction in which its route leads.
    pub fn course(&self) -> Option<Vec2> {
        self.track().and_then(|track| (track.ahead(Steering::LOOK_AHEAD) - track.here()).try_normalize())
    }

    pub fn agent(&self) -> Agent {
        Agent { rank: self.rank, at: self.at, velocity: self.course().unwrap_or_default() * self.speed }
    }

    pub fn door_user(&self, seconds: f32) -> DoorUser<'_> {
        DoorUser { at: self.at, track: self.track(), stride: self.speed * seconds }
    }

    pub fn progress(&self) -> Progress {
        match &self.walk {
            Some(walk) if !walk.track.is_done() => Progress::Walking,
            Some(walk) if walk.track.partial => Progress::Unreachable,
            _ => Progress::Arrived,
        }
    }

    /// Drops the plan, so that the next goal is planned afresh.
    pub fn stop(&mut self) {
        self.walk = None;
    }

    /// Stays where it is, unless it has to step aside.
    pub fn stand(&mut self) {
        self.speed = STEP_ASIDE_SPEED;
        self.walk.get_or_insert_with(|| Walk::new(self.at, Track::standing(self.at)));
    }

    /// Plans a way, unless it has one to much the same place.
    pub fn head_for(&mut self, goal: Vec2, speed: f32, navigation: &Navigation) {
        self.speed = speed;
        let serves = |walk: &Walk| {
            walk.goal.distance(goal) <= SAME_GOAL.max(walk.track.left() as f32 * SHARE_WORTH_A_PLAN)
        };
        if !self.walk.as_ref().is_some_and(serves) {
            // A guard that was posted tight against a wall stays there.
            let track = if goal == self.at {
                Track::standing(goal)
            } else {
                Track::new(navigation.route(self.at, goal))
            };
            self.walk = Some(Walk::new(goal, track));
        }
    }

    /// Ends the walk beside its goal instead, if someone stands there.
    pub fn make_room(&mut self, crowd: &Crowd, navigation: &Navigation) {
        let Some(track) = self.walk.as_ref().map(|walk| &walk.track) else { return };
        let (end, partial) = (if track.is_done() { self.at } else { track.end() }, track.partial);
        let crowded = match track.is_done() {
            true => crowd.is_claimed(self.rank, end),
            false => track.left() < ARRIVING.into() && crowd.is_taken(self.rank, end),
        };
        if crowded
            && let Some(place) = crowd.place_beside(self.agent(), end, navigation)
            && let Some(walk) = &mut self.walk
        {
            walk.track = Track::new(navigation.route(self.at, place));
            walk.track.partial = partial;
            (walk.offset, walk.aside) = (Vec2::ZERO, true);
        }
    }

    /// Drops a walk that ended beside its goal, once that is free, so that the next plan leads all the way.
    pub fn reclaim_goal(&mut self, crowd: &Crowd) {
        self.walk.take_if(|walk| walk.aside && walk.track.is_done() && crowd.is_vacant(self.rank, walk.goal));
    }

    /// Walks for so many seconds. `is_free` says whether a body may take a line off its route.
    pub fn stride(
        &mut self,
        seconds: f32,
        crowd: &Crowd,
        navigation: &Navigation,
        is_free: impl Fn(Vec2, Vec2) -> bool,
    ) {
        let me = self.agent();
        let Some(Walk { track, offset, .. }) = self.walk.as_mut().filter(|walk| !walk.track.is_done()) else {
            self.drift = Vec2::ZERO;
            return;
        };
        let (stride, pace) = (self.speed * seconds, crowd.pace(me));
        let wanted = crowd.sidestep(me, track.here(), track.left() as f32, navigation) + crowd.separation(me);
        let wanted_drift =
            ((wanted - *offset) * OFFSET_GAIN.min(1.0 / seconds)).clamp_length_max(self.speed * SWERVE);
        self.drift = self
            .drift
            .move_towards(wanted_drift, SWERVE_ACCELERATION * self.speed * seconds)
            .clamp_length_max(self.speed * SWERVE);
        let settled = wanted == Vec2::ZERO && offset.length() < SETTLED.min(stride);
        let swerved = if settled { Vec2::ZERO } else { *offset + self.drift * seconds };
        let onward = |next_offset: Vec2| {
            (stride * stride - next_offset.distance_squared(*offset)).max(0.0).sqrt() * pace
        };
        let possible = |&next_offset: &Vec2| {
            let on_route = track.ahead(onward(next_offset));
            (*offset == Vec2::ZERO && next_offset == Vec2::ZERO)
                || (is_free(me.at, on_route + next_offset) && is_free(on_route, on_route + next_offset))
        };
        let choice =
            [swerved, *offset, offset.move_towards(Vec2::ZERO, stride * SWERVE)].into_iter().find(possible);
        if settled || choice != Some(swerved) {
            self.drift = Vec2::ZERO;
        }
        match choice {
            Some(next_offset) => {
                track.advance(onward(next_offset).into());
                *offset = next_offset;
            }
            None => *offset = offset.move_towards(Vec2::ZERO, stride),
        }
        self.at = track.here() + *offset;
    }
}
