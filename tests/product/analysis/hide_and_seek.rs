use std::fs;

use eframe::egui::Key;
use egui_kittest::kittest::Queryable;
use lookout_project::Kind;

use crate::{
    driver::{CTRL, Driver},
    program::{folder, lookout},
};

/// A wall parts the player from the east side. A camera watches that from (30, 0), and reaches 15 m.
const YARD: &str = r#"Scenario(format: 1, duration: 5.0, tick_rate: 10,
    level: (bounds: (min: (-4.0, -8.0), max: (30.2, 8.0)), walls: [(points: [(1.0, -6.0), (1.0, 6.0)])]),
    guards: [(name: "camera", preset: "lens", at: (30.0, 0.0), facing: 180.0, pinned: true)], // keep me
    targets: [(name: "player", at: (0.0, 0.0))])"#;
/// It forgets at once, or it would see a Lost target further off.
const LENS: &str = r#"Preset(format: 1, extends: "sentry", memory: (grace: 0.0))"#;
const RULES: &str = "--places 8 --within 16";

fn project() -> tempfile::TempDir {
    folder(&[("lookout.ron", "Project(format: 1)"), ("lens.preset.ron", LENS), ("yard.scenario.ron", YARD)])
}

/// How far each hiding place is from the camera, and whether he is found there.
fn places(project: &tempfile::TempDir) -> Vec<(f64, bool)> {
    let game = &lookout(project, &format!("hide-and-seek yard {RULES} --json")).json()[0];
    let place = |it: &serde_json::Value| {
        let at = glam::DVec2::from([0, 1].map(|axis| it["at"][axis].as_f64().unwrap()));
        (at.distance((30.0, 0.0).into()), it["by"] == "camera")
    };
    game["places"].as_array().unwrap().iter().map(place).collect()
}

#[test]
fn the_command_gives_figures_a_map_and_a_picture() {
    let project = project();
    let places = places(&project);
    assert!(
        places.len() == 8 && places.iter().all(|&(metres, found)| found == (metres < 15.0)),
        "{places:?}"
    );
    let found = places.iter().filter(|(_, found)| *found).count();
    let text = lookout(&project, &format!("hide-and-seek yard {RULES} --png out/map.png")).succeeded();
    assert!(text.contains(&format!("Found within 16 s in {found} of 8 hiding places")), "{text}");
    assert_eq!(text.split("From (").next().unwrap().matches('o').count(), 8 - found, "{text}");
    assert!(image::open(project.path().join("out/map.png")).is_ok());
}

#[test]
fn a_sweep_measures_it_and_a_solved_guard_gets_a_variant_of_his_own() {
    let project = project();
    let sweep = format!("sweep yard guard/camera:sight.range=0..40 --steps 2 --outcome found {RULES} --json");
    let runs = lookout(&project, &sweep).json();
    assert_eq!([&runs[0]["found"], &runs[1]["found"]], [0.0, 100.0]);
    assert!(runs[0]["time_to_find"].is_null() && runs[1]["settings"]["guard/camera:sight.range"] == 40.0);

    for (percent, found) in [(75, 6), (25, 2)] {
        let solve = format!("solve yard guard/camera:sight.range --outcome found={percent} {RULES} --apply");
        lookout(&project, &solve).succeeded();
        assert_eq!(places(&project).iter().filter(|(_, found)| *found).count(), found);
        let scenario = fs::read_to_string(project.path().join("yard.scenario.ron")).unwrap();
        assert!(
            scenario.contains(r#"preset: "lens-for-camera""#) && scenario.contains("// keep me"),
            "{scenario}"
        );
    }
}

#[test]
fn a_scenarios_own_setting_is_solved_into_its_file_unless_a_linked_level_overrules_it() {
    let scene = r#"Scenario(format: 1, duration: 9.0, level: (file: "dusk.level.ron"),
        guards: [(name: "gate", preset: "night-watch", at: (0.0, 0.0), pinned: true)],
        targets: [(name: "player", at: (40.0, 0.0), script: [Teleport(to: (4.0, 0.0))])])"#;
    let project =
        folder(&[("dusk.level.ron", "Level(format: 1, ambient_light: 0.6)"), ("a.scenario.ron", scene)]);
    let bright = &lookout(&project, "sweep a ambient_light=0..1 --steps 2 --json").json()[1]["detection"];
    let said =
        lookout(&project, &format!("solve a ambient_light --outcome detection={bright} --apply")).refused();
    assert!(said.contains("change it there"), "{said}");
    lookout(&project, "solve a start_time --outcome detection=6 --apply").succeeded();
    let events = lookout(&project, "run a --json").json();
    let detected = events.iter().find(|event| event["to"] == "Detected").unwrap()["t"].as_f64().unwrap();
    assert!((detected - 6.0).abs() < 0.12, "{detected}");
}

