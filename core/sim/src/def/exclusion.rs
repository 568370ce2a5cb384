//! Layers that exclude each other, like easy and hard.
//!
//! Exclusion decides which layers a run starts with. The runtime stacks whatever it is given, as it does in a game.

use lookout_schema::{Name, Path, Problem};

use super::{Action, GuardDef, Library, ScenarioDef};

impl Library {
    fn exclude_each_other(&self, one: &Name, other: &Name) -> bool {
        self.layers.get(one).zip(self.layers.get(other)).is_some_and(|(one, other)| one.excludes(other))
    }

    /// Puts these layers over every guard, in place of those of the scenario's own that they exclude.
    pub fn switch_on(&self, def: &mut ScenarioDef, layers: &[Name]) {
        let stays =
            |own: &Name| layers.contains(own) || !layers.iter().any(|it| self.exclude_each_other(it, own));
        def.layers.retain(stays);
        for guard in &mut def.guards {
            guard.layers.retain(stays);
        }
        for layer in layers {
            if !def.layers.contains(layer) {
                def.layers.push(layer.clone());
            }
        }
    }

    /// Where a scenario has two layers on at once that exclude each other.
    pub fn exclusion_warnings(&self, def: &ScenarioDef) -> Vec<Problem> {
        let warning = |path: Path, layer: &Name, on: &[Name]| {
            let other = on.iter().find(|other| self.exclude_each_other(layer, other))?;
            let message =
                format!("the layers `{other}` and `{layer}` exclude each other, but both apply here");
            Some(Problem::warning(path, message))
        };
        let mut found = Vec::new();
        for (index, layer) in def.layers.iter().enumerate() {
            found.extend(warning(Path::dotted("layers").index(index), layer, &def.layers[..index]));
        }
        for (number, guard) in def.guards.iter().enumerate() {
            for (index, layer) in guard.layers.iter().enumerate() {
                let path = Path::dotted("guards").index(number).key("layers").index(index);
                found.extend(warning(path, layer, &[&def.layers[..], &guard.layers[..index]].concat()));
            }
        }
        for (index, timed) in def.timeline.iter().enumerate() {
            if let Action::Layer { layer, on: true, guard } = &timed.action {
                let path = Path::dotted("timeline").index(index).key("action");
                let mut guards =
                    def.guards.iter().filter(|it| guard.as_ref().is_none_or(|name| *name == it.name));
                found.extend(
                    guards.find_map(|it| warning(path.clone(), layer, &layers_at(def, it, timed.time))),
                );
            }
        }
        found
    }
}

/// A guard's layers once everything up to this time has happened.
fn layers_at(def: &ScenarioDef, guard: &GuardDef, time: f32) -> Vec<Name> {
    let mut layers = [&def.layers[..], &guard.layers[..]].concat();
    let mut past: Vec<_> = def.timeline.iter().filter(|timed| timed.time <= time).collect();
    past.sort_by(|one, other| one.time.total_cmp(&other.time));
    for timed in past {
        if let Action::Layer { layer, on, guard: only } = &timed.action
            && only.as_ref().is_none_or(|name| *name == guard.name)
        {
            layers.retain(|other| other != layer);
            layers.extend(on.then(|| layer.clone()));
        }
    }
    layers
}
