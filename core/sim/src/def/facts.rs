//! The facts that a scenario sets, and those that its guards read.

use std::collections::BTreeSet;

use lookout_runtime::def::NameKind;
use lookout_schema::{MOST_PROBLEMS, Name, Path, Problem, if_misspelt};

use super::{Action, Library, ScenarioDef, ScriptStep, items};

impl ScenarioDef {
    /// Every use of a fact's name, with its place in the file.
    fn fact_names(&self) -> Vec<(Name, Path)> {
        let targets = self.targets.iter().map(|target| &target.facts).zip(items("targets"));
        let zones = self.level.zones.iter().map(|zone| &zone.facts).zip(items("level.zones"));
        let mut names = Vec::new();
        for (facts, path) in targets.chain(zones) {
            names.extend(facts.keys().map(|name| (name.clone(), path.key("facts").key(name))));
        }
        for (target, path) in self.targets.iter().zip(items("targets")) {
            for (index, step) in target.script.iter().enumerate() {
                if let ScriptStep::SetFact { name, .. } = step {
                    names.push((name.clone(), path.key("script").index(index).key("name")));
                }
            }
        }
        for (action, path) in self.actions() {
            if let Action::TargetFact { name, .. } | Action::ZoneFact { name, .. } = action {
                names.push((name.clone(), path.key("name")));
            }
        }
        names
    }
}

impl Library {
    /// The facts that any of its presets reads.
    pub(crate) fn facts(&self) -> BTreeSet<Name> {
        self.presets.values().flat_map(|preset| NameKind::Fact.names_in(preset.def())).collect()
    }

    /// A fact that is misspelt, in the scenario or in a preset, is one that nobody reads.
    pub(super) fn unread_facts(&self, def: &ScenarioDef) -> Vec<Problem> {
        let set = def.fact_names();
        let read = if set.is_empty() { BTreeSet::new() } else { self.facts() };
        let unread = set.into_iter().filter(|(name, _)| !read.contains(name)).map(|(name, path)| {
            let hint = if_misspelt(&name, read.iter().map(Name::as_str));
            Problem::warning(path, format!("no guard here reads the fact `{name}`{hint}"))
        });
        unread.take(MOST_PROBLEMS).collect()
    }
}
