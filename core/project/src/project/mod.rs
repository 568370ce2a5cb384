//! A document, its folder and its history.

mod unsaved;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use lookout_schema::{Diagnostic, Encoding};

pub use self::unsaved::UnsavedEdits;
use crate::{
    Document, ExportTarget, FileId, Kind, Stock,
    disk::{self, Stored, io_fault, write_atomically},
    file::{PROJECT_FILE, is_export},
    history::History,
    import::Shelf,
};

/// An open project.
#[derive(Debug)]
pub struct Project {
    /// The stock project has none until it is saved somewhere.
    root: Option<PathBuf>,
    /// A file that was opened by its path, and that a scan of the folder might pass over.
    opened: Option<FileId>,
    document: Document,
    stored: BTreeMap<FileId, Stored>,
    conflicts: BTreeSet<FileId>,
    history: History,
}

/// What a look at the disk found.
#[derive(Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Refresh {
    /// Files that changed, appeared or went, and that had no unsaved edits.
    pub reloaded: Vec<FileId>,
    /// Linked maps that changed. Undo does not take these back.
    pub maps: Vec<PathBuf>,
}

impl Project {
    fn empty(root: Option<PathBuf>, shown_root: PathBuf, stock: Stock) -> Self {
        let shelf = Shelf::new(root.clone().unwrap_or_default());
        let document = Document { stock, shown_root, shelf, ..Document::default() };
        Self {
            root,
            opened: None,
            document,
            stored: BTreeMap::new(),
            conflicts: BTreeSet::new(),
            history: History::default(),
        }
    }

    /// The stock files as a project of their own, in no folder yet.
    pub fn stock(stock: Stock) -> Self {
        let mut project = Self::empty(None, PathBuf::new(), stock.clone());
        let stored = |source: &Arc<_>| Stored { source: Arc::clone(source), encoding: Encoding::default() };
        project.stored = stock.0.iter().map(|(id, source)| (id.editable(), stored(source))).collect();
        project.document = project.as_stored();
        project
    }

    /// Opens the project that a folder or a file belongs to. Outside any project, its own folder serves as one.
    pub fn open(path: &Path, stock: Stock) -> Result<Self, Diagnostic> {
        let shown = path.display().to_string();
        let fail = |error| io_fault(&shown, "open this", &error);
        let is_file = !path.metadata().map_err(fail)?.is_dir();
        // Only the folder is resolved, so that a linked file stays in the project that links it.
        let folder =
            if is_file { path.parent().filter(|folder| !folder.as_os_str().is_empty()) } else { Some(path) };
        let given = folder.unwrap_or(Path::new(""));
        let folder = folder.unwrap_or(Path::new(".")).canonicalize().map_err(fail)?;
        let root = disk::project_root(&folder).unwrap_or(&folder).to_owned();
        let inside = folder.strip_prefix(&root).unwrap_or(Path::new(""));
        let as_given = given.ancestors().nth(inside.components().count()).filter(|_| given.ends_with(inside));
        let mut project = Self::empty(Some(root.clone()), as_given.unwrap_or(&root).to_owned(), stock);
        if let Some(name) = path.file_name().filter(|_| is_file) {
            let relative = slashed(&inside.join(name));
            let kind = Kind::of(&relative).or_else(|| Kind::of_text(&disk::read(path, &shown).source.text));
            let unknown = "this is not a Lookout file; those are named NAME.preset.ron, NAME.layer.ron, NAME.level.ron or NAME.scenario.ron";
            project.opened =
                Some(FileId::own(&relative, kind.ok_or_else(|| Diagnostic::about(&shown, unknown))?));
        }
        project.stored = project.scan();
        project.document = project.as_stored();
        Ok(project)
    }

    /// The file that [`open`](Self::open) was given, if it was given one.
    pub fn opened(&self) -> Option<&FileId> {
        self.opened.as_ref()
    }

    /// The project's file at this path, if it has one there.
    pub fn file_at(&self, path: &Path) -> Option<FileId> {
        let path = std::path::absolute(path).ok()?;
        let inside = path.parent()?.canonicalize().ok()?.join(path.file_name()?);
        let relative = slashed(inside.strip_prefix(self.root.as_ref()?).ok()?);
        self.document.files().find(|id| id.path() == relative).cloned()
    }

    /// Where an export target's files go.
    pub fn folder_of(&self, target: &ExportTarget) -> PathBuf {
        self.root.as_deref().unwrap_or(Path::new("")).join(disk::forward_slashed(&target.folder))
    }

