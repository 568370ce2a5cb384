//! The progress of a behaviour that can end well or badly, and what a guard knows of trails.

use glam::Vec3;
use lookout_schema::Name;

use super::GuardRef;
use crate::{Cause, GuardId, PlaceId, list::entry, time::Time, trace::Trace};

/// Fleeing, going to a place or an ally, following a trail, walking a route, or the game's own behaviour.
#[derive(Clone, Debug)]
pub(crate) struct Errand {
    /// The state's place, route or task. If a reload changes that, the errand starts again.
    pub name: Option<Name>,
    pub aim: Option<Aim>,
    /// The aims that it could not reach, since the last that it could.
    pub missed: Vec<Aim>,
    /// When it set out for its aim.
    pub began: Time,
    /// When and where it last made headway.
    pub moved: (Time, Vec3),
    /// When it got to its aim.
    pub reached: Option<Time>,
    /// [`Cause::Done`] or [`Cause::Failed`].
    pub end: Option<Cause>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aim {
    Place(PlaceId),
    Ally(GuardId),
    /// A point of a route, by how many have been passed.
    Point(usize),
    /// A trace, by its serial.
    Trace(u64),
    /// One stretch of a flight from `threat`, which has taken it `furthest` metres from there so far.
    Away {
        threat: Vec3,
        to: Vec3,
        furthest: f32,
    },
    Task,
}

impl Errand {
    pub fn new(name: Option<Name>, position: Vec3, now: Time) -> Self {
        Self {
            name,
            aim: None,
            missed: Vec::new(),
            began: now,
            moved: (now, position),
            reached: None,
            end: None,
        }
    }
}

/// What a guard's own senses have told it of traces.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tracking {
    /// The nearest trace that it picked up.
    pub clue: Option<Clue>,
    /// Its latest trails, each with the serial that it has followed it up to.
    pub followed: Vec<(u64, u64)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Clue {
    pub trace: u64,
    /// The evaluation that picked it up.
    pub at: Time,
    pub cause: Cause,
}

/// An ally that a guard might run to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ally {
    pub id: GuardId,
    pub team: u32,
    pub position: Vec3,
    pub fights: bool,
    /// Decides between two that are equally near, whatever order they were added in.
    pub phase: u64,
}

impl<'a> GuardRef<'a> {
    pub fn has_followed(&self, trace: &Trace) -> bool {
        let followed = self.mind.tracking.as_ref().and_then(|it| entry(&it.followed, &trace.trail));
        followed.is_some_and(|serial| trace.serial <= *serial)
    }

    /// The trace that its latest evaluation picked up, unless it has followed that since.
    pub fn clue(&self) -> Option<(&'a Clue, &'a Trace)> {
        let clue =
            self.mind.tracking.as_ref()?.clue.as_ref().filter(|clue| clue.at == self.mind.evaluated)?;
        let trace = self.shared.traces.get(clue.trace, self.shared.now)?;
        (!self.has_followed(trace)).then_some((clue, trace))
    }
}
