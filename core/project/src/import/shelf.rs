//! The maps that a project has read.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use lookout_schema::{Diagnostic, Name};

use super::{
    Map,
    source::{Reader, Stamp},
};
use crate::{Document, file::Source};

/// A map is read when it is first asked for and then stays as it was, so a document is still a
/// snapshot. Edits share the shelf; a change on disk makes a new one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shelf {
    /// The project's folder, from which relative links start.
    pub root: PathBuf,
    /// Counts the changes on disk.
    pub revision: u64,
    entries: Arc<Mutex<Entries>>,
}

/// By the file and the level in it.
type Entries = BTreeMap<(PathBuf, Option<Name>), Arc<Entry>>;

#[derive(Debug)]
struct Entry {
    content: Result<Content, Diagnostic>,
    stamps: Vec<Stamp>,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Map(Arc<Map>),
    /// A level file of ours that is no part of the project.
    Level(Arc<Source>),
}

impl Shelf {
    pub fn new(root: PathBuf) -> Self {
        Self { root, ..Self::default() }
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Forgets the maps of which any file has changed, and gives their paths.
    pub fn refresh(&mut self) -> Vec<PathBuf> {
        let mut entries = self.entries().clone();
        let stale = entries.extract_if(.., |_, entry| !entry.stamps.iter().all(Stamp::is_current));
        let mut changed: Vec<_> = stale.map(|((path, _), _)| path).collect();
        if !changed.is_empty() {
            (self.entries, self.revision) = (Arc::new(Mutex::new(entries)), self.revision + 1);
        }
        changed.dedup();
        changed
    }
}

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
        let key = (path.to_owned(), level.cloned());
        let mut entries = self.shelf.entries();
        let entry = entries.entry(key).or_insert_with(|| {
            let show = |path: &Path| self.shown_path(path);
            let mut reader = Reader::new(&show);
            let content = match path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron")) {
                true => reader.open(path).map(|file| Content::Level(Arc::new(Source::new(file.text)))),
                false => reader.map(path, level.map(Name::as_str)).map(|map| Content::Map(Arc::new(map))),
            };
            Arc::new(Entry { content, stamps: reader.stamps })
        });
        entry.content.clone()
    }

    pub(super) fn shown_path(&self, path: &Path) -> String {
        let inside = path.strip_prefix(&self.shelf.root).map(|inside| self.shown_root.join(inside));
        inside.as_deref().unwrap_or(path).display().to_string()
    }

    /// The folders of every linked file that has been read so far, and of the files that those name.
    /// A change in one of them calls for [`Project::refresh`](crate::Project::refresh).
    pub fn linked_folders(&self) -> BTreeSet<PathBuf> {
        let entries = self.shelf.entries();
        let files = entries.values().flat_map(|entry| &entry.stamps);
        files.filter_map(|stamp| Some(stamp.path.parent()?.to_owned())).collect()
    }
}
