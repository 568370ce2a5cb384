//! What the runtime asks of the game. It knows no geometry of its own.

use serde::{Deserialize, Serialize};

use crate::{GuardId, QueryKind, TargetId};

/// One question about the level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Query {
    /// Is the line clear? Only the level counts, never a character. Takes [`Answer::Clear`].
    Line {
        /// An eye.
        from: [f32; 3],
        /// What it looks at.
        to: [f32; 3],
    },
    /// How visible is a target that answers for itself, from 0 to 1? Takes [`Answer::Amount`].
    Visibility {
        /// Who looks.
        guard: GuardId,
        /// At whom.
        target: TargetId,
    },
    /// How lit is this point, from 0 to 1? Takes [`Answer::Amount`].
    Light {
        /// A target's middle.
        at: [f32; 3],
    },
    /// How many walls does the straight line cross? Takes [`Answer::Amount`].
    Walls {
        /// The noise.
        from: [f32; 3],
        /// The listener's feet.
        to: [f32; 3],
    },
    /// How far does sound travel, round walls and with the cost of closed doors?
    /// Takes [`Answer::Amount`], or [`Answer::Nowhere`] if there is no way within the limit.
    SoundPath {
        /// The noise.
        from: [f32; 3],
        /// The listener's feet.
        to: [f32; 3],
        /// Longer ways do not matter.
        limit: f32,
    },
    /// Where in this circle can one stand? Takes [`Answer::Place`] or [`Answer::Nowhere`].
    ///
    /// The circle is measured on the level. Of floors above each other, give the nearest in height.
    Floor {
        /// The place must be reachable on foot from here.
        from: [f32; 3],
        /// The circle's centre, and the best answer.
        near: [f32; 3],
        /// The circle's radius.
        within: f32,
    },
    /// Is the line free of anything solid? Smoke does not count. Takes [`Answer::Clear`].
    ///
    /// The close sense asks this beside a [`Line`](Self::Line), whose answer counts if this has none.
    #[non_exhaustive]
    CloseLine {
        /// An eye.
        from: [f32; 3],
        /// What it looks at.
        to: [f32; 3],
    },
    /// How long is the shortest way on foot? A locked door bars it, and a shut one does not.
    /// Takes [`Answer::Amount`], or [`Answer::Nowhere`] if there is no way within the limit.
    ///
    /// With no answer, a hunt goes by clear lines and the other searches by straight distance.
    #[non_exhaustive]
    Walk {
        /// On the floor.
        from: [f32; 3],
        /// On the floor.
        to: [f32; 3],
        /// Longer ways do not matter.
        limit: f32,
    },
}

/// The reply to the [`Query`] at the same index. One of the wrong kind counts as [`Answer::Unknown`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Answer {
    /// No answer. The guard goes on believing what it did; this never means "blocked".
    #[default]
    Unknown,
    /// Whether the line is clear.
    Clear(bool),
    /// A share, a count or a length.
    Amount(f32),
    /// A place to stand.
    Place([f32; 3]),
    /// There is no such place or way.
    Nowhere,
}

/// A game that answers each question on the spot, for [`World::step`](crate::World::step).
///
/// Only sight lines are required. The defaults describe a lit level with floor everywhere, and the first
/// use of each gives a [`Notice`](crate::Notice).
pub trait Host {
    /// See [`Query::Line`].
    fn line_is_clear(&mut self, from: [f32; 3], to: [f32; 3]) -> bool;

    /// See [`Query::CloseLine`].
    fn close_line_is_clear(&mut self, from: [f32; 3], to: [f32; 3]) -> bool {
        self.line_is_clear(from, to)
    }

    /// See [`Query::Visibility`].
    fn visibility(&mut self, _guard: GuardId, _target: TargetId) -> f32 {
        QueryKind::Visibility.assume();
        1.0
    }

    /// See [`Query::Light`].
    fn light(&mut self, _at: [f32; 3]) -> f32 {
        QueryKind::Light.assume();
        1.0
    }

    /// See [`Query::Walls`].
    fn walls_between(&mut self, from: [f32; 3], to: [f32; 3]) -> u32 {
        QueryKind::Walls.assume();
        u32::from(!self.line_is_clear(from, to))
    }

    /// See [`Query::SoundPath`].
    fn sound_path(&mut self, from: [f32; 3], to: [f32; 3], _limit: f32) -> Option<f32> {
        QueryKind::SoundPath.assume();
        Some(glam::Vec3::from(from).distance(to.into()))
    }

    /// See [`Query::Floor`].
    fn floor(&mut self, _from: [f32; 3], near: [f32; 3], _within: f32) -> Option<[f32; 3]> {
        QueryKind::Floor.assume();
        Some(near)
    }

    /// See [`Query::Walk`]. By default it goes unanswered.
    fn walk(&mut self, _from: [f32; 3], _to: [f32; 3], _limit: f32) -> Answer {
        Answer::Unknown
    }
}

impl Query {
    /// Puts this question to `host`.
    pub fn ask(self, host: &mut (impl Host + ?Sized)) -> Answer {
        match self {
            Self::Line { from, to } => Answer::Clear(host.line_is_clear(from, to)),
            Self::CloseLine { from, to } => Answer::Clear(host.close_line_is_clear(from, to)),
            Self::Visibility { guard, target } => Answer::Amount(host.visibility(guard, target)),
            Self::Light { at } => Answer::Amount(host.light(at)),
            Self::Walls { from, to } => Answer::Amount(host.walls_between(from, to) as f32),
            Self::SoundPath { from, to, limit } => {
                host.sound_path(from, to, limit).map_or(Answer::Nowhere, Answer::Amount)
            }
            Self::Floor { from, near, within } => {
                host.floor(from, near, within).map_or(Answer::Nowhere, Answer::Place)
            }
            Self::Walk { from, to, limit } => host.walk(from, to, limit),
        }
    }
}
