use eframe::egui::{AtomExt, Button, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;

use crate::editor::{
    session::Session,
    ui::{theme, widgets},
};

/// The same list that `lookout check` prints, each entry a click from its place.
pub fn show(ui: &mut Ui, session: &Session) {
    let problems = session.review.problems.clone();
    if problems.is_empty() {
        return widgets::empty_pane(ui, &format!("{} No problems in this project.", icon::CHECK));
    }
    let palette = theme::of(ui);
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW, problems.len(), |ui, rows| {
        for problem in &problems[rows] {
            let (glyph, colour) = if problem.is_error() {
                (icon::X_CIRCLE, palette.error)
            } else {
                (icon::WARNING, palette.warning)
            };
            let file =
                session.document().file_of(problem).map_or_else(|| problem.file.clone(), |id| id.to_string());
            let message = problem.message.replace('`', "\"");
            let row = Button::selectable(
                false,
                (RichText::new(glyph).color(colour), RichText::new(file).strong(), message.atom_shrink(true)),
            );
            let row = row.right_text(RichText::new(format!("line {}", problem.line)).weak()).truncate();
            if ui
                .add(row.min_size(vec2(ui.available_width(), theme::ROW)))
                .on_hover_text(problem.to_string())
                .clicked()
            {
                session.go_to_problem(problem);
            }
        }
    });
}
