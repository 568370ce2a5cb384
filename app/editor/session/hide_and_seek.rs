//! Hide and seek, whose places are marked on the preview, and the one hunt of it that is being watched.

use std::sync::Arc;

use lookout_project::Document;
use lookout_sim::analysis::{HideAndSeek, HideRules};

use super::{Playback, Session, Subject};
use crate::{analysis::edited_scenario, editor::ui::background::Background};

/// It lives in the session, because it stays on the preview while its controls are out of sight.
#[derive(Default)]
pub struct HideOverlay {
    /// Sweep, Rank and Solve play by them too.
    pub rules: HideRules,
    pub work: Background<(Subject, HideRules), HideAndSeek>,
    pub is_hidden: bool,
    /// The index of the round that the preview plays, and the document that does so.
    watched: Option<(usize, Document)>,
    /// The generation of the run that all this is about.
    showing: u64,
}

impl HideOverlay {
    pub fn watched(&self) -> Option<usize> {
        self.watched.as_ref().map(|(index, _)| *index)
    }

    pub(super) fn trial(&self) -> Option<Document> {
        self.watched.as_ref().map(|(_, document)| document.clone())
    }

    /// Takes in the answer, and leaves a hunt that no longer belongs to the scenario.
    pub(super) fn follow(session: &mut Session) {
        let showing = session.run.generation;
        if session.hide_and_seek.showing != showing {
            let mut rules = session.hide_and_seek.rules.clone();
            rules.squad = None;
            session.hide_and_seek = Self { rules, showing, ..Self::default() };
        }
        let was_running = session.hide_and_seek.work.is_running();
        session.hide_and_seek.work.poll();
        if was_running && !session.hide_and_seek.work.is_running() {
            session.hide_and_seek.watched = None;
            session.ctx.request_repaint();
        }
        if session.hiding_places().is_none() {
            session.hide_and_seek.watched = None;
        }
    }
}

impl Session {
    /// The latest game, while it is true of the scenario as it is now.
    pub(crate) fn hide_and_seek(&self) -> Option<&Arc<HideAndSeek>> {
        let ((asked, _), game) = self.hide_and_seek.work.answer()?;
        (Subject::of(self).as_ref() == Some(asked)).then_some(game)
    }

    /// The same, while it is marked on the preview.
    pub(crate) fn hiding_places(&self) -> Option<&Arc<HideAndSeek>> {
        self.hide_and_seek().filter(|_| !self.hide_and_seek.is_hidden && self.playing().is_none())
    }

    pub(crate) fn play_hide_and_seek(&self) {
        self.queue(|session| {
            let Some(subject) = Subject::of(session) else { return };
            let overlay = &mut session.hide_and_seek;
            (overlay.is_hidden, overlay.watched) = (false, None);
            overlay.work.start(
                &session.ctx,
                (subject, overlay.rules.clone()),
                |(subject, rules), progress| HideAndSeek::play(&*subject.stage()?, rules, progress),
            );
        });
    }

    /// Has the preview play one hunt from the alarm on, or with `None` the scenario again. Nothing is edited.
    pub(crate) fn watch_hunt(&self, index: Option<usize>) {
        self.queue(move |session| {
            session.hide_and_seek.watched = None;
            session.playback.playing = false;
            let Some((game, scenario)) = session.hide_and_seek().cloned().zip(session.scenario()) else {
                return;
            };
            let Some((index, round)) = index.and_then(|index| Some((index, game.rounds.get(index)?))) else {
                return;
            };
            match edited_scenario(session.document(), scenario, |def| game.write_round(round, def)) {
                Ok(document) => {
                    (session.hide_and_seek.watched, session.hide_and_seek.is_hidden) =
                        (Some((index, document)), false);
                    session.run.seed = None;
                    let (seconds, speed) = (game.alarm.into(), session.playback.speed);
                    session.playback = Playback { seconds, playing: true, speed, ..Playback::default() };
                }
                Err(why) => session.tell("That hunt cannot be shown", vec![why]),
            }
        });
    }
}
