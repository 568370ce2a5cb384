//! Everything that the panes share: the project, the selection, the run and the playhead.

mod baseline;
mod breakpoints;
mod capture;
mod check_results;
pub mod command;
mod dialog;
mod explanation;
pub mod level_map;
pub mod pane;
mod playback;
mod playing;
mod preferences;
mod recovery;
mod runner;
mod selection;
mod watcher;

use std::{collections::BTreeMap, sync::Arc};

pub(crate) use check_results::Phase;
use dialog::Message;
pub use dialog::{Dialog, Flow};
use eframe::egui::{self, Key};
use lookout_project::{Document, FileId, Kind, Project, Sheet};
use lookout_schema::{Described, Diagnostic, Name, Node};
use lookout_sim::{Cursor, Recording, Simulation};
pub use playback::{Playback, SPEEDS};
pub use playing::Playing;
pub use preferences::Preferences;
pub use recovery::{Leftover, Recovery};
pub use runner::Review;
pub use selection::{Hover, Inspected};

use self::{
    breakpoints::Breakpoints,
    pane::Request,
    runner::{Job, Runner, Update},
    watcher::Watcher,
};

pub struct Session {
    pub(crate) ctx: egui::Context,
    pub project: Project,
    pub(crate) preferences: Preferences,
    /// The scenario in the preview.
    pub scenario: Option<FileId>,
    /// Layers that the preview puts over every guard. They are not saved.
    pub(crate) layers: Vec<Name>,
    /// A seed that the preview uses in place of the scenario's, to show where a check failed.
    pub(crate) seed: Option<u64>,
    pub(crate) inspected: Option<Inspected>,
    pub(crate) guard: Option<Name>,
    pub(crate) target: Option<Name>,
    /// The parts of the scenario that are picked for editing.
    pub(crate) picked: Vec<lookout_schema::Path>,
    pub(crate) playing: Option<Playing>,
    pub(crate) level_map: level_map::MapOverlay,
    /// What the preview runs in place of the document, for as long as a pane sets it every frame.
    pub(crate) trial: Option<Document>,
    pub(crate) hover: Hover,
    pub(crate) playback: Playback,
    pub(crate) breakpoints: Breakpoints,
    pub(crate) asking: explanation::Asking,
    pub(crate) baseline: Option<baseline::Baseline>,
    pub(crate) capture: Option<capture::OpenCapture>,
    /// Goes up each time that another scenario or capture is shown.
    pub(crate) showing: u64,
    /// Why the preview shows an older run than the document, if it does.
    pub(crate) run_errors: Vec<Diagnostic>,
    pub(crate) review: Review,
    pub checks: check_results::CheckResults,
    /// The latest thing done, for the status bar.
    pub(crate) status: String,
    pub(crate) dialogs: Vec<Box<dyn Dialog>>,
    pub(crate) dock_requests: Vec<Request>,
    /// Whether one pane fills the window.
    pub(crate) maximised: bool,
    /// Off in tests, where nobody could answer one.
    pub(crate) native_dialogs: bool,
    pub(crate) quitting: bool,
    recording: Option<Arc<Recording>>,
    cursor: Cursor,
    moment: Option<Arc<Simulation>>,
    sheets: (Document, BTreeMap<FileId, Option<Arc<Sheet>>>),
    runner: Runner,
    watcher: Watcher,
}

impl Session {
    pub(crate) fn new(ctx: &egui::Context, project: Project, preferences: Preferences) -> Self {
        let mut session = Self {
            ctx: ctx.clone(),
            project,
            preferences,
            scenario: None,
            layers: Vec::new(),
            seed: None,
            inspected: None,
            guard: None,
            target: None,
            picked: Vec::new(),
            playing: None,
            level_map: Default::default(),
            trial: None,
            hover: Hover::default(),
            playback: Playback::default(),
            breakpoints: Breakpoints::default(),
            asking: Default::default(),
            baseline: None,
            capture: None,
            showing: 0,
            run_errors: Vec::new(),
            review: Review::default(),
            checks: Default::default(),
            status: String::new(),
            dialogs: Vec::new(),
            dock_requests: Vec::new(),
            maximised: false,
            native_dialogs: false,
            quitting: false,
            recording: None,
            cursor: Cursor::default(),
            moment: None,
            sheets: Default::default(),
            runner: Runner::start(ctx.clone()),
            watcher: Watcher::default(),
        };
        session.choose_first_view();
        session
    }

