//! Showing a running game in place of a scenario.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use eframe::egui;
use lookout_project::FileId;
use lookout_runtime::{Capture, Source, link::Playback};
use lookout_sim::{EventKind, Follower, GuardEvent, Recording};

use super::{Session, Showing};
use crate::text::words;

/// A game that has run for a while is caught up with this many steps at a time, so that it shows meanwhile.
const BATCH: u32 = 600;

pub struct Live {
    /// The scenario to go back to.
    pub(super) behind: Option<FileId>,
    recorder: Recorder,
    /// The time of the step at whose breakpoint the game was last seen to stop.
    announced: Option<f64>,
}

/// Replays the game's new steps off the UI thread. It works only when asked, so a hidden window costs nothing.
struct Recorder {
    captures: Sender<Capture>,
    recordings: Receiver<Option<Arc<Recording>>>,
    is_busy: bool,
    /// How many of the game's steps the last recording had, if it had all that there were.
    recorded: Option<usize>,
}

impl Recorder {
    fn start(ctx: &egui::Context) -> Self {
        let ((captures, inbox), (outbox, recordings)) = (mpsc::channel(), mpsc::channel());
        let window = ctx.clone();
        thread::spawn(move || {
            let mut follower = Follower::default();
            for capture in inbox {
                // The loop ends by itself once the other side has gone.
                _ = outbox.send(follower.follow(capture, BATCH).cloned().map(Arc::new));
                window.request_repaint();
            }
        });
        Self { captures, recordings, is_busy: false, recorded: None }
    }

    /// Returns a newer recording, if one has come.
    fn exchange(&mut self, capture: Option<Capture>) -> Option<Arc<Recording>> {
        let received = self.recordings.try_recv().inspect(|_| self.is_busy = false).ok().flatten();
        self.recorded.take_if(|_| received.as_ref().is_some_and(|recording| !recording.finished()));
        if let Some(capture) = capture.filter(|it| !self.is_busy && self.recorded != Some(it.steps())) {
            self.recorded = Some(capture.steps());
            self.is_busy = self.captures.send(capture).is_ok();
        }
        received
    }
}

impl Session {
    pub(crate) fn live(&self) -> Option<&Live> {
        let Showing::Live(live) = &self.showing else { return None };
        Some(live)
    }

    fn live_mut(&mut self) -> Option<&mut Live> {
        let Showing::Live(live) = &mut self.showing else { return None };
        Some(live)
    }

    pub(super) fn show_live(&mut self) {
        let (behind, recorder) = (self.last_scenario(), Recorder::start(&self.ctx));
        self.show(Showing::Live(Live { behind, recorder, announced: None }));
        self.playback.following = true;
    }

    /// Follows the game again, and shows it if it is not on show.
    pub(crate) fn jump_to_now(&self) {
        self.queue(|session| {
            if session.live().is_none() {
                session.show_live();
            }
            (session.playback.following, session.playback.playing) = (true, false);
            session.playback.looped = None;
        });
    }

    pub(super) fn follow_game(&mut self) {
        let (Showing::Live(live), Some(tuned)) = (&mut self.showing, &self.games.tuned) else { return };
        if let Some(recording) = live.recorder.exchange(tuned.game.capture())
            && self.run.replace(recording).is_none()
        {
            self.select_first_guard();
        }
        self.announce_breakpoint();
        if let Some(recording) = self.recording() {
            self.playback.keep_up(&recording);
        }
    }

    /// Goes to the guard that stopped the game, once the step in which it did is on screen.
    fn announce_breakpoint(&mut self) -> Option<()> {
        let (status, recording) = (self.tuned()?.status.clone(), self.recording()?);
        let (guard, _) = status.hit.filter(|_| status.playback == Playback::Paused)?;
        let (now, live) = (recording.latest(), self.live_mut().filter(|live| !live.recorder.is_busy)?);
        if live.announced.replace(now.seconds()) == Some(now.seconds()) {
            return None;
        }
        let name = now.name_of(Source::Ally(guard))?;
        let mut changes = now.events().iter().filter(|event| event.who == *name);
        let hit = changes.rfind(|event| matches!(event.kind, EventKind::Guard(GuardEvent::State { .. })))?;
        self.window.status =
            format!("The game is paused at a breakpoint: {name} {}", words::event(hit, &recording));
        self.set_guard(name.clone());
        self.jump_to_now();
        Some(())
    }

    /// A game stops at breakpoints only while it is on show, or nobody would see why it had.
    pub(super) fn send_breakpoints(&mut self) {
        let is_shown = self.live().is_some();
        let Some(tuned) = &mut self.games.tuned else { return };
        let presets = tuned.status.presets.iter().filter(|_| is_shown).map(|preset| &preset.name);
        let wanted = self.breakpoints.for_game(self.project.document(), presets);
        if wanted != tuned.breakpoints {
            let sent = tuned.game.set_breakpoints(&wanted);
            tuned.breakpoints = wanted;
            self.report(sent);
        }
    }
}
