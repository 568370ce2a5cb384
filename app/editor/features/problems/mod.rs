use eframe::egui::{
    AtomExt, Button, RichText, ScrollArea, TextFormat, TextWrapMode, Ui, text::LayoutJob, vec2,
};
use egui_phosphor::regular as icon;
use lookout_schema::Diagnostic;

use crate::editor::{
    session::Session,
    ui::{theme, widgets},
};

/// Up to this many problems are shown whole. A longer list has a line for each, which is quick to scroll.
const MOST_WRAPPED: usize = 100;

/// The same list that `lookout check` prints, each entry a click from its place.
pub fn show(ui: &mut Ui, session: &Session) {
    // The runs of the checks find the problems of scenarios that are not open.
    if !session.checks.watching {
        session.queue(|session| session.checks.watching = true);
    }
    let problems = session.problems();
    if problems.is_empty() {
        return widgets::empty_pane(ui, &format!("{} No problems in this project.", icon::CHECK));
    }
    let list = ScrollArea::vertical().auto_shrink(false);
    if problems.len() <= MOST_WRAPPED {
        list.show(ui, |ui| problems.iter().for_each(|problem| row(ui, session, problem, TextWrapMode::Wrap)));
    } else {
        list.show_rows(ui, theme::ROW, problems.len(), |ui, rows| {
            problems[rows].iter().for_each(|problem| row(ui, session, problem, TextWrapMode::Truncate));
        });
    }
}

fn row(ui: &mut Ui, session: &Session, problem: &Diagnostic, wrap: TextWrapMode) {
    let palette = theme::of(ui);
    let (glyph, colour) =
        if problem.is_error() { (icon::X_CIRCLE, palette.error) } else { (icon::WARNING, palette.warning) };
    let file = session.document().file_of(problem).map_or_else(|| problem.file.clone(), |id| id.to_string());
    let mut text = LayoutJob::default();
    for (words, colour) in [
        (file, palette.strong),
        (format!("line {}", problem.line), palette.weak),
        (problem.message.replace('`', "\""), palette.text),
    ] {
        text.append(&format!("{words}  "), 0.0, TextFormat::simple(theme::BODY, colour));
    }
    let row = Button::selectable(false, (RichText::new(glyph).color(colour), text.atom_shrink(true)));
    let row = row.right_text("").wrap_mode(wrap).min_size(vec2(ui.available_width(), theme::ROW));
    if ui.add(row).on_hover_text(problem.to_string()).clicked() {
        session.go_to_problem(problem);
    }
}
