//! The presets and layers that a world has been given, by name.

use std::collections::BTreeMap;

use godot::prelude::*;
use lookout_runtime::{Layer, LoadError, Name, Preset};

use crate::{
    convert::{to_name, to_names},
    runtime::LookoutRuntime,
};

#[derive(Default)]
pub struct Files {
    pub presets: BTreeMap<Name, Preset>,
    pub layers: BTreeMap<Name, Layer>,
    /// The path that each file name was loaded from.
    pub sources: BTreeMap<String, String>,
    #[cfg(feature = "watch")]
    pub watchers: crate::watch::Watchers,
}

impl Files {
    pub fn all(&self) -> (Vec<Preset>, Vec<Layer>) {
        (self.presets.values().cloned().collect(), self.layers.values().cloned().collect())
    }

    pub fn layers(&self, names: &PackedStringArray) -> Vec<Layer> {
        to_names(names).iter().filter_map(|name| self.layers.get(name).cloned()).collect()
    }

    pub fn layered(&self, preset: &GString, layers: &PackedStringArray) -> Option<Preset> {
        let preset = self.presets.get(&to_name(preset))?;
        Some(if layers.is_empty() { preset.clone() } else { preset.with_layers(&self.layers(layers)) })
    }

    fn load(&mut self, source: &str, bytes: &[u8]) -> Result<(), LoadError> {
        if source.ends_with(".layer.ron") {
            let layer = Layer::from_bytes(source, bytes)?;
            self.layers.insert(layer.name().clone(), layer);
        } else {
            let preset = Preset::from_bytes(source, bytes)?;
            self.presets.insert(preset.name().clone(), preset);
        }
        Ok(())
    }
}

#[godot_api(secondary)]
impl LookoutRuntime {
    #[func]
    fn problem_in(source: GString, bytes: PackedByteArray) -> GString {
        let problem = Files::default().load(&source.to_string(), bytes.as_slice()).err();
        problem.map(|error| error.to_string()).unwrap_or_default().as_str().into()
    }

    /// Returns what is wrong, if anything. A file that is loaded already stays as it was last reloaded.
    #[func]
    fn load_file(&mut self, source: GString, bytes: PackedByteArray) -> GString {
        let (file, source) = (source.get_file().to_string(), source.to_string());
        let problem = match self.files.sources.get(&file).cloned() {
            Some(known) if known == source => String::new(),
            Some(known) => format!("{source} has the same name as {known}, which this world already uses"),
            None => match self.files.load(&source, bytes.as_slice()) {
                Ok(()) => {
                    self.files.sources.insert(file, source);
                    String::new()
                }
                Err(error) => error.to_string(),
            },
        };
        problem.as_str().into()
    }

    #[func]
    fn set_layers(&mut self, layers: PackedStringArray) {
        self.world.set_layers(&self.files.layers(&layers));
    }
}
