//! Lays a variant over its parent.

use crate::{Entry, Node, Path, Problem, Shape, Step, Value};

/// Structs and maps merge by key; lists and choices are replaced whole. `Removed` drops a map entry.
///
/// A `Removed` with nothing to remove adds a warning to `problems`.
pub fn merge(parent: Option<&Node>, variant: &Node, shape: Shape, problems: &mut Vec<Problem>) -> Node {
    merge_at(&Path::default(), parent, variant, shape, problems)
}

fn merge_at(
    path: &Path,
    parent: Option<&Node>,
    own: &Node,
    shape: Shape,
    problems: &mut Vec<Problem>,
) -> Node {
    let is_map = matches!((shape, &own.value), (Shape::Map(_), Value::Map(_)));
    if !is_map && !matches!((shape, &own.value), (Shape::Struct(_), Value::Fields(..))) {
        return own.clone();
    }
    let mut entries = parent.map(|parent| parent.entries().to_vec()).unwrap_or_default();
    for entry in own.entries() {
        let path = path.key(&entry.key);
        let position = entries.iter().position(|inherited| inherited.key == entry.key);
        if is_map && entry.node.is_removed() {
            match position {
                Some(position) => drop(entries.remove(position)),
                None => {
                    let message = format!("`{path}` is marked as removed, but no parent has it");
                    problems.push(Problem::warning(path, message).at(entry.key_span));
                }
            }
            continue;
        }
        let node = match shape.child(own, &Step::Key(entry.key.clone())) {
            Some((shape, _)) => {
                merge_at(&path, position.map(|at| &entries[at].node), &entry.node, shape, problems)
            }
            None => entry.node.clone(),
        };
        let merged = Entry { key: entry.key.clone(), key_span: entry.key_span, node };
        match position {
            Some(position) => entries[position] = merged,
            None => entries.push(merged),
        }
    }
    Node { value: if is_map { Value::Map(entries) } else { Value::Fields(None, entries) }, span: own.span }
}
