//! The dialog that makes a scenario of a game's run, and says first how true to the game it is.

use eframe::egui::{RichText, Ui};
use egui_phosphor::regular as icon;
use lookout_project::Kind;
use lookout_sim::playtest::{Reenactment, Stretch};

use crate::{
    editor::{
        session::{Dialog, Flow, Session},
        ui::{
            background::Background,
            theme,
            widgets::{self, Choice, buttons, text_field},
        },
    },
    text::{explain::checks, playtest},
};

pub struct MakeScenario {
    work: Background<Stretch, Reenactment>,
    name: String,
    as_check: bool,
    /// Worked out once the scenario is.
    notes: Option<Vec<String>>,
}

impl MakeScenario {
    /// Of the loop if there is one, and else of the spotting at the playhead.
    pub fn ask(session: &Session) {
        let Some(recording) = session.recording() else { return };
        let stage = recording.stage();
        let stretch = match &session.playback.looped {
            Some(looped) => Stretch::Ticks(stage.tick_at(looped.start)..=stage.tick_at(looped.end)),
            None => Stretch::Around(session.playback.tick(&recording)),
        };
        let mut work = Background::default();
        work.start(&session.ctx, stretch, move |stretch, progress| {
            Reenactment::of(&recording, stretch, progress)
        });
        let name = session.document().free_name(Kind::Scenario, "playtest");
        session.ask(Self { work, name, as_check: false, notes: None });
    }

    fn make(&self, session: &Session, made: &Reenactment) {
        let mut made = made.clone();
        made.def.checks.extend(self.as_check.then_some(made.check()));
        let adopted = match session.document().with_reenactment(self.name.trim(), &made) {
            Ok(adopted) => adopted,
            Err(why) => return session.tell("No scenario was made", vec![why]),
        };
        session.end_gesture();
        session.edit("Make a scenario of the game", Ok(adopted.document));
        session.end_gesture();
        session.open_file(&adopted.scenario);
        session.set_status(playtest::comparison(&made));
        if let Some(spotted) = made.in_run.or(made.in_game) {
            session.select_guard(&spotted.guard);
            session.queue(move |session| session.playback.seconds = spotted.seconds);
        }
    }
}

impl Dialog for MakeScenario {
    fn title(&self) -> String {
        "Make this a scenario".to_owned()
    }

    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow {
        self.work.poll();
        let Some(made) = self.work.answer().map(|(_, made)| made.clone()) else {
            if self.work.is_running() {
                ui.weak("Retracing the route, and running it against the game…");
            }
            let cancelled = self.work.progress(ui);
            let closed = !self.work.is_running() && buttons(ui, "OK", true, &[]).is_some();
            return if cancelled || closed { Flow::Close } else { Flow::Stay };
        };
        let (palette, document) = (theme::of(ui), session.document());
        ui.label(playtest::contents(&made));
        let is_true = playtest::is_true_to_the_game(&made);
        let (glyph, colour) =
            if is_true { (icon::CHECK, palette.good) } else { (icon::WARNING, palette.warning) };
        widgets::banner(ui, colour, |ui| ui.label(format!("{glyph} {}", playtest::comparison(&made))));
        let notes = self.notes.get_or_insert_with(|| {
            let adopted = document.with_reenactment(&self.name, &made);
            playtest::notes(&made, &adopted.map(|it| it.brought).unwrap_or_default())
        });
        notes.iter().for_each(|note| _ = ui.label(RichText::new(note).weak()));
        text_field(ui, &mut self.name, "Name", f32::INFINITY);
        let fault = document.check_name(Kind::Scenario, self.name.trim()).err();
        if let Some(fault) = &fault {
            ui.colored_label(palette.error, fault);
        }
        let check = format!("Keep it as a check that {}", checks::expectation(&made.check().expect));
        widgets::named(ui.checkbox(&mut self.as_check, check), "Keep it as a check");
        match buttons(ui, "Make the scenario", fault.is_none(), &["Cancel"]) {
            None => return Flow::Stay,
            Some(Choice::Main) => self.make(session, &made),
            Some(Choice::Other(_)) => {}
        }
        Flow::Close
    }
}
