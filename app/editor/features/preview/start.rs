//! What the preview shows while no scenario is open: the ways to get one.

use eframe::egui::{Button, RichText, Ui, vec2};

use crate::editor::{
    features::{import, project_tree::commands},
    session::Session,
    ui::{theme, widgets},
};

const BUTTON_WIDTH: f32 = 240.0;
/// About what the heading, the advice and the buttons take.
const HEIGHT: f32 = 240.0;

pub(super) fn show(ui: &mut Ui, session: &Session) {
    ui.add_space(((ui.available_height() - HEIGHT) / 2.0).max(0.0));
    ui.vertical_centered(|ui| {
        ui.label(RichText::new(format!("{} has no scenario yet", session.project_name())).heading().strong());
        ui.weak(
            "The grey files in the project are built in.\nUse them as they are, or change one to get a copy.",
        );
        for command in [import::LINK_LEVEL, commands::NEW_SCENARIO, commands::NEW_PRESET] {
            ui.add_space(theme::GAP);
            let button = Button::new(format!("{}  {}", command.glyph, command.label));
            let button = ui.add_sized(vec2(BUTTON_WIDTH, 1.4 * theme::ROW), button);
            if widgets::named(button, command.label).on_hover_text(command.tip).clicked() {
                (command.run)(session);
            }
        }
    });
}
