//! A curve graph as a flat list of steps, each after the ones that feed it.

use lookout_schema::{Name, Path, Problem};

use super::Inputs;
use crate::def::{Graph, GraphNode, Input, PresetDef, Wire, lerp, share_of};
use crate::facts::Facts;

/// A compiled curve graph.
#[derive(Debug)]
pub struct CurveGraph {
    steps: Vec<Step>,
    output: usize,
    /// The range and half-angle of the sense that uses the graph.
    scale: [f32; 2],
    /// One bit for each [`Input`] that reaches the output.
    reads: u32,
}

#[derive(Debug)]
struct Step {
    key: Name,
    node: GraphNode,
    feeds: Vec<Feed>,
}

#[derive(Clone, Copy, Debug)]
enum Feed {
    Number(f32),
    Step(usize),
}

impl CurveGraph {
    pub(super) fn compile(def: &PresetDef, key: &Name) -> Result<Self, Problem> {
        let graph = &def.graphs[key];
        let path = Path::dotted("graphs").key(key);
        for (name, node) in graph {
            check_curve(node).map_err(|message| Problem::error(path.key(name).key("curve"), message))?;
        }
        let order = sorted(graph).map_err(|cycle| {
            let message = format!("the wires of `{key}` form a circle: `{}`", cycle.join("` feeds `"));
            Problem::error(path.key(cycle[0]), message)
        })?;
        let feed = |wire: &Wire| match wire {
            Wire::Number(number) => Feed::Number(*number),
            Wire::Node(name) => {
                order.iter().position(|key| *key == name).map_or(Feed::Number(0.0), Feed::Step)
            }
        };
        let step = |key: &&Name| {
            let node = match &graph[*key] {
                GraphNode::Parameter(name) => {
                    GraphNode::Number(def.parameters.get(name).copied().unwrap_or_default())
                }
                other => other.clone(),
            };
            Step { key: (*key).clone(), feeds: node.wires().into_iter().map(feed).collect(), node }
        };
        let steps: Vec<_> = order.iter().map(step).collect();
        let outputs: Vec<_> =
            (0..steps.len()).filter(|&index| matches!(steps[index].node, GraphNode::Output(_))).collect();
        let [output] = outputs[..] else {
            return Err(Problem::error(
                path,
                format!("the graph `{key}` needs one `Output` node, and has {}", outputs.len()),
            ));
        };
        let scale = def.graph_scale(key);
        Ok(Self { reads: inputs_read(&steps, output), steps, output, scale })
    }

    /// The graph's output.
    pub fn evaluate(&self, inputs: &Inputs) -> f32 {
        self.run(self.reading(inputs), inputs.facts(), inputs.counters(), &mut Vec::new())
    }

    /// The value of every node.
    pub fn values(&self, inputs: &Inputs) -> Vec<(&Name, f32)> {
        let mut values = Vec::new();
        self.run(self.reading(inputs), inputs.facts(), inputs.counters(), &mut values);
        self.steps.iter().map(|step| &step.key).zip(values).collect()
    }

    /// Whether `input` has any bearing on the output.
    pub fn reads(&self, input: Input) -> bool {
        self.reads & (1 << input as u32) != 0
    }

    pub(crate) fn reading(&self, inputs: &Inputs) -> impl Fn(Input) -> f32 {
        |input| inputs.get(input, self.scale)
    }

