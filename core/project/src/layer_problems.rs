//! What a layer does to the presets that it goes over. Neither file shows that by itself.

use std::collections::BTreeSet;

use lookout_runtime::Preset;
use lookout_schema::{Diagnostic, Name, Node};
use lookout_sim::{
    Library,
    def::{ScenarioDef, Tuning},
};

use crate::{Document, FileId, Kind};

impl Document {
    /// Tries each layer of a scenario over the presets and the other layers that it lies on there.
    pub(crate) fn layer_warnings_in(&self, def: &ScenarioDef, library: &Library) -> Vec<Diagnostic> {
        if library.layers.is_empty() {
            return Vec::new();
        }
        let mut stacks = BTreeSet::new();
        for (_, mut tuning) in def.guards.iter().flat_map(|guard| def.tunings(guard)) {
            while let Some(top) = tuning.layers.pop() {
                stacks.insert((tuning.clone(), top));
            }
        }
        let warnings = |(under, top): &(Tuning, Name)| {
            let problems = library.tuned(under)?.layer_warnings(library.layers.get(top)?);
            let file = self.find(Kind::Layer, top).ok()?;
            Some(problems.into_iter().map(move |problem| self.locate(&file, problem)))
        };
        stacks.iter().filter_map(warnings).flatten().collect()
    }

    /// Tries a layer over each preset that the project uses, since a game may put it over any of them.
    pub(crate) fn layer_warnings(&self, id: &FileId) -> Vec<Diagnostic> {
        let Some(layer) = (id.kind == Kind::Layer).then(|| self.layer(id).value).flatten() else {
            return Vec::new();
        };
        let mut problems: Vec<_> =
            self.presets_in_use().iter().flat_map(|it| it.layer_warnings(&layer)).collect();
        // One preset is example enough.
        let mut places = BTreeSet::new();
        problems.retain(|problem| places.insert(problem.path.clone()));
        problems.into_iter().map(|problem| self.locate(id, problem)).collect()
    }

    /// The project's own, and the stock ones of its scenarios' guards. With neither, every stock one.
    fn presets_in_use(&self) -> Vec<Preset> {
        let scenarios = self.own(Kind::Scenario);
        let guards =
            scenarios.iter().filter_map(|id| self.tree(id).ok()?.get("guards")).flat_map(Node::items);
        let names: BTreeSet<_> = guards.filter_map(|guard| guard.get("preset")?.text()).collect();
        let mut files = self.own(Kind::Preset);
        files.extend(
            names.into_iter().filter_map(|name| self.find(Kind::Preset, name).ok()).filter(FileId::is_stock),
        );
        if files.is_empty() {
            files = self.available(Kind::Preset);
        }
        files.iter().filter_map(|file| self.preset(file).value.clone()).collect()
    }
}
