//! Changing presets and layers under running guards.

use super::{World, capture::Call};
use crate::{
    GuardId, Layer, Preset,
    guard::{Guard, Shared},
};

/// The world's layers, and each preset with them applied, so that guards share the result.
#[derive(Clone, Debug, Default)]
pub(super) struct Layering {
    pub layers: Vec<Layer>,
    layered: PresetCache,
}

#[derive(Clone, Debug, Default)]
pub(super) struct PresetCache(Vec<(Preset, Preset)>);

impl PresetCache {
    pub fn get(&mut self, key: &Preset, make: impl FnOnce() -> Preset) -> Preset {
        if let Some((_, made)) = self.0.iter().find(|(known, _)| known.same(key)) {
            return made.clone();
        }
        let made = make();
        self.0.push((key.clone(), made.clone()));
        made
    }
}

impl Layering {
    pub fn new(layers: Vec<Layer>) -> Self {
        Self { layers, layered: PresetCache::default() }
    }

    pub fn layered(&mut self, given: &Preset) -> Preset {
        if self.layers.is_empty() {
            given.clone()
        } else {
            self.layered.get(given, || given.with_layers(&self.layers))
        }
    }

    pub fn give(&mut self, id: GuardId, guard: &mut Guard, given: Preset, shared: &mut Shared) {
        let old = std::mem::replace(&mut guard.preset, self.layered(&given));
        guard.given = given;
        guard.as_mut(id, shared).carry_state_over(&old);
    }
}

impl World {
    /// Gives `preset` to every guard that has one of the same name, and returns how many did.
    ///
    /// Guards keep their memory, state and layers. One whose state is gone falls to the entry state,
    /// with an event whose cause is [`Cause::StateGone`](crate::Cause::StateGone).
    ///
    /// From now on, a guard that is given a copy which was loaded before this call gets `preset` instead.
    pub fn reload(&mut self, preset: &Preset) -> usize {
        self.latest.set_preset(preset);
        self.swap_preset(preset)
    }

    pub(super) fn swap_preset(&mut self, preset: &Preset) -> usize {
        self.capture_call(|| Call::Reload(preset.clone()));
        self.layering.layered.0.retain(|(given, _)| given.name() != preset.name());
        let (mut replaced, mut count) = (PresetCache::default(), 0);
        for (id, guard) in self.guards.iter_mut().filter(|(_, guard)| guard.given.name() == preset.name()) {
            let given = replaced.get(&guard.given, || preset.with_layers(guard.given.layers()));
            self.layering.give(id, guard, given, &mut self.shared);
            count += 1;
        }
        count
    }

    /// Puts `layer` in place of the one with its name, over the world and over single guards' presets.
    /// Returns whether any was in use. It also stands in for older copies that the world is given later.
    pub fn reload_layer(&mut self, layer: &Layer) -> bool {
        self.latest.set_layer(layer);
        self.swap_layer(layer)
    }

    pub(super) fn swap_layer(&mut self, layer: &Layer) -> bool {
        let uses = |layers: &[Layer]| layers.iter().any(|old| old.name() == layer.name());
        let swapped = |layers: &[Layer]| -> Vec<Layer> {
            layers.iter().map(|old| if old.name() == layer.name() { layer } else { old }).cloned().collect()
        };
        self.capture_call(|| Call::ReloadLayer(layer.clone()));
        let everyone = uses(&self.layering.layers);
        self.layering = Layering::new(swapped(&self.layering.layers));
        let (mut replaced, mut used) = (PresetCache::default(), everyone);
        for (id, guard) in self.guards.iter_mut().filter(|(_, guard)| everyone || uses(guard.given.layers()))
        {
            let old = &guard.given;
            let given = replaced.get(old, || old.base().with_layers(&swapped(old.layers())));
            self.layering.give(id, guard, given, &mut self.shared);
            used = true;
        }
        used
    }

    /// The layers that are over every guard's preset.
    pub fn layers(&self) -> &[Layer] {
        &self.layering.layers
    }

    /// Puts these layers over every guard's preset, in order and in place of the earlier ones.
    pub fn set_layers(&mut self, layers: &[Layer]) {
        let layers = self.latest.layers(layers);
        self.capture_call(|| Call::SetLayers(layers.clone()));
        self.layering = Layering::new(layers);
        for (id, guard) in self.guards.iter_mut() {
            let given = guard.given.clone();
            self.layering.give(id, guard, given, &mut self.shared);
        }
    }
}

#[cfg(feature = "watch")]
impl World {
    /// Takes in those of a watcher's files that it has not had yet.
    ///
    /// A reload wakes guards early, so one that would change nothing is only remembered.
    pub(crate) fn catch_up<'a>(
        &mut self,
        [watcher, changed]: [crate::preset::Serial; 2],
        presets: impl Iterator<Item = &'a Preset>,
        layers: impl Iterator<Item = &'a Layer>,
    ) {
        let since = self.latest.watched.insert(watcher, changed).unwrap_or_default();
        if since == changed {
            return;
        }
        for new in presets.filter(|preset| preset.loaded() > since) {
            self.latest.set_preset(new);
            let differs = |old: &Preset| old.name() == new.name() && !super::save::same_settings(old, new);
            if self.guards.iter().any(|(_, guard)| differs(guard.given.base())) {
                self.swap_preset(new);
            }
        }
        for new in layers.filter(|layer| layer.loaded() > since) {
            self.latest.set_layer(new);
            let own = self.guards.iter().flat_map(|(_, guard)| guard.given.layers());
            let differs =
                own.chain(self.layers()).any(|old| old.name() == new.name() && old.def() != new.def());
            if differs {
                self.swap_layer(new);
            }
        }
    }
}
