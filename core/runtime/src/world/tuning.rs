//! Changing presets and layers under running guards.

use super::World;
use crate::{
    GuardId, Layer, Preset,
    guard::{Guard, Shared},
};

/// The world's layers, and each preset with them applied, so that guards share the result.
#[derive(Clone, Debug, Default)]
pub(super) struct Tuning {
    layers: Vec<Layer>,
    layered: Memo,
}

#[derive(Clone, Debug, Default)]
struct Memo(Vec<(Preset, Preset)>);

impl Memo {
    fn get(&mut self, key: &Preset, make: impl FnOnce() -> Preset) -> Preset {
        if let Some((_, made)) = self.0.iter().find(|(known, _)| known.same(key)) {
            return made.clone();
        }
        let made = make();
        self.0.push((key.clone(), made.clone()));
        made
    }
}

impl Tuning {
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
        guard.turn(id, shared).adopt(&old);
    }
}

impl World {
    /// Gives `preset` to every guard that has one of the same name, and returns how many did.
    ///
    /// Guards keep their memory, state and layers. One whose state is gone falls to the entry state,
    /// with an event whose cause is [`Cause::StateGone`](crate::Cause::StateGone).
    pub fn reload(&mut self, preset: &Preset) -> usize {
        self.tuning.layered.0.retain(|(given, _)| given.name() != preset.name());
        let (mut replaced, mut count) = (Memo::default(), 0);
        for (id, guard) in self.guards.iter_mut().filter(|(_, guard)| guard.given.name() == preset.name()) {
            let given = replaced.get(&guard.given, || preset.with_layers(guard.given.layers()));
            self.tuning.give(id, guard, given, &mut self.shared);
            count += 1;
        }
        count
    }

    /// Puts these layers over every guard's preset, in order and in place of the earlier ones.
    pub fn set_layers(&mut self, layers: &[Layer]) {
        self.tuning = Tuning { layers: layers.to_vec(), layered: Memo::default() };
        for (id, guard) in self.guards.iter_mut() {
            let given = guard.given.clone();
            self.tuning.give(id, guard, given, &mut self.shared);
        }
    }
}
