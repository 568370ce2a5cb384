//! Decides whether a set of exports may be written, before any of them is.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use lookout_schema::Diagnostic;

use super::{Export, Freshness, is_export};
use crate::{ExportFormat, ExportTarget, Kind, Project, Stock, disk, names};

/// Exports with their folders. None would replace a source or another of them, and any system can store and load them.
#[derive(Debug, Default)]
pub struct ExportPlan(Vec<(PathBuf, Export)>);

impl ExportPlan {
    /// Each export with its folder, in the order that they were added.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &Export)> {
        self.0.iter().map(|(folder, export)| (folder.as_path(), export))
    }

    /// Adds an export of one of `project`'s files, unless the plan has it already.
    pub fn add(&mut self, project: &Project, folder: &Path, export: Export) -> Result<(), Diagnostic> {
        let refuse = |why: String| Err(Diagnostic::about(&project.document().shown(&export.source), why));
        let (name, path) = (&export.file_name, folder.join(&export.file_name));
        if names::has_forbidden_character(name) || names::is_reserved_on_windows(name) {
            return refuse(format!("Windows does not allow a file named {name}; rename this one"));
        }
        let is_here = |other: &Path| other == folder || disk::is_same(other, folder);
        let rival =
            self.iter().find(|(at, it)| names::folded(&it.file_name) == names::folded(name) && is_here(at));
        match rival.map(|(_, rival)| rival) {
            Some(rival) if rival.file_name != *name => {
                let other = &rival.file_name;
                return refuse(format!(
                    "{name} and {other} would be one file on Windows and macOS; rename one"
                ));
            }
            Some(rival) if rival.text != export.text => {
                return refuse(format!("two different files would both be exported as {name}"));
            }
            Some(_) => return Ok(()),
            None => {}
        }
        if let Some(why) = export.unreadable() {
            return refuse(format!("its export could not be loaded again: {why}"));
        }
        if matches!(export.freshness(folder), Freshness::Stale | Freshness::Foreign)
            && (project.has_source_at(&path) || is_source_where_it_lies(&path))
        {
            let message = "this is a source, which an export never overwrites; export to another folder";
            return Err(Diagnostic::about(&path.display().to_string(), message));
        }
        self.0.push((folder.to_owned(), export));
        Ok(())
    }
}

/// A folder with neither a `lookout.ron` nor a scenario is taken for a game's, where `--force` may overwrite.
fn is_source_where_it_lies(path: &Path) -> bool {
    let real = disk::resolved(path);
    let folder = real.parent().and_then(|folder| Project::open(folder, Stock::default()).ok());
    folder.is_some_and(|project| {
        project.document().files().any(|id| matches!(id.kind, Kind::Project | Kind::Scenario))
            && project.has_source_at(path)
    })
}

impl Project {
    /// What these targets would write, or every reason why they cannot.
    pub fn plan_exports(&self, targets: &[ExportTarget]) -> Result<ExportPlan, Vec<Diagnostic>> {
        let (mut plan, mut faults) = (ExportPlan::default(), Vec::new());
        for target in targets {
            let folder = self.folder_of(target);
            for export in self.document().exports_for(target)? {
                faults.extend(plan.add(self, &folder, export).err());
            }
        }
        if faults.is_empty() { Ok(plan) } else { Err(faults) }
    }

    /// Whether listing this target would turn sources into unused files, since an export folder holds none.
    pub fn would_hide_sources(&self, target: &ExportTarget) -> bool {
        let (document, folder) = (self.document(), self.folder_of(target));
        let mut sources = [Kind::Preset, Kind::Layer].into_iter().flat_map(|kind| document.own(kind));
        target.file_type == ExportFormat::Ron
            && sources.any(|id| {
                let path = document.path_of(&id);
                !id.folder().is_empty()
                    && path.parent().is_some_and(|its| disk::is_same(its, &folder))
                    && self.has_source_at(&path)
            })
    }

    /// Exports in the folders of `targets` that none of them writes any more, as after a rename.
    ///
    /// A game would go on loading them. They are never removed unasked, because projects can share a folder.
    pub fn leftover_exports(&self, targets: &[ExportTarget]) -> Vec<PathBuf> {
        let mut written = BTreeMap::<_, BTreeSet<_>>::new();
        for target in targets {
            let Ok(exports) = self.document().exports_for(target) else { return Vec::new() };
            written
                .entry(self.folder_of(target))
                .or_default()
                .extend(exports.into_iter().map(|it| it.file_name));
        }
        let all = written.iter().flat_map(|(folder, written)| leftovers_in(folder, written));
        all.filter(|path| !self.has_source_at(path)).collect()
    }
}

fn leftovers_in(folder: &Path, written: &BTreeSet<String>) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let found: BTreeSet<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    // Where the disk ignores case, a current export may be listed under another spelling.
    let respelt: BTreeSet<_> = written.difference(&found).map(|name| names::folded(name)).collect();
    let is_leftover = |name: &&String| {
        is_named_as_export(name)
            && !respelt.contains(&names::folded(name))
            && is_export(&disk::read(&folder.join(name), "").source.text)
    };
    found.difference(written).filter(is_leftover).map(|name| folder.join(name)).collect()
}

/// Whether a game would load a file of this name.
pub(crate) fn is_named_as_export(name: &str) -> bool {
    let name = name.to_lowercase();
    let stem = name.strip_suffix(".ron").or(name.strip_suffix(".json")).unwrap_or_default();
    [".preset", ".layer", ".layout"].iter().any(|kind| stem.ends_with(kind))
}
