//! Presets and layers inside saves and captures. They are checked again as they are read.

use lookout_schema::{Name, Problem};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    Layer, Preset,
    def::{LayerDef, PresetDef},
};

#[derive(Serialize, Deserialize)]
struct SavedPreset {
    name: Name,
    #[serde(with = "super::as_ron")]
    def: PresetDef,
    layers: Vec<Layer>,
}

#[derive(Serialize, Deserialize)]
struct SavedLayer {
    name: Name,
    #[serde(with = "super::as_ron")]
    def: LayerDef,
}

fn invalid<E: Error>(name: &Name, problems: &[Problem]) -> E {
    E::custom(format!("in `{name}`, {}", problems.first().map_or("", |problem| &problem.message)))
}

impl Serialize for Preset {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (name, def) = (self.name().clone(), self.base().def().clone());
        SavedPreset { name, def, layers: self.layers().to_vec() }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Preset {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let SavedPreset { name, def, layers } = SavedPreset::deserialize(from)?;
        let base = Self::new(name.clone(), def).map_err(|problems| invalid(&name, &problems))?;
        Ok(base.with_layers(&layers))
    }
}

impl Serialize for Layer {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        SavedLayer { name: self.name().clone(), def: self.def().clone() }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Layer {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let SavedLayer { name, def } = SavedLayer::deserialize(from)?;
        Self::new(name.clone(), def).map_err(|problems| invalid(&name, &problems))
    }
}
