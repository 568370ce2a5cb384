//! Carries the new name of a part's exit, state or parameter to its users.

use lookout_runtime::def::{GraphNode, Name, PresetDef};
use lookout_schema::{Described, Path};

use super::inline::states;
use crate::{Document, FileId, Kind};

impl Document {
    /// The entry `old` of the map at `map` in `part` has become `new`.
    pub(crate) fn with_users_following(
        mut self,
        part: &FileId,
        map: &Path,
        (old, new): (&str, &str),
    ) -> Result<Self, String> {
        let mut users = [self.own(Kind::Part), self.own(Kind::Preset)].concat();
        // Parents first, so that a variant is rewritten only where it has a word of its own.
        users.sort_by_key(|id| self.lineage(id).map_or(0, |line| line.len()));
        for id in users {
            let Some(mut def) = self.values(&id).ok().as_ref().and_then(PresetDef::from_node) else {
                continue;
            };
            if *map == states() {
                rename_state(&mut def, part.name(), old, new);
            } else if *map == Path::dotted("parameters") {
                rename_parameter(&mut def, part.name(), old, new);
            }
            self = self.with_values(&id, &def.to_node())?;
        }
        Ok(self)
    }
}

fn rename(name: &mut Name, old: &str, new: &str) {
    if name == old {
        *name = new.into();
    }
}

fn rename_state(def: &mut PresetDef, part: &str, old: &str, new: &str) {
    let uses = |key: &Name| def.machine.states.get(key).is_some_and(|it| it.part.as_deref() == Some(part));
    for transition in def.machine.transitions.values_mut() {
        if let Some(exit) = transition.exit.as_mut().filter(|_| transition.from.as_ref().is_some_and(uses)) {
            rename(exit, old, new);
        }
        if let Some(at) = transition.at.as_mut().filter(|_| uses(&transition.to)) {
            rename(at, old, new);
        }
    }
}

fn rename_parameter(def: &mut PresetDef, part: &str, old: &str, new: &str) {
    for state in def.machine.states.values_mut().filter(|state| state.part.as_deref() == Some(part)) {
        if let Some(value) = state.arguments.shift_remove(old) {
            state.arguments.insert(new.into(), value);
        }
    }
    for node in def.graphs.values_mut().flat_map(|graph| graph.values_mut()) {
        if let GraphNode::Part { part: used, inputs } = node
            && used == part
        {
            inputs.iter_mut().for_each(|input| rename(&mut input.name, old, new));
        }
    }
}
