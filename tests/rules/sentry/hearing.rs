use lookout_runtime::{Awareness, Source};

use proptest::prelude::*;

use crate::fixture::{Game, Scene, assert_close, assert_place, preset, seeded};

const SHOT: &str = r#"Noise(kind: "gunshot")"#;

fn behind(preset: &str, distance: f32, script: &str) -> Scene {
    Scene::new(preset, 8.0).thief((-distance, 0.0), script)
}

#[test]
fn a_noise_carries_its_own_range_up_to_12_metres() {
    for (kind, distance, heard) in
        [("walk", 4.4, true), ("walk", 4.6, false), ("gunshot", 11.9, true), ("gunshot", 12.1, false)]
    {
        let run = behind("sentry", distance, &format!("Noise(kind: {kind:?})")).run();
        assert_eq!(run.noticed(), heard, "{kind} at {distance} m");
    }
}

#[test]
fn a_variant_can_lower_the_cap() {
    let heard = |distance| behind("sentry", distance, SHOT).changed("hearing: (range: 5.0)").run().noticed();
    assert_eq!([heard(4.9), heard(5.1)], [true, false]);
}

#[test]
fn a_lone_noise_lifts_the_meter_to_0_45_and_is_forgotten_after_3_6_seconds() {
    let run = behind("sentry", 6.0, &format!("Wait(1.0), {SHOT}")).run();
    assert_close(run.at(1.0).memory("gate").unwrap().meter, 0.45, 1e-4);
    run.awareness("gate").is(&[("Suspicious", 1.0), ("Forgotten", 4.6)]);
}

#[test]
fn noises_do_not_add_up() {
    let run = behind("sentry", 6.0, &format!("{SHOT}, {SHOT}, Wait(0.3), ").repeat(20)).run();
    run.replay(|now| assert!(now.memory("gate").is_some_and(|it| it.meter <= 0.45)));
    assert_eq!(run.awareness("gate").names(), ["Suspicious"]);
}

#[test]
fn a_noise_never_lowers_the_meter() {
    let script = format!("Wait(0.9), Teleport(to: (-6.0, 0.0)), Wait(0.1), {SHOT}");
    let run = Scene::new("sentry", 2.0).thief((10.0, 0.0), &script).run();
    assert_close(run.at(1.05).memory("gate").unwrap().meter, 0.75, 0.07);
}

#[test]
fn a_lift_is_never_under_the_suspicion_threshold_and_never_detects() {
    for (lift, least, most) in [(0.05, 0.2, 0.2), (1.0, 0.9, 0.999)] {
        let scene = behind("sentry", 6.0, &format!("Wait(1.0), {SHOT}"));
        let memory =
            scene.changed(&format!("hearing: (lift: {lift:?})")).run().at(1.0).memory("gate").unwrap();
        assert!((least..=most).contains(&memory.meter), "{memory:?}");
        assert_eq!(memory.awareness, Awareness::Suspicious);
    }
}

#[test]
fn the_guard_learns_where_the_noise_was_and_not_where_its_maker_goes() {
    let run = behind("sentry", 6.0, &format!("{SHOT}, Move(to: (-6.0, 5.0), gait: Crouch)")).run();
    assert_place(run.at(3.0).memory("gate").unwrap().last_known, (-6.0, 0.0), 0.0);
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_noise_from_a_lost_target_moves_its_place_and_holds_it_as_long_as_a_strangers_would(
        wait in 0.1_f32..5.3, grace in prop::sample::select(&[5.0_f32, 6.0, 12.0][..])
    ) {
        let script = format!("Wait(2.0), Teleport(to: (-6.0, 0.0)), Wait({wait:?}), Noise(kind: \"gunshot\")");
        let scene = Scene::new("sentry", 16.0).changed(&format!("memory: (grace: {grace:?})"));
        let run = scene.thief((10.0, 0.0), &script).run();
        let heard = run.heard("gate").time("gunshot");
        assert_place(run.at(heard - 0.05).memory("gate").unwrap().last_known, (10.0, 0.0), 0.0);
        assert_place(run.at(heard).memory("gate").unwrap().last_known, (-6.0, 0.0), 0.0);
        run.awareness("gate").since(2.0).is(&[("Lost", 2.5), ("Forgotten", (2.5 + grace).max(heard + 3.6))]);
    }
}

#[test]
fn a_late_noise_outlasts_a_grace_time_that_is_shorter_than_it() {
    let script = r#"Wait(2.0), Teleport(to: (-6.0, 0.0)), Wait(0.3), Noise(kind: "gunshot")"#;
    let run = Scene::new("sentry", 8.0).changed("memory: (grace: 1.0)").thief((10.0, 0.0), script).run();
    run.awareness("gate").since(2.0).is(&[("Lost", 2.5), ("Forgotten", 5.9)]);
}

#[test]
fn the_runtime_invents_no_footsteps() {
    let mut game = Game::new(&preset("sentry"), [-3.0, -5.0, 0.0]);
    for step in 0..20 {
        game.move_thief([-3.0, -5.0 + 0.5 * step as f32, 0.0]);
        game.play(0.1);
    }
    assert_eq!(game.memory(), None);
    game.noise("run", |_| ());
    game.play(0.01);
    assert_eq!(game.memory().map(|it| it.source), Some(Source::Target(game.thief)));
}

#[test]
fn a_preset_can_let_one_noise_detect() {
    let run =
        behind("sentry", 6.0, &format!("Wait(1.0), {SHOT}")).changed("ceilings: (hearing: Detected)").run();
    run.awareness("gate").is(&[("Detected", 1.0), ("Lost", 1.5), ("Forgotten", 6.5)]);
}

#[test]
fn a_hit_detects_at_once_from_any_side_and_distance() {
    let run = behind("sentry", 80.0, r#"Wait(1.0), Hit("gate")"#).wall_at(-5.0).run();
    run.awareness("gate").is(&[("Detected", 1.0), ("Lost", 1.5), ("Forgotten", 6.5)]);
    assert_place(run.at(1.0).memory("gate").unwrap().last_known, (-80.0, 0.0), 0.0);
}

#[test]
fn the_hound_hears_further_and_remembers_longer() {
    assert!(behind("hound", 8.0, r#"Noise(kind: "walk")"#).run().noticed());
    assert!(behind("hound", 20.0, SHOT).run().noticed());
    let run = Scene::new("hound", 22.0).thief((-9.0, 0.0), r#"Hit("gate")"#).run();
    run.awareness("gate").reaches("Forgotten", 20.5);
}

#[test]
fn the_listener_is_blind_and_fights_what_it_hears() {
    let run = Scene::new("listener", 5.0).thief((5.0, 0.0), &format!("Wait(3.0), {SHOT}")).run();
    run.awareness("gate").is(&[("Suspicious", 3.0)]);
    run.choices("gate").is(&[("thief", 3.0)]);
    run.states("gate").is(&[("Combat", 3.0)]);
}
