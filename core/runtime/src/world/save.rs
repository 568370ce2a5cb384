//! The whole state of a world, for save games and for the start of a capture.

use std::convert::Infallible;

use super::{World, reload::Layering};
use crate::{
    Layer, OpenError, Outline, Preset, Space,
    guard::Guard,
    save::{
        Envelope,
        format::{SavedWorld, Snapshot, SnapshotGuard, Stored},
    },
};

/// Equal definitions can still list their transitions in another order, which the revision catches.
pub(super) fn same_settings(one: &Preset, other: &Preset) -> bool {
    let layers = |preset: &Preset| {
        Vec::from_iter(preset.layers().iter().map(|layer| (layer.name().clone(), layer.revision())))
    };
    one.same(other)
        || one.name() == other.name()
            && one.def() == other.def()
            && one.base().revision() == other.base().revision()
            && layers(one) == layers(other)
}

impl Snapshot {
    pub fn of(world: &World) -> Self {
        let mut presets: Vec<Preset> = Vec::new();
        let Ok(guards) = world.guards.try_map(|guard| {
            let preset =
                presets.iter().position(|known| same_settings(known, &guard.given)).unwrap_or_else(|| {
                    presets.push(guard.given.clone());
                    presets.len() - 1
                });
            Ok::<_, Infallible>(SnapshotGuard { preset, body: guard.body.clone(), mind: guard.mind.clone() })
        });
        Self {
            seed: world.seed,
            presets,
            layers: world.layers().to_vec(),
            guards,
            shared: world.shared.clone(),
            step: world.step.clone(),
            events: world.events.clone(),
            outline: world.outline.clone(),
        }
    }

    /// Checks every index and size that a step relies on, so that a bad file fails here and not later.
    pub fn into_world(self) -> Result<World, OpenError> {
        let Self { seed, presets, layers, guards, shared, step, events, outline } = self;
        let space = Space::new(shared.space.up(), shared.space.units_per_metre());
        OpenError::unless(space.is_ok(), "its unit of length is not a size")?;
        OpenError::unless(guards.is_valid() && shared.targets.is_valid(), "its ids do not add up")?;
        let is_sound = shared.zones.is_valid() && shared.places.is_valid() && shared.traces.is_valid();
        OpenError::unless(is_sound, "its zones, places or traces do not add up")?;
        OpenError::unless(shared.lighting.lamps.is_valid(), "its lamps do not add up")?;
        OpenError::unless(step.is_valid(), "its unfinished step does not add up")?;
        OpenError::unless(shared.searches.iter().all(|search| search.is_valid()), "a search has no size")?;
        OpenError::unless(shared.searches.hunts_are_valid(), "a hunt does not fit its map")?;
        let mut layering = Layering::new(layers);
        let guards = guards.try_map(|SnapshotGuard { preset, body, mind }| {
            let unfit = || OpenError::Damaged(format!("the guard `{}` does not fit its preset", body.name));
            let given = presets.get(*preset).ok_or_else(unfit)?.clone();
            let preset = layering.layered(&given);
            let state = preset.plan().states.get(mind.state);
            state.filter(|state| !mind.started || state.timers.len() == mind.held.len()).ok_or_else(unfit)?;
            let (mut body, mut mind) = (body.clone(), mind.clone());
            body.flags.drain(..).for_each(|flag| mind.set_counter(&flag, 1.0));
            Ok(Guard { body, given, preset, mind })
        })?;
        Ok(World { seed, guards, shared, layering, step, events, outline, ..World::default() })
    }
}

impl World {
    /// Everything but the capture and the outline, as bytes to put in a save game. Later versions of the runtime will open it.
    pub fn save(&self) -> Vec<u8> {
        Envelope::SAVE
            .seal(&SavedWorld::store(&Snapshot { outline: Outline::default(), ..Snapshot::of(self) }))
    }

    /// The world as it was saved. Ids from before the save still name the same guards and targets.
    ///
    /// A save holds its presets and layers. Those that differ from their namesakes in `presets` and
    /// `layers` are replaced as by [`reload`](Self::reload), so a patch retunes saved games too.
    ///
    /// ```
    /// # use lookout_runtime::{GuardDef, Pose, Preset, World};
    /// # let pose = Pose { position: [0.0; 3], forward: [1.0, 0.0, 0.0] };
    /// let shipped = Preset::from_ron("sentry.preset.ron", "Preset(format: 1)")?;
    /// let mut world = World::new(7);
    /// let gate = world.add_guard(GuardDef::new("gate", &shipped, pose))?;
    /// let bytes = world.save();
    ///
    /// let patched = Preset::from_ron("sentry.preset.ron", "Preset(format: 1, sight: (range: 9.0))")?;
    /// let world = World::restore(&bytes, &[patched], &[])?;
    /// let preset = world.guard(gate).and_then(|guard| guard.preset());
    /// assert_eq!(preset.map(|preset| preset.def().sight.range), Some(9.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn restore(bytes: &[u8], presets: &[Preset], layers: &[Layer]) -> Result<Self, OpenError> {
        let saved: Snapshot = Envelope::SAVE.open::<SavedWorld>(bytes)?.load();
        let (old_presets, mut old_layers) = (saved.presets.clone(), saved.layers.clone());
        old_layers.extend(old_presets.iter().flat_map(Preset::layers).cloned());
        let mut world = saved.into_world()?;
        // A reload wakes guards early, so one that changes nothing would still shift their timing.
        for new in presets {
            if old_presets
                .iter()
                .any(|old| old.name() == new.name() && !same_settings(old.base(), new.base()))
            {
                world.reload(new);
            }
        }
        for new in layers {
            if old_layers.iter().any(|old| old.name() == new.name() && old.def() != new.def()) {
                world.reload_layer(new);
            }
        }
        Ok(world)
    }
}
