//! Notices changes in the project's folder, and in those of its linked maps.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use eframe::egui;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

/// A save is often several events, with the file missing or half written in between.
const QUIET: Duration = Duration::from_millis(120);

#[derive(Default)]
pub(super) struct Watcher {
    folder: Option<PathBuf>,
    /// It only grows, because a map that is being read again names no folder for a moment.
    linked: BTreeSet<PathBuf>,
    stirred: Arc<Mutex<Option<Instant>>>,
    watcher: Option<RecommendedWatcher>,
}

impl Watcher {
    /// Whether the folder has changed and then gone quiet.
    pub fn poll(&mut self, ctx: &egui::Context, folder: Option<&Path>, linked: BTreeSet<PathBuf>) -> bool {
        let more_links = !linked.is_subset(&self.linked);
        if self.folder.as_deref() != folder || more_links {
            self.folder = folder.map(Path::to_owned);
            self.linked.extend(linked);
            self.watcher = self.watch(ctx).ok();
        }
        // Network drives send no events, so coming back to the window counts as one.
        let refocused = ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        let mut stirred = self.stirred.lock().unwrap_or_else(PoisonError::into_inner);
        let quiet = stirred.take_if(|at| at.elapsed() >= QUIET).is_some();
        if stirred.is_some() {
            ctx.request_repaint_after(QUIET);
        }
        // A map may have been saved between being read and being watched.
        quiet || refocused || more_links
    }

    fn watch(&self, ctx: &egui::Context) -> notify::Result<RecommendedWatcher> {
        let (stirred, ctx) = (Arc::clone(&self.stirred), ctx.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Our own reading raises access events.
            if !event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) {
                *stirred.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
                ctx.request_repaint_after(QUIET);
            }
        })?;
        for folder in &self.linked {
            // A link can lead to a folder that is not there, which must not end the other watches.
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        let Some(folder) = &self.folder else { return Ok(watcher) };
        // The folder is watched, because a watch on a file dies at the first save by rename.
        let is_project = folder.join("lookout.ron").is_file();
        watcher
            .watch(folder, if is_project { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive })?;
        Ok(watcher)
    }
}
