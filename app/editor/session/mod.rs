//! Everything that the panes share: the project, the selection, the run and the playhead.
//!
//! A pane reads a `&Session` and queues actions, which are applied once the pane is drawn. So nothing changes
//! under a pane while it draws.

mod actions;
mod baseline;
mod breakpoints;
mod capture;
mod check_results;
pub mod command;
mod dialog;
mod explanation;
mod frame;
mod games;
mod hide_and_seek;
pub mod level_map;
mod live;
pub mod mission;
mod navigation;
mod objects;
pub mod pane;
mod playback;
mod playing;
mod playtests;
mod preferences;
mod recovery;
mod run;
mod runner;
mod selection;
mod showing;
mod subject;
mod watcher;
mod window;
mod workspace;

use std::{cell::RefCell, collections::BTreeMap, sync::Arc};

pub(crate) use check_results::Phase;
pub use dialog::{Dialog, Flow};
use eframe::egui;
pub use games::Tuned;
use lookout_project::{Document, FileId, Kind, Project, Sheet};
use lookout_schema::Described;
pub use objects::{Item, Mark};
pub use playback::{Playback, SPEEDS};
pub use playing::Playing;
pub use preferences::Preferences;
pub use recovery::{Leftover, Recovery};
pub use runner::Review;
pub use showing::Showing;
pub(crate) use subject::Subject;
pub use workspace::Workspace;

use self::{
    actions::Action, baseline::Baseline, breakpoints::Breakpoints, check_results::CheckResults,
    explanation::Explanations, frame::Requests, games::Games, hide_and_seek::HideOverlay,
    level_map::MapOverlay, objects::Objects, playtests::Playtests, run::Run, selection::Selection,
    watcher::Watcher, window::Window,
};

pub struct Session {
    pub(crate) ctx: egui::Context,
    pub project: Project,
    pub(crate) preferences: Preferences,
    showing: Showing,
    pub(crate) selection: Selection,
    objects: Objects,
    pub(crate) run: Run,
    pub(crate) playback: Playback,
    pub(crate) breakpoints: Breakpoints,
    pub(crate) baseline: Option<Baseline>,
    /// The variables that the timeline plots, each with the guard that it is read from.
    pub(crate) plotted: Vec<(lookout_schema::Name, lookout_schema::Name)>,
    pub(crate) explanations: Explanations,
    pub(crate) level_map: MapOverlay,
    pub(crate) hide_and_seek: HideOverlay,
    pub mission: mission::MissionSearch,
    pub(crate) games: Games,
    pub(crate) playtests: Playtests,
    pub(crate) review: Review,
    pub checks: CheckResults,
    pub(crate) window: Window,
    actions: RefCell<Vec<Action>>,
    requests: Requests,
    sheets: RefCell<Sheets>,
    watcher: Watcher,
}

/// Each file's settings, for one version of the document.
#[derive(Default)]
struct Sheets {
    document: Document,
    by_file: BTreeMap<FileId, Option<Arc<Sheet>>>,
}

impl Session {
    pub(crate) fn new(ctx: &egui::Context, project: Project, preferences: Preferences) -> Self {
        let mut session = Self {
            ctx: ctx.clone(),
            project,
            preferences,
            showing: Showing::Nothing,
            selection: Selection::default(),
            objects: Objects::default(),
            run: Run::new(ctx),
            playback: Playback::default(),
            breakpoints: Breakpoints::default(),
            baseline: None,
            plotted: Vec::new(),
            explanations: Explanations::default(),
            level_map: MapOverlay::default(),
            hide_and_seek: HideOverlay::default(),
            mission: mission::MissionSearch::default(),
            games: Games::default(),
            playtests: Playtests::default(),
            review: Review::default(),
            checks: CheckResults::default(),
            window: Window::default(),
            actions: RefCell::default(),
            requests: Requests::default(),
            sheets: RefCell::default(),
            watcher: Watcher::default(),
        };
        session.choose_first_view();
        session.apply_actions();
        session
    }

    /// Starts afresh on another project.
    pub(crate) fn open(&self, project: Project) {
        self.queue(|old| {
            let mut fresh = Self::new(&old.ctx, project, std::mem::take(&mut old.preferences));
            fresh.checks.watching = old.checks.watching;
            fresh.window.native_dialogs = old.window.native_dialogs;
            fresh.run.generation = old.run.generation + 1;
            fresh.games = std::mem::take(&mut old.games).untuned();
            *old = fresh;
        });
    }

    pub fn document(&self) -> &Document {
        self.project.document()
    }

    pub fn has_unsaved(&self) -> bool {
        !self.project.unsaved().is_empty()
    }

    pub(crate) fn has_unsaved_tuning(&self) -> bool {
        self.project.unsaved().iter().any(|id| matches!(id.kind(), Kind::Preset | Kind::Part | Kind::Layer))
    }

    pub(crate) fn project_name(&self) -> String {
        let folder = self.project.root().and_then(|root| root.file_name());
        folder.map_or("Stock project".into(), |name| name.to_string_lossy().into_owned())
    }

    /// A file's settings, worked out once for each version of the document.
    pub(crate) fn sheet(&self, id: &FileId) -> Option<Arc<Sheet>> {
        let (document, mut sheets) = (self.document(), self.sheets.borrow_mut());
        if sheets.document != *document {
            *sheets = Sheets { document: document.clone(), by_file: BTreeMap::new() };
        }
        sheets.by_file.entry(id.clone()).or_insert_with(|| document.examine(id).sheet.map(Arc::new)).clone()
    }

    /// A file's settings as a typed value, even while they hold errors.
    pub fn def<D: Described>(&self, id: &FileId) -> Option<D> {
        D::from_node(&self.sheet(id)?.values)
    }
}
