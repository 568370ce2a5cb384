//! A preset, checked and made ready to run.

mod graph;
mod inputs;
mod layer;
mod lint;
mod load;
mod machine;
mod needs;
mod serial;
mod structure;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

pub use graph::CurveGraph;
pub use inputs::Inputs;
pub(crate) use inputs::share;
pub use layer::Layer;
pub use load::LoadError;
use load::Syntax;
pub(crate) use load::bytes as load_bytes;
use lookout_schema::{Described, Map, Name, Node, Path, Problem};
pub(crate) use machine::{Exit, Plan, StatePlan, TimerPlan};
pub(crate) use serial::Serial;

use crate::{
    def::{Amount, Input, PresetDef},
    hash::stable_hash,
};

/// One kind of guard. It never changes, and cloning it is cheap.
#[derive(Clone)]
pub struct Preset(Arc<Compiled>);

struct Compiled {
    name: Name,
    def: PresetDef,
    graphs: Map<CurveGraph>,
    /// Which of them decides what a sighting is worth.
    sight_graph: Option<usize>,
    plan: Plan,
    /// The preset without its layers, and those layers.
    layered: Option<(Preset, Vec<Layer>)>,
    vocabulary: OnceLock<needs::Vocabulary>,
    loaded: Serial,
}

impl Preset {
    /// Loads an exported preset from RON. `file` names it in errors, and `sentry.preset.ron` gives the name `sentry`.
    pub fn from_ron(file: &str, text: &str) -> Result<Self, LoadError> {
        Syntax::Ron.load(file, text, PresetDef::FILE_TYPE, Self::exported)
    }

    /// Loads an exported preset from JSON, and names it as [`from_ron`](Self::from_ron) does.
    pub fn from_json(file: &str, text: &str) -> Result<Self, LoadError> {
        Syntax::Json.load(file, text, PresetDef::FILE_TYPE, Self::exported)
    }

