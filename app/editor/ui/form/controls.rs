//! The control for one value, chosen by its shape.

use eframe::egui::{
    self, ComboBox, Key, Modifiers, Popup, PopupCloseBehavior, ScrollArea, TextEdit, Ui, vec2,
};
use egui_phosphor::regular as icon;
use lookout_runtime::def::{Change, Curve, PresetDef};
use lookout_schema::{Described, Entry, Field, Node, Path, Place, Shape, Step, Value, Variant};

use super::{Names, on_demand};
use crate::{
    editor::ui::{
        plot, theme, typing,
        widgets::{self, number_field},
    },
    text::words,
};

const NAME_TAKEN: &str = "That name is taken.";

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
        (_, _, Some(variant)) => variant.label(),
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

    fn number(&self, ui: &mut Ui, node: &Node, name: &str, width: f32) -> Option<Node> {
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

    fn text(&self, ui: &mut Ui) -> Option<Node> {
        if self.place.field.is_some_and(|field| field.name == "name") && self.place.refers().is_none() {
            return self.own_name(ui);
        }
        let mut text = self.place.node.text()?.to_owned();
        let suggests = self.place.refers().is_some();
        let width = ui.available_width() - if suggests { theme::ROW + 3.0 } else { 0.0 };
        let field = ui.add_sized([width, theme::ROW - 2.0], TextEdit::singleline(&mut text));
        // Every key is an edit, so Escape must put back what was there.
        let id = field.id.with("before");
        if field.gained_focus() {
            ui.data_mut(|data| data.insert_temp(id, self.place.node.clone()));
        } else if field.lost_focus() && typing::was_cancelled(ui.ctx()) {
            return ui.data_mut(|data| data.get_temp(id));
        }
        let typed = widgets::named(field, self.name).changed().then(|| text.to_node());
        typed.or(suggests.then(|| self.name_menu(ui, "Names in use", None)).flatten())
    }

    /// Typing may pass through a name that is empty or taken, so only what it ends on counts.
    fn own_name(&self, ui: &mut Ui) -> Option<Node> {
        let id = ui.id().with(&self.place.path);
        let typed: Option<String> = ui.data_mut(|data| data.remove_temp(id));
        let refusal = typed.as_ref().and_then(|name| self.refusal(name));
        let mut text = typed.unwrap_or(self.place.node.text()?.to_owned());
        let field =
            TextEdit::singleline(&mut text).id(id).text_color_opt(refusal.map(|_| theme::of(ui).error));
        let field = widgets::named(ui.add_sized([ui.available_width(), theme::ROW - 2.0], field), self.name);
        typing::follow(&field);
        if field.has_focus() {
            refusal.into_iter().for_each(|why| field.show_tooltip_text(why));
            ui.data_mut(|data| data.insert_temp(id, text));
            return None;
        }
        let is_new = field.lost_focus() && Some(text.as_str()) != self.place.node.text();
        (is_new && !typing::was_cancelled(ui.ctx()) && self.refusal(&text).is_none()).then(|| text.to_node())
    }

    fn refusal(&self, name: &str) -> Option<&'static str> {
        if name.trim().is_empty() {
            return Some("Type a name.");
        }
        let mut renamed = self.names.root.clone();
        *renamed.at_mut(&self.place.path)? = name.to_owned().to_node();
        lookout_sim::def::mend_references(self.names.root, &mut renamed).err().map(|_| NAME_TAKEN)
    }

    /// A button with a menu of names, led by `first` if there is one.
    fn name_menu(&self, ui: &mut Ui, tip: &str, first: Option<(&str, Node)>) -> Option<Node> {
        let button = widgets::icon_button(ui, icon::CARET_DOWN, tip);
        let menu = Popup::menu(&button).show(|ui| {
            let names = self.names.choices(self.place);
            let choices: Vec<_> = first
                .map(|(label, node)| (label.to_owned(), node))
                .into_iter()
                .chain(names.iter().map(|name| (name.clone(), name.to_node())))
                .collect();
            if choices.is_empty() {
                ui.weak("None yet");
            }
            let picked = choices.into_iter().filter(|(label, _)| ui.button(label).clicked()).last();
            picked.map(|(_, node)| node).or(self.new_name(ui))
        });
        menu?.inner
    }

    fn combo<R>(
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
                    .show_ui(ui, list)
            })
            .inner;
        widgets::named(combo.response, self.name);
        combo.inner.flatten()
    }

    fn pick_name(&self, ui: &mut Ui, optional: bool) -> Option<Node> {
        let current = self.place.node.text();
        let unset =
            if self.place.field.is_some_and(|it| it.name == "from") { "Any state" } else { "not set" };
        let shown =
            |name: Option<&str>| name.map_or(unset.to_owned(), |key| self.names.shown(self.place, key));
        self.combo(ui, shown(current), ui.available_width(), |ui| {
            let choices: Vec<_> = optional
                .then_some(None)
                .into_iter()
                .chain(self.names.choices(self.place).into_iter().map(Some))
                .collect();
            if choices.is_empty() {
                ui.weak("There are none yet");
            }
            let clicked = |name: &Option<String>| {
                ui.selectable_label(name.as_deref() == current, shown(name.as_deref())).clicked()
            };
            choices.into_iter().filter(clicked).last().map(|name| name.to_node()).or(self.new_name(ui))
        })
    }

    /// Ends a list of cues or parameters with a field to name a new one.
    fn new_name(&self, ui: &mut Ui) -> Option<Node> {
        let (_, noun) = on_demand::home_of(self.place)?;
        ui.separator();
        ask_name(ui, &format!("Or type a new {noun}")).map(|name| name.to_node())
    }

    fn number_or_name(&self, ui: &mut Ui) -> Option<Node> {
        let width = ui.available_width() - theme::ROW - 3.0;
        let changed = match self.place.node.text() {
            Some(name) => {
                ui.add_sized(
                    [width, theme::ROW - 2.0],
                    egui::Label::new(egui::RichText::new(name).color(theme::of(ui).accent)).truncate(),
                );
                None
            }
            None => self.number(ui, self.place.node, self.name, width),
        };
        changed.or(self.name_menu(
            ui,
            "Use a number or a name",
            Some(("A fixed number", Shape::Number.example(&self.place.setting()))),
        ))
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
        if !widgets::icon_button(ui, icon::PLUS, &format!("Add to {}", self.name)).clicked() {
            return None;
        }
        let items = self.place.node.items();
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
        Some(self.names.completed(self.place, Value::List([items, &[new]].concat()).into()))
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

/// A menu's one text field, which has the keyboard and starts out empty. Returns its text, and whether that is final.
fn menu_field(ui: &mut Ui, hint: &str, width: f32) -> (String, bool) {
    let (id, now) = (ui.id().with("new name"), ui.ctx().cumulative_pass_nr());
    let kept = ui.data(|data| data.get_temp::<(u64, String)>(id)).filter(|(shown, _)| shown + 1 >= now);
    let mut text = kept.map(|(_, text)| text).unwrap_or_default();
    let field = widgets::named(
        ui.add(TextEdit::singleline(&mut text).hint_text(hint).desired_width(width)),
        "New name",
    );
    field.request_focus();
    ui.data_mut(|data| data.insert_temp(id, (now, text.clone())));
    // Taken, or it would also dismiss the message that refuses the name.
    (text.trim().to_owned(), ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)))
}

/// Returns the name once its typing ends in any way but Escape.
pub(super) fn ask_name(ui: &mut Ui, hint: &str) -> Option<String> {
    let field = ui.scope(|ui| menu_field(ui, hint, 170.0));
    let (name, entered) = field.inner;
    if name.is_empty() {
        return None;
    }
    typing::hold(ui.ctx(), field.response.rect);
    (entered || typing::is_ending(ui.ctx())).then_some(name).inspect(|_| ui.close())
}
