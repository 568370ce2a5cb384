//! Events, flattened into one struct.

use std::{ffi::c_char, mem::MaybeUninit};

use lookout_runtime::{Cause, Event, EventKind, Source};

use crate::{
    boundary::{LookoutStatus, Names, fill, given, item},
    values::{LookoutAwareness, LookoutGuard, LookoutTarget, LookoutVec3, source_out, target_out},
    world::LookoutWorld,
};

/// What happened, and so which fields of the event count.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LookoutEventKind {
    /// A kind that is newer than this header.
    Other = 0,
    /// Its awareness of `target` went `from` `to`, for a `cause`. The last known place is `place`.
    Awareness = 1,
    /// Its meter for `target` rose past the quarter mark `value`.
    MeterRose = 2,
    /// Its meter for `target` fell past the quarter mark `value`.
    MeterFell = 3,
    /// Its highest awareness over all targets went `from` `to`.
    Highest = 4,
    /// Its state machine entered the state `name` from the state `text`, for a `cause`.
    /// Those are labels; `lookout_step_event_state_keys` gives the keys.
    State = 5,
    /// It picked `target` to fight, or with 0 nobody.
    Target = 6,
    /// The game should play the cue `name`, whose words are `text`. It has a `cause`.
    Cue = 7,
    /// It heard a noise of the kind `name`, made by `target`, and thinks that it was at `place`.
    Heard = 8,
    /// It felt a shot from `target` pass, with the Danger level `value`.
    Danger = 9,
    /// It sent the relay `name`, with the radius `value`.
    RelaySent = 10,
    /// The relay `name` from `ally` reached it.
    RelayReceived = 11,
    /// It started or moved its squad's search, round `place` with the radius `value`.
    Search = 12,
    /// The search that it started has ended.
    SearchEnd = 13,
    /// It has got to the place `name` at `place`, for its tag `text`, and will use it for `value` seconds.
    /// `lookout_step_event_place` gives the id.
    Using = 14,
    /// It has finished using that place. The game now does whatever that means.
    Used = 15,
    /// The game should carry out its own behaviour `name`, and then call `lookout_guard_task_done`.
    Task = 16,
}

/// Why something changed.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LookoutCause {
    /// The event has none, or one that is newer than this header.
    Other = 0,
    Sensed = 1,
    Told = 2,
    Unseen = 3,
    Drained = 4,
    GraceOver = 5,
    Crowded = 6,
    Removed = 7,
    Command = 8,
    Action = 9,
    Timer = 10,
    Arrived = 11,
    SearchFinished = 12,
    SquadSearching = 13,
    Leash = 14,
    Flag = 15,
    Counter = 16,
    Condition = 17,
    /// Its new preset lacks its old state, so it fell to the entry state.
    StateGone = 18,
    /// A relay has not reached it for long enough.
    NoRelay = 19,
    /// It has sensed nothing of the kind for long enough.
    Quiet = 20,
    FlagCleared = 21,
    /// Its behaviour ended well.
    Done = 22,
    /// Its behaviour ended badly.
    Failed = 23,
    /// One of its own senses picked up a trace.
    Trace = 24,
    /// A variable has some value.
    Variable = 25,
    /// A countdown is at 0.
    RanOut = 26,
    /// It holds a role, or does not.
    Role = 27,
}

impl From<&Cause> for LookoutCause {
    fn from(cause: &Cause) -> Self {
        match cause {
            Cause::Sensed { .. } => Self::Sensed,
            Cause::Told { .. } => Self::Told,
            Cause::Unseen => Self::Unseen,
            Cause::Drained => Self::Drained,
            Cause::GraceOver => Self::GraceOver,
            Cause::Crowded => Self::Crowded,
            Cause::Removed => Self::Removed,
            Cause::Command => Self::Command,
            Cause::Action => Self::Action,
            Cause::Timer => Self::Timer,
            Cause::Arrived => Self::Arrived,
            Cause::SearchFinished => Self::SearchFinished,
            Cause::SquadSearching => Self::SquadSearching,
            Cause::Leash => Self::Leash,
            Cause::Flag(_) => Self::Flag,
            Cause::Counter(_) => Self::Counter,
            Cause::Condition => Self::Condition,
            Cause::StateGone => Self::StateGone,
            Cause::NoRelay(_) => Self::NoRelay,
            Cause::Done => Self::Done,
            Cause::Failed(_) => Self::Failed,
            Cause::Trace { .. } => Self::Trace,
            Cause::Variable { .. } => Self::Variable,
            Cause::RanOut { .. } => Self::RanOut,
            Cause::Role { .. } => Self::Role,
            Cause::Quiet => Self::Quiet,
            Cause::FlagCleared(_) => Self::FlagCleared,
            _ => Self::Other,
        }
    }
}

