use std::fs;

use serde_json::json;

use crate::program::{folder, lookout};

/// One evaluation interval and one tick.
const SLACK: f64 = 0.1 + 1.0 / 60.0;
const VARIANT: &str = "Preset(\n    format: 1,\n    extends: \"sentry\", // keep me\n)\n";

/// A guard of this preset, with a crouching target 10 m ahead.
fn yard(preset: &str) -> String {
    format!(
        r#"Scenario(format: 1, duration: 5.0,
        level: (bounds: (min: (-2.0, -2.0), max: (18.0, 2.0))),
        guards: [(name: "gate", preset: "{preset}", at: (0.0, 0.0), pinned: true)],
        targets: [(name: "player", at: (10.0, 0.0), stance: Crouch)])"#
    )
}

fn project() -> tempfile::TempDir {
    folder(&[("mine.preset.ron", VARIANT), ("yard.scenario.ron", &yard("mine"))])
}

#[track_caller]
fn assert_near(found: &serde_json::Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= SLACK, "{found} is not near {expected}");
}

#[test]
fn a_card_is_printed_for_each_preset_as_text_or_json() {
    let project = project();
    let text = lookout(&project, "card sentry").succeeded();
    assert!(text.contains("Hears: walk 4.5 m, run 11 m, gunshot 12 m, bottle 8 m"), "{text}");
    let cards = lookout(&project, "card sleepy-sentry listener --json").json();
    assert_near(&cards[0]["spotting"][3]["seconds"], 1.0 / 0.3);
    assert!(cards[1]["spotting"].as_array().unwrap().iter().all(|point| point["seconds"].is_null()));
}

#[test]
fn a_solved_value_once_applied_detects_at_the_wanted_time_and_keeps_comments() {
    let project = project();
    let solved =
        lookout(&project, "solve mine meter.fill_rate --seconds 2 --stance crouch --apply --json").json();
    assert_eq!(solved[0]["value"], 0.5);
    assert!(fs::read_to_string(project.path().join("mine.preset.ron")).unwrap().contains("// keep me"));
    let events = lookout(&project, "run yard --json").json();
    assert_near(&events.iter().find(|event| event["to"] == "Detected").unwrap()["t"], 2.0);
}

#[test]
fn a_time_that_no_value_gives_exits_with_1_and_changes_nothing() {
    let project = project();
    let output = lookout(&project, "solve mine sight.range --seconds 5 --distance 20 --apply");
    assert_eq!(output.status, Some(1));
    assert!(output.out.contains("No value") && output.out.contains("The nearest is 20 m"), "{}", output.out);
    assert_eq!(fs::read_to_string(project.path().join("mine.preset.ron")).unwrap(), VARIANT);
}

#[test]
fn a_map_comes_as_json_and_as_a_picture() {
    let project = project();
    let map = &lookout(&project, "map yard --cell 1 --json --png out/map.png").json()[0];
    assert_eq!((&map["origin"], map["rows"].as_array().unwrap().len()), (&json!([-2.0, -2.0]), 4));
    assert_near(&map["rows"][2][12], 1.0 / 0.9);
    assert!(map["rows"][2][0].is_null() && map["rows"][2][19].is_null());
    let picture = image::open(project.path().join("out/map.png")).unwrap().into_rgb8();
    let [behind, ahead, beyond] = [40, 640, 990].map(|x| picture.get_pixel(x, 90));
    assert!(behind == beyond && behind != ahead);
    let watched = &lookout(&project, "map yard --cell 1 --watched --json").json()[0];
    assert_eq!((&watched["rows"][2][0], &watched["rows"][2][12]), (&json!(0), &json!(1.0)));
}

#[test]
fn sweeping_a_parent_turns_the_variants_that_inherit_the_setting_and_no_others() {
    let project =
        folder(&[("a.scenario.ron", &yard("camp-sentry")), ("b.scenario.ron", &yard("sleepy-sentry"))]);
    for (scenario, times) in [("a", [2.0, 1.0]), ("b", [1.0 / 0.3; 2])] {
        let runs =
            lookout(&project, &format!("sweep {scenario} sentry:meter.fill_rate=0.5..1 --steps 2 --json"))
                .json();
        assert_eq!(runs[0]["settings"], json!({"sentry:meter.fill_rate": 0.5}));
        runs.iter().zip(times).for_each(|(run, time)| assert_near(&run["detection"], time));
    }
}

#[test]
fn names_that_look_like_formulas_stay_text_in_a_table() {
    let project = folder(&[("=1+1,x.preset.ron", VARIANT), ("yard.scenario.ron", &yard("=1+1,x"))]);
    lookout(&project, "sweep yard sight.range=5..15 --steps 2 --csv sweep.csv").succeeded();
    let table = fs::read_to_string(project.path().join("sweep.csv")).unwrap();
    assert!(table.starts_with("\u{feff}\"'=1+1,x:sight.range\",\"seed\",\"detection\","), "{table}");
    assert!(table.lines().nth(1).unwrap().starts_with("5,0,,0,"), "{table}");
}

#[test]
fn a_ranking_names_the_settings_that_do_nothing() {
    let project = folder(&[("yard.scenario.ron", &yard("sentry"))]);
    let text = lookout(&project, "sweep yard --rank").succeeded();
    let (matter, idle) = text.split_once("No effect on this scenario").unwrap();
    assert!(matter.contains("sentry:meter.fill_rate") && !idle.contains("sentry:meter.fill_rate"), "{text}");
    assert!(idle.contains("sentry:hearing.lift"), "{text}");
}

#[test]
fn a_question_that_makes_no_sense_is_refused_with_the_reason() {
    let project = project();
    for (arguments, reason) in [
        ("sweep yard sight.rnage", "did you mean `sight.range`"),
        ("sweep yard sight.range=5-9", "like 5..30"),
        ("sweep yard sight.half_angle=0..999", "from 0 to 180"),
        ("sweep yard warden:sight.range", "does not use a preset `warden`"),
        ("sweep yard sight.range sight.range", "varied twice"),
        ("map yard --at 6", "from 0 to 5 s"),
        ("map yard --cell 0", "wider than 0 m"),
        ("map yard --png mine.preset.ron/map.png", "cannot write"),
        ("solve mine meter.fill_rate --seconds NaN", "0 s or more"),
        ("solve mine meter.fill_rate --seconds 2 --distance inf", "distance"),
        ("solve sentry meter.fill_rate --seconds 2 --apply", "built in"),
    ] {
        let said = lookout(&project, arguments).refused();
        assert!(said.contains(reason), "{arguments}: {said}");
    }
}
