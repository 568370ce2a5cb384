//! The control for one value, chosen by its shape.

use eframe::egui::{ComboBox, Popup, PopupCloseBehavior, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;
use lookout_runtime::def::{Action, Change, Colour, Curve, PresetDef};
use lookout_schema::{Described, Entry, Field, Node, Path, Place, Shape, Step, Value, Variant};

use super::{
    Names, colour,
    name_controls::{NAME_TAKEN, menu_field},
};
use crate::{
    editor::ui::{
        plot, theme,
        widgets::{self, number_field},
    },
    text::{sentence, words},
};

/// A verb for the undo step, and the new value.
type Changed = Option<(&'static str, Node)>;

pub struct Control<'a> {
    pub place: &'a Place<'a>,
    pub names: &'a Names<'a>,
    /// For screen readers.
    pub name: &'a str,
}

/// The tooltip under a row's name.
pub fn help(place: &Place, is_field: bool) -> String {
    let key = place.path.key_at(1).filter(|_| !is_field && place.shape.is_choice::<Change>());
    let field =
        place.field.filter(|_| is_field).or_else(|| changed_field(key?)).map(|field| field.help.clone());
    let choice =
        place.shape.variant(place.node).map(|variant| format!("{}: {}", variant.label(), variant.help));
    let setting = place.setting();
    let limits = setting
        .legal
        .filter(|_| place.node.number().is_some())
        .map(|(least, most)| format!("From {least} to {most}{}.", setting.unit.suffix()));
    [field, choice, limits]
        .into_iter()
        .flatten()
        .filter(|line| !line.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}

/// The setting of a preset that a layer's key names.
fn changed_field(key: &str) -> Option<&'static Field> {
    let blank = Node::from(Value::None);
    let inner = |(shape, outer): (Shape, _), step: &Step| {
        shape.child(&blank, step).map(|(shape, field)| (shape, field.or(outer)))
    };
    Path::dotted(key).0.iter().try_fold((PresetDef::shape(), None), inner)?.1
}

/// A value in a few words.
pub fn summary(place: &Place, node: &Node) -> String {
    match (&node.value, node.number(), place.shape.variant(node)) {
        (_, Some(number), _) => format!("{}{}", number as f32, place.setting().unit.suffix()),
        (Value::Tuple(Some(_), only), _, Some(variant)) if only.iter().all(|it| it.number().is_some()) => {
            format!("{} {}", variant.label(), only.first().and_then(Node::number).unwrap_or_default() as f32)
        }
        (_, _, Some(variant)) => variant.label(),
        (Value::List(items), ..) => words::count(items.len(), "item"),
        (Value::Tuple(None, point), ..) => {
            let parts = point.iter().filter_map(Node::number).map(|part| words::number(part as f32));
            format!("({})", Vec::from_iter(parts).join(", "))
        }
        (Value::Bool(on), ..) => if *on { "on" } else { "off" }.to_owned(),
        (Value::Text(text), ..) => format!("\"{text}\""),
        (Value::None, ..) => "not set".to_owned(),
        _ => "all of it".to_owned(),
    }
}

/// Whether `only`, the one value in the choice at `place`, shares that choice's row.
pub fn is_inline(place: &Place, only: &Place) -> bool {
    place.shape.variant(place.node).is_some_and(|variant| variant.positional)
        && matches!(only.shape, Shape::List(_) | Shape::Number)
}

impl Control<'_> {
    /// Fills the width that is left.
    pub fn show(&self, ui: &mut Ui) -> Changed {
        ui.spacing_mut().item_spacing.x = 3.0;
        let (place, shape) = (self.place, self.place.shape.required());
        let optional = matches!(place.shape, Shape::Optional(_));
        if Names::is_closed(place) && matches!(shape, Shape::Text) {
            return self.pick_name(ui, optional).map(|node| ("Change", node));
        }
        if shape.is_choice::<Colour>() {
            let picked = colour::button(ui, Colour::from_node(place.node), self.name);
            return picked.map(|colour| ("Change", colour.to_node()));
        }
        if optional {
            let mut set = place.node.value != Value::None;
            if widgets::named(ui.checkbox(&mut set, ()), &format!("Set {}", self.name)).changed() {
                return Some((
                    "Change",
                    if set {
                        self.names.completed(place, shape.example(&place.setting()))
                    } else {
                        Value::None.into()
                    },
                ));
            }
            if !set {
                ui.weak("not set");
                return None;
            }
        }
        let changed = match shape {
            Shape::List(item) => return self.add_item(ui, item()).map(|node| ("Add to", node)),
            Shape::Map(item) => return self.add_entry(ui, item()).map(|node| ("Add to", node)),
            Shape::Choice(_) if shape.is_choice::<Curve>() => {
                let curve = Curve::from_node(place.node)?;
                plot::kind_picker(ui, &curve, ui.available_width()).map(|curve| curve.to_node())
            }
            Shape::Choice(variants) => return self.choice(ui, variants),
            Shape::Bool => {
                let mut on = place.node.value == Value::Bool(true);
                widgets::named(ui.checkbox(&mut on, ()), self.name).changed().then(|| on.to_node())
            }
            Shape::Number | Shape::Whole => self.number(ui, place.node, self.name, ui.available_width()),
            Shape::Point => self.point(ui),
            Shape::Text => self.text(ui),
            Shape::NumberOrKey(_) => self.number_or_name(ui),
            _ => None,
        };
        changed.map(|node| ("Change", node))
    }

    pub(super) fn number(&self, ui: &mut Ui, node: &Node, name: &str, width: f32) -> Option<Node> {
        let (mut number, whole) = (node.number()?, matches!(self.place.shape.required(), Shape::Whole));
        let field = number_field(ui, &mut number, &self.place.setting(), whole, width);
        let new = if whole { Value::Whole(number.round() as i128).into() } else { (number as f32).to_node() };
        widgets::named(field, name).changed().then_some(new)
    }

    fn point(&self, ui: &mut Ui) -> Option<Node> {
        let (width, mut point) = ((ui.available_width() - 3.0) / 2.0, self.place.node.clone());
        for (part, axis) in point.items_mut()?.iter_mut().zip(["x", "y"]) {
            if let Some(new) = self.number(ui, part, &format!("{} {axis}", self.name), width) {
                *part = new;
            }
        }
        (point != *self.place.node).then_some(point)
    }

    /// It closes once `list` has returned something.
    pub(super) fn combo<R>(
        &self,
        ui: &mut Ui,
        shown: String,
        width: f32,
        list: impl FnOnce(&mut Ui) -> Option<R>,
    ) -> Option<R> {
        let size = vec2(width, theme::ROW - 2.0);
        let combo = ui
            .allocate_ui(size, |ui| {
                ComboBox::from_id_salt(&self.place.path)
                    .width(width)
                    .truncate()
                    .selected_text(shown)
                    .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                    .show_ui(ui, |ui| list(ui).inspect(|_| ui.close()))
            })
            .inner;
        widgets::named(combo.response, self.name);
        combo.inner.flatten()
    }

    fn choice(&self, ui: &mut Ui, variants: &'static [Variant]) -> Changed {
        let place = self.place;
        let current = place.shape.variant(place.node)?;
        let inline = place.children().next().filter(|only| is_inline(place, only));
        let width = match inline.as_ref().map(|only| only.shape) {
            Some(Shape::Number) => ui.available_width() * 0.58,
            Some(_) => ui.available_width() - theme::ROW - 3.0,
            None => ui.available_width(),
        };
        let picked = self.combo(ui, current.label(), width, |ui| {
            let clicked = |variant: &&Variant| {
                ui.selectable_label(variant.name == current.name, variant.label())
                    .on_hover_text(&variant.help)
                    .clicked()
            };
            variants.iter().filter(clicked).last()
        });
        if let Some(variant) = picked.filter(|variant| variant.name != current.name) {
            return Some(("Change", self.names.completed(place, converted(place.node, current, variant))));
        }
        let (verb, inner) =
            Control { place: &inline?, name: &format!("{} value", self.name), ..*self }.show(ui)?;
        Some((verb, Value::Tuple(Some(current.name.to_owned()), vec![inner]).into()))
    }

    fn add_item(&self, ui: &mut Ui, item: Shape) -> Option<Node> {
        let (button, items) =
            (widgets::icon_button(ui, icon::PLUS, &format!("Add to {}", self.name)), self.place.node.items());
        let with = |new| self.names.completed(self.place, Value::List([items, &[new]].concat()).into());
        if item.is_choice::<Action>() {
            return Popup::menu(&button).show(pick_action)?.inner.map(with);
        }
        if !button.clicked() {
            return None;
        }
        // Another point or wall starts as a copy of the last, which is at least a valid one.
        let mut new = items
            .last()
            .filter(|_| matches!(item, Shape::Point | Shape::Struct(_)))
            .cloned()
            .unwrap_or_else(|| item.example(&self.place.setting()));
        if let Some(name) = new.get_mut("name").filter(|name| name.text().is_some()) {
            let stem = self.name.to_lowercase();
            let taken =
                |name: &String| items.iter().any(|item| item.get("name").and_then(Node::text) == Some(name));
            *name = (1..)
                .map(|number| format!("{} {number}", stem.trim_end_matches('s')))
                .find(|name| !taken(name))?
                .to_node();
        }
        Some(with(new))
    }

    fn add_entry(&self, ui: &mut Ui, item: Shape) -> Option<Node> {
        let button = widgets::icon_button(ui, icon::PLUS, &format!("Add to {}", self.name));
        let is_layer = item.is_choice::<Change>();
        let popup = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).width(240.0);
        let key = popup
            .show(|ui| self.ask_key(ui, if is_layer { self.names.settings() } else { Vec::new() }))?
            .inner?;
        let mut map = self.place.node.clone();
        let is_switch =
            is_layer && changed_field(&key).is_some_and(|field| matches!((field.shape)(), Shape::Bool));
        let new = if is_switch { Change::Set(1.0).to_node() } else { item.example(&self.place.setting()) };
        map.entries_mut()?.push(Entry::new(&key, new));
        Some(self.names.completed(self.place, map))
    }

    fn ask_key(&self, ui: &mut Ui, mut suggestions: Vec<String>) -> Option<String> {
        let hint = if suggestions.is_empty() { "Type a name, then Enter" } else { "Find a setting" };
        let ((typed, entered), picks) = (menu_field(ui, hint, f32::INFINITY), !suggestions.is_empty());
        let free = |key: &String| !key.is_empty() && self.place.node.get(key).is_none();
        suggestions
            .retain(|path| free(path) && words::setting(path).to_lowercase().contains(&typed.to_lowercase()));
        if !typed.is_empty() && !free(&typed) {
            ui.colored_label(theme::of(ui).error, NAME_TAKEN);
        }
        let list = ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
            suggestions.iter().filter(|path| ui.button(words::setting(path)).clicked()).last().cloned()
        });
        let entered = entered.then(|| if picks { suggestions.first().cloned() } else { Some(typed) });
        let key = list.inner.or(entered.flatten()).filter(free);
        key.inspect(|_| ui.close())
    }
}

