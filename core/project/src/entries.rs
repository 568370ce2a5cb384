//! Renames and removes a preset's states, nodes, relays and the like, keeping every reference right,
//! in its variants too.

use lookout_runtime::def::NameKind;
use std::collections::BTreeMap;

use lookout_schema::{Described, Node, Path, Place, Shape, Span, Step, Value, walk};

use crate::{Document, FileId, Kind};

impl Document {
    /// Gives the map entry at `path` another key. Comments and order stay.
    pub fn with_entry_renamed(&self, id: &FileId, path: &Path, key: &str) -> Result<Self, String> {
        let Some((map, Step::Key(old))) = path.split_last() else {
            return Err(format!("`{path}` has no name to change"));
        };
        if key == old {
            return Ok(self.clone());
        }
        let parent = self.preset(id).sheet.as_ref().and_then(|sheet| sheet.parent.clone());
        if let Some((parent, _)) = parent.filter(|(_, values)| values.at(path).is_some()) {
            return Err(format!("{old} comes from {parent}. Rename it there."));
        }
        let (renamed, mut document) = (map.key(key), self.clone());
        for file in self.family(id) {
            let Ok(tree) = self.tree(&file) else { continue };
            if tree.at(&renamed).is_some() || self.values(&file)?.at(&renamed).is_some() {
                return Err(format!("{file} already has something named {key} there."));
            }
            document = document.with_spans_replaced(&file, renamings(tree, path, &renamed));
        }
        if id.kind == Kind::Part {
            document = document.with_users_following(id, &map, (old, key))?;
        }
        document.with_other_files_following(self, path, &renamed)
    }

    /// Removes the map entries at `paths`, with whatever cannot do without them.
    pub fn without_entries(&self, id: &FileId, paths: &[Path]) -> Result<Self, String> {
        let family = self.family(id);
        // Nothing can stand in for a parameter without changing what a condition means.
        for parameter in paths.iter().filter(|path| path.key_at(0) == Some("parameters")) {
            if let Some((file, user)) =
                family.iter().find_map(|file| Some((file, self.user_of(file, parameter)?)))
            {
                let name = parameter.key_at(1).unwrap_or_default();
                let (noun, depth) = match (user.key_at(0), user.key_at(1)) {
                    (Some("graphs"), _) => ("graph", 1),
                    (_, Some("states")) => ("group", 2),
                    _ => ("transition", 2),
                };
                let user = user.key_at(depth).unwrap_or_default();
                return Err(format!(
                    "The {noun} \"{user}\" of {file} still uses {name}. Replace it there first."
                ));
            }
        }
        self.without_entries_in_family(id, paths.to_vec(), &family)
    }

    /// The first place in a preset that names the entry at `path`.
    fn user_of(&self, id: &FileId, path: &Path) -> Option<Path> {
        let mut found = None;
        walk(&Place::root(&self.values(id).ok()?, Kind::Preset.shape()), &mut |place| {
            if found.is_none() && named_by(place).as_ref() == Some(path) {
                found = Some(place.path.clone());
            }
        });
        found
    }

    fn without_entries_in_family(
        &self,
        id: &FileId,
        mut gone: Vec<Path>,
        family: &[FileId],
    ) -> Result<Self, String> {
        let mut values = self.values(id)?;
        gone.iter().for_each(|path| remove_at(&mut values, path));
        // Inherited references to a removed state are dropped on resolving, so only the file's own are rewritten.
        let first = self.with_values(id, &values)?;
        let edited = first.own_copy(id);
        let mut left = first.values(&edited)?;
        repair_references(&mut values, &mut gone, |_| true);
        repair_references(&mut left, &mut gone.clone(), |_| true);
        let mut document = first.with_values(&edited, &left)?;
        let is_child = |file: &&FileId| {
            *file != id && self.parent(file).ok().flatten().is_some_and(|parent| parent.name() == id.name())
        };
        for variant in family.iter().filter(is_child) {
            for path in &gone {
                if document.overrides(variant, path) {
                    document = document.without_override(variant, path)?;
                }
            }
            document = document.without_entries_in_family(variant, gone.clone(), family)?;
        }
        Ok(document)
    }

    pub(crate) fn values(&self, id: &FileId) -> Result<Node, String> {
        let sheet = self.preset(id).sheet.clone();
        sheet.map(|sheet| sheet.values).ok_or_else(|| format!("Mend {id} first: it cannot be read."))
    }

    /// The preset, and every preset of the project that inherits from it.
    pub(crate) fn family(&self, id: &FileId) -> Vec<FileId> {
        let inherits = |file: &FileId| file != id && self.lineage(file).is_ok_and(|line| line.contains(id));
        std::iter::once(id.clone()).chain(self.own(Kind::Preset).into_iter().filter(inherits)).collect()
    }
}

/// The entry that the name at `place` stands for.
fn named_by(place: &Place) -> Option<Path> {
    Some(place.referent()?.key(place.node.text()?))
}

/// The rest of `spelt` after `path`. The layout and the notes name entries by such dotted paths.
fn rest_after<'a>(spelt: &'a str, path: &Path) -> Option<&'a str> {
    let rest = spelt.strip_prefix(&path.to_string())?;
    let is_graph = path.0.len() == 2 && path.key_at(0) == Some("graphs");
    (rest.is_empty() || is_graph && rest.starts_with('.')).then_some(rest)
}

