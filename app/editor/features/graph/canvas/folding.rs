//! Which states of a machine are on show: groups can be folded or gone into, and parts opened. None of it is saved.

use std::collections::{BTreeMap, BTreeSet};

use eframe::egui::{Pos2, Ui, Vec2};
use egui_phosphor::regular as icon;
use lookout_project::FileId;
use lookout_runtime::def::{Machine, Name, NameKind};
use lookout_schema::Path;

use super::{Canvas, Card, Command, GroupCommand};
use crate::editor::{
    features::graph::subject::{Subject, key_in, states, transitions},
    session::Session,
    ui::widgets,
};

/// What a canvas keeps as it goes from file to file.
#[derive(Default)]
pub struct Navigation {
    foldings: BTreeMap<FileId, Folding>,
    /// The files shown last, each of which uses the next, and then the one on show.
    trail: Vec<FileId>,
}

#[derive(Default)]
pub struct Folding {
    /// The group that has been gone into.
    pub inside: Option<Name>,
    pub folded: BTreeSet<Name>,
}

/// A card that is not drawn. It keeps its place, and moves with the folded group that stands for it.
pub struct Hidden {
    pub key: Path,
    pub under: Option<Path>,
    /// From the card that it is under, or else from the origin.
    pub offset: Vec2,
}

impl Navigation {
    pub fn folding(&mut self, file: &FileId) -> &mut Folding {
        self.foldings.entry(file.editable()).or_default()
    }

    fn follow(&mut self, subject: &Subject) {
        let (document, file) = (&subject.document, &subject.file);
        let uses_it = |user: &FileId| {
            let resolved = document.preset(&document.own_copy(user));
            let parts = resolved.sheet.iter().flat_map(|it| NameKind::Part.names_at(&it.values, it.shape));
            subject.is_part() && parts.into_iter().any(|part| part == file.name())
        };
        match self.trail.iter().position(|known| known.editable() == file.editable()) {
            Some(place) => self.trail.truncate(place + 1),
            None if self.trail.last().is_some_and(uses_it) => self.trail.push(file.clone()),
            None => self.trail = vec![file.clone()],
        }
    }
}

impl Folding {
    /// Brings a state into view.
    pub fn reveal(&mut self, machine: &Machine, key: &str) {
        self.folded.retain(|group| group == key || !machine.is_within(key, group));
        self.inside.take_if(|group| !machine.is_within(key, group));
    }

    /// The state whose card stands for this one.
    fn shown_as<'a>(&self, machine: &'a Machine, key: &str) -> Option<&'a Name> {
        let is_closed = |group: &Name| match &self.inside {
            Some(inside) if machine.is_within(inside, group) => false,
            Some(inside) if !machine.is_within(group, inside) => true,
            _ => self.folded.contains(group),
        };
        machine.nesting(key).into_iter().find(|outer| *outer == key || is_closed(outer))
    }

    /// Splits placed cards into those to draw and the rest. From inside a group, what it is joined to is faded.
    pub fn split(&mut self, machine: &Machine, cards: Vec<Card>) -> (Vec<Card>, Vec<Hidden>) {
        // The other graphs of the file have no groups.
        if cards.iter().all(|card| card.key != transitions()) {
            return (cards, Vec::new());
        }
        self.inside.take_if(|group| machine.states.get(group).is_none_or(|it| it.first.is_none()));
        let is_here = |key: &str| self.inside.as_ref().is_none_or(|group| machine.is_within(key, group));
        let mut joined = BTreeSet::new();
        for transition in machine.transitions.values().filter(|_| self.inside.is_some()) {
            let ends = || transition.from.iter().chain([&transition.to]);
            if ends().any(|end| is_here(end)) {
                joined.extend(ends().filter_map(|end| self.shown_as(machine, end)));
            }
        }
        let is_drawn = |key: &Name| is_here(key) || joined.contains(key);
        let places: BTreeMap<Path, Pos2> = cards.iter().map(|card| (card.key.clone(), card.at)).collect();
        let (mut drawn, mut hidden) = (Vec::new(), Vec::new());
        for mut card in cards {
            let state =
                key_in(&states(), &card.key).and_then(|key| Some((key, self.shown_as(machine, key)?)));
            match state {
                Some((key, shown)) if shown != key || !is_drawn(shown) => {
                    let under = Some(states().key(shown)).filter(|_| is_drawn(shown));
                    let origin = under.as_ref().and_then(|under| places.get(under)).copied();
                    hidden.push(Hidden {
                        offset: card.at - origin.unwrap_or_default(),
                        under,
                        key: card.key,
                    });
                    continue;
                }
                Some((key, _)) => card.faded = !is_here(key),
                None => card.faded |= self.inside.is_some() && card.key == transitions(),
            }
            drawn.push(card);
        }
        (drawn, hidden)
    }
}

impl Canvas {
    /// The way to what is on show: the files that it was opened through, its own, and the groups gone into.
    pub fn breadcrumb(&mut self, ui: &mut Ui, session: &Session, subject: &Subject) {
        self.navigation.follow(subject);
        let machine = &subject.def.machine;
        let inside = self.navigation.folding(&subject.file).inside.clone();
        let step = |ui: &mut Ui, name: &str| {
            let clicked = widgets::named(ui.link(name), &format!("Back to {name}")).clicked();
            ui.weak(icon::CARET_RIGHT);
            clicked
        };
        for file in self.navigation.trail.iter().rev().skip(1).rev() {
            if step(ui, file.name()) {
                session.inspect(subject.document.own_copy(file));
            }
        }
        let (mut name, mut level) = (subject.file.name(), None);
        for group in inside.iter().flat_map(|group| machine.nesting(group)) {
            if step(ui, name) {
                self.request(Command::Group(GroupCommand::Enter(level)));
            }
            (name, level) = (machine.label(group), Some(group.clone()));
        }
        ui.strong(name);
    }
}
