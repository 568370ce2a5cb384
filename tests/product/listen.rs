//! `lookout listen`, with this process as the game. Each has its own folder of port files.

use std::{
    fs,
    io::{BufRead, BufReader, Lines},
    process::{Child, ChildStderr, ChildStdout, Stdio},
    time::Duration,
};

use lookout_runtime::{link::Link, *};
use serde_json::Value;
use tempfile::TempDir;

use crate::program::{command, folder, lookout, run};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

struct OpenField;

impl Host for OpenField {
    fn line_is_clear(&mut self, _: [f32; 3], _: [f32; 3]) -> bool {
        true
    }
}

struct Listening {
    child: Child,
    out: Lines<BufReader<ChildStdout>>,
    err: Lines<BufReader<ChildStderr>>,
    /// What follows "listening at".
    place: String,
    folder: TempDir,
}

impl Listening {
    fn new(files: &[(&str, &str)], flags: &str) -> Self {
        let folder = folder(files);
        let mut command = command(folder.path(), &format!("listen {flags}"));
        command.env("LOOKOUT_LINK_DIR", "link").stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let out = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut err = BufReader::new(child.stderr.take().unwrap()).lines();
        let place = err.next().unwrap().unwrap().strip_prefix("listening at ").unwrap().to_owned();
        Self { child, out, err, place, folder }
    }

    fn link(&self, name: &str) -> Link {
        Link::new(name).in_folder(self.folder.path().join("link"))
    }

    /// The next line of each stream that has these words.
    fn printed(&mut self, words: &str) -> String {
        self.out.by_ref().map(Result::unwrap).find(|line| line.contains(words)).unwrap()
    }

    fn said(&mut self, words: &str) -> String {
        self.err.by_ref().map(Result::unwrap).find(|line| line.contains(words)).unwrap()
    }

    /// The rest of what it prints before it ends well.
    fn finish(&mut self) -> Vec<String> {
        let lines = self.out.by_ref().map(Result::unwrap).collect();
        assert_eq!(self.child.wait().unwrap().code(), Some(0));
        lines
    }

    fn captures(&self) -> Vec<(String, Vec<u8>)> {
        let entries = fs::read_dir(self.folder.path().join("runs")).unwrap().map(Result::unwrap);
        let mut files: Vec<_> =
            entries.map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap())).collect();
        files.sort();
        files
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// A pinned sentry, and a player so far in front of him.
fn duel(metres: f32, link: Link) -> World {
    let sentry = Preset::from_ron("sentry", include_str!("../../presets/guards/sentry.preset.ron")).unwrap();
    let mut gate = GuardDef::new("gate", &sentry, Pose { position: [0.0; 3], forward: [1.0, 0.0, 0.0] });
    gate.pinned = true;
    let mut world = World::new(0);
    world.add_guard(gate).unwrap();
    world.add_target(TargetDef::new("player", [metres, 0.0, 0.0])).unwrap();
    world.link(link);
    world
}

fn play(world: &mut World, steps: u32, each: Duration) {
    (0..steps).for_each(|_| _ = world.step(each, &mut OpenField));
}

#[test]
fn listen_prints_a_games_events_as_run_prints_those_of_the_same_scenario() {
    let scenario = r#"Scenario(format: 1, duration: 3.0,
        guards: [(name: "gate", preset: "sentry", at: (0.0, 0.0), pinned: true)],
        targets: [(name: "player", at: (10.0, 0.0))])"#;
    let mut listening = Listening::new(&[("duel.scenario.ron", scenario)], "--json --once");
    play(&mut duel(10.0, listening.link("Heist")), 180, FRAME);
    let heard: Vec<Value> =
        listening.finish().iter().map(|line| serde_json::from_str(line).unwrap()).collect();

    let previewed = lookout(listening.folder.path(), "run duel.scenario.ron --json").json();
    assert!(previewed.iter().any(|line| line["event"] == "awareness" && line["to"] == "Detected"));
    assert_eq!(heard.len(), previewed.len());
    for (mut heard, mut previewed) in heard.into_iter().zip(previewed) {
        assert_eq!(heard.as_object_mut().unwrap().remove("game").unwrap(), "Heist");
        let [one, other] = [&mut heard, &mut previewed].map(|line| line["t"].take().as_f64().unwrap());
        assert!((one - other).abs() < 0.02, "{one} and {other}: {heard}");
        assert_eq!(heard, previewed);
    }
}

