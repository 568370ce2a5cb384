//! `lookout check` with checks and approved outcomes.

use std::{fs, path::Path};

use lookout_project::{Kind, Project};
use serde_json::Value;

use crate::{
    driver::new_project,
    program::{folder, lookout},
};

/// The gate detects the player after 1 ÷ its fill rate seconds.
pub fn docks(checks: &str) -> tempfile::TempDir {
    let scenario = format!(
        r#"Scenario(format: 1, duration: 4.0,
    guards: [(name: "gate", preset: "mine", at: (0.0, 0.0), pinned: true)],
    targets: [(name: "player", at: (10.0, 0.0))],
    checks: [{checks}],
)"#
    );
    let hard = r#"Layer(format: 1, changes: {"meter.fill_rate": Multiply(2.0)})"#;
    let project = folder(&[("docks.scenario.ron", &scenario), ("hard.layer.ron", hard)]);
    fill_at(project.path(), 0.5);
    project
}

fn fill_at(project: &Path, rate: f32) {
    let preset = format!(r#"Preset(format: 1, extends: "sentry", meter: (fill_rate: {rate:?}))"#);
    fs::write(project.join("mine.preset.ron"), preset).unwrap();
}

#[track_caller]
fn failed(project: impl AsRef<Path>, arguments: &str) -> String {
    let output = lookout(project, arguments);
    assert_eq!((output.status, output.err.as_str()), (Some(1), ""), "{}", output.out);
    output.out
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_stock_scenario_has_checks_and_they_pass() {
    let lines = lookout(new_project(), "check . --json").json();
    for id in Project::stock(lookout::stock()).document().own(Kind::Scenario) {
        assert!(lines.iter().any(|line| line["scenario"] == id.name() && line["passed"] == true), "{id}");
    }
}

#[test]
fn doubling_the_sentrys_sight_range_breaks_the_stock_check_that_the_player_stays_unseen() {
    let (project, command) = (new_project(), "check scenarios/stays-unseen.scenario.ron");
    lookout(&project, command).succeeded();
    let sentry = project.path().join("guards/sentry.preset.ron");
    let text = fs::read_to_string(&sentry).unwrap();
    fs::write(&sentry, text.replacen("range: 15.0", "range: 30.0", 1).replace("range: 18.0", "range: 36.0"))
        .unwrap();
    let said = failed(&project, command);
    assert!(said.contains("stays-unseen.scenario.ron:24:9: check failed: no guard detects player"), "{said}");
    assert!(said.contains(" s, toll spots player: saw player at 2"), "{said}");
}

#[test]
fn json_gives_the_guard_the_time_the_layer_and_the_cause() {
    let project = docks(
        "(expect: Detected(after: 1.8, by: 2.2), every_layer: true), (expect: AtMostAlerted(guards: 1))",
    );
    let lines = lines(&failed(&project, "check . --json"));
    let failure = &lines[0]["failure"];
    assert_eq!([&failure["who"], &failure["layer"]], ["gate", "hard"]);
    assert!((failure["t"].as_f64().unwrap() - 1.0).abs() < 0.12);
    assert_eq!(failure["why"], "too soon, gate spots player: saw player at 10.0 m");
    assert_eq!(lines[1]["passed"], true);
    assert_eq!([&lines[2]["checks"], &lines[2]["failed"]], [2, 1]);
}

#[test]
fn a_missing_name_fails_its_check_and_the_scenario_still_runs() {
    let project = docks(r#"(expect: NeverReaches(guard: "gat", state: "Search"))"#);
    assert!(failed(&project, "check .").contains("there is no guard `gat`; did you mean `gate`?"));
    lookout(&project, "run docks.scenario.ron").succeeded();
}

#[test]
fn junit_has_a_case_for_each_check_and_keeps_names_as_text() {
    let project =
        docks(r#"(expect: Detected(by: 3.0)), (expect: NeverDetected(target: "<a & \"b\">\u{1}"))"#);
    failed(&project, "check . --junit out/checks.xml");
    let xml = || fs::read_to_string(project.path().join("out/checks.xml")).unwrap();
    assert!(
        xml().contains(r#"<testsuite name="docks" tests="2" skipped="0" errors="0" failures="1">"#),
        "{}",
        xml()
    );
    assert!(xml().contains("name=\"no guard detects &lt;a &amp; &quot;b&quot;&gt;\u{fffd}\""), "{}", xml());

    fs::write(project.path().join("mine.preset.ron"), "Preset(").unwrap();
    lookout(&project, "check . --junit out/checks.xml").refused();
    assert!(xml().contains(r#"errors="1""#) && xml().contains("mine.preset.ron"));
}

#[test]
fn junit_never_overwrites_a_lookout_file() {
    let project = docks("");
    lookout(&project, "check --junit docks.scenario.ron mine.preset.ron").refused();
    lookout(&project, "check .").succeeded();
}

#[test]
fn after_approving_what_moves_is_listed_until_it_is_approved_again() {
    let project = docks("");
    let file = project.path().join("docks.outcomes.ron");
    lookout(&project, "check . --approve").succeeded();
    let approved = fs::read_to_string(&file).unwrap();
    assert!(approved.starts_with("Outcomes(\n    format: 1,\n"), "{approved}");
    assert!(lookout(&project, "check . --approve").succeeded().contains("no outcome moved"));
    assert_eq!(fs::read_to_string(&file).unwrap(), approved);

    // From 1 s to 0.2 s with the layer, and from 2 s to 0.4 s without.
    fill_at(project.path(), 2.5);
    let said = failed(&project, "check docks.scenario.ron");
    assert!(said.contains("docks, hard: gate spots player 0.8 s sooner"), "{said}");
    assert!(said.contains("docks: gate spots player 1.6 s sooner"), "{said}");
    lookout(&project, "check . --approve").succeeded();
    lookout(&project, "check .").succeeded();
}

#[test]
fn damaged_or_newer_outcomes_are_bad_input() {
    let project = docks("");
    let file = project.path().join("docks.outcomes.ron");
    for text in ["Outcomes(format: 99)", "Outcomes(format: 1,\n<<<<<<< ours"] {
        fs::write(&file, text).unwrap();
        assert!(lookout(&project, "check docks.scenario.ron").refused().starts_with("docks.outcomes.ron:"));
    }
    lookout(&project, "check . --approve").succeeded();
    lookout(&project, "check .").succeeded();
}
