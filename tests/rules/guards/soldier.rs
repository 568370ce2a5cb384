//! The soldier: a radio call, a phase that the team shares, and a squad that covers and checks in.

use std::time::Duration;

use lookout_runtime::World;

use crate::fixture::{Field, Game, LEAVE, Scene, assert_place, preset, variant};

/// The thief shows itself to `gate` for 2 s, this many times and 70 s apart. `far` is out of any relay's reach.
fn intrusions(count: usize, seconds: f32) -> Scene {
    let visit = format!("Teleport(to: (10.0, 0.0)), Wait(2.0), {LEAVE}, Wait(68.0),");
    Scene::new("soldier", seconds).guard("far", (0.0, 3000.0), "").thief((10.0, 0.0), &visit.repeat(count))
}

#[test]
fn a_call_of_3_seconds_alerts_the_whole_team_and_one_countdown_brings_it_back_at_any_tick_rate() {
    for rate in [30, 60, 240] {
        let run = intrusions(1, 72.0).with(&format!("tick_rate: {rate}")).run();
        let radio = run.states("gate").time("Radio");
        run.states("gate").begins(&[("Suspicious", 0.2), ("Radio", 1.0)]);
        let phases = [("Alert", 3.0), ("Evasion", 18.0), ("Caution", 38.0), ("Normal", 68.0)];
        for guard in ["gate", "far"] {
            run.states(guard).since(2.0).is(&phases.map(|(state, after)| (state, radio + after)));
        }
    }
}

#[test]
fn a_takedown_cuts_the_call_short() {
    intrusions(1, 10.0).at(3.5, r#"TakeDown("gate")"#).run().states("far").is(&[]);
}

#[test]
fn the_alert_lasts_while_anyone_has_the_target_in_view() {
    let scene = Scene::new("soldier", 50.0).guard("far", (0.0, 300.0), "");
    scene.thief((10.0, 0.0), &format!("Wait(30.0), {LEAVE}")).run().states("far").reaches("Evasion", 45.0);
}

#[test]
fn after_the_third_alert_caution_never_ends() {
    for (count, state) in [(2, "Normal"), (3, "Caution")] {
        let scene = intrusions(count, 300.0).guard("twin", (0.0, 1.0), "").with("tick_rate: 10");
        let end = scene.at(260.0, r#"Noise(kind: "bottle", at: (-3.0, 0.0))"#).run().end();
        assert_eq!(end.mind("far").counter("alerts"), count as f32);
        assert!(end.0.world().guards().all(|guard| guard.state() == state));
    }
}

#[test]
fn alone_he_glances_at_a_noise_half_the_time_but_always_goes_to_a_gunshot() {
    for (noise, glances) in [("bottle", 35..66), ("gunshot", 0..1)] {
        let scene = Scene::new("soldier", 2.5).at(1.0, &format!("Noise(kind: {noise:?}, at: (-5.0, 0.0))"));
        let stage = scene.stage();
        let states: Vec<_> = (0..100)
            .map(|seed| lookout_sim::Recording::complete(stage.with_seed(seed)))
            .map(|run| run.latest().world().guards().next().unwrap().state().to_string())
            .collect();
        assert!(states.iter().all(|state| state == "Glance" || state == "Investigate"));
        assert!(glances.contains(&states.iter().filter(|state| *state == "Glance").count()), "{states:?}");
    }
}

#[test]
fn of_a_squad_the_nearest_goes_to_a_noise_while_the_rest_cover() {
    for seed in 0..4 {
        let scene = Scene::new("soldier", 15.0).one_squad().walking().with(&format!("seed: {seed}"));
        let scene = scene.guard("left", (1.0, 2.0), "").guard("right", (1.0, -2.0), "");
        let run = scene.at(1.0, r#"Noise(kind: "bottle", at: (-6.0, 0.0))"#).run();
        assert_eq!(run.states("gate").names(), ["Suspicious", "Investigate", "Normal"]);
        assert!(run.closest("gate", (-6.0, 0.0), 0.0) < 0.6);
        assert_eq!(run.states("left").names(), ["Suspicious", "Cover", "Normal"]);
        run.states("right").reaches("Normal", run.states("gate").time("Normal"));
        assert_place(run.at(5.0).position("left"), (1.0, 2.0), 0.0);
    }
}

#[test]
fn a_partner_who_misses_his_radio_check_is_looked_for() {
    let scene = Scene::new("soldier", 50.0).one_squad().walking().guard("mate", (-25.0, 0.0), "");
    let scene = scene.guard("third", (6.0, 0.0), "");
    scene.run().states("gate").is(&[]);
    let run = scene.at(12.0, r#"TakeDown("mate")"#).run();
    assert!((25.0..25.4).contains(&run.states("gate").time("Suspicious")));
    assert!(run.closest("gate", (-25.0, 0.0), 0.0) < 0.6);
}

#[test]
fn a_save_or_a_reload_at_any_moment_changes_nothing_of_the_teams_phases() {
    let mut game = Game::new(&preset("soldier"), [10.0, 0.0, 0.0]);
    let tick = Duration::from_millis(100);
    let retuned = variant("soldier", "body: (turn_rate: 200.0)");
    game.play(2.0);
    game.move_thief([-90.0, 0.0, 0.0]);
    let (mut restored, mut reloaded) = (game.world.clone(), game.world.clone());
    let mut states = Vec::new();
    for step in 0..700 {
        if step % 19 == 0 {
            restored = World::restore(&restored.save(), &[], &[]).unwrap();
            reloaded.reload(&retuned);
        }
        assert_eq!(restored.step(tick, &mut Field), game.world.step(tick, &mut Field));
        reloaded.step(tick, &mut Field);
        states.push(reloaded.guard(game.gate).unwrap().state().to_string());
    }
    states.dedup();
    assert_eq!(states, ["Radio", "Alert", "Evasion", "Caution", "Normal"]);
    assert_eq!(reloaded.guard(game.gate).unwrap().counter("alerts"), 1.0);
}

#[test]
fn two_stock_parts_make_a_soldier() {
    let recruit = r#"Preset(format: 2, machine: (
        states: {"duty": (behaviour: Group, part: "base-alert"), "check": (behaviour: Group, part: "squad-check")},
        transitions: {"out": (from: "duty", to: "check", exit: "squad-check"), "back": (from: "check", to: "duty", exit: "base-alert")},
    ))"#;
    let scene = Scene::new("recruit", 90.0).file("recruit.preset.ron", recruit).one_squad().walking();
    let scene =
        scene.guard("mate", (1.0, 2.0), "facing: 90.0").at(1.0, r#"Noise(kind: "bottle", at: (-5.0, 0.0))"#);
    let visit = format!("Wait(15.0), Teleport(to: (8.0, -4.0)), Wait(2.0), {LEAVE}");
    let run = scene.thief((-120.0, -120.0), &visit).run();
    let checked = ["Suspicious", "Investigate", "Normal", "Suspicious", "Normal", "Radio"];
    assert_eq!(run.states("gate").names()[..6], checked);
    assert_eq!(
        run.states("mate").names(),
        ["Suspicious", "Cover", "Normal", "Alert", "Evasion", "Caution", "Normal"]
    );
}
