//! What the inspector shows for a state or a transition: the condition builder, and the order of the ways out.

use eframe::egui::{self, Label, RichText, Ui};
use egui_phosphor::regular as icon;
use lookout_project::FileId;
use lookout_runtime::def::{Name, Transition};
use lookout_schema::{Described, Path};

use super::{builder::Builder, labels, order, sentence};
use crate::editor::{
    features::graph::subject::{Origin, Subject, key_in, states, transitions},
    session::Session,
    ui::{
        form::{self, Filter, Names},
        theme, widgets,
    },
};

/// Shows `part` of a preset if it belongs to the machine's graph, and returns whether it did.
pub fn details(ui: &mut Ui, session: &Session, file: &FileId, part: &Path, filter: &Filter) -> bool {
    let is_plain = filter.search.is_empty() && !filter.changed_only && part.key_at(0) == Some("machine");
    let Some(subject) =
        is_plain.then(|| Subject::of(session)).flatten().filter(|subject| subject.file == *file)
    else {
        return false;
    };
    let machine = &subject.def.machine;
    if let Some(transition) = key_in(&transitions(), part).and_then(|key| machine.transitions.get(key)) {
        condition(ui, session, &subject, part, transition);
        let hidden = ["when", "before"].into_iter().chain(transition.from.is_some().then_some("except"));
        let filter = Filter { hidden: hidden.map(|field| part.key(field)).collect(), ..Filter::default() };
        settings(ui, session, &subject, part, &filter);
        ways_out(ui, session, &subject, transition.from.as_ref(), part);
    } else if let Some(state) = key_in(&states(), part) {
        settings(ui, session, &subject, part, filter);
        ways_out(ui, session, &subject, Some(&state.into()), part);
    } else if *part == transitions() {
        ways_out(ui, session, &subject, None, part);
        return true;
    } else {
        return false;
    }
    ui.add_space(theme::GAP);
    let mut pauses = subject.breakpoints.contains(part);
    if ui
        .checkbox(&mut pauses, "Pause playback here")
        .on_hover_text("A breakpoint. It is not saved. (F9)")
        .changed()
    {
        session.toggle_breakpoint(file.name(), part);
    }
    true
}

fn settings(ui: &mut Ui, session: &Session, subject: &Subject, part: &Path, filter: &Filter) {
    let Subject { document, file, sheet, .. } = subject;
    if let Some((label, edited)) = form::show(ui, document, file, sheet, part, filter, None) {
        session.edit(&label, edited);
    }
}

fn condition(ui: &mut Ui, session: &Session, subject: &Subject, part: &Path, transition: &Transition) {
    let (path, palette) = (part.key("when"), theme::of(ui));
    let Some(place) = subject.place(&path) else { return };
    let words = format!(
        "{}: {}",
        labels::ends(subject, transition),
        sentence::condition(&subject.def, &transition.when)
    );
    widgets::banner(ui, palette.accent, |ui| ui.label(RichText::new(words).color(palette.strong)));
    ui.horizontal(|ui| {
        ui.weak("Taken when the guard");
        if subject.origin(&path) == Some(Origin::Overridden)
            && widgets::icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, "Inherit the condition again")
                .clicked()
        {
            session.edit("Reset condition", subject.document.without_override(&subject.file, &path));
        }
    });
    let guard = subject
        .live
        .as_ref()
        .and_then(|live| live.guard())
        .filter(|guard| transition.leaves(guard.state_key()));
    let mut builder = Builder {
        names: Names { document: &subject.document, root: &subject.sheet.values },
        guard,
        edit: None,
    };
    builder.show(ui, &place);
    if let Some((path, node)) = builder.edit {
        session.edit(
            "Change condition",
            form::with_value(&subject.document, &subject.file, &subject.sheet, &path, node),
        );
    }
    ui.separator();
}

/// Every transition that is tried in a state, in order. With no state, those from any state.
fn ways_out(ui: &mut Ui, session: &Session, subject: &Subject, state: Option<&Name>, selected: &Path) {
    let machine = &subject.def.machine;
    let mut ways = machine.ordered();
    ways.retain(|(_, way)| state.map_or(way.from.is_none(), |state| way.leaves(state)));
    ui.separator();
    let place = state.map_or("any state", |state| machine.label(state));
    ui.weak(if ways.is_empty() {
        format!("Nothing leads out of {place}.")
    } else {
        format!("Tried in this order in {place}")
    });
    for (key, way) in ways {
        let path = transitions().key(key);
        let number =
            order::rivals(machine, way.from.as_ref()).iter().take_while(|rival| **rival != key).count() + 1;
        let star = if way.from.is_none() { icon::ASTERISK } else { "" };
        let words = format!(
            "{star}{number}  {}: {}",
            machine.label(&way.to),
            sentence::condition(&subject.def, &way.when)
        );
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
                subject
                    .provenance(&path)
                    .into_iter()
                    .fold(label, |label, tip| label.on_hover_text(tip))
                    .clicked()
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
