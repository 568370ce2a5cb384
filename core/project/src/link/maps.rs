//! The maps that a document's links have led to.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use lookout_schema::{Diagnostic, Name};

use crate::{Document, Map, disk::slashed, import::Content};

impl Document {
    /// The level of this name in another program's file, or else the file's first.
    pub fn map(&self, path: &Path, level: Option<&Name>) -> Result<Arc<Map>, Diagnostic> {
        match self.shelved(path, level)? {
            Content::Map(map) => Ok(map),
            Content::Level(_) => {
                Err(Diagnostic::about(&self.shown_path(path), "a level file cannot link another"))
            }
        }
    }

    pub(super) fn shelved(&self, path: &Path, level: Option<&Name>) -> Result<Content, Diagnostic> {
        self.shelf.read(path, level, &|path| self.shown_path(path))
    }

    pub(super) fn shown_path(&self, path: &Path) -> String {
        let inside = path.strip_prefix(&self.shelf.root).map(|inside| self.shown_root.join(slashed(inside)));
        inside.as_deref().unwrap_or(path).display().to_string()
    }

    /// The folders of every linked file that has been read so far, and of the files that those name.
    /// A change in one of them calls for [`Project::refresh`](crate::Project::refresh).
    pub fn linked_folders(&self) -> BTreeSet<PathBuf> {
        self.shelf.folders()
    }
}
