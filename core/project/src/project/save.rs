//! Writes a project's edits to its folder, or all of it to a new one.

use std::{path::Path, sync::Arc};

use lookout_schema::Diagnostic;

use super::Project;
use crate::{
    Document, FileId, Kind, Listing,
    disk::{self, Reach, Stored, io_fault, slashed, write_atomically},
    export::is_export,
    names::folded,
};

impl Project {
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
        self.check_all_readable()?;
        self.store_unsaved(&root)
    }

    fn check_all_readable(&self) -> Result<(), Vec<Diagnostic>> {
        let faults: Vec<_> = self.unsaved().iter().filter_map(|id| self.check_readable(id).err()).collect();
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }

    fn store_unsaved(&mut self, root: &Path) -> Result<(), Vec<Diagnostic>> {
        let (kept, deleted): (Vec<_>, Vec<_>) =
            self.unsaved().into_iter().partition(|id| self.document.has(id));
        // Where case is ignored, a rename that changes only the case must free the old name first.
        let same_name = |id: &FileId| kept.iter().any(|new| folded(new.path()) == folded(id.path()));
        let (early, late): (Vec<_>, Vec<_>) = deleted.into_iter().partition(same_name);
        let mut faults: Vec<_> =
            early.iter().chain(&kept).filter_map(|id| self.store(root, id).err()).collect();
        // Deleting waits for the writes, so that a rename that fails half-way loses nothing.
        if faults.is_empty() {
            faults.extend(late.iter().filter_map(|id| self.store(root, id).err()));
        }
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }

    /// Saves just one file, if the project has a folder.
    pub fn save_file(&mut self, id: &FileId) -> Result<(), Diagnostic> {
        self.refresh();
        match self.root.clone() {
            Some(root) if self.is_unsaved(id) => self.check_readable(id).and_then(|()| self.store(&root, id)),
            _ => Ok(()),
        }
    }

    /// Refuses a text that edits have taken past a limit. One that was broken on disk may still be moved or copied.
    fn check_readable(&self, id: &FileId) -> Result<(), Diagnostic> {
        let is_as_found = || self.stored.values().any(|it| self.document.text(id) == Some(&it.source.text));
        match self.document.tree(id) {
            Err(fault) if self.document.has(id) && !is_as_found() => {
                let message =
                    format!("not saved, because Lookout could not read it again: {}", fault.message);
                Err(Diagnostic::about(&fault.file, message))
            }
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
            disk::once_free(|| std::fs::remove_file(&path))
                .map_err(|error| io_fault(&shown, "delete this file", &error))?;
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
        if let Some(taken) = first_clash(&document, folder) {
            let message = format!("this folder already has a {taken}; choose an empty one");
            return Err(vec![Diagnostic::about(&shown, message)]);
        }
        self.check_all_readable()?;
        let root = disk::create_folder(folder).and_then(|()| dunce::canonicalize(folder));
        let root = root.map_err(|error| vec![io_fault(&shown, "make this folder", &error)])?;
        (self.document, self.root) =
            (document.moved_to(&root).with_survey(&Arc::default()), Some(root.clone()));
        self.stored.clear();
        self.conflicts.clear();
        self.refresh();
        self.store_unsaved(&root)
    }
}

/// A file in `folder` that has the path of one of the document's, or that would be a second source of one name.
fn first_clash(document: &Document, folder: &Path) -> Option<String> {
    let clashes = |path: &Path| {
        let relative = slashed(path.strip_prefix(folder).ok()?);
        let there = FileId::own(&relative, Kind::of(&relative)?);
        let is_named =
            matches!(there.kind, Kind::Preset | Kind::Layer) && !is_export(&disk::read(path, "").source.text);
        let is_rival = |id: &FileId| {
            folded(id.path()) == folded(&relative)
                || is_named && id.kind == there.kind && folded(id.name()) == folded(there.name())
        };
        document.files().any(is_rival).then(|| relative.clone())
    };
    let taken = document.files().find(|id| folder.join(id.path()).exists()).map(|id| id.path().to_owned());
    taken.or_else(|| {
        Listing::within(folder, folder, Reach::OneProject).files.iter().find_map(|path| clashes(path))
    })
}
