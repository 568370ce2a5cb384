//! One cell of the table: a preset's value, or a layer's change and its effect.

use eframe::egui::{Button, Label, Popup, Response, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;
use lookout_project::{FileId, Sheet};
use lookout_runtime::def::{Change, Condition, GraphNode, LayerDef, PresetDef};
use lookout_schema::{Described, Node, Path, Place, Setting, Shape, Value, setting};

use super::table::{Column, Content, Row, has_own_rows};
use crate::{
    editor::{
        session::Session,
        ui::{
            form::{self, Control, Names},
            plot, theme, widgets,
        },
    },
    text::{sentence, words},
};

const NUMBER_WIDTH: f32 = 50.0;

pub struct Cell<'a> {
    pub row: &'a Row,
    pub column: &'a Column,
    pub base: &'a Node,
}

fn place_in<'a>(preset: &'a Node, path: &Path) -> Option<Place<'a>> {
    Place::root(preset, PresetDef::shape()).at(path)
}

impl Cell<'_> {
    pub fn show(&self, ui: &mut Ui, session: &Session) {
        ui.spacing_mut().item_spacing.x = 3.0;
        match &self.column.content {
            Content::Preset(sheet) => self.value(ui, session, &self.column.file, sheet),
            Content::Layer(def, effect) => self.change(ui, session, def, effect.as_ref()),
            Content::Unreadable => {}
        }
    }

    fn name(&self) -> String {
        format!("{} of {}", self.row.full_name(), self.column.file.name())
    }

    fn value(&self, ui: &mut Ui, session: &Session, file: &FileId, sheet: &Sheet) {
        let (document, path, name) = (session.document().clone(), &self.row.path, self.name());
        let Some(place) = place_in(&sheet.values, path) else {
            return drop(ui.weak(icon::MINUS).on_hover_text("This preset has no such entry."));
        };
        let size = vec2(ui.available_width() - theme::ROW - 1.0, ui.available_height());
        ui.allocate_ui(size, |ui| {
            ui.set_min_width(size.x);
            if !fits_a_cell(&place) {
                if widgets::named(picture(ui, &place, sheet), &name).clicked() {
                    session.reveal(file.clone(), path.clone());
                }
                return;
            }
            let names = Names { document: &document, root: &sheet.values };
            if let Some((verb, node)) = (Control { place: &place, names: &names, name: &name }).show(ui) {
                session
                    .edit(&format!("{verb} {}", name.to_lowercase()), document.with_value(file, path, node));
            }
        });
        ui.spacing_mut().button_padding.x = 2.0;
        if form::is_overridden(&document, file, sheet, path)
            && widgets::icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, &format!("Reset {name}")).clicked()
        {
            session.edit(&format!("Reset {}", name.to_lowercase()), document.with_inherited(file, path));
        }
    }

    fn change(&self, ui: &mut Ui, session: &Session, def: &LayerDef, effect: Option<&Node>) {
        let (path, name) = (&self.row.path, self.name());
        let key = path.to_string();
        let is_tunable = matches!(self.row.shape.required(), Shape::Number | Shape::Whole | Shape::Bool);
        // A layer names a setting by a dotted path, which cannot reach into a choice or past a dot in a name.
        let in_choice = key.contains(".behaviour.") || key.contains(".mode.");
        if !is_tunable || in_choice || Path::dotted(&key) != *path {
            return;
        }
        let (old, base) = (self.column.change(path), place_in(self.base, path));
        let mut new = self.change_menu(ui, old, base.as_ref());
        if let Some(change) = &mut new
            && !self.is_switch()
        {
            amount_field(ui, change, base.as_ref().map(Place::setting).unwrap_or_default(), &name);
        }
        if let Some(after) = effect.filter(|_| old.is_some()).and_then(|effect| place_in(effect, path)) {
            let shown = after.node.number().map_or_else(
                || form::summary(&after, after.node),
                |number| format!("{}{}", words::number(number as f32), after.setting().unit.suffix()),
            );
            let label = ui.add(Label::new(format!("{} {shown}", icon::ARROW_RIGHT)).truncate());
            label.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Other, true, format!("{name} gives {shown}"))
            });
            label.on_hover_text("Its effect on the first preset");
        }
        if new != old {
            let mut def = def.clone();
            match new {
                Some(change) => drop(def.changes.insert(key.into(), change)),
                None => drop(def.changes.shift_remove(key.as_str())),
            }
            session.edit_values(
                &format!("Change {}", name.to_lowercase()),
                &self.column.file,
                &def.to_node(),
            );
        }
    }

    fn is_switch(&self) -> bool {
        matches!(self.row.shape, Shape::Bool)
    }

    /// Returns the change as it is after any click. A new one starts with no effect.
    fn change_menu(&self, ui: &mut Ui, old: Option<Change>, base: Option<&Place>) -> Option<Change> {
        let number = base.and_then(|base| base.node.number()).unwrap_or_default() as f32;
        let choices = match self.is_switch() {
            true => vec![("Turn on", Change::Set(1.0)), ("Turn off", Change::Set(0.0))],
            false => vec![
                ("Multiply", Change::Multiply(1.0)),
                ("Add", Change::Add(0.0)),
                ("Set", Change::Set(number)),
            ],
        };
        let sign = match old {
            None => icon::DOTS_THREE,
            Some(Change::Set(value)) if self.is_switch() => {
                if value == 0.0 {
                    "off"
                } else {
                    "on"
                }
            }
            Some(Change::Multiply(_)) => "times",
            Some(Change::Add(_)) => "plus",
            Some(_) => "set to",
        };
        let text = if old.is_some() { RichText::new(sign) } else { RichText::new(sign).weak() };
        let button = ui.add(Button::new(text).frame_when_inactive(old.is_some()).min_size(vec2(48.0, 0.0)));
        let button = widgets::named(button, &format!("Kind of change to {}", self.name()));
        let mut new = old;
        Popup::menu(&button.on_hover_text("How the layer changes this setting")).show(|ui| {
            for (label, change) in choices {
                let same = old.is_some_and(|old| words::choice(&old) == label);
                if ui.selectable_label(same, label).clicked() && !same {
                    new = Some(change);
                }
            }
            if ui.selectable_label(old.is_none(), "No change").clicked() {
                new = None;
            }
        });
        new
    }
}

