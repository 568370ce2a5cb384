//! A document, its folder and its history.

mod copy;
mod open;
mod reports;
mod save;
mod start;
mod unsaved;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use lookout_schema::Encoding;

pub use self::{reports::check_report_path, start::Start, unsaved::UnsavedEdits};
use crate::{
    Document, ExportTarget, FileId, Stock,
    disk::{self, Stored, slashed},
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

    /// Where an export target's files go.
    pub fn folder_of(&self, target: &ExportTarget) -> PathBuf {
        let root = self.root.clone().unwrap_or_default();
        let written = disk::forward_slashed(&target.folder);
        Path::new(&written).iter().fold(root, |folder, name| disk::as_on_disk(&folder, name))
    }

    /// A path as a project's files should hold it: relative where it is nearby, so that it works for colleagues too.
    pub fn portable(&self, path: &Path) -> String {
        let root = self.root.as_deref().unwrap_or(Path::new(""));
        let from_root = |path: &Path| {
            let shared = root.ancestors().take(4).enumerate().filter(|(_, above)| above.parent().is_some());
            let mut relative = shared
                .filter_map(|(up, above)| Some("../".repeat(up) + &slashed(path.strip_prefix(above).ok()?)));
            relative.find(|text| !text.is_empty())
        };
        let path = dunce::simplified(path);
        // The root is resolved. The path may come through a link, a mapped drive or another letter case, and be new.
        let resolved = || {
            let there = path.ancestors().find(|above| above.exists())?;
            from_root(&disk::resolved(there).join(path.strip_prefix(there).ok()?))
        };
        from_root(path).or_else(resolved).unwrap_or_else(|| path.display().to_string())
    }

    /// The project's folder. The stock project has none.
    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The files as last read or saved.
    pub fn as_stored(&self) -> Document {
        let stored =
            self.stored.iter().map(|(id, stored)| (id.clone(), Arc::clone(&stored.source))).collect();
        self.document.with_files(|files| *files = stored)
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
        let (now, survey) = self.scan();
        self.document = self.document.clone().with_survey(&Arc::new(survey));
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
}
