//! What the game has confirmed of each preset and layer, and which changes are only being tried.

use eframe::egui::{Button, Color32, Label, Popup, PopupCloseBehavior, RichText, Ui};
use egui_phosphor::regular as icon;
use lookout_project::{Standing, TuningRow};

use crate::{
    editor::{
        session::{Session, Tuned},
        ui::{theme, widgets},
    },
    text::{playtest, words},
};

const WIDTH: f32 = 520.0;
const MOST_CHANGES: usize = 8;

/// One line about the file that matters most now. It opens the list of them all.
pub(super) fn summary(ui: &mut Ui, session: &Session, tuned: &Tuned) {
    let (rows, selected) = (tuned.tuning.rows(), session.selection.file());
    let is_selected =
        |row: &TuningRow| row.file.as_ref().zip(selected).is_some_and(|(a, b)| a.editable() == b.editable());
    let weight = |row: &&TuningRow| {
        (matches!(row.standing, Standing::Invalid(_)), !row.changes.is_empty(), is_selected(row))
    };
    let Some(row) = rows.iter().rev().max_by_key(weight) else {
        ui.weak("The game has no guard yet.");
        return;
    };
    let (glyph, colour, mut line) = standing(ui, session, tuned, row);
    let changes: usize = rows.iter().map(|row| row.changes.len()).sum();
    if let Some(first) = row.changes.first().filter(|_| !matches!(row.standing, Standing::Invalid(_))) {
        let more = if changes > 1 { format!(", and {} more", changes - 1) } else { String::new() };
        line = format!("{line}: {}{more}", playtest::change(first));
    }
    let name = format!("{} {} {line}", row.in_game.name, short(row));
    let parts = (
        RichText::new(glyph).color(colour),
        RichText::new(row.in_game.name.as_str()).strong(),
        RichText::new(short(row)).monospace().weak(),
        RichText::new(line).color(colour),
    );
    let button = widgets::named(ui.add(Button::new(parts).frame_when_inactive(false).truncate()), &name);
    let button =
        button.on_hover_text("The revision that the game has confirmed. Click for every preset and layer");
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).width(WIDTH).show(|ui| {
        ui.set_width(WIDTH);
        widgets::menu_list(ui).show(ui, |ui| {
            rows.iter().for_each(|row| details(ui, session, tuned, row));
        });
    });
}

/// The first half of the revision, which an export's header has whole.
fn short(row: &TuningRow) -> String {
    format!("{:08x}", row.in_game.revision >> 32)
}

fn standing(ui: &Ui, session: &Session, tuned: &Tuned, row: &TuningRow) -> (&'static str, Color32, String) {
    let palette = theme::of(ui);
    let (glyph, colour, text) = match &row.standing {
        _ if tuned.has_ended() => {
            (icon::PLUGS, palette.text, "Your edits are kept, and sent when the game is back")
        }
        Standing::Same => (icon::CHECK, palette.good, "The game has it as the project does"),
        Standing::Sent => (icon::HOURGLASS, palette.warning, "Sent; the game confirms at its next step"),
        Standing::Differs => (icon::NOT_EQUALS, palette.warning, "The game's is not the project's"),
        Standing::Missing => (icon::QUESTION, palette.weak, "Not in this project, so it cannot be tuned"),
        Standing::Invalid(error) => {
            return (icon::X_CIRCLE, palette.error, format!("Not sent: {}", words::message(error)));
        }
        // A part or a parent may hold the edit, so any unsaved preset or layer counts.
        Standing::Tried if session.has_unsaved_tuning() => {
            (icon::FLASK, palette.warning, "Only being tried, not saved")
        }
        Standing::Tried
            if session.review.stale_exports > 0 || session.document().settings().exports.is_empty() =>
        {
            (icon::FLASK, palette.warning, "Only being tried, saved but not exported")
        }
        Standing::Tried => (icon::CHECK, palette.good, "Saved and exported"),
    };
    (glyph, colour, text.to_owned())
}

fn details(ui: &mut Ui, session: &Session, tuned: &Tuned, row: &TuningRow) {
    let ((glyph, colour, line), name) = (standing(ui, session, tuned, row), &row.in_game.name);
    ui.horizontal(|ui| {
        let title = format!("{} {name}", widgets::kind_glyph(row.in_game.kind));
        match &row.file {
            Some(file) if ui.link(&title).clicked() => session.go_to_file(file),
            Some(_) => {}
            None => _ = ui.label(title),
        }
        ui.label(RichText::new(format!("{:016x}", row.in_game.revision)).monospace().weak());
        if row.standing == Standing::Differs && !tuned.has_ended() {
            let send = widgets::named(
                widgets::primary_button(ui, true, "Send the project's"),
                &format!("Send the project's {name}"),
            );
            if send.clicked() {
                session.send_to_game(&row.in_game);
            }
        }
    });
    ui.indent(("tuning", row.in_game.kind, name), |ui| {
        ui.add(Label::new(RichText::new(format!("{glyph} {line}")).color(colour)).wrap());
        row.changes.iter().take(MOST_CHANGES).for_each(|change| _ = ui.label(playtest::change(change)));
        if row.changes.len() > MOST_CHANGES {
            ui.weak(format!("and {} more", row.changes.len() - MOST_CHANGES));
        }
    });
    ui.add_space(theme::GAP);
}
