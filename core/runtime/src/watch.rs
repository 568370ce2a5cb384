//! Hot reload: follows a folder of exported presets.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use lookout_schema::Diagnostic;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::{LoadError, Preset};

/// Keeps the presets in one folder loaded. Poll it once a frame, and pass what changed to
/// [`World::reload`](crate::World::reload).
pub struct PresetWatcher {
    folder: PathBuf,
    /// The bytes last read from each file, so that only real changes are reported.
    files: BTreeMap<PathBuf, Vec<u8>>,
    presets: BTreeMap<String, Preset>,
    stirred: Arc<AtomicBool>,
    _watcher: RecommendedWatcher,
}

/// What became of one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Reload {
    /// It is new or has changed.
    Loaded(Preset),
    /// It is broken or gone. Its last good preset stays in use.
    Failed(LoadError),
}

impl PresetWatcher {
    /// Starts watching. The first [`poll`](Self::poll) reports every preset that is already there.
    pub fn new(folder: impl Into<PathBuf>) -> io::Result<Self> {
        let folder = folder.into();
        let stirred = Arc::new(AtomicBool::new(true));
        let flag = Arc::clone(&stirred);
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Our own reading raises access events.
            if !event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) {
                flag.store(true, Ordering::Release);
            }
        })
        .map_err(io::Error::other)?;
        // A watch on a file would die at the first save by rename.
        watcher.watch(&folder, RecursiveMode::NonRecursive).map_err(io::Error::other)?;
        Ok(Self { folder, files: BTreeMap::new(), presets: BTreeMap::new(), stirred, _watcher: watcher })
    }

    /// The last good preset with this name.
    pub fn preset(&self, name: &str) -> Option<&Preset> {
        self.presets.get(name)
    }

    /// What has changed since the last call. It touches the disk only after the folder has.
    pub fn poll(&mut self) -> Vec<Reload> {
        if !self.stirred.swap(false, Ordering::Acquire) {
            return Vec::new();
        }
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let presets = paths.filter(|path| path.to_string_lossy().ends_with(".preset.ron"));
        let now: BTreeMap<_, _> =
            presets.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect();
        let gone = self.files.keys().filter(|path| !now.contains_key(*path)).map(|path| {
            Reload::Failed(LoadError(vec![Diagnostic::about(
                &path.to_string_lossy(),
                "the file is gone or cannot be read",
            )]))
        });
        let changed = now.iter().filter(|(path, bytes)| self.files.get(*path) != Some(bytes));
        let loaded =
            changed.map(|(path, bytes)| load(path, bytes).map_or_else(Reload::Failed, Reload::Loaded));
        let reloads: Vec<_> = gone.chain(loaded).collect();
        for reload in &reloads {
            if let Reload::Loaded(preset) = reload {
                self.presets.insert(preset.name().to_string(), preset.clone());
            }
        }
        self.files = now;
        reloads
    }
}

fn load(path: &Path, bytes: &[u8]) -> Result<Preset, LoadError> {
    let file = path.to_string_lossy();
    let (text, _) = lookout_schema::decode(&file, bytes).map_err(|fault| LoadError(vec![fault]))?;
    Preset::from_ron(&file, &text)
}
