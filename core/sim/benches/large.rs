//! Times the jobs that grow with a level: `cargo bench -p lookout-sim --bench large`.
//!
//! After `--`, `map`, `sound`, `doors` or `hours` runs that part alone. All of it runs on one thread.

#[path = "../tests/host/heap.rs"]
mod heap;

use std::{fmt::Write, hint::black_box, sync::Arc, time::Instant};

use lookout_runtime::{Preset, Stance};
use lookout_sim::{
    Fixtures, Level, LevelCache, Library, Recording, Simulation, Stage,
    analysis::{Grid, Progress, detection_map},
    def::{Bounds, LevelDef, ScenarioDef, WallDef},
};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let only = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let parts: [(_, fn() -> _); 4] = [("map", map), ("sound", sound), ("doors", doors), ("hours", hours)];
    parts.iter().filter(|(name, _)| only.as_ref().is_none_or(|only| only == name)).try_for_each(|it| it.1())
}

/// A scenario from its fields, with one stock preset, and its level built afresh.
fn stage(preset: &str, fields: &str) -> Outcome<Arc<Stage>> {
    let file = format!("{}/../../presets/guards/{preset}.preset.ron", env!("CARGO_MANIFEST_DIR"));
    let mut library = Library::default();
    library.presets.insert(preset.into(), Preset::from_bytes(&file, &std::fs::read(&file)?)?);
    let tree = lookout_schema::parse(&format!("(format: 1, {fields})"), 0).map_err(|it| format!("{it:?}"))?;
    let def: ScenarioDef = lookout_schema::read(&tree).map_err(|it| format!("{it:?}"))?;
    Ok(Stage::new(def, library, &mut LevelCache::default()).map_err(|it| format!("{it:?}"))?)
}

/// The median of three, in seconds.
fn time<T>(mut work: impl FnMut() -> Outcome<T>) -> Outcome<f64> {
    let mut times = [0.0; 3];
    for time in &mut times {
        let start = Instant::now();
        black_box(work()?);
        *time = start.elapsed().as_secs_f64();
    }
    times.sort_by(f64::total_cmp);
    Ok(times[1])
}

/// A square of guards, so many metres apart.
fn square(preset: &str, across: u32, apart: u32) -> Outcome<String> {
    let mut guards = String::new();
    for index in 0..across * across {
        let [x, y] = [index % across, index / across].map(|it| it * apart + apart / 2);
        let facing = index * 137 % 360;
        write!(guards, "(name: \"g{index}\", preset: {preset:?}, at: ({x}, {y}), facing: {facing}),")?;
    }
    let side = across * apart;
    Ok(format!("level: (bounds: (min: (0, 0), max: ({side}, {side}))), guards: [{guards}]"))
}

fn map() -> Outcome<()> {
    let seconds = |across| {
        let stage = stage("stalker", &format!("duration: 10, {}", square("stalker", across, 30)?))?;
        let (grid, moment) = (Grid::of_level(&stage, 0.5)?, Simulation::new(stage));
        time(|| Ok(detection_map(&moment, grid, Stance::Stand, 10.0, &Progress::default())?))
    };
    let (few, many) = (seconds(3)?, seconds(10)?);
    println!("a detection map of 9 stalkers: {few:.3} s; of 100: {many:.3} s, {:.1} times", many / few);
    Ok(())
}

/// A wall right across a field of 1,500 pillars.
fn sound() -> Outcome<()> {
    let mut def = LevelDef::default();
    def.bounds = Some(Bounds::new([0.0, 0.0], [100.0, 100.0]));
    def.walls.push(WallDef::new(vec![[0.0, 50.5], [100.0, 50.5]]));
    for index in 0..1500_u32 {
        let cell = index * 1237 % 2401;
        let [x, y] = [cell % 49, cell / 49].map(|it| (it * 2 + 1) as f32);
        let mut pillar = WallDef::new(vec![[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]]);
        pillar.closed = true;
        def.walls.push(pillar);
    }
    let seconds = time(|| {
        let (level, fixtures) = (Level::new(&def), Fixtures::new(&def));
        let way = |x: u8| {
            level.sound_distance(
                &fixtures,
                [40.5 + 2.0 * f32::from(x), 44.5].into(),
                [50.5, 56.5].into(),
                100.0,
            )
        };
        if (0..10).all(|x| way(x).is_none()) { Ok(()) } else { Err("sound passed the wall".into()) }
    })?;
    println!("ten noises with no way round: {seconds:.3} s");
    Ok(())
}

/// Rows of locked doors open one after another within 30 s, while ten guards patrol across the first rows.
fn doors() -> Outcome<()> {
    let seconds = |count: u32| {
        let (mut walls, mut doors, mut timeline, mut guards) = <(String, String, String, String)>::default();
        for door in 0..count {
            let (x, y, time) = (door % 15 * 8, door / 15 * 8, 1.0 + 28.0 * door as f32 / count as f32);
            let [start, left, right, end] = [0, 3, 5, 6].map(|it| format!("({}, {y})", x + it));
            write!(walls, "(points: [{start}, {left}]), (points: [{right}, {end}]),")?;
            write!(doors, "(name: \"d{door}\", from: {left}, to: {right}, locked: true),")?;
            write!(timeline, "(time: {time:?}, action: OpenDoor(\"d{door}\")),")?;
        }
        for guard in 0..10 {
            let (x, y) = (guard % 3 * 8 + 4, guard / 3 * 8 + 2);
            let patrol = format!("at: ({x}, {y}), patrol: [({x}, 2), ({x}, 26)]");
            write!(guards, "(name: \"g{guard}\", preset: \"night-watch\", {patrol}),")?;
        }
        let level = format!("level: (walls: [{walls}], doors: [{doors}])");
        let fields = format!("duration: 30, {level}, timeline: [{timeline}], guards: [{guards}]");
        time(|| Ok(Recording::complete(stage("night-watch", &fields)?)))
    };
    let (few, many) = (seconds(200)?, seconds(600)?);
    println!("200 locked doors opened: {few:.3} s; 600: {many:.3} s, {:.1} times", many / few);
    Ok(())
}

fn hours() -> Outcome<()> {
    let stage = stage("sentry", &format!("duration: 28800, tick_rate: 10, {}", square("sentry", 10, 9)?))?;
    let starts: [(_, fn(_) -> _); 2] =
        [("a command", Recording::start_lean), ("the editor", Recording::start)];
    for (who, start) in starts {
        let (_, bytes) = heap::weighed(|| {
            let mut recording = start(Arc::clone(&stage));
            recording.extend(u32::MAX);
            recording
        });
        println!("8 hours of 100 guards, as {who} keeps them: {:.0} MB", bytes as f64 / 1e6);
    }
    Ok(())
}
