//! What a preset can use a curve graph for, and the graph that each use starts with.

use lookout_runtime::def::{Curve, Graph, GraphNode, Input, Name, PresetDef, Wire};
use lookout_schema::{Described, Path};

use crate::editor::features::graph::subject::Subject;

pub struct Role {
    pub label: &'static str,
    /// The setting that names the graph.
    setting: &'static str,
    /// A new graph's key, and its output's.
    pub names: (&'static str, &'static str),
    /// A new graph sends this input through a line between these points.
    starter: (Input, [[f32; 2]; 2]),
}

pub const SIGHT: Role = Role {
    label: "Sight rate",
    setting: "sight.graph",
    names: ("sight", "rate"),
    starter: (Input::DistanceShare, [[0.0, 1.0], [1.0, 1.0]]),
};
pub const SCORE: Role = Role {
    label: "Instant score",
    setting: "score.graph",
    names: ("score", "score"),
    starter: (Input::DistanceShare, [[0.0, 30.0], [1.0, -30.0]]),
};
pub const DRAIN: Role = Role {
    label: "Meter drain",
    setting: "meter.drain_graph",
    names: ("drain", "rate"),
    starter: (Input::Meter, [[0.0, 1.0], [1.0, 1.0]]),
};
pub const DANGER: Role = Role {
    label: "Danger level",
    setting: "danger.graph",
    names: ("danger", "level"),
    starter: (Input::DistanceShare, [[0.0, 1.0], [1.0, 1.0]]),
};
pub const RANKING: Role = Role {
    label: "Target ranking",
    setting: "targeting.graph",
    names: ("ranking", "score"),
    starter: (Input::Distance, [[0.0, 1.0], [100.0, 0.01]]),
};
pub const RECONSIDER: Role = Role {
    label: "Reconsidering",
    setting: "targeting.reconsider_graph",
    names: ("reconsider", "score"),
    starter: (Input::Distance, [[0.0, 1.0], [100.0, 0.01]]),
};
pub const ALL: [&Role; 6] = [&SIGHT, &SCORE, &DRAIN, &DANGER, &RANKING, &RECONSIDER];

impl Role {
    pub fn path(&self) -> Path {
        Path::dotted(self.setting)
    }

    /// The key of the graph that plays this role.
    pub fn graph<'a>(&self, subject: &'a Subject) -> Option<&'a str> {
        subject.sheet.values.at(&self.path())?.text()
    }

    pub fn help(&self, subject: &Subject) -> String {
        subject
            .place(&self.path())
            .and_then(|place| place.field)
            .map(|field| field.help.clone())
            .unwrap_or_default()
    }

    pub fn new_graph(&self) -> Graph {
        let (input, points) = self.starter;
        let source = if input == Input::Meter { "meter" } else { "distance" };
        let shaped = Name::from(format!("by {source}"));
        Graph::from_iter([
            (source.into(), GraphNode::Input(input)),
            (
                shaped.clone(),
                GraphNode::Curve { of: Wire::Node(source.into()), curve: Curve::Linear(points.to_vec()) },
            ),
            (self.names.1.into(), GraphNode::Output(Wire::Node(shaped))),
        ])
    }

    /// `def` with a new graph in this role.
    pub fn with_new_graph(&self, mut def: PresetDef, key: &Name) -> Option<PresetDef> {
        def.graphs.insert(key.clone(), self.new_graph());
        let mut values = def.to_node();
        *values.at_mut(&self.path())? = key.to_node();
        PresetDef::from_node(&values)
    }
}
