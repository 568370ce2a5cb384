//! Loose ends in curve graphs.

use std::collections::BTreeSet;

use lookout_schema::{Name, Path, Problem};

use crate::{
    def::{Graph, GraphNode, PresetDef, Wire},
    preset::graph::feeders,
};

pub(super) fn warnings(def: &PresetDef) -> Vec<Problem> {
    let settings = [
        &def.sight.graph,
        &def.meter.drain_graph,
        &def.score.graph,
        &def.danger.graph,
        &def.targeting.graph,
        &def.targeting.reconsider_graph,
    ];
    let mut found = Vec::new();
    for (key, graph) in &def.graphs {
        let (path, used) = (Path::dotted("graphs").key(key), used_nodes(graph));
        let own = def.senses.values().map(|sense| &sense.graph);
        if settings.into_iter().chain(own).all(|setting| setting.as_ref() != Some(key)) {
            let message = format!("no setting uses the graph `{key}`, so it changes nothing");
            found.push(Problem::warning(path.clone(), message));
        }
        for (name, node) in graph {
            let fault = match (used.contains(name), is_unconnected(node)) {
                (false, _) => "leads to no output",
                (true, true) => "has nothing wired to its input",
                (true, false) => continue,
            };
            found.push(Problem::warning(
                path.key(name),
                format!("the node `{name}` of the graph `{key}` {fault}"),
            ));
        }
    }
    found
}

/// The output, and everything that feeds it.
fn used_nodes(graph: &Graph) -> BTreeSet<&Name> {
    let outputs = graph.iter().filter(|(_, node)| matches!(node, GraphNode::Output(_)));
    let (mut used, mut waiting) = (BTreeSet::new(), outputs.map(|(name, _)| name).collect::<Vec<_>>());
    while let Some(name) = waiting.pop() {
        if used.insert(name) {
            waiting.extend(graph.get(name).into_iter().flat_map(feeders));
        }
    }
    used
}

/// Whether a node's main input is a fixed number. A limit or a factor may well be one.
fn is_unconnected(node: &GraphNode) -> bool {
    match node {
        GraphNode::Input(_)
        | GraphNode::Fact(_)
        | GraphNode::Parameter(_)
        | GraphNode::Counter(_)
        | GraphNode::Number(_) => false,
        // An inlined part's parameter, which may well be a number.
        GraphNode::Add(terms) if terms.len() == 1 => false,
        GraphNode::Clamp { of: main, .. } | GraphNode::Select { when: main, .. } => {
            matches!(main, Wire::Number(_))
        }
        _ => feeders(node).next().is_none(),
    }
}
