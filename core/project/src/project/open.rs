//! Opens a project, and reads its folder.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use lookout_schema::{Diagnostic, read};

use super::Project;
use crate::{
    ExportFormat, FileId, Kind, Listing, ProjectDef, Stock,
    disk::{self, Location, Reach, Stored, explain_link, io_fault, slashed},
    export::{Origin, is_export},
    survey::Survey,
};

/// The folder of a file as it was typed, which may be empty.
fn folder_of_file(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

fn locate(folder: &Path) -> std::io::Result<Location> {
    Location::of(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })
}

fn id_of(root: &Path, file: &Path) -> Option<FileId> {
    let relative = slashed(file.strip_prefix(root).ok()?);
    Some(FileId::own(&relative, Kind::of(&relative)?))
}

impl Project {
    /// Opens the project that a folder or a file belongs to. Outside any project, its own folder serves as one.
    pub fn open(path: &Path, stock: Stock) -> Result<Self, Diagnostic> {
        let shown = path.display().to_string();
        let fail = |error| io_fault(&shown, "open this", &explain_link(path, error));
        let is_file = !path.metadata().map_err(fail)?.is_dir();
        // Only the folder is located, so that a linked file stays in the project that links it.
        let given = if is_file { folder_of_file(path) } else { path };
        let Location { root, inside } = locate(given).map_err(fail)?;
        let as_given =
            given.ancestors().nth(inside.components().count()).filter(|_| given.ends_with(&inside));
        let mut project = Self::empty(Some(root.clone()), as_given.unwrap_or(&root).to_owned(), stock);
        if let Some(name) = path.file_name().filter(|_| is_file) {
            let relative = slashed(&inside.join(name));
            let kind = Kind::of(&relative).or_else(|| Kind::of_text(&disk::read(path, &shown).source.text));
            let unknown = "this is not a Lookout file; those are named NAME.preset.ron, NAME.layer.ron, NAME.level.ron or NAME.scenario.ron";
            project.opened =
                Some(FileId::own(&relative, kind.ok_or_else(|| Diagnostic::about(&shown, unknown))?));
        }
        let (stored, survey) = project.scan();
        project.stored = stored;
        project.document = project.as_stored().with_survey(&Arc::new(survey));
        Ok(project)
    }

    /// The file that [`open`](Self::open) was given, if it was given one.
    pub fn opened(&self) -> Option<&FileId> {
        self.opened.as_ref()
    }

    /// The project's file at this path, if it has one there. One that is no source, such as an export, is read now.
    pub fn include(&mut self, path: &Path) -> Option<FileId> {
        let Location { root, inside } = locate(folder_of_file(path)).ok()?;
        let relative = slashed(&inside.join(path.file_name()?));
        let is_it = |id: &&FileId| id.path() == relative && self.root.as_ref() == Some(&root);
        let id = self.document.files().chain(self.document.survey.unused.keys()).find(is_it)?.clone();
        if !self.document.has(&id) {
            self.stored.insert(id.clone(), disk::read(path, &self.document.shown(&id)));
            self.document = self.as_stored();
        }
        Some(id)
    }

