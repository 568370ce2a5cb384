//! What a click on an event does, in the list and on the timeline alike.

use eframe::egui::{Response, Ui};
use egui_phosphor::regular as icon;
use lookout_sim::{Event, Recording};

use crate::{editor::Session, words};

const MOST_SUBMENUS: usize = 12;

/// A click goes to `main`. A right click offers the menu of each event that the widget stands for.
pub fn respond(response: &Response, session: &mut Session, run: &Recording, main: &Event, all: &[&Event]) {
    if response.hovered() {
        session.hover.set(&main.who);
    }
    if response.clicked() {
        go_to(session, run, main);
    }
    response.context_menu(|ui| match all {
        [only] => menu(ui, session, run, only),
        several => {
            for event in several.iter().take(MOST_SUBMENUS) {
                ui.menu_button(words::sentence(event, run), |ui| menu(ui, session, run, event));
            }
        }
    });
}

fn go_to(session: &mut Session, recording: &Recording, event: &Event) {
    session.playback.go_to(event.tick, recording);
    if session.guard.as_ref() != Some(&event.who) && recording.latest().guard(&event.who).is_some() {
        session.select_guard(&event.who);
    }
}

/// The right-click menu of one event.
fn menu(ui: &mut Ui, session: &mut Session, recording: &Recording, event: &Event) {
    if ui.button(format!("{} Go to this moment", icon::MAP_PIN)).clicked() {
        go_to(session, recording, event);
    }
    if ui.button(format!("{} Loop round it", icon::REPEAT)).clicked() {
        session.playback.loop_round(event.tick, recording);
    }
    if ui.button(format!("{} Copy as text", icon::COPY)).clicked() {
        let seconds = recording.stage().seconds(event.tick);
        ui.ctx().copy_text(format!("{seconds:.2} s: {}", words::sentence(event, recording)));
    }
}
