//! The stronger noise wins, and no stock guard ignores a gunshot.

use proptest::prelude::*;

use crate::fixture::{KINDS, LEAVE, Place, Scene, assert_place, polar, seeded};

const FAR: Place = (-120.0, -120.0);

/// A script that makes a noise at a place, in person or by throwing something, and stays out of sight.
fn noise(kind: &str, place: Place, thrown: bool) -> String {
    if thrown {
        format!("Throw(kind: {kind:?}, to: {place:?})")
    } else {
        format!("Teleport(to: {place:?}), Noise(kind: {kind:?}), {LEAVE}")
    }
}

fn with_gunshot(scene: Scene, time: f32, place: Place, thrown: bool) -> Scene {
    scene.target("shooter", FAR, &format!("script: [Wait({time:?}), {}]", noise("gunshot", place, thrown)))
}

/// A guard in each state that it can be in with nobody in view: its kind, the state, when, and how it got there.
fn predicaments() -> Vec<(&'static str, &'static str, f32, Scene)> {
    let scene = |kind| Scene::new(kind, 60.0).with("tick_rate: 30").walking();
    let seen = |kind, seconds: f32| scene(kind).thief((4.0, 0.0), &format!("Wait({seconds:?}), {LEAVE}"));
    let bottle = r#"Noise(kind: "bottle", at: (3.0, 0.0))"#;
    let shot_at = |kind| scene(kind).thief((-60.0, 0.0), &format!("Shoot(at: (0.0, 1.0)), {LEAVE}"));
    let scoffer = scene("night-watch").changed(r#"parameters: {"bottles believed": 0.0}"#);
    let corpse = scene("night-watch").guard("late", (12.0, 0.0), "").at(0.0, r#"TakeDown("late")"#);
    vec![
        ("stalker", "Calm", 1.0, scene("stalker")),
        ("stalker", "Stare", 1.0, seen("stalker", 0.45)),
        ("stalker", "Investigate", 2.0, scene("stalker").at(0.0, bottle)),
        ("stalker", "Chase", 3.0, seen("stalker", 2.0)),
        ("stalker", "Search", 6.0, seen("stalker", 2.0)),
        ("stalker", "Wary", 8.0, scene("stalker").at(0.0, bottle)),
        ("trooper", "Idle", 1.0, scene("trooper")),
        ("trooper", "Suspicion", 1.0, seen("trooper", 0.7)),
        ("trooper", "Investigate", 8.0, scene("trooper").at(0.0, bottle)),
        ("trooper", "Combat", 4.0, seen("trooper", 2.0)),
        ("trooper", "Search", 19.0, seen("trooper", 2.0)),
        ("trooper", "Investigate", 23.0, seen("trooper", 2.0)),
        ("trooper", "UnderFire", 5.0, shot_at("trooper")),
        ("heavy-trooper", "Persist", 10.0, seen("heavy-trooper", 2.0)),
        ("night-watch", "Patrol", 1.0, scene("night-watch")),
        ("night-watch", "Stare", 0.8, seen("night-watch", 0.45)),
        ("night-watch", "Scoff", 0.6, scoffer.at(0.0, bottle)),
        ("night-watch", "Inspect", 2.5, corpse),
        ("night-watch", "Chase", 3.0, seen("night-watch", 2.0)),
        ("night-watch", "Search", 7.0, seen("night-watch", 2.0)),
        ("hound", "Patrol", 1.0, scene("hound")),
        ("hound", "Combat", 2.2, seen("hound", 2.0)),
        ("hound", "Search", 5.0, seen("hound", 2.0)),
    ]
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn a_gunshot_wins_over_a_bottle_in_either_order(
        distances in (3.0_f32..11.0, 2.0_f32..7.5), thrown: (bool, bool), gap in prop::sample::select(&[0.0, 0.1][..])
    ) {
        let (shot, bottle) = (polar(distances.0, 120.0), polar(distances.1, -120.0));
        for kind in KINDS {
            for shot_first in [true, false] {
                let (shot_at, bottle_at) = if shot_first { (1.0, 1.0 + gap) } else { (1.0 + gap, 1.0) };
                let scene = with_gunshot(Scene::new(kind, 3.5).walking(), shot_at, shot, thrown.0);
                let scene = scene.thief(FAR, &format!("Wait({bottle_at:?}), {}", noise("bottle", bottle, thrown.1)));
                let run = if shot_first { scene } else { scene.reversed() }.run();
                match run.areas("gate").last() {
                    Some((centre, _)) => assert_place(*centre, shot, 0.0),
                    None => prop_assert!(run.end().position("gate").y > 0.5, "{kind}, {shot_first}"),
                }
            }
        }
    }

    #[test]
    fn in_any_state_a_guard_goes_to_a_gunshot_however_far(distance in 15.0_f32..24.0, angle in 120.0_f32..240.0, thrown: bool) {
        let place = polar(distance, angle);
        for (kind, state, time, scene) in predicaments() {
            let run = with_gunshot(scene, time, place, thrown).run();
            let before = run.at(time - 0.05);
            prop_assert_eq!(before.mind("gate").state().as_str(), state, "{}", kind);
            // A wide search can take him beyond the 32 m that a shot carries.
            if before.position("gate").truncate().distance(place.into()) > 32.0 {
                continue;
            }
            // The night-watch mishears the place, and in a search only comes near enough to see it.
            let near = if kind == "night-watch" { 6.0 } else { 1.0 };
            let closest = run.closest("gate", place, time);
            prop_assert!(closest < near, "a {kind} in {state} stopped {closest} m short");
        }
    }
}

#[test]
fn a_sentry_who_has_lost_his_target_leaves_its_last_place_for_a_gunshot_but_not_for_a_bottle() {
    let place = (4.0, -7.0);
    for (kind, goes) in [("gunshot", true), ("bottle", false)] {
        let scene = Scene::new("sentry", 7.0).walking().thief((4.0, 0.0), &format!("Wait(2.0), {LEAVE}"));
        let run = scene.at(4.0, &format!("Noise(kind: {kind:?}, at: {place:?})")).run();
        let closest = run.closest("gate", place, 4.0);
        assert!(if goes { closest < 1.0 } else { closest > 6.0 }, "{closest} m from the {kind}");
    }
}

#[test]
fn a_trooper_gets_to_a_shot_at_the_edge_of_earshot_before_it_gives_the_all_clear() {
    let scene = Scene::new("trooper", 25.0).level("walls: [(points: [(-20.0, -6.0), (-20.0, 6.0)])]");
    let run = with_gunshot(scene.walking(), 1.0, (-31.0, 0.0), true).run();
    assert_place(run.at(run.cues("gate").time("clear")).position("gate"), (-31.0, 0.0), 0.6);
}
