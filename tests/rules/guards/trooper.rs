//! One trooper's modes, ears and sense of danger.

use lookout_runtime::{Awareness, GuardCommand, Report};
use lookout_sim::{EventKind, GuardEvent};

use crate::fixture::{Game, LEAVE, Scene, assert_close, assert_place, polar, preset, variant};

/// The thief stands in view for two seconds, leaves, and then does this.
fn escaped(preset: &str, script: &str) -> Scene {
    Scene::new(preset, 50.0).thief((20.0, 0.0), &format!("Wait(2.0), {LEAVE}, {script}"))
}

/// At 1 s, a hidden shooter's shot passes the guard at this distance. Then the script goes on.
fn shot_past(miss: f32, script: &str) -> Scene {
    let script = format!("Wait(1.0), Shoot(at: (0.0, {miss:?})), {script}");
    Scene::new("trooper", 40.0).thief((-20.0, miss), &script)
}

#[test]
fn it_spots_in_one_second_out_to_50_metres_and_70_degrees() {
    let at = |place| Scene::new("trooper", 2.0).thief(place, "").run();
    at(polar(49.9, 69.0)).states("gate").is(&[("Suspicion", 0.0), ("Combat", 1.0)]);
    at(polar(50.1, 0.0)).states("gate").is(&[]);
    at(polar(10.0, -71.0)).states("gate").is(&[]);
}

#[test]
fn combat_gives_way_after_4_seconds_to_15_of_search_and_10_of_investigating() {
    for scene in [escaped("trooper", ""), escaped("trooper", "").walking()] {
        let states = scene.run().states("gate").since(2.0);
        states.is(&[("Search", 6.0), ("Investigate", 21.0), ("Idle", 31.0)]);
    }
}

#[test]
fn it_searches_the_last_known_place() {
    let run = escaped("trooper", "").walking().run();
    assert_place(run.areas("gate")[0].0, (20.0, 0.0), 0.0);
    let mut nearest = f32::MAX;
    run.replay(|now| nearest = nearest.min(now.position("gate").distance([20.0, 0.0, 0.0].into())));
    assert!(nearest <= 1.0, "{nearest}");
}

