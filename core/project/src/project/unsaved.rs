//! Unsaved edits as data, to outlive a crash.

use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Project;
use crate::{FileId, Kind};

/// Everything that saving a project would change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnsavedEdits {
    /// The stock project has none.
    pub root: Option<PathBuf>,
    files: Vec<Edited>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Edited {
    path: String,
    /// What was on disk. None for a new file.
    before: Option<String>,
    /// None for a deleted file.
    after: Option<String>,
}

impl UnsavedEdits {
    /// Each changed file, by its path from the project's folder.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.path.as_str())
    }
}

impl Project {
    fn stored_text(&self, id: &FileId) -> Option<String> {
        self.stored.get(id).map(|stored| stored.source.text.clone())
    }

    /// `None` if everything is saved.
    pub fn unsaved_edits(&self) -> Option<UnsavedEdits> {
        let edited = |id: &FileId| Edited {
            path: id.path().to_owned(),
            before: self.stored_text(id),
            after: self.document.text(id).map(str::to_owned),
        };
        let files: Vec<_> = self.unsaved().iter().map(edited).collect();
        (!files.is_empty()).then(|| UnsavedEdits { root: self.root.clone(), files })
    }

    /// Makes the edits again, as one undo step. A file that has since changed on disk becomes a conflict.
    pub fn restore(&mut self, edits: &UnsavedEdits) {
        let mut document = self.document.clone();
        let inside = |file: &&Edited| {
            Path::new(&file.path).components().all(|part| matches!(part, Component::Normal(_)))
        };
        for file in edits.files.iter().filter(inside) {
            let known = self.document.files().find(|id| id.path() == file.path).map(FileId::kind);
            let Some(kind) = known.or_else(|| Kind::of(&file.path)) else { continue };
            let id = FileId::own(&file.path, kind);
            document = match &file.after {
                Some(text) => document.with_text(&id, text.clone()),
                None => document.without(&id),
            };
            if self.root.is_some() && self.stored_text(&id) != file.before {
                self.conflicts.insert(id);
            }
        }
        self.apply("Recover unsaved edits", document);
    }
}
