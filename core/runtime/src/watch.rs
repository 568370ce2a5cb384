//! Hot reload: follows a folder of exported presets and layers.
//!
//! It compares the files' bytes a few times a second. The system's change notices would be quicker,
//! but they stop when a folder is replaced, and never come from many shared drives.

use std::{
    collections::BTreeMap,
    fmt, fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use lookout_schema::{Diagnostic, Name};

use crate::{Layer, LoadError, Preset, World, preset::Serial};

const INTERVAL: Duration = Duration::from_millis(200);

/// A file's bytes, or why it cannot be read.
type Contents = Result<Vec<u8>, String>;

/// Keeps the presets and layers in one folder loaded, from RON or JSON.
///
/// ```no_run
/// # use lookout_runtime::{PresetWatcher, World};
/// # let (mut world, elapsed) = (World::new(7), std::time::Duration::ZERO);
/// let mut watcher = PresetWatcher::new("assets/ai")?;
/// let sentry = watcher.preset("sentry");
///
/// // Each frame:
/// for reload in watcher.poll(elapsed) {
///     println!("{reload}");
/// }
/// watcher.update(&mut world); // and every other world
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct PresetWatcher {
    folder: PathBuf,
    files: BTreeMap<PathBuf, Contents>,
    presets: BTreeMap<Name, Preset>,
    layers: BTreeMap<Name, Layer>,
    unreported: Vec<Reload>,
    waited: Duration,
    /// When it was made, which tells it from other watchers, and when it last loaded anything.
    made: Serial,
    changed: Serial,
}

/// What became of one file. It prints as a line for the game's log.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Reload {
    /// A preset is new, has changed or has been repaired.
    Preset(Preset),
    /// A layer is new, has changed or has been repaired.
    Layer(Layer),
    /// The file is broken or gone. What was last loaded from it stays in use.
    Failed(LoadError),
}

impl Reload {
    /// Gives the world what was loaded. A failure changes nothing.
    pub fn apply(&self, world: &mut World) {
        match self {
            Self::Preset(preset) => _ = world.reload(preset),
            Self::Layer(layer) => _ = world.reload_layer(layer),
            Self::Failed(_) => {}
        }
    }

    fn failed(path: &Path, cause: &str) -> Self {
        Self::Failed(LoadError(vec![Diagnostic::about(&path.to_string_lossy(), cause)]))
    }

    fn load(path: &Path, contents: &Contents) -> Self {
        let file = path.to_string_lossy();
        let loaded = match contents {
            Err(cause) => return Self::failed(path, cause),
            Ok(bytes) if is_a(path, "layer") => Layer::from_bytes(&file, bytes).map(Self::Layer),
            Ok(bytes) => Preset::from_bytes(&file, bytes).map(Self::Preset),
        };
        loaded.unwrap_or_else(Self::Failed)
    }
}

impl fmt::Display for Reload {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Preset(preset) => {
                write!(f, "loaded preset {}, revision {:016x}", preset.name(), preset.revision())
            }
            Self::Layer(layer) => {
                write!(f, "loaded layer {}, revision {:016x}", layer.name(), layer.revision())
            }
            Self::Failed(error) => error.fmt(f),
        }
    }
}

impl PresetWatcher {
    /// Loads what is in the folder, which must exist. The first [`poll`](Self::poll) reports how that went.
    pub fn new(folder: impl Into<PathBuf>) -> io::Result<Self> {
        let folder = folder.into();
        let files = read_folder(&folder)
            .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", folder.display())))?;
        let mut watcher = Self {
            folder,
            files: BTreeMap::new(),
            presets: BTreeMap::new(),
            layers: BTreeMap::new(),
            unreported: Vec::new(),
            waited: Duration::ZERO,
            made: Serial::next(),
            changed: Serial::default(),
        };
        watcher.take_in(files);
        Ok(watcher)
    }

    /// The last good preset with this name.
    pub fn preset(&self, name: &str) -> Option<&Preset> {
        self.presets.get(name)
    }

    /// The last good layer with this name.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.get(name)
    }

    /// Every last good preset, as for [`World::load_layout`] or [`World::restore`].
    pub fn presets(&self) -> Vec<Preset> {
        self.presets.values().cloned().collect()
    }

    /// Every last good layer.
    pub fn layers(&self) -> Vec<Layer> {
        self.layers.values().cloned().collect()
    }

    /// Gives a world whatever has been loaded since it last had this call. It reads no files.
    ///
    /// One watcher serves any number of worlds, also one that was made, restored or paused meanwhile.
    pub fn update(&self, world: &mut World) {
        world.catch_up([self.made, self.changed], self.presets.values(), self.layers.values());
    }

    /// What has changed since the last call, each change once. It reads the folder every 0.2 s.
    ///
    /// `elapsed` is the real time since the last call, so that a paused game reloads too.
    pub fn poll(&mut self, elapsed: Duration) -> Vec<Reload> {
        self.waited = self.waited.saturating_add(elapsed);
        if self.waited >= INTERVAL {
            self.waited = Duration::ZERO;
            self.take_in(read_folder(&self.folder).unwrap_or_default());
        }
        std::mem::take(&mut self.unreported)
    }

    fn take_in(&mut self, files: BTreeMap<PathBuf, Contents>) {
        let gone = self.files.keys().filter(|path| !files.contains_key(*path));
        self.unreported.extend(gone.map(|path| Reload::failed(path, "the file is gone")));
        for (path, contents) in
            files.iter().filter(|(path, contents)| self.files.get(*path) != Some(contents))
        {
            let reload = Reload::load(path, contents);
            match &reload {
                Reload::Preset(preset) => _ = self.presets.insert(preset.name().clone(), preset.clone()),
                Reload::Layer(layer) => _ = self.layers.insert(layer.name().clone(), layer.clone()),
                Reload::Failed(_) => {}
            }
            self.unreported.push(reload);
            self.changed = Serial::next();
        }
        self.files = files;
    }
}

/// Names with a dot in front are the lock files and half-finished copies of other programs.
fn is_a(path: &Path, kind: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !name.starts_with('.')
        && ["ron", "json"].iter().any(|syntax| name.ends_with(&format!(".{kind}.{syntax}")))
}

fn read_folder(folder: &Path) -> io::Result<BTreeMap<PathBuf, Contents>> {
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let read = |path: PathBuf| {
        let contents = fs::read(&path).map_err(|error| format!("the file cannot be read: {error}"));
        (path, contents)
    };
    Ok(paths.filter(|path| is_a(path, "preset") || is_a(path, "layer")).map(read).collect())
}
