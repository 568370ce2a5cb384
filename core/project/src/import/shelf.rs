//! The maps that a project has read.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use lookout_schema::{Diagnostic, Name};

use super::{
    Map, MapFormat, ldtk, moving_ai,
    source::{Reader, Stamp},
    tiled,
};
use crate::file::Source;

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
pub(crate) enum Content {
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

    /// `show` gives a path as messages should.
    pub fn read(
        &self,
        path: &Path,
        level: Option<&Name>,
        show: &dyn Fn(&Path) -> String,
    ) -> Result<Content, Diagnostic> {
        let key = (path.to_owned(), level.cloned());
        let mut entries = self.entries();
        let entry = entries.entry(key).or_insert_with(|| {
            let mut reader = Reader::new(show);
            let content = match path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron")) {
                true => reader.open(path).map(|file| Content::Level(Arc::new(Source::new(file.text)))),
                false => read_map(&mut reader, path, level.map(Name::as_str))
                    .map(|map| Content::Map(Arc::new(map))),
            };
            Arc::new(Entry { content, stamps: reader.stamps })
        });
        entry.content.clone()
    }

    /// Every file that has been read, tilesets and templates too.
    pub fn files(&self) -> Vec<PathBuf> {
        self.entries().values().flat_map(|entry| &entry.stamps).map(|stamp| stamp.path.clone()).collect()
    }

    pub fn folders(&self) -> BTreeSet<PathBuf> {
        self.files().iter().filter_map(|file| Some(file.parent()?.to_owned())).collect()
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

/// Reads the level of this name, or else the file's first.
fn read_map(reader: &mut Reader, path: &Path, level: Option<&str>) -> Result<Map, Diagnostic> {
    let Some(format) = MapFormat::of(path) else {
        let message =
            "this is not a level; Lookout links .level.ron, .tmx, .tmj, .ldtk, .json and .map files";
        return Err(Diagnostic::about(&(reader.show)(path), message));
    };
    let file = reader.open(path)?;
    reader.count(file.text.len()).map_err(|message| file.error(0, message))?;
    let map = match format {
        // Both editors can save as `.json`.
        MapFormat::Tiled if !ldtk::is_project(&file) => tiled::read(&file, reader),
        MapFormat::Tiled | MapFormat::Ldtk => ldtk::read(&file, level, reader),
        MapFormat::MovingAi => moving_ai::read(&file),
    };
    map.map(Map::finished)
}
