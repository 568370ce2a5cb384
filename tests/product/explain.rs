//! `lookout explain`, on scenarios and on captures.

use std::{fs, path::Path, time::Duration};

use lookout_runtime::{GuardDef, Host, Pose, Preset, TargetDef, World};
use serde_json::Value;

use crate::program::{folder, lookout};

/// The player crouches behind a low wall, and stands up after 3 s.
pub const COVER: &str = r#"Scenario(
    format: 1,
    duration: 10.0,
    level: (walls: [(points: [(9.0, -3.0), (9.0, 3.0)], height: 1.1)]),
    guards: [(name: "gate", preset: "stalker", at: (0.0, 0.0), pinned: true)],
    targets: [(name: "player", at: (10.0, 0.0), stance: Crouch, script: [Wait(3.0), Stance(Stand)])],
)"#;

/// A game in which a crate hides all but the head of a player 10 m from the guard.
pub fn write_capture(path: &Path) {
    struct Crate;
    impl Host for Crate {
        fn line_is_clear(&mut self, _: [f32; 3], to: [f32; 3]) -> bool {
            to[2] > 1.3
        }
    }
    let preset = Preset::from_ron("sentry", "Preset(format: 1, sight: (first_sighting: Any))").unwrap();
    let mut world = World::new(1);
    world.start_tape(Duration::from_secs(60));
    world
        .add_guard(GuardDef::new("gate", &preset, Pose { position: [0.0; 3], forward: [1.0, 0.0, 0.0] }))
        .unwrap();
    world.add_target(TargetDef::new("player", [10.0, 0.0, 0.0])).unwrap();
    (0..100).for_each(|_| _ = world.step(Duration::from_millis(20), &mut Crate));
    fs::write(path, world.capture().unwrap()).unwrap();
}

fn explain(scenario: &str, arguments: &str) -> Value {
    let folder = folder(&[("a.scenario.ron", scenario)]);
    lookout(folder, &format!("explain a.scenario.ron --json {arguments}")).json().remove(0)
}

fn summary<'a>(explanation: &'a Value, sense: &str) -> &'a str {
    let mut senses = explanation["senses"].as_array().unwrap().iter();
    senses.find(|verdict| verdict["sense"] == sense).unwrap()["summary"].as_str().unwrap()
}

#[test]
fn why_not_names_the_wall_and_gives_the_margins() {
    let explanation = explain(COVER, "--guard gate --at 2");
    assert_eq!(
        summary(&explanation, "Sight"),
        "In range (10 of 14 m), in the cone (0° of 60°), but the 1.1 m wall hides all three body points."
    );
    assert_eq!(explanation["senses"][0]["gates"][0]["margin"], "4 m to spare");
    assert_eq!(explanation["senses"][0]["gates"][0]["setting"]["path"], "sight.range");
}

#[test]
fn a_chain_follows_a_relay_back_to_the_guard_who_saw() {
    let explanation = explain(
        r#"Scenario(format: 1, duration: 3.0, targets: [(name: "player", at: (10.0, 0.0))], guards: [
            (name: "gate", preset: "trooper", at: (0.0, 0.0), pinned: true),
            (name: "yard", preset: "trooper", at: (-14.0, 0.0), facing: 180.0, pinned: true),
        ])"#,
        "--guard yard --at 2",
    );
    let summary = explanation["why"][0]["summary"].as_str().unwrap();
    assert!(summary.starts_with("Combat at 1"), "{summary}");
    assert!(
        summary.contains("from gate, 14.0 m away, who at 1") && summary.ends_with("saw player at 10.0 m.")
    );
    let links = explanation["why"][0]["links"].as_array().unwrap();
    assert!(links.is_sorted_by(|a, b| a["t"].as_f64() >= b["t"].as_f64()));
    assert_eq!(links[1]["setting"]["path"], "relays.alert.radius");
}

