//! When a moving target makes a footstep, and of which kind.

use glam::Vec3;
use lookout_schema::Name;
use serde::{Deserialize, Serialize};

use crate::{Error, Space, Stance, target::TargetBody};

/// In metres a second. Anything slower is a character settling, and not a walk.
const STILL: f32 = 0.05;
/// Intervals are `f32`, so a footstep that is meant to fall on a frame can be this many seconds later.
const ROUNDING: f64 = 1e-4;
/// In seconds. It bounds the footsteps of one frame.
const SHORTEST_INTERVAL: f32 = 0.05;
/// Of a longer frame, only this many seconds at its end make footsteps.
const LONGEST_FRAME: f64 = 10.0;

/// Makes a target's footsteps from its poses, as in the preview: `walk` or `run` noises for as long as it
/// stands upright and its [`speed`](crate::TargetPose::speed) is above 0. Crouching and crawling are silent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FootstepsDef {
    /// The seconds between two, from 0.05 up. 0.4 by default.
    pub interval: f32,
    /// Anything faster is a run, in units a second. By default 3.5 m/s, half-way from a walk to a run.
    pub run_above: Option<f32>,
}

impl FootstepsDef {
    /// In seconds.
    pub const USUAL_INTERVAL: f32 = 0.4;
    /// In metres a second.
    pub const USUAL_RUN_ABOVE: f32 = 3.5;
}

impl Default for FootstepsDef {
    fn default() -> Self {
        Self { interval: Self::USUAL_INTERVAL, run_above: None }
    }
}

/// A way of moving that can be heard.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Walk,
    Run,
}

impl Gait {
    pub(crate) const ALL: [Self; 2] = [Self::Walk, Self::Run];

    /// The kind of noise that its footsteps are.
    pub fn noise(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Run => "run",
        }
    }
}

/// The timing of one target's footsteps. The preview's scripts use it too, with times between frames.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Cadence {
    /// The time before which there is no other.
    next: f64,
}

impl Cadence {
    /// The time of the next footstep of a move that has lasted from `since` until `now`, if one is due.
    /// The first comes as the move begins, unless the last was under an interval ago.
    pub fn footstep(
        &mut self,
        stance: Stance,
        interval: f32,
        since: f64,
        now: f64,
        ends: f64,
    ) -> Option<f64> {
        let time = self.next.max(since);
        let is_due = stance == Stance::Stand && time < ends && time <= now + ROUNDING;
        is_due.then(|| {
            self.next = time + f64::from(interval);
            time
        })
    }
}

/// What a target with footsteps keeps between steps.
#[derive(Clone, Debug)]
pub(crate) struct Stepper {
    pub interval: f32,
    pub run_above: f32,
    pub cadence: Cadence,
    /// Where it was in the step before.
    pub was_at: Vec3,
    /// For how many seconds it has been changing place with no speed.
    pub glided: f32,
    /// Those of [`Gait::ALL`], kept so that a footstep allocates nothing.
    pub noises: [Name; 2],
}

impl Stepper {
    pub fn new(def: FootstepsDef, at: Vec3, space: Space) -> Result<Self, Error> {
        if !(SHORTEST_INTERVAL..f32::INFINITY).contains(&def.interval) {
            return Err(Error::BadNumber);
        }
        Ok(Self {
            interval: def.interval,
            run_above: def.run_above.map_or(Ok(FootstepsDef::USUAL_RUN_ABOVE), |it| space.length_in(it))?,
            cadence: Cadence::default(),
            was_at: at,
            glided: 0.0,
            noises: Gait::ALL.map(|gait| gait.noise().into()),
        })
    }

    /// Gives `sound` the kind and place of each footstep in a frame, whose ends are in seconds.
    pub fn advance(&mut self, body: TargetBody, [since, now]: [f64; 2], mut sound: impl FnMut(&Name, Vec3)) {
        let from = std::mem::replace(&mut self.was_at, body.position);
        let glides = body.speed == 0.0 && from != body.position;
        self.glided = if glides { self.glided + (now - since) as f32 } else { 0.0 };
        if body.speed < STILL || now <= since {
            return;
        }
        let gait = if body.speed > self.run_above { Gait::Run } else { Gait::Walk };
        let (first, interval) = (since.max(now - LONGEST_FRAME), self.interval.max(SHORTEST_INTERVAL));
        while let Some(time) = self.cadence.footstep(body.stance, interval, first, now, f64::INFINITY) {
            // Counted back from where it is, because it may have been teleported from where it was.
            let back = body.speed * (now - time).max(0.0) as f32;
            sound(&self.noises[gait as usize], body.position.move_towards(from, back));
        }
    }
}
