//! The names that a map's things go by.

use std::collections::BTreeMap;

use lookout_schema::Name;

use super::{
    guess::Hint,
    labels::{Label, layer_of},
    map::Group,
};
use crate::names::normalised;

/// Objects' names and properties do not count, since each object can have its own.
const MOST_KINDS_OF_THING: usize = 2_000;
/// A tile's properties are copied to every object that shows it, so the file's size does not bound them.
const MOST_LABELS: usize = 16_000_000;
pub(super) const LONGEST_NAME: usize = 256;

/// A name is copied for everything that has it.
pub(super) fn check_name(name: &str) -> Result<(), String> {
    match name.chars().nth(LONGEST_NAME) {
        Some(_) => Err(format!("the name `{name:.20}…` is over {LONGEST_NAME} characters")),
        None => Ok(()),
    }
}

/// Everything in a map that goes by one name, and so can be given a role.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// What a level's link calls it.
    pub name: Name,
    /// The first of its kinds, if the name is of several.
    pub kind: PartKind,
    /// How many cells of a grid belong to it.
    pub cells: usize,
    /// How many freely placed things belong to it.
    pub objects: usize,
    /// Each layer that it is found in, and the part narrowed to that layer.
    pub by_layer: Vec<(Name, Part)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum PartKind {
    Layer,
    /// What a cell of a grid holds, or a group of such values.
    Value,
    /// A class of layer, tile, object or entity.
    Class,
    /// The name of some objects.
    Object,
    /// A custom property, field or tag.
    Property,
}

/// An index of a map's parts.
pub(super) type PartId = usize;

#[derive(Debug, Default)]
pub(super) struct Parts {
    list: Vec<Part>,
    ids: BTreeMap<Name, PartId>,
    kinds_of_thing: usize,
    labels: usize,
}

impl Part {
    fn new(name: Name, kind: PartKind) -> Self {
        Self { name, kind, cells: 0, objects: 0, by_layer: Vec::new() }
    }

    fn add(&mut self, group: &Group) {
        self.cells += group.cells;
        self.objects += group.marks.len();
    }
}

impl Parts {
    pub fn all(&self) -> &[Part] {
        &self.list
    }

    pub fn find(&self, name: &str) -> Option<PartId> {
        self.ids.get(name).or_else(|| self.ids.get(normalised(name).as_str())).copied()
    }

    pub fn name(&self, label: &Label) -> &Name {
        &self.list[label.part].name
    }

    /// What a link writes for the things in one layer that have a label.
    pub fn narrowed_name(&self, layer: &Label, label: &Label) -> Name {
        format!("{}/{}", self.name(layer), self.name(label)).into()
    }

    /// Whether the label's name alone means it. A name that is both a layer and a property means the layer.
    pub fn answers_to_name(&self, label: &Label) -> bool {
        label.kind != PartKind::Property || self.list[label.part].kind != PartKind::Layer
    }

    /// A label with this name. Its part is added if it is new.
    pub fn label(&mut self, name: &str, kind: PartKind, hint: Hint) -> Result<Label, String> {
        self.spend(1)?;
        if let Some(part) = self.find(name) {
            self.list[part].kind = self.list[part].kind.min(kind);
            return Ok(Label { part, kind, hint });
        }
        check_name(name)?;
        self.kinds_of_thing += usize::from(kind <= PartKind::Class);
        if self.kinds_of_thing > MOST_KINDS_OF_THING {
            return Err(format!("this map has over {MOST_KINDS_OF_THING} layers, classes and values"));
        }
        let (part, name) = (self.list.len(), Name::from(normalised(name)));
        self.ids.insert(name.clone(), part);
        self.list.push(Part::new(name, kind));
        Ok(Label { part, kind, hint })
    }

    /// Counts labels that are made or copied.
    pub fn spend(&mut self, labels: usize) -> Result<(), String> {
        self.labels += labels;
        if self.labels > MOST_LABELS {
            return Err(format!("this map's things have over {MOST_LABELS} names and properties in all"));
        }
        Ok(())
    }

    /// Counts what each part holds, in all and in each layer.
    pub fn count(&mut self, groups: &[Group]) {
        let mut narrowed = BTreeMap::<(PartId, PartId), Part>::new();
        for group in groups.iter().filter(|group| !group.is_empty()) {
            let whole = group.labels.iter().filter(|label| self.answers_to_name(label));
            for part in distinct(whole).into_keys() {
                self.list[part].add(group);
            }
            let Some(layer) = layer_of(&group.labels) else { continue };
            for (part, label) in distinct(group.labels.iter().filter(|it| it.kind != PartKind::Layer)) {
                let new = || Part::new(self.narrowed_name(layer, label), label.kind);
                narrowed.entry((part, layer.part)).or_insert_with(new).add(group);
            }
        }
        for ((part, layer), share) in narrowed {
            let layer = self.list[layer].name.clone();
            self.list[part].by_layer.push((layer, share));
        }
    }
}

/// One label for each name.
fn distinct<'a>(labels: impl Iterator<Item = &'a Label>) -> BTreeMap<PartId, &'a Label> {
    labels.map(|label| (label.part, label)).collect()
}
