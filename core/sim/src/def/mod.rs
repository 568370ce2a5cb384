//! What a scenario file can say.

mod actors;
mod checks;
mod crossings;
mod darkness;
mod exclusion;
mod facts;
mod gaps;
mod heights;
mod level;
mod library;
mod mission;
mod objects;
mod places;
mod problems;
mod references;
mod start;
mod takes;
mod timeline;
mod tunings;

pub use actors::{Bodies, Gait, GuardDef, LureDef, PatrolStop, PatrolStyle, ScriptStep, TakeDef, TargetDef};
pub use checks::{CheckDef, Expectation};
pub use crossings::too_many_crossings;
pub use gaps::{Gap, carry_gaps};
pub use heights::Slope;
pub(crate) use heights::{Heights, raised_floors};
pub use level::{
    Bounds, CoverFrom, DoorDef, GuardsFrom, LabelDef, LampDef, LampsFrom, LedgeDef, LevelDef, ObjectKind,
    PictureDef, Proportions, RampDef, SmokeDef, WallDef, WindowDef, ZoneDef,
};
pub use library::Library;
use lookout_runtime::def::NameKind;
use lookout_schema::{FIRST_FORMAT, Name, Path, Setting, Unit, described};
pub use mission::MissionDef;
pub use objects::{Figure, Footprint, Names, Object};
pub use places::{PlaceDef, RouteDef};
pub use references::mend_references;
pub use timeline::{Action, TimedAction};
pub use tunings::Tuning;

pub use crate::geometry::Point;

/// No coordinate may be further from the origin than this, in metres.
pub const FURTHEST: f64 = 10_000.0;

fn place() -> Setting {
    Setting { unit: Unit::Metres, ..Setting::default() }.legal(-FURTHEST, FURTHEST)
}

fn direction() -> Setting {
    lookout_schema::setting::degrees(-180.0, 180.0).legal(-360.0, 360.0)
}

fn team() -> Setting {
    lookout_schema::setting::number(0.0, 255.0).usual(0.0, 8.0)
}

described! {
    /// A level with guards in it, and what happens to them.
    pub struct ScenarioDef {
        /// The version of the file format.
        format: u32 = FIRST_FORMAT => plain().hidden(),
        /// What this scenario shows.
        description: String = String::new(),
        /// How long it runs.
        duration: f32 => seconds(120.0),
        /// Decides every random choice. The same seed gives the same run.
        seed: u64 = 0,
        /// Steps in a second, like a game's frame rate.
        tick_rate: u32 = 60 => number(1.0, 1000.0).usual(10.0, 240.0),
        /// The place where it happens.
        level: LevelDef = LevelDef::default(),
        /// Layers, such as a difficulty, that every guard starts with.
        layers: Vec<Name> = Vec::new() => outside(NameKind::Layer),
        /// How tall everyone is and how fast they move.
        bodies: Bodies = Bodies::default(),
        /// Those who watch.
        guards: Vec<GuardDef> = Vec::new(),
        /// Those who can be noticed, each following a script.
        targets: Vec<TargetDef> = Vec::new(),
        /// Decoys that go off when a guard comes close.
        lures: Vec<LureDef> = Vec::new(),
        /// Things that happen at set times.
        timeline: Vec<TimedAction> = Vec::new(),
        /// What a player has to do, for the route finder and for play.
        #[since(2)]
        mission: Option<MissionDef> = None,
        /// What must hold in its runs.
        checks: Vec<CheckDef> = Vec::new(),
    }
}

impl ScenarioDef {
    /// Every use of a preset's name, with its place in the file.
    pub fn preset_names(&self) -> Vec<(Name, Path)> {
        let guards = self.guards.iter().zip(items("guards"));
        let swaps = self.actions().filter_map(|(action, path)| match action {
            Action::SwapPreset { preset, .. } => Some((preset.clone(), path.key("preset"))),
            _ => None,
        });
        guards.map(|(guard, path)| (guard.preset.clone(), path.key("preset"))).chain(swaps).collect()
    }

    /// Every use of a layer's name, with its place in the file.
    pub fn layer_names(&self) -> Vec<(Name, Path)> {
        let mut names: Vec<_> = self.layers.iter().cloned().zip(items("layers")).collect();
        for (guard, path) in self.guards.iter().zip(items("guards")) {
            let layers = guard.layers.iter().enumerate();
            names.extend(layers.map(|(index, name)| (name.clone(), path.key("layers").index(index))));
        }
        names.extend(self.actions().filter_map(|(action, path)| match action {
            Action::Layer { layer, .. } => Some((layer.clone(), path.key("layer"))),
            _ => None,
        }));
        names
    }

    /// Every kind of noise that needs its range from a preset, with its place in the file.
    pub(crate) fn noise_kinds(&self) -> Vec<(Name, Path)> {
        let mut kinds = Vec::new();
        for (target, path) in self.targets.iter().zip(items("targets")) {
            for (index, step) in target.script.iter().enumerate() {
                if let ScriptStep::Noise { kind, range: None } | ScriptStep::Throw { kind, .. } = step {
                    kinds.push((kind.clone(), path.key("script").index(index).key("kind")));
                }
            }
        }
        let lures = self.lures.iter().zip(items("lures"));
        kinds.extend(lures.filter_map(|(lure, path)| Some((lure.noise.clone()?, path.key("noise")))));
        kinds.extend(self.actions().filter_map(|(action, path)| match action {
            Action::Noise { kind, range: None, .. } => Some((kind.clone(), path.key("kind"))),
            _ => None,
        }));
        kinds
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = (&Action, Path)> {
        self.timeline.iter().zip(items("timeline")).map(|(timed, path)| (&timed.action, path.key("action")))
    }
}

/// The paths of the items of the list at a dotted path.
fn items(list: &str) -> impl Iterator<Item = Path> + use<> {
    let list = Path::dotted(list);
    (0..).map(move |index| list.index(index))
}
