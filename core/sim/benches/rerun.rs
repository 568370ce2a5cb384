//! Times what follows an edit, and scrubbing: `cargo bench -p lookout-sim --bench rerun`.
//!
//! After `--`, `edit` or `scrub` runs that part alone.

#[path = "../tests/host/heap.rs"]
mod heap;

use std::{hint::black_box, sync::Arc, time::Instant};

use lookout_runtime::Preset;
use lookout_sim::{
    Cursor, EventKind, GuardEvent, LevelCache, Library, Recording, Stage,
    def::{GuardDef, ScenarioDef, ScriptStep},
};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome<()> {
    let only = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let parts: [(_, fn() -> _); 2] = [("edit", edit), ("scrub", scrub)];
    parts.iter().filter(|(name, _)| only.as_ref().is_none_or(|only| only == name)).try_for_each(|it| it.1())
}

fn stock(file: &str) -> Outcome<String> {
    Ok(std::fs::read_to_string(format!("{}/../../presets/{file}", env!("CARGO_MANIFEST_DIR")))?)
}

fn debug(problem: impl std::fmt::Debug) -> String {
    format!("{problem:?}")
}

/// The stock timber yard with more wardens, in squads of twelve, who all patrol.
/// Each minute the player is seen, locks himself in the hut, and is searched for.
fn yard(guards: u8, minutes: u8) -> Outcome<(ScenarioDef, Library)> {
    let text = stock("scenarios/warden-lost-target.scenario.ron")?;
    let tree = lookout_schema::parse(&text, 0).map_err(debug)?;
    let mut def: ScenarioDef = lookout_schema::read(&tree).map_err(debug)?;
    def.duration = 60.0 * f32::from(minutes);
    let lane = def.guards.first().ok_or("the yard has no guard")?.clone();
    let guard = |index: u8| {
        let mut guard: GuardDef = lane.clone();
        let (x, y) = (12.0 - 1.2 * f32::from(index / 12), 1.0 + 1.6 * f32::from(index % 12));
        (guard.name, guard.squad) =
            (format!("warden {index}").into(), Some(format!("{}", index / 12).into()));
        (guard.at, guard.patrol) = ([x, y], vec![[x, y], [x + 2.5, y]]);
        guard
    };
    def.guards = (0..guards).map(guard).collect();
    for player in &mut def.targets {
        player.script.extend([ScriptStep::Wait(52.0), ScriptStep::Teleport { to: player.at }]);
        player.script =
            player.script.iter().cycle().take(player.script.len() * usize::from(minutes)).cloned().collect();
    }
    let mut library = Library::default();
    library.presets.insert("warden".into(), Preset::from_ron("warden", &stock("guards/warden.preset.ron")?)?);
    Ok((def, library))
}

fn stage((def, library): &(ScenarioDef, Library), cache: &mut LevelCache) -> Outcome<Arc<Stage>> {
    Ok(Stage::new(def.clone(), library.clone(), cache).map_err(debug)?)
}

fn searches(recording: &Recording) -> usize {
    recording
        .events()
        .iter()
        .filter(|event| matches!(event.kind, EventKind::Guard(GuardEvent::SearchEnd)))
        .count()
}

/// The median and the worst of the times that `work` takes for each input, in milliseconds.
fn time<T>(inputs: impl Iterator<Item = T>, mut work: impl FnMut(T) -> Outcome<()>) -> Outcome<[f64; 2]> {
    let timed = |input| {
        let start = Instant::now();
        work(input).map(|()| start.elapsed().as_secs_f64() * 1e3)
    };
    let mut times = inputs.map(timed).collect::<Outcome<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok([times[times.len() / 2], times[times.len() - 1]])
}

fn edit() -> Outcome<()> {
    let (yard, cache) = (yard(12, 1)?, &mut LevelCache::default());
    let first = Recording::complete(stage(&yard, cache)?);
    let [median, _] =
        time(0..21, |_| stage(&yard, cache).map(|it| drop(black_box(Recording::complete(it)))))?;
    println!(
        "60 s, 12 guards, {} group searches: {median:.1} ms, {:.0} times real time",
        searches(&first),
        60e3 / median
    );
    Ok(())
}

fn scrub() -> Outcome<()> {
    let stage = stage(&yard(100, 10)?, &mut LevelCache::default())?;
    let start = Instant::now();
    let (recording, bytes) = heap::weighed(|| Recording::complete(stage));
    let (seconds, megabytes) = (start.elapsed().as_secs_f64(), bytes as f64 / 1e6);
    println!(
        "10 min, 100 guards, {} group searches: recorded in {seconds:.1} s, {megabytes:.0} MB",
        searches(&recording)
    );
    // The tick before a keyframe is the furthest from the previous one.
    let rate = recording.stage().def().tick_rate;
    let [median, worst] = time((rate - 1..recording.ticks()).step_by(rate as usize), |tick| {
        black_box(Cursor::default().seek(&recording, tick));
        Ok(())
    })?;
    println!("  seeking the last tick of each second: median {median:.1} ms, worst {worst:.1} ms");
    Ok(())
}
