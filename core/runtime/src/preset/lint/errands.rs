//! Behaviours that lack the name or the sense that they need, and senses that pick up nothing.

use lookout_schema::{Name, Path, Problem, did_you_mean};

use crate::def::{Behaviour, Condition, PresetDef};

pub(super) fn warnings(def: &PresetDef) -> Vec<Problem> {
    let mut found = Vec::new();
    let picked_up: Vec<&Name> = def.senses.values().flat_map(|sense| &sense.traces).collect();
    for (key, state) in &def.machine.states {
        let (path, label) = (Path::dotted("machine.states").key(key), def.machine.label(key));
        let is_optional = matches!(state.behaviour, Behaviour::GoToAlly { .. });
        if let Some(field) = state.behaviour.name_field().filter(|_| state.named().is_none() && !is_optional)
        {
            let message = format!("the state `{label}` names no {field}, so its behaviour fails at once");
            found.push(Problem::warning(path.key(field), message));
        } else if state.behaviour == Behaviour::FollowTrail && picked_up.is_empty() {
            let message = format!("the state `{label}` follows a trail, but no sense picks up any traces");
            found.push(Problem::warning(path.key("behaviour"), message));
        }
    }
    for (key, transition) in &def.machine.transitions {
        transition.when.walk(&mut |condition| {
            let Condition::FindsTrace { kind } = condition else { return };
            let message = match kind {
                Some(kind) if !picked_up.contains(&kind) => {
                    let known = picked_up.iter().map(|kind| kind.as_str());
                    format!("no sense picks up `{kind}`{}", did_you_mean(kind, known))
                }
                None if picked_up.is_empty() => "no sense picks up any traces".to_owned(),
                Some(_) | None => return,
            };
            found.push(Problem::warning(Path::dotted("machine.transitions").key(key).key("when"), message));
        });
    }
    for (key, _) in def.senses.iter().filter(|(_, sense)| !sense.targets && sense.traces.is_empty()) {
        let message = format!("the sense `{key}` picks up neither targets nor traces");
        found.push(Problem::warning(Path::dotted("senses").key(key), message));
    }
    found
}
