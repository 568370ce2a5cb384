//! A take: the designer plays a target, and what they do becomes its script.

use std::{cell::Cell, sync::Arc};

use eframe::egui::Rect;
use glam::Vec2;
use lookout_project::{Document, FileId};
use lookout_schema::Name;
use lookout_sim::{Event, Recording, Take, mission::Referee};

use super::{Session, Showing, mission::Played, pane::Pane};
use crate::editor::ui::level_view::View;

/// A take in progress.
pub struct Playing {
    pub take: Take,
    pub file: FileId,
    /// The document and the run that it began from.
    pub document: Document,
    pub before: Arc<Recording>,
    pub first_tick: u32,
    /// It is there while the target plays a mission that has not ended before the take.
    pub referee: Option<Referee>,
    /// Time stands still until the first key, and again after Space.
    pub paused: bool,
    pub crouching: bool,
    /// The way that the pointer leads, while its button is held.
    pub led: Option<Vec2>,
    /// The part of a tick that has passed and is not played yet.
    pub owed: f32,
    /// Where the canvas and the Stop button were last drawn, to tell what a click means.
    pub view: Cell<Option<View>>,
    pub stop_button: Cell<Rect>,
}

impl Playing {
    /// When a guard first detected the player in this take. One who was only told does not count if another saw.
    pub fn first_spotting(&self) -> Option<&Event> {
        let (run, player) = (self.take.recording(), self.take.target());
        let events = run.events_in(self.first_tick + 1..run.ticks() + 1);
        events.iter().filter(|event| event.detected() == Some(player)).min_by_key(|event| event.is_hearsay())
    }
}

impl Session {
    pub(crate) fn playing(&self) -> Option<&Playing> {
        let Showing::Take(playing) = &self.showing else { return None };
        Some(playing)
    }

    pub(crate) fn playing_mut(&mut self) -> Option<&mut Playing> {
        let Showing::Take(playing) = &mut self.showing else { return None };
        Some(playing)
    }

    pub(crate) fn begin_take(&mut self, playing: Playing) {
        self.pick(Vec::new());
        self.select_target(Some(playing.take.target()));
        self.show_run(Arc::new(playing.take.recording().clone()), playing.first_tick);
        self.showing = Showing::Take(Box::new(playing));
    }

    /// Ends the take in progress, if there is one. One in which no time passed changes nothing.
    pub(crate) fn end_take(&mut self) {
        let Some(scenario) = self.playing().map(|playing| playing.file.clone()) else { return };
        let Showing::Take(playing) = std::mem::replace(&mut self.showing, Showing::Scenario(scenario)) else {
            return;
        };
        let spotting = playing.first_spotting().cloned();
        let Playing { take, before, first_tick, referee, .. } = *playing;
        let (name, tick) = (take.target().clone(), take.recording().ticks());
        self.review_again();
        if tick <= first_tick {
            return self.show_run(before, tick);
        }
        let run = Arc::new(take.finish());
        self.show_run(Arc::clone(&run), tick);
        let Some(take) = self.keep_take(&run, &name) else { return };
        let seconds = run.stage().seconds(tick - first_tick);
        self.set_status(format!(
            "Recorded {seconds:.1} s as the script of {name}, and kept it as \"{take}\""
        ));
        if let Some(referee) = referee.filter(|referee| referee.ending.is_some()) {
            self.mission.played = Some(Played { take, referee });
        } else if let Some(event) = spotting {
            self.go_to_event(&event);
            self.show_pane(Pane::Why);
        }
    }

    /// Gives a target of the scenario the script that it has in `run`, in one undo step. Returns the take's name.
    fn keep_take(&self, run: &Recording, target: &str) -> Option<Name> {
        let (played, mut name) = (run.stage().def().targets.iter().find(|it| it.name == target)?, None);
        let edited = self.with_steered(played, |own| {
            own.switch_script(played.script.clone());
            name = Some(own.keep_script("take"));
        });
        self.end_gesture();
        self.edit("Record a take", edited);
        self.end_gesture();
        name
    }
}
