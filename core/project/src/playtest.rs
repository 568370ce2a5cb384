//! Brings a scenario that was made from a game's run into a project.

use lookout_runtime::{Layer, Preset, def::PresetDef};
use lookout_schema::{Described, Name};
use lookout_sim::playtest::Reenactment;

use crate::{Document, FileId, Kind};

/// Ends the name of a file that holds what the game had, where the project has something else.
const AS_PLAYED: &str = "-as-played";

/// A project with a game's scenario in it.
#[derive(Clone, Debug)]
pub struct Adopted {
    pub document: Document,
    pub scenario: FileId,
    /// The presets and layers that had to come with it.
    pub brought: Vec<Brought>,
}

/// A preset or a layer as the game had it.
#[derive(Clone, Debug, PartialEq)]
pub struct Brought {
    /// What the game calls it. The file has another name if the project's of this name differs.
    pub name: Name,
    pub file: FileId,
}

impl Document {
    /// Adds the scenario under `name`. It uses the project's presets and layers where they are the game's.
    /// Any other comes with it, since the scenario would otherwise show something that the game never did.
    pub fn with_reenactment(&self, name: &str, made: &Reenactment) -> Result<Adopted, String> {
        let (mut document, mut def, mut brought) = (self.clone(), made.def.clone(), Vec::new());
        for preset in made.library.presets.values() {
            let file;
            (document, file) = document.with_preset_as_played(preset)?;
            let users =
                def.guards.iter_mut().zip(&made.def.guards).filter(|(_, it)| it.preset == *preset.name());
            users.for_each(|(guard, _)| guard.preset = file.name().into());
            brought.push(Brought { name: preset.name().clone(), file });
        }
        for layer in made.library.layers.values() {
            let file;
            (document, file) = document.with_layer_as_played(layer)?;
            // By the game's names, since an earlier layer may have been renamed to this one's.
            let played = made.def.layers.iter().chain(made.def.guards.iter().flat_map(|it| &it.layers));
            let uses = def.layers.iter_mut().chain(def.guards.iter_mut().flat_map(|it| &mut it.layers));
            for (used, _) in uses.zip(played).filter(|(_, name)| *name == layer.name()) {
                *used = file.name().into();
            }
            brought.push(Brought { name: layer.name().clone(), file });
        }
        brought.retain(|it| !self.has(&it.file) || it.name != it.file.name());
        let (document, scenario) = document.with_new(Kind::Scenario, name, &def)?;
        Ok(Adopted { document, scenario, brought })
    }

    fn with_preset_as_played(&self, played: &Preset) -> Result<(Self, FileId), String> {
        let is_it = |document: &Self, id: &FileId| {
            document.preset(id).value.as_ref().is_some_and(|it| it.revision() == played.revision())
        };
        if let Some(known) = self.namesakes(Kind::Preset, played.name()).find(|id| is_it(self, id)) {
            return Ok((self.clone(), known));
        }
        let name = self.name_as_played(Kind::Preset, played.name());
        // As a variant it lists just what differs, and follows the project's preset in everything else.
        let variant = || {
            let (document, id) =
                self.with_variant(&self.find(Kind::Preset, played.name()).ok()?, &name).ok()?;
            let inherited = PresetDef::from_node(&document.examine(&id).sheet?.values)?;
            let mut def = played.def().clone();
            (def.format, def.extends) = (inherited.format, inherited.extends);
            (def.notes, def.layout) = (inherited.notes, inherited.layout);
            let document = document.with_values(&id, &def.to_node()).ok()?;
            is_it(&document, &id).then_some((document, id))
        };
        variant().map_or_else(|| self.with_new(Kind::Preset, &name, played.def()), Ok)
    }

    fn with_layer_as_played(&self, played: &Layer) -> Result<(Self, FileId), String> {
        let is_it = |id: &FileId| self.layer(id).value.is_some_and(|it| it.revision() == played.revision());
        match self.namesakes(Kind::Layer, played.name()).find(is_it) {
            Some(known) => Ok((self.clone(), known)),
            None => {
                self.with_new(Kind::Layer, &self.name_as_played(Kind::Layer, played.name()), played.def())
            }
        }
    }

    /// The file of this name, and then those that earlier scenarios brought in its place.
    fn namesakes(&self, kind: Kind, name: &str) -> impl Iterator<Item = FileId> {
        let stem = format!("{name}{AS_PLAYED}");
        let earlier = self.own(kind).into_iter().filter(move |id| id.name().starts_with(&stem));
        self.find(kind, name).into_iter().chain(earlier)
    }

    /// A game may call a preset anything, also what no file can be called.
    fn name_as_played(&self, kind: Kind, name: &str) -> String {
        let wishes = [name.to_owned(), format!("{name}{AS_PLAYED}")];
        let is_free = |wish: &String| self.free_name(kind, wish) == *wish;
        let [own, marked] = &wishes;
        match self.check_name(kind, &self.free_name(kind, marked)) {
            Ok(()) if is_free(own) && self.check_name(kind, own).is_ok() => own.clone(),
            Ok(()) => self.free_name(kind, marked),
            Err(_) => self.free_name(kind, &format!("{}{AS_PLAYED}", kind.noun())),
        }
    }
}
