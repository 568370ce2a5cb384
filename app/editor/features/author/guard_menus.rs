//! Choosing a guard's squad and preset with the mouse alone.

use std::collections::BTreeSet;

use eframe::egui::Ui;
use egui_phosphor::regular as icon;
use lookout_project::Kind;
use lookout_schema::Name;

use super::plan::Plan;
use crate::editor::{session::Session, ui::widgets};

pub const NO_SQUAD: &str = "No squad";
const CALL_SIGNS: [&str; 8] = ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel"];

/// Lists the scenario's squads, and returns the one that was chosen. `current` is `None` if guards differ.
pub fn squad_menu(ui: &mut Ui, plan: &Plan, current: Option<&Option<Name>>) -> Option<Option<Name>> {
    let in_use = plan.def.guards.iter().map(|guard| &guard.squad).chain(current);
    let squads: BTreeSet<_> = in_use.chain([&None]).collect();
    let mut chosen = None;
    for &squad in &squads {
        if ui.selectable_label(current == Some(squad), squad.as_deref().unwrap_or(NO_SQUAD)).clicked() {
            chosen = Some(squad.clone());
        }
    }
    ui.separator();
    if widgets::named(ui.button(format!("{} New squad", icon::PLUS)), "New squad").clicked() {
        let numbered = (CALL_SIGNS.len() + 1..).map(|number| Name::from(format!("squad-{number}")));
        let mut names = CALL_SIGNS.map(Name::from).into_iter().chain(numbered).map(Some);
        chosen = names.find(|name| !squads.contains(name));
    }
    chosen
}

pub fn preset_menu(ui: &mut Ui, session: &Session, current: Option<&Name>) -> Option<Name> {
    let mut chosen = None;
    widgets::menu_list(ui).show(ui, |ui| {
        for id in session.document().available(Kind::Preset) {
            if ui.selectable_label(current.is_some_and(|it| it == id.name()), id.name()).clicked() {
                chosen = Some(id.name().into());
            }
        }
    });
    chosen
}
