//! Times crowds of several sizes: `cargo bench -p lookout-sim --bench avoidance`.
//!
//! Every guard chases one intruder, who waits and then walks off through them.

use std::{hint::black_box, time::Instant};

use glam::Vec2;
use lookout_runtime::Preset;
use lookout_sim::{
    LevelCache, Library, Simulation, Stage,
    def::{GuardDef, ScenarioDef},
    heading,
};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const CHASER: &str = r#"Preset(
    format: 1,
    memory: (always_aware: true),
    machine: (states: {"Chase": (behaviour: Chase, speed: 4.0)}),
)"#;
const SCENARIO: &str = r#"Scenario(format: 1, duration: 30.0, targets: [
    (name: "intruder", at: (0.0, 0.0), team: 2, registered: true, script: [Wait(5.0), Move(to: (25.0, 25.0))]),
])"#;
/// The square metres that each guard has to itself at the start.
const ROOM: f32 = 4.5;

fn debug(problem: impl std::fmt::Debug) -> String {
    format!("{problem:?}")
}

/// The microseconds that a tick takes for each guard, and how near any two came at a whole second.
fn chase(guards: u16) -> Outcome<(f64, f32)> {
    let tree = lookout_schema::parse(SCENARIO, 0).map_err(debug)?;
    let mut def: ScenarioDef = lookout_schema::read(&tree).map_err(debug)?;
    // A sunflower's spiral spreads them evenly.
    def.guards.extend((1..=guards).map(f32::from).map(|index| {
        let at: Vec2 = heading(137.5 * index) * (index * ROOM / std::f32::consts::PI).sqrt();
        GuardDef::new(format!("guard {index}").into(), "chaser".into(), at.into())
    }));
    let mut library = Library::default();
    library.presets.insert("chaser".into(), Preset::from_ron("chaser", CHASER)?);
    let mut run = Simulation::new(Stage::new(def, library, &mut LevelCache::default()).map_err(debug)?);
    let (mut seconds, mut nearest) = (0.0, f32::INFINITY);
    while !run.finished() {
        let start = Instant::now();
        (0..60).for_each(|_| _ = black_box(run.step()));
        seconds += start.elapsed().as_secs_f64();
        for (index, guard) in run.guards().iter().enumerate() {
            let gaps = run.guards()[..index].iter().map(|other| other.position().distance(guard.position()));
            nearest = gaps.fold(nearest, f32::min);
        }
    }
    Ok((seconds * 1e6 / f64::from(run.tick()) / f64::from(guards), nearest))
}

fn main() -> Outcome<()> {
    println!("guards  µs a guard a tick  nearest pair");
    for guards in [20, 50, 200, 800, 2000] {
        let runs = (0..3).map(|_| chase(guards)).collect::<Outcome<Vec<_>>>()?;
        let (micros, nearest) = runs.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).ok_or("no run")?;
        println!("{guards:6}  {micros:17.2}  {nearest:10.2} m");
    }
    Ok(())
}
