//! Relays that nobody reacts to, or that nobody sends. It takes more than one preset to see that.

use std::collections::BTreeSet;

use lookout_runtime::def::{NameKind, Payload, PresetDef};
use lookout_schema::{Diagnostic, MOST_PROBLEMS, Name, Path, Problem, if_misspelt};
use lookout_sim::{Library, def::ScenarioDef};

use crate::{Document, FileId, Kind};

/// The relays that do nothing unless a receiver's machine asks for them. Any payload acts by itself.
fn bare_relays(def: &PresetDef) -> impl Iterator<Item = &Name> {
    def.relays
        .iter()
        .filter(|(_, relay)| relay.enabled && relay.payload == Payload::Nothing)
        .map(|(key, _)| key)
}

/// Each relay that a transition waits for, with that transition's key.
fn awaited(def: &PresetDef) -> Vec<(Name, &Name)> {
    let transitions = def.machine.transitions.iter();
    transitions
        .flat_map(|(key, it)| NameKind::Relay.names_in(&it.when).into_iter().map(move |relay| (relay, key)))
        .collect()
}

fn reacts(def: &PresetDef, relay: &Name) -> bool {
    def.allies.listen && awaited(def).iter().any(|(name, _)| name == relay)
}

/// Warns at the first guard of each preset that has a team-mate to send such a relay to.
pub(crate) fn unanswered_in(scenario: &ScenarioDef, library: &Library) -> Vec<Problem> {
    let has_mates = |team| scenario.guards.iter().filter(|guard| guard.team == team).nth(1).is_some();
    let mut found = Vec::new();
    for (name, preset) in &library.presets {
        let answered = |relay: &Name| library.presets.values().any(|other| reacts(other.def(), relay));
        for relay in bare_relays(preset.def()).filter(|relay| !answered(relay)) {
            let mut guards = scenario.guards.iter().enumerate();
            let Some((index, guard)) = guards.find(|(_, it)| it.preset == *name && has_mates(it.team)) else {
                break;
            };
            let message = format!(
                "no guard in this scenario reacts to the relay `{relay}` that `{}` sends",
                guard.name
            );
            found.push(Problem::warning(Path::dotted("guards").index(index).key("preset"), message));
        }
    }
    found
}

impl Document {
    /// The relays of one preset that no preset of the project reacts to, and those it waits for that none sends.
    pub(crate) fn lone_relays(&self, id: &FileId) -> Vec<Diagnostic> {
        let resolved = (id.kind == Kind::Preset).then(|| self.preset(id));
        let Some(preset) = resolved.as_ref().and_then(|resolved| resolved.value.as_ref()) else {
            return Vec::new();
        };
        let answered = |relay: &Name| {
            let answers =
                |other: &FileId| self.preset(other).value.as_ref().is_some_and(|it| reacts(it.def(), relay));
            answers(id) || self.available(Kind::Preset).iter().any(answers)
        };
        let warning = |path: Path, message: String| {
            self.locate(&self.author_of(id, &path), Problem::warning(path, message))
        };
        let unanswered = bare_relays(preset.def()).filter(|relay| !answered(relay)).map(|relay| {
            let message = format!(
                "nobody reacts to the relay `{relay}`: it has no payload, and no preset's transitions ask for it"
            );
            warning(Path::dotted("relays").key(relay), message)
        });
        let mut unsent = awaited(preset.def());
        unsent.retain(|(relay, _)| !preset.def().relays.contains_key(relay));
        let sent = if unsent.is_empty() { BTreeSet::new() } else { self.relays() };
        let unsent = unsent.into_iter().filter(|(relay, _)| !sent.contains(relay)).take(MOST_PROBLEMS);
        let unsent = unsent.map(|(relay, transition)| {
            let message = format!(
                "no preset sends the relay `{relay}`{}",
                if_misspelt(&relay, sent.iter().map(Name::as_str))
            );
            warning(Path::dotted("machine.transitions").key(transition).key("when"), message)
        });
        unanswered.chain(unsent).collect()
    }

    /// Every relay that some preset has.
    fn relays(&self) -> BTreeSet<Name> {
        let presets =
            self.available(Kind::Preset).into_iter().filter_map(|id| self.preset(&id).value.clone());
        presets.flat_map(|preset| Vec::from_iter(preset.def().relays.keys().cloned())).collect()
    }
}
