//! The inputs and counters that a graph's output depends on.

use lookout_runtime::{
    CurveGraph, Inputs, Name,
    def::{GraphNode, Input, PresetDef, Wire},
};

use super::{axis::Axis, handles};

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Input(Input),
    Fact(Name),
    Counter(Name),
}

/// Something that the designer can vary. Its values are as its axis shows them.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub source: Source,
    pub axis: Axis,
    /// A node that reads it.
    node: Name,
}

/// Continuous inputs come first, since they make better axes than choices do.
pub fn of(def: &PresetDef, key: &str, graph: &CurveGraph) -> Vec<Variable> {
    let mut found: Vec<Variable> = Vec::new();
    for (name, node) in def.graphs.get(key).into_iter().flatten() {
        let (source, mut axis) = match node {
            GraphNode::Input(input) if graph.reads(*input) => {
                // A share of the range follows from the distance or the angle, so one variable drives both.
                let measured = match input {
                    Input::DistanceShare => Input::Distance,
                    Input::AngleShare => Input::Angle,
                    other => *other,
                };
                (Source::Input(measured), Axis::of_input(def, key, *input))
            }
            GraphNode::Counter(counter) => (Source::Counter(counter.clone()), Axis::of_counter(counter)),
            GraphNode::Fact(fact) => (Source::Fact(fact.clone()), Axis::of_fact(fact)),
            _ => continue,
        };
        if let Some(end) = last_bend(def, key, name).filter(|_| !axis.is_named()) {
            // The output is flat past a curve's last point, and plotting that stretch would squeeze the rest.
            axis.span = axis.span.map(|[low, high]| {
                let end = end * axis.scale;
                [low, if end > high || end > low && end < high / 2.0 { end * 1.2 } else { high }]
            });
        }
        if found.iter().all(|other| other.source != source) {
            found.push(Variable { source, axis, node: name.clone() });
        }
    }
    found.sort_by_key(|variable| variable.axis.is_named());
    found
}

/// Where the curves that read `input` end, if only curves read it.
fn last_bend(def: &PresetDef, graph: &str, input: &Name) -> Option<f32> {
    let wire = Wire::Node(input.clone());
    let readers = def.graphs.get(graph)?.values().filter(|node| node.wires().contains(&&wire));
    let end = |node: &GraphNode| match node {
        GraphNode::Curve { curve, .. } => Some(handles::reach(curve)[1]),
        _ => None,
    };
    readers.map(end).collect::<Option<Vec<_>>>()?.into_iter().reduce(f32::max)
}

impl Variable {
    /// Its value among those of a graph's nodes.
    pub fn read(&self, values: &[(&Name, f32)]) -> f32 {
        values.iter().find(|(key, _)| **key == self.node).map_or(0.0, |(_, value)| value * self.axis.scale)
    }

    pub fn set(&self, inputs: Inputs, value: f32) -> Inputs {
        let value = self.axis.nearest(value);
        match &self.source {
            Source::Input(input) => inputs.with(*input, value),
            Source::Fact(name) => inputs.with_fact(name.clone(), value),
            Source::Counter(name) => inputs.with_counter(name.clone(), value),
        }
    }
}
