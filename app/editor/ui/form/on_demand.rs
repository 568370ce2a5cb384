//! Makes a cue, a relay or the like where it is first named, and drops it again when that use goes.

use lookout_project::{Document, FileId, Kind, Sheet};
use lookout_runtime::def::{Graph, GraphNode, Wire};
use lookout_schema::{Described, Entry, Node, Path, Place, Refers, Shape, Value, walk};

/// A map of a preset whose entries can be made by naming them.
pub(super) struct Home {
    map: &'static str,
    pub noun: &'static str,
    keep: Keep,
}

/// What becomes of an entry that nothing names any more.
#[derive(PartialEq)]
enum Keep {
    /// It has a node of its own, where it is renamed and deleted.
    Always,
    /// It goes if it is still as it was made.
    IfEdited,
    /// As `IfEdited` when its user names another in its place. Otherwise it goes with its last user.
    IfSwappedOut,
}

const HOMES: [Home; 5] = [
    Home { map: "cues", noun: "cue", keep: Keep::IfSwappedOut },
    Home { map: "relays", noun: "relay", keep: Keep::IfEdited },
    Home { map: "parameters", noun: "parameter", keep: Keep::IfEdited },
    Home { map: "graphs", noun: "graph", keep: Keep::Always },
    Home { map: "machine.states", noun: "state", keep: Keep::Always },
];

/// The map that holds what `place` names, if that can be made on demand.
pub(super) fn home_of(place: &Place) -> Option<&'static Home> {
    HOMES.iter().find(|home| place.refers() == Some(Refers::Key(home.map)))
}

/// Whether `path` is an entry that has no node to rename it by.
pub(super) fn is_renamed_in_place(path: &Path) -> bool {
    let map = path.split_last().map(|(map, _)| map);
    HOMES.iter().any(|home| home.keep != Keep::Always && map == Some(Path::dotted(home.map)))
}

/// Whether `path` is a map entry that other settings may name, so that removing it must mend them.
pub(super) fn can_be_named(path: &Path) -> bool {
    let section = |home: &Home| home.map.split('.').next();
    path.key_at(path.0.len() - 1).is_some() && HOMES.iter().any(|home| section(home) == path.key_at(0))
}

impl Home {
    fn new_entry(&self, root: &Place) -> Option<Node> {
        let map = root.at(&Path::dotted(self.map))?;
        match map.shape {
            // A graph needs an output.
            Shape::Map(item) if matches!(item(), Shape::Map(_)) => {
                Some(Graph::from_iter([("result".into(), GraphNode::Output(Wire::Number(1.0)))]).to_node())
            }
            Shape::Map(item) => Some(item().example(&map.setting())),
            _ => None,
        }
    }

    /// The key that each user names, once for each use.
    fn uses(&self, sheet: &Sheet) -> Vec<String> {
        let mut keys = Vec::new();
        walk(&Place::root(&sheet.values, sheet.shape), &mut |place| {
            if place.refers() == Some(Refers::Key(self.map)) {
                keys.extend(place.node.text().map(str::to_owned));
            }
        });
        keys
    }
}

/// Sets each value, and adds what they name and the preset lacks. A parameter starts at the number that it replaces.
pub fn with_values_at(
    document: &Document,
    file: &FileId,
    sheet: &Sheet,
    mut changes: Vec<(Path, Node)>,
) -> Result<Document, String> {
    let (mut values, mut missing) = (sheet.values.clone(), Vec::new());
    for (path, node) in &changes {
        *values.at_mut(path).ok_or_else(|| format!("`{file}` has no `{path}`"))? = node.clone();
    }
    for changed in changes.iter().filter_map(|(path, _)| Place::root(&values, sheet.shape).at(path)) {
        walk(&changed, &mut |place| {
            if let Some((home, name)) = home_of(place).zip(place.node.text())
                && values.at(&Path::dotted(home.map).key(name)).is_none()
            {
                missing.push((
                    place.path.clone(),
                    home,
                    if name.is_empty() { home.noun } else { name }.to_owned(),
                ));
            }
        });
    }
    let is_one_number =
        matches!(&changes[..], [(path, _)] if sheet.values.at(path).and_then(Node::number).is_some());
    let is_plain = changes.len() == 1 && missing.is_empty();
    for (user, home, name) in missing {
        let replaced = sheet.values.at(&user).filter(|old| old.number().is_some()).cloned();
        let new = replaced.or_else(|| home.new_entry(&Place::root(&sheet.values, sheet.shape)));
        let map = values.at_mut(&Path::dotted(home.map)).filter(|map| map.get(&name).is_none());
        if let Some((entries, new)) = map.and_then(Node::entries_mut).zip(new) {
            entries.push(Entry::new(&name, new));
        }
        if let Some(user) = values.at_mut(&user) {
            user.value = Value::Text(name);
        }
    }
    let edited = match changes.pop().filter(|_| is_plain) {
        // Only this way do other files follow a rename.
        Some((path, node)) => document.with_value(file, &path, node)?,
        None => document.with_values(file, &values)?,
    };
    // Dragging a number must stay quick, and names nothing.
    if is_one_number { Ok(edited) } else { without_leftovers(edited, file, sheet) }
}

/// `edited` without the entries that the preset named `before` the edit, and that nothing names now.
pub fn without_leftovers(edited: Document, file: &FileId, before: &Sheet) -> Result<Document, String> {
    if !matches!(file.kind(), Kind::Preset | Kind::Part) {
        return Ok(edited);
    }
    let file = edited.own_copy(file);
    let resolved = edited.preset(&file);
    let Some(after) = &resolved.sheet else { return Ok(edited) };
    let mut leftovers = Vec::new();
    for home in HOMES.iter().filter(|home| home.keep != Keep::Always) {
        let (was_used, is_used) = (home.uses(before), home.uses(after));
        let lost_a_user = home.keep == Keep::IfSwappedOut && is_used.len() < was_used.len();
        for key in was_used.iter().filter(|key| !is_used.contains(key)) {
            let path = Path::dotted(home.map).key(key);
            let Some(entry) = after.values.at(&path).filter(|_| !leftovers.contains(&path)) else { continue };
            let is_as_made = home.new_entry(&Place::root(&after.values, after.shape)).as_ref() == Some(entry);
            let is_inherited = after.parent.as_ref().is_some_and(|(_, values)| values.at(&path).is_some());
            let needs_it = |variant: &FileId| {
                edited.overrides(variant, &path)
                    || edited.preset(variant).sheet.as_ref().is_some_and(|it| home.uses(it).contains(key))
            };
            let mut variants = edited.affected_by(&file).into_iter().filter(|id| id.kind() == Kind::Preset);
            if (is_as_made || lost_a_user) && !is_inherited && !variants.any(|it| it != file && needs_it(&it))
            {
                leftovers.push(path);
            }
        }
    }
    if leftovers.is_empty() { Ok(edited) } else { edited.without_entries(&file, &leftovers) }
}
