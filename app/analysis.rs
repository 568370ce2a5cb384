//! What the editor and the commands share in asking for analyses and in saving their results.

use lookout_project::{Document, FileId, Kind};
use lookout_schema::Name;
use lookout_sim::{
    Stage,
    analysis::{Stopped, SweptSetting},
};

/// The presets that a change could reach this scenario through: its own, then those that they extend.
pub fn presets_of(document: &Document, stage: &Stage) -> Vec<FileId> {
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

/// Every setting of a preset, each with the scenario's variants that inherit it.
pub fn swept_settings(document: &Document, stage: &Stage, id: &FileId) -> Vec<SweptSetting> {
    let swept_settings = document.preset(id).value.as_ref().map(SweptSetting::all).unwrap_or_default();
    swept_settings.into_iter().map(|swept| followed(document, stage, id, swept)).collect()
}

/// One setting of a preset, with the scenario's variants that inherit it.
pub fn swept_setting(
    document: &Document,
    stage: &Stage,
    id: &FileId,
    key: &str,
) -> Result<SweptSetting, Stopped> {
    let preset = document.preset(id);
    let preset = preset.value.as_ref().ok_or_else(|| Stopped::Refused(format!("`{id}` has errors")))?;
    Ok(followed(document, stage, id, SweptSetting::named(preset, key)?))
}

fn followed(document: &Document, stage: &Stage, id: &FileId, mut swept: SweptSetting) -> SweptSetting {
    let path = lookout_schema::Path::dotted(&swept.key);
    let inherits = |name: &&Name| {
        let line = document.find(Kind::Preset, name).ok().and_then(|file| document.lineage(&file).ok());
        let source = line.into_iter().flatten().find(|file| file == id || document.overrides(file, &path));
        **name != id.name() && source.as_ref() == Some(id)
    };
    swept.followers = stage.library().presets.keys().filter(inherits).cloned().collect();
    swept
}

/// The document with a setting at a new value.
pub fn applied(document: &Document, swept: &SweptSetting, value: f32) -> Result<Document, String> {
    let id = document.find(Kind::Preset, &swept.preset)?;
    document.with_value(&id, &lookout_schema::Path::dotted(&swept.key), swept.node(value))
}
