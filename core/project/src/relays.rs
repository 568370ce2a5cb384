//! Relays that nobody reacts to. It takes more than one preset to see that.

use lookout_runtime::def::{Condition, Payload, PresetDef};
use lookout_schema::{Diagnostic, Name, Path, Problem};
use lookout_sim::{Cast, def::ScenarioDef};

use crate::{Document, FileId, Kind};

/// The relays that do nothing unless a receiver's machine asks for them. Any payload acts by itself.
fn bare_relays(def: &PresetDef) -> impl Iterator<Item = &Name> {
    def.relays
        .iter()
        .filter(|(_, relay)| relay.enabled && relay.payload == Payload::Nothing)
        .map(|(key, _)| key)
}

fn reacts(def: &PresetDef, relay: &Name) -> bool {
    let mut asks = false;
    for transition in def.machine.transitions.values() {
        transition.when.walk(&mut |it| asks |= matches!(it, Condition::Relay { name, .. } if name == relay));
    }
    asks && def.allies.listen
}

/// Warns at the first guard of each preset that has a team-mate to send such a relay to.
pub(crate) fn unanswered_in(scenario: &ScenarioDef, cast: &Cast) -> Vec<Problem> {
    let has_mates = |team| scenario.guards.iter().filter(|guard| guard.team == team).nth(1).is_some();
    let mut found = Vec::new();
    for (name, preset) in &cast.presets {
        let answered = |relay: &Name| cast.presets.values().any(|other| reacts(other.def(), relay));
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
    /// The relays of one preset that no preset of the project reacts to.
    pub(crate) fn unanswered_relays(&self, id: &FileId) -> Vec<Diagnostic> {
        let resolved = (id.kind == Kind::Preset).then(|| self.preset(id));
        let Some(preset) = resolved.as_ref().and_then(|resolved| resolved.value.as_ref()) else {
            return Vec::new();
        };
        let answered = |relay: &Name| {
            let answers =
                |other: &FileId| self.preset(other).value.as_ref().is_some_and(|it| reacts(it.def(), relay));
            answers(id) || self.available(Kind::Preset).iter().any(answers)
        };
        let warning = |relay: &Name| {
            let (path, line) = (Path::dotted("relays").key(relay), self.lineage(id).unwrap_or_default());
            let author = line.iter().find(|file| self.overrides(file, &path)).unwrap_or(id);
            let message = format!(
                "nobody reacts to the relay `{relay}`: it has no payload, and no preset's transitions ask for it"
            );
            self.locate(author, Problem::warning(path, message))
        };
        bare_relays(preset.def()).filter(|relay| !answered(relay)).map(warning).collect()
    }
}
