//! A preset as three node graphs: the overview, the curve graphs and the state machine.
//!
//! Each is a [`canvas::Diagram`]: it turns the preset into cards and wires, and says what a gesture means.
//! The canvas does the rest. Everything on it is known by its path in the preset.

mod canvas;
mod clipboard;
mod curves;
mod flow;
mod geometry;
mod grouping;
mod live;
mod machine;
mod overview;
mod subject;
mod wiring;

pub use curves::CurvesPane;
use eframe::egui::{self, Ui};
pub use machine::{MachinePane, details};
pub use overview::OverviewPane;

use self::subject::Subject;
use crate::editor::{
    session::Session,
    ui::{theme, widgets},
};

/// Draws the inspector, which itself draws some of a graph's parts.
type Inspector<'a> = &'a mut dyn FnMut(&mut Ui, &Session);

/// The preset to draw. Without one, the pane says what to do.
fn subject_or_advice(ui: &mut Ui, session: &Session) -> Option<Subject> {
    let subject = Subject::of(session);
    if subject.is_none() {
        widgets::empty_pane(ui, "Pick a guard in the preview, or a preset that can be read in the project.");
    }
    subject
}

/// A maximised pane hides the inspector, so it brings its own.
fn inspector_if_maximised(ui: &mut Ui, session: &Session, inspector: Inspector) {
    if session.window.maximised {
        side_panel(ui, "inspector", 340.0, |ui| inspector(ui, session));
    }
}

fn side_panel(ui: &mut Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(theme::of(ui).panel).inner_margin(theme::PANE_MARGIN);
    let widest = (ui.available_width() * 0.7).max(200.0);
    let panel = egui::Panel::right(ui.id().with(name)).frame(frame).resizable(true);
    panel.default_size(width).size_range(200.0..=widest).show(ui, |ui| {
        ui.take_available_space();
        contents(ui);
    });
}

fn toolbar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::Frame::new().inner_margin(egui::Margin::symmetric(6, 2)).show(ui, |ui| ui.horizontal(contents));
    ui.add_space(-ui.spacing().item_spacing.y);
}
