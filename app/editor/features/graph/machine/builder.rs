//! The condition builder: one clause to a line, joined by "and" or "or", so that it reads as a sentence.

use eframe::egui::{self, ComboBox, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lookout_runtime::{Awareness, GuardView, def::Condition};
use lookout_schema::{Described, Node, Path, Place, Shape, Step, Variant};

use super::labels::timer_words;
use crate::editor::ui::{
    form::{Control, Names},
    theme, widgets,
};

/// For each kind of clause: its name in the format, how it begins, and the words before each of its values.
const PHRASES: &[(&str, &str, &[&str])] = &[
    ("AtLeast", "is at least", &[""]),
    ("Exactly", "is exactly", &[""]),
    ("Meter", "meter reaches", &[""]),
    ("HasTarget", "has a target", &[]),
    ("InState", "in this state for", &[""]),
    ("Unseen", "unseen for", &[""]),
    ("LostFor", "lost for", &[""]),
    ("Sensed", "senses by", &["", "in the last"]),
    ("Heard", "hears a noise", &["of kind", "of strength", "in the last"]),
    ("Danger", "under fire", &["of level", "in the last"]),
    ("DirectEvidence", "has direct evidence", &["in the last"]),
    ("Evidence", "has any evidence", &["in the last"]),
    ("Tracking", "is tracking", &[]),
    ("Relay", "gets the relay", &["", "in the last"]),
    ("Arrived", "has arrived", &[]),
    ("SearchFinished", "search finished", &[]),
    ("SquadSearching", "squad is searching", &[]),
    ("FarFromHome", "from home over", &[""]),
    ("Notices", "notices a", &[""]),
    ("Flag", "has the flag", &[""]),
    ("Parameter", "parameter is on", &[""]),
    ("Counter", "its counter", &["", "reaches"]),
    ("Always", "at once", &[]),
];

pub struct Builder<'a> {
    pub names: Names<'a>,
    /// For ticks beside the clauses that hold now.
    pub guard: Option<GuardView<'a>>,
    /// The value to change, and what to.
    pub edit: Option<(Path, Node)>,
}

fn new_clause() -> Condition {
    Condition::AtLeast(Awareness::Suspicious)
}

fn group(all: bool, mut parts: Vec<Condition>) -> Condition {
    match parts.len() {
        0 => Condition::Always,
        1 => parts.remove(0),
        _ if all => Condition::All(parts),
        _ => Condition::Any(parts),
    }
}

fn negated(condition: &Condition) -> Condition {
    match condition {
        Condition::Not(inner) => (**inner).clone(),
        other => Condition::Not(Box::new(other.clone())),
    }
}

/// `condition` with one more clause. Under the other joining word, what was there becomes a group.
fn extended(condition: &Condition, all: bool) -> Condition {
    let parts = match (condition, all) {
        (Condition::All(parts), true) | (Condition::Any(parts), false) => parts.clone(),
        (Condition::Always, _) => Vec::new(),
        (other, _) => vec![other.clone()],
    };
    group(all, [parts, vec![new_clause()]].concat())
}

fn word(all: bool) -> &'static str {
    if all { "and" } else { "or" }
}

