//! A game's run in the editor, captured or live. It stands in for a scenario's, so every pane shows it as it is.

mod make_scenario;

use std::path::Path;

use eframe::egui::{Button, Label, RichText, Ui};
use egui_phosphor::regular as icon;
use lookout_sim::Spotting;

use crate::{
    capture,
    editor::{
        features::dialogs::PathPrompt,
        session::{
            Session, Workspace,
            command::{Command, run_by},
            pane::Pane,
        },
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
pub const MAKE_SCENARIO: Command = Command::new(
    icon::FILM_SLATE,
    "Make this a scenario…",
    "Turn the level, the guards and the player's real route into a scenario, to see what a change would have done",
    make_scenario::MakeScenario::ask,
)
.when(|session| session.shows_a_game() && session.recording().is_some());

/// The project stays open, with any unsaved edits.
pub fn open(session: &Session, path: &Path) {
    if show(session, path) {
        session.show_pane(Pane::Timeline);
    }
}

/// Opens it at one of its spottings.
pub fn open_at(session: &Session, path: &Path, spotting: &Spotting) {
    if show(session, path) {
        session.seek(spotting.tick);
        session.select_guard(&spotting.guard);
        session.select_target(Some(&spotting.target));
    }
}

/// Returns whether it could be read.
fn show(session: &Session, path: &Path) -> bool {
    match capture::open(path) {
        Ok(recording) => session.show_capture(path, recording),
        Err(fault) => {
            session.tell("That could not be opened", vec![fault]);
            return false;
        }
    }
    session.open_workspace(Workspace::Review);
    session.show_pane(Pane::Preview);
    session.show_pane(Pane::Why);
    true
}

/// What stands in the preview's toolbar in place of a scenario's name and layers.
pub fn title(ui: &mut Ui, session: &Session) {
    let name = |ui: &mut Ui, glyph: &str, name: &str| {
        ui.add(Label::new(RichText::new(format!("{glyph} {name}")).strong()).truncate());
    };
    if let Some(capture) = session.capture() {
        name(ui, icon::CASSETTE_TAPE, &capture.name);
        if widgets::icon_button(ui, icon::X, "Close the capture").clicked() {
            session.close_game();
        }
    } else if let Some(tuned) = session.tuned() {
        name(ui, icon::GAME_CONTROLLER, tuned.game.name());
    }
}

pub fn description(ui: &mut Ui, session: &Session) {
    let Some(recording) = session.recording() else {
        ui.label(RichText::new("Waiting for the game's first step.").small().weak());
        return;
    };
    let Some(start) = recording.stage().capture().map(|capture| capture.start()) else { return };
    let outline = match recording.latest().world().outline().is_empty() {
        true => "The game gave no outline, so cones are drawn uncut; the rays are its own answers.",
        false => "Cones are cut by the game's outline; the rays are its own answers.",
    };
    if session.capture().is_some() {
        let start = words::number(start.as_secs_f32());
        let text =
            format!("A capture, from {start} s on the game's clock. {outline} Edits do not change it.");
        ui.label(RichText::new(text).small().weak());
        let button = Button::new(format!("{} {}", MAKE_SCENARIO.glyph, MAKE_SCENARIO.label));
        run_by(ui, session, &MAKE_SCENARIO, button);
    } else {
        ui.label(RichText::new(outline).small().weak());
    }
    if let Some(warning) = capture::warning(&recording) {
        widgets::banner(ui, theme::of(ui).warning, |ui| ui.label(warning));
    }
}
