//! What the editor and the commands share in asking for analyses and in saving their results.

use lookout_project::{Document, FileId, Kind};
use lookout_schema::{Described, Diagnostic, Name, Path};
use lookout_sim::{
    Library, Stage,
    analysis::{Owner, Stopped, SweptSetting},
    def::ScenarioDef,
};

pub fn refusal(faults: Vec<Diagnostic>) -> Stopped {
    Stopped::Refused(faults.first().map(ToString::to_string).unwrap_or_default())
}

/// The presets that a change could reach this scenario through: its own, then those that they extend.
fn presets_of(document: &Document, stage: &Stage) -> Vec<FileId> {
    let used = stage.def().preset_names().into_iter();
    let used: Vec<_> = used.filter_map(|(name, _)| document.find(Kind::Preset, &name).ok()).collect();
    let parents = used.iter().flat_map(|id| document.lineage(id).unwrap_or_default());
    let mut presets = Vec::<FileId>::new();
    for id in used.iter().cloned().chain(parents) {
        if presets.iter().all(|known| known.name() != id.name()) {
            presets.push(id);
        }
    }
    presets
}

/// Everyone whose settings can be varied in a scenario: its presets, its guards and itself.
pub fn owners(document: &Document, stage: &Stage) -> Vec<Owner> {
    let presets = presets_of(document, stage).into_iter().map(|id| Owner::Preset(id.name().into()));
    let guards = stage.def().guards.iter().map(|guard| Owner::Guard(guard.name.clone()));
    presets.chain([Owner::Scenario]).chain(guards).collect()
}

/// An owner's settings, with their present values. Only a preset has any without a scenario.
fn settings_of(
    document: &Document,
    scenario: Option<(&ScenarioDef, &Library)>,
    owner: &Owner,
) -> Result<Vec<SweptSetting>, Stopped> {
    Ok(match (owner, scenario) {
        (Owner::Preset(name), _) => {
            let id = document.find(Kind::Preset, name).map_err(Stopped::Refused)?;
            SweptSetting::all(document.preset(&id).to_result().map_err(refusal)?)
        }
        (Owner::Guard(name), Some((def, library))) => SweptSetting::of_guard(def, library, name),
        (Owner::Scenario, Some((def, _))) => SweptSetting::of_scenario(def),
        (Owner::Guard(_) | Owner::Scenario, None) => Vec::new(),
    })
}

/// The same for a scenario of the document.
pub fn settings_in(document: &Document, scenario: Option<&FileId>, owner: &Owner) -> Vec<SweptSetting> {
    let scenario = scenario.filter(|_| !matches!(owner, Owner::Preset(_)));
    let setup = scenario.and_then(|id| document.scenario(id, &[]).value);
    settings_of(document, setup.as_ref().map(|it| (&it.def, &it.library)), owner).unwrap_or_default()
}

/// Every setting of an owner, or without one of every preset. Each has the scenario's variants that inherit it.
pub fn swept_settings(
    document: &Document,
    stage: &Stage,
    only: Option<&Owner>,
) -> Result<Vec<SweptSetting>, Stopped> {
    let mut swept_settings = Vec::new();
    for owner in owners(document, stage) {
        if only.map_or(matches!(owner, Owner::Preset(_)), |only| *only == owner) {
            let own = settings_of(document, Some((stage.def(), stage.library())), &owner)?;
            swept_settings.extend(own.into_iter().map(|swept| followed(document, stage, swept)));
        }
    }
    Ok(swept_settings)
}

/// One setting of an owner, with the scenario's variants that inherit it.
pub fn swept_setting(
    document: &Document,
    stage: &Stage,
    owner: &Owner,
    key: &str,
) -> Result<SweptSetting, Stopped> {
    let own = settings_of(document, Some((stage.def(), stage.library())), owner)?;
    let whose = match owner {
        Owner::Preset(name) | Owner::Guard(name) => format!("`{name}`"),
        Owner::Scenario => "this scenario".to_owned(),
    };
    Ok(followed(document, stage, SweptSetting::among(own, &whose, key)?))
}

