//! What happened in a run, by name.

use glam::Vec3;
use lookout_runtime::{Awareness, Cause};
use lookout_schema::Name;

/// Something that happened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// When.
    pub tick: u32,
    /// The guard, target, lure or door concerned, or [`Event::LEVEL`].
    pub who: Name,
    /// What.
    pub kind: EventKind,
}

impl Event {
    /// Stands in `who` for what the timeline does.
    pub const LEVEL: &str = "level";
}

/// The kinds of [`Event`]: first the runtime's, as in [`lookout_runtime::EventKind`], then the host's.
///
/// A `target` of `None` is a record of a place only. [`Simulation::name_of`](crate::Simulation::name_of) names the ids in a [`Cause`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// A guard grew suspicious of something, spotted it, lost it or forgot it.
    Awareness { target: Option<Name>, from: Awareness, to: Awareness, place: Vec3, cause: Cause },
    /// A guard's meter crossed a quarter mark.
    Meter { target: Option<Name>, mark: f32, rising: bool },
    /// A guard's highest awareness over all targets changed.
    Highest { from: Awareness, to: Awareness },
    /// A guard's state machine moved.
    State { from: Name, to: Name, transition: Option<Name>, cause: Cause },
    /// A guard picked another target, or none.
    Target { from: Option<Name>, to: Option<Name> },
    /// A guard gave a cue, such as a bark.
    Cue { cue: Name, text: Name, cause: Cause },
    /// A guard heard a noise, and thinks that it was at `place`.
    Heard { kind: Name, target: Option<Name>, place: Vec3 },
    /// A guard felt a shot pass.
    Danger { target: Option<Name>, level: f32 },
    /// A guard sent a relay or a broadcast.
    RelaySent { relay: Name, radius: f32 },
    /// A relay or a broadcast reached a guard.
    RelayReceived { relay: Name, from: Name },
    /// A guard started or moved its squad's search.
    Search { centre: Vec3, radius: f32 },
    /// The search that a guard started has ended.
    SearchEnd,

    /// A noise sounded. `range` is the longest in any guard's table, before its own ears count.
    Noise { kind: Name, place: Vec3, range: f32 },
    /// A target fired, and the shot ended at `to`.
    Shot { from: Vec3, to: Vec3 },
    /// A target hurt a guard.
    Hit { guard: Name },
    /// A target threw something. Its noise is an event of its own.
    Throw { kind: Name, from: Vec3, to: Vec3 },
    /// A door opened or shut.
    Door { open: bool },
    /// A guard was taken down, by a target or by the timeline.
    TakenDown { by: Option<Name> },
    /// A guard set off a lure.
    Lure { by: Name },
    /// A target's move, at this index of its script, ended short because there is no way to its goal.
    Blocked { step: usize, goal: Vec3, stopped: Vec3 },
    /// The action at this index of the timeline happened.
    Timeline { index: usize },
}
