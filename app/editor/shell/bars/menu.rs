use eframe::egui::{Button, Ui};
use egui_phosphor::regular as icon;

use crate::editor::{
    features::saving::{self, Next},
    session::{Session, command::menu_item, pane::Pane},
    shell::commands::MENUS,
    ui::theme,
};

pub fn show(ui: &mut Ui, session: &Session) {
    ui.spacing_mut().button_padding.x = theme::GAP;
    for (title, groups) in MENUS {
        ui.menu_button(*title, |ui| {
            for (index, group) in groups.iter().enumerate() {
                if index > 0 {
                    ui.separator();
                }
                group.iter().for_each(|command| menu_item(ui, session, command));
                match (*title, index) {
                    ("File", 1) => recent_projects(ui, session),
                    ("View", 1) => panes(ui, session),
                    _ => {}
                }
            }
        });
    }
}

fn recent_projects(ui: &mut Ui, session: &Session) {
    let recent = session.preferences.recent_projects.clone();
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button(format!("{}  Open recent", icon::CLOCK_COUNTER_CLOCKWISE), |ui| {
            for path in recent {
                if ui
                    .add(
                        Button::new(path.display().to_string()).wrap_mode(eframe::egui::TextWrapMode::Extend),
                    )
                    .clicked()
                {
                    saving::after_saving(session, Next::Open(path));
                }
            }
        });
    });
}

fn panes(ui: &mut Ui, session: &Session) {
    ui.menu_button(format!("{}  Show pane", icon::SQUARES_FOUR), |ui| {
        for pane in Pane::ALL.into_iter().filter(|pane| ui.button(pane.title()).clicked()) {
            session.show_pane(pane);
        }
    });
}
