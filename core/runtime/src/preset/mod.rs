//! A preset, checked and made ready to run.

mod graph;
mod inputs;
mod layer;
mod lint;
mod machine;

use std::{fmt, sync::Arc};

pub use graph::CurveGraph;
pub use inputs::Inputs;
pub use layer::Layer;
use lookout_schema::{Described, Diagnostic, Map, Name, Node, Path, Problem};
pub(crate) use machine::{Exit, Plan, StatePlan};

use crate::{
    def::{Amount, PresetDef},
    hash::stable_hash,
};

/// One kind of guard. It never changes, and cloning it is cheap.
#[derive(Clone)]
pub struct Preset(Arc<Compiled>);

struct Compiled {
    name: Name,
    def: PresetDef,
    graphs: Map<CurveGraph>,
    plan: Plan,
    /// The preset without its layers, and those layers.
    layered: Option<(Preset, Vec<Layer>)>,
}

/// Why a preset or a layer could not be loaded. It prints one `FILE:LINE:COLUMN: cause` a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(pub(crate) Vec<Diagnostic>);

impl LoadError {
    /// Each thing that is wrong. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for LoadError {}

/// Reads one self-contained document, and ties its problems to `file`.
fn load<D: Described, T>(
    file: &str,
    text: &str,
    kind: &str,
    build: impl FnOnce(D) -> Result<T, Vec<Problem>>,
) -> Result<T, LoadError> {
    let text = text.trim_start_matches('\u{feff}');
    let fail = |problem: Problem| LoadError(vec![problem.in_file(file, text)]);
    let document = lookout_schema::parse(text, 0).map_err(fail)?;
    lookout_schema::check_header(&document, kind).map_err(fail)?;
    lookout_schema::read(&document).and_then(build).map_err(|problems| {
        LoadError(problems.into_iter().map(|problem| problem.within(&document).in_file(file, text)).collect())
    })
}

/// `ai/sentry.preset.ron` is `sentry`.
fn stem<'a>(file: &'a str, ending: &str) -> &'a str {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    name.strip_suffix(ending).unwrap_or(name)
}

impl Preset {
    /// Loads an exported preset. `file` names it in errors, and `sentry.preset.ron` gives the name `sentry`.
    pub fn from_ron(file: &str, text: &str) -> Result<Self, LoadError> {
        load(file, text, "Preset", |def: PresetDef| match &def.extends {
            None => Self::new(stem(file, ".preset.ron"), def),
            Some(parent) => {
                let message =
                    format!("this preset still extends `{parent}`; export it to make it self-contained");
                Err(vec![Problem::error(Path::dotted("extends"), message)])
            }
        })
    }

    /// Checks and compiles a definition whose inheritance is already resolved.
    pub fn new(name: impl Into<Name>, mut def: PresetDef) -> Result<Self, Vec<Problem>> {
        def.extends = None;
        // A definition built in code has not been through the reader's checks yet.
        Self::compile(name.into(), lookout_schema::read(&def.to_node())?, None)
    }

    fn compile(
        name: Name,
        def: PresetDef,
        layered: Option<(Self, Vec<Layer>)>,
    ) -> Result<Self, Vec<Problem>> {
        let (mut graphs, mut problems) = (Map::new(), Vec::new());
        for key in def.graphs.keys() {
            match CurveGraph::compile(&def, key) {
                Ok(graph) => drop(graphs.insert(key.clone(), graph)),
                Err(problem) => problems.push(problem),
            }
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        Ok(Self(Arc::new(Compiled { name, plan: Plan::new(&def.machine), def, graphs, layered })))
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
        stable_hash(lookout_schema::print(&self.def().to_node()).as_bytes())
    }

    /// What is allowed but probably not meant.
    pub fn warnings(&self) -> Vec<Problem> {
        lint::warnings(self)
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
    pub(crate) fn base(&self) -> &Self {
        self.0.layered.as_ref().map_or(self, |(base, _)| base)
    }

    pub(crate) fn layers(&self) -> &[Layer] {
        self.0.layered.as_ref().map_or(&[], |(_, layers)| layers)
    }

    pub(crate) fn same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.0.plan
    }

    /// The graph that a setting names.
    pub(crate) fn graph_for(&self, setting: &Option<Name>) -> Option<&CurveGraph> {
        self.graph(setting.as_ref()?)
    }

    pub(crate) fn parameter(&self, name: &Name) -> f32 {
        self.def().parameters.get(name).copied().unwrap_or_default()
    }

    /// The number that a condition's amount stands for.
    pub fn amount(&self, amount: &Amount) -> f32 {
        match amount {
            Amount::Number(number) => *number,
            Amount::Parameter(name) => self.parameter(name),
        }
    }
}

impl fmt::Debug for Preset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Preset").field(self.name()).finish()
    }
}
