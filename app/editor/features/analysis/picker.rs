//! Picks one setting of a preset.

use eframe::egui::{Button, Popup, PopupCloseBehavior, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use lookout_project::Document;
use lookout_schema::Name;
use lookout_sim::analysis::Dial;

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
    known: Option<(Document, Name, Vec<Dial>)>,
}

impl Picker {
    pub fn new(key: &str) -> Self {
        Self { key: key.into(), search: String::new(), known: None }
    }

    /// Returns the chosen setting, unless the preset lacks it.
    pub fn show(&mut self, ui: &mut Ui, name: &str, document: &Document, preset: &Name) -> Option<Dial> {
        self.known.take_if(|(of, known, _)| of != document || known != preset);
        let (_, _, dials) = self.known.get_or_insert_with(|| {
            let dials = load_preset(document, preset).map(|preset| Dial::all(&preset));
            (document.clone(), preset.clone(), dials.unwrap_or_default())
        });
        let text = dials
            .iter()
            .find(|dial| dial.key == self.key)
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
                    for dial in dials.iter() {
                        let label = measures::label(dial);
                        if !search.split_whitespace().all(|word| label.to_lowercase().contains(word)) {
                            continue;
                        }
                        let item = Button::selectable(dial.key == self.key, &label).truncate();
                        let item = ui.add(item.right_text(RichText::new(value(dial, dial.value)).weak()));
                        if widgets::named(item, &format!("Pick {label}")).clicked() {
                            self.key = dial.key.clone();
                            ui.close();
                        }
                    }
                },
            );
        });
        dials.iter().find(|dial| dial.key == self.key).cloned()
    }
}
