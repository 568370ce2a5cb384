//! Whom a trooper picks.

use lookout_runtime::{
    Awareness, Inputs,
    def::Input::{self, Age, Angle, Current, Distance, Large, Meter, Sound, Stance, Tracked, Valid},
};
use lookout_sim::{EventKind, GuardEvent};

use crate::fixture::{LEAVE, Scene, assert_close, preset};

/// `thief` is the current target, 25 m ahead, and at 2 s does this. `rival` appears at 3 s.
fn contest(script: &str, rival_distance: f32, rival_fields: &str) -> Scene {
    let rival = format!("script: [Wait(3.0), Teleport(to: ({rival_distance:?}, 0.0))], {rival_fields}");
    let scene = Scene::new("trooper", 9.0).thief((25.0, 0.0), &format!("Wait(2.0), {script}"));
    scene.target("rival", (-70.0, 0.0), &rival)
}

#[test]
fn priority_is_the_product_of_its_factors() {
    let trooper = preset("trooper");
    let cases: [(&[(Input, f32)], f32); 15] = [
        (&[(Distance, 5.0)], 1.0),
        (&[(Distance, 15.0)], 0.9),
        (&[(Distance, 25.0)], 0.8),
        (&[(Distance, 30.0)], 0.64),
        (&[(Distance, 50.0)], 0.0),
        (&[(Distance, 70.0)], 0.0),
        (&[(Angle, 45.0)], 0.9),
        (&[(Angle, 112.5)], 0.85),
        (&[(Angle, 180.0)], 0.8),
        (&[(Large, 1.0)], 0.5),
        (&[(Valid, 0.0)], 0.0),
        (&[(Tracked, 0.0)], 0.0),
        (&[(Current, 0.0), (Distance, 17.0)], 0.792),
        (&[(Current, 0.0), (Distance, 15.0), (Large, 1.0), (Angle, 45.0)], 0.81 * 0.5 * 0.9),
        (&[(Stance, 2.0), (Sound, 32.0), (Meter, 0.3), (Age, 3.0)], 1.0),
    ];
    for (given, expected) in cases {
        let current = Inputs::default().with(Current, 1.0);
        let inputs = given.iter().fold(current, |inputs, &(input, value)| inputs.with(input, value));
        assert_close(trooper.graph("priority").unwrap().evaluate(&inputs), expected, 1e-5);
    }
}

#[test]
fn reconsidering_scores_by_distance_and_angle() {
    let trooper = preset("trooper");
    for (distance, angle, expected) in
        [(4.0, 45.0, 0.45), (0.0, 0.0, 1.0), (12.0, 0.0, 0.0), (1.0, 180.0, 0.0)]
    {
        let inputs = Inputs::default().with(Distance, distance as f32).with(Angle, angle as f32);
        assert_close(trooper.graph("reconsider").unwrap().evaluate(&inputs), expected, 1e-5);
    }
}

#[test]
fn a_target_at_25_metres_holds_against_one_at_17_and_loses_to_one_at_15() {
    assert_eq!(contest("", 17.0, "").run().choices("gate").names(), ["thief"]);
    assert_eq!(contest("", 15.0, "").run().choices("gate").names(), ["thief", "rival"]);
}

#[test]
fn a_large_target_counts_half() {
    assert_eq!(contest("", 5.0, "large: true").run().choices("gate").names(), ["thief"]);
}

#[test]
fn hits_and_noise_do_not_raise_a_score() {
    let provoking = r#"script: [Wait(3.0), Teleport(to: (17.0, 0.0)), Hit("gate"), Noise(kind: "gunshot")]"#;
    let scene = Scene::new("trooper", 6.0).thief((25.0, 0.0), "").target("rival", (-70.0, 0.0), provoking);
    assert_eq!(scene.run().choices("gate").names(), ["thief"]);
}

#[test]
fn losing_sight_clears_the_target_while_alertness_and_memory_stay() {
    let run = Scene::new("trooper", 5.0).thief((25.0, 0.0), &format!("Wait(2.0), {LEAVE}")).run();
    assert!((2.0..=2.37).contains(&run.choices("gate").time("nobody")));
    let end = run.end();
    assert_eq!(end.mind("gate").state(), "Combat");
    assert_eq!(end.memory("gate").unwrap().awareness, Awareness::Lost);
}