    /// A path as a project's files should hold it: relative where it is nearby, so that it works for colleagues too.
    pub fn portable(&self, path: &Path) -> String {
        let root = self.root.as_deref().unwrap_or(Path::new(""));
        let shared = root.ancestors().take(4).enumerate().filter(|(_, above)| above.parent().is_some());
        let mut relative = shared
            .filter_map(|(up, above)| Some("../".repeat(up) + &slashed(path.strip_prefix(above).ok()?)));
        relative.find(|text| !text.is_empty()).unwrap_or_else(|| path.display().to_string())
    }

    /// The project's folder. The stock project has none.
    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    fn as_stored(&self) -> Document {
        let stored =
            self.stored.iter().map(|(id, stored)| (id.clone(), Arc::clone(&stored.source))).collect();
        self.document.with_files(|files| *files = stored)
    }

    fn scan(&self) -> BTreeMap<FileId, Stored> {
        let Some(root) = &self.root else { return self.stored.clone() };
        // A folder that is no project may be a whole home folder, so only its top level counts.
        let depth = if root.join(PROJECT_FILE).is_file() { usize::MAX } else { 1 };
        let paths = disk::scan(root, depth, |folder| !folder.join(PROJECT_FILE).exists());
        let id = |path: &PathBuf| {
            let relative = slashed(path.strip_prefix(root).ok()?);
            Some(FileId::own(&relative, Kind::of(&relative)?))
        };
        let known =
            self.opened.iter().chain(self.stored.keys()).filter(|id| root.join(id.path()).is_file()).cloned();
        let ids: BTreeSet<_> = paths.iter().filter_map(id).chain(known).collect();
        let read = |id: FileId| (id.clone(), disk::read(&root.join(id.path()), &self.document.shown(&id)));
        let mut files: BTreeMap<_, _> = ids.into_iter().map(read).collect();
        // An export that landed inside the project is not a second preset of that name.
        let sources = files.iter().filter(|(_, stored)| !is_export(&stored.source.text));
        let sources: BTreeSet<_> = sources.map(|(id, _)| (id.kind, id.name().to_owned())).collect();
        files.retain(|id, stored| {
            let is_copy =
                is_export(&stored.source.text) && sources.contains(&(id.kind, id.name().to_owned()));
            !is_copy || self.opened.as_ref() == Some(id)
        });
        files
    }

    /// Makes an edit, as one undo step.
    pub fn apply(&mut self, label: &str, document: Document) {
        self.history.end_gesture();
        self.history.record(label, &self.document, &document, false);
        self.document = document;
    }

