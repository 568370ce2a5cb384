//! Presets and layers inside saves and captures. They are checked again as they are read.

use lookout_schema::{Described, FileType, Name, Problem, print};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    Layer, Preset,
    def::{LayerDef, PresetDef},
};

#[derive(Serialize, Deserialize)]
struct SavedPreset {
    name: Name,
    def: String,
    layers: Vec<Layer>,
}

#[derive(Serialize, Deserialize)]
struct SavedLayer {
    name: Name,
    def: String,
}

/// The text is that of a file, so it goes through the same migrations.
fn read<T: Described, E: Error>(file_type: &FileType, text: &str) -> Result<T, E> {
    let tree = file_type.parse(text, 0).map_err(|problem| E::custom(problem.message))?;
    T::from_node(&tree).ok_or_else(|| E::custom("some settings cannot be read"))
}

fn invalid<E: Error>(name: &Name, problems: &[Problem]) -> E {
    E::custom(format!("in `{name}`, {}", problems.first().map_or("", |problem| &problem.message)))
}

impl Serialize for Preset {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (name, def) = (self.name().clone(), print(&self.base().def().to_node()));
        SavedPreset { name, def, layers: self.layers().to_vec() }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Preset {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let SavedPreset { name, def, layers } = SavedPreset::deserialize(from)?;
        let def = read::<_, D::Error>(&PresetDef::FILE_TYPE, &def)?;
        let base = Self::new(name.clone(), def).map_err(|problems| invalid(&name, &problems))?;
        Ok(base.with_layers(&layers))
    }
}

impl Serialize for Layer {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        SavedLayer { name: self.name().clone(), def: print(&self.def().to_node()) }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Layer {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let SavedLayer { name, def } = SavedLayer::deserialize(from)?;
        let def = read::<_, D::Error>(&LayerDef::FILE_TYPE, &def)?;
        Self::new(name.clone(), def).map_err(|problems| invalid(&name, &problems))
    }
}
