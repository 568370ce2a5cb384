//! The outliner's lines: a heading for each kind, with the guards under their squads.

use std::collections::BTreeSet;

use lookout_schema::Name;
use lookout_sim::def::ObjectKind;

use crate::{editor::session::Item, text::words};

/// A kind with more things than this starts folded, unless they are actors.
const MOST_UNFOLDED: usize = 16;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Kind(ObjectKind),
    /// With no name, the guards who are in none.
    Squad(Option<Name>),
}

pub struct Line<'a> {
    pub depth: usize,
    /// With whether it is unfolded. A line without one is a single item.
    pub heading: Option<(Group, bool)>,
    /// Never empty.
    pub items: Vec<&'a Item>,
}

/// The groups that the designer has folded or unfolded from how they start.
#[derive(Default)]
pub struct Folds(BTreeSet<Group>);

impl Line<'_> {
    pub fn holds(&self, item: &Item) -> bool {
        self.items.iter().any(|own| std::ptr::eq(*own, item))
    }
}

impl Group {
    pub fn title(&self) -> String {
        match self {
            Self::Kind(kind) => words::capitalised(&kind.plural()),
            Self::Squad(Some(squad)) => squad.to_string(),
            Self::Squad(None) => "No squad".to_owned(),
        }
    }
}

impl Folds {
    pub fn toggle(&mut self, group: &Group) {
        if !self.0.remove(group) {
            self.0.insert(group.clone());
        }
    }

    fn is_open(&self, group: &Group, size: usize) -> bool {
        let starts_folded = matches!(group, Group::Kind(kind) if kind.is_in_level() && size > MOST_UNFOLDED);
        self.0.contains(group) == starts_folded
    }

    /// Unfolds whatever hides `item`.
    pub fn reveal(&mut self, item: &Item, all: &[Item]) {
        let size = all.iter().filter(|other| other.kind == item.kind).count();
        let squad = (item.kind == ObjectKind::Guard).then(|| Group::Squad(item.squad.clone()));
        for group in squad.into_iter().chain([Group::Kind(item.kind)]) {
            if !self.is_open(&group, size) {
                self.toggle(&group);
            }
        }
    }
}

/// Whether every word of `search` is in the item's name, kind, preset or squad.
fn matches(item: &Item, search: &str) -> bool {
    let about =
        [Some(item.label.as_str()), Some(item.kind.key()), item.preset.as_deref(), item.squad.as_deref()];
    search
        .split_whitespace()
        .all(|word| about.iter().flatten().any(|text| text.to_lowercase().contains(word)))
}

/// A search looks into folded groups too.
pub fn lines<'a>(items: &'a [Item], search: &str, folds: &Folds) -> Vec<Line<'a>> {
    let (search, mut lines) = (search.trim().to_lowercase(), Vec::new());
    let heading = |lines: &mut Vec<Line<'a>>, depth, group: Group, items: &[&'a Item]| {
        let is_open = !search.is_empty() || folds.is_open(&group, items.len());
        lines.push(Line { depth, heading: Some((group, is_open)), items: items.to_vec() });
        is_open
    };
    let singles = |lines: &mut Vec<Line<'a>>, depth, items: &[&'a Item]| {
        lines.extend(items.iter().map(|item| Line { depth, heading: None, items: vec![*item] }));
    };
    let found = Vec::from_iter(items.iter().filter(|item| matches(item, &search)));
    for of_kind in found.chunk_by(|a, b| a.kind == b.kind) {
        if !heading(&mut lines, 0, Group::Kind(of_kind[0].kind), of_kind) {
            continue;
        }
        if of_kind.iter().all(|item| item.squad.is_none()) {
            singles(&mut lines, 1, of_kind);
            continue;
        }
        let mut by_squad = of_kind.to_vec();
        by_squad.sort_by_key(|item| (item.squad.is_none(), item.squad.clone()));
        for squad in by_squad.chunk_by(|a, b| a.squad == b.squad) {
            if heading(&mut lines, 1, Group::Squad(squad[0].squad.clone()), squad) {
                singles(&mut lines, 2, squad);
            }
        }
    }
    lines
}