    /// Loads a file's bytes: as JSON if its name ends in `.json`, and otherwise as RON.
    ///
    /// ```
    /// # use lookout_runtime::Preset;
    /// let hound = Preset::from_bytes("ai/hound.preset.json", br#"{"format": 1, "sight": {"range": 9}}"#)?;
    /// assert_eq!((hound.name().as_str(), hound.def().sight.range), ("hound", 9.0));
    ///
    /// let error = Preset::from_bytes("hound.preset.ron", b"Preset(format: 1, sihgt: ())").unwrap_err();
    /// assert_eq!(error.to_string(), "hound.preset.ron:1:19: unknown field `sihgt`; did you mean `sight`?");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        load::bytes(file, bytes, PresetDef::FILE_TYPE, Self::exported)
    }

    fn exported(name: &str, def: PresetDef) -> Result<Self, Vec<Problem>> {
        let Some(parent) = &def.extends else { return Self::new(name, def) };
        let message = format!("this preset still extends `{parent}`; export it to make it self-contained");
        Err(vec![Problem::error(Path::dotted("extends"), message)])
    }

    /// Checks and compiles a definition whose inheritance is already resolved.
    pub fn new(name: impl Into<Name>, mut def: PresetDef) -> Result<Self, Vec<Problem>> {
        def.extends = None;
        def.notes.clear();
        def.layout.clear();
        def.machine.name_timed_groups();
        // Presets with the same settings are equal, whatever number their files gave.
        def.format = PresetDef::FILE_TYPE.format_needed(&def.settings());
        // A definition built in code has not been through the reader's checks yet.
        Self::compile(name.into(), lookout_schema::read(&def.to_node())?, None)
    }

    fn compile(
        name: Name,
        def: PresetDef,
        layered: Option<(Self, Vec<Layer>)>,
    ) -> Result<Self, Vec<Problem>> {
        let (mut graphs, mut problems) = (Map::new(), structure::errors(&def));
        for key in def.graphs.keys() {
            match CurveGraph::compile(&def, key) {
                Ok(graph) => drop(graphs.insert(key.clone(), graph)),
                Err(problem) => problems.push(problem),
            }
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        let index = |key: &Option<Name>| graphs.get_index_of(key.as_ref()?);
        let sight_graph = index(&def.score.graph).or(index(&def.sight.graph).filter(|_| def.meter.gradual));
        let (plan, vocabulary, loaded) = (Plan::new(&def), OnceLock::new(), Serial::next());
        Ok(Self(Arc::new(Compiled { sight_graph, name, plan, def, graphs, layered, vocabulary, loaded })))
    }

    /// The name by which [`World::reload`](crate::World::reload) matches it.
    pub fn name(&self) -> &Name {
        &self.0.name
    }

    /// Every setting, with any layers applied.
    pub fn def(&self) -> &PresetDef {
        &self.0.def
    }

    /// A hash of its settings, the same in the editor and in a game.
    pub fn revision(&self) -> u64 {
        stable_hash(lookout_schema::print(&self.def().settings()).as_bytes())
    }

    /// What is allowed but probably not meant.
    pub fn warnings(&self) -> Vec<Problem> {
        lint::warnings(self)
    }

    /// What `layer` does to this preset that is probably not meant. The places are in the layer's file.
    pub fn layer_warnings(&self, layer: &Layer) -> Vec<Problem> {
        lint::layer_warnings(self, layer)
    }

    /// Whether the light on a target makes any difference to its sight. The game is asked about light only then.
    pub fn reads_light(&self) -> bool {
        self.sight_graph().is_some_and(|graph| graph.reads(Input::Light))
    }

    /// The curve graph with this key.
    pub fn graph(&self, key: &str) -> Option<&CurveGraph> {
        self.0.graphs.get(key)
    }

    /// This preset with more layers over it, in order. Results are kept within each setting's limits.
    #[must_use]
    pub fn with_layers(&self, layers: &[Layer]) -> Self {
        if layers.is_empty() {
            return self.clone();
        }
        let mut tree: Node = self.def().to_node();
        layers.iter().for_each(|layer| layer.apply(&mut tree));
        let layered = Some((self.base().clone(), [self.layers(), layers].concat()));
        let compiled =
            PresetDef::from_node(&tree).and_then(|def| Self::compile(self.name().clone(), def, layered).ok());
        // Layers change only numbers and switches, which cannot make a valid preset fail.
        compiled.unwrap_or_else(|| self.clone())
    }

    /// This preset without its layers.
    pub fn base(&self) -> &Self {
        self.0.layered.as_ref().map_or(self, |(base, _)| base)
    }

    /// The layers that are over it, in order.
    pub fn layers(&self) -> &[Layer] {
        self.0.layered.as_ref().map_or(&[], |(_, layers)| layers)
    }

    /// When it was loaded, before any layers went over it.
    pub(crate) fn loaded(&self) -> Serial {
        self.base().0.loaded
    }

    pub(crate) fn same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.0.plan
    }

    /// The graph that a setting names.
    pub(crate) fn graph_for(&self, setting: &Option<Name>) -> Option<&CurveGraph> {
        among_few(&self.0.graphs, setting.as_ref()?)
    }

    /// The graph that decides what a sighting is worth.
    pub(crate) fn sight_graph(&self) -> Option<&CurveGraph> {
        Some(&self.0.graphs[self.0.sight_graph?])
    }

    pub(crate) fn parameter(&self, name: &Name) -> f32 {
        among_few(&self.def().parameters, name).copied().unwrap_or_default()
    }

    /// The number that a condition's amount stands for.
    pub fn amount(&self, amount: &Amount) -> f32 {
        match amount {
            Amount::Number(number) => *number,
            Amount::Parameter(name) => self.parameter(name),
        }
    }
}

/// A preset has so few graphs and parameters that comparing names is quicker than hashing one.
fn among_few<'a, T>(map: &'a Map<T>, name: &Name) -> Option<&'a T> {
    map.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
}

impl fmt::Debug for Preset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Preset").field(self.name()).finish()
    }
}
