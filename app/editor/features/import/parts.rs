//! The list in which each name in a map gets its role.

use std::{collections::BTreeMap, mem::discriminant};

use eframe::egui::{Align, ComboBox, DragValue, Label, Layout, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icon;
use lookout_project::{Document, Kind, Map, Part, PartKind, Role};
use lookout_schema::Name;
use lookout_sim::def::LevelDef;

use crate::{
    editor::ui::{theme, widgets},
    text::words::count,
};

const CHOICE_WIDTH: f32 = 114.0;
const SECTIONS: [(&str, PartKind); 5] = [
    ("Values", PartKind::Value),
    ("Layers", PartKind::Layer),
    ("Classes", PartKind::Class),
    ("Object names", PartKind::Object),
    ("Properties", PartKind::Property),
];
/// A longer list gets a search field.
const SHORT_LIST: usize = 12;
/// Every object can have a name of its own, so a section shows only this many, and leaves the rest to the search.
const MOST_ROWS: usize = 60;

#[derive(Default)]
pub struct PartList {
    search: String,
    /// The names that were folded or unfolded by hand.
    unfolded: BTreeMap<Name, bool>,
}

/// The rows of one frame.
struct Rows<'a> {
    roles: lookout_schema::Map<Role>,
    link: &'a mut LevelDef,
    document: &'a Document,
    hovered: Option<Name>,
}

impl PartList {
    /// Returns the name under the pointer.
    pub fn show(&mut self, ui: &mut Ui, map: &Map, link: &mut LevelDef, document: &Document) -> Option<Name> {
        if map.parts().len() > SHORT_LIST || !self.search.is_empty() {
            widgets::search_field(
                ui,
                &mut self.search,
                "Search the map's names",
                ui.available_width() - 2.0 * theme::GAP,
            );
        }
        let mut rows = Rows { roles: Role::all(link), link, document, hovered: None };
        ScrollArea::vertical().id_salt("parts").auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width() - 2.0 * theme::GAP);
            ui.spacing_mut().item_spacing.y = 3.0;
            let search = self.search.trim().to_lowercase();
            let is_found = |part: &&Part| search.is_empty() || part.name.to_lowercase().contains(&search);
            let found = Vec::from_iter(map.parts().iter().filter(is_found));
            if found.is_empty() {
                ui.weak("No name in the map matches.");
            }
            for (title, kind) in SECTIONS {
                self.section(
                    ui,
                    title,
                    found.iter().copied().filter(|part| part.kind == kind).collect(),
                    &mut rows,
                );
            }
            written_names(ui, map, &mut rows);
        });
        rows.hovered
    }

    fn section(&mut self, ui: &mut Ui, title: &str, mut parts: Vec<&Part>, rows: &mut Rows) {
        if !parts.is_empty() {
            heading(ui, title);
        }
        // Layers and values have an order in their own editor, and the rest have none.
        if parts.first().is_some_and(|part| part.kind >= PartKind::Class) {
            parts.sort_by_key(|part| &part.name);
        }
        if parts.len() > MOST_ROWS {
            parts.sort_by_key(|part| !rows.roles.contains_key(&part.name) && !rows.is_narrowed(part));
        }
        for part in parts.iter().take(MOST_ROWS) {
            // A property that has a layer's name can be chosen only in one layer at a time.
            let can_narrow =
                part.by_layer.len() > usize::from(part.kind != PartKind::Layer) || rows.is_narrowed(part);
            let is_unfolded =
                self.unfolded.get(&part.name).copied().unwrap_or_else(|| rows.is_narrowed(part));
            rows.show(ui, &part.name, Some(part), |ui| {
                if !can_narrow {
                    return &part.name;
                }
                let glyph = if is_unfolded { icon::CARET_DOWN } else { icon::CARET_RIGHT };
                if widgets::icon_button(ui, glyph, &format!("Choose {} layer by layer", part.name)).clicked()
                {
                    self.unfolded.insert(part.name.clone(), !is_unfolded);
                }
                &part.name
            });
            for (layer, narrowed) in part.by_layer.iter().filter(|_| can_narrow && is_unfolded) {
                let text = format!("in {layer}");
                rows.show(ui, &narrowed.name, Some(narrowed), |ui| {
                    ui.add_space(2.0 * ui.spacing().indent);
                    &text
                });
            }
        }
        if parts.len() > MOST_ROWS {
            ui.weak(format!("Search to find the other {}.", parts.len() - MOST_ROWS));
        }
    }
}

/// Names that a file's link has and the list does not, such as a path through groups or one that is gone.
fn written_names(ui: &mut Ui, map: &Map, rows: &mut Rows) {
    let mut names = rows.roles.clone();
    for part in map.parts().iter().flat_map(|part| part.by_layer.iter().map(|it| &it.1).chain([part])) {
        names.swap_remove(&part.name);
    }
    if !names.is_empty() {
        heading(ui, "Other names in the link");
    }
    for name in names.keys().take(MOST_ROWS) {
        rows.show(ui, name, None, |_| name);
    }
}

fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(theme::GAP);
    ui.label(RichText::new(title.to_uppercase()).small().weak());
}

impl Rows<'_> {
    fn is_narrowed(&self, part: &Part) -> bool {
        part.by_layer.iter().any(|(_, narrowed)| self.roles.contains_key(&narrowed.name))
    }

    /// `lead` adds what goes before the row's text, and gives that text.
    fn show<'t>(
        &mut self,
        ui: &mut Ui,
        name: &Name,
        part: Option<&Part>,
        lead: impl FnOnce(&mut Ui) -> &'t str,
    ) {
        let mut role = self.roles.get(name).cloned();
        let cells = |ui: &mut Ui| {
            choose_role(ui, name, part.is_none_or(|part| part.objects > 0), &mut role);
            match &mut role {
                Some(Role::Cover(height)) => {
                    let help = "How high it is. At 0 it stops feet and hides nothing, like water";
                    metres(ui, height, ("height ", &format!("Height of {name}")), help);
                }
                Some(Role::Lamp(radius)) => {
                    let help =
                        "How far each shines. Lamps matter once the level's ambient light is turned down";
                    metres(ui, radius, ("reach ", &format!("Reach of {name}")), help);
                }
                Some(Role::Guard(preset)) => choose_preset(ui, name, preset, self.document),
                Some(Role::Wall | Role::Patrol | Role::Door | Role::Start | Role::LeftOut) | None => {}
            }
            ui.label(RichText::new(part.map(contents).unwrap_or_default()).small().weak());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let (text, palette) = (lead(ui), theme::of(ui));
                let colour = if role.is_some() { palette.strong } else { palette.text };
                ui.add(Label::new(RichText::new(text).color(colour)).truncate());
            });
        };
        let row = ui.push_id(name, |ui| {
            ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), cells))
        });
        if ui.rect_contains_pointer(row.response.rect) {
            self.hovered = Some(name.clone());
        }
        if role.as_ref() != self.roles.get(name) {
            Role::set(self.link, name, role);
        }
    }
}

fn metres(ui: &mut Ui, value: &mut f32, (prefix, name): (&str, &str), help: &str) {
    let field = DragValue::new(value).range(0.0..=100.0).speed(0.02).max_decimals(2).prefix(prefix);
    widgets::metres_field(ui, field, name).on_hover_text(help);
}

fn contents(part: &Part) -> String {
    match (part.cells, part.objects) {
        (0, 0) => "empty".to_owned(),
        (cells, 0) => count(cells, "cell"),
        (0, objects) => count(objects, "object"),
        (cells, objects) => format!("{}, {}", count(cells, "cell"), count(objects, "object")),
    }
}

/// What a role is called, and what it does.
fn words(role: &Role) -> (&'static str, &'static str) {
    match role {
        Role::Wall => ("Walls", "They stop walking and sight"),
        Role::Cover(_) => ("Low cover", "They stop walking, and can be seen over"),
        Role::Door => ("Doors", "Each is fitted to the walls beside it"),
        Role::Lamp(_) => ("Lamps", "Each casts a pool of light"),
        Role::Guard(_) => ("Guards", "One that is a line patrols it"),
        Role::Patrol => ("Patrols", "Each line goes to the nearest guard who has none"),
        Role::Start => ("Player's start", "Where the player begins"),
        Role::LeftOut => ("Left out", "Nothing, even if its layer or another of its names has a role"),
    }
}

fn choose_role(ui: &mut Ui, name: &Name, has_objects: bool, role: &mut Option<Role>) {
    let walkers = [Role::usual_guard(), Role::Patrol].into_iter().filter(|_| has_objects);
    let choices = [Role::Wall, Role::LOW_COVER, Role::Door, Role::USUAL_LAMP].into_iter().chain(walkers);
    let choices = choices.chain([Role::Start, Role::LeftOut]).map(Some).chain([None]);
    let chosen = role.as_ref().map_or("–", |role| words(role).0);
    let menu = ComboBox::from_id_salt("role").width(CHOICE_WIDTH).height(f32::INFINITY).selected_text(chosen);
    let shown = menu.show_ui(ui, |ui| {
        for choice in choices {
            let current = choice.as_ref().map(discriminant) == role.as_ref().map(discriminant);
            let (text, help) =
                choice.as_ref().map_or(("No role", "Its layer or its other names decide"), words);
            if ui.selectable_label(current, text).on_hover_text(help).clicked() && !current {
                *role = choice;
            }
        }
    });
    widgets::named(shown.response, &format!("Role of {name}"));
}

fn choose_preset(ui: &mut Ui, name: &Name, preset: &mut Name, document: &Document) {
    let menu = ComboBox::from_id_salt("preset").width(CHOICE_WIDTH).selected_text(preset.as_str());
    let shown = menu.show_ui(ui, |ui| {
        for file in document.available(Kind::Preset) {
            ui.selectable_value(preset, file.name().into(), file.name());
        }
    });
    widgets::named(shown.response, &format!("Preset of {name}"));
}
