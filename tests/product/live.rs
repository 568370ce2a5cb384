//! The editor with a real game linked to it on loopback.

use std::{path::Path, time::Duration};

use eframe::egui::{Event, Key, Modifiers, accesskit::Role, vec2};
use egui_kittest::kittest::Queryable;
use lookout_project::{Kind, Project};
use lookout_runtime::{
    GuardDef, Host, OutlinePiece, Pose, Preset, TargetCommand, TargetDef, TargetId, TargetPose, World,
    link::{Link, ListenOptions},
};

use crate::{
    driver::{CTRL, Driver},
    graphs::Graphs,
    program::{folder, lookout},
};

/// A stock sentry who looks along x, and a shed that hides whoever has a y above 3.
pub struct Yard {
    pub world: World,
    player: TargetId,
    /// When the guard first had the player Detected.
    pub spotted: Option<f64>,
}

struct Shed;

impl Host for Shed {
    fn line_is_clear(&mut self, _: [f32; 3], to: [f32; 3]) -> bool {
        to[1] < 3.0
    }
}

fn stock_sentry() -> Preset {
    let document = Project::stock(lookout::stock()).document().clone();
    document.preset(&document.find(Kind::Preset, "sentry").unwrap()).value.clone().unwrap()
}

impl Yard {
    pub fn new() -> Self {
        let mut world = World::new(1);
        let pose = Pose { position: [0.0; 3], forward: [1.0, 0.0, 0.0] };
        world.add_guard(GuardDef::new("porter", &stock_sentry(), pose)).unwrap();
        world.set_outline(vec![OutlinePiece::new("shed", vec![[4.0, 1.2, 0.0], [4.0, 9.0, 0.0]])]).unwrap();
        let player = world.add_target(TargetDef::new("thief", [17.0, 0.0, 0.0])).unwrap();
        Self { world, player, spotted: None }
    }

    pub fn put(&mut self, x: f32, y: f32) {
        self.world.command_target(self.player, TargetCommand::Pose(TargetPose::at([x, y, 0.0]))).unwrap();
    }

    /// Twenty frames make a second, unless it is paused.
    pub fn play(&mut self, frames: u32) {
        for _ in 0..frames {
            if !self.world.link_paused() {
                self.world.step(Duration::from_millis(50), &mut Shed);
            }
            if self.world.indicator(self.player).detected {
                self.spotted.get_or_insert(self.now());
            }
        }
    }

    fn now(&self) -> f64 {
        self.world.now().as_secs_f64()
    }

    fn preset(&self) -> &Preset {
        self.world.guards().next().unwrap().preset().unwrap()
    }

    pub fn write_capture(path: &Path, at: [f32; 2]) -> Self {
        let mut yard = Self::new();
        yard.world.start_tape(Duration::MAX);
        yard.play(30);
        yard.put(at[0], at[1]);
        yard.play(40);
        std::fs::write(path, yard.world.capture().unwrap()).unwrap();
        yard
    }
}

struct Pair {
    editor: Driver,
    game: Yard,
    ports: tempfile::TempDir,
}

impl Pair {
    fn listening() -> Self {
        let (mut editor, ports, mut options) = (Driver::stock(), folder(&[]), ListenOptions::default());
        options.folder = Some(ports.path().join("link"));
        editor.harness.state_mut().listen(options);
        Self { editor, game: Yard::new(), ports }
    }

    fn watching() -> Self {
        let mut pair = Self::listening();
        pair.link();
        pair.until("the link", |pair| pair.editor.shows("Heist has linked"));
        pair.editor.click("Running games");
        pair.editor.click("Watch Heist");
        pair.play_until("the first step", |pair| pair.editor.shows("Lane of porter"));
        pair
    }

    fn link(&mut self) {
        self.game.world.link(Link::new("Heist").in_folder(self.ports.path().join("link")));
    }

    /// The game takes in what it is sent, and its time stands still.
    fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        self.run(what, 0, done);
    }

    fn play_until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        self.run(what, 1, done);
    }

    fn run(&mut self, what: &str, frames: u32, done: impl Fn(&Self) -> bool) {
        let started = std::time::Instant::now();
        while !done(self) {
            assert!(started.elapsed() < crate::driver::PATIENCE, "gave up waiting for {what}");
            self.game.world.link_paused();
            self.game.play(frames);
            std::thread::sleep(Duration::from_millis(3));
            self.editor.harness.step();
        }
    }

    fn shown(&self) -> f64 {
        self.editor.session().moment().map_or(0.0, |moment| moment.seconds())
    }

    fn play(&mut self, frames: u32) {
        self.game.play(frames);
        let recorded = |pair: &Self| pair.editor.session().recording().map(|run| run.latest().seconds());
        self.until("the steps", |pair| recorded(pair) == Some(pair.game.now()));
        self.editor.settle();
    }

    fn press(&mut self, key: Key) {
        self.editor.press(Modifiers::NONE, key);
    }
}

