//! What a preset needs of a game: the answers, and the names that mean something to it.

use lookout_schema::Name;

use super::Preset;
use crate::{
    QueryKind,
    def::{Behaviour, HearingMode, Input, NameKind, PresetDef},
    notice::Word,
};

/// The names that a preset reads.
pub(super) struct Vocabulary {
    flags: Vec<Name>,
    facts: Vec<Name>,
}

impl Vocabulary {
    fn of(def: &PresetDef) -> Self {
        let declared = def.variables.keys().cloned().collect();
        let flags = [NameKind::Flag.names_in(def), NameKind::Counter.names_in(def), declared].concat();
        Self { flags, facts: NameKind::Fact.names_in(def) }
    }
}

impl Preset {
    /// The kinds of query that its guards ask. Those about the game's own choices are not among them:
    /// `Visibility` for a target that answers for itself, and `CloseLine` for lamps in place of `Light`.
    pub fn queries(&self) -> Vec<QueryKind> {
        let def = self.def();
        let searches = self.plan().states.iter().any(|state| {
            matches!(
                state.def.behaviour,
                Behaviour::CheckSpots { .. } | Behaviour::GroupSearch | Behaviour::Hunt
            )
        });
        let (hears, feels_close) = (def.hearing.enabled, def.close.range > 0.0);
        let looks = def.sight.enabled || feels_close;
        let score = self.graph_for(&def.score.graph);
        let needs_lines = def.senses.values().any(|sense| sense.needs_line)
            || def.relays.values().any(|relay| relay.line_of_sight)
            || hears && score.is_some_and(|graph| graph.reads(Input::ClearLine));
        let asked = |kind: &QueryKind| match kind {
            QueryKind::Line => looks || searches || needs_lines,
            QueryKind::CloseLine => feels_close,
            QueryKind::Visibility => false,
            QueryKind::Light => looks && self.reads_light(),
            QueryKind::Walls => hears && matches!(def.hearing.mode, HearingMode::Muffled { .. }),
            QueryKind::SoundPath => hears && def.hearing.mode == HearingMode::RoundWalls,
            QueryKind::Floor | QueryKind::Walk => searches,
        };
        QueryKind::ALL.iter().copied().filter(asked).collect()
    }

    pub(crate) fn knows(&self, word: Word, name: &Name) -> bool {
        // Layers change no names, and reading them all is slow.
        let vocabulary = || self.base().0.vocabulary.get_or_init(|| Vocabulary::of(self.def()));
        match word {
            Word::Noise => self.def().noises.range(name).is_some(),
            Word::Flag => vocabulary().flags.contains(name),
            Word::Fact => vocabulary().facts.contains(name),
        }
    }
}