    /// Makes an edit that joins the previous one with this label, until the gesture ends.
    pub fn apply_ongoing(&mut self, label: &str, document: Document) {
        self.history.record(label, &self.document, &document, true);
        self.document = document;
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    /// Takes back the gesture that is going on.
    pub fn cancel_gesture(&mut self) {
        self.history.cancel_gesture(&mut self.document);
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.document);
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.document);
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.history.undo_label()
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.history.redo_label()
    }

    pub fn is_unsaved(&self, id: &FileId) -> bool {
        !id.stock && self.document.files.get(id) != self.stored.get(id).map(|stored| &stored.source)
    }

    /// Files that differ from the disk, new and deleted ones too.
    pub fn unsaved(&self) -> Vec<FileId> {
        let ids: BTreeSet<_> = self.document.files().chain(self.stored.keys()).collect();
        ids.into_iter().filter(|id| self.is_unsaved(id)).cloned().collect()
    }

    /// Takes up changes on disk, as one undo step. A file that also has unsaved edits becomes a conflict instead.
    pub fn refresh(&mut self) -> Refresh {
        let maps = self.document.shelf.refresh();
        // A folder that has vanished must not take the open work with it.
        if self.root.as_ref().is_none_or(|root| !root.is_dir()) {
            return Refresh { maps, ..Refresh::default() };
        }
        let now = self.scan();
        let source =
            |files: &BTreeMap<FileId, Stored>, id| files.get(id).map(|stored| Arc::clone(&stored.source));
        let ids: BTreeSet<_> = now.keys().chain(self.stored.keys()).collect();
        let changed = ids.into_iter().filter(|id| source(&now, id) != source(&self.stored, id)).cloned();
        let (clashing, reloaded): (Vec<_>, Vec<_>) = changed.partition(|id| self.is_unsaved(id));
        self.stored = now;
        self.conflicts.extend(clashing);
        self.take_from_disk(&reloaded);
        Refresh { reloaded, maps }
    }

    fn take_from_disk(&mut self, ids: &[FileId]) {
        if ids.is_empty() {
            return;
        }
        let document = self.document.with_files(|files| {
            for id in ids {
                files.remove(id);
                files.extend(self.stored.get(id).map(|stored| (id.clone(), Arc::clone(&stored.source))));
            }
        });
        self.apply("Reload from disk", document);
    }

    /// Files that changed both here and on disk. None of them is saved until it is settled.
    pub fn conflicts(&self) -> impl Iterator<Item = &FileId> {
        self.conflicts.iter().filter(|id| self.is_unsaved(id))
    }

    /// Settles a conflict. Taking the disk's version can be undone; keeping this one overwrites it at the next save.
    pub fn settle(&mut self, id: &FileId, keep_mine: bool) {
        self.conflicts.remove(id);
        if !keep_mine {
            self.take_from_disk(std::slice::from_ref(id));
        }
    }

    /// Writes what is unsaved. A file that fails keeps both its edits here and its old text on disk.
    pub fn save(&mut self) -> Result<(), Vec<Diagnostic>> {
        let root = self
            .root
            .clone()
            .ok_or_else(|| vec![Diagnostic::about("stock", "choose a folder for this project first")])?;
        if !root.is_dir() {
            return Err(vec![Diagnostic::about(
                &root.display().to_string(),
                "the project's folder is gone; save a copy elsewhere",
            )]);
        }
        self.refresh();
        let (kept, deleted): (Vec<_>, Vec<_>) =
            self.unsaved().into_iter().partition(|id| self.document.has(id));
        // Where case is ignored, a rename that changes only the case must free the old name first.
        let same_name =
            |id: &FileId| kept.iter().any(|new| new.path().to_lowercase() == id.path().to_lowercase());
        let (early, late): (Vec<_>, Vec<_>) = deleted.into_iter().partition(same_name);
        let mut faults: Vec<_> =
            early.iter().chain(&kept).filter_map(|id| self.store(&root, id).err()).collect();
        // Deleting waits for the writes, so that a rename that fails half-way loses nothing.
        if faults.is_empty() {
            faults.extend(late.iter().filter_map(|id| self.store(&root, id).err()));
        }
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }

    /// Saves just one file, if the project has a folder.
    pub fn save_file(&mut self, id: &FileId) -> Result<(), Diagnostic> {
        self.refresh();
        match self.root.clone() {
            Some(root) if self.is_unsaved(id) => self.store(&root, id),
            _ => Ok(()),
        }
    }

    fn store(&mut self, root: &Path, id: &FileId) -> Result<(), Diagnostic> {
        let (path, shown) = (root.join(id.path()), self.document.shown(id));
        if self.conflicts.contains(id) {
            return Err(Diagnostic::about(
                &shown,
                "this file also changed on disk; choose which version to keep",
            ));
        }
        let Some(source) = self.document.files.get(id) else {
            std::fs::remove_file(&path).map_err(|error| io_fault(&shown, "delete this file", &error))?;
            self.stored.remove(id);
            return Ok(());
        };
        if let Some(fault) = &source.unreadable {
            return Err(fault.clone());
        }
        let encoding = self.stored.get(id).map(|stored| stored.encoding).unwrap_or_default();
        write_atomically(&path, &encoding.encode(&source.text))
            .map_err(|error| io_fault(&shown, "save", &error))?;
        self.stored.insert(id.clone(), Stored { source: Arc::clone(source), encoding });
        Ok(())
    }

    /// Writes the whole project into a folder that holds none yet, and carries on there.
    pub fn save_as(&mut self, folder: &Path) -> Result<(), Vec<Diagnostic>> {
        let shown = folder.display().to_string();
        let document =
            self.document.with_settings(&self.document.settings()).unwrap_or_else(|_| self.document.clone());
        if let Some(taken) = document.files().find(|id| folder.join(id.path()).exists()) {
            return Err(vec![Diagnostic::about(
                &shown,
                format!("this folder already has a {}; choose an empty one", taken.path()),
            )]);
        }
        let root = std::fs::create_dir_all(folder).and_then(|()| folder.canonicalize());
        let root = root.map_err(|error| vec![io_fault(&shown, "make this folder", &error)])?;
        (self.document, self.root) = (document.moved_to(&root), Some(root));
        self.stored.clear();
        self.conflicts.clear();
        self.save()
    }
}

fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
