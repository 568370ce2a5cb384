//! Picks whose setting to vary: a preset's, one guard's or the scenario's.

use eframe::egui::{ComboBox, Ui};
use lookout_sim::analysis::{Owner, SweptSetting};

use super::{picker::Picker, row};
use crate::{
    analysis,
    editor::{
        session::Session,
        ui::{theme, widgets},
    },
    text::measures,
};

/// Those of the run on show.
pub fn owners(session: &Session) -> Vec<Owner> {
    session.recording().map(|run| analysis::owners(session.document(), run.stage())).unwrap_or_default()
}

/// `any` names the choice of no one owner, if there is such a choice.
pub fn owner_picker(
    ui: &mut Ui,
    name: &str,
    chosen: &mut Option<Owner>,
    owners: &[Owner],
    any: Option<&str>,
) {
    // While a scenario has errors there is no run, and the choice should outlast that.
    if !owners.is_empty() {
        chosen.take_if(|owner| !owners.contains(owner));
    }
    if chosen.is_none() && any.is_none() {
        *chosen = owners.first().cloned();
    }
    let shown = chosen.as_ref().map_or(any.unwrap_or_default().to_owned(), measures::owner);
    let combo = ComboBox::from_id_salt(name).width(ui.available_width()).height(theme::menu_height(ui));
    let list = |ui: &mut Ui| {
        if let Some(any) = any {
            ui.selectable_value(chosen, None, any);
        }
        for owner in owners {
            ui.selectable_value(chosen, Some(owner.clone()), measures::owner(owner));
        }
    };
    widgets::named(combo.truncate().selected_text(shown).show_ui(ui, list).response, name);
}

/// An owner, and one of its settings.
pub struct SettingPicker {
    pub owner: Option<Owner>,
    pub picker: Picker,
}

impl SettingPicker {
    pub fn new(key: &str) -> Self {
        Self { owner: None, picker: Picker::new(key) }
    }

    /// `which` tells it from another, for screen readers.
    pub fn show(&mut self, ui: &mut Ui, which: &str, session: &Session) -> Option<SweptSetting> {
        let before = self.owner.clone();
        row(ui, "Of", |ui| {
            owner_picker(ui, &format!("{which} owner"), &mut self.owner, &owners(session), None)
        });
        let owner = self.owner.as_ref()?;
        if before.is_some_and(|before| before != *owner) {
            self.picker.fall_back(session, owner);
        }
        row(ui, "Vary", |ui| self.picker.show(ui, &format!("{which} setting"), session, owner))
    }
}
