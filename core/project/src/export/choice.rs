//! Which presets, layers and levels go to an export folder.

use lookout_schema::{Diagnostic, Name};

use crate::{Document, ExportTarget, FileId, Kind};

impl Document {
    fn own_names(&self, kind: Kind) -> Vec<Name> {
        self.own(kind).into_iter().filter(|id| self.is_source(id)).map(|id| id.name).collect()
    }

    /// The names of the presets or the layers that go to a target.
    pub fn ticked_for(&self, target: &ExportTarget, kind: Kind) -> Vec<Name> {
        target.chosen(kind).map_or_else(|| self.own_names(kind), <[Name]>::to_vec)
    }

    /// The target with one name ticked or not. With just the project's own ticked, it takes later ones too.
    ///
    /// `None` if no preset would be left, because an empty list of presets means all of them.
    pub fn with_tick(
        &self,
        target: &ExportTarget,
        kind: Kind,
        name: &Name,
        ticked: bool,
    ) -> Option<ExportTarget> {
        let (mut names, mut own) = (self.ticked_for(target, kind), self.own_names(kind));
        names.retain(|other| other != name);
        names.extend(ticked.then(|| name.clone()));
        names.sort();
        own.sort();
        if kind == Kind::Scenario {
            return Some(ExportTarget { levels: names, ..target.clone() });
        }
        let (listed, mut target) = ((names != own).then_some(names), target.clone());
        match listed {
            listed if kind == Kind::Layer => target.layers = listed,
            Some(names) if names.is_empty() => return None,
            listed => target.presets = listed.unwrap_or_default(),
        }
        Some(target)
    }

    /// The files that go to a target.
    pub(super) fn exported_to(&self, target: &ExportTarget) -> Result<Vec<FileId>, Vec<Diagnostic>> {
        let mut files = Vec::new();
        for kind in [Kind::Preset, Kind::Layer, Kind::Scenario] {
            if target.chosen(kind).is_none() {
                // "All" must not quietly become "all that could be found".
                self.survey.complete()?;
            }
            for name in self.ticked_for(target, kind) {
                let fault = |message| vec![Diagnostic::about(&self.shown(&self.settings_file()), message)];
                for file in self.with_what_it_needs(&self.find(kind, &name).map_err(fault)?)? {
                    if !files.contains(&file) {
                        files.push(file);
                    }
                }
            }
        }
        Ok(files)
    }
}