#[test]
fn a_game_that_makes_no_sense_is_refused_with_the_reason() {
    let project = project();
    for (arguments, reason) in [
        ("hide-and-seek yard --within 0", "from 1 to 600 s"),
        ("hide-and-seek yard --squad camra", "did you mean `camera`"),
        ("hide-and-seek yard --reach 2", "nowhere to hide"),
        ("sweep yard camera:sight.range", "write `guard/camera`"),
        ("sweep yard guard/gate:sight.range", "no guard `gate`"),
        ("sweep yard sight.range --outcome fuond", "the outcomes are"),
        ("solve yard sight.range --outcome found", "like found=50"),
        ("solve yard sentry:sight.range --outcome found=50 --apply", "built in"),
    ] {
        let said = lookout(&project, arguments).refused();
        assert!(said.contains(reason), "{arguments}: {said}");
    }
}

fn played(project: &tempfile::TempDir) -> Driver {
    let mut driver = Driver::open(&project.path().join("yard.scenario.ron"));
    driver.command("Analysis");
    driver.click("Hide and seek");
    driver.set_number("Hiding places", "8");
    driver.set_number("Time to find him", "16");
    driver.click("Run the hunts");
    driver.wait_until("the hunts", |driver| driver.shows("Click a place to watch that hunt."));
    driver
}

#[test]
fn a_click_on_a_hiding_place_plays_that_hunt_and_changes_nothing() {
    let project = project();
    let mut driver = played(&project);
    let game = &lookout(&project, &format!("hide-and-seek yard {RULES} --json")).json()[0];
    let index = game["places"].as_array().unwrap().iter().position(|it| it["found"].is_null()).unwrap();
    driver.click(&format!("Place {}: he gets away", index + 1));
    let end = driver.session().recording().unwrap().latest().target("player").unwrap().position();
    let place = [0, 1].map(|axis| game["places"][index]["at"][axis].as_f64().unwrap() as f32);
    assert!(end.distance(place.into()) < 0.01 && !driver.session().has_unsaved());

    driver.click("Back to the scenario");
    assert_eq!(driver.session().recording().unwrap().stage().def().duration, 5.0);
    driver.click("Hide the hiding places");
    assert!(!driver.shows("Click a place to watch that hunt."));
}

#[test]
fn solve_finds_a_guard_who_finds_him_three_times_in_four() {
    let project = project();
    let mut driver = played(&project);
    let before = driver.text(Kind::Preset, "lens");
    for widget in ["Solve", "Goal", "Found in hiding"] {
        driver.click(widget);
    }
    driver.set_number("Wanted outcome", "75");
    driver.click("Find the value");
    driver.wait_until("the value", |driver| driver.harness.query_by_label_contains("is 75%").is_some());
    driver.click("Apply the value");
    // The places that were marked are no longer true.
    assert!(
        driver.text(Kind::Preset, "lens") != before && !driver.shows("Click a place to watch that hunt.")
    );
    driver.press(CTRL, Key::Z);
    assert!(driver.shows("Click a place to watch that hunt."));
}
