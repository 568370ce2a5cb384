//! The menu bar's button that lists the running games, and those that were refused.

use eframe::egui::{Button, Label, Popup, RichText, Ui};
use egui_phosphor::regular as icon;

use super::DEVICES;
use crate::{
    editor::{
        session::{Session, command::menu_item},
        ui::{theme, widgets},
    },
    text::words::count,
};

const WIDTH: f32 = 340.0;

pub fn button(ui: &mut Ui, session: &Session) {
    let (games, palette) = (&session.games, theme::of(ui));
    let has_trouble = games.failure.is_some() || !games.refusals.is_empty();
    let (text, colour) = match (games.running.len(), has_trouble) {
        (0, false) => (icon::BROADCAST.to_owned(), palette.text),
        (0, true) => (format!("{} {}", icon::BROADCAST, icon::WARNING), palette.warning),
        (running, _) => {
            let colour = if has_trouble { palette.warning } else { palette.good };
            (format!("{} {}", icon::BROADCAST, count(running, "game")), colour)
        }
    };
    let button = widgets::named(ui.button(RichText::new(text).color(colour)), "Running games");
    let button =
        button.on_hover_text(format!("{} to watch and tune", count(games.running.len(), "running game")));
    Popup::menu(&button).width(WIDTH).show(|ui| menu(ui, session));
}

fn menu(ui: &mut Ui, session: &Session) {
    let (games, palette) = (&session.games, theme::of(ui));
    ui.set_max_width(WIDTH);
    for game in &games.running {
        let (name, is_tuned) = (games.label(game), session.tuned().is_some_and(|it| it.game == *game));
        let place = if game.address().is_loopback() { String::new() } else { game.address().to_string() };
        let row =
            Button::selectable(is_tuned, format!("{}  {name}", icon::GAME_CONTROLLER)).right_text(place);
        if widgets::named(ui.add(row.truncate()), &format!("Watch {name}")).clicked() {
            session.watch(game);
        }
    }
    if let Some(failure) = &games.failure {
        ui.add(Label::new(RichText::new(failure).color(palette.error)).wrap());
    } else if games.running.is_empty() {
        let advice =
            "No game is running. One that links to Lookout shows here by itself, whichever starts first.";
        ui.add(Label::new(RichText::new(advice).weak()).wrap());
    }
    if !games.refusals.is_empty() {
        ui.separator();
        for refusal in games.refusals.iter().rev() {
            ui.add(
                Label::new(RichText::new(format!("{} {refusal}", icon::WARNING)).color(palette.warning))
                    .wrap(),
            );
        }
        if ui.button("Clear the refusals").clicked() {
            session.queue(|session| session.games.refusals.clear());
        }
    }
    ui.separator();
    menu_item(ui, session, &DEVICES);
}