#[test]
fn hearing_counts_the_cost_of_a_closed_door() {
    let scenario = r#"Scenario(format: 1, duration: 3.0,
        level: (
            walls: [(points: [(3.0, -30.0), (3.0, -1.0)]), (points: [(3.0, 1.0), (3.0, 30.0)])],
            doors: [(name: "door", from: (3.0, -1.0), to: (3.0, 1.0), sound_cost: 3.0)],
        ),
        guards: [(name: "gate", preset: "night-watch", at: (0.0, 0.0), pinned: true)],
        targets: [(name: "player", at: (9.0, 0.0), script: [
            Noise(kind: "run"), Wait(1.0), Teleport(to: (6.0, 0.0)), Noise(kind: "run"),
        ])],
    )"#;
    assert_eq!(
        summary(&explain(scenario, "--guard gate --at 0.5"), "Hearing"),
        "In earshot (9 of 11 m), but every way past the closed door counts more than 11 m."
    );
    let near = explain(scenario, "--guard gate --at 2");
    assert!(
        summary(&near, "Hearing")
            .starts_with("In earshot (6 of 11 m), the way past the closed door counts 9 m")
    );
}

#[test]
fn a_team_mate_is_barred_from_every_sense() {
    let explanation = explain(&COVER.replace("stance: Crouch,", "team: 1,"), "--guard gate");
    assert!(summary(&explanation, "Every sense").contains("team-mates are never sensed"));
}

#[test]
fn unknown_names_and_times_outside_the_run_are_refused() {
    let folder = folder(&[("a.scenario.ron", COVER)]);
    for (arguments, says) in [
        ("--guard gat", "there is no guard `gat`"),
        ("--guard gate --target playr", "there is no target `playr`"),
        ("--guard gate --at 11", "from 0 to 10 s"),
        ("--guard gate --at -1", "from 0 to 10 s"),
        ("--guard gate --at NaN", "from 0 to 10 s"),
        ("--guard gate --layer nightmare", "nightmare"),
    ] {
        let error = lookout(&folder, &format!("explain a.scenario.ron {arguments}")).refused();
        assert!(error.contains(says), "{error}");
    }
}

#[test]
fn a_capture_names_the_body_point_that_was_seen_and_a_damaged_one_is_refused() {
    let folder = folder(&[]);
    let path = folder.path().join("playtest.bin");
    write_capture(&path);
    let text = lookout(&folder, "explain playtest.bin --guard gate").succeeded();
    assert!(text.contains("gate spots player: saw player at 10.0 m, by their head alone"), "{text}");

    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    let error = lookout(&folder, "explain playtest.bin --guard gate").refused();
    assert!(error.starts_with("playtest.bin") && error.contains("damaged"), "{error}");

    fs::File::options().write(true).open(&path).unwrap().set_len(513 << 20).unwrap();
    let error = lookout(&folder, "explain playtest.bin --guard gate").refused();
    assert!(error.contains("over 512 MB"), "{error}");
}

#[test]
fn a_guard_who_was_told_is_not_said_to_spot_and_why_explains_the_relay_that_it_held_back() {
    let scenario = r#"Scenario(format: 1, duration: 3.0, targets: [(name: "player", at: (10.0, 0.0))], guards: [
        (name: "gate", preset: "camp-sentry", at: (0.0, 0.0), pinned: true),
        (name: "yard", preset: "camp-sentry", at: (-14.0, 0.0), facing: 180.0, pinned: true),
    ])"#;
    let text =
        lookout(folder(&[("a.scenario.ron", scenario)]), "explain a.scenario.ron --guard yard").succeeded();
    assert!(text.contains("yard is told of player") && !text.contains("yard spots"), "{text}");
    let held = &explain(scenario, "--guard yard --at 2")["relays"][0];
    assert_eq!(
        held["summary"],
        "It held \"hand over\" back: it was only told (hop 1), and the hop limit is 1."
    );
    assert_eq!(held["gates"][0]["setting"]["path"], "relays.hand over.hops");
}

#[test]
fn the_close_sense_is_not_said_to_be_blocked_by_smoke() {
    let scenario = COVER.replace("walls: [", "smoke: [(at: (0.0, 0.0), radius: 4.0)], walls: [");
    let explanation = explain(&scenario.replace("(10.0, 0.0)", "(2.0, 0.0)"), "--guard gate --at 1");
    assert!(summary(&explanation, "Sight").ends_with("smoke hides all three body points."));
    assert!(summary(&explanation, "Close sense").ends_with("a clear line to all three body points."));
}

