//! The inputs of a curve graph's nodes: finding them, and plugging wires in and out.

use lookout_runtime::def::{Graph, GraphNode, Name, Wire};
use lookout_schema::{Described, Field, Node, Path, Place, Shape, Step, walk};

/// One input of a node.
pub struct Port {
    /// Where its wire is stored, within the node.
    pub path: Path,
    pub field: Option<&'static Field>,
    pub wire: Wire,
}

pub fn ports(node: &GraphNode) -> Vec<Port> {
    let mut ports = Vec::new();
    walk(&Place::root(&node.to_node(), GraphNode::shape()), &mut |place| {
        let wire = Wire::from_node(place.node).filter(|_| matches!(place.shape, Shape::NumberOrKey(_)));
        ports.extend(wire.map(|wire| Port { path: place.path.clone(), field: place.field, wire }));
    });
    ports
}

/// The inputs of a node that takes any number of them.
pub fn list(node: &mut GraphNode) -> Option<&mut Vec<Wire>> {
    match node {
        GraphNode::Add(wires)
        | GraphNode::Multiply(wires)
        | GraphNode::Min(wires)
        | GraphNode::Max(wires) => Some(wires),
        _ => None,
    }
}

/// Puts `wire` into an input. With no wire, an item of a list is removed and any other input is reset.
pub fn plug(node: &mut GraphNode, port: &Port, wire: Option<Wire>) {
    if let (Some(wires), Some(Step::Index(index)), None) = (list(node), port.path.0.last(), &wire) {
        if *index < wires.len() {
            wires.remove(*index);
        }
        return;
    }
    let unplugged = || port.field.and_then(|field| field.default.clone()).unwrap_or(0.0_f32.to_node());
    let mut tree = node.to_node();
    tree.at_mut(&port.path)
        .into_iter()
        .for_each(|input: &mut Node| *input = wire.as_ref().map_or_else(unplugged, Wire::to_node));
    if let Some(changed) = GraphNode::from_node(&tree) {
        *node = changed;
    }
}

/// `node` with each wire led to where `relink` says, or unplugged.
pub fn relinked(node: &GraphNode, relink: impl Fn(&Name) -> Option<Wire>) -> GraphNode {
    let mut new = node.clone();
    for port in ports(node).iter().rev() {
        if let Wire::Node(source) = &port.wire {
            plug(&mut new, port, relink(source));
        }
    }
    new
}

/// The nodes by which `source` feeds `sink`, from the one to the other, if it does.
pub fn chain<'a>(graph: &'a Graph, source: &str, sink: &'a str) -> Option<Vec<&'a str>> {
    let (mut trails, mut seen) = (vec![vec![sink]], Vec::new());
    while let Some(trail) = trails.pop() {
        let first = *trail.first()?;
        if first == source {
            return Some(trail);
        }
        for wire in graph.get(first).map(GraphNode::wires).unwrap_or_default() {
            if let Wire::Node(feeder) = wire
                && !seen.contains(&feeder)
            {
                seen.push(feeder);
                trails.push([&[feeder.as_str()], &trail[..]].concat());
            }
        }
    }
    None
}
