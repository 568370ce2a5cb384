//! The list in which each layer, class and value of a map gets its role.

use std::mem::discriminant;

use eframe::egui::{Align, ComboBox, DragValue, Label, Layout, RichText, Ui};
use lookout_project::{Document, Kind, Map, Part, PartKind, Role};
use lookout_schema::Name;
use lookout_sim::def::LevelDef;

use crate::{
    editor::ui::{theme, widgets},
    text::words::count,
};

const CHOICE_WIDTH: f32 = 96.0;
const GROUPS: [(&str, PartKind); 3] =
    [("Values", PartKind::Value), ("Layers", PartKind::Layer), ("Classes", PartKind::Class)];

/// Returns the part under the pointer.
pub fn show(ui: &mut Ui, map: &Map, link: &mut LevelDef, document: &Document) -> Option<Name> {
    let mut hovered = None;
    for (heading, kind) in GROUPS {
        for (index, part) in map.parts().iter().filter(|part| part.kind == kind).enumerate() {
            if index == 0 {
                ui.add_space(theme::GAP);
                ui.label(RichText::new(heading.to_uppercase()).small().weak());
            }
            let row = ui.push_id(&part.name, |ui| ui.horizontal(|ui| row(ui, part, link, document)));
            if ui.rect_contains_pointer(row.response.rect) {
                hovered = Some(part.name.clone());
            }
        }
    }
    hovered
}

fn row(ui: &mut Ui, part: &Part, link: &mut LevelDef, document: &Document) {
    let before = Role::of(link, &part.name);
    let mut role = before.clone();
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        choose_role(ui, part, &mut role);
        match &mut role {
            Some(Role::Cover(height)) => {
                let field =
                    DragValue::new(height).range(0.0..=100.0).speed(0.02).fixed_decimals(1).suffix(" m");
                widgets::named(ui.add(field), &format!("Height of {}", part.name))
                    .on_hover_text("How high it is. At 0 it stops feet and hides nothing, like water");
            }
            Some(Role::Guard(preset)) => choose_preset(ui, part, preset, document),
            _ => drop(ui.label(RichText::new(contents(part)).small().weak())),
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let palette = theme::of(ui);
            let colour = if role.is_some() { palette.strong } else { palette.text };
            ui.add(Label::new(RichText::new(part.name.as_str()).color(colour)).truncate());
        });
    });
    if role != before {
        Role::set(link, &part.name, role);
    }
}

fn contents(part: &Part) -> String {
    match (part.cells, part.objects) {
        (0, 0) => "empty".to_owned(),
        (cells, 0) => count(cells, "cell"),
        (0, objects) => count(objects, "object"),
        (cells, objects) => format!("{}, {}", count(cells, "cell"), count(objects, "object")),
    }
}

fn label(role: Option<&Role>) -> &'static str {
    match role {
        Some(Role::Wall) => "Walls",
        Some(Role::Cover(_)) => "Low cover",
        Some(Role::Guard(_)) => "Guards",
        Some(Role::Patrol) => "Patrols",
        _ => "–",
    }
}

fn choose_role(ui: &mut Ui, part: &Part, role: &mut Option<Role>) {
    let placed = [Role::usual_guard(), Role::Patrol].into_iter().filter(|_| part.objects > 0);
    let choices = [Role::Wall, Role::LOW_COVER].into_iter().chain(placed).map(Some).chain([None]);
    let menu = ComboBox::from_id_salt("role").width(CHOICE_WIDTH).selected_text(label(role.as_ref()));
    let shown = menu.show_ui(ui, |ui| {
        for choice in choices {
            let current = choice.as_ref().map(discriminant) == role.as_ref().map(discriminant);
            let text = if choice.is_some() { label(choice.as_ref()) } else { "No role" };
            if ui.selectable_label(current, text).clicked() && !current {
                *role = choice;
            }
        }
    });
    widgets::named(shown.response, &format!("Role of {}", part.name));
}

fn choose_preset(ui: &mut Ui, part: &Part, preset: &mut Name, document: &Document) {
    let menu = ComboBox::from_id_salt("preset").width(CHOICE_WIDTH).selected_text(preset.as_str());
    let shown = menu.show_ui(ui, |ui| {
        for file in document.available(Kind::Preset) {
            ui.selectable_value(preset, file.name().into(), file.name());
        }
    });
    widgets::named(shown.response, &format!("Preset of {}", part.name));
}