#[test]
fn fresh_evidence_returns_a_search_to_combat() {
    for evidence in
        ["Teleport(to: (30.0, 0.0))", r#"Hit("gate")"#, r#"Teleport(to: (-9.0, 0.0)), Noise(kind: "run")"#]
    {
        let states = escaped("trooper", &format!("Wait(8.0), {evidence}")).run().states("gate");
        states.since(2.0).begins(&[("Search", 6.0), ("Combat", 10.0)]);
    }
}

#[test]
fn a_noise_through_a_wall_is_investigated_for_10_seconds() {
    let scene =
        Scene::new("trooper", 15.0).wall_at(5.0).thief((30.0, 0.0), r#"Wait(1.0), Noise(kind: "gunshot")"#);
    let run = scene.run();
    run.states("gate").is(&[("Investigate", 1.0), ("Idle", 11.0)]);
    assert_place(run.at(10.9).memory("gate").unwrap().last_known, (30.0, 0.0), 0.0);
}

#[test]
fn hearing_reaches_the_base_range_times_the_guards_multiplier_times_a_live_one() {
    let heard = |distance: f32| {
        let mut game = Game::new(&variant("trooper", "hearing: (sharpness: 2.0)"), [-distance, 0.0, 0.0]);
        game.order(GuardCommand::HearingRange(1.5));
        game.noise("run", |_| ());
        game.play(0.1);
        game.memory().is_some()
    };
    assert_eq!([heard(32.9), heard(33.1)], [true, false]);
}

#[test]
fn conditions_can_read_a_noises_strength() {
    let choosy = variant("trooper", r#"machine: (transitions: {"noise": (when: Heard(strength: 2.0))})"#);
    for (strength, state) in [(1.9, "Idle"), (2.0, "Investigate")] {
        let mut game = Game::new(&choosy, [-5.0, 0.0, 0.0]);
        game.noise("run", |noise| noise.strength = strength);
        game.noise("run", |noise| noise.strength = 0.5);
        game.play(0.1);
        assert_eq!(game.mind().state(), state);
    }
}

#[test]
fn danger_is_1_up_to_2_metres_and_falls_in_a_line_to_0_at_4() {
    for (miss, expected) in [(0.0, 1.0), (2.0, 1.0), (2.5, 0.75), (3.0, 0.5), (3.9, 0.05), (4.1, 0.0)] {
        let levels = shot_past(miss, "").run().events("gate", |event| match event {
            EventKind::Guard(GuardEvent::Danger { level, .. }) => Some(*level),
            _ => None,
        });
        assert_close(levels.first().map_or(0.0, |(level, _)| *level), expected, 1e-3);
    }
}

#[test]
fn danger_is_measured_from_the_guards_upright_axis() {
    let felt = |height: f32| {
        let mut game = Game::new(&preset("trooper"), [-20.0, 0.0, 0.0]);
        let (from, to) = ([-20.0, 0.0, height], [20.0, 0.0, height]);
        game.world.report(Report::Shot { by: Some(game.thief), from, to }).unwrap();
        game.play(0.1);
        game.mind().state().to_string()
    };
    assert_eq!(
        [felt(0.1), felt(3.6), felt(5.0), felt(6.0)],
        ["UnderFire", "UnderFire", "Investigate", "Idle"]
    );
}

#[test]
fn a_shot_that_a_wall_stops_short_is_no_danger() {
    shot_past(0.0, "").wall_at(-5.0).run().states("gate").is(&[]);
}

#[test]
fn danger_records_the_shooter_and_where_the_shot_came_from_without_following() {
    let run = shot_past(1.0, "Teleport(to: (-20.0, 30.0))").run();
    let memory = run.at(30.0).memory("gate").unwrap();
    assert_place(memory.last_known, (-20.0, 1.0), 0.0);
    assert_eq!((memory.awareness, memory.since_seen), (Awareness::Suspicious, None));
}

#[test]
fn strong_danger_puts_it_under_fire_for_8_seconds_and_then_it_searches() {
    for miss in [2.4, 2.5] {
        let states = shot_past(miss, "").run().states("gate");
        states.is(&[("UnderFire", 1.0), ("Search", 9.0), ("Investigate", 24.0), ("Idle", 34.0)]);
    }
}

#[test]
fn weaker_danger_makes_it_investigate_and_so_does_any_if_it_does_not_return_fire() {
    shot_past(2.6, "").run().states("gate").begins(&[("Investigate", 1.0)]);
    let meek = shot_past(0.5, "").changed(r#"parameters: {"returns fire": 0.0}"#);
    meek.run().states("gate").begins(&[("Investigate", 1.0)]);
}

#[test]
fn strong_danger_breaks_into_any_low_mode_with_spotting_unfinished() {
    let spotting = Scene::new("trooper", 2.0).thief((20.0, 0.0), "Wait(0.5), Shoot(at: (0.0, 1.0))").run();
    spotting.states("gate").is(&[("Suspicion", 0.0), ("UnderFire", 0.5), ("Combat", 1.0)]);
    let investigating = shot_past(3.5, "Wait(2.0), Shoot(at: (0.0, 0.0))").run();
    investigating.states("gate").begins(&[("Investigate", 1.0), ("UnderFire", 3.0)]);
}

#[test]
fn under_fire_a_hit_leads_to_combat_and_a_noise_does_not() {
    let run = shot_past(1.0, r#"Wait(1.0), Noise(kind: "gunshot"), Wait(2.0), Hit("gate")"#).run();
    run.states("gate").begins(&[("UnderFire", 1.0), ("Combat", 4.0)]);
}

#[test]
fn the_heavy_trooper_persists_for_16_seconds_and_keeps_its_target_unsensed() {
    let run = escaped("heavy-trooper", "").run();
    run.states("gate").since(2.0).begins(&[("Persist", 6.0), ("Search", 22.0)]);
    assert_eq!(run.choices("gate").names(), ["thief", "nobody"]);
    assert_eq!(run.at(21.8).choice("gate"), Some("thief"));
    assert!(!escaped("trooper", "").run().states("gate").has("Persist"));
}

#[test]
fn the_suppressing_flag_holds_the_persist_timer_at_zero() {
    let scene = escaped("heavy-trooper", "").at(12.0, r#"Flag(flag: "suppressing")"#);
    let run = scene.at(25.0, r#"Flag(flag: "suppressing", on: false)"#).run();
    run.states("gate").reaches("Search", 41.0);
}

#[test]
fn sight_or_a_hit_ends_persisting_and_a_noise_does_not() {
    let noise_then_sight =
        r#"Wait(6.0), Teleport(to: (-9.0, 0.0)), Noise(kind: "run"), Wait(4.0), Teleport(to: (9.0, 0.0))"#;
    for script in [noise_then_sight, r#"Wait(10.0), Hit("gate")"#] {
        let states = escaped("heavy-trooper", script).run().states("gate");
        states.since(2.0).begins(&[("Persist", 6.0), ("Combat", 12.0)]);
    }
}

#[test]
fn a_shot_heard_from_a_shooter_it_never_saw_ends_a_search_in_combat() {
    let script = r#"Shoot(at: (0.0, 0.5)), Wait(10.0), Noise(kind: "gunshot")"#;
    let run = Scene::new("trooper", 11.0).thief((-10.0, 0.0), script).run();
    run.states("gate").is(&[("UnderFire", 0.0), ("Search", 8.0), ("Combat", 10.0)]);
}
