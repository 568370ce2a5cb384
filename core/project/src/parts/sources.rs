//! Which file wrote an entry of a compiled preset.

use lookout_runtime::def::{GraphNode, Name, PresetDef};
use lookout_schema::{Described, Node, Path, Step};

use super::inline::{SEPARATOR, inlined_key, states, transitions};
use crate::{Document, FileId, Kind};

/// A use of a part, and a place inside it.
pub(super) struct Used<'a> {
    /// The group or the node that uses it.
    pub path: Path,
    pub user: &'a Name,
    pub part: &'a Name,
    /// The entry's key in the part.
    pub key: &'a str,
    /// Which step of the compiled preset's path is the entry's key.
    depth: usize,
}

/// The use that an entry of the compiled preset came in by, unless `def` has the entry itself.
pub(super) fn use_holding<'a>(def: &'a PresetDef, path: &'a Path) -> Option<Used<'a>> {
    let section = path.key_at(0)?;
    let depth = if section == "parameters" { 1 } else { 2 };
    let key = path.key_at(depth).filter(|key| key.contains(SEPARATOR))?;
    let (map, uses): (_, Vec<_>) = match (section, path.key_at(1)?) {
        ("graphs", graph) => {
            let uses = def.graphs.get(graph)?.iter().filter_map(|(user, node)| {
                let GraphNode::Part { part, .. } = node else { return None };
                Some((user, part))
            });
            (Path::dotted("graphs").key(graph), uses.collect())
        }
        ("machine" | "parameters", _) => {
            let uses =
                def.machine.states.iter().filter_map(|(user, state)| Some((user, state.part.as_ref()?)));
            (states(), uses.collect())
        }
        _ => return None,
    };
    let used = uses.into_iter().find_map(|(user, part)| {
        let key = key.strip_prefix(user.as_str())?.strip_prefix(SEPARATOR)?;
        Some(Used { path: map.key(user), user, part, key, depth })
    });
    used.filter(|_| def.to_node().at(&Path(path.0[..=depth].to_vec())).is_none())
}

impl Document {
    /// Where a place in the compiled preset `id` is written: in the preset, or in a part that it uses.
    ///
    /// A transition that leaves a part by an exit is followed by that exit, and by the wire from it.
    pub fn written_at(&self, id: &FileId, path: &Path) -> Vec<(FileId, Path)> {
        self.written_in_part(id, path).unwrap_or_else(|| vec![(id.clone(), path.clone())])
    }

    /// The first of them, which holds its settings.
    pub fn source_of(&self, id: &FileId, path: &Path) -> (FileId, Path) {
        self.written_at(id, path).into_iter().next().unwrap_or_else(|| (id.clone(), path.clone()))
    }

    /// The key in the compiled preset `id` of each group that the part with this name fills.
    pub fn groups_filled_by(&self, id: &FileId, part: &str) -> Vec<Name> {
        let resolved = self.preset(id);
        // One that compiles has no circle of parts.
        let sheet = resolved.sheet.as_ref().filter(|_| resolved.value.is_some());
        let mut keys = Vec::new();
        for state in sheet.and_then(|sheet| sheet.values.at(&states())).map(Node::entries).unwrap_or_default()
        {
            let Some(used) = state.node.get("part").and_then(Node::text) else { continue };
            if used == part {
                keys.push(state.key.as_str().into());
            } else if let Ok(file) = self.find(Kind::Part, used) {
                keys.extend(
                    self.groups_filled_by(&file, part).iter().map(|key| inlined_key(&state.key, key)),
                );
            }
        }
        keys
    }

    fn written_in_part(&self, id: &FileId, path: &Path) -> Option<Vec<(FileId, Path)>> {
        if !path.to_string().contains(SEPARATOR) {
            return None;
        }
        let def = PresetDef::from_node(&self.preset(id).sheet.as_ref()?.values)?;
        let used = use_holding(&def, path)?;
        let (file, part) = (self.find(Kind::Part, used.part).ok()?, self.part(used.part)?);
        let mut inner = path.clone();
        inner.0[used.depth] = Step::Key(used.key.to_owned());
        if let Some(graph) = part.graphs.keys().next() {
            inner.0[1] = Step::Key(graph.to_string());
        }
        let mut found = self.written_at(&file, &inner);
        let last = found.last().filter(|(last, path)| *last == file && path.starts_with(&transitions()));
        let exit = last.and_then(|(_, path)| Some(&part.machine.transitions.get(path.key_at(2)?)?.to));
        let wire = def.machine.transitions.iter().find(|(_, it)| {
            it.from.as_ref() == Some(used.user) && it.exit.is_some() && it.exit.as_ref() == exit
        });
        if let Some((exit, (wire, _))) = exit.zip(wire) {
            found.extend([(file, states().key(exit)), (id.clone(), transitions().key(wire))]);
        }
        Some(found)
    }
}
