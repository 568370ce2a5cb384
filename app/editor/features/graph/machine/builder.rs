//! The condition builder: one clause to a line, each its declared sentence with a control for every value.

use eframe::egui::{self, Popup, PopupCloseBehavior, RichText, Ui, vec2};
use egui_phosphor::regular as icon;
use lookout_runtime::{Awareness, GuardView, def::Condition};
use lookout_schema::{Described, Node, Place, Shape};

use super::{labels::timer_words, picker};
use crate::{
    editor::ui::{
        form::{Control, Names},
        search_list, theme, widgets,
    },
    text::sentence::{self, Piece, opposite},
};

const NUMBER_WIDTH: f32 = 84.0;
const NAME_WIDTH: f32 = 124.0;

pub struct Builder<'a> {
    pub names: Names<'a>,
    /// For ticks beside the clauses that hold now.
    pub guard: Option<GuardView<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Joint {
    And,
    Or,
}

enum ClauseEdit {
    Replace(Condition),
    Remove,
}

impl Joint {
    fn of(condition: &Condition) -> Option<(Self, &[Condition])> {
        match condition {
            Condition::All(parts) => Some((Self::And, parts)),
            Condition::Any(parts) => Some((Self::Or, parts)),
            _ => None,
        }
    }

    fn word(self) -> &'static str {
        if self == Self::And { "and" } else { "or" }
    }

    fn other(self) -> Self {
        if self == Self::And { Self::Or } else { Self::And }
    }

    fn join(self, mut parts: Vec<Condition>) -> Condition {
        match (parts.len(), self) {
            (0, _) => Condition::Always,
            (1, _) => parts.remove(0),
            (_, Self::And) => Condition::All(parts),
            (_, Self::Or) => Condition::Any(parts),
        }
    }

    /// `condition` with one more clause. Parts that the other word joins become a group.
    fn extend(self, condition: &Condition, clause: Condition) -> Condition {
        let parts = match Self::of(condition) {
            Some((joint, parts)) if joint == self => parts.to_vec(),
            _ if *condition == Condition::Always => Vec::new(),
            _ => vec![condition.clone()],
        };
        self.join([parts, vec![clause]].concat())
    }
}

