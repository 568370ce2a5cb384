//! What the inspector shows for states and transitions: the condition builder, and the order of the ways out.

use eframe::egui::{self, Label, RichText, Ui};
use egui_phosphor::regular as icon;
use lookout_runtime::def::{Name, Transition};
use lookout_schema::{Described, Path};

use super::{builder::Builder, groups, labels, order, part_details};
use crate::editor::{
    features::graph::{
        live::Live,
        subject::{Origin, Subject, key_in, states, transitions},
    },
    session::Session,
    ui::{
        form::{self, Filter, Form},
        theme, widgets,
    },
};

/// Shows `parts` of a preset if they belong to the machine's graph, and returns whether it did.
pub fn details(ui: &mut Ui, session: &Session, form: Form, parts: &[Path]) -> bool {
    let Some(part) = parts.first().filter(|part| part.key_at(0) == Some("machine")) else { return false };
    if !form.filter.search.is_empty() || form.filter.changed_only {
        return false;
    }
    let Some(subject) = Subject::of(session).filter(|subject| subject.file == *form.file) else {
        return false;
    };
    let settings = |ui: &mut Ui, hidden: &[&str]| {
        let filter =
            Filter { hidden: hidden.iter().map(|field| part.key(field)).collect(), ..Filter::default() };
        if let Some((label, edited)) = (Form { filter: &filter, ..form }).show(ui, parts) {
            session.edit(&label, edited);
        }
    };
    let transition = key_in(&transitions(), part).and_then(|key| subject.def.machine.transitions.get(key));
    match (transition, key_in(&states(), part), parts.len()) {
        (Some(transition), _, 1) if transition.exit.is_some() => {
            let words =
                format!("{}: {}", labels::ends(&subject, transition), labels::when(&subject, transition).0);
            widgets::banner(ui, theme::of(ui).accent, |ui| ui.label(words));
            settings(ui, &["from", "when", "before", "except", "exit", "at"]);
            part_details::beginning(ui, session, &subject, part, transition);
        }
        (Some(transition), _, 1) => {
            condition(ui, session, &subject, form, part, transition);
            let except = (!labels::is_from_several(&subject.def.machine, transition)).then_some("except");
            settings(ui, &Vec::from_iter(["when", "before", "exit", "at"].into_iter().chain(except)));
            part_details::beginning(ui, session, &subject, part, transition);
            ways_out(ui, session, &subject, transition.from.as_ref(), part);
        }
        (None, Some(state), 1) => {
            if let Some((key, state)) = subject.def.machine.states.get_key_value(state) {
                part_details::use_of_part(ui, session, &subject, key, state);
                settings(ui, &groups::hidden_fields(&subject, state));
            }
            ways_out(ui, session, &subject, Some(&state.into()), part);
        }
        (Some(_), ..) => {
            settings(ui, &["when", "before", "exit", "at"]);
            return true;
        }
        (None, None, 1) if *part == transitions() => {
            ways_out(ui, session, &subject, None, part);
            return true;
        }
        (None, ..) => return false,
    }
    ui.add_space(theme::GAP);
    let mut pauses = subject.breakpoints.contains(part);
    let checkbox = ui.checkbox(&mut pauses, "Pause playback here");
    if checkbox.on_hover_text("A breakpoint. It is not saved. (F9)").changed() {
        session.toggle_breakpoint(form.file, part);
    }
    true
}

fn condition(
    ui: &mut Ui,
    session: &Session,
    subject: &Subject,
    form: Form,
    part: &Path,
    transition: &Transition,
) {
    let (path, palette) = (part.key("when"), theme::of(ui));
    let (when, as_set) = labels::when(subject, transition);
    widgets::banner(ui, palette.accent, |ui| {
        ui.label(
            RichText::new(format!("{}: {when}", labels::ends(subject, transition))).color(palette.strong),
        );
        if let Some(as_set) = as_set {
            ui.end_row();
            ui.weak(format!(
                "{} That is under {}. With no layer: {as_set}.",
                icon::STACK,
                subject.layer_names()
            ));
        }
    });
    ui.horizontal(|ui| {
        ui.weak("Taken when the guard");
        if let Some((label, edited)) = form.reset_button(ui, &path, "condition") {
            session.edit(&label, edited);
        }
    });
    // A clause can be asked of the guard only if compiling left it as it is written.
    let is_as_run = |live: &&Live| {
        part.key_at(2).and_then(|key| live.tried(key)).is_some_and(|it| it.when == transition.when)
    };
    let builder =
        Builder { names: form.names(), guard: subject.live.as_ref().filter(is_as_run).and_then(Live::guard) };
    if let Some(edited) = builder.show(ui, &transition.when) {
        let change = vec![(path, edited.to_node())];
        session.edit("Change condition", form::with_values_at(form.document, form.file, form.sheet, change));
    }
    ui.separator();
}

/// Every transition that is tried in a state, in order. With no state, those from any state.
fn ways_out(ui: &mut Ui, session: &Session, subject: &Subject, state: Option<&Name>, selected: &Path) {
    let machine = &subject.def.machine;
    let ordered = machine.ordered();
    let mut ways = ordered.clone();
    ways.retain(|(_, way)| state.map_or(way.from.is_none(), |state| machine.tries(way, state)));
    ui.separator();
    let place = state.map_or("any state", |state| machine.label(state));
    ui.weak(if ways.is_empty() {
        format!("Nothing leads out of {place}.")
    } else if state.is_some() && ways.iter().any(|(_, way)| way.from.is_none()) {
        format!("Tried in this order in {place}, those from any state ({}) first", icon::ASTERISK)
    } else {
        format!("Tried in this order in {place}")
    });
    for (key, way) in ways {
        let path = transitions().key(key);
        let (number, _) = order::place(&ordered, key);
        let star = if way.from.is_none() { icon::ASTERISK } else { "" };
        let words =
            format!("{star}{number}. {}: {}", super::title(machine, &way.to), labels::when(subject, way).0);
        let (clicked, moved) = egui::Sides::new().shrink_left().truncate().show(
            ui,
            |ui| {
                let palette = theme::of(ui);
                let colour = match subject.origin(&path) {
                    _ if path == *selected => palette.accent,
                    Some(Origin::Inherited) => palette.weak,
                    _ => palette.text,
                };
                let label =
                    ui.add(Label::new(RichText::new(words).color(colour)).sense(egui::Sense::click()));
                match subject.provenance(&path) {
                    Some(tip) => label.on_hover_text(tip).clicked(),
                    None => label.clicked(),
                }
            },
            |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let buttons = [(icon::ARROW_DOWN, "later", 1), (icon::ARROW_UP, "earlier", -1)].map(
                    |(glyph, when, step)| {
                        let moved = order::moved(machine, key, step);
                        let button = ui.add_enabled_ui(moved.is_some(), |ui| {
                            widgets::icon_button(ui, glyph, &format!("Try {key} {when}"))
                        });
                        moved.filter(|_| button.inner.clicked())
                    },
                );
                buttons.into_iter().flatten().next()
            },
        );
        if let Some(moved) = moved {
            session.edit(
                "Reorder transitions",
                subject.document.with_value(&subject.file, &transitions(), moved.to_node()),
            );
        } else if clicked {
            session.inspect_part(subject.file.clone(), path);
        }
    }
}