#[test]
fn with_no_way_of_tracking_left_any_positive_score_replaces_the_target() {
    let scene = Scene::new("trooper", 4.0).thief((5.0, 0.0), &format!("Wait(2.0), {LEAVE}"));
    let choices = scene.target("rival", (48.0, 0.0), "large: true").run().choices("gate");
    assert_eq!(choices.names(), ["thief", "rival"]);
    assert!((2.0..=2.37).contains(&choices.time("rival")));
}

#[test]
fn a_target_that_was_heard_keeps_its_advantage_for_4_seconds_unseen() {
    let choices = contest(&format!(r#"Noise(kind: "gunshot"), {LEAVE}"#), 17.0, "").run().choices("gate");
    assert_eq!(choices.names(), ["thief", "rival"]);
    assert!((6.0..=6.37).contains(&choices.time("rival")));
}

#[test]
fn a_target_that_hit_it_and_vanished_gives_way_to_one_in_plain_view_after_4_seconds() {
    for distance in [17.0, 30.0, 45.0] {
        let choices = contest(&format!(r#"Hit("gate"), {LEAVE}"#), distance, "").run().choices("gate");
        assert_eq!(choices.names(), ["thief", "rival"]);
        assert!((6.0..=6.37).contains(&choices.time("rival")));
    }
}

#[test]
fn fifty_metres_ends_the_score_and_not_the_memory_or_the_alert() {
    let run = Scene::new("trooper", 3.0).thief((55.0, 0.0), r#"Hit("gate")"#).run();
    run.choices("gate").is(&[]);
    run.states("gate").is(&[("Combat", 0.0)]);
    assert!(run.end().memory("gate").is_some());
}

/// The times at which it changed between two targets that keep changing places.
fn switches(changes: &str) -> Vec<f32> {
    let hops = |first: f32, second: f32| {
        let hop = format!(
            "Teleport(to: ({first:?}, 0.0)), Wait(0.7), Teleport(to: ({second:?}, 0.0)), Wait(0.7), "
        );
        hop.repeat(10)
    };
    let scene = Scene::new("trooper", 14.0).changed(changes).thief((5.0, 0.0), &hops(5.0, 40.0));
    let run = scene.target("rival", (40.0, 0.0), &format!("script: [{}]", hops(40.0, 5.0))).run();
    let changes = run
        .events("gate", |event| matches!(event, EventKind::Guard(GuardEvent::Target { .. })).then_some(()));
    changes.into_iter().map(|((), time)| time).filter(|time| *time > 2.0).collect()
}

#[test]
fn while_fighting_a_switch_lags_by_a_quarter_of_a_second_at_most() {
    let lags: Vec<_> = switches("").into_iter().map(|time| (time + 1e-3) % 0.7).collect();
    assert!(lags.len() >= 16 && lags.iter().all(|lag| *lag <= 0.37), "{lags:?}");
    assert!(lags.iter().any(|lag| *lag > 0.15), "{lags:?}");
}

#[test]
fn while_not_fighting_it_ranks_once_a_second() {
    let times = switches("ceilings: (sight: Suspicious)");
    assert!(times.len() >= 4, "{times:?}");
    for gap in times.windows(2).map(|pair| pair[1] - pair[0]) {
        assert_close(gap, gap.round().max(1.0), 0.02);
    }
}

#[test]
fn a_lure_can_win_the_ranking_from_far_outside_its_trigger_zone() {
    let scene = Scene::new("trooper", 3.0).thief((30.0, 0.0), "");
    let run = scene.with(r#"lures: [(name: "decoy", at: (10.0, 0.0))]"#).run();
    assert_eq!(run.end().choice("gate"), Some("decoy"));
    assert!(run.end().0.target("decoy").unwrap().is_present());
}

#[test]
fn a_lure_goes_off_within_2_metres_and_45_degrees_of_its_facing() {
    for (distance, facing, goes_off) in
        [(1.9, 180.0, true), (2.1, 180.0, false), (1.5, 136.0, true), (1.5, 134.0, false)]
    {
        let lure = format!(r#"lures: [(name: "decoy", at: ({distance:?}, 0.0), facing: {facing:?})]"#);
        let run = Scene::new("trooper", 1.0).with(&lure).run();
        assert_eq!(!run.end().0.target("decoy").unwrap().is_present(), goes_off, "{distance} m, {facing}°");
    }
}
