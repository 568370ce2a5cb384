//! The presets and layers of a scenario, and the problems of using them together.

use std::collections::{BTreeMap, BTreeSet};

use lookout_runtime::{Layer, Preset, def::NameKind};
use lookout_schema::{MOST_PROBLEMS, Name, Path, Problem, did_you_mean, if_misspelt};

use super::{Action, ScenarioDef, Tuning, darkness::ignored_darkness, places::unmet_names};

/// The presets and layers that a scenario can name.
#[derive(Clone, Debug, Default)]
pub struct Library {
    /// By name.
    pub presets: BTreeMap<Name, Preset>,
    /// By name.
    pub layers: BTreeMap<Name, Layer>,
}

impl Library {
    /// A preset with its layers over it. A layer that is missing is left out.
    pub fn tuned(&self, tuning: &Tuning) -> Option<Preset> {
        let layers: Vec<_> = tuning.layers.iter().filter_map(|name| self.layers.get(name).cloned()).collect();
        Some(self.presets.get(&tuning.preset)?.with_layers(&layers))
    }

    /// What the scenario names and this lacks.
    pub(crate) fn missing(&self, def: &ScenarioDef) -> impl Iterator<Item = Problem> {
        unknown("preset", def.preset_names(), &self.presets).chain(unknown(
            "layer",
            def.layer_names(),
            &self.layers,
        ))
    }

    /// What the scenario has that none of its guards can sense.
    pub fn warnings(&self, def: &ScenarioDef) -> Vec<Problem> {
        let names = def.preset_names();
        // A missing preset might sense any of it, so nothing can be said.
        let presets: Option<Vec<_>> = names.iter().map(|(name, _)| self.presets.get(name)).collect();
        let Some(presets) = presets.filter(|presets| !presets.is_empty()) else { return Vec::new() };
        silent_noises(def, &presets)
            .into_iter()
            .chain(ignored_darkness(def, self))
            .chain(unmet_names(def, self))
            .chain(unread_flags(def, &presets))
            .chain(self.unread_facts(def))
            .collect()
    }
}

fn unknown<T>(
    kind: &str,
    used: Vec<(Name, Path)>,
    known: &BTreeMap<Name, T>,
) -> impl Iterator<Item = Problem> {
    used.into_iter().filter(|(name, _)| !known.contains_key(name)).map(move |(name, path)| {
        let hint = did_you_mean(&name, known.keys().map(Name::as_str));
        Problem::error(path, format!("there is no {kind} `{name}`{hint}"))
    })
}

fn silent_noises(def: &ScenarioDef, presets: &[&Preset]) -> Vec<Problem> {
    let mut known: Vec<_> = presets.iter().flat_map(|it| it.def().noises.kinds()).map(|it| it.0).collect();
    known.sort_unstable();
    known.dedup();
    let silent = def.noise_kinds().into_iter().filter(|(kind, _)| !known.contains(&&**kind));
    let warning = |(kind, path): (Name, Path)| {
        Problem::warning(path, format!("no guard here can hear `{kind}`{}", did_you_mean(&kind, &known)))
    };
    silent.take(MOST_PROBLEMS).map(warning).collect()
}

fn unread_flags(def: &ScenarioDef, presets: &[&Preset]) -> Vec<Problem> {
    let flags = presets
        .iter()
        .flat_map(|preset| [NameKind::Flag, NameKind::Counter].map(|kind| kind.names_in(preset.def())))
        .flatten();
    let flags = flags.chain(presets.iter().flat_map(|preset| preset.def().variables.keys().cloned()));
    let read: BTreeSet<_> = flags.map(|flag| flag.to_string()).collect();
    let unread_variable = |name: &Name, path: Path| {
        let message = || format!("no guard here reads the variable `{name}`{}", if_misspelt(name, &read));
        (!read.contains(name.as_str())).then(|| Problem::warning(path, message()))
    };
    let unread = def.actions().filter_map(|(action, path)| match action {
        Action::Flag { flag, .. } if !read.contains(flag.as_str()) => {
            let message = format!("no guard here reads the flag `{flag}`{}", if_misspelt(flag, &read));
            Some(Problem::warning(path.key("flag"), message))
        }
        Action::SetVariable { name, .. } => unread_variable(name, path.key("name")),
        _ => None,
    });
    let facts = def.guards.iter().enumerate().flat_map(|(index, guard)| {
        let path = Path::dotted("guards").index(index).key("facts");
        guard.facts.keys().filter_map(move |name| unread_variable(name, path.key(name)))
    });
    unread.chain(facts).take(MOST_PROBLEMS).collect()
}
