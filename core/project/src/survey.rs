//! Which of the files in a project's folder are its sources, and what must be said about the rest.

use std::collections::{BTreeMap, BTreeSet};

use lookout_schema::Diagnostic;

use crate::{Document, FileId, Kind, disk::warning, export::Origin};

/// What a scan of the folder found beside the sources.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Survey {
    /// What the scan passed over. An error is a place that may hold sources.
    pub skipped: Vec<Diagnostic>,
    /// Presets and layers that no name leads to.
    pub unused: BTreeMap<FileId, Unused>,
    /// Unchanged exports that serve as sources, with their revisions.
    pub adopted: BTreeMap<FileId, u64>,
}

/// Why a file is not a source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unused {
    /// It is an export, with this revision unless it has been edited.
    Export(Option<u64>),
    /// A designer wrote it, but it is in an export folder.
    InExportFolder,
    /// It is an edited export, among other exports, and a source has its name.
    Shadowed,
}

impl Survey {
    /// Sorts a project's files. `is_export_folder` says whether `lookout.ron` exports RON to a file's folder.
    pub fn sort(&mut self, origins: &BTreeMap<FileId, Origin>, is_export_folder: impl Fn(&FileId) -> bool) {
        let folders_with = |wanted: fn(Origin) -> bool| -> BTreeSet<_> {
            origins
                .iter()
                .filter(|(_, origin)| wanted(**origin))
                .map(|(id, _)| id.folder())
                .chain([""])
                .collect()
        };
        // Any other subfolder holds only exports, as `export --to` leaves it.
        let typed_in = folders_with(|origin| origin == Origin::Designer);
        let worked_in = folders_with(|origin| origin <= Origin::EditedExport);
        let mut candidates = Vec::new();
        for (id, &origin) in origins.iter().filter(|(id, _)| matches!(id.kind, Kind::Preset | Kind::Layer)) {
            let unused = match (origin, is_export_folder(id)) {
                (Origin::Export(revision), true) => Unused::Export(Some(revision)),
                (Origin::Export(revision), _) if !worked_in.contains(id.folder()) => {
                    Unused::Export(Some(revision))
                }
                // The project's own folder holds sources even if exports go there too.
                (Origin::EditedExport, true) if !id.folder().is_empty() => Unused::Export(None),
                (Origin::Designer, true) if !id.folder().is_empty() => Unused::InExportFolder,
                _ => {
                    candidates.push((id, origin));
                    continue;
                }
            };
            self.unused.insert(id.clone(), unused);
        }
        for &(id, origin) in &candidates {
            let is_outranked = || {
                candidates.iter().any(|&(other, its)| {
                    its < origin
                        && (other.kind, other.name()) == (id.kind, id.name())
                        && !matches!(its, Origin::Export(_))
                })
            };
            match origin {
                Origin::Export(revision) if is_outranked() => {
                    self.unused.insert(id.clone(), Unused::Export(Some(revision)));
                }
                Origin::Export(revision) => {
                    self.adopted.insert(id.clone(), revision);
                }
                Origin::EditedExport if !typed_in.contains(id.folder()) && is_outranked() => {
                    self.unused.insert(id.clone(), Unused::Shadowed);
                }
                Origin::EditedExport | Origin::Designer => {}
            }
        }
    }

    /// Fails if there are places that may hold more sources.
    pub fn complete(&self) -> Result<(), Vec<Diagnostic>> {
        let errors: Vec<_> = self.skipped.iter().filter(|found| found.is_error()).cloned().collect();
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }
}

impl Document {
    /// Whether a name can lead to this file. One that was opened by its path may be an export.
    pub(crate) fn is_source(&self, id: &FileId) -> bool {
        !self.survey.unused.contains_key(id)
    }

    /// What was passed over in the project's folder, and each export there that could be taken for a source.
    pub fn folder_diagnostics(&self) -> Vec<Diagnostic> {
        let mut found = self.survey.skipped.clone();
        for (id, unused) in &self.survey.unused {
            found.extend(self.why_unused(id, *unused).map(|message| warning(&self.shown(id), message)));
        }
        // Outside a project, a folder of exports is just what a game has.
        for id in self.survey.adopted.keys().filter(|_| self.has(&self.settings_file())) {
            if self.text(id).is_some_and(|text| matches!(Origin::of(id.kind, text), Origin::Export(_))) {
                let message = format!(
                    "this is an unchanged export, and it runs as the {} `{id}`; delete it, or delete its first line to make it your own",
                    id.kind.noun()
                );
                found.push(warning(&self.shown(id), message));
            }
        }
        found
    }

    fn why_unused(&self, id: &FileId, unused: Unused) -> Option<String> {
        let used = self.find(id.kind, id.name()).ok();
        match unused {
            Unused::InExportFolder => {
                Some("this file is not used, because it is in an export folder; move it to use it".to_owned())
            }
            Unused::Shadowed => {
                Some(format!("this edited export is not used, because {} has its name", used?.path))
            }
            Unused::Export(revision) => {
                let stock = used.filter(FileId::is_stock)?;
                let running = self.export(&stock, crate::ExportFormat::Ron).ok()?.revision;
                let noun = id.kind.noun();
                (revision != Some(running))
                    .then(|| format!("the project has no {noun} `{id}`, so the stock one runs, which differs from this export"))
            }
        }
    }
}