fn followed(document: &Document, stage: &Stage, mut swept: SweptSetting) -> SweptSetting {
    let Owner::Preset(preset) = &swept.owner else { return swept };
    let Ok(id) = &document.find(Kind::Preset, preset) else { return swept };
    let path = Path::dotted(&swept.key);
    let inherits = |name: &&Name| {
        let line = document.find(Kind::Preset, name).ok().and_then(|file| document.lineage(&file).ok());
        let source = line.into_iter().flatten().find(|file| file == id || document.overrides(file, &path));
        **name != id.name() && source.as_ref() == Some(id)
    };
    swept.followers = stage.library().presets.keys().filter(inherits).cloned().collect();
    swept
}

/// What a scenario's own file says, without what its linked level brings.
pub fn as_written(document: &Document, id: &FileId) -> Option<ScenarioDef> {
    ScenarioDef::from_node(&document.examine(id).sheet?.values)
}

/// The document with a change to what a scenario's own file says.
pub fn edited_scenario(
    document: &Document,
    id: &FileId,
    change: impl FnOnce(&mut ScenarioDef),
) -> Result<Document, String> {
    let id = &document.own_copy(id);
    let mut def = as_written(document, id).ok_or_else(|| format!("`{id}` cannot be read"))?;
    change(&mut def);
    document.with_values(id, &def.to_node())
}

/// The document with a setting at a new value. For one guard's setting, he gets a variant of his own.
pub fn applied(
    document: &Document,
    scenario: Option<&FileId>,
    swept: &SweptSetting,
    value: f32,
) -> Result<Document, String> {
    let set_in = |document: &Document, preset: &FileId| {
        document.with_value(preset, &Path::dotted(&swept.key), swept.node(value))
    };
    if let Owner::Preset(name) = &swept.owner {
        return set_in(document, &document.find(Kind::Preset, name)?);
    }
    let id = &document.own_copy(scenario.ok_or("no scenario is open")?);
    let mut def = document.scenario(id, &[]).value.ok_or_else(|| format!("`{id}` has errors"))?.def;
    let edited = match (swept.write(&mut def, value), &swept.owner) {
        (false, Owner::Guard(name)) => {
            let (document, variant) = with_own_variant(document, &def, name)?;
            edited_scenario(&set_in(&document, &variant)?, id, |def| {
                let guards = def.guards.iter_mut().filter(|guard| guard.name == *name);
                guards.for_each(|guard| guard.preset = variant.name().into());
            })
        }
        _ => edited_scenario(document, id, |def| _ = swept.write(def, value)),
    }?;
    // A linked level can bring guards of its own, and a darkness that the scenario cannot lift.
    let now = settings_in(&edited, Some(&edited.own_copy(id)), &swept.owner);
    match now.iter().any(|it| it.key == swept.key && it.value == Some(swept.nearest(value))) {
        true => Ok(edited),
        false => {
            Err(format!("`{}` comes from the level that `{id}` links; change it there", swept.full_name()))
        }
    }
}

/// The variant that is named after a guard and that only he has. It is made if need be.
fn with_own_variant(
    document: &Document,
    def: &ScenarioDef,
    name: &Name,
) -> Result<(Document, FileId), String> {
    let guard = def.guards.iter().find(|guard| guard.name == *name);
    let preset = &guard.ok_or_else(|| format!("there is no guard `{name}`"))?.preset;
    let file = document.find(Kind::Preset, preset)?;
    let suffix = format!("-for-{}", name.replace(|letter: char| !letter.is_alphanumeric(), "-"));
    // A name that was taken has had a number added.
    let stem = preset.trim_end_matches(|letter: char| letter.is_ascii_digit()).strip_suffix('-');
    let is_named_for_him = preset.ends_with(&suffix) || stem.is_some_and(|stem| stem.ends_with(&suffix));
    if is_named_for_him && def.preset_names().iter().filter(|(used, _)| used == preset).count() == 1 {
        return Ok((document.clone(), file));
    }
    document.with_variant(&file, &document.free_name(Kind::Preset, &format!("{preset}{suffix}")))
}
