//! The controls for text and names: typing one, picking one, and making a new one.

use eframe::egui::{self, Key, Modifiers, Popup, PopupCloseBehavior, RichText, ScrollArea, TextEdit, Ui};
use egui_phosphor::regular as icon;
use lookout_schema::{Described, Node, Shape};

use super::{Control, on_demand};
use crate::editor::ui::{theme, typing, widgets};

pub(super) const NAME_TAKEN: &str = "That name is taken.";

impl Control<'_> {
    pub(super) fn text(&self, ui: &mut Ui) -> Option<Node> {
        if self.place.field.is_some_and(|field| field.name == "name") && self.place.refers().is_none() {
            return self.own_name(ui);
        }
        let mut text = self.place.node.text()?.to_owned();
        let suggests = self.place.refers().is_some();
        let width = ui.available_width() - if suggests { theme::ROW + 3.0 } else { 0.0 };
        let field = ui.add_sized([width, theme::ROW - 2.0], TextEdit::singleline(&mut text));
        if suggests {
            typing::select_on_entry(&field);
        }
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

    /// The name changes only when typing ends, because on the way it may be empty or taken.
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
            if let Some(why) = refusal {
                field.show_tooltip_text(why);
            }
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
        let menu = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = menu.show(|ui| {
            let (own, others) = (self.names.choices(self.place), self.names.elsewhere(self.place));
            if first.is_none() && own.is_empty() && others.is_empty() {
                ui.weak("None yet. Type any name.");
            }
            let first = first.filter(|(label, _)| ui.button(*label).clicked()).map(|(_, node)| node);
            let listed = ScrollArea::vertical().max_height(theme::LIST_HEIGHT).show(ui, |ui| {
                let picked = own.iter().filter(|name| ui.button(*name).clicked()).last();
                if !others.is_empty() {
                    ui.label(RichText::new("In other presets").small().weak());
                }
                picked.or(others.iter().filter(|name| ui.button(*name).clicked()).last()).map(String::to_node)
            });
            first.or(listed.inner).or(self.new_name(ui)).inspect(|_| ui.close())
        });
        shown?.inner
    }

    pub(super) fn pick_name(&self, ui: &mut Ui, optional: bool) -> Option<Node> {
        let current = self.place.node.text();
        let unset =
            if self.place.field.is_some_and(|it| it.name == "from") { "Any state" } else { "not set" };
        let shown =
            |name: Option<&str>| name.map_or(unset.to_owned(), |key| self.names.shown(self.place, key));
        self.combo(ui, shown(current), ui.available_width(), |ui| {
            let names = self.names.choices(self.place).into_iter().map(Some);
            let choices: Vec<_> = optional.then_some(None).into_iter().chain(names).collect();
            if choices.is_empty() {
                ui.weak("There are none yet");
            }
            let clicked = |name: &Option<String>| {
                ui.selectable_label(name.as_deref() == current, shown(name.as_deref())).clicked()
            };
            choices.into_iter().filter(clicked).last().map(|name| name.to_node()).or(self.new_name(ui))
        })
    }

    /// Ends a list of names with a way to make another, by a click or by typing it.
    fn new_name(&self, ui: &mut Ui) -> Option<Node> {
        let noun = on_demand::home_of(self.place)?.noun;
        ui.separator();
        let button = widgets::named(ui.button(format!("{} New {noun}", icon::PLUS)), &format!("New {noun}"));
        let typed = ask_name(ui, &format!("Or type a new {noun}"));
        let numbered = button.clicked().then(|| self.names.unused(self.place, noun));
        typed.or(numbered).map(|name| name.to_node())
    }

    pub(super) fn number_or_name(&self, ui: &mut Ui) -> Option<Node> {
        let width = ui.available_width() - theme::ROW - 3.0;
        let name = self.place.node.text();
        let value = name.and_then(|name| self.names.root.at(&self.place.referent()?.key(name)));
        let value = value.filter(|value| value.number().is_some());
        let changed = match name {
            Some(name) => {
                let label = egui::Label::new(RichText::new(name).color(theme::of(ui).accent)).truncate();
                let label = ui.add_sized([width, theme::ROW - 2.0], label);
                if let Some(value) = value {
                    label.on_hover_text(format!("{name} is {}", super::summary(self.place, value)));
                }
                None
            }
            None => self.number(ui, self.place.node, self.name, width),
        };
        let current = value.or(name.is_none().then_some(self.place.node));
        let fixed = current.cloned().unwrap_or_else(|| Shape::Number.example(&self.place.setting()));
        changed.or(self.name_menu(ui, "Use a number or a name", Some(("A fixed number", fixed))))
    }
}

/// A menu's one text field, which has the keyboard and starts out empty. Returns its text, and whether that is final.
pub(super) fn menu_field(ui: &mut Ui, hint: &str, width: f32) -> (String, bool) {
    let (id, now) = (ui.id().with("new name"), ui.ctx().cumulative_pass_nr());
    let kept = ui.data(|data| data.get_temp::<(u64, String)>(id)).filter(|(shown, _)| shown + 1 >= now);
    let mut text = kept.map(|(_, text)| text).unwrap_or_default();
    let field = widgets::named(
        ui.add(TextEdit::singleline(&mut text).hint_text(hint).desired_width(width)),
        "New name",
    );
    field.request_focus();
    ui.data_mut(|data| data.insert_temp(id, (now, text.clone())));
    // Enter is consumed, so that it does not also close a dialog that refuses the name.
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
