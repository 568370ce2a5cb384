//! Tells a game, once, of each thing that makes its guards differ from the preview's.

use std::{collections::BTreeSet, fmt};

use lookout_schema::Name;

use crate::{Answer, Preset, Query, QueryKind};

/// A game that makes up names as it goes is told of only so many.
const MOST_NAMES: usize = 1024;

/// Something that a game does or leaves undone, and that makes its guards differ from the preview's.
/// It prints as a line for the game's log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// A query had no answer, one of the wrong kind, or only a [`Host`](crate::Host)'s default.
    Unanswered(QueryKind),
    /// No preset gives this kind of noise a range.
    UnknownNoise(Name),
    /// No preset reads this flag or variable.
    UnknownFlag(Name),
    /// No preset reads this fact.
    UnknownFact(Name),
    /// The target with this name has footsteps and keeps changing place, but its speed is 0.
    NoSpeed(Name),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unanswered(kind) => {
                write!(f, "the game left a {} query unanswered, so {}", kind.name(), kind.assumption())
            }
            Self::UnknownNoise(kind) => write!(f, "no preset knows the noise `{kind}`, so nobody hears it"),
            Self::UnknownFlag(name) => write!(f, "no preset reads the flag or variable `{name}`"),
            Self::UnknownFact(name) => write!(f, "no preset reads the fact `{name}`"),
            Self::NoSpeed(name) => write!(f, "`{name}` moves with a speed of 0, so it makes no footsteps"),
        }
    }
}

/// What a name that a game uses stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Word {
    Noise,
    Flag,
    Fact,
}

/// These are no part of a save: a restored world tells its game afresh.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notices {
    /// Every one so far.
    all: Vec<Notice>,
    /// How many of those the game has had.
    taken: usize,
    /// The names that the game has used, by [`Word`].
    used: [BTreeSet<Name>; 3],
    /// Those not judged yet. They wait for a step with guards, since a game may set facts before it has any.
    unjudged: Vec<(Word, Name)>,
}

impl Notices {
    pub fn tell(&mut self, notice: Notice) {
        if !self.all.contains(&notice) {
            self.all.push(notice);
        }
    }

    pub fn take(&mut self) -> Vec<Notice> {
        self.all[std::mem::replace(&mut self.taken, self.all.len())..].to_vec()
    }

    pub fn note(&mut self, word: Word, name: &Name) {
        let used = &mut self.used[word as usize];
        if used.len() < MOST_NAMES && !used.contains(name) {
            used.insert(name.clone());
            self.unjudged.push((word, name.clone()));
        }
    }

    pub fn note_facts(&mut self, facts: &[(Name, f32)]) {
        for (name, _) in facts {
            self.note(Word::Fact, name);
        }
    }

    pub fn judge_names<'a, I: Iterator<Item = &'a Preset>>(&mut self, presets: impl Fn() -> I) {
        if self.unjudged.is_empty() || presets().next().is_none() {
            return;
        }
        for (word, name) in std::mem::take(&mut self.unjudged) {
            if !presets().any(|preset| preset.knows(word, &name)) {
                self.tell(match word {
                    Word::Noise => Notice::UnknownNoise(name),
                    Word::Flag => Notice::UnknownFlag(name),
                    Word::Fact => Notice::UnknownFact(name),
                });
            }
        }
    }

    pub fn check_answers(&mut self, queries: &[Query], answers: &[Answer]) {
        for (index, query) in queries.iter().enumerate() {
            if !answers.get(index).is_some_and(|answer| query.kind().takes(*answer)) {
                self.tell(Notice::Unanswered(query.kind()));
            }
        }
    }
}
