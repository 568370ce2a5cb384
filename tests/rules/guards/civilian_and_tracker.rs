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

/// The thief bleeds along a bend and is gone before `gate` comes to his senses at 8 s.
fn trail(lifetime: f32, seconds: f32) -> Scene {
    let script = format!(
        r#"Trail(kind: "blood", lifetime: {lifetime:?}), Move(to: (3.0, 0.0), gait: Run), Move(to: (3.0, 14.0), gait: Run),
        Move(to: (15.0, 14.0), gait: Run), Trail(), {LEAVE}"#
    );
    let scene = Scene::new("tracker", seconds).walking().thief((3.0, -8.0), &script);
    scene.at(0.0, "Sensing(on: false)").at(8.0, "Sensing(on: true)")
}

#[test]
fn the_tracker_follows_a_trail_toward_its_newer_end_and_only_once() {
    let run = trail(200.0, 70.0).run();
    let states = run.states("gate");
    assert_eq!(states.names()[..3], ["Track", "Cast about", "Return"]);
    assert_place(run.at(states.time("Cast about")).position("gate"), (15.0, 14.0), 1.1);
    run.replay(|now| assert!(now.position("gate").y > -1.0));
    assert_eq!(states.names()[3..], ["Patrol"]);
    assert!(!run.noticed());
}

#[test]
fn the_tracker_stops_where_the_trail_has_faded() {
    // The thief ran at 5 m/s, so the trail fades faster than the tracker walks, and is gone by 16.8 s.
    let run = trail(10.0, 18.0).run();
    let lost = run.states("gate").time("Cast about");
    assert!(lost < 16.8 && run.at(lost).position("gate").x < 4.0, "at {lost}");
}

#[test]
fn the_tracker_does_not_see_a_trail_behind_a_wall() {
    assert!(trail(60.0, 10.0).wall_at(1.5).run().states("gate").names().is_empty());
}

#[test]
fn a_noise_calls_the_tracker_off_a_trail_for_a_while() {
    let run = trail(200.0, 17.0).at(10.0, r#"Noise(kind: "bottle", at: (1.0, 6.0))"#).run();
    assert_eq!(run.states("gate").names()[..3], ["Track", "Investigate", "Track"]);
}