/// An action is picked before it is added, because the first kind would make a cue that nobody asked for.
fn pick_action(ui: &mut Ui) -> Option<Node> {
    let Shape::Choice(variants) = Action::shape() else { return None };
    let is_clicked = |variant: &&Variant| {
        let sentence = Action::from_node(&variant.example()).map_or("", |action| action.traits());
        ui.button(words::capitalised(&sentence::outline(sentence))).on_hover_text(&variant.help).clicked()
    };
    variants.iter().filter(is_clicked).last().map(Variant::example)
}

/// Another variant, keeping whatever the two have in common.
fn converted(node: &Node, from: &Variant, to: &Variant) -> Node {
    let mut new = to.example();
    let same_shape =
        |old: &Node, new: &Node| std::mem::discriminant(&old.value) == std::mem::discriminant(&new.value);
    let kin = |old: Shape, new: Shape| match (old, new) {
        (Shape::List(old), Shape::List(new)) => {
            std::mem::discriminant(&old()) == std::mem::discriminant(&new())
        }
        _ => matches!((old, new), (Shape::Number, Shape::Number)),
    };
    if let (true, true, Some(items)) = (from.positional, to.positional, new.items_mut())
        && kin((from.fields[0].shape)(), (to.fields[0].shape)())
    {
        *items = node.items().to_vec();
    }
    for entry in new.entries_mut().into_iter().flatten() {
        if let Some(old) =
            node.get(&entry.key).filter(|old| same_shape(old, &entry.node) && old.text().is_none())
        {
            entry.node = old.clone();
        }
    }
    new
}
