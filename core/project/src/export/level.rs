//! A level's layout for a game, and the presets and layers that it needs.

use std::sync::Arc;

use lookout_runtime::Layout;
use lookout_schema::{Described, Diagnostic, Name, print};
use lookout_sim::{LevelCache, Stage};

use crate::{Document, FileId, Kind};

impl Document {
    /// A scenario ready to run, or one that has nothing but a level.
    fn stage_of(&self, id: &FileId) -> Result<Arc<Stage>, Vec<Diagnostic>> {
        if id.kind == Kind::Scenario {
            return Ok(Arc::clone(self.stage(id, &[], &mut LevelCache::default()).to_result()?));
        }
        self.examine(id).to_result()?;
        let file = print(&id.path()[id.folder().len()..].to_owned().to_node());
        let scenario = FileId::own(&format!("{}{}", id.path(), Kind::Scenario.ending()), Kind::Scenario);
        self.with_text(&scenario, format!("Scenario(format: 1, duration: 1, level: (file: {file}))"))
            .stage_of(&scenario)
    }

    /// The posts, patrols, zones, places, routes and lamps of a scenario or a level.
    pub(super) fn layout(&self, id: &FileId) -> Result<Layout, Vec<Diagnostic>> {
        Layout::new(id.name(), &self.stage_of(id)?.layout()).map_err(|problems| {
            problems.iter().map(|problem| Diagnostic::about(&self.shown(id), &problem.message)).collect()
        })
    }

    /// A file, after any that a game must have to load its export: a level's presets and layers.
    pub fn with_what_it_needs(&self, id: &FileId) -> Result<Vec<FileId>, Vec<Diagnostic>> {
        let mut names: Vec<(Kind, Name)> = Vec::new();
        if matches!(id.kind, Kind::Scenario | Kind::Level) {
            for post in &self.layout(id)?.def().posts {
                names.push((Kind::Preset, post.preset.clone()));
                names.extend(post.layers.iter().map(|layer| (Kind::Layer, layer.clone())));
            }
        }
        names.sort();
        names.dedup();
        let find = |(kind, name): &(Kind, Name)| {
            self.find(*kind, name).map_err(|why| vec![Diagnostic::about(&self.shown(id), why)])
        };
        names.iter().map(find).chain([Ok(id.clone())]).collect()
    }
}
