//! Picks one setting of a preset.

use eframe::egui::{Button, Popup, PopupCloseBehavior, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use lookout_project::Document;
use lookout_schema::Name;
use lookout_sim::analysis::SweptSetting;

use super::load_preset;
use crate::{
    editor::ui::{theme, widgets},
    text::measures::{self, value},
};

const LIST_SIZE: [f32; 2] = [330.0, 260.0];

pub struct Picker {
    /// The setting's dotted path.
    pub key: Name,
    search: String,
    /// A preset's settings, and what they were worked out for.
    known: Option<(Document, Name, Vec<SweptSetting>)>,
}

impl Picker {
    pub fn new(key: &str) -> Self {
        Self { key: key.into(), search: String::new(), known: None }
    }

    /// Returns the chosen setting, unless the preset lacks it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        name: &str,
        document: &Document,
        preset: &Name,
    ) -> Option<SweptSetting> {
        self.known.take_if(|(of, known, _)| of != document || known != preset);
        let (_, _, swept_settings) = self.known.get_or_insert_with(|| {
            let swept_settings = load_preset(document, preset).map(|preset| SweptSetting::all(&preset));
            (document.clone(), preset.clone(), swept_settings.unwrap_or_default())
        });
        let text = swept_settings
            .iter()
            .find(|swept| swept.key == self.key)
            .map_or("Pick a setting".to_owned(), measures::label);
        let button = Button::new(text).right_text(icon::CARET_DOWN).truncate();
        let button = widgets::named(ui.add_sized([ui.available_width(), theme::ROW - 2.0], button), name);
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.set_width(LIST_SIZE[0]);
            if button.clicked() {
                self.search.clear();
            }
            widgets::search_field(ui, &mut self.search, "Find a setting", LIST_SIZE[0]).request_focus();
            let search = self.search.to_lowercase();
            ScrollArea::vertical().max_height(LIST_SIZE[1]).min_scrolled_height(LIST_SIZE[1]).show(
                ui,
                |ui| {
                    for swept in swept_settings.iter() {
                        let label = measures::label(swept);
                        if !search.split_whitespace().all(|word| label.to_lowercase().contains(word)) {
                            continue;
                        }
                        let item = Button::selectable(swept.key == self.key, &label).truncate();
                        let item = ui.add(item.right_text(RichText::new(value(swept, swept.value)).weak()));
                        if widgets::named(item, &format!("Pick {label}")).clicked() {
                            self.key = swept.key.clone();
                            ui.close();
                        }
                    }
                },
            );
        });
        swept_settings.iter().find(|swept| swept.key == self.key).cloned()
    }
}
