//! Running a scenario from its text.

use std::sync::Arc;

use glam::Vec2;
use lookout_runtime::{Layer, Preset};
use lookout_sim::{Event, EventKind, LevelCache, Library, Recording, Simulation, Stage, def::ScenarioDef};

use crate::support::from_text;

/// It patrols at 2 m/s, walks up to whatever it notices, and goes home once it has forgotten.
const WATCHER: &str = r#"
    machine: (
        entry: "Patrol",
        states: {
            "Patrol": (behaviour: Patrol, speed: 2.0),
            "Look": (behaviour: Investigate(stop_at: 0.3), speed: 2.0),
            "Return": (behaviour: GoHome, speed: 2.0),
        },
        transitions: {
            "look": (to: "Look", when: Not(Exactly(Unknown))),
            "forgot": (from: "Look", to: "Return", when: Exactly(Unknown)),
            "home": (from: "Return", to: "Patrol", when: Arrived),
        },
    ),
"#;

/// `watcher`; `dogged`, which takes 45 s to forget a noise; and the layer `blind`.
pub fn library() -> Library {
    let mut library = Library::default();
    for (name, more) in [("watcher", ""), ("dogged", "meter: (drain_rate: 0.01), hearing: (range: None),")] {
        let preset = Preset::from_ron(name, &format!("Preset(format: 1, {more} {WATCHER})"));
        library.presets.insert(name.into(), preset.expect("a valid preset"));
    }
    let blind = Layer::from_ron("blind", r#"Layer(format: 1, changes: {"sight.enabled": Set(0)})"#);
    library.layers.insert("blind".into(), blind.expect("a valid layer"));
    library
}

pub fn scenario(fields: &str) -> ScenarioDef {
    from_text(&format!("Scenario(format: 1, {fields})"))
}

pub fn stage(def: ScenarioDef) -> Arc<Stage> {
    Stage::new(def, library(), &mut LevelCache::default()).expect("a valid scenario")
}

pub fn start(fields: &str) -> Simulation {
    Simulation::new(stage(scenario(fields)))
}

pub fn record(fields: &str) -> Recording {
    Recording::complete(stage(scenario(fields)))
}

/// Steps on to a time.
pub fn at(run: &mut Simulation, seconds: f64) -> &Simulation {
    while run.tick() < run.stage().tick_at(seconds) {
        run.step();
    }
    run
}

/// Where a guard or a target is.
pub fn place(run: &Simulation, name: &str) -> Vec2 {
    run.guard(name)
        .map(|it| it.position())
        .or(run.target(name).map(|it| it.position()))
        .expect("a known name")
}

#[track_caller]
pub fn assert_at(run: &Simulation, name: &str, expected: (f32, f32), tolerance: f32) {
    let found = place(run, name);
    assert!(found.distance(expected.into()) <= tolerance, "{name} is at {found}, not {expected:?}");
}

/// What `pick` makes of the events that it wants, each with its time.
pub fn picked<T>(recording: &Recording, pick: impl Fn(&EventKind) -> Option<T>) -> Vec<(f64, T)> {
    let timed = |event: &Event| Some((recording.stage().seconds(event.tick), pick(&event.kind)?));
    recording.events().iter().filter_map(timed).collect()
}