    /// The sources and the opened file as they are on disk, and what else is there.
    pub(super) fn scan(&self) -> (BTreeMap<FileId, Stored>, Survey) {
        let Some(root) = &self.root else { return (self.stored.clone(), Survey::default()) };
        // A folder that is no project may be a whole home folder, so only its top level counts.
        let project_file = disk::project_file(root);
        let reach = if project_file.is_some() { Reach::OneProject } else { Reach::TopLevel };
        let Listing { files, mut skipped } = Listing::within(root, &self.document.shown_root, reach);
        let read = |id: FileId| (id.clone(), disk::read(&root.join(id.path()), &self.document.shown(&id)));
        let mut files: BTreeMap<_, _> = self.distinct(root, &files).into_iter().map(read).collect();
        if project_file.is_none() && files.keys().any(|id| id.kind == Kind::Scenario) {
            skipped.extend(self.passed_over_for_stock(root, &files));
        }

        let settings = project_file.and_then(|name| files.get(&FileId::own(&name, Kind::Project)));
        let export_folders = self.ron_export_folders(settings);
        let is_export_folder =
            |id: &FileId| export_folders.iter().any(|it| disk::is_same(it, &root.join(id.folder())));
        let origins = files.iter().map(|(id, stored)| (id.clone(), Origin::of(id.kind, &stored.source.text)));
        let mut survey = Survey { skipped, ..Survey::default() };
        survey.sort(&origins.collect(), is_export_folder);
        files.retain(|id, _| !survey.unused.contains_key(id) || self.opened.as_ref() == Some(id));
        (files, survey)
    }

    /// Outside a project, a warning for each file one folder down in whose place a stock one would run.
    fn passed_over_for_stock(&self, root: &Path, own: &BTreeMap<FileId, Stored>) -> Vec<Diagnostic> {
        let is_named_like = |id: &FileId, other: &FileId| (id.kind, id.name()) == (other.kind, other.name());
        let is_stock_name = |id: &FileId| {
            self.document.stock.0.keys().any(|it| is_named_like(id, it))
                && !own.keys().any(|it| is_named_like(id, it))
        };
        let folders: BTreeSet<_> =
            root.read_dir().into_iter().flatten().flatten().map(|it| it.path()).collect();
        let mut warnings = Vec::new();
        for folder in folders.iter().filter(|folder| folder.is_dir() && !disk::is_project(folder)) {
            let files = Listing::within(folder, folder, Reach::TopLevel).files;
            let ids = Vec::from_iter(files.iter().filter_map(|path| id_of(root, path)));
            // A folder with a scenario serves as a project of its own.
            if ids.iter().any(|id| id.kind == Kind::Scenario) {
                continue;
            }
            for id in ids.iter().filter(|id| is_stock_name(id) && id.kind != Kind::Project) {
                if !is_export(&disk::read(&root.join(id.path()), "").source.text) {
                    let message = format!(
                        "the stock `{id}` runs in place of this file, because subfolders count only beside a lookout.ron"
                    );
                    warnings.push(disk::warning(&self.document.shown(id), message));
                }
            }
        }
        warnings
    }

    /// The files that are open already and those that were listed. One with two paths and one name counts once.
    fn distinct(&self, root: &Path, listed: &[PathBuf]) -> Vec<FileId> {
        let open = self.opened.iter().chain(self.stored.keys()).filter(|id| root.join(id.path()).is_file());
        let mut seen = BTreeSet::new();
        let is_first = |id: &FileId| {
            let path = root.join(id.path());
            seen.insert((disk::resolved(&path), id.kind, id.name.clone()))
        };
        open.cloned().chain(listed.iter().filter_map(|path| id_of(root, path))).filter(is_first).collect()
    }

    fn ron_export_folders(&self, settings: Option<&Stored>) -> Vec<PathBuf> {
        let tree = settings.and_then(|stored| stored.source.tree(Kind::Project).ok());
        let targets = tree.and_then(|tree| read::<ProjectDef>(tree).ok()).unwrap_or_default().exports;
        targets.iter().filter(|it| it.file_type == ExportFormat::Ron).map(|it| self.folder_of(it)).collect()
    }

    /// Whether writing to `path` would lose a designer's work. An unchanged export holds none.
    pub(crate) fn has_source_at(&self, path: &Path) -> bool {
        let document = &self.document;
        let is_work = |id: &&FileId| {
            !document.survey.adopted.contains_key(*id)
                && (document.is_source(id) || self.opened.as_ref() == Some(*id))
        };
        let Some(root) = &self.root else { return false };
        self.stored.keys().filter(is_work).any(|id| disk::is_same(&root.join(id.path()), path))
    }
}
