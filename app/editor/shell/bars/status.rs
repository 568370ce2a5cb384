use eframe::egui::{Align, Label, Layout, RichText, Ui};
use egui_phosphor::regular as icon;

use crate::{
    editor::{
        features::{
            checks,
            saving::{self, Next},
        },
        session::{Session, pane::Pane},
        shell::commands,
        ui::{theme, widgets},
    },
    text::words::count,
};

const WELCOME: &str =
    "Stock project. Space plays, and Ctrl+P finds any command. Change anything; you can save a copy.";

pub fn show(ui: &mut Ui, session: &Session) {
    let palette = theme::of(ui);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0 * theme::GAP;
        match (session.project.root(), session.project.unsaved().len()) {
            (None, 0) => {
                ui.weak(widgets::key_hint(ui, WELCOME));
                way_back(ui, session);
            }
            (None, _) => {
                ui.colored_label(
                    palette.warning,
                    "The stock project is built in, so your edits are not saved anywhere yet.",
                );
                if widgets::primary_button(ui, true, commands::SAVE_AS.label).clicked() {
                    (commands::SAVE_AS.run)(session);
                }
            }
            (Some(_), 0) => drop(ui.weak(format!("{} Saved", icon::CHECK))),
            (Some(_), unsaved) => drop(ui.colored_label(palette.warning, count(unsaved, "unsaved file"))),
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let problems = session.problems();
            let errors = problems.iter().filter(|problem| problem.is_error()).count();
            let link =
                |ui: &mut Ui, text: String, colour| ui.link(RichText::new(text).color(colour)).clicked();
            let warnings = problems.len() - errors;
            for (number, noun, glyph, colour) in [
                (errors, "error", icon::X_CIRCLE, palette.error),
                (warnings, "warning", icon::WARNING, palette.warning),
            ] {
                if number > 0 && link(ui, format!("{glyph} {}", count(number, noun)), colour) {
                    session.show_pane(Pane::Problems);
                }
            }
            checks::status(ui, session);
            let stale = session.review.stale_exports;
            if stale > 0
                && link(ui, format!("{} {}", icon::EXPORT, count(stale, "stale export")), palette.warning)
            {
                (commands::EXPORT_SETTINGS.run)(session);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(&session.window.status).weak()).truncate())
            });
        });
    });
}

/// A link to the last project. The stock project looks like a copy of it, so a designer may not notice the switch.
fn way_back(ui: &mut Ui, session: &Session) -> Option<()> {
    let last = session.preferences.recent_projects.first()?.clone();
    let link = ui.link(format!("Reopen {}", last.file_name()?.display()));
    link.on_hover_text(last.display().to_string())
        .clicked()
        .then(|| saving::after_saving(session, Next::Open(last)))
}
