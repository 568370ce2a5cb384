//! A game's capture in the editor. It stands in for a scenario's run, so every pane shows it as it is.

use std::path::Path;

use eframe::egui::{Label, RichText, Ui};
use egui_phosphor::regular as icon;

use crate::{
    capture,
    editor::{
        features::dialogs::PathPrompt,
        session::{Session, command::Command},
        ui::{theme, widgets},
    },
    text::words,
};

pub const OPEN: Command = Command::new(
    icon::CASSETTE_TAPE,
    "Open a capture…",
    "Replay what happened in the game, and ask why",
    |session| {
        let advice = "Type the path of the file that the game wrote, or drop it on the window.";
        PathPrompt::ask(session, "Open a capture", advice, rfd::FileDialog::pick_file, |session, path| {
            open(session, &path)
        })
    },
);

/// The project stays open, with any unsaved edits.
pub fn open(session: &Session, path: &Path) {
    match capture::open(path) {
        Ok(recording) => session.show_capture(path, recording),
        Err(fault) => session.tell("That could not be opened", vec![fault]),
    }
}

/// What stands in the preview's toolbar in place of a scenario's name and layers.
pub fn title(ui: &mut Ui, session: &Session) {
    let Some(name) = session.capture().map(|capture| &capture.name) else { return };
    ui.add(Label::new(RichText::new(format!("{} {name}", icon::CASSETTE_TAPE)).strong()).truncate());
    if widgets::icon_button(ui, icon::X, "Close the capture").clicked() {
        session.close_capture();
    }
}

pub fn description(ui: &mut Ui, session: &Session) {
    let Some(recording) = session.recording() else { return };
    let Some(start) = recording.stage().capture().map(|capture| capture.start()) else { return };
    let text = format!(
        "A capture from the game, from {} s on its clock. It holds no level, so cones are drawn uncut; \
         the rays are the game's own answers. Edits do not change it.",
        words::number(start.as_secs_f32())
    );
    ui.label(RichText::new(text).small().weak());
    if let Some(warning) = capture::warning(&recording) {
        widgets::banner(ui, theme::of(ui).warning, |ui| ui.label(warning));
    }
}