#[test]
fn a_live_game_is_dragged_spots_the_player_says_why_and_becomes_a_scenario() {
    let mut pair = Pair::watching();
    pair.play(40);
    assert!(pair.game.spotted.is_none() && pair.editor.shows("The game has it as the project does"));

    let field = pair.editor.harness.get_all_by_role_and_label(Role::SpinButton, "Range").next().unwrap();
    let from = field.rect().center();
    pair.editor.hold_and_move(from, from + vec2(45.0, 0.0));
    pair.until("the drag, before it is let go", |pair| pair.game.preset().def().sight.range > 17.0);
    pair.editor.pointer(from + vec2(45.0, 0.0), false);
    pair.play_until("the confirmation", |pair| {
        pair.editor.shows("Only being tried, not saved: Sight: range from 15 to")
    });
    assert!(pair.editor.shows(&format!("sentry {:08x}", pair.game.preset().revision() >> 32)));
    pair.play(40);
    let spotted = pair.game.spotted.unwrap();
    pair.press(Key::F2);
    assert!(pair.editor.shows("porter has thief Detected") && pair.editor.shows("In range (17 of"));

    pair.editor.click("Make this a scenario…");
    pair.until("the scenario", |pair| pair.editor.shows("In it, porter spots thief at"));
    pair.editor.click("Keep it as a check");
    pair.editor.click("Make the scenario");
    let (run, text) =
        (pair.editor.session().recording().unwrap(), pair.editor.text(Kind::Scenario, "playtest"));
    let from: f64 = text.split("from ").nth(2).unwrap().split(' ').next().unwrap().parse().unwrap();
    let again = run.events().iter().find(|event| event.detected().is_some()).unwrap();
    assert!((from + run.stage().seconds(again.tick) - spotted).abs() <= 0.25, "{spotted}: {text}");
    assert!(
        run.stage().capture().is_none() && text.contains(r#"preset: "sentry""#) && text.contains("Detected(")
    );
    assert_eq!(run.stage().def().level.walls.len(), 1);
}

#[test]
fn a_live_game_goes_on_while_it_is_scrubbed_and_why_names_what_blocks_a_ray() {
    let mut pair = Pair::watching();
    pair.game.put(10.0, 6.0);
    pair.play(20);
    pair.press(Key::F2);
    assert!(pair.editor.shows("\"shed\" hides") && pair.shown() == pair.game.now());
    pair.press(Key::ArrowLeft);
    let then = pair.shown();
    pair.game.put(10.0, 0.0);
    pair.play(60);
    assert!(pair.shown() == then && pair.editor.shows("\"shed\" hides") && pair.editor.shows("3 s ago"));
    pair.editor.click("Jump to now");
    assert!(pair.shown() == pair.game.now() && pair.editor.shows("porter has thief Detected"));

    pair.editor.click("Stop tuning the game");
    assert!(pair.editor.session().scenario().is_some() && !pair.editor.shows("Jump to now"));
}

#[test]
fn a_restarted_game_gets_the_live_edits_and_layers_again() {
    let mut pair = Pair::watching();
    pair.editor.set_number("Range", "9");
    pair.editor.click("The game's layers");
    pair.editor.click("Play with hard");
    let is_tuned = |pair: &Pair| {
        pair.game.preset().base().def().sight.range == 9.0 && pair.game.world.layers().len() == 1
    };
    pair.play_until("the edits", is_tuned);
    pair.press(Key::Escape);

    pair.game = Yard::new();
    pair.until("the disconnect", |pair| pair.editor.shows("Disconnected"));
    assert!(pair.editor.shows("Your edits are kept") && pair.editor.shows("Lane of porter"));
    pair.link();
    pair.play_until("the edits, again", is_tuned);
    pair.play_until("the new run", |pair| pair.editor.shows("Sight: range from 15 to 9"));

    pair.editor.click("The game's layers");
    pair.editor.click("Play with hard");
    pair.play_until("the layer to go", |pair| pair.game.world.layers().is_empty());
}

#[test]
fn a_breakpoint_pauses_the_live_game_on_its_step_and_it_can_be_stepped() {
    let mut pair = Pair::watching();
    pair.editor.press(CTRL, Key::Num2);
    pair.editor.select("Combat");
    pair.editor.key(Key::F9);
    // Orders arrive in order, so the breakpoint is there once the pause is.
    for paused in [true, false] {
        pair.press(Key::F6);
        pair.play_until("the pause, and its end", |pair| {
            pair.editor.shows("Paused") == paused && !pair.editor.shows("Asked to")
        });
    }
    pair.game.put(10.0, 0.0);
    pair.play_until("the breakpoint", |pair| pair.editor.shows("The game is paused at a breakpoint: porter"));
    let stopped = pair.game.now();
    assert_eq!((Some(stopped), pair.shown()), (pair.game.spotted, stopped));
    pair.editor.click("Step the game");
    pair.play_until("the step", |pair| pair.shown() > stopped && pair.editor.shows("Paused"));
    assert!((pair.game.now() - stopped - 0.05).abs() < 1e-9);
    pair.editor.click("Pause or resume the game");
    pair.play_until("the game to go on", |pair| pair.shown() > stopped + 0.5);
}

#[test]
fn a_game_that_cannot_link_live_is_listed_with_the_reason_and_an_idle_editor_does_not_repaint() {
    let mut pair = Pair::listening();
    pair.editor.harness.run_steps(60);
    assert_eq!(pair.editor.harness.run(), 1);
    let address = pair.editor.session().link_address().unwrap().to_string();
    pair.game.world.link(Link::new("Stranger").at(address, "not the token"));
    pair.until("the refusal", |pair| pair.editor.shows("was refused: the token is wrong"));
    pair.editor.click("Running games");
    assert!(
        pair.editor.shows("The game \"Stranger\" at 127.0.0.1 was refused")
            && !pair.editor.shows("Watch Stranger")
    );
    pair.press(Key::Escape);

    // Nor does a game that is listed and not watched.
    pair.link();
    pair.until("the link", |pair| pair.editor.shows("Heist has linked"));
    pair.editor.harness.event(Event::PointerGone);
    pair.editor.harness.run_steps(60);
    assert!(pair.editor.harness.try_run().is_ok());
}

#[test]
fn a_folder_of_playtests_shows_who_spotted_whom_and_opens_each_at_that_moment() {
    let runs = folder(&[("notes.txt", "day one"), ("ann/broken.capture", "not one")]);
    let first = Yard::write_capture(&runs.path().join("ann/one.capture"), [10.0, 0.0]);
    Yard::write_capture(&runs.path().join("two.capture"), [6.0, -4.0]);
    Yard::write_capture(&runs.path().join("unseen"), [10.0, 6.0]);
    let mut editor = Driver::stock();
    editor.command("Open a folder of captures");
    editor.enter(runs.path().to_str().unwrap());
    editor.wait_until("the captures", |editor| editor.shows("2 spottings in 3 captures, 1 with none"));
    assert!(editor.shows("porter: 2 spottings") && editor.shows("1 capture could not be read"));
    let (seconds, name) = (first.spotted.unwrap(), Path::new("ann").join("one.capture"));
    editor.click(&format!("porter saw thief at {seconds:.1} s in {}", name.display()));
    assert_eq!(editor.session().moment().unwrap().seconds(), seconds);
    assert!(editor.shows("porter has thief Detected") && editor.shows("Where players were spotted"));

    editor.command("Open a folder of captures");
    editor.enter(runs.path().join("nobody").to_str().unwrap());
    editor.wait_until("the refusal", |editor| editor.shows("cannot be read"));
}

#[test]
fn a_command_makes_a_playtest_a_scenario_that_runs_and_checks() {
    let here = folder(&[]);
    let game = Yard::write_capture(&here.path().join("docks.capture"), [10.0, 0.0]);
    let made = lookout(&here, "scenario docks.capture --check --json").json().remove(0);
    assert_eq!((&made["scenario"], made["game"]["t"].as_f64()), (&"docks".into(), game.spotted));
    let events = lookout(&here, "run docks.scenario.ron --json").json();
    let detection = events.iter().find(|event| event["to"] == "Detected").unwrap();
    assert!((detection["t"].as_f64().unwrap() - game.spotted.unwrap()).abs() <= 0.25);
    assert!(lookout(&here, "check docks.scenario.ron").succeeded().contains("1 check"));

    assert!(lookout(&here, "scenario docks.capture --until 1").succeeded().contains("Nobody is spotted"));
    assert!(here.path().join("docks-2.scenario.ron").is_file());
    assert!(lookout(&here, "scenario docks.capture --name docks").refused().contains("already a scenario"));
    assert!(lookout(&here, "scenario docks.capture --at 9").refused().contains("from 0 to 3.5 s"));
    assert!(lookout(&here, "scenario docks.scenario.ron").refused().contains("docks.scenario.ron"));
}