    /// Starts afresh on another project.
    pub(crate) fn open(&mut self, project: Project) {
        let mut fresh = Self::new(&self.ctx, project, std::mem::take(&mut self.preferences));
        fresh.checks.watching = self.checks.watching;
        *self = Self { native_dialogs: self.native_dialogs, showing: self.showing + 1, ..fresh };
    }

    pub fn document(&self) -> &Document {
        self.project.document()
    }

    pub fn has_unsaved(&self) -> bool {
        !self.project.unsaved().is_empty()
    }

    pub(crate) fn project_name(&self) -> String {
        let folder = self.project.root().and_then(|root| root.file_name());
        folder.map_or("Stock project".into(), |name| name.to_string_lossy().into_owned())
    }

    /// A file's settings, worked out once for each version of the document.
    pub(crate) fn sheet(&mut self, id: &FileId) -> Option<Arc<Sheet>> {
        let document = self.project.document();
        if self.sheets.0 != *document {
            self.sheets = (document.clone(), BTreeMap::new());
        }
        self.sheets.1.entry(id.clone()).or_insert_with(|| document.examine(id).sheet.map(Arc::new)).clone()
    }

    /// A file's settings as a typed value, even while they hold errors.
    pub fn def<D: Described>(&mut self, id: &FileId) -> Option<D> {
        D::from_node(&self.sheet(id)?.values)
    }

    /// Takes an edited document. Edits with one label make one undo step for as long as a drag or typing lasts.
    pub(crate) fn edit(&mut self, label: &str, edited: Result<Document, String>) {
        match edited {
            Ok(document) => {
                // A rename or a deletion reaches files that are not on show.
                let names: Vec<_> = document.changed_since(self.document()).map(FileId::name).collect();
                if names.len() > 1 {
                    self.status = format!("{label}: this changed {}", names.join(", "));
                }
                self.project.apply_ongoing(label, document);
            }
            Err(why) => self.tell("That change could not be made", vec![why]),
        }
        self.ctx.request_repaint();
    }

    /// Makes a file resolve to `values`. Use `def.to_node()` for a typed value.
    pub(crate) fn edit_values(&mut self, label: &str, id: &FileId, values: &Node) {
        self.edit(label, self.document().with_values(id, values));
    }

    pub(crate) fn ask(&mut self, dialog: impl Dialog + 'static) {
        self.dialogs.push(Box::new(dialog));
        self.ctx.request_repaint();
    }

    pub(crate) fn tell(&mut self, title: &str, lines: Vec<impl ToString>) {
        self.ask(Message { title: title.to_owned(), lines: lines.iter().map(ToString::to_string).collect() });
    }

    /// The run on screen. It may still be growing, or be older than the document.
    pub fn recording(&self) -> Option<Arc<Recording>> {
        self.recording.clone()
    }

    /// Shows a run that is not the worker's, paused at a tick.
    pub(crate) fn show_run(&mut self, recording: Arc<Recording>, tick: u32) {
        self.playback.go_to(tick, &recording);
        self.recording = Some(recording);
        self.ctx.request_repaint();
    }

    /// The run at the playhead.
    pub fn moment(&self) -> Option<Arc<Simulation>> {
        self.moment.clone()
    }

    /// Whether the worker has caught up with the document.
    pub fn is_settled(&self) -> bool {
        self.runner.has_finished(&self.job())
    }

    /// Has the worker look again, after something changed on disk that is no part of the document.
    pub(crate) fn review_again(&mut self) {
        self.runner.forget();
    }

    fn job(&self) -> Job {
        let exports = self
            .document()
            .settings()
            .exports
            .into_iter()
            .map(|target| (self.project.folder_of(&target), target));
        Job {
            document: self.document().clone(),
            trial: self.trial.clone(),
            scenario: self.scenario.clone(),
            layers: self.layers.clone(),
            seed: self.seed,
            exports: exports.collect(),
        }
    }

