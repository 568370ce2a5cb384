//! The bar of the game that is being tuned. It is in every workspace, since an edit in any of them reaches the game.

use eframe::egui::{Align, Button, Color32, Label, Layout, Popup, PopupCloseBehavior, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lookout_project::Kind;
use lookout_runtime::link::{Ending, Playback};
use lookout_schema::Name;

use super::{NOW, PAUSE, STEP, tuning};
use crate::{
    editor::{
        features::capture::MAKE_SCENARIO,
        session::{
            Session, Tuned,
            command::{Command, run_by},
        },
        ui::{theme, widgets},
    },
    text::words,
};

/// In a narrower bar, buttons are only glyphs.
const ROOM_FOR_WORDS: f32 = 1200.0;
const NAME_WIDTH: f32 = 240.0;
/// With more seconds than this still to replay, what is on screen is not the present.
const LAG: f64 = 1.0;
/// The state keeps this width, so that the buttons after it never move.
const STATE_WIDTH: f32 = 104.0;

pub fn show(ui: &mut Ui, session: &Session, tuned: &Tuned) {
    let has_room = ui.available_width() >= ROOM_FOR_WORDS;
    let button = |ui: &mut Ui, command: &Command, glyph: &str, words: &str| {
        let text = if has_room { format!("{glyph} {words}") } else { glyph.to_owned() };
        let least = vec2(if has_room { 78.0 } else { 0.0 }, 0.0);
        run_by(ui, session, command, Button::new(text).min_size(least));
    };
    ui.horizontal(|ui| {
        ui.set_height(theme::ROW);
        let (glyph, state, colour, more) = state(ui, session, tuned);
        ui.scope(|ui| {
            ui.set_max_width(NAME_WIDTH.min(ui.available_width() / 6.0));
            let name = format!("{} {}", icon::GAME_CONTROLLER, session.games.label(&tuned.game));
            ui.add(Label::new(RichText::new(name).strong()).truncate());
        });
        ui.scope(|ui| {
            ui.set_width(STATE_WIDTH);
            let label =
                ui.add(Label::new(RichText::new(format!("{glyph} {state}")).color(colour)).truncate());
            label.on_hover_text(more);
        });
        match tuned.status.playback {
            Playback::Running => button(ui, &PAUSE, PAUSE.glyph, "Pause"),
            Playback::Pausing | Playback::Paused => button(ui, &PAUSE, icon::PLAY_CIRCLE, "Resume"),
        }
        button(ui, &STEP, STEP.glyph, "Step");
        button(ui, &NOW, NOW.glyph, NOW.label);
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::icon_button(ui, icon::X, "Stop tuning the game").clicked() {
                session.stop_tuning();
            }
            if session.live().is_some() {
                button(ui, &MAKE_SCENARIO, MAKE_SCENARIO.glyph, MAKE_SCENARIO.label);
            }
            ui.add_enabled_ui(!tuned.has_ended(), |ui| layers(ui, session, tuned));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| tuning::summary(ui, session, tuned));
        });
    });
}

/// A glyph, a word, its colour, and a sentence.
fn state(ui: &Ui, session: &Session, tuned: &Tuned) -> (&'static str, String, Color32, String) {
    let palette = theme::of(ui);
    let says = |glyph, word: &str, colour, more: &str| (glyph, word.to_owned(), colour, more.to_owned());
    let behind = session
        .recording()
        .map_or(0.0, |run| run.stage().seconds(run.stage().ticks()) - session.playback.seconds);
    match (&tuned.status.ended, tuned.status.playback) {
        (Some(ending), _) => {
            let colour = if *ending == Ending::Closed { palette.weak } else { palette.error };
            says(icon::PLUGS, "Disconnected", colour, &words::message(&format!("the game {ending}")))
        }
        (None, Playback::Paused) => says(icon::PAUSE, "Paused", palette.warning, "The game stands still"),
        (None, Playback::Pausing) => {
            let more = "The game has been asked to pause. One that never asks whether it is paused runs on";
            says(icon::HOURGLASS, "Asked to pause", palette.warning, more)
        }
        _ if session.live().is_none() => says(
            icon::PLUGS_CONNECTED,
            "Not on show",
            palette.text,
            "The game is running, and still gets your edits",
        ),
        _ if session.playback.following && behind > LAG => says(
            icon::FAST_FORWARD,
            "Catching up",
            palette.text,
            "The editor is replaying what the game has done so far",
        ),
        _ if session.playback.following => {
            says(icon::BROADCAST, "Live", palette.good, "This is the game as it plays")
        }
        _ => says(icon::REWIND, &format!("{behind:.0} s ago"), palette.text, "The game goes on meanwhile"),
    }
}

fn layers(ui: &mut Ui, session: &Session, tuned: &Tuned) {
    let on = tuned.layers_on();
    let text = match &on[..] {
        [] => "No layer".to_owned(),
        [only] if only.len() <= 16 => only.to_string(),
        several => words::count(several.len(), "layer"),
    };
    let (text, tip) = match tuned.is_trying_layers() {
        true => (
            RichText::new(format!("{} {text}", icon::FLASK)).color(theme::of(ui).warning),
            "These layers are only being tried: the game chooses its own when it runs without the editor",
        ),
        false => (
            RichText::new(format!("{} {text}", icon::STACK)),
            "Switch the layers that are over every guard of the game",
        ),
    };
    let button = widgets::named(ui.button(text), "The game's layers").on_hover_text(tip);
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let own = session.document().available(Kind::Layer);
        let mut names = Vec::from_iter(own.iter().map(|layer| Name::from(layer.name())).chain(on.clone()));
        names.sort_by_key(|name| name.to_lowercase());
        names.dedup();
        for name in names {
            let chip = ui.selectable_label(on.contains(&name), name.as_str());
            if widgets::named(chip, &format!("Play with {name}")).clicked() {
                session.toggle_game_layer(&name);
            }
        }
    });
}
