//! What happened in a run, by name.

use glam::Vec3;
/// What the runtime says of a guard. Games match it too, so it is not exhaustive. A match that must cover
/// every kind names them all and denies `clippy::wildcard_enum_match_arm`, which then reports a new one.
pub use lookout_runtime::EventKind as GuardEvent;
use lookout_runtime::{Awareness, Cause, Source};
use lookout_schema::Name;

use super::Simulation;

/// Something that happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// When.
    pub tick: u32,
    /// The guard, target, lure or door concerned, or [`Event::LEVEL`].
    pub who: Name,
    /// Whom a guard's event is about: what it noticed, the target that it picked, or the sender of a relay.
    /// A place has no name. [`Simulation::name_of`] names any other id.
    pub about: Option<Name>,
    /// What.
    pub kind: EventKind,
}

impl Event {
    /// Stands in `who` for what the timeline does.
    pub const LEVEL: &str = "level";

    /// How sure a guard has just become of `about`, if this is a change of awareness.
    pub fn awareness(&self) -> Option<Awareness> {
        if let EventKind::Guard(GuardEvent::Awareness { to, .. }) = self.kind { Some(to) } else { None }
    }

    /// The target that a guard has just detected, if this says so.
    pub fn detected(&self) -> Option<&Name> {
        if self.awareness()? == Awareness::Detected { self.about.as_ref() } else { None }
    }

    /// Whether it came of an ally's word, and not of the guard's own senses.
    pub fn is_hearsay(&self) -> bool {
        matches!(self.cause(), Some(Cause::Told { .. }))
    }

    /// Why it happened, if the runtime says.
    pub fn cause(&self) -> Option<&Cause> {
        if let EventKind::Guard(event) = &self.kind { subject_and_cause(event).1 } else { None }
    }
}

/// The kinds of [`Event`]: the runtime's, then the host's own.
#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    /// Something changed in a guard's mind.
    Guard(GuardEvent),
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

#[deny(clippy::wildcard_enum_match_arm)]
fn subject_and_cause(event: &GuardEvent) -> (Option<Source>, Option<&Cause>) {
    match event {
        GuardEvent::Awareness { source, cause, .. } => (Some(*source), Some(cause)),
        GuardEvent::Meter { source, .. }
        | GuardEvent::Heard { source, .. }
        | GuardEvent::Danger { source, .. } => (Some(*source), None),
        GuardEvent::Target { to, .. } => (to.map(Source::Target), None),
        GuardEvent::RelayReceived { from, .. } => (Some(Source::Ally(*from)), None),
        GuardEvent::State { cause, .. } | GuardEvent::Cue { cause, .. } => (None, Some(cause)),
        GuardEvent::Highest { .. }
        | GuardEvent::RelaySent { .. }
        | GuardEvent::Search { .. }
        | GuardEvent::Using { .. }
        | GuardEvent::Used { .. }
        | GuardEvent::Task { .. }
        | GuardEvent::SearchEnd => (None, None),
        _ => (None, None),
    }
}

impl Simulation {
    /// One of the runtime's events, with names for its ids.
    pub(crate) fn named(&self, event: &lookout_runtime::Event) -> Option<Event> {
        let (subject, _) = subject_and_cause(&event.kind);
        Some(Event {
            tick: self.tick(),
            who: self.name_of(Source::Ally(event.guard))?.clone(),
            about: subject.and_then(|source| self.name_of(source)).cloned(),
            kind: EventKind::Guard(event.kind.clone()),
        })
    }
}
