use crate::fixture::{Scene, assert_close};

fn in_view() -> Scene {
    Scene::new("sentry", 9.0).thief((10.0, 0.0), "")
}

fn out_of_view(script: &str) -> Scene {
    Scene::new("sentry", 9.0).thief((-6.0, 0.0), script)
}

#[test]
fn forcing_detected_fires_spotted() {
    let run = out_of_view("").at(1.0, r#"Force(target: "thief")"#).run();
    run.awareness("gate").is(&[("Detected", 1.0), ("Lost", 1.5), ("Forgotten", 6.5)]);
    run.cues("gate").reaches("spotted", 1.0);
}

#[test]
fn every_kind_of_guard_goes_after_a_target_that_is_forced_on_it() {
    for (preset, state) in
        [("stalker", "Chase"), ("trooper", "Combat"), ("warden", "Combat"), ("night-watch", "Chase")]
    {
        let run = Scene::new(preset, 1.4).thief((-6.0, 0.0), "").at(1.0, r#"Force(target: "thief")"#).run();
        run.states("gate").is(&[(state, 1.0)]);
    }
}

#[test]
fn forcing_suspicious_or_lost_starts_that_state_afresh() {
    let forced =
        |state: &str| out_of_view("").at(1.0, &format!(r#"Force(target: "thief", awareness: {state})"#));
    forced("Suspicious").run().awareness("gate").is(&[("Suspicious", 1.0), ("Forgotten", 4.6)]);
    forced("Lost").run().awareness("gate").is(&[("Lost", 1.0), ("Forgotten", 6.0)]);
}

#[test]
fn forcing_unknown_or_forgotten_forgets() {
    for state in ["Unknown", "Forgotten"] {
        let run =
            out_of_view(r#"Hit("gate")"#).at(2.0, &format!(r#"Force(target: "thief", awareness: {state})"#));
        assert_eq!(run.run().at(2.0).memory("gate"), None);
    }
}

#[test]
fn forgetting_one_or_all_announces_nothing() {
    let scene = out_of_view(r#"Hit("gate")"#).target("second", (-8.0, 0.0), r#"script: [Hit("gate")]"#);
    for (command, left) in [(r#"Forget(target: "thief")"#, 1), ("Forget", 0)] {
        let run = scene.clone().at(2.0, command).run();
        assert_eq!(run.at(2.0).mind("gate").memories().count(), left);
        run.awareness("gate").since(1.0).is(&[]);
    }
}

#[test]
fn switching_sensing_off_forgets_all_and_on_starts_from_nothing() {
    let run = in_view().at(2.0, "Sensing(on: false)").at(5.0, "Sensing(on: true)").run();
    assert_eq!((run.at(2.0).memory("gate"), run.at(4.9).memory("gate")), (None, None));
    run.awareness("gate").since(2.0).is(&[("Suspicious", 5.22), ("Detected", 6.11)]);
}

#[test]
fn a_blinded_guard_loses_its_target_unless_proximity_holds_it() {
    let blind = "Sense(sense: Sight, on: false)";
    in_view().at(2.0, blind).run().awareness("gate").since(2.0).is(&[("Lost", 2.5), ("Forgotten", 7.5)]);
    let touching = Scene::new("sentry", 9.0).thief((2.0, 0.0), "");
    touching.at(2.0, blind).run().awareness("gate").since(2.0).is(&[]);
}

#[test]
fn a_swapped_preset_takes_over_the_meter_as_it_stands() {
    let run = Scene::new("sleepy-sentry", 4.0)
        .thief((10.0, 0.0), "")
        .at(2.0, r#"SwapPreset(preset: "sentry")"#)
        .run();
    run.awareness("gate").reaches("Detected", 2.0 + 0.4 / 0.9);
}

#[test]
fn without_a_preset_it_senses_nothing() {
    let scene = Scene::new("sentry", 5.0).thief((10.0, 0.0), r#"Wait(3.0), Hit("gate"), Noise(kind: "run")"#);
    let run = scene.at(0.5, "RemovePreset").run();
    run.awareness("gate").since(0.5).is(&[]);
    assert_eq!(run.end().memory("gate"), None);
}

#[test]
fn the_guards_and_the_targets_sight_multipliers_scale_the_rate() {
    let (squint, cloak) =
        ("Multiplier(sense: Sight, factor: 0.5)", r#"TargetMultiplier(target: "thief", factor: 0.5)"#);
    in_view().at(0.0, squint).run().awareness("gate").reaches("Detected", 2.22);
    in_view().at(0.0, cloak).run().awareness("gate").reaches("Detected", 2.22);
    in_view().at(0.0, squint).at(0.0, cloak).run().awareness("gate").reaches("Detected", 4.44);
}

#[test]
fn a_hearing_multiplier_scales_the_lift() {
    let run = out_of_view(r#"Wait(1.0), Noise(kind: "run")"#)
        .at(0.5, "Multiplier(sense: Hearing, factor: 1.5)")
        .run();
    assert_close(run.at(1.0).memory("gate").unwrap().meter, 0.675, 1e-4);
}

#[test]
fn a_multiplier_of_0_mutes_the_sense_from_then_on() {
    in_view().at(2.0, "Multiplier(sense: Sight, factor: 0.0)").run().awareness("gate").reaches("Lost", 2.5);
    assert!(
        !out_of_view(r#"Noise(kind: "run")"#)
            .at(0.0, "Multiplier(sense: Hearing, factor: 0.0)")
            .run()
            .noticed()
    );
}

#[test]
fn hits_and_proximity_ignore_multipliers() {
    let muted = |scene: Scene| {
        let mute = |scene: Scene, sense| scene.at(0.0, &format!("Multiplier(sense: {sense}, factor: 0.0)"));
        ["Sight", "Hit", "Proximity"].into_iter().fold(scene, mute).run().awareness("gate")
    };
    muted(out_of_view(r#"Wait(1.0), Hit("gate")"#)).reaches("Detected", 1.0);
    muted(Scene::new("sentry", 2.0).thief((-2.0, 0.0), r#"Noise(kind: "walk")"#)).reaches("Detected", 0.61);
}
