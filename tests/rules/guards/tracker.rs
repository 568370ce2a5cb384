use crate::fixture::{LEAVE, Scene, assert_place};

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
    let left = run.at(lost).position("gate").distance([15.0, 14.0, 0.0].into());
    assert!(lost < 16.8 && left > 6.0, "{left} m short at {lost}");
}

#[test]
fn the_tracker_does_not_see_a_trail_behind_a_wall() {
    assert!(trail(60.0, 10.0).wall_at(1.5).run().states("gate").names().is_empty());
}

#[test]
fn a_noise_calls_the_tracker_off_a_trail_for_a_while() {
    let run = trail(200.0, 22.0).at(10.0, r#"Noise(kind: "bottle", at: (1.0, 6.0))"#).run();
    // The noise has turned its back on the trail, which it finds again on the way home.
    assert_eq!(run.states("gate").names()[..4], ["Track", "Investigate", "Return", "Track"]);
}