impl Builder<'_> {
    /// A whole condition, with the buttons that make it longer. Returns what it has been changed to.
    pub fn show(&self, ui: &mut Ui, condition: &Condition) -> Option<Condition> {
        let edited = match Joint::of(condition) {
            Some((joint, parts)) => self.parts(ui, joint, parts),
            None => self.clause(ui, condition, None).and_then(|edit| match edit {
                ClauseEdit::Replace(new) => Some(new),
                ClauseEdit::Remove => None,
            }),
        };
        let longer = ui.horizontal(|ui| {
            let added = [Joint::And, Joint::Or].map(|joint| {
                let button = ui.small_button(format!("{} {}", icon::PLUS, joint.word()));
                let button = widgets::named(button, &format!("Add an {} clause", joint.word()));
                Some(joint.extend(condition, self.pick(&button)?))
            });
            added.into_iter().flatten().next()
        });
        edited.or(longer.inner)
    }

    /// Opens the list of conditions under `button`.
    fn pick(&self, button: &egui::Response) -> Option<Condition> {
        let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = popup.show(|ui| {
            ui.set_width(picker::WIDTH);
            search_list::show(ui, picker::HINT, picker::items(&self.names)).inspect(|_| ui.close())
        });
        shown?.inner
    }

    fn parts(&self, ui: &mut Ui, joint: Joint, parts: &[Condition]) -> Option<Condition> {
        let mut edited = None;
        for (index, part) in parts.iter().enumerate() {
            let word = egui::Button::new(RichText::new(joint.word()).color(theme::of(ui).accent));
            let tip = format!("Change to \"{}\"", joint.other().word());
            if index > 0 && ui.add(word.small().frame_when_inactive(false)).on_hover_text(tip).clicked() {
                edited = Some(joint.other().join(parts.to_vec()));
            }
            if let Some(edit) = ui.push_id(index, |ui| self.clause(ui, part, Some(joint))).inner {
                let mut parts = parts.to_vec();
                match edit {
                    ClauseEdit::Replace(new) => parts[index] = new,
                    ClauseEdit::Remove => drop(parts.remove(index)),
                }
                edited = Some(joint.join(parts));
            }
        }
        edited
    }

    /// `among` is the word that joins it to other clauses, if there are any.
    fn clause(&self, ui: &mut Ui, condition: &Condition, among: Option<Joint>) -> Option<ClauseEdit> {
        let (mut plain, mut holds) = (condition, true);
        while let Condition::Not(inner) = plain {
            (plain, holds) = (inner, !holds);
        }
        let signed = |new: Condition| if holds { new } else { opposite(&new) };
        let frame = egui::Frame::new().stroke((1.0, theme::of(ui).line)).corner_radius(theme::RADIUS);
        let shown = frame.inner_margin(4).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.x = 4.0;
            let (reworded, pressed) = egui::Sides::new().shrink_left().show(
                ui,
                |ui| {
                    let line = ui.horizontal_wrapped(|ui| {
                        self.verdict(ui, condition);
                        match Joint::of(plain) {
                            Some((joint, _)) => drop(ui.label(group_heading(joint, holds))),
                            None => return self.sentence(ui, plain, holds),
                        }
                        None
                    });
                    line.inner
                },
                |ui| {
                    self.buttons(ui, condition, among.filter(|_| Joint::of(plain).is_none()), among.is_some())
                },
            );
            let inside = match Joint::of(plain) {
                Some(_) => self.show(ui, plain),
                None => self.inner_conditions(ui, plain),
            };
            if let Some(timer) = self.guard.and_then(|guard| guard.timer(plain)) {
                ui.label(RichText::new(format!("{} {}", icon::TIMER, timer_words(timer))).small().weak());
            }
            pressed.or(reworded.or(inside.map(signed)).map(ClauseEdit::Replace))
        });
        shown.inner
    }

    /// From right to left. `groups_under` is the joining word under which the clause could start a group.
    fn buttons(
        &self,
        ui: &mut Ui,
        condition: &Condition,
        groups_under: Option<Joint>,
        is_removable: bool,
    ) -> Option<ClauseEdit> {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let removed = is_removable && widgets::icon_button(ui, icon::X, "Remove clause").clicked();
        let grouped = groups_under.and_then(|joint| {
            let name = format!("Bracket it with an \"{}\" clause", joint.other().word());
            let second = self.pick(&widgets::icon_button(ui, icon::BRACKETS_ROUND, &name))?;
            Some(joint.other().join(vec![condition.clone(), second]))
        });
        let negated = widgets::icon_button(ui, icon::PROHIBIT, "Say the opposite").clicked();
        let replaced = grouped.or(negated.then(|| opposite(condition)));
        replaced.map(ClauseEdit::Replace).or(removed.then_some(ClauseEdit::Remove))
    }

    fn verdict(&self, ui: &mut Ui, condition: &Condition) {
        let Some(holds) = self.guard.map(|guard| guard.holds(condition)) else { return };
        let palette = theme::of(ui);
        let (glyph, colour, tip) = if holds {
            (icon::CHECK_CIRCLE, palette.good, "It holds now")
        } else {
            (icon::CIRCLE, palette.weak, "It does not hold now")
        };
        ui.colored_label(colour, glyph).on_hover_text(tip);
    }

    /// The words and values of a clause that is not a group. What it returns is negated if the clause was.
    fn sentence(&self, ui: &mut Ui, plain: &Condition, holds: bool) -> Option<Condition> {
        let (clause, node) = (plain.traits(), plain.to_node());
        let owner = Place::root(&node, Condition::shape());
        let mut pieces = sentence::pieces(if holds { clause.sentence } else { clause.negated }).peekable();
        let first = match pieces.next_if(|piece| matches!(piece, Piece::Words(_))) {
            Some(Piece::Words(words)) => words,
            _ => "",
        };
        let button = widgets::named(ui.button(format!("{first} {}", icon::CARET_DOWN)), "Condition");
        let picked = self.pick(&button.on_hover_text("Pick another condition"));
        let mut edited = self.pieces(ui, &owner, pieces);

        let mut unset = Vec::new();
        for detail in clause.details {
            let Some(place) = sentence::field_of_detail(&owner, detail) else { continue };
            if !stays_shown(ui, detail, !sentence::is_default(&place)) {
                unset.push((*detail, place));
                continue;
            }
            edited = edited.or(self.pieces(ui, &owner, sentence::pieces(detail)));
            let name = format!("Remove \"{}\"", sentence::outline(detail));
            if widgets::icon_button(ui, icon::BACKSPACE, &name).clicked() {
                edited = place.field.and_then(|field| with(&owner, &place, field.default.clone()?));
            }
        }
        if !unset.is_empty() {
            let added = Popup::menu(&widgets::icon_button(ui, icon::DOTS_THREE, "Add a detail")).show(|ui| {
                let (_, place) = unset
                    .iter()
                    .filter(|(detail, _)| ui.button(sentence::outline(detail)).clicked())
                    .last()?;
                with(&owner, place, self.first_value(place))
            });
            edited = edited.or(added.and_then(|menu| menu.inner));
        }
        picked.or(edited.map(|new| if holds { new } else { opposite(&new) }))
    }

    /// What a detail starts at.
    fn first_value(&self, place: &Place) -> Node {
        match place.shape.is_choice::<Condition>() {
            true => Condition::AtLeast(Awareness::Suspicious).to_node(),
            false => self.names.completed(place, place.shape.required().example(&place.setting())),
        }
    }

    fn pieces(&self, ui: &mut Ui, owner: &Place, pieces: impl Iterator<Item = Piece>) -> Option<Condition> {
        let mut edited = None;
        for piece in pieces {
            match piece {
                Piece::Words(words) => drop(ui.label(words)),
                Piece::Field { name, .. } => {
                    let place = sentence::field(owner, name).filter(|it| !it.shape.is_choice::<Condition>());
                    // A quantity is its kind and then its value.
                    let quantity =
                        place.as_ref().filter(|it| it.shape.is_choice::<lookout_runtime::def::Quantity>());
                    let value = quantity.and_then(|it| it.child(lookout_schema::Step::Index(0)));
                    for place in place.iter().chain(&value) {
                        let changed = ui.push_id(place.path.to_string(), |ui| self.control(ui, place)).inner;
                        edited = edited.or(changed.and_then(|changed| with(owner, place, changed)));
                    }
                }
            }
        }
        edited
    }

    fn control(&self, ui: &mut Ui, place: &Place) -> Option<Node> {
        let is_number =
            matches!(place.shape.required(), Shape::NumberOrKey(_)) && place.node.text().is_none();
        let size = vec2(if is_number { NUMBER_WIDTH } else { NAME_WIDTH }, theme::ROW - 2.0);
        let name = format!("Condition {}", place.field?.label().to_lowercase());
        // A detail has its own button to unset it.
        let mut place = place.clone();
        place.shape = place.shape.required();
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        let control = Control { place: &place, names: &self.names, name: &name };
        ui.allocate_ui_with_layout(size, layout, |ui| control.show(ui)).inner.map(|(_, node)| node)
    }

    /// A builder for each field that is itself a condition.
    fn inner_conditions(&self, ui: &mut Ui, plain: &Condition) -> Option<Condition> {
        let (clause, node) = (plain.traits(), plain.to_node());
        let (owner, mut edited) = (Place::root(&node, Condition::shape()), None);
        for piece in [clause.sentence].iter().chain(clause.details).flat_map(|it| sentence::pieces(it)) {
            let Piece::Field { name, opposite: is_negated } = piece else { continue };
            let place = sentence::field(&owner, name).filter(|place| place.shape.is_choice::<Condition>());
            let Some((inner, place)) = place.and_then(|it| Some((Condition::from_node(it.node)?, it))) else {
                continue;
            };
            let signed = |condition: Condition| if is_negated { opposite(&condition) } else { condition };
            let new = ui.push_id(name, |ui| self.show(ui, &signed(inner))).inner;
            edited = edited.or(new.and_then(|new| with(&owner, &place, signed(new).to_node())));
        }
        edited
    }
}

fn group_heading(joint: Joint, holds: bool) -> &'static str {
    match (joint, holds) {
        (Joint::And, true) => "all of these",
        (Joint::And, false) => "not all of these",
        (Joint::Or, true) => "any of these",
        (Joint::Or, false) => "none of these",
    }
}

/// The condition at `owner`, with `value` at `place`.
fn with(owner: &Place, place: &Place, value: Node) -> Option<Condition> {
    let mut node = owner.node.clone();
    *node.at_mut(&place.path)? = value;
    Condition::from_node(&node)
}

/// A detail that is dragged down to its default stays until the drag ends.
fn stays_shown(ui: &Ui, detail: &str, is_set: bool) -> bool {
    let id = ui.id().with(detail);
    let is_dragging = ui.ctx().dragged_id().is_some();
    ui.data_mut(|data| {
        let shown = is_set || is_dragging && data.get_temp(id).unwrap_or(false);
        data.insert_temp(id, shown);
        shown
    })
}
