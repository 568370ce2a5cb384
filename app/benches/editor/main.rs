//! Times the editor's frames and its launch: `cargo bench --bench editor`.
//!
//! After `--`, one of `guards`, `heist`, `curves`, `states`, `drag` and `launch` runs that part alone.
//! A scenario's path after `heist` stands in for the house that is generated.

mod scenes;
mod window;

use std::{
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use eframe::egui::{Event, Key, Modifiers, vec2};
use lookout_project::Project;
use window::Window;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const FRAMES: usize = 300;

fn main() -> Outcome<()> {
    let only = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let parts: [(_, fn() -> _); 6] = [
        ("guards", guards),
        ("heist", heist),
        ("curves", curves),
        ("states", states),
        ("drag", drag),
        ("launch", launch),
    ];
    parts.iter().filter(|(name, _)| only.as_ref().is_none_or(|only| only == name)).try_for_each(|it| it.1())
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, slow] = [50, 95].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1e3);
    println!("{what}: {median:.1} ms, and {slow:.1} ms at the 95th percentile");
}

/// Frames of playback with one pane filling the window, so that all of it is drawn.
fn play(what: &str, files: &[(&str, String)], pane: &str) -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    files.iter().try_for_each(|(name, text)| std::fs::write(folder.path().join(name), text))?;
    let mut window = Window::open(Project::open(folder.path(), lookout::stock())?)?;
    window.command(&format!("Show {pane}"));
    window.click(&format!("Maximise {pane}"))?;
    window.press(Modifiers::NONE, Key::Space);
    report(what, (0..FRAMES).map(|_| window.frame(Vec::new())).collect());
    if window.tick() >= FRAMES as u32 / 2 { Ok(()) } else { Err("the scenario did not play".into()) }
}

fn guards() -> Outcome<()> {
    play("200 guards with cones", &[("crowd.scenario.ron", scenes::crowd(200))], "Preview")
}

/// Playback from the middle of the run, where the hunt is on, in each workspace as it comes.
fn heist() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let generated = folder.path().join("heist.scenario.ron");
    let (map, scenario) = scenes::heist(12);
    std::fs::write(folder.path().join("house.map"), map)?;
    std::fs::write(&generated, scenario)?;
    let path = std::env::args().find(|word| word.ends_with(".scenario.ron")).map_or(generated, Into::into);
    for (workspace, key) in
        [("Tune", Key::Num1), ("Logic", Key::Num2), ("Level", Key::Num3), ("Review", Key::Num4)]
    {
        let mut window = Window::open(Project::open(&path, lookout::stock())?)?;
        let middle = window.find("Timeline scrubber")?;
        [true, false].into_iter().for_each(|pressed| window.pointer(middle, pressed));
        window.press(Modifiers::COMMAND, key);
        let start = window.tick();
        window.press(Modifiers::NONE, Key::Space);
        report(&format!("a heist, in {workspace}"), (0..FRAMES).map(|_| window.frame(Vec::new())).collect());
        if start == 0 || window.tick() < start + FRAMES as u32 / 2 {
            return Err("the scenario did not play from its middle".into());
        }
    }
    Ok(())
}

fn curves() -> Outcome<()> {
    let files = [("big.preset.ron", scenes::curve_graph(200)), ("one.scenario.ron", scenes::alone("big"))];
    play("a curve graph of 200 nodes", &files, "Curves")
}

fn states() -> Outcome<()> {
    let files = [("big.preset.ron", scenes::machine(200)), ("one.scenario.ron", scenes::alone("big"))];
    play("a machine of 200 states", &files, "State machine")
}

fn drag() -> Outcome<()> {
    let mut window = Window::open(Project::stock(lookout::stock()))?;
    let start = window.find("Fill rate")?;
    window.pointer(start, true);
    let moved = |step: usize| Event::PointerMoved(start + vec2(10.0 + (step % 60) as f32, 0.0));
    report("dragging a setting", (0..FRAMES).map(|step| window.frame(vec![moved(step)])).collect());
    if window.has_unsaved() { Ok(()) } else { Err("the drag changed nothing".into()) }
}

/// The real program's window stays hidden until its first frame is painted.
fn launch() -> Outcome<()> {
    let xdotool = |args: &[&str]| Command::new("xdotool").args(args).output().map(|it| it.status.success());
    if !xdotool(&["getmouselocation"]).unwrap_or(false) {
        println!("launch: not measured, because it needs an X display and xdotool");
        return Ok(());
    }
    let once = |_| -> Outcome<Duration> {
        let (settings, start) = (tempfile::tempdir()?, Instant::now());
        let mut program = Command::new(env!("CARGO_BIN_EXE_lookout"));
        let mut editor = program.env("XDG_DATA_HOME", settings.path()).stderr(Stdio::null()).spawn()?;
        while !xdotool(&["search", "--onlyvisible", "--pid", &editor.id().to_string()])? {
            if editor.try_wait()?.is_some() {
                return Err("the editor did not open".into());
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        let taken = start.elapsed();
        editor.kill()?;
        editor.wait()?;
        Ok(taken)
    };
    report("launch to first frame", (0..20).map(once).collect::<Outcome<_>>()?);
    Ok(())
}
