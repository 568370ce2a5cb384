//! What the editor and the commands share in asking for analyses and in saving their results.

use std::path::Path;

use lookout_project::{Document, FileId, Kind, write_atomically};
use lookout_schema::Name;
use lookout_sim::{
    Stage,
    analysis::{Dial, Stopped},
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
pub fn dials(document: &Document, stage: &Stage, id: &FileId) -> Vec<Dial> {
    let dials = document.preset(id).value.as_ref().map(Dial::all).unwrap_or_default();
    dials.into_iter().map(|dial| followed(document, stage, id, dial)).collect()
}

/// One setting of a preset, with the scenario's variants that inherit it.
pub fn dial(document: &Document, stage: &Stage, id: &FileId, key: &str) -> Result<Dial, Stopped> {
    let preset = document.preset(id);
    let preset = preset.value.as_ref().ok_or_else(|| Stopped::Refused(format!("`{id}` has errors")))?;
    Ok(followed(document, stage, id, Dial::named(preset, key)?))
}

fn followed(document: &Document, stage: &Stage, id: &FileId, mut dial: Dial) -> Dial {
    let path = lookout_schema::Path::dotted(&dial.key);
    let inherits = |name: &&Name| {
        let line = document.find(Kind::Preset, name).ok().and_then(|file| document.lineage(&file).ok());
        let source = line.into_iter().flatten().find(|file| file == id || document.overrides(file, &path));
        **name != id.name() && source.as_ref() == Some(id)
    };
    dial.followers = stage.cast().presets.keys().filter(inherits).cloned().collect();
    dial
}

/// The document with a setting at a new value.
pub fn applied(document: &Document, dial: &Dial, value: f32) -> Result<Document, String> {
    let id = document.find(Kind::Preset, &dial.preset)?;
    document.with_value(&id, &lookout_schema::Path::dotted(&dial.key), dial.node(value))
}

/// Writes a picture or a table. The error names the file and the cause.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), String> {
    write_atomically(path, bytes).map_err(|error| format!("{}: cannot write: {error}", path.display()))
}
