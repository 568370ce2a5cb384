//! Prints each scenario of a project as JSON, with every default spelt out, for the parity run to stage in Godot.

use std::{error::Error, path::PathBuf};

use lookout_project::{Kind, Project, Stock};
use lookout_runtime::def::Purpose;
use lookout_schema::{Described, print_json};
use lookout_sim::{LevelCache, Stage, def::ScriptStep};
use serde_json::{Map, Value, json};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: godot-stages PROJECT")?);
    let project = Project::open(&folder, Stock::new([])).map_err(|fault| fault.to_string())?;
    let mut stages = Map::new();
    for id in project.document().own(Kind::Scenario) {
        let staged = project.document().stage(&id, &[], &mut LevelCache::default());
        let stage = staged.to_result().map_err(|faults| format!("{faults:?}"))?;
        let mut scenario: Value = serde_json::from_str(&print_json(&stage.def().to_node()))?;
        scenario["routes"] = routes(stage);
        scenario["searches"] = searches(stage);
        stages.insert(id.name().to_string(), scenario);
    }
    println!("{}", Value::Object(stages));
    Ok(())
}

/// For each preset, the labels of the states in which it searches.
fn searches(stage: &Stage) -> Value {
    let presets = stage.library().presets.iter().map(|(name, preset)| {
        let machine = &preset.def().machine;
        let states =
            machine.states.iter().filter(|(_, state)| state.behaviour.traits().purpose == Purpose::Search);
        (name.to_string(), Value::from_iter(states.map(|(key, _)| machine.label(key).to_string())))
    });
    Value::Object(presets.collect())
}

/// For each step of each target's script, the corners of its way. The player then walks as in the preview, and
/// any difference is the guards'.
fn routes(stage: &Stage) -> Value {
    let navigation = stage.eventual_navigation();
    let targets = stage.def().targets.iter().map(|target| {
        let mut at = target.at;
        let route = |step: &ScriptStep| {
            let Some(to) = step.destination() else { return Vec::new() };
            let corners = match step.gait() {
                Some(_) => {
                    navigation.route(at.into(), to.into()).points.iter().map(|it| it.to_array()).collect()
                }
                None => vec![to],
            };
            at = corners.last().copied().unwrap_or(at);
            corners
        };
        json!(target.script.iter().map(route).collect::<Vec<_>>())
    });
    targets.collect()
}
