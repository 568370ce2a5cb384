//! Checks and approved outcomes in the editor.

use std::fs;

use eframe::egui::Key;
use egui_kittest::kittest::Queryable;
use lookout_project::Kind;

use crate::{
    checks::docks,
    driver::{CTRL, Driver},
    program::{folder, lookout},
};

fn checked(editor: &mut Driver) {
    editor.wait_until("the checks", |it| it.session().checks.is_current(it.session().document()));
    editor.settle();
}

fn open(project: &tempfile::TempDir) -> Driver {
    let mut editor = Driver::open(project.path());
    editor.click("Add a pane beside Timeline");
    editor.click("Checks");
    checked(&mut editor);
    editor
}

fn click_containing(editor: &mut Driver, text: &str) {
    editor.harness.get_all_by_label_contains(text).next().unwrap().click();
    editor.settle();
}

#[test]
fn doubling_the_sight_range_breaks_the_stock_check_and_a_click_goes_to_the_moment() {
    let stock = include_str!("../../presets/scenarios/stays-unseen.scenario.ron");
    let hard = include_str!("../../presets/layers/hard.layer.ron");
    let project = folder(&[("stays-unseen.scenario.ron", stock), ("hard.layer.ron", hard)]);
    let mut editor = open(&project);
    assert!(editor.shows("3 checks passed"));

    editor.set_number("Range", "30");
    checked(&mut editor);
    assert!(editor.shows("Checks (3)") && editor.shows("3 failed checks"));
    click_containing(&mut editor, "toll spots player: saw player");
    assert!((editor.session().moment().unwrap().seconds() - 1.11).abs() < 0.12);

    editor.press(CTRL, Key::Z);
    checked(&mut editor);
    assert!(editor.shows("3 checks passed") && !editor.shows("failed check"));
    // This fails if the editor keeps asking to be repainted.
    editor.harness.run_steps(60);
    editor.harness.run();
}

#[test]
fn a_click_on_a_failure_previews_its_scenario_with_its_seed_and_its_layer() {
    // The watchman's ears err by the seed, so for some seeds he is back from the noise later than for others.
    let scenario = |by: f64| {
        format!(
            r#"Scenario(format: 1, seed: 1, duration: 14.0, checks: [(expect: AllCalm(by: {by:?}), seeds: 8)],
                guards: [(name: "watchman", preset: "night-watch", at: (0.0, 0.0))],
                timeline: [(time: 0.5, action: Noise(kind: "bottle", at: (6.0, 0.0)))])"#
        )
    };
    let project = docks("(expect: Detected(after: 1.8, by: 2.2), every_layer: true)");
    let street = project.path().join("street.scenario.ron");
    fs::write(&street, scenario(0.0)).unwrap();
    let events = lookout(&project, "run street.scenario.ron --json").json();
    let calm = events.iter().rfind(|it| it["event"] == "state" || it["event"] == "awareness").unwrap();
    fs::write(&street, scenario(calm["t"].as_f64().unwrap() + 0.02)).unwrap();

    let mut editor = open(&project);
    let shown = |editor: &Driver| editor.session().recording().unwrap().stage().def().clone();
    click_containing(&mut editor, "street: \"everyone is calm");
    let seed = shown(&editor).seed;
    assert!(seed > 1 && editor.shows(&format!("seed {seed};")));
    editor.click(&format!("Seed {seed}"));
    assert_eq!(shown(&editor).seed, 1);

    click_containing(&mut editor, "too soon, gate spots player");
    assert_eq!(shown(&editor).layers, ["hard"]);
    assert!((editor.session().moment().unwrap().seconds() - 1.0).abs() < 0.12);
    assert!(!editor.session().has_unsaved());
}

#[test]
fn a_check_is_made_from_an_event_edited_in_the_inspector_and_removed() {
    let project = docks("");
    let mut editor = Driver::open(project.path());
    editor.click("Events");
    editor.harness.get_by_label_contains("gate spots player: saw").click_secondary();
    editor.settle();
    click_containing(&mut editor, "Check that gate detects player between");
    checked(&mut editor);
    assert!(editor.shows("1 check passed"));

    editor.set_number("No later than", "1.7");
    checked(&mut editor);
    assert!(editor.text(Kind::Scenario, "docks").contains("by: 1.7") && editor.shows("too late, gate spots"));
    editor.click("Remove check 1");
    checked(&mut editor);
    assert!(editor.shows("No checks"));
}

#[test]
fn every_kind_of_check_can_be_added_in_the_pane() {
    let project = docks("");
    let mut editor = open(&project);
    let kinds = [
        "Never detected",
        "Detected",
        "Reaches",
        "Never reaches",
        "All calm",
        "At most alerted",
        "Area unseen",
    ];
    for kind in kinds {
        editor.click("Add check");
        editor.click(kind);
    }
    checked(&mut editor);
    // The player stands in plain view to the end, so the three "never" checks and the calm fail.
    assert!(editor.shows("4 of 7 checks failed") && !editor.shows("there is no"));
}

#[test]
fn approving_saves_the_outcomes_and_each_move_is_accepted_by_itself() {
    let project = docks("");
    let mut editor = open(&project);
    editor.click("Approve outcomes");
    editor.wait_until("the approval", |it| it.shows("no outcome moved"));
    assert!(project.path().join("docks.outcomes.ron").exists() && !editor.session().has_unsaved());

    // With and without the layer, it spots the player and fights sooner. Without, it also wonders 0.3 s sooner.
    editor.set_number("Fill rate", "2.5");
    checked(&mut editor);
    assert!(editor.shows("6 moved outcomes"));
    editor.click("Accept docks: gate spots player 1.6 s sooner");
    assert!(editor.shows("5 moved outcomes") && !editor.shows("docks: gate spots player 1.6"));
    editor.press(CTRL, Key::S);
    assert!(lookout(&project, "check .").out.contains("5 outcomes moved"));
    editor.press(CTRL, Key::Z);
    checked(&mut editor);
    assert!(editor.shows("6 moved outcomes"));
}
