//! `lookout route`, as a script runs it.

use std::fs;

use crate::program::{folder, lookout};

/// A map of one corridor. A camera watches its middle, and is blind from 3 s to 5 s.
fn corridor(mission: &str) -> tempfile::TempDir {
    let map = format!("type octile\nheight 3\nwidth 20\nmap\n{}", format!("{}\n", ".".repeat(20)).repeat(3));
    let camera = r#"Preset(format: 1, extends: "sentry", sight: (range: 7.0, half_angle: 15.0), hearing: (enabled: false))"#;
    let scenario = format!(
        r#"// The way in.
Scenario(
    format: 1,
    duration: 10.0,
    level: (file: "maps/corridor.map", walls: [(points: [(3.0, -3.0), (3.0, -2.0), (5.0, -2.0), (5.0, -3.0)], closed: true)]),
    guards: [(name: "camera", preset: "camera", at: (10.0, -5.0), facing: 90.0, pinned: true)],
    targets: [(name: "player", at: (1.0, -1.0))],
    timeline: [(time: 3.0, action: Sense(sense: Sight, on: false)), (time: 5.0, action: Sense(sense: Sight))],
    {mission}
)"#
    );
    folder(&[
        ("lookout.ron", "Project(format: 1)"),
        ("maps/corridor.map", &map),
        ("camera.preset.ron", camera),
        ("in.scenario.ron", &scenario),
        ("routes/.keep", ""),
    ])
}

const ACROSS: &str = r#"mission: (target: "player", goals: [(19.0, -2.5)]),"#;

#[test]
fn a_route_is_printed_and_its_written_copy_runs_unnoticed_from_another_folder() {
    let project = corridor(ACROSS);
    let first =
        lookout(&project, "route in.scenario.ron --json --write routes/out.scenario.ron").json().remove(0);
    // From the cone's edge, 8.2 m short of the goal's rim, as the camera goes blind.
    let seconds = first["seconds"].as_f64().unwrap();
    assert!(first["found"] == true && (4.6..5.0).contains(&seconds), "{first}");
    assert_eq!(first["tightest"]["guards"], serde_json::json!(["camera"]));

    let copy = fs::read_to_string(project.path().join("routes/out.scenario.ron")).unwrap();
    assert!(copy.starts_with("// The way in.") && copy.contains(r#""../maps/corridor.map""#), "{copy}");
    let lines = lookout(&project, "run routes/out.scenario.ron --json --trace").json();
    assert!(lines.iter().all(|line| line["event"] != "awareness"));
    let is_there = |line: &&serde_json::Value| {
        let at = |axis: usize| line["at"][axis].as_f64().unwrap_or(0.0);
        line["who"] == "player" && glam::dvec2(at(0) - 19.0, at(1) + 2.5).length() <= 1.0
    };
    assert!((lines.iter().find(is_there).unwrap()["t"].as_f64().unwrap() - seconds).abs() < 1e-3);

    let text = lookout(&project, "route in --difficulty").succeeded();
    assert!(text.starts_with("Beatable unseen in 4.") && text.contains("; tightest moment 1."), "{text}");
    assert!(text.contains("camera  100%"), "{text}");
    assert!(lookout(&project, "route in --write in.scenario.ron").refused().contains("the scenario itself"));
    assert!(lookout(&project, "route in --write camera.preset.ron").refused().contains("was not written"));
}

#[test]
fn with_no_route_it_exits_1_writes_nothing_and_says_what_it_tried() {
    let project = corridor(r#"mission: (goals: [(19.0, -2.5)], start: 6.0),"#);
    let none = lookout(&project, "route in --json --write out.scenario.ron");
    let first: serde_json::Value = serde_json::from_str(none.out.lines().next().unwrap()).unwrap();
    assert_eq!(
        (none.status, &first["found"], &first["seconds"]),
        (Some(1), &false.into(), &serde_json::Value::Null)
    );
    assert_eq!(first["closed_by"], serde_json::json!(["camera"]));
    assert!(!project.path().join("out.scenario.ron").exists());
    let text = lookout(&project, "route in").out;
    assert!(
        text.starts_with("No route: camera closes the way to goal 1, at (")
            && text.contains("at 0.5 m over 10 s"),
        "{text}"
    );
}

#[test]
fn a_mission_that_cannot_be_played_is_named_with_its_place_in_the_file() {
    let faults = [
        ("", "this scenario has no mission"),
        (
            r#"mission: (goals: [(4.0, -2.5)]),"#,
            "in.scenario.ron:9:23: goal 1 of the mission, at (4, -2.5), is in a wall",
        ),
        (r#"mission: (target: "playr", goals: [(19.0, -2.5)]),"#, "did you mean `player`?"),
        (r#"mission: (goals: [(19.0, -2.5)], throws: 3),"#, "in.scenario.ron:9:"),
    ];
    for (mission, said) in faults {
        let error = lookout(corridor(mission), "route in.scenario.ron --json").refused();
        assert!(error.contains(said), "{error}");
    }
    assert!(lookout(corridor(faults[1].0), "check .").err.contains("is in a wall"));
    assert!(lookout(corridor(ACROSS), "route in --grid 0").refused().contains("grid"));
}

#[test]
fn a_failed_mission_check_says_what_the_finder_found() {
    let checks = "checks: [(expect: Beatable), (expect: NoQuickerThan(seconds: 8.0)), (expect: WindowAtLeast(seconds: 3.0))]";
    let checked = lookout(corridor(&format!("{ACROSS} {checks}")), "check in.scenario.ron");
    let said = checked.out + &checked.err;
    assert_eq!(checked.status, Some(1));
    assert!(
        said.contains("there is a route that takes 4.") && said.contains("it is tighter: tightest moment 1."),
        "{said}"
    );
    assert!(said.contains("2 of 3 checks failed"), "{said}");
}
