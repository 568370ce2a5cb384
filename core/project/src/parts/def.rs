//! What a part's file holds.

use lookout_runtime::def::{Behaviour, Cue, Graph, Machine, Name, Note, PresetDef, Relay, Variable};
use lookout_schema::{Described, FIRST_FORMAT, Map, Node, described};

described! {
    /// A group of states or a curve graph that several presets use.
    pub struct PartDef {
        /// The version of the file format.
        format: u32 = FIRST_FORMAT => plain().hidden(),
        /// What the part does, for whoever picks it.
        description: String = String::new(),
        /// Numbers that each user can set, with their defaults.
        parameters: Map<f32> = Map::new(),
        /// The variables that it declares. A user's own variable of the same name counts instead.
        variables: Map<Variable> = Map::new(),
        /// The cues that it plays. A user's own cue of the same name is played instead.
        cues: Map<Cue> = Map::new(),
        /// The relays that it sends. A user's own relay of the same name is sent instead.
        relays: Map<Relay> = Map::new(),
        /// Its one curve graph, if it has no states.
        graphs: Map<Graph> = Map::new() => plain().label("Curve graph"),
        /// Its states and exits.
        machine: Machine = Machine::default() => plain().label("State machine"),
        /// Remarks on the editor's graph.
        notes: Map<Note> = Map::new() => plain().hidden(),
        /// Where the editor draws each node, by its path.
        layout: Map<[f32; 2]> = Map::new() => plain().hidden(),
    }
}

// Each field is also a preset's, under the same name, so whatever reads or edits a preset does so for a part.
impl PartDef {
    /// The fields that a part has, out of a preset's values.
    pub(crate) fn values_among(preset: &Node) -> Option<Node> {
        Self::from_node(preset).map(|part| part.to_node())
    }

    /// A preset that says nothing else.
    pub(super) fn as_preset(&self) -> PresetDef {
        PresetDef::from_node(&self.to_node()).unwrap_or_default()
    }

    /// The names by which a guard leaves it.
    pub fn exits(&self) -> impl Iterator<Item = &Name> {
        self.machine.states.iter().filter(|(_, state)| state.behaviour == Behaviour::Exit).map(|(key, _)| key)
    }

    /// Whether it is a group of states, and not a curve graph.
    pub fn is_group(&self) -> bool {
        self.graphs.is_empty()
    }
}
