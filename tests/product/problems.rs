//! A problem is named alike by `check`, by `run` and in the Problems pane.

use egui_kittest::kittest::Queryable;

use crate::{
    driver::Driver,
    program::{folder, lookout},
};

const CAMERA: &str = r#"Preset(format: 1,
    sight: (half_angle: 2.0),
    parameters: {"pause": 3.0},
    machine: (
        states: {
            "Scan": (behaviour: Sweep(half_angle: 80.0, period: 1.0)),
            "Rest": (behaviour: Hold),
        },
        transitions: {
            "rest": (from: "Scan", to: "Rest", when: InState(seconds: "pause")),
            "wake": (from: "Rest", to: "Scan", when: InState(seconds: "pause")),
        },
    ),
)"#;

const HASTY: &str = r#"Layer(format: 1, changes: {
    "parameters.pause": Add(-5.0),
})"#;

const YARD: &str = r#"Scenario(format: 1, duration: 4.0, layers: ["hasty"],
    level: (
        ambient_light: 0.1,
        walls: [(points: [(4, 4), (8, 4), (8, 8), (4, 8)], closed: true)],
    ),
    guards: [
        (name: "eye", preset: "camera", at: (0, -30)),
        (name: "gate", preset: "night-watch", at: (0, 0),
            patrol: [(0, 0), (6, 6)]),
    ],
    targets: [(name: "thief", at: (-30, 0), script: [
        TakeDown("gate"),
    ])],
)"#;

/// The file and line of each problem, and words that must be in its cause.
const EXPECTED: [(&str, &str); 6] = [
    ("camera.preset.ron:6:", "skips targets"),
    ("camera.preset.ron:10:", "keep undoing each other"),
    ("hasty.layer.ron:2:", "a timeout, which cannot be negative"),
    ("yard.scenario.ron:3:", "ignores light"),
    ("yard.scenario.ron:9:", "cannot reach its patrol point (6, 6): it is inside a solid block"),
    ("yard.scenario.ron:12:", "from out of reach at 0.02 s: it is 30.0 m away"),
];

fn project() -> tempfile::TempDir {
    let empty = "Scenario(format: 1, duration: 1.0)";
    folder(&[
        ("camera.preset.ron", CAMERA),
        ("hasty.layer.ron", HASTY),
        ("yard.scenario.ron", YARD),
        ("empty.scenario.ron", empty),
    ])
}

#[test]
fn the_commands_name_each_problem_once_with_its_line_and_still_succeed() {
    let project = project();
    for command in ["check .", "check yard.scenario.ron", "run yard.scenario.ron --json"] {
        let output = lookout(&project, command);
        assert_eq!(output.err.lines().count(), EXPECTED.len(), "{command}: {}", output.err);
        for (place, cause) in EXPECTED {
            let is_it =
                |line: &str| line.contains(place) && line.contains(": warning: ") && line.contains(cause);
            assert!(output.err.lines().any(is_it), "{command} lacks {place} {cause}: {}", output.err);
        }
        let printed = output.succeeded();
        assert!(command.starts_with("run") || printed.contains("6 warnings"), "{printed}");
    }
}

#[test]
fn the_problems_pane_lists_those_of_the_open_scenario_and_of_the_others() {
    let project = project();
    for opened in ["yard.scenario.ron", "empty.scenario.ron"] {
        let mut editor = Driver::open(&project.path().join(opened));
        editor.command("Show Problems");
        editor.click("Maximise Problems");
        editor.wait_until("the checks", |it| it.session().checks.is_current(it.session().document()));
        editor.settle();
        for (_, cause) in EXPECTED {
            let rows = editor.harness.query_all_by_label_contains(cause);
            assert_eq!(rows.count(), 1, "with {opened} open: {cause}");
        }
    }
}

#[test]
fn the_inspector_says_what_is_wrong_with_the_selected_guard_and_with_no_other() {
    let scenario = r#"Scenario(format: 1, duration: 1.0,
        level: (walls: [(points: [(0, 0), (4, 0), (4, 4), (0, 4)], closed: true)]),
        guards: [(name: "walled", preset: "sentry", at: (2, 2)), (name: "outdoors", preset: "sentry", at: (9, 2))])"#;
    let project = folder(&[("yard.scenario.ron", scenario)]);
    let mut editor = Driver::open(project.path());
    for (guard, is_warned) in [("walled", true), ("outdoors", false)] {
        editor.command(guard);
        assert_eq!(editor.shows("inside a solid block"), is_warned, "{guard}");
    }
}
