//! What a click on an event does, in the list and on the timeline alike.

use eframe::egui::{Response, Ui};
use egui_phosphor::regular as icon;
use lookout_sim::{Event, Recording};

use crate::{
    editor::{
        features::checks,
        session::{Session, pane::Pane},
    },
    text::words,
};

const MOST_SUBMENUS: usize = 12;

/// A click goes to `main`. A right click offers the menu of each event that the widget stands for.
pub fn respond(response: &Response, session: &Session, run: &Recording, main: &Event, all: &[&Event]) {
    if response.hovered() {
        session.hover(&main.who);
    }
    if response.clicked() {
        session.go_to_event(main);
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

/// The right-click menu of one event.
fn menu(ui: &mut Ui, session: &Session, recording: &Recording, event: &Event) {
    if ui.button(format!("{} Go to this moment", icon::MAP_PIN)).clicked() {
        session.go_to_event(event);
    }
    if ui.button(format!("{} Why?", icon::QUESTION)).clicked() {
        session.go_to_event(event);
        session.show_pane(Pane::Why);
    }
    if ui.button(format!("{} Loop round it", icon::REPEAT)).clicked() {
        let tick = event.tick;
        session.steer(move |playback, run| playback.loop_round(tick, run));
    }
    if ui.button(format!("{} Copy as text", icon::COPY)).clicked() {
        let seconds = recording.stage().seconds(event.tick);
        ui.ctx().copy_text(format!("{seconds:.2} s: {}", words::sentence(event, recording)));
    }
    checks::event_menu(ui, session, recording, event);
}