/// Something that changed for `guard`. The fields that its kind does not name are 0 or empty.
/// A `target` of 0 in a record's event means that the guard knows only a place.
/// The texts last as long as the world.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LookoutEvent {
    pub guard: LookoutGuard,
    pub target: LookoutTarget,
    pub ally: LookoutGuard,
    pub name: *const c_char,
    pub text: *const c_char,
    pub kind: LookoutEventKind,
    pub cause: LookoutCause,
    pub from: LookoutAwareness,
    pub to: LookoutAwareness,
    pub place: LookoutVec3,
    pub value: f32,
}

impl LookoutEvent {
    fn new(event: &Event, names: &mut Names) -> Self {
        use LookoutEventKind as Kind;
        let of = |kind| Self {
            guard: event.guard.into(),
            target: 0,
            ally: 0,
            name: c"".as_ptr(),
            text: c"".as_ptr(),
            kind,
            cause: LookoutCause::Other,
            from: LookoutAwareness::Unknown,
            to: LookoutAwareness::Unknown,
            place: LookoutVec3::default(),
            value: 0.0,
        };
        let about = |kind, source: &Source| {
            let (target, ally) = source_out(*source);
            Self { target, ally, ..of(kind) }
        };
        match &event.kind {
            EventKind::Awareness { source, from, to, place, cause, .. } => Self {
                from: (*from).into(),
                to: (*to).into(),
                place: (*place).into(),
                cause: cause.into(),
                ..about(Kind::Awareness, source)
            },
            EventKind::Meter { source, mark, rising, .. } => Self {
                value: *mark,
                ..about(if *rising { Kind::MeterRose } else { Kind::MeterFell }, source)
            },
            EventKind::Highest { from, to, .. } => {
                Self { from: (*from).into(), to: (*to).into(), ..of(Kind::Highest) }
            }
            EventKind::State { from, to, cause, .. } => {
                Self { name: names.lend(to), text: names.lend(from), cause: cause.into(), ..of(Kind::State) }
            }
            EventKind::Target { to, .. } => Self { target: target_out(*to), ..of(Kind::Target) },
            EventKind::Cue { cue, text, cause, .. } => {
                Self { name: names.lend(cue), text: names.lend(text), cause: cause.into(), ..of(Kind::Cue) }
            }
            EventKind::Heard { kind, source, place, .. } => {
                Self { name: names.lend(kind), place: (*place).into(), ..about(Kind::Heard, source) }
            }
            EventKind::Danger { source, level, .. } => Self { value: *level, ..about(Kind::Danger, source) },
            EventKind::RelaySent { relay, radius, .. } => {
                Self { name: names.lend(relay), value: *radius, ..of(Kind::RelaySent) }
            }
            EventKind::RelayReceived { relay, from, .. } => {
                Self { name: names.lend(relay), ally: (*from).into(), ..of(Kind::RelayReceived) }
            }
            EventKind::Search { centre, radius, .. } => {
                Self { place: (*centre).into(), value: *radius, ..of(Kind::Search) }
            }
            EventKind::SearchEnd => of(Kind::SearchEnd),
            EventKind::Using { name, tag, place, seconds, .. } => {
                let (name, text) = (names.lend(name), names.lend(tag));
                Self { name, text, place: (*place).into(), value: *seconds, ..of(Kind::Using) }
            }
            EventKind::Used { name, tag, place, .. } => Self {
                name: names.lend(name),
                text: names.lend(tag),
                place: (*place).into(),
                ..of(Kind::Used)
            },
            EventKind::Task { task, .. } => Self { name: names.lend(task), ..of(Kind::Task) },
            _ => of(Kind::Other),
        }
    }
}

/// One of the events of the latest step, in the order that they happened.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_step_event(
    world: Option<&mut LookoutWorld>,
    index: usize,
    out: Option<&mut MaybeUninit<LookoutEvent>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        Ok(LookoutEvent::new(item(world.world.events(), index)?, &mut world.names))
    })
}

/// The keys of the two states of a state event. They stay the same when a designer renames a state.
/// The texts last as long as the world.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LookoutStateKeys {
    pub from: *const c_char,
    pub to: *const c_char,
}

/// The state keys of one of the latest step's events. They are empty unless it is a state event.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_step_event_state_keys(
    world: Option<&mut LookoutWorld>,
    index: usize,
    out: Option<&mut MaybeUninit<LookoutStateKeys>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        let Some(keys) = &item(world.world.events(), index)?.state_keys else {
            return Ok(LookoutStateKeys { from: c"".as_ptr(), to: c"".as_ptr() });
        };
        Ok(LookoutStateKeys { from: world.names.lend(&keys.from), to: world.names.lend(&keys.to) })
    })
}
