//! Everything that a preset or a layer can say, with units, limits and defaults.
//!
//! A game needs none of this to run guards. It is for tools that read or build presets.

mod amount;
mod condition;
mod curve;
mod disguise;
mod file_types;
mod graph;
mod groups;
mod hunt;
mod layer;
mod layout;
mod machine;
mod mind;
mod name_kind;
mod senses;
mod squad;
mod traits;
mod variables;

pub use amount::{Amount, Wire};
pub use condition::Condition;
pub use curve::Curve;
pub(crate) use curve::{lerp, share_of};
pub use disguise::{BlownFor, Disguise};
pub use graph::{Graph, GraphNode, Input, PartInput};
pub use hunt::Hunt;
pub use layer::{Change, LayerDef};
pub use layout::{
    LayoutDef, LayoutLamp, LayoutPlace, LayoutPoint, LayoutPost, LayoutRoute, LayoutStop, LayoutZone,
};
pub use lookout_schema::{Described, Entry, Map, Name, Node, Path, Span, Step, Value};
use lookout_schema::{FIRST_FORMAT, described};
pub use machine::{Action, Behaviour, Colour, Cue, Focus, Machine, State, TargetHold, Transition};
pub use mind::{Ceiling, Ceilings, Evidence, Memory, Meter, Minimum, Score, Targeting, Teams};
pub use name_kind::NameKind;
pub use senses::{
    Body, BodyPoints, Close, Danger, Hearing, HearingMode, Hit, Noises, OwnSense, Proximity, Sight, Zone,
};
pub use squad::{Allies, Audience, Payload, Radii, Relay, Search, Trigger};
pub use traits::{Clause, Conduct, Purpose, Topic};
pub use variables::{Quantity, Relation, Scope, Variable};

described! {
    /// One kind of guard.
    pub struct PresetDef {
        /// The version of the file format.
        format: u32 = FIRST_FORMAT => plain().hidden(),
        /// The preset that this one is a variant of.
        extends: Option<Name> = None => outside(NameKind::Preset).hidden(),
        /// What this guard is like, for whoever picks it.
        description: String = String::new(),
        /// What the guard can see.
        sight: Sight = Sight::default(),
        /// How noticing builds up and fades.
        meter: Meter = Meter::default(),
        /// How long the guard holds on to what it knows.
        memory: Memory = Memory::default(),
        /// What the guard can hear.
        hearing: Hearing = Hearing::default(),
        /// How far each kind of noise carries.
        noises: Noises = Noises::default(),
        /// Feeling a remembered target nearby, even through walls.
        proximity: Proximity = Proximity::default(),
        /// Noticing anyone who comes close, even from behind.
        close: Close = Close::default() => plain().label("Close sense"),
        /// Noticing who hurts it.
        #[since(2)]
        hit: Hit = Hit::default(),
        /// Noticing shots that pass nearby.
        danger: Danger = Danger::default(),
        /// Senses of your own, by name, such as smell.
        #[since(2)]
        senses: Map<OwnSense> = Map::new() => plain().label("Own senses"),
        /// Judging at once by a score, in place of a filling meter.
        score: Score = Score::default() => plain().label("Instant score"),
        /// How sure each sense can make the guard.
        ceilings: Ceilings = Ceilings::default(),
        /// How long each sense counts as a way of tracking a target.
        evidence: Evidence = Evidence::default(),
        /// Whom the guard notices at all.
        teams: Teams = Teams::default(),
        /// Facts that make the guard take no notice of a target.
        #[since(2)]
        disguises: Map<Disguise> = Map::new(),
        /// Whom the guard fights.
        targeting: Targeting = Targeting::default(),
        /// How the guard works with others.
        allies: Allies = Allies::default(),
        /// Messages that the guard sends to its allies.
        relays: Map<Relay> = Map::new(),
        /// How a squad searches an area together.
        search: Search = Search::default() => plain().label("Group search"),
        /// How a squad works out where its target could have gone.
        #[since(2)]
        hunt: Hunt = Hunt::default(),
        /// The guard's build.
        body: Body = Body::default(),
        /// Named numbers for conditions and curve graphs to read.
        parameters: Map<f32> = Map::new(),
        /// Numbers and countdowns that change as the game goes on. One that is not listed is the guard's own, and starts at 0.
        #[since(2)]
        variables: Map<Variable> = Map::new(),
        /// Things for the game to play, such as barks.
        cues: Map<Cue> = Map::new(),
        /// Curve graphs, each of which turns a situation into one number.
        graphs: Map<Graph> = Map::new() => plain().label("Curve graphs"),
        /// What the guard does, and when that changes.
        machine: Machine = Machine::default() => plain().label("State machine"),
        /// Remarks on the editor's graphs. Exports leave them out.
        notes: Map<Note> = Map::new() => plain().hidden(),
        /// Where the editor draws each node, by its path. Exports leave it out.
        layout: Map<[f32; 2]> = Map::new() => plain().hidden(),
    }

    /// A remark on one of the editor's graphs.
    pub struct Note {
        /// The graph that it is on: `machine`, `graphs.NAME`, or nothing for the overview.
        on: String = String::new() => plain().hidden(),
        /// What it says.
        text: String = String::new(),
    }
}

impl PresetDef {
    /// The range and the half-angle that a graph's two shares are shares of.
    pub fn graph_scale(&self, graph: &str) -> [f32; 2] {
        match self.senses.values().find(|sense| sense.graph.as_deref() == Some(graph)) {
            Some(sense) => [sense.range, sense.half_angle],
            None if self.danger.graph.as_deref() == Some(graph) => [self.danger.range, 180.0],
            None => [self.sight.range, self.sight.half_angle],
        }
    }

    /// Every setting that a game needs: all but what only the editor draws, and newer settings at their defaults.
    pub fn settings(&self) -> Node {
        let mut def = self.clone();
        for state in def.machine.states.values_mut() {
            (state.colour, state.frame) = (None, None);
        }
        let mut node = def.to_node();
        if let Some(fields) = node.entries_mut() {
            fields.retain(|field| !matches!(field.key.as_str(), "notes" | "layout"));
        }
        Self::FILE_TYPE.canonical(&node)
    }
}
