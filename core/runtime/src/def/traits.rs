//! What the declaration of a condition or a behaviour says about it, for the runtime and for tools.

use lookout_schema::described;

/// How a condition reads, and what can be said of it without running it.
///
/// Each sentence follows "when the guard". In it, `{field}` stands for the value of one of the condition's fields,
/// and `{!field}` for the opposite of a field that is itself a condition.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clause {
    /// Says that it holds.
    pub sentence: &'static str,
    /// Says that it does not.
    pub negated: &'static str,
    /// Phrases that follow either sentence. Each names one field, and is left out while that is at its default.
    pub details: &'static [&'static str],
    /// Its group in a list to pick from. With none, it is not listed.
    pub topic: Option<Topic>,
    /// Whether it never holds for a guard with no records and no target, who can then skip it.
    pub(crate) needs_memory: bool,
}

described! {
    /// What a condition is about.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Topic {
        /// What it has concluded.
        Awareness,
        /// What reaches its senses.
        Senses,
        /// How long something has lasted.
        Time,
        /// How far it has got.
        Progress,
        /// What other guards do.
        Allies,
        /// Variables, flags and parameters.
        Values,
    }
}

impl Topic {
    pub(super) const fn says(self, sentence: &'static str, negated: &'static str) -> Clause {
        Clause { sentence, negated, details: &[], topic: Some(self), needs_memory: false }
    }
}

impl Clause {
    /// For "and", "or" and "not", whose words are those of their parts.
    pub(super) const JOINT: Self = Topic::Values.says("", "").unlisted();

    pub(super) const fn details(self, details: &'static [&'static str]) -> Self {
        Self { details, ..self }
    }

    pub(super) const fn needs_memory(self, needs_memory: bool) -> Self {
        Self { needs_memory, ..self }
    }

    /// For a condition that a file may hold, but that is useless or the same as another.
    pub(super) const fn unlisted(self) -> Self {
        Self { topic: None, ..self }
    }
}

/// What a behaviour is for, and how it is to be run and shown.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Conduct {
    /// What it is for.
    pub purpose: Purpose,
    /// The name of its icon in the Phosphor set, such as `FOOTPRINTS`.
    pub icon: &'static str,
    /// Whether its intent never changes by itself, so that an undisturbed guard can skip its steps.
    pub(crate) steady: bool,
    /// The field of its state that names what it is about.
    pub(crate) name_field: Option<&'static str>,
}

/// What a behaviour is for. It decides a state's colour, and how analysis counts the time spent there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Its ordinary duty.
    Routine,
    /// Keeping an eye on something.
    Watch,
    /// Going to look at one place.
    Investigate,
    /// Looking for someone.
    Search,
    /// Fighting its target.
    Fight,
    /// Going back to its duty.
    Return,
    /// Getting away, or getting help.
    Flee,
}

impl Purpose {
    pub(super) const fn icon(self, icon: &'static str) -> Conduct {
        Conduct { purpose: self, icon, steady: false, name_field: None }
    }

    /// Whether nothing is troubling the guard.
    pub fn is_at_ease(self) -> bool {
        match self {
            Self::Routine | Self::Return => true,
            Self::Watch | Self::Investigate | Self::Search | Self::Fight | Self::Flee => false,
        }
    }

    /// Whether the guard is looking for something that it cannot see.
    pub fn is_searching(self) -> bool {
        match self {
            Self::Investigate | Self::Search => true,
            Self::Routine | Self::Watch | Self::Fight | Self::Return | Self::Flee => false,
        }
    }
}

impl Conduct {
    pub(super) const fn named_by(self, field: &'static str) -> Self {
        Self { name_field: Some(field), ..self }
    }

    pub(super) const fn steady(self) -> Self {
        Self { steady: true, ..self }
    }
}
