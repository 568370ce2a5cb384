//! The run on screen: asking the worker for it, and keeping a simulation at the playhead.

use std::sync::Arc;

use eframe::egui;
use lookout_project::Kind;
use lookout_schema::{Diagnostic, Name};
use lookout_sim::{Cursor, Recording, Simulation};

use super::{
    Playback, Session, Showing,
    runner::{Job, Runner, Update},
};
use crate::text::words;

pub struct Run {
    /// Layers that the preview puts over every guard. They are not saved.
    pub layers: Vec<Name>,
    /// A seed that the preview uses in place of the scenario's, to show where a check failed.
    pub seed: Option<u64>,
    /// Why the preview shows an older run than the document, if it does.
    pub errors: Vec<Diagnostic>,
    /// Goes up each time that another scenario or capture is shown, so that a pane can reset its view.
    pub generation: u64,
    recording: Option<Arc<Recording>>,
    cursor: Cursor,
    moment: Option<Arc<Simulation>>,
    runner: Runner,
}

impl Run {
    pub(super) fn new(ctx: &egui::Context) -> Self {
        Self {
            layers: Vec::new(),
            seed: None,
            errors: Vec::new(),
            generation: 0,
            recording: None,
            cursor: Cursor::default(),
            moment: None,
            runner: Runner::start(ctx.clone()),
        }
    }

    /// Returns the recording that was on screen.
    pub(super) fn replace(&mut self, recording: Arc<Recording>) -> Option<Arc<Recording>> {
        self.recording.replace(recording)
    }

    pub(super) fn clear(&mut self) {
        self.generation += 1;
        (self.seed, self.recording, self.moment) = (None, None, None);
        self.cursor = Cursor::default();
        self.errors.clear();
    }
}

impl Session {
    /// The run on screen. It may still be growing, or be older than the document.
    pub fn recording(&self) -> Option<Arc<Recording>> {
        self.run.recording.clone()
    }

    /// The run at the playhead.
    pub fn moment(&self) -> Option<Arc<Simulation>> {
        self.run.moment.clone()
    }

    /// Whether the worker has caught up with the document.
    pub fn is_settled(&self) -> bool {
        self.run.runner.has_finished(&self.job())
    }

    /// Changes the playback, if there is a run.
    pub(crate) fn steer(&self, change: impl FnOnce(&mut Playback, &Recording) + 'static) {
        self.queue(|session| {
            if let Some(recording) = &session.run.recording {
                change(&mut session.playback, recording);
            }
        });
    }

    /// Pauses at a tick.
    pub(crate) fn seek(&self, tick: u32) {
        self.steer(move |playback, recording| playback.go_to(tick, recording));
    }

    pub(crate) fn toggle_layer(&self, name: &str) {
        let name = Name::from(name);
        self.queue(move |session| {
            let (document, layers) = (session.project.document(), &mut session.run.layers);
            match layers.iter().position(|layer| *layer == name) {
                Some(index) => drop(layers.remove(index)),
                None => {
                    layers.retain(|other| !document.exclude_each_other(&name, other));
                    layers.push(name);
                }
            }
        });
    }

    /// Has the worker start over, after something changed on disk that is no part of the document.
    pub(crate) fn review_again(&self) {
        self.queue(|session| session.run.runner.forget());
    }

    /// Shows a run that is not the worker's, paused at a tick.
    pub(crate) fn show_run(&mut self, recording: Arc<Recording>, tick: u32) {
        self.playback.go_to(tick, &recording);
        self.run.recording = Some(recording);
        self.ctx.request_repaint();
    }

    pub(super) fn drop_deleted_layers(&mut self) {
        self.run.layers.retain(|layer| self.project.document().find(Kind::Layer, layer).is_ok());
    }

    fn job(&self) -> Job {
        let exports = self.document().settings().exports.into_iter();
        Job {
            document: self.document().clone(),
            trial: self.showing.trial().cloned(),
            scenario: self.scenario().cloned(),
            layers: self.run.layers.clone(),
            seed: self.run.seed,
            exports: exports.map(|target| (self.project.folder_of(&target), target)).collect(),
        }
    }

    pub(super) fn submit_job(&mut self) {
        let job = self.job();
        self.run.runner.submit(job, self.playback.seconds);
    }

    pub(super) fn take_updates(&mut self) {
        for update in self.run.runner.updates() {
            match update {
                Update::Recorded(scenario, recording) => {
                    if self.scenario() == Some(&scenario) && !matches!(self.showing, Showing::Take(_)) {
                        self.run.errors.clear();
                        self.run.recording = Some(recording);
                    }
                }
                Update::Failed(scenario, errors) => {
                    if self.scenario() == Some(&scenario) {
                        self.run.errors = errors;
                    }
                }
                Update::Reviewed(review) => self.review = review,
            }
        }
    }

    /// Plays this frame's share of the run, up to the first breakpoint in it.
    pub(super) fn advance_playhead(&mut self) {
        let Some(recording) = self.recording().filter(|_| self.playback.playing) else { return };
        let before = self.playback.tick(&recording);
        self.playback.advance(self.ctx.input(|input| input.stable_dt), &recording);
        // Playing a live game's past runs on into its present.
        self.playback.following = self.live().is_some() && !self.playback.playing;
        let played = before + 1..self.playback.tick(&recording) + 1;
        if let Some(hit) = self.breakpoints.first_hit(self.document(), &recording, played) {
            self.playback.go_to(hit.tick, &recording);
            self.set_guard(hit.who.clone());
            self.window.status =
                format!("Paused at a breakpoint: {} {}", hit.who, words::event(hit, &recording));
        }
        self.ctx.request_repaint();
    }

    pub(super) fn follow_playhead(&mut self) {
        let Run { recording: Some(recording), cursor, moment, .. } = &mut self.run else { return };
        let tick = self.playback.tick(recording);
        if moment.as_ref().is_none_or(|it| !it.is_moment_of(recording.stage(), tick)) {
            *moment = Some(Arc::new(cursor.seek(recording, tick).clone()));
        }
        if let Some(baseline) = &mut self.baseline {
            baseline.follow(recording, recording.stage().seconds(tick));
        }
    }
}
