use lookout_schema::Name;
use serde::{Deserialize, Serialize};

use crate::{Awareness, GuardId, PlaceId, Sense, Source, Space, TargetId, def::Scope};

/// Something that changed for one guard. A step returns these in the order that they happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// Whom it happened to.
    pub guard: GuardId,
    /// What happened.
    pub kind: EventKind,
    /// For [`EventKind::State`], whose labels a designer may change: the keys, which stay the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state_keys: Option<StateKeys>,
}

/// The keys of the two states in a change of state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StateKeys {
    /// The old state's key.
    pub from: Name,
    /// The new state's key.
    pub to: Name,
}

impl Event {
    pub(crate) fn new(guard: GuardId, kind: EventKind) -> Self {
        Self { guard, kind, state_keys: None }
    }
}

/// The kinds of [`Event`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// It grew suspicious of a source, spotted it, lost it or forgot it.
    #[non_exhaustive]
    Awareness {
        /// What the record is about.
        source: Source,
        /// The old state.
        from: Awareness,
        /// The new state.
        to: Awareness,
        /// The last known place.
        place: [f32; 3],
        /// Why.
        cause: Cause,
    },
    /// A meter crossed a quarter mark.
    #[non_exhaustive]
    Meter {
        /// What the record is about.
        source: Source,
        /// The mark: 0.25, 0.5, 0.75 or 1.
        mark: f32,
        /// Whether it crossed upward.
        rising: bool,
    },
    /// Its highest awareness over all targets changed.
    #[non_exhaustive]
    Highest {
        /// The old state.
        from: Awareness,
        /// The new state.
        to: Awareness,
    },
    /// Its state machine moved.
    #[non_exhaustive]
    State {
        /// The old state's label.
        from: Name,
        /// The new state's label.
        to: Name,
        /// The transition's key. There is none if a new preset lacks the old state.
        transition: Option<Name>,
        /// Why.
        cause: Cause,
    },
    /// It picked another target, or none.
    #[non_exhaustive]
    Target {
        /// The old target.
        from: Option<TargetId>,
        /// The new target.
        to: Option<TargetId>,
    },
    /// The game should play a cue.
    #[non_exhaustive]
    Cue {
        /// The cue's key.
        cue: Name,
        /// The designer's words for it.
        text: Name,
        /// Why.
        cause: Cause,
    },
    /// It heard a noise.
    #[non_exhaustive]
    Heard {
        /// The noise's kind.
        kind: Name,
        /// Its maker, or only its place.
        source: Source,
        /// Where the guard thinks it was.
        place: [f32; 3],
    },
    /// It felt a shot pass.
    #[non_exhaustive]
    Danger {
        /// The shooter, or only a place.
        source: Source,
        /// From the Danger graph.
        level: f32,
    },
    /// It sent a relay or a broadcast.
    #[non_exhaustive]
    RelaySent {
        /// The relay's key, or `broadcast`.
        relay: Name,
        /// How far it reaches.
        radius: f32,
    },
    /// A relay or a broadcast reached it.
    #[non_exhaustive]
    RelayReceived {
        /// The relay's key, or `broadcast`.
        relay: Name,
        /// The sender.
        from: GuardId,
    },
    /// It started or moved its squad's search.
    #[non_exhaustive]
    Search {
        /// The middle of the area.
        centre: [f32; 3],
        /// The size of the area.
        radius: f32,
    },
    /// The search that it started has ended.
    SearchEnd,
    /// It has got to a place, and starts to use it.
    #[non_exhaustive]
    Using {
        /// Which place.
        id: PlaceId,
        /// Its name.
        name: Name,
        /// The tag that the guard came for.
        tag: Name,
        /// Where it is.
        place: [f32; 3],
        /// How long that will take, unless its state changes first.
        seconds: f32,
    },
    /// It has finished using a place. The game now does whatever that means, such as lighting a lamp.
    #[non_exhaustive]
    Used {
        /// Which place.
        id: PlaceId,
        /// Its name.
        name: Name,
        /// The tag that the guard came for.
        tag: Name,
        /// Where it is.
        place: [f32; 3],
    },
    /// The game should carry out a behaviour of its own, and then send [`TaskDone`](crate::GuardCommand::TaskDone).
    #[non_exhaustive]
    Task {
        /// The designer's name for it.
        task: Name,
    },
}