#[test]
fn why_says_how_near_a_trace_is_and_how_an_errand_stands() {
    let scenario = r#"Scenario(format: 1, duration: 9.0, guards: [(name: "gate", preset: "tracker", at: (0.0, 0.0))],
        targets: [(name: "player", at: (-9.0, 0.0), script: [Trail(kind: "blood"), Wait(2.0),
            Teleport(to: (4.0, 0.0)), Trail(), Teleport(to: (-50.0, 0.0))])])"#;
    let before = explain(scenario, "--guard gate --at 1");
    assert_eq!(summary(&before, "Tracking"), "The nearest trace of blood is out of range (9 of 6 m).");
    let after = explain(scenario, "--guard gate --at 2.5");
    assert_eq!(after["errand"]["summary"], "On the way to (4.0, 0.0).");
    assert!(after["why"][0]["summary"].as_str().unwrap().contains("found blood at 4.0 m"), "{after}");
}

#[test]
fn why_says_what_made_a_hunter_pick_its_goal_and_when_the_hunt_ends() {
    let scenario = r#"Scenario(format: 2, duration: 9.0, guards: [(name: "gate", preset: "hunter", at: (0.0, 0.0))],
        targets: [(name: "player", at: (-9.0, 0.0), script: [Hit("gate"), Teleport(to: (-500.0, 0.0))])])"#;
    let hunt = &explain(scenario, "--guard gate --at 6")["errand"];
    let summary = hunt["summary"].as_str().unwrap();
    assert!(summary.starts_with("It picked a place") && summary.contains(" m away on foot"), "{summary}");
    assert!(summary.contains("belief is over 2%") && summary.ends_with("70 s more at most."), "{summary}");
    assert_eq!(hunt["gates"][2]["margin"], "scores 0.50");
    assert_eq!(hunt["gates"][2]["setting"]["path"], "hunt.spacing_weight");
}

#[test]
fn why_names_the_teams_countdown_the_call_behind_an_alert_and_a_lost_draw() {
    let why = |arguments: &str| lookout(folder(&[]), &format!("explain {arguments}")).succeeded();
    let alert = why("soldier-radio --guard hangar --at 5");
    assert!(
        alert.contains("the team's phase is 3") && alert.contains("gate goes from Radio to Alert"),
        "{alert}"
    );
    assert!(why("soldier-radio --guard hangar --at 25").contains("the team's alert ran out"));
    let unlucky = r#"Preset(format: 1, extends: "soldier", parameters: {"glance chance": 0.0001})"#;
    let scenario = r#"Scenario(format: 1, duration: 3.0, guards: [(name: "gate", preset: "own", at: (0.0, 0.0))],
        timeline: [(time: 1.0, action: Noise(kind: "bottle", at: (-4.0, 0.0)))])"#;
    let folder = folder(&[("own.preset.ron", unlucky), ("a.scenario.ron", scenario)]);
    let text = lookout(&folder, "explain a.scenario.ron --guard gate").succeeded();
    assert!(text.contains("it lost a 0.01% draw for \"glances\""), "{text}");
}

#[test]
fn why_names_what_gives_a_disguise_away() {
    let cases = [
        ("doorman", r#""armed": 1.0"#, "", r#"they count as \"armed\""#),
        ("doorman", "", "Move(to: (6.0, 9.0), gait: Run)", "they move too fast"),
        ("enforcer", "", "", "they are near enough to be recognised"),
    ];
    for (preset, facts, script, why) in cases {
        let scenario = format!(
            r#"Scenario(format: 1, duration: 1.0, guards: [(name: "door", preset: "{preset}", at: (0.0, 0.0))],
                targets: [(name: "player", at: (6.0, 0.0), facts: {{"disguised": 1.0, {facts}}}, script: [{script}])])"#
        );
        let explanation = explain(&scenario, "--guard door --at 0.5").to_string();
        assert!(explanation.contains(&format!("their disguise fails: {why}")), "{explanation}");
    }
}

#[test]
fn a_disguise_that_its_own_fact_gives_away_is_a_problem() {
    let preset = r#"Preset(format: 1, extends: "doorman", disguises: {"uniform": (unless: ["disguised"])})"#;
    let folder = crate::program::folder(&[("usher.preset.ron", preset)]);
    let checked = crate::program::lookout(&folder, "check usher.preset.ron");
    assert!(checked.err.contains("so it never fools anyone"), "{}{}", checked.out, checked.err);
}
