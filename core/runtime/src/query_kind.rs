//! The kinds of query: what answers each, and what is assumed without an answer.

use std::cell::Cell;

use crate::{Answer, Query};

thread_local! {
    /// A bit for each kind that a [`Host`](crate::Host)'s default has answered. A default has no other way to
    /// say so, since its answer must stay what it always was.
    static ASSUMED: Cell<u32> = const { Cell::new(0) };
}

/// A [`Query`] without its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum QueryKind {
    /// [`Query::Line`].
    Line,
    /// [`Query::CloseLine`].
    CloseLine,
    /// [`Query::Visibility`].
    Visibility,
    /// [`Query::Light`].
    Light,
    /// [`Query::Walls`].
    Walls,
    /// [`Query::SoundPath`].
    SoundPath,
    /// [`Query::Floor`].
    Floor,
    /// [`Query::Walk`].
    Walk,
}

impl Query {
    /// Its kind.
    #[inline]
    pub fn kind(&self) -> QueryKind {
        match self {
            Self::Line { .. } => QueryKind::Line,
            Self::CloseLine { .. } => QueryKind::CloseLine,
            Self::Visibility { .. } => QueryKind::Visibility,
            Self::Light { .. } => QueryKind::Light,
            Self::Walls { .. } => QueryKind::Walls,
            Self::SoundPath { .. } => QueryKind::SoundPath,
            Self::Floor { .. } => QueryKind::Floor,
            Self::Walk { .. } => QueryKind::Walk,
        }
    }
}

impl QueryKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Line,
        Self::CloseLine,
        Self::Visibility,
        Self::Light,
        Self::Walls,
        Self::SoundPath,
        Self::Floor,
        Self::Walk,
    ];

    pub(crate) fn assume(self) {
        ASSUMED.set(ASSUMED.get() | 1 << self as u32);
    }

    /// Runs `ask`, and returns the kinds that a [`Host`](crate::Host)'s defaults answered meanwhile.
    #[doc(hidden)]
    pub fn assumed_in(ask: &mut dyn FnMut()) -> impl Iterator<Item = Self> + use<> {
        let outer = ASSUMED.replace(0);
        ask();
        let assumed = ASSUMED.replace(outer);
        Self::ALL.iter().copied().filter(move |kind| assumed & 1 << *kind as u32 != 0)
    }

    /// The name of its variant of [`Query`].
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "Line",
            Self::CloseLine => "CloseLine",
            Self::Visibility => "Visibility",
            Self::Light => "Light",
            Self::Walls => "Walls",
            Self::SoundPath => "SoundPath",
            Self::Floor => "Floor",
            Self::Walk => "Walk",
        }
    }

    /// What it asks.
    pub fn question(self) -> &'static str {
        match self {
            Self::Line => "is this sight line clear?",
            Self::CloseLine => "is this line free of anything solid, smoke aside?",
            Self::Visibility => "how much of this target shows?",
            Self::Light => "how lit is this point?",
            Self::Walls => "how many walls does this line cross?",
            Self::SoundPath => "how far does sound travel, round walls?",
            Self::Floor => "where near this point can one stand?",
            Self::Walk => "how long is the shortest way on foot?",
        }
    }

    /// What comes of leaving it unanswered.
    pub fn assumption(self) -> &'static str {
        match self {
            Self::Line => "guards see nothing new",
            Self::CloseLine => "smoke blocks the close sense, and lamps cast no shadows",
            Self::Visibility => "guards cannot tell how much of the target shows",
            Self::Light => "everywhere counts as fully lit; answer it, or set an ambient light and add lamps",
            Self::Walls => "noises are not muffled by each wall in their way",
            Self::SoundPath => "noises go straight through walls",
            Self::Floor => "guards look for places to stand inside walls",
            Self::Walk => {
                "a place just behind a wall counts as near, and a hunt can miss doorways and stairs"
            }
        }
    }

    #[inline]
    pub(crate) fn takes(self, answer: Answer) -> bool {
        match answer {
            Answer::Unknown => false,
            Answer::Clear(_) => matches!(self, Self::Line | Self::CloseLine),
            Answer::Amount(amount) => {
                amount >= 0.0 && !matches!(self, Self::Line | Self::CloseLine | Self::Floor)
            }
            Answer::Place(place) => self == Self::Floor && place.iter().all(|it| it.is_finite()),
            Answer::Nowhere => matches!(self, Self::SoundPath | Self::Floor | Self::Walk),
        }
    }
}
