//! Adds an exported level to a world.

use lookout_schema::Name;

use super::World;
use crate::{Error, GuardCommand, GuardId, LampId, Layer, Layout, PlaceId, Post, Preset, ZoneId};

/// What [`World::load_layout`] added, each list in the layout's order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadedLayout {
    /// A guard with a body for each post.
    pub guards: Vec<GuardId>,
    /// Its zones.
    pub zones: Vec<ZoneId>,
    /// Its places.
    pub places: Vec<PlaceId>,
    /// Its lamps.
    pub lamps: Vec<LampId>,
}

/// Why a layout was not loaded. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// A guard's preset was not among those given.
    #[error("the guard `{guard}` needs the preset `{preset}`; export it and load it too")]
    #[non_exhaustive]
    NoPreset {
        /// Who needs it.
        guard: Name,
        /// Its name.
        preset: Name,
    },
    /// Nor was one of a guard's layers.
    #[error("the guard `{guard}` needs the layer `{layer}`; export it and load it too")]
    #[non_exhaustive]
    NoLayer {
        /// Who needs it.
        guard: Name,
        /// Its name.
        layer: Name,
    },
    /// Something does not fit the world's units.
    #[error(transparent)]
    Refused(#[from] Error),
}

impl Post {
    /// Its preset with its layers, found by name.
    fn tuned(&self, presets: &[Preset], layers: &[Layer]) -> Result<Preset, LayoutError> {
        let guard = || self.name.clone();
        let preset = presets.iter().find(|preset| *preset.name() == self.preset);
        let preset =
            preset.ok_or_else(|| LayoutError::NoPreset { guard: guard(), preset: self.preset.clone() })?;
        let layer = |name: &Name| {
            let layer = layers.iter().find(|layer| layer.name() == name).cloned();
            layer.ok_or_else(|| LayoutError::NoLayer { guard: guard(), layer: name.clone() })
        };
        Ok(preset.with_layers(&self.layers.iter().map(layer).collect::<Result<Vec<_>, _>>()?))
    }
}

impl World {
    /// Adds a level's guards with their bodies and patrols, and its zones, places, routes, lamps and ambient
    /// light, all in this world's axes and units. Presets and layers are found by name.
    pub fn load_layout(
        &mut self,
        layout: &Layout,
        presets: &[Preset],
        layers: &[Layer],
    ) -> Result<LoadedLayout, LayoutError> {
        let mut posts: Vec<(Post, Preset)> = Vec::new();
        for post in layout.posts(self.space()) {
            // Guards that are tuned alike share one compiled preset.
            let alike = posts.iter().find(|(it, _)| (&it.preset, &it.layers) == (&post.preset, &post.layers));
            let preset = alike.map_or_else(|| post.tuned(presets, layers), |(_, it)| Ok(it.clone()))?;
            posts.push((post, preset));
        }
        // A trial first, so that a refusal leaves this world as it was.
        Self::in_space(0, self.space()).add_layout(layout, &posts)?;
        Ok(self.add_layout(layout, &posts)?)
    }

    fn add_layout(&mut self, layout: &Layout, posts: &[(Post, Preset)]) -> Result<LoadedLayout, Error> {
        let space = self.space();
        self.set_ambient_light(Some(layout.def().ambient_light))?;
        layout.routes(space).try_for_each(|route| self.set_route(route))?;
        Ok(LoadedLayout {
            zones: layout.zones(space).map(|zone| self.add_zone(zone)).collect::<Result<_, _>>()?,
            places: layout.places(space).map(|place| self.add_place(place)).collect::<Result<_, _>>()?,
            lamps: layout.lamps(space).map(|lamp| self.add_lamp(lamp)).collect::<Result<_, _>>()?,
            guards: posts
                .iter()
                .map(|(post, preset)| self.add_post(post, preset))
                .collect::<Result<_, _>>()?,
        })
    }

    /// Adds one guard of a layout, with its body and its facts.
    pub fn add_post(&mut self, post: &Post, preset: &Preset) -> Result<GuardId, Error> {
        if !post.facts.iter().all(|(_, value)| value.is_finite()) {
            return Err(Error::BadNumber);
        }
        let id = self.add_guard(post.guard(preset))?;
        for (name, value) in &post.facts {
            self.command(id, GuardCommand::Variable(name.clone(), *value))?;
        }
        Ok(id)
    }
}
