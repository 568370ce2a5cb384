//! The bars above and below the panes.

mod menu;
mod scrubber;
mod status;
mod transport;
mod workspaces;

use eframe::egui::{self, Align, Layout, Margin, Panel, Ui};

use super::commands;
use crate::editor::{
    features::live,
    session::Session,
    ui::{theme, widgets},
};

pub fn show(ui: &mut Ui, session: &Session) {
    let frame =
        egui::Frame::new().fill(theme::of(ui).panel).inner_margin(Margin::symmetric(theme::PANE_MARGIN, 4));
    Panel::top("menu bar").frame(frame).show_separator_line(false).show(ui, |ui| {
        // The row is as high as its highest part from the start, so that all of it lines up.
        ui.spacing_mut().interact_size.y = theme::ROW + 2.0;
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().interact_size.y = theme::ROW - 2.0;

            menu::show(ui, session);
            ui.add_space(theme::GAP);
            workspaces::show(ui, session);
            ui.add_space(2.0 * theme::GAP);
            transport::show(ui, session);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                export_buttons(ui, session);
                live::list::button(ui, session);
                scrubber::show(ui, session);
            });
        });
    });
    if let Some(tuned) = session.tuned() {
        let frame = frame.fill(theme::of(ui).popup);
        Panel::top("game bar")
            .frame(frame)
            .show_separator_line(false)
            .show(ui, |ui| live::bar::show(ui, session, tuned));
    }
    Panel::bottom("status bar")
        .frame(frame.fill(theme::of(ui).recess).inner_margin(Margin::symmetric(theme::PANE_MARGIN, 2)))
        .show_separator_line(false)
        .show(ui, |ui| status::show(ui, session));
}

fn export_buttons(ui: &mut Ui, session: &Session) {
    let (export, settings) = (commands::EXPORT, commands::EXPORT_SETTINGS);
    if widgets::icon_button(ui, settings.glyph, settings.label).clicked() {
        (settings.run)(session);
    }
    ui.spacing_mut().button_padding.x = 10.0;
    let button = widgets::primary_button(ui, true, &format!("{} {}", export.glyph, export.label));
    if widgets::named(button, export.label).on_hover_text(export.tooltip(ui.ctx())).clicked() {
        (export.run)(session);
    }
}
