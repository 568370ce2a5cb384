use crate::fixture::{LEAVE, Scene, assert_place};

const ARMED: &str = r#"facts: {"armed": 1.0}"#;

/// `gate` is the civilian, and the sentry `far` looks the other way from 20 m behind him.
fn street(seconds: f32) -> Scene {
    Scene::new("civilian", seconds).guard_of("sentry", "far", (-20.0, 0.0), "facing: 180.0").walking()
}

#[test]
fn the_civilian_ignores_someone_unarmed() {
    let run = street(5.0).thief((6.0, 0.0), "").run();
    assert!(run.awareness("gate").has("Detected") && run.states("gate").names().is_empty());
}

#[test]
fn the_civilian_tells_the_nearest_guard_of_the_armed_one_where_he_saw_them_and_never_fights() {
    let script = format!("{ARMED}, script: [Wait(3.0), {LEAVE}]");
    let scene = street(9.0).target("thief", (8.0, 0.0), &script).target("shopper", (3.0, 1.0), "");
    let run = scene.guard("other civilian", (-6.0, 3.0), "facing: 90.0").run();
    assert_eq!(run.states("gate").names(), ["Run for help", "Flee"]);
    let told = run.sent("gate").time("tell");
    run.awareness("far").reaches("Detected", told);
    assert_place(run.at(told + 0.1).memory("far").unwrap().last_known, (8.0, 0.0), 0.01);
    assert!(run.at(told + 0.1).choice("far") == Some("thief"));
    run.replay(|now| assert_eq!(now.mind("gate").intent().fight, None));
}

#[test]
fn the_civilian_raises_an_alarm_that_is_nearer_than_any_guard() {
    let bell = r#"places: [(name: "bell", at: (-5.0, 5.0), tags: ["alarm"])]"#;
    let run = street(6.0).level(bell).target("thief", (8.0, 0.0), ARMED).run();
    assert_eq!(run.sent("gate").names(), ["alarm"]);
    run.awareness("far").reaches("Detected", run.sent("gate").time("alarm"));
}

#[test]
fn a_civilian_with_nobody_to_tell_runs_away_and_comes_back() {
    let script = format!("{ARMED}, script: [Wait(3.0), {LEAVE}]");
    let run = Scene::new("civilian", 30.0).walking().target("thief", (8.0, 0.0), &script).run();
    assert_eq!(run.states("gate").names(), ["Run for help", "Flee", "Return", "Calm"]);
    assert_place(run.at(8.0).position("gate"), (-12.0, 0.0), 0.5);
}