    /// `read` is asked only for the inputs that the graph has. `values` is working space, so that a step
    /// allocates nothing.
    pub(crate) fn run(
        &self,
        read: impl Fn(Input) -> f32,
        facts: &Facts,
        counters: &[(Name, f32)],
        values: &mut Vec<f32>,
    ) -> f32 {
        values.resize(self.steps.len(), 0.0);
        let values = values.as_mut_slice();
        for (index, Step { node, feeds, .. }) in self.steps.iter().enumerate() {
            let value_of = |feed: &Feed| match *feed {
                Feed::Number(number) => number,
                Feed::Step(index) => values[index],
            };
            let (fed, all) = (|index: usize| value_of(&feeds[index]), || feeds.iter().map(value_of));
            let value = match node {
                GraphNode::Input(input) => read(*input),
                GraphNode::Counter(name) => {
                    counters.iter().find(|(key, _)| key == name).map_or(0.0, |(_, count)| *count)
                }
                GraphNode::Fact(name) => facts.get(name),
                GraphNode::Number(number) => *number,
                // Compiling replaced each of these with its number.
                GraphNode::Parameter(_) => 0.0,
                // A preset that still has one of these does not compile.
                GraphNode::Part { .. } => 0.0,
                GraphNode::Curve { curve, .. } => curve.at(fed(0)),
                GraphNode::Add(_) => all().fold(0.0, |sum, term| sum + term),
                GraphNode::Subtract { .. } => fed(0) - fed(1),
                GraphNode::Multiply(_) => all().product(),
                GraphNode::Divide { .. } => fed(0) / fed(1),
                GraphNode::Min(_) => all().reduce(f32::min).unwrap_or_default(),
                GraphNode::Max(_) => all().reduce(f32::max).unwrap_or_default(),
                GraphNode::Clamp { .. } => fed(0).max(fed(1)).min(fed(2)),
                GraphNode::Remap { from, to, .. } => lerp(to[0], to[1], share_of(fed(0), *from)),
                GraphNode::Select { .. } => fed(if fed(0) > 0.0 { 1 } else { 2 }),
                GraphNode::Compare { is, .. } => is.holds(fed(0), fed(1)).into(),
                GraphNode::Output(_) => fed(0),
            };
            values[index] = if value.is_finite() { value } else { 0.0 };
        }
        values[self.output]
    }
}

fn check_curve(node: &GraphNode) -> Result<(), &'static str> {
    let GraphNode::Curve { curve, .. } = node else { return Ok(()) };
    match curve.points() {
        Some([]) => Err("a curve needs at least one point"),
        Some(points) if !points.is_sorted_by(|a, b| a[0] <= b[0]) => {
            Err("a curve's points must go from left to right")
        }
        _ => Ok(()),
    }
}

pub(super) fn feeders(node: &GraphNode) -> impl Iterator<Item = &Name> {
    node.wires().into_iter().filter_map(|wire| match wire {
        Wire::Node(name) => Some(name),
        Wire::Number(_) => None,
    })
}

/// The keys with feeders first, or else a circle of them.
fn sorted(graph: &Graph) -> Result<Vec<&Name>, Vec<&str>> {
    let mut order = Vec::new();
    let mut placed = vec![false; graph.len()];
    let unplaced_feeder = |placed: &[bool], index: usize| {
        feeders(&graph[index]).filter_map(|name| graph.get_index_of(name)).find(|&feeder| !placed[feeder])
    };
    let keys: Vec<_> = graph.keys().collect();
    for start in 0..graph.len() {
        let mut trail = vec![start];
        while let Some(&index) = trail.last().filter(|_| !placed[start]) {
            let Some(feeder) = unplaced_feeder(&placed, index) else {
                placed[index] = true;
                order.push(keys[index]);
                trail.pop();
                continue;
            };
            let seen = trail.iter().position(|&earlier| earlier == feeder);
            trail.push(feeder);
            if let Some(first) = seen {
                return Err(trail[first..].iter().rev().map(|&index| keys[index].as_str()).collect());
            }
        }
    }
    Ok(order)
}

fn inputs_read(steps: &[Step], output: usize) -> u32 {
    let mut reads: Vec<u32> = Vec::new();
    for step in steps {
        let own = if let GraphNode::Input(input) = step.node { 1 << input as u32 } else { 0 };
        reads.push(step.feeds.iter().fold(own, |bits, feed| match *feed {
            Feed::Step(index) => bits | reads[index],
            Feed::Number(_) => bits,
        }));
    }
    reads[output]
}
