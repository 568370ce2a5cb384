use lookout_schema::{Name, described};

use super::Amount;
use crate::sense::{Awareness, Sense};

const NOW: Amount = Amount::Number(0.0);

described! {
    /// When a transition is taken.
    pub enum Condition {
        /// At once.
        Always,
        /// Every one of these holds.
        All(conditions: Vec<Condition>),
        /// At least one of these holds.
        Any(conditions: Vec<Condition>),
        /// This does not hold.
        Not(condition: Box<Condition>),
        /// Its highest awareness is this or more: Suspicious, then Lost, then Detected.
        AtLeast(awareness: Awareness),
        /// Its highest awareness is just this.
        Exactly(awareness: Awareness),
        /// Its fullest meter has reached this.
        Meter(at_least: Amount => share()),
        /// One sense has fired.
        Sensed {
            /// Which sense.
            sense: Sense,
            /// How long ago still counts. 0 is just now.
            within: Amount = NOW => seconds(10.0),
        },
        /// It has heard a noise.
        Heard {
            /// If set, only this kind of noise counts.
            kind: Option<Name> = None => outside("noise"),
            /// The least strength that counts. An ordinary noise has 1.
            strength: Amount = Amount::Number(0.0) => factor(2.0),
            /// How long ago still counts. 0 is just now.
            within: Amount = NOW => seconds(10.0),
        },
        /// A shot has passed close by.
        Danger {
            /// The least Danger level that counts.
            at_least: Amount = Amount::Number(0.0) => share(),
            /// How long ago still counts. 0 is just now.
            within: Amount = NOW => seconds(10.0),
        },
        /// It has itself seen, felt or been hit by a target that is Detected.
        DirectEvidence {
            /// How long ago still counts. 0 is just now.
            within: Amount = NOW => seconds(10.0),
        },
        /// Any of its own senses has told it of a target.
        Evidence {
            /// How long ago still counts. 0 is just now.
            within: Amount = NOW => seconds(10.0),
        },
        /// Some sense still counts as a way of tracking a target.
        Tracking,
        /// An ally's relay has reached it.
        Relay {
            /// The relay's key in the sender's preset.
            name: Name => outside("relay"),
            /// How long ago still counts. 0 is just now.
            within: Amount = NOW => seconds(10.0),
        },
        /// It has picked a target.
        HasTarget,
        /// It has been in this state for some time.
        InState {
            /// How long.
            seconds: Amount => seconds(20.0),
            /// While this holds, the timer stays at zero.
            hold: Option<Box<Condition>> = None,
        },
        /// Every target has been out of contact for this long.
        Unseen(seconds: Amount => seconds(10.0)),
        /// Every target that it has confirmed has been out of contact for this long. Mere suspicions do not count.
        LostFor(seconds: Amount => seconds(10.0)),
        /// It has reached where it was going, or found that it cannot.
        Arrived,
        /// It has checked its spots, or its group search has ended.
        SearchFinished,
        /// Its squad has a group search that it could join.
        SquadSearching,
        /// It is further than this from home.
        FarFromHome(distance: Amount => metres(50.0)),
        /// The game has set this flag on the guard.
        Flag(name: Name => outside("flag")),
        /// This parameter is not 0.
        Parameter(name: Name => key_of("parameters")),
        /// One of its counters has reached a value.
        Counter {
            /// Which counter.
            name: Name => outside("counter"),
            /// The value to reach.
            at_least: Amount => plain().usual(0.0, 6.0),
        },
        /// It has made out a thing with this tag, which nobody has marked as handled.
        Notices(tag: Name => outside("tag")),
    }
}

impl Condition {
    /// Calls `visit` on this condition and on every one inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::All(inner) | Self::Any(inner) => inner.iter().for_each(|condition| condition.walk(visit)),
            Self::Not(inner) | Self::InState { hold: Some(inner), .. } => inner.walk(visit),
            _ => {}
        }
    }
}
