//! The lines that both lists are made of.

use eframe::egui::{Align, Button, IntoAtoms, Layout, Response, RichText, Ui, vec2};

use crate::editor::ui::{theme, widgets};

/// One line that is filled from the right.
pub fn line(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), theme::ROW);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), contents);
}

/// Fills what is left of a line.
pub fn row<'a>(
    ui: &mut Ui,
    selected: bool,
    parts: impl IntoAtoms<'a>,
    aside: RichText,
    name: &str,
) -> Response {
    let button = Button::selectable(selected, parts).right_text(aside).truncate();
    let size = vec2(ui.available_width(), theme::ROW);
    widgets::named(
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(button.min_size(size))).inner,
        name,
    )
}
