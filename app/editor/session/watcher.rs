//! Notices changes in the project's folder, and in those of its linked maps.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use eframe::egui;
use lookout_project::is_project;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

/// A save is often several events, with the file missing or half written in between.
const QUIET: Duration = Duration::from_millis(120);

#[derive(Default)]
pub(super) struct Watcher {
    folder: Option<PathBuf>,
    /// The folders of linked maps. None is dropped, because a map's folder is unknown while it is being reloaded.
    linked: BTreeSet<PathBuf>,
    activity: Arc<Mutex<Option<Activity>>>,
    watcher: Option<RecommendedWatcher>,
}

/// The events since the folder was last quiet.
struct Activity {
    latest: Instant,
    /// A watch follows a folder that is moved and dies with one that is removed, so a new one needs watching afresh.
    folders_changed: bool,
}

impl Watcher {
    /// Whether the folder has changed and then gone quiet.
    pub fn poll(&mut self, ctx: &egui::Context, folder: Option<&Path>, linked: BTreeSet<PathBuf>) -> bool {
        let mut activity = self.activity.lock().unwrap_or_else(PoisonError::into_inner);
        let ended = activity.take_if(|activity| activity.latest.elapsed() >= QUIET);
        if activity.is_some() {
            ctx.request_repaint_after(QUIET);
        }
        drop(activity);
        // Network drives send no events, so coming back to the window counts as one.
        let refocused = ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        let more_links = !linked.is_subset(&self.linked);
        let folders_changed = ended.as_ref().is_some_and(|ended| ended.folders_changed);
        if self.folder.as_deref() != folder || more_links || folders_changed {
            self.folder = folder.map(Path::to_owned);
            self.linked.extend(linked);
            self.watcher = self.watch(ctx).ok();
        }
        // A map may have been saved between being read and being watched.
        ended.is_some() || refocused || more_links
    }

    fn watch(&self, ctx: &egui::Context) -> notify::Result<RecommendedWatcher> {
        let folders: Vec<_> = self.linked.iter().chain(&self.folder).cloned().collect();
        let (activity, ctx, watched) = (Arc::clone(&self.activity), ctx.clone(), folders.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let Some(changed) = classify(event.as_ref().ok(), &watched) else { return };
            let mut activity = activity.lock().unwrap_or_else(PoisonError::into_inner);
            let folders_changed =
                changed == Changed::Folders || activity.as_ref().is_some_and(|it| it.folders_changed);
            *activity = Some(Activity { latest: Instant::now(), folders_changed });
            ctx.request_repaint_after(QUIET);
        })?;
        // A folder that is not there must not end the other watches. The one above it sees it come back.
        let above =
            folders.iter().filter_map(|folder| folder.ancestors().skip(1).find(|above| above.is_dir()));
        for folder in above.chain(self.linked.iter().map(PathBuf::as_path)) {
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        // Folders are watched, because a watch on a file dies at the first save by rename.
        if let Some(folder) = &self.folder {
            let mode =
                if is_project(folder) { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            let _ = watcher.watch(folder, mode);
        }
        Ok(watcher)
    }
}

#[derive(PartialEq)]
enum Changed {
    Files,
    Folders,
}

/// What an event means for these folders, if anything. `None` for the event stands for ones that were lost.
fn classify(event: Option<&notify::Event>, folders: &[PathBuf]) -> Option<Changed> {
    let Some(event) = event.filter(|event| !event.need_rescan()) else { return Some(Changed::Files) };
    // Our own reading raises access events.
    if matches!(event.kind, EventKind::Access(_)) {
        return None;
    }
    // A new link leads to more folders, and a `lookout.ron` brings in the subfolders.
    let adds_folders = |path: &Path| {
        path.is_symlink() || path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("lookout.ron"))
    };
    let mut changed = None;
    for path in &event.paths {
        let is_inside = folders.iter().any(|folder| path.starts_with(folder));
        if folders.iter().any(|folder| folder.starts_with(path)) || is_inside && adds_folders(path) {
            return Some(Changed::Folders);
        }
        changed = changed.or(is_inside.then_some(Changed::Files));
    }
    changed
}
