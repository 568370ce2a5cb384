use lookout_schema::{Name, described};
use serde::{Deserialize, Serialize};

use super::{Condition, Input, NameKind};

described! {
    /// A named number that actions and the game set, and that conditions and curve graphs read.
    pub struct Variable {
        /// Whose it is.
        scope: Scope = Scope::Guard => plain().label("Belongs to"),
        /// Its first value.
        start: f32 = 0.0 => plain().label("Starts at"),
        /// Whether it is a number of seconds that runs down to 0.
        countdown: bool = false,
        /// While this holds for any guard that shares it, a running countdown stays at its full length.
        hold: Option<Condition> = None => plain().label("Held while"),
        /// Whether guards who raise it in the same step count as one.
        once_a_step: bool = false => plain().label("Raised once a step"),
    }

    /// Who shares a variable. A change to a shared one is seen by everyone from the next step.
    #[derive(Copy, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    pub enum Scope {
        /// Each guard has its own.
        Guard,
        /// The members of a squad share it.
        Squad,
        /// Everyone on a team shares it, however far apart they are.
        Team,
    }

    /// A number to compare.
    pub enum Quantity {
        /// A fixed number.
        Number(value: f32),
        /// One of the preset's parameters.
        Parameter(name: Name => key_of("parameters")),
        /// A variable, a counter or a flag. For a countdown, the seconds that are left.
        Variable(name: Name => outside(NameKind::Counter)),
        /// Something about what the guard attends to, as it remembers it. With nothing in mind, the comparison fails.
        Input(input: Input),
        /// A curve graph's result for what the guard attends to.
        Graph(graph: Name => key_of("graphs")),
        /// A fact of the target that the guard attends to, as it last sensed it.
        Fact(name: Name => outside(NameKind::Fact)),
    }

    /// How one number stands to another.
    #[derive(Copy, Eq)]
    pub enum Relation {
        /// The same or more.
        AtLeast,
        /// More.
        Over,
        /// The same.
        Equal,
        /// Less.
        Under,
        /// The same or less.
        AtMost,
    }
}

/// Numbers this close count as the same, so that ten raises of 0.1 make 1.
const ROUNDING: f32 = 1e-5;

impl Relation {
    /// Whether `left` stands so to `right`.
    pub fn holds(self, left: f32, right: f32) -> bool {
        let same = (left - right).abs() <= ROUNDING;
        match self {
            Self::AtLeast => same || left > right,
            Self::Over => !same && left > right,
            Self::Equal => same,
            Self::Under => !same && left < right,
            Self::AtMost => same || left < right,
        }
    }
}
