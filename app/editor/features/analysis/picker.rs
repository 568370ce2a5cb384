//! Picks one setting of a preset, a guard or a scenario.

use std::rc::Rc;

use eframe::egui::{Button, Popup, PopupCloseBehavior, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use lookout_project::Document;
use lookout_schema::Name;
use lookout_sim::analysis::{Owner, SweptSetting};

use crate::{
    analysis::settings_in,
    editor::{
        session::Session,
        ui::{theme, widgets},
    },
    text::measures::{self, value},
};

const LIST_SIZE: [f32; 2] = [330.0, 260.0];

pub struct Picker {
    /// The setting's dotted path.
    pub key: Name,
    search: String,
    known: KnownSettings,
}

/// An owner's settings, worked out once for each version of the document.
#[derive(Default)]
pub struct KnownSettings(Option<(Document, Owner, Rc<[SweptSetting]>)>);

impl KnownSettings {
    pub fn of(&mut self, session: &Session, owner: &Owner) -> Rc<[SweptSetting]> {
        let document = session.document();
        self.0.take_if(|(of, known, _)| of != document || known != owner);
        let work_out =
            || (document.clone(), owner.clone(), settings_in(document, session.scenario(), owner).into());
        Rc::clone(&self.0.get_or_insert_with(work_out).2)
    }
}

impl Picker {
    pub fn new(key: &str) -> Self {
        Self { key: key.into(), search: String::new(), known: KnownSettings::default() }
    }

    /// Turns to an owner's first setting, if it lacks the chosen one.
    pub fn fall_back(&mut self, session: &Session, owner: &Owner) {
        let swept_settings = self.known.of(session, owner);
        if let Some(first) =
            swept_settings.first().filter(|_| swept_settings.iter().all(|it| it.key != self.key))
        {
            self.key = first.key.clone();
        }
    }

    /// Returns the chosen setting, unless the owner lacks it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        name: &str,
        session: &Session,
        owner: &Owner,
    ) -> Option<SweptSetting> {
        let swept_settings = self.known.of(session, owner);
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