/// Each piece of a file's text that names `old`, and what it should say.
fn renamings(tree: &Node, old: &Path, new: &Path) -> Vec<(Span, String)> {
    let last = |path: &Path| path.key_at(path.0.len() - 1).unwrap_or_default().to_owned();
    let respelt = |spelt: &str| Some(format!("{new}{}", rest_after(spelt, old)?));
    let mut changes = Vec::new();
    walk(&Place::root(tree, Kind::Preset.shape()), &mut |place| {
        let section = place.path.key_at(0);
        for entry in place.node.entries() {
            let is_its_ceiling = Path::dotted("senses").key(&entry.key) == *old
                && place.path == Path::dotted("ceilings.other");
            if place.path.key(&entry.key) == *old || is_its_ceiling {
                changes.extend(entry.key_span.zip(Some(last(new))));
            } else if section == Some("layout") {
                changes.extend(entry.key_span.zip(respelt(&entry.key)));
            }
        }
        // A guard's allies usually share its preset, so its conditions follow its own relay, as they do its own sense.
        let home =
            NameKind::of(place).filter(|kind| *kind != NameKind::Noise).and_then(NameKind::declared_in);
        let listens =
            home.zip(place.node.text()).is_some_and(|(map, name)| Path::dotted(map).key(name) == *old);
        if listens || named_by(place).as_ref() == Some(old) {
            changes.extend(place.node.span.zip(Some(last(new))));
        } else if section == Some("notes") && place.path.key_at(2) == Some("on") {
            changes.extend(place.node.span.zip(place.node.text().and_then(respelt)));
        }
    });
    changes
}

/// Drops the inherited transitions and actions that need a state, a cue or a relay which the variant removes.
///
/// Otherwise a parent's new use of such an entry would break the variant.
pub(crate) fn follow_removals(merged: &mut Node, own: &Node) {
    let mut gone = Vec::new();
    for map in ["machine.states", "cues", "relays"].map(Path::dotted) {
        let removed = own.at(&map).into_iter().flat_map(Node::entries).filter(|it| it.node.is_removed());
        gone.extend(removed.map(|entry| map.key(&entry.key)));
    }
    let source = |node: &Node| node.span.map(|span| span.source);
    if !gone.is_empty() {
        repair_references(merged, &mut gone, |node| source(node) != source(own));
    }
}

/// Mends each value that depends on something `gone` and `may_change`. The entries that this takes join `gone`.
fn repair_references(values: &mut Node, gone: &mut Vec<Path>, may_change: impl Fn(&Node) -> bool) {
    loop {
        let ends = dangling_references(values, gone, &may_change);
        if ends.is_empty() {
            return;
        }
        // From the last to the first, so that the items of a list keep their numbers.
        for (path, replacement) in ends.into_iter().rev() {
            match (replacement, values.at_mut(&path)) {
                (Some(replacement), Some(node)) => *node = replacement,
                _ => {
                    remove_at(values, &path);
                    gone.extend(matches!(path.0.last(), Some(Step::Key(_))).then_some(path));
                }
            }
        }
    }
}

/// Each value that depends on something gone, and what to put there. `None` takes it out.
fn dangling_references(
    values: &Node,
    gone: &[Path],
    may_change: impl Fn(&Node) -> bool,
) -> BTreeMap<Path, Option<Node>> {
    let is_gone = |spelt: &str| gone.iter().any(|path| rest_after(spelt, path).is_some());
    let mut found = BTreeMap::new();
    walk(&Place::root(values, Kind::Preset.shape()), &mut |place| {
        if !may_change(place.node) {
            return;
        }
        let orphan = match (place.path.key_at(0), place.path.key_at(1), place.path.0.len()) {
            (Some("layout"), Some(key), 2) => is_gone(key),
            (Some("notes"), _, 2) => place.node.get("on").and_then(Node::text).is_some_and(is_gone),
            _ => false,
        };
        if orphan {
            found.insert(place.path.clone(), None);
        } else if named_by(place).is_some_and(|path| gone.contains(&path)) {
            found.extend(repair_for(values, place));
        }
    });
    found
}

fn repair_for(values: &Node, place: &Place) -> Option<(Path, Option<Node>)> {
    let (holder, step) = place.path.split_last()?;
    let path = place.path.clone();
    let is = |field: &str| matches!(step, Step::Key(key) if key == field);
    Some(match place.shape {
        _ if matches!(values.at(&holder)?.value, Value::List(_)) => (path, None),
        Shape::NumberOrKey(_) => {
            (path, Some(place.field.and_then(|field| field.default.clone()).unwrap_or(0.0_f32.to_node())))
        }
        // A group begins with another of its states, and goes with the last.
        _ if is("first") => {
            let (states, group) = (values.at(&place.referent()?)?, holder.key_at(2));
            let heir = states.entries().iter().find(|it| it.node.get("parent").and_then(Node::text) == group);
            heir.map_or((holder.clone(), None), |heir| (path, Some(heir.key.to_node())))
        }
        // With no `from`, a transition would start to apply in every state. A state goes with its group.
        Shape::Optional(_) if !is("from") && !is("parent") => (path, Some(Value::None.into())),
        _ => (holder, None),
    })
}

fn remove_at(values: &mut Node, path: &Path) {
    let Some((holder, step)) = path.split_last() else { return };
    match (values.at_mut(&holder).map(|holder| &mut holder.value), step) {
        (Some(Value::Map(entries) | Value::Fields(_, entries)), Step::Key(key)) => {
            entries.retain(|entry| entry.key != *key);
        }
        (Some(Value::List(items) | Value::Tuple(_, items)), Step::Index(index)) if *index < items.len() => {
            items.remove(*index);
        }
        _ => {}
    }
}