impl EventKind {
    /// Takes its places and lengths from the game's `space` to metres with z up.
    pub(crate) fn convert_to_metres(&mut self, space: Space) {
        match self {
            Self::Awareness { place, .. }
            | Self::Heard { place, .. }
            | Self::Using { place, .. }
            | Self::Used { place, .. } => *place = space.in_metres(*place),
            Self::RelaySent { radius, .. } => *radius /= space.units_per_metre(),
            Self::Search { centre, radius } => {
                *centre = space.in_metres(*centre);
                *radius /= space.units_per_metre();
            }
            Self::Meter { .. }
            | Self::Highest { .. }
            | Self::State { .. }
            | Self::Target { .. }
            | Self::Cue { .. }
            | Self::Danger { .. }
            | Self::RelayReceived { .. }
            | Self::Task { .. }
            | Self::SearchEnd => {}
        }
    }
}

/// Why something changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cause {
    /// One of its own senses fired.
    #[non_exhaustive]
    Sensed {
        /// Which one.
        sense: Sense,
        /// About what.
        source: Source,
        /// From how far, in metres whatever the game's units.
        metres: f32,
    },
    /// An ally told it.
    #[non_exhaustive]
    Told {
        /// The relay's key. There is none for the squad's shared records.
        relay: Option<Name>,
        /// The ally.
        by: GuardId,
        /// From how far, in metres whatever the game's units.
        metres: f32,
        /// How many times the message has been handed on. It is 1 if the ally knew it first-hand.
        hops: u32,
    },
    /// The source has been out of contact for long enough.
    Unseen,
    /// The meter drained to 0.
    Drained,
    /// The grace time ran out.
    GraceOver,
    /// A more important record took its place.
    Crowded,
    /// The target was removed from the world.
    Removed,
    /// The game ordered it.
    Command,
    /// An action of the state machine.
    Action,
    /// Its time in the state ran out.
    Timer,
    /// It reached where it was going, or found that it cannot.
    Arrived,
    /// Its search finished.
    SearchFinished,
    /// Its squad is searching.
    SquadSearching,
    /// It is too far from home.
    Leash,
    /// The game set this flag.
    Flag(Name),
    /// This counter reached its value.
    Counter(Name),
    /// The transition's condition holds, and no single event made it so.
    Condition,
    /// Its new preset has no state with the old key, so it fell to the entry state.
    StateGone,
    /// This relay has not reached it for long enough.
    NoRelay(Name),
    /// It has sensed nothing of the kind for long enough.
    Quiet,
    /// The game cleared this flag.
    FlagCleared(Name),
    /// A variable has this value.
    #[non_exhaustive]
    Variable {
        /// Which one.
        name: Name,
        /// Whose it is.
        scope: Scope,
        /// Its value.
        value: f32,
    },
    /// A countdown is at 0.
    #[non_exhaustive]
    RanOut {
        /// Which one.
        name: Name,
        /// Whose it is.
        scope: Scope,
    },
    /// It holds a role, or does not.
    #[non_exhaustive]
    Role {
        /// Which one.
        name: Name,
        /// Whether it holds it.
        held: bool,
    },
    /// Its behaviour ended well.
    Done,
    /// Its behaviour ended badly.
    Failed(Failure),
    /// One of its own senses picked up a trace.
    #[non_exhaustive]
    Trace {
        /// What kind.
        kind: Name,
        /// From how far, in metres whatever the game's units.
        metres: f32,
    },
}

/// Why a behaviour ended badly.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Failure {
    /// No place in range has this tag.
    NoPlace(Name),
    /// There is no route of this name.
    NoRoute(Name),
    /// No ally in range will do, and no place either.
    NoAlly,
    /// It had picked up no trace, or the trail faded.
    NoTrail,
    /// It found no way there.
    Unreachable,
    /// It found no way that leads further from the threat.
    Cornered,
    /// Its state names no place, route or task.
    Unnamed,
    /// The game reported that the task failed.
    Reported,
}

impl Cause {
    /// 0 for the guard's own senses, the hops of a message, and `None` for any other cause.
    pub(crate) fn hops(&self) -> Option<u32> {
        match self {
            Self::Sensed { .. } | Self::Trace { .. } | Self::Command => Some(0),
            Self::Told { hops, .. } => Some(*hops),
            _ => None,
        }
    }
}