fn amount_field(ui: &mut Ui, change: &mut Change, own: Setting, name: &str) {
    let (amount, setting) = match change {
        Change::Multiply(factor) => (factor, setting::plain().usual(0.0, 2.0)),
        Change::Add(amount) => (
            amount,
            Setting { legal: None, usual: own.usual.map(|(low, high)| (low - high, high - low)), ..own },
        ),
        Change::Set(value) => (value, own),
        _ => return,
    };
    let mut number = f64::from(*amount);
    if widgets::named(widgets::number_field(ui, &mut number, &setting, false, NUMBER_WIDTH), name).changed() {
        *amount = number as f32;
    }
}

/// Whether one control shows all of the value.
fn fits_a_cell(place: &Place) -> bool {
    match place.shape.required() {
        Shape::List(_) => false,
        Shape::Choice(variants) => {
            has_own_rows(place.shape)
                || place.shape.is_choice::<Change>()
                || variants.iter().all(|variant| variant.fields.is_empty())
        }
        _ => true,
    }
}

/// A curve, a condition or a list, as something to click.
fn picture(ui: &mut Ui, place: &Place, sheet: &Sheet) -> Response {
    let text = sentence_for(place, sheet).unwrap_or_else(|| gist(place));
    let size = vec2(ui.available_width(), theme::ROW - 2.0);
    let node = place.shape.is_choice::<GraphNode>().then(|| GraphNode::from_node(place.node)).flatten();
    let response = match node {
        Some(GraphNode::Curve { curve, .. }) => {
            let (rect, response) = ui.allocate_exact_size(size, Sense::click());
            plot::thumbnail(ui.painter(), rect, &curve, None, theme::of(ui));
            response
        }
        _ => ui.add(Button::new(&text).frame_when_inactive(false).truncate()),
    };
    response.on_hover_ui(|ui| {
        ui.label(&text);
        ui.weak("Click to edit it in the inspector.");
    })
}

/// A condition reads as it does on its arrow.
fn sentence_for(place: &Place, sheet: &Sheet) -> Option<String> {
    let condition = Condition::from_node(place.node).filter(|_| place.shape.is_choice::<Condition>())?;
    let mut def = PresetDef::default();
    def.parameters = Described::from_node(sheet.values.get("parameters")?)?;
    Some(sentence::condition(&def, &condition))
}

/// A nested value on one line, without what is at its default.
fn gist(place: &Place) -> String {
    let said = |inner: &Place| {
        let own_field = !matches!(place.shape, Shape::List(_) | Shape::Point);
        !own_field || inner.field.is_none_or(|field| field.default.as_ref() != Some(inner.node))
    };
    let inner: Vec<_> = place.children().filter(said).map(|inner| gist(&inner)).collect();
    match (&place.node.value, place.shape.variant(place.node)) {
        (_, Some(variant)) if !inner.is_empty() => format!("{} ({})", variant.label(), inner.join(", ")),
        (Value::List(_), _) if inner.is_empty() => "none".to_owned(),
        (Value::List(_), _) => inner.join(", "),
        (Value::Tuple(None, _), _) => inner.join(": "),
        (Value::Text(text), _) => text.clone(),
        _ => form::summary(place, place.node),
    }
}
