use eframe::egui::{Key, Modifiers};
use lookout_sim::def::{Expectation, ScriptStep};

use super::bench::Bench;
use crate::driver::CTRL;

/// A wall across the floor, with one doorway in its middle.
const DOORWAY: &str = "walls: [(points: [(0, -12), (0, -1)]), (points: [(0, 1), (0, 12)])]";
const PLAYER: &str = r#"targets: [(name: "player", at: (-12, 8))],"#;
const GATE: &str = r#"guards: [(name: "gate", preset: "sentry", at: (4, 0), facing: 180, pinned: true)],"#;

fn wait_for(bench: &mut Bench, text: &str) {
    bench.wait_until(text, |driver| driver.shows(text));
    bench.harness.run_steps(2);
}

fn in_level(level: &str, fields: &str) -> Bench {
    let mut bench = Bench::new(level, fields);
    bench.press(CTRL, Key::Num3);
    bench.survey();
    bench
}

#[test]
fn goals_are_placed_moved_and_deleted_on_the_canvas_and_the_verdict_follows() {
    let mut bench = in_level(DOORWAY, PLAYER);
    assert!(bench.shows("No mission yet"));
    bench.click("Goal tool");
    bench.click_at([-2.0, 8.0]);
    let mission = bench.def().mission.unwrap();
    assert_eq!((mission.target, mission.goals), (Some("player".into()), vec![[-2.0, 8.0]]));
    wait_for(&mut bench, "Beatable unseen in 1.8 s");

    bench.key(Key::V);
    bench.drag_ground([-2.0, 8.0], [0.0, 8.0]);
    wait_for(&mut bench, "Goal 1 of the mission, at (0, 8), is in a wall");
    bench.key(Key::Delete);
    assert!(bench.def().mission.is_none() && bench.shows("No mission yet"));
}

#[test]
fn the_pane_names_who_closes_the_way_and_a_route_can_be_watched_edited_and_checked() {
    let mut bench = in_level(DOORWAY, &format!("{GATE}{PLAYER} mission: (goals: [(2, 8)], grid: 1.0),"));
    bench.click("Mission");
    wait_for(&mut bench, "No route: gate closes the way to goal 1");
    wait_for(&mut bench, "beatable without him");
    bench.click("Blame of gate");
    bench.point_at([10.0, 10.0]);
    bench.key(Key::Delete);
    wait_for(&mut bench, "Round the guards");

    let unchanged = bench.def();
    bench.click("Watch the route");
    let end = |driver: &crate::driver::Driver| driver.session().moment().unwrap().targets()[0].position();
    bench.wait_until("the goal", |driver| end(driver).distance([2.0, 8.0].into()) <= 1.0);
    assert!(bench.def() == unchanged && bench.shows("Watching: Quickest"));
    bench.click("Edit the route");
    assert!(bench.def().targets[0].script.iter().all(|step| matches!(step, ScriptStep::Move { .. })));
    assert!(!bench.def().targets[0].script.is_empty() && !bench.shows("Watching"));

    bench.click("Add a mission check");
    bench.click("Check that the mission can be done unnoticed");
    assert_eq!(bench.def().checks[0].expect, Expectation::Beatable);
}

#[test]
fn playing_ends_in_a_win_or_a_capture_and_each_take_is_kept_under_its_own_name() {
    let guard = r#"guards: [(name: "gate", preset: "sentry", at: (-12, -11), facing: 90, pinned: true)],"#;
    let mut bench = in_level("", &format!("{guard}{PLAYER} mission: (goals: [(-7, 8)], grid: 1.0),"));
    wait_for(&mut bench, "Beatable unseen in 0.8 s");
    bench.click("Play the mission");
    bench.hold(&[Key::D], 140);
    bench.settle();
    assert!(bench.shows("You won, and nobody suspected") && bench.shows("2.0 s") && bench.shows("0.8 s"));
    bench.click("Play again");
    bench.hold(&[Key::S], 240);
    bench.settle();
    assert!(bench.shows("Caught by gate"));
    bench.press(Modifiers::NONE, Key::Enter);

    let player = bench.def().targets.remove(0);
    assert_eq!(Vec::from_iter(player.takes.iter().map(|take| take.name.as_str())), ["take 1", "take 2"]);
    assert_eq!(player.script, player.takes[1].script);
    bench.click("Mission");
    wait_for(&mut bench, "Blame");
    bench.click("Use take 1");
    assert_eq!(bench.def().targets[0].script, player.takes[0].script);
    bench.click("Delete take 2");
    assert_eq!(bench.def().targets[0].takes, player.takes[..1]);
}

#[test]
fn a_cell_of_a_map_says_who_watches_it_and_its_longest_safe_gap() {
    let blind = "timeline: [(time: 2, action: Sense(sense: Sight, on: false)), (time: 8, action: Sense(sense: Sight))],";
    let mut bench = Bench::new("", &format!("{GATE}{blind}"));
    bench.command("Show Analysis");
    bench.click("Watched");
    bench.press(CTRL, Key::Num1);
    wait_for(&mut bench, "No colour");
    bench.survey();
    bench.point_at([0.0, 0.0]);
    wait_for(&mut bench, "longest safe gap 6 s; watched by gate (40%)");
}

#[test]
fn a_watched_route_ends_with_its_win_and_a_check_is_for_the_layer_that_is_on() {
    // He comes upon the goal long after the player has.
    let guard = r#"guards: [(name: "late", preset: "sentry", at: (10, -3), patrol: [(10, -3), (-7, 8)])],"#;
    let mut bench = in_level("", &format!("{guard}{PLAYER} mission: (goals: [(-7, 8)], grid: 1.0),"));
    bench.click("Mission");
    wait_for(&mut bench, "Beatable unseen");
    let is_spotted = |bench: &Bench| {
        let run = bench.session().recording().unwrap();
        run.events().iter().any(|event| event.awareness() == Some(lookout_runtime::Awareness::Detected))
    };
    assert!(is_spotted(&bench));
    bench.click("Watch the route");
    bench.settle();
    assert!(!is_spotted(&bench));
    bench.click("Stop watching the route");

    bench.click("Preview with hard");
    wait_for(&mut bench, "On hard, beatable");
    bench.click("Add a mission check");
    bench.click("Check that the mission can be done unnoticed");
    assert_eq!(bench.def().checks[0].only_layer.as_deref(), Some("hard"));
}