#[test]
fn listen_prints_while_games_run_and_tells_two_of_one_name_apart() {
    let mut listening = Listening::new(&[], "--once");
    let mut first = duel(10.0, listening.link("Heist"));
    play(&mut first, 120, FRAME);
    assert!(listening.printed("spots").contains(" s  gate spots player"));
    let mut second = duel(5.0, listening.link("Heist"));
    play(&mut second, 120, FRAME);
    assert!(listening.printed("spots").contains(" s  Heist #2: gate spots player"));
    drop((first, second));
    listening.finish();
    listening.said("Heist #2 has gone");
}

#[test]
fn listen_writes_a_long_game_whole_in_numbered_files_whatever_the_game_is_called() {
    let mut listening =
        Listening::new(&[("runs/playtest-0001.capture", "an older one")], "--captures runs --once");
    let mut world = duel(500.0, listening.link("../../escaped"));
    for _ in 0..10 {
        play(&mut world, 99, Duration::from_secs(1));
        world.report(Report::Noise(Noise::new("bottle", [900.0, 0.0, 0.0], None))).unwrap();
        play(&mut world, 1, Duration::from_secs(1));
        listening.printed("bottle");
    }
    drop(world);
    listening.finish();

    let files = listening.captures();
    assert_eq!((&files[0].1[..], files.len() > 2), (&b"an older one"[..], true));
    let mut written = Duration::ZERO;
    for (number, (name, bytes)) in (2..).zip(&files[1..]) {
        let capture = Capture::open(bytes).unwrap();
        assert_eq!((name.clone(), capture.start()), (format!("playtest-{number:04}.capture"), written));
        written = capture.time(capture.steps() - 1).unwrap();
    }
    assert_eq!(written, Duration::from_secs(1000));
}

#[cfg(unix)]
#[test]
fn listen_writes_what_it_has_when_it_is_told_to_stop() {
    let mut listening = Listening::new(&[], "--captures runs");
    let mut world = duel(10.0, listening.link("Heist"));
    play(&mut world, 120, FRAME);
    listening.printed("spots");
    let kill = format!("kill -TERM {}", listening.child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    listening.finish();
    let capture = Capture::open(&listening.captures()[0].1).unwrap();
    let spots = |event: &Event| matches!(event.kind, EventKind::Awareness { to: Awareness::Detected, .. });
    assert!(capture.events().any(|(_, event)| spots(event)));
    assert_eq!(fs::read_dir(listening.folder.path().join("link")).unwrap().count(), 0);
}

#[test]
fn listen_at_an_address_shows_its_token_and_lets_in_only_a_game_that_has_it() {
    let mut listening = Listening::new(&[], "--address 127.0.0.1:0 --once");
    let place = listening.place.clone();
    let (address, token) = place.split_once(" with the token ").unwrap();
    let _stranger = duel(10.0, Link::new("Stranger").at(address, "a guess"));
    assert_eq!(listening.said("refused"), "the game `Stranger` at 127.0.0.1 was refused: the token is wrong");
    play(&mut duel(10.0, Link::new("Handheld").at(address, token)), 120, FRAME);
    assert_eq!(listening.finish().iter().filter(|line| line.contains("gate spots player")).count(), 1);
}

#[test]
fn listen_refuses_at_once_what_could_not_work() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (folder, taken) = (folder(&[("notes", "")]), taken.local_addr().unwrap());
    for (flags, cause) in [
        ("--captures notes".to_owned(), "notes:1:1: cannot write a capture here".to_owned()),
        ("--address 127.0.0.1:0 --token short".to_owned(), "a token is 8 to 200".to_owned()),
        (format!("--address {taken}"), format!("lookout: cannot listen: {taken}: ")),
    ] {
        let said =
            run(command(folder.path(), &format!("listen {flags}")).env("LOOKOUT_LINK_DIR", "link")).refused();
        assert!(said.contains(&cause), "{said}");
    }
}
