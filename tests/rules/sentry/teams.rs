use crate::fixture::{LEAVE, Scene};

/// Gives every sense its chance.
const PROVOKE: &str = r#"script: [Noise(kind: "gunshot"), Hit("gate"), Shoot(at: (0.0, 0.5))]"#;

fn provoked(changes: &str, fields: &str) -> Scene {
    let changes = format!("danger: (range: 4.0), close: (range: 2.5), {changes}");
    Scene::new("sentry", 3.0).changed(&changes).target("thief", (1.5, 0.0), &format!("{fields} {PROVOKE}"))
}

#[test]
fn hostiles_and_neutrals_are_sensed_each_by_its_own_setting() {
    for (changes, hostile, neutral) in [
        ("", true, true),
        ("teams: (hostiles: false)", false, true),
        ("teams: (neutrals: false)", true, false),
    ] {
        assert_eq!(provoked(changes, "team: 2,").run().noticed(), hostile, "{changes}");
        assert_eq!(provoked(changes, "").run().noticed(), neutral, "{changes}");
    }
}

#[test]
fn no_sense_tells_of_a_target_on_team_1_not_even_a_hit() {
    let run = provoked("", "team: 1,").run();
    assert_eq!(run.end().mind("gate").memories().count(), 0);
    run.states("gate").is(&[]);
}

#[test]
fn an_ignored_tag_and_the_games_filter_block_every_sense() {
    let ignoring = r#"teams: (ignore_tags: ["cat"])"#;
    assert!(!provoked(ignoring, r#"tags: ["cat"],"#).run().noticed());
    assert!(provoked(ignoring, r#"tags: ["dog"],"#).run().noticed());
    assert!(!provoked("", "").at(0.0, r#"Block(target: "thief")"#).run().noticed());
}

#[test]
fn a_target_that_joins_the_team_is_lost_and_forgotten_even_at_touching_distance() {
    let run = Scene::new("sentry", 9.0).thief((0.7, 0.0), "Wait(2.0), SetTeam(1)").run();
    run.awareness("gate").since(2.0).is(&[("Lost", 2.5), ("Forgotten", 7.5)]);
}

#[test]
fn a_target_that_leaves_the_team_is_sensed_at_once() {
    let run = Scene::new("sentry", 5.0).thief((8.0, 0.0), "SetTeam(1), Wait(2.0), SetTeam(2)").run();
    run.awareness("gate").reaches("Detected", 3.11);
}

#[test]
fn the_boss_holds_registered_hostiles_and_neutrals_at_detected_without_sensing() {
    let hidden = |fields: &str| Scene::new("boss", 12.0).target("thief", (-60.0, 0.0), fields);
    hidden("team: 2, registered: true").run().awareness("gate").is(&[("Detected", 0.0)]);
    hidden("team: 2")
        .at(3.0, r#"Register(target: "thief")"#)
        .run()
        .awareness("gate")
        .is(&[("Detected", 3.0)]);
    assert!(!hidden("team: 2").run().noticed());
    hidden("registered: true").run().awareness("gate").is(&[("Detected", 0.0)]);
    assert!(!hidden("").run().noticed());
    assert!(!hidden("registered: true").changed("teams: (neutrals: false)").run().noticed());
    assert!(!hidden("team: 1, registered: true").run().noticed());
}

#[test]
fn any_guard_that_confirms_a_target_registers_it() {
    let scene = Scene::new("sentry", 12.0).guard_of("boss", "king", (-50.0, 0.0), "facing: 180.0");
    let run = scene.thief((10.0, 0.0), &format!("SetTeam(2), Wait(2.0), {LEAVE}")).run();
    run.awareness("king").is(&[("Detected", run.awareness("gate").time("Detected"))]);
}
