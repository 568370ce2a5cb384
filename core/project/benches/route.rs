//! Times a re-run, the route finder and the watched map: `cargo bench -p lookout-project --bench route [-- SCENARIO...]`.
//!
//! With no scenario it makes its own levels. It is in this crate because a scenario may link a map.

use std::{
    error::Error,
    fmt::Write,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use lookout_project::{Project, Stock};
use lookout_runtime::Stance;
use lookout_sim::{
    LevelCache, Recording, Stage,
    analysis::{Grid, Progress, Stopped, watched_map},
    mission::{Answer, Finder},
};

type Outcome<T> = Result<T, Box<dyn Error>>;

const PRESETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../presets");
const REPEATS: usize = 3;

fn main() -> Outcome<()> {
    println!("on {} threads", rayon::current_num_threads());
    let paths = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with("--")));
    for path in &paths {
        measure(path, &staged(Path::new(path))?)?;
    }
    if paths.is_empty() {
        let folder = tempfile::tempdir()?;
        let levels = [
            ("60 x 60 cells, 4 guards, 120 s", house(3, 120.0, &["stalker", "sentry"])),
            (
                "120 x 120 cells, 16 guards, 180 s",
                house(6, 180.0, &["stalker", "night-watch", "warden", "sentry"]),
            ),
        ];
        for (name, text) in levels {
            let path = folder.path().join("house.scenario.ron");
            std::fs::write(&path, text?)?;
            measure(name, &staged(&path)?)?;
        }
    }
    Ok(())
}

fn staged(path: &Path) -> Outcome<Arc<Stage>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(PRESETS).into_iter().flatten().filter(|it| it.file_type().is_file()) {
        let name = entry.path().strip_prefix(PRESETS)?.display().to_string();
        files.push((name, std::fs::read_to_string(entry.path())?));
    }
    let stock = Stock::new(files.iter().map(|(name, text)| (name.as_str(), text.as_str())));
    let project = Project::open(path, stock).map_err(|fault| fault.to_string())?;
    let staged =
        project.document().stage(project.opened().ok_or("not a file")?, &[], &mut LevelCache::default());
    Ok(Arc::clone(staged.to_result().map_err(|faults| faults[0].to_string())?))
}

fn measure(name: &str, stage: &Arc<Stage>) -> Outcome<()> {
    println!("{name}");
    time("re-run", 11, || Ok(Recording::complete(Arc::clone(stage))))?;
    if stage.def().mission.is_none() {
        return Ok(());
    }
    let progress = &Progress::default();
    let answer = time("quickest route", REPEATS, || Finder::new(stage, progress)?.quickest(progress))?;
    match answer {
        Answer::Beatable(route) => println!("    {} s in {} steps", route.seconds, route.script.len()),
        Answer::Unbeatable(none) => println!("    none: {:?} at {}", none.closure, none.furthest),
    }
    if let Some(peak) = std::fs::read_to_string("/proc/self/status")
        .iter()
        .flat_map(|it| it.lines())
        .find(|it| it.starts_with("VmHWM:"))
    {
        println!("    peak memory so far: {}", peak.trim_start_matches("VmHWM:").trim());
    }
    let grid = Grid::of_level(stage, 0.5)?;
    time("watched map at 0.5 m", 1, || watched_map(stage, grid, Stance::Stand, progress))?;
    let window = time("with the window", 1, || Finder::new(stage, progress)?.window(progress))?;
    println!("    {window:?}");
    let difficulty = time("with every measure", 1, || Finder::new(stage, progress)?.difficulty(progress))?;
    for it in &difficulty.routes {
        println!(
            "    {:?}: {} s, {} of start times, {} with slips",
            it.kind, it.route.seconds, it.start_times, it.with_slips
        );
    }
    let blame = difficulty.blame.iter().map(|it| format!("{} {:.2}", it.guard, it.share));
    println!("    choke points {:?}; blame: {}", difficulty.choke_points, Vec::from_iter(blame).join(", "));
    Ok(())
}

fn time<T>(name: &str, repeats: usize, work: impl Fn() -> Result<T, Stopped>) -> Outcome<T> {
    let (mut times, mut result) = (Vec::<Duration>::new(), None);
    for _ in 0..repeats {
        let started = Instant::now();
        result = Some(work()?);
        times.push(started.elapsed());
    }
    times.sort();
    let [best, median, worst] = [0, repeats / 2, repeats - 1].map(|index| times[index].as_secs_f32());
    println!("  {name}: median {median:.3} s, from {best:.3} to {worst:.3} s");
    Ok(result.ok_or("it never ran")?)
}

/// A square of rooms, each 10 m across with a crate, a pillar and a doorway in every wall, to be crossed and left again.
/// Four of every nine have a guard who walks round them.
fn house(rooms: u8, duration: f32, presets: &[&str]) -> Result<String, std::fmt::Error> {
    let (mut walls, mut guards, size) = (String::new(), String::new(), f32::from(rooms) * 10.0);
    for (column, row) in (0..rooms).flat_map(|column| (0..rooms).map(move |row| (column, row))) {
        let at =
            |x: f32, y: f32| format!("({:?}, {:?})", f32::from(column) * 10.0 + x, f32::from(row) * 10.0 + y);
        let door = f32::from(2 + (column + 2 * row) % 3 * 2);
        write!(walls, "(points: [{}, {}, {}]),", at(0.0, door), at(0.0, 0.0), at(door, 0.0))?;
        write!(walls, "(points: [{}, {}]),", at(door + 2.0, 0.0), at(10.0, 0.0))?;
        write!(walls, "(points: [{}, {}]),", at(0.0, door + 2.0), at(0.0, 10.0))?;
        write!(walls, "(points: [{}, {}], height: 1.1),", at(7.0, 8.8), at(9.0, 8.8))?;
        write!(
            walls,
            "(points: [{}, {}, {}, {}], closed: true),",
            at(4.0, 4.0),
            at(6.0, 4.0),
            at(6.0, 6.0),
            at(4.0, 6.0)
        )?;
        if (column % 3 + row % 3) % 2 == 1 {
            let preset = presets[usize::from(column + 2 * row) % presets.len()];
            let round = [at(2.0, 2.0), at(8.0, 2.0), at(8.0, 8.0), at(2.0, 8.0)].join(", ");
            let stop = format!("(point: {}, wait: {}.5)", row % 4, 1 + column);
            write!(
                guards,
                r#"(name: "{column}-{row}", preset: "{preset}", at: {}, patrol: [{round}], stops: [{stop}]),"#,
                at(2.0, 2.0)
            )?;
        }
    }
    let far = size - 1.5;
    Ok(format!(
        r#"Scenario(format: 1, duration: {duration:?},
            level: (indoors: true, bounds: (min: (0.0, 0.0), max: ({size:?}, {size:?})), walls: [{walls}]),
            guards: [{guards}],
            targets: [(name: "player", at: (1.0, 1.0))],
            mission: (goals: [({far:?}, {far:?}), (1.0, 1.0)]))"#
    ))
}
