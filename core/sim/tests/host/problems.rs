use lookout_schema::Problem;
use lookout_sim::{LevelCache, Stage};

use crate::runs::*;

fn only(problems: &[Problem]) -> String {
    let [problem] = problems else { panic!("{problems:?}") };
    format!("{}: {}", problem.path, problem.message)
}

#[test]
fn a_scenario_that_cannot_run_is_refused_with_the_place_and_the_cause() {
    let gate = r#"name: "gate", preset: "watcher", at: (0, 0)"#;
    for (fields, expected) in [
        (
            format!(r#"guards: [({gate})], targets: [(name: "gate", at: (1, 1))]"#),
            "targets[0].name: the name `gate` is used twice",
        ),
        (
            format!("guards: [({gate}, stops: [(point: 0)])]"),
            "guards[0].stops[0].point: there is no patrol point 0",
        ),
        (
            format!("guards: [({})]", gate.replace("watcher", "wacher")),
            "guards[0].preset: there is no preset `wacher`; did you mean `watcher`?",
        ),
        (r#"layers: ["fog"]"#.into(), "layers[0]: there is no layer `fog`"),
        (
            "level: (walls: [(points: [(0, 0)])])".into(),
            "level.walls[0].points: a wall needs at least 2 points",
        ),
        ("level: (bounds: (min: (0, 0), max: (0, 5)))".into(), "level.bounds.max: `max` must be greater"),
        ("tick_rate: 1000".into(), "duration: this run would take 3000000 ticks"),
    ] {
        let refused =
            Stage::new(scenario(&format!("duration: 3000, {fields}")), library(), &mut LevelCache::default());
        let found = only(&refused.unwrap_err());
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn a_scenario_built_in_code_is_checked_like_a_file() {
    let mut def = scenario("duration: 1, level: (walls: [(points: [(0, 0), (1, 0)])])");
    def.level.walls[0].points[1][0] = f32::NAN;
    let found = only(&Stage::new(def, library(), &mut LevelCache::default()).unwrap_err());
    assert!(found.starts_with("level.walls[0].points[1][0]"), "{found}");
}

#[test]
fn a_likely_mistake_is_a_warning_and_the_scenario_still_runs() {
    let gate = r#"duration: 1, guards: [(name: "gate", preset: "watcher", at: (0, 0), patrol: [(9, 0)])]"#;
    for (fields, expected) in [
        (
            "level: (walls: [(points: [(-1, -1), (1, -1), (0, 1)], closed: true)])",
            "guards[0].at: `gate` stands inside a solid block",
        ),
        ("level: (bounds: (min: (5, 5), max: (5.1, 5.1)))", "guards[0].at: `gate` stands outside"),
        (
            r#"timeline: [(time: 0, action: Noise(kind: "botle", at: (1, 1)))]"#,
            "timeline[0].action.kind: no guard here can hear `botle`; did you mean `bottle`?",
        ),
        (r#"level: (walls_from: ["Walls"])"#, "level.walls_from: this names walls of a map, but no"),
        (
            r#"timeline: [(time: 0, action: Flag(flag: "asleep"))]"#,
            "timeline[0].action.flag: no guard here reads the flag `asleep`",
        ),
        ("level: (ambient_light: 0.2)", "level.ambient_light: darkness hides nobody here"),
        ("level: (lamps: [(at: (1, 1))])", "level.ambient_light: the lamps change nothing"),
    ] {
        let recording = record(&format!("{gate}, {fields}"));
        let (def, library) = (recording.stage().def(), recording.stage().library());
        let found = only(&[def.problems(), library.warnings(def)].concat());
        assert!(recording.finished() && found.starts_with(expected), "{found}");
    }
}
