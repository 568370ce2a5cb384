//! What the commands for groups and shared parts do to a canvas.

use eframe::egui::{Pos2, vec2};
use lookout_project::Kind;
use lookout_runtime::def::{Machine, Name};
use lookout_schema::Path;

use super::{Canvas, Card, Ink, edits::Edits, frames, menus::Menu, places};
use crate::editor::features::{
    dialogs::Naming,
    graph::{
        grouping,
        subject::{Subject, key_in, states},
    },
};

#[derive(Clone, Debug)]
pub enum GroupCommand {
    /// Puts the selected states in a new group.
    Make,
    Ungroup(Name),
    /// Moves the selected states one level out.
    TakeOut,
    ToggleFold(Name),
    /// Shows only this group, or with none the whole machine.
    Enter(Option<Name>),
    OpenPart(Name),
    /// Moves this group or curve graph to a part.
    MakePart(Path),
}

impl Canvas {
    pub(super) fn run_for_groups(&mut self, edits: &mut Edits, command: GroupCommand) -> Result<(), String> {
        let (subject, mut def) = (edits.subject, edits.pinned());
        let folding = self.navigation.folding(&subject.file);
        match command {
            GroupCommand::Make => {
                let members = self.selected_states(&def.machine);
                let key = grouping::make_group(subject, &mut def.machine, &members)?;
                let corner = self.selected_cards(edits).map(|card| card.at).reduce(Pos2::min);
                let at = places::free_spot(corner.unwrap_or_default() - vec2(0.0, 80.0), &self.gesture.taken);
                let card = states().key(&key);
                def.layout.insert(card.to_string().into(), at.round().into());
                edits.commit("Make a group", edits.with(&def))?;
                let under = self.camera.screen.shrink(30.0).clamp(self.camera.to_screen() * at);
                (self.menu, self.selection) = (Some(Menu::name(under, card.clone(), &key, true)), vec![card]);
            }
            GroupCommand::Ungroup(key) => {
                let freed = grouping::empty_group(subject, &mut def.machine, &key)?;
                let emptied = edits.with(&def)?;
                let edited = emptied.without_entries(&emptied.own_copy(&subject.file), &[states().key(&key)]);
                edits.commit(&format!("Ungroup {}", def.machine.label(&key)), edited)?;
                self.selection = freed.iter().map(|key| states().key(key)).collect();
            }
            GroupCommand::TakeOut => {
                for key in self.selected_states(&def.machine) {
                    let outer = def.machine.nesting(&key).into_iter().nth_back(2).cloned();
                    grouping::move_into(&mut def.machine, &key, outer.as_ref())?;
                }
                edits.commit("Take out of group", edits.with(&def))?;
            }
            GroupCommand::ToggleFold(key) => {
                folding.inside.take_if(|inside| def.machine.is_within(inside, &key));
                if !folding.folded.remove(&key) {
                    folding.folded.insert(key);
                }
            }
            GroupCommand::Enter(group) => {
                folding.inside = group;
                self.camera.fit_all();
            }
            GroupCommand::OpenPart(name) => edits.session.inspect(subject.document.find(Kind::Part, &name)?),
            GroupCommand::MakePart(path) => Naming::part_from(edits.session, &subject.file, &path),
        }
        Ok(())
    }

    /// Without those that are inside another selected one.
    pub(super) fn selected_states(&self, machine: &Machine) -> Vec<Name> {
        let keys: Vec<_> = self.selection.iter().filter_map(|path| key_in(&states(), path)).collect();
        grouping::outermost(machine, &keys)
    }

    /// The machine with each dragged state in the group that it was dropped in, if any state changes its group.
    pub(super) fn regrouped(
        &self,
        subject: &Subject,
        cards: &[Card],
        ink: &Ink,
    ) -> Result<Option<Machine>, String> {
        let mut machine = subject.def.machine.clone();
        let still = cards.iter().filter(|card| !self.selection.contains(&card.key));
        let frames = frames::around(subject, still, ink);
        for key in self.selected_states(&machine) {
            let card = cards.iter().find(|card| card.key == states().key(&key));
            let group = card.and_then(|card| frames::group_at(&frames, card.rect().center()));
            let is_new = |group: &&Name| !machine.is_within(&key, group) && !machine.is_within(group, &key);
            if let Some(group) = group.filter(is_new) {
                grouping::move_into(&mut machine, &key, Some(group))?;
            }
        }
        Ok(Some(machine).filter(|machine| *machine != subject.def.machine))
    }

    /// The group that something new belongs in, when it is put at this spot.
    pub(super) fn group_for_new(&mut self, edits: &Edits, spot: Option<Pos2>, ink: &Ink) -> Option<Name> {
        let frames = frames::around(edits.subject, edits.cards, ink);
        let under = spot.and_then(|spot| frames::group_at(&frames, spot)).cloned();
        under.or(self.navigation.folding(&edits.subject.file).inside.clone())
    }
}
