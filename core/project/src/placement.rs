//! Where a preset's new entries go. Two that were both appended would conflict in version control.

use lookout_schema::{Node, Path};

/// `new`, with an entry that was added last placed by its name, wherever order means nothing.
pub(crate) fn placed_by_name(old: &Node, new: &Node) -> Node {
    let graphs = new.get("graphs").map(Node::entries).unwrap_or_default();
    let graphs = graphs.iter().map(|graph| Path::dotted("graphs").key(&graph.key));
    let mut placed = new.clone();
    for path in graphs.chain(["machine.states", "notes", "layout"].map(Path::dotted)) {
        let Some((old, entries)) = old.at(&path).zip(placed.at_mut(&path).and_then(Node::entries_mut)) else {
            continue;
        };
        let old = old.entries();
        // Several at once were pasted, and stay together.
        if old.is_empty() || entries.len() != old.len() + 1 {
            continue;
        }
        if let Some(added) = entries.pop_if(|last| old.iter().all(|known| known.key != last.key)) {
            // Never first, because a machine with no `entry` starts in its first state.
            entries.insert(old.iter().filter(|known| known.key < added.key).count().max(1), added);
        }
    }
    placed
}