    pub(crate) fn begin_frame(&mut self) {
        if self.ctx.input(|input| input.pointer.any_down() && input.key_pressed(Key::Escape)) {
            self.project.cancel_gesture();
            self.ctx.stop_dragging();
        }
        if self.watcher.poll(&self.ctx, self.project.root(), self.project.document().linked_folders()) {
            self.reload();
        }
        self.keep_selection_valid();
        self.take_updates();
        self.hover.next_frame();
        self.trial = None;
        self.asking.was_open = std::mem::take(&mut self.asking.open);
        let Some(recording) = &self.recording else { return };
        if self.playback.playing {
            let before = self.playback.tick(recording);
            self.playback.advance(self.ctx.input(|input| input.stable_dt), recording);
            if let Some(hit) =
                self.breakpoints.first_hit(recording, before + 1..self.playback.tick(recording) + 1)
            {
                self.playback.go_to(hit.tick, recording);
                self.guard = Some(hit.who.clone());
                self.status = format!(
                    "Paused at a breakpoint: {} {}",
                    hit.who,
                    crate::text::words::event(hit, recording)
                );
            }
            self.ctx.request_repaint();
        }
        let tick = self.playback.tick(recording);
        if self
            .moment
            .as_ref()
            .is_none_or(|moment| moment.tick() != tick || !Arc::ptr_eq(moment.stage(), recording.stage()))
        {
            self.moment = Some(Arc::new(self.cursor.seek(recording, tick).clone()));
        }
        if let Some(baseline) = &mut self.baseline {
            baseline.follow(recording, recording.stage().seconds(tick));
        }
        self.keep_explanation_fresh();
    }

    pub(crate) fn end_frame(&mut self) {
        if !self.ctx.input(|input| input.pointer.any_down()) && !self.ctx.text_edit_focused() {
            self.project.end_gesture();
        }
        self.keep_selection_valid();
        self.runner.submit(self.job(), self.playback.seconds);
        // What a pane changed late in this frame is drawn by the others in the next.
        let playhead = self.recording.as_ref().map(|recording| self.playback.tick(recording));
        if self.hover.changed()
            || self.asking.open != self.asking.was_open
            || playhead != self.moment.as_ref().map(|moment| moment.tick())
        {
            self.ctx.request_repaint();
        }
    }

    fn reload(&mut self) {
        let found = self.project.refresh();
        let maps = found.maps.iter().filter_map(|path| path.file_name()?.to_str());
        let (kept, gone): (Vec<_>, Vec<_>) = found.reloaded.iter().partition(|id| self.document().has(id));
        let names: Vec<_> = kept.into_iter().map(FileId::name).chain(maps).take(4).collect();
        if !names.is_empty() {
            self.status = format!("Reloaded {} from disk", names.join(", "));
        } else if let Some(first) = gone.first() {
            self.status = format!("{first} was deleted on disk. Undo brings it back");
        }
    }

    fn take_updates(&mut self) {
        for update in self.runner.updates() {
            match update {
                Update::Recorded(..) if self.playing.is_some() => {}
                Update::Recorded(scenario, recording) if Some(&scenario) == self.scenario.as_ref() => {
                    self.run_errors.clear();
                    self.recording = Some(recording);
                }
                Update::Failed(scenario, errors) if Some(&scenario) == self.scenario.as_ref() => {
                    self.run_errors = errors
                }
                Update::Reviewed(review) => self.review = review,
                _ => {}
            }
        }
    }

    pub(crate) fn show_scenario(&mut self, id: Option<FileId>) {
        if self.capture.take().is_some() || self.scenario != id {
            if let Some((root, id)) = self.project.root().zip(id.as_ref()) {
                self.preferences.last_scenarios.insert(root.to_owned(), id.name().to_owned());
            }
            self.scenario = id;
            self.clear_run();
        }
    }

    fn clear_run(&mut self) {
        self.showing += 1;
        (self.baseline, self.seed) = (None, None);
        self.picked.clear();
        (self.recording, self.moment, self.guard, self.target) = (None, None, None, None);
        self.run_errors.clear();
        self.playback = Playback { speed: self.playback.speed, ..Playback::default() };
    }

    pub(crate) fn toggle_layer(&mut self, name: &str) {
        let count = self.layers.len();
        self.layers.retain(|layer| layer != name);
        if self.layers.len() == count && self.document().find(Kind::Layer, name).is_ok() {
            self.layers.push(name.into());
        }
    }
}
