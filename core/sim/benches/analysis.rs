//! Times a large detection map and a large sweep: `cargo bench -p lookout-sim`.

use std::{
    error::Error,
    hint::black_box,
    sync::Arc,
    time::{Duration, Instant},
};

use lookout_runtime::{Preset, Stance};
use lookout_sim::{
    LevelCache, Library, Simulation, Stage,
    analysis::{
        Grid, HideAndSeek, HideRules, Measure, Progress, Stopped, Study, Sweep, SweepAxis, SweptSetting,
        detection_map,
    },
    def::{Bounds, Gait, GuardDef, ScenarioDef, ScriptStep, TargetDef, WallDef},
};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../presets/guards/trooper.preset.ron");
    let trooper = Preset::from_bytes(file, &std::fs::read(file)?)?;
    let progress = &Progress::default();
    println!("on {} threads", rayon::current_num_threads());

    let stage = compound(&trooper, 12)?;
    let (grid, moment) = (Grid::of_level(&stage, 0.5)?, Simulation::new(stage));
    let map = time("100 m x 100 m map at 0.5 m, 12 troopers", 9, || {
        detection_map(&moment, grid, Stance::Stand, 10.0, progress)
    })?;
    println!("  {} cells, {} of them exposed", map.spots.len(), map.values().count());

    let stage = compound(&trooper, 4)?;
    let axis = |key, ends| SweepAxis::new(SweptSetting::named(&trooper, key)?, ends, 20);
    let axes = vec![axis("sight.range", [12.0, 50.0])?, axis("meter.fill_rate", [0.1, 2.0])?];
    let study = Study::of(Measure::Detection);
    let sweep = time("20 x 20 sweep of 30 s, 4 troopers", 3, || {
        Sweep::run(&stage, axes.clone(), 1, &study, progress)
    })?;
    println!("  {} runs", sweep.points.len());

    let game = time("hide and seek, 40 hunts of 60 s, 4 troopers", 3, || {
        HideAndSeek::play(&stage, &HideRules::default(), progress)
    })?;
    println!("  found in {}% of {} places", game.percent_found(), game.rounds.len());
    Ok(())
}

fn time<T>(name: &str, repeats: usize, work: impl Fn() -> Result<T, Stopped>) -> Outcome<T> {
    let (mut times, result) = (Vec::<Duration>::new(), work()?);
    for _ in 0..repeats {
        let started = Instant::now();
        black_box(work()?);
        times.push(started.elapsed());
    }
    times.sort();
    let [best, median, worst] = [0, repeats / 2, repeats - 1].map(|index| times[index].as_secs_f32());
    println!("{name}: median {median:.3} s, from {best:.3} to {worst:.3} s");
    Ok(result)
}

/// A square of 100 m with 25 buildings, patrols in squads of four, and an intruder who crosses it.
fn compound(preset: &Preset, guards: u8) -> Result<Arc<Stage>, Stopped> {
    let mut def = ScenarioDef::new(30.0);
    def.level.bounds = Some(Bounds::new([0.0, 0.0], [100.0, 100.0]));
    for index in 0..25_u8 {
        let (x, y) = (f32::from(index % 5) * 20.0 + 6.0, f32::from(index / 5) * 20.0 + 7.0);
        let mut wall = WallDef::new(vec![[x, y], [x + 8.0, y], [x + 8.0, y + 6.0], [x, y + 6.0]]);
        wall.closed = true;
        def.level.walls.push(wall);
    }
    for index in 0..guards {
        let (x, y) = (f32::from(index % 4) * 20.0 + 20.0, f32::from(index / 4) * 30.0 + 20.0);
        let mut guard = GuardDef::new(format!("guard {index}").into(), preset.name().clone(), [x, y]);
        guard.facing = f32::from(index) * 75.0 % 360.0;
        guard.patrol = vec![[x, y], [x, y + 20.0]];
        guard.squad = Some(format!("squad {}", index / 4).into());
        def.guards.push(guard);
    }
    let mut intruder = TargetDef::new("intruder".into(), [2.0, 38.0]);
    intruder.script =
        [[50.0, 42.0], [70.0, 75.0], [10.0, 95.0]].map(|to| ScriptStep::Move { to, gait: Gait::Run }).into();
    def.targets.push(intruder);
    let mut library = Library::default();
    library.presets.insert(preset.name().clone(), preset.clone());
    Ok(Stage::new(def, library, &mut LevelCache::default())?)
}
