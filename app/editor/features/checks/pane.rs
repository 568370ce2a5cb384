//! The Checks pane: the open scenario's checks beside whatever is amiss in the whole project.

use eframe::egui::{Align, Button, Label, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{APPROVE, RUN, making, own_list, project_list, rows::line};
use crate::{
    editor::{
        session::{
            Phase, Session,
            command::{Command, run_by},
        },
        ui::widgets,
    },
    text::words,
};

/// The share of the pane's width that the open scenario's checks get.
const OWN_SHARE: f32 = 0.37;

pub fn show(ui: &mut Ui, session: &Session) {
    if !session.checks.watching {
        session.queue(|session| session.checks.watching = true);
    }
    let size = ui.available_size();
    ui.horizontal_top(|ui| {
        column(ui, size.x * OWN_SHARE, size.y, |ui| {
            line(ui, |ui| own_heading(ui, session));
            if !session.run.layers.is_empty() {
                widgets::note(ui, "Checks run with the layers that they name, not those on in the preview.");
            }
            own_list::show(ui, session);
        });
        ui.separator();
        column(ui, ui.available_width(), size.y, |ui| {
            line(ui, |ui| project_heading(ui, session));
            project_list::show(ui, session);
        });
    });
}

fn column(ui: &mut Ui, width: f32, height: f32, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(width, height).max(vec2(0.0, 0.0)), Layout::top_down(Align::Min), |ui| {
        ui.set_min_size(ui.available_size());
        contents(ui);
    });
}

fn title(ui: &mut Ui, name: &str, note: RichText) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(Label::new(RichText::new(name).strong()).truncate());
        ui.add(Label::new(note).truncate());
    });
}

fn own_heading(ui: &mut Ui, session: &Session) {
    ui.add_enabled_ui(session.scenario().is_some() && session.recording().is_some(), |ui| {
        let menu = ui.menu_button(format!("{} Add check", icon::PLUS), |ui| making::add_menu(ui, session));
        widgets::named(menu.response, "Add check");
    });
    title(ui, "This scenario", RichText::new(session.scenario().map_or("", |id| id.name())).weak());
}

fn project_heading(ui: &mut Ui, session: &Session) {
    command_button(ui, session, &APPROVE);
    if widgets::icon_button(ui, icon::SLIDERS_HORIZONTAL, "Set the tolerance for outcomes").clicked() {
        reveal_tolerance(session);
    }
    let note = match &session.checks.phase {
        Phase::Current => words::capitalised(&session.checks.totals().sentence()),
        Phase::Waiting(_) => "Checking…".to_owned(),
        Phase::Running(work) => {
            if work.progress(ui) {
                session.queue(|session| session.checks.stop());
            }
            "Checking…".to_owned()
        }
        Phase::Stopped => {
            command_button(ui, session, &RUN);
            "Stopped, so this may be out of date".to_owned()
        }
    };
    title(ui, "Whole project", RichText::new(note).weak());
}

fn command_button(ui: &mut Ui, session: &Session, command: &Command) {
    let button = Button::new(format!("{} {}", command.glyph, command.label));
    run_by(ui, session, command, button);
}

fn reveal_tolerance(session: &Session) {
    let (document, file) = (session.document().clone(), session.document().settings_file());
    if !document.has(&file) {
        session.edit("Add project settings", document.with_settings(&document.settings()));
    }
    session.reveal(file, lookout_schema::Path::dotted("tolerance"));
}
