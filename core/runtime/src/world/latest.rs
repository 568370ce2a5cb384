//! Remembers what was reloaded, for guards that are given an older copy afterwards.

use super::reload::PresetCache;
use crate::{Layer, Preset, preset::Serial};

/// It is no part of a save, and a capture holds the presets that came of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Latest {
    /// Each with the moment of its reload. A namesake that was loaded before that is out of date.
    presets: Vec<(Preset, Serial)>,
    layers: Vec<(Layer, Serial)>,
    /// So that guards share the result.
    made: PresetCache,
    /// For each watcher, the moment up to which the world has had its files.
    #[cfg(feature = "watch")]
    pub watched: std::collections::BTreeMap<Serial, Serial>,
}

impl Latest {
    pub fn presets(&self) -> impl Iterator<Item = &Preset> {
        self.presets.iter().map(|(preset, _)| preset)
    }

    pub fn set_preset(&mut self, preset: &Preset) {
        self.presets.retain(|(old, _)| old.name() != preset.name());
        self.presets.push((preset.clone(), Serial::next()));
        self.made = PresetCache::default();
    }

    pub fn set_layer(&mut self, layer: &Layer) {
        self.layers.retain(|(old, _)| old.name() != layer.name());
        self.layers.push((layer.clone(), Serial::next()));
        self.made = PresetCache::default();
    }

    fn newer_layer(&self, given: &Layer) -> Option<&Layer> {
        let (layer, reloaded) = self.layers.iter().find(|(layer, _)| layer.name() == given.name())?;
        (given.loaded() < *reloaded && given.loaded() != layer.loaded()).then_some(layer)
    }

    fn newer_preset(&self, given: &Preset) -> Option<&Preset> {
        let (preset, reloaded) = self.presets.iter().find(|(preset, _)| preset.name() == given.name())?;
        (given.loaded() < *reloaded && given.loaded() != preset.loaded()).then_some(preset)
    }

    pub fn layers(&self, given: &[Layer]) -> Vec<Layer> {
        given.iter().map(|layer| self.newer_layer(layer).unwrap_or(layer).clone()).collect()
    }

    /// What the reloads would have made of a preset that a guard already had.
    pub fn preset(&mut self, given: &Preset) -> Preset {
        let newer = self.newer_preset(given);
        if newer.is_none() && given.layers().iter().all(|layer| self.newer_layer(layer).is_none()) {
            return given.clone();
        }
        let (base, layers) = (newer.unwrap_or(given.base()).clone(), self.layers(given.layers()));
        self.made.get(given, || base.with_layers(&layers))
    }
}