impl Builder<'_> {
    fn set(&mut self, place: &Place, condition: &Condition) {
        self.edit = Some((place.path.clone(), condition.to_node()));
    }

    /// A whole condition, with the buttons that make it longer.
    pub fn show(&mut self, ui: &mut Ui, place: &Place) {
        let Some(condition) = Condition::from_node(place.node) else { return };
        match &condition {
            Condition::All(parts) => self.parts(ui, place, true, parts),
            Condition::Any(parts) => self.parts(ui, place, false, parts),
            _ => _ = self.clause(ui, place, &condition, false),
        }
        ui.horizontal(|ui| {
            for all in [true, false] {
                let button = ui.small_button(format!("{} {}", icon::PLUS, word(all)));
                if widgets::named(button, &format!("Add an {} clause", word(all))).clicked() {
                    self.set(place, &extended(&condition, all));
                }
            }
        });
    }

    fn parts(&mut self, ui: &mut Ui, place: &Place, all: bool, parts: &[Condition]) {
        let Some(list) = place.child(Step::Index(0)) else { return };
        for (index, (part, condition)) in list.children().zip(parts).enumerate() {
            let joint = RichText::new(word(all)).color(theme::of(ui).accent);
            if index > 0
                && ui
                    .add(egui::Button::new(joint).small().frame_when_inactive(false))
                    .on_hover_text(format!("Change to \"{}\"", word(!all)))
                    .clicked()
            {
                self.set(place, &group(!all, parts.to_vec()));
            }
            if self.clause(ui, &part, condition, true) {
                let others = parts.iter().enumerate().filter(|(other, _)| *other != index);
                self.set(place, &group(all, others.map(|(_, part)| part.clone()).collect()));
            }
        }
    }

    /// Returns whether it is to be removed.
    fn clause(&mut self, ui: &mut Ui, place: &Place, condition: &Condition, removable: bool) -> bool {
        let is_not = matches!(condition, Condition::Not(_));
        let inner = if is_not { place.child(Step::Index(0)) } else { Some(place.clone()) };
        let Some((inner, variant)) =
            inner.and_then(|inner| Some((inner.clone(), inner.shape.variant(inner.node)?)))
        else {
            return false;
        };
        let is_group = matches!(variant.name, "All" | "Any" | "Not");
        let frame = egui::Frame::new()
            .stroke(egui::Stroke::new(1.0, theme::of(ui).line))
            .corner_radius(theme::RADIUS);
        let shown = ui.push_id(&place.path, |ui| {
            frame.inner_margin(4).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.x = 4.0;
                let ((), removed) = egui::Sides::new().shrink_left().show(
                    ui,
                    |ui| {
                        ui.horizontal_wrapped(|ui| {
                            self.verdict(ui, condition);
                            if not_switch(ui, is_not) {
                                self.set(place, &negated(condition));
                            }
                            if !is_group {
                                self.kind(ui, &inner, variant, removable);
                                self.values(ui, &inner, variant);
                            }
                        });
                    },
                    |ui| removable && widgets::icon_button(ui, icon::X, "Remove clause").clicked(),
                );
                if is_group {
                    self.show(ui, &inner);
                }
                self.timer(ui, &inner);
                removed
            })
        });
        shown.inner.inner
    }

    fn verdict(&self, ui: &mut Ui, condition: &Condition) {
        let Some(holds) = self.guard.map(|guard| guard.holds(condition)) else { return };
        let palette = theme::of(ui);
        let (glyph, colour, tip) = if holds {
            (icon::CHECK_CIRCLE, palette.good, "It holds now")
        } else {
            (icon::X_CIRCLE, palette.weak, "It does not hold now")
        };
        ui.colored_label(colour, glyph).on_hover_text(tip);
    }

    fn kind(&mut self, ui: &mut Ui, place: &Place, current: &Variant, in_group: bool) {
        let Shape::Choice(variants) = Condition::shape() else { return };
        let phrase = |name: &str| PHRASES.iter().find(|phrase| phrase.0 == name).map(|phrase| phrase.1);
        let shown = phrase(current.name).map_or_else(|| current.label(), str::to_owned);
        let combo =
            ComboBox::from_id_salt("kind").width(0.0).height(600.0).selected_text(shown).show_ui(ui, |ui| {
                for (name, words, _) in PHRASES {
                    let Some(variant) = variants.iter().find(|variant| variant.name == *name) else {
                        continue;
                    };
                    // At least Unknown would always hold.
                    let example = match *name {
                        "AtLeast" => new_clause().to_node(),
                        _ => self.names.completed(place, variant.example()),
                    };
                    let button = ui.selectable_label(*name == current.name, *words);
                    if button.on_hover_text(&variant.help).clicked() && *name != current.name {
                        self.edit = Some((place.path.clone(), example));
                    }
                }
                if let Some(condition) = Condition::from_node(place.node)
                    .filter(|_| in_group && ui.button("( a group )").clicked())
                {
                    self.set(place, &extended(&condition, false));
                }
            });
        widgets::named(combo.response, "Condition");
    }

    fn values(&mut self, ui: &mut Ui, place: &Place, variant: &Variant) {
        let leads = PHRASES.iter().find(|phrase| phrase.0 == variant.name).map_or(&[][..], |phrase| phrase.2);
        for (value, lead) in place.children().zip(leads) {
            let width = if matches!(value.shape, Shape::NumberOrKey(_)) && value.node.text().is_none() {
                76.0
            } else {
                120.0
            };
            let words = ui
                .painter()
                .layout_no_wrap((*lead).to_owned(), theme::BODY, egui::Color32::PLACEHOLDER)
                .size()
                .x;
            let name = format!(
                "Condition {}",
                value.field.map(|field| field.label()).unwrap_or_default().to_lowercase()
            );
            let layout = egui::Layout::left_to_right(egui::Align::Center);
            // The words and their value wrap as one.
            ui.allocate_ui_with_layout(vec2(words + width, theme::ROW - 2.0), layout, |ui| {
                if !lead.is_empty() {
                    ui.label(*lead);
                }
                if let Some((_, node)) = (Control { place: &value, names: &self.names, name: &name }).show(ui)
                {
                    self.edit = Some((value.path.clone(), node));
                }
            });
        }
    }

    /// The progress of a timer, and the condition that keeps a state's timer at zero.
    fn timer(&mut self, ui: &mut Ui, place: &Place) {
        let Some(condition) = Condition::from_node(place.node) else { return };
        if let Some(timer) = self.guard.and_then(|guard| guard.timer(&condition)) {
            ui.label(RichText::new(format!("{} {}", icon::TIMER, timer_words(timer))).small().weak());
        }
        let (Condition::InState { hold, .. }, Some(inner)) =
            (&condition, place.child(Step::Key("hold".to_owned())))
        else {
            return;
        };
        let mut holds = hold.is_some();
        if ui.checkbox(&mut holds, "starting again while").changed() {
            self.edit = Some((inner.path.clone(), holds.then(new_clause).to_node()));
        }
        if hold.is_some() {
            self.show(ui, &inner);
        }
    }
}

/// Returns whether it was clicked. While it is off it shows no word, so that the clause reads true.
fn not_switch(ui: &mut Ui, is_not: bool) -> bool {
    let text = if is_not { RichText::new("not") } else { RichText::new(icon::PROHIBIT).weak() };
    let switch = widgets::named(ui.selectable_label(is_not, text), "Not");
    switch.on_hover_text("Turn this clause into its opposite").clicked()
}
