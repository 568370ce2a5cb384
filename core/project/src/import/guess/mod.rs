//! What a map's things probably are, going by their labels.

mod spelling;
mod words;

use std::collections::BTreeSet;

pub(super) use words::{is_harmless, is_ticked, is_unticked, of_layer, of_property, of_thing};

use super::{
    Map, PartKind, Role,
    labels::{Label, layer_of},
    map::Group,
    parts::Parts,
    selection::Selection,
};
use crate::import::parts::PartId;

/// How many names a warning lists.
const MOST_NAMED: usize = 5;

/// What one name suggests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hint {
    None,
    Wall,
    Cover,
    Gap,
    /// It says that one can walk there, or that it is overhead.
    Passable,
    /// A creature, a pickup, a trigger or the like.
    Marker,
    Guard,
    Patrol,
    Door,
    Lamp,
    Start,
}

/// What all of a thing's names suggest. Its role is [`Role::LeftOut`] where one name overrules another's wall.
#[derive(Debug)]
pub(super) struct Guess {
    pub role: Role,
    /// Of the label that decides, among the thing's.
    pub position: usize,
}

impl Hint {
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Cover | Self::Gap)
    }

    /// Whether it says if the thing is solid. A lamp can be a post, or only its light.
    fn settles_solidity(self) -> bool {
        !matches!(self, Self::None | Self::Lamp)
    }

    fn role(self) -> Option<Role> {
        match self {
            Self::None | Self::Passable | Self::Marker => None,
            Self::Wall => Some(Role::Wall),
            Self::Cover => Some(Role::LOW_COVER),
            Self::Gap => Some(Role::GAP),
            Self::Guard => Some(Role::usual_guard()),
            Self::Patrol => Some(Role::Patrol),
            Self::Door => Some(Role::Door),
            Self::Lamp => Some(Role::USUAL_LAMP),
            Self::Start => Some(Role::Start),
        }
    }
}

/// The label that says whether a thing is solid: the narrowest, but nothing is in a layer that says it is not.
fn solidity_label(labels: &[Label]) -> Option<usize> {
    let layer = labels.iter().rposition(|it| it.kind == PartKind::Layer && it.hint.settles_solidity());
    let open_layer = layer.filter(|&at| !labels[at].hint.is_solid());
    open_layer.or_else(|| labels.iter().rposition(|it| it.hint.settles_solidity()))
}

/// The label that says what a thing is, if it is not solid. A zombie among "Enemies" is a guard, but a key
/// among "Doors" is no door.
fn actor_label(group: &Group) -> Option<usize> {
    let is_actor = |hint: Hint| hint.role().is_some_and(|role| !role.is_solid());
    let at = group.labels.iter().rposition(|it| is_actor(it.hint))?;
    let is_something_else = group.labels[at..].iter().any(|it| it.hint == Hint::Marker);
    match group.labels[at].hint {
        Hint::Guard | Hint::Patrol if group.cells > 0 => None,
        hint => (hint == Hint::Guard || !is_something_else).then_some(at),
    }
}

fn is_named(label: &Label) -> bool {
    matches!(label.kind, PartKind::Object | PartKind::Class)
}

/// The name of an object that only its layer would make solid, and that sounds like no scenery.
fn odd_name(group: &Group, parts: &Parts) -> Option<usize> {
    let layer = group.labels.iter().rposition(|it| it.kind == PartKind::Layer)?;
    let own = &group.labels[layer + 1..];
    let says_solid = |it: &Label| it.hint.is_solid() && it.kind != PartKind::Layer;
    let is_scenery = own.iter().any(|it| is_named(it) && words::may_be_scenery(parts.name(it)));
    let is_odd = !group.marks.is_empty() && !is_scenery && !group.labels.iter().any(says_solid);
    own.iter().rposition(is_named).filter(|_| is_odd).map(|at| layer + 1 + at)
}

fn guess(group: &Group, overruled_at: Option<usize>) -> Option<Guess> {
    let labels = &group.labels;
    let guess_at = |position: usize| Some(Guess { role: labels[position].hint.role()?, position });
    let solidity = solidity_label(labels);
    let solid = solidity.filter(|&at| labels[at].hint.is_solid());
    if let (Some(at), None) = (solid, overruled_at) {
        return guess_at(at);
    }
    let overruling = if solid.is_some() { overruled_at } else { solidity };
    let left_out = overruling.filter(|_| labels.iter().any(|it| it.hint.is_solid()));
    actor_label(group).and_then(guess_at).or(left_out.map(|position| Guess { role: Role::LeftOut, position }))
}

impl Map {
    pub(super) fn guess_groups(&mut self) {
        let sorted_layers = self.layers_that_name_their_walls();
        for group in &mut self.groups {
            let is_sorted = layer_of(&group.labels).is_some_and(|layer| sorted_layers.contains(&layer.part));
            group.guess = guess(group, if is_sorted { odd_name(group, &self.parts) } else { None });
        }
    }

    /// Where some objects are called "wall", those that are called something else are probably not.
    /// A file with several levels does without this, which would give each level a guess of its own.
    fn layers_that_name_their_walls(&self) -> BTreeSet<PartId> {
        let is_called_wall = |group: &&Group| {
            let mut own = group.labels.iter().rev().take_while(|it| it.kind != PartKind::Layer);
            !group.marks.is_empty() && own.any(|it| is_named(it) && words::is_plain_wall(self.parts.name(it)))
        };
        let groups = self.groups.iter().filter(|_| self.levels.len() < 2).filter(is_called_wall);
        groups.filter_map(|group| Some(layer_of(&group.labels)?.part)).collect()
    }

    /// What a link that leaves its walls to the guess should be told.
    pub(super) fn guess_warnings(&self, selection: &Selection) -> Vec<String> {
        let mut names = BTreeSet::new();
        for group in self.groups.iter().filter(|it| !it.is_empty() && selection.deciding_label(it).is_none())
        {
            let has_solid_name = group.labels.iter().any(|it| it.hint.is_solid());
            if let Some(guess) = group.guess.as_ref().filter(|guess| has_solid_name && !guess.role.is_solid())
            {
                names.insert(self.parts.name(&group.labels[guess.position]));
            }
        }
        let mut warnings = self.guess_notes.clone();
        if !names.is_empty() {
            let listed =
                Vec::from_iter(names.iter().take(MOST_NAMED).map(|name| format!("`{name}`"))).join(", ");
            let more = if names.len() > MOST_NAMED { " and more" } else { "" };
            warnings.push(format!(
                "the guess makes no walls of {listed}{more}; settle that with `walls_from` or `leave_out`"
            ));
        }
        warnings
    }
}
