//! The warden's instant score.

use lookout_runtime::{Inputs, def::Input};

use crate::fixture::{Place, Scene, assert_close, polar, preset};

/// What it first makes of a target.
fn verdict(scene: Scene) -> String {
    scene.run().awareness("gate").names().first().unwrap_or(&"Unknown").to_string()
}

fn seen_at(place: Place) -> String {
    verdict(Scene::new("warden", 0.12).thief(place, ""))
}

fn gunshot_behind(distance: f32) -> Scene {
    Scene::new("warden", 0.12).thief((-distance, 0.0), r#"Noise(kind: "gunshot")"#)
}

#[test]
fn the_score_falls_off_with_the_square_and_a_blocked_sound_counts_a_quarter() {
    let warden = preset("warden");
    let score = |distance: f32, sound: f32, clear: bool, in_view: bool| {
        let inputs = Inputs::default().with(Input::Distance, distance).with(Input::Sound, sound);
        let inputs = inputs.with(Input::ClearLine, clear).with(Input::InView, in_view);
        warden.graph("detection").unwrap().evaluate(&inputs) + 25.0
    };
    assert_close(score(20.0, 0.0, true, true), score(0.0, 0.0, true, true) / 4.0, 1e-3);
    assert_eq!([score(40.0, 32.0, true, true), score(90.0, 32.0, true, true)], [0.0; 2]);
    let sound = |clear| score(5.0, 32.0, clear, false) - score(5.0, 0.0, clear, false);
    assert_close(sound(false), sound(true) / 4.0, 1e-3);
}

#[test]
fn a_standing_target_is_at_once_detected_almost_detected_or_unnoticed_by_distance() {
    let verdicts = [8.0, 11.6, 11.8, 27.3, 27.5, 40.0].map(|distance| seen_at((distance, 0.0)));
    assert_eq!(verdicts, ["Detected", "Detected", "Suspicious", "Suspicious", "Unknown", "Unknown"]);
}

#[test]
fn a_gunshot_has_the_same_three_bands() {
    let highest = |scene: Scene| format!("{:?}", scene.run().end().mind("gate").highest());
    let verdicts = [8.0, 13.6, 13.9, 28.1, 28.4, 40.0].map(|distance| highest(gunshot_behind(distance)));
    assert_eq!(verdicts, ["Detected", "Detected", "Suspicious", "Suspicious", "Unknown", "Unknown"]);
    assert_eq!(highest(gunshot_behind(8.0).wall_at(-4.0)), "Suspicious");
    assert_eq!(highest(gunshot_behind(8.0).wall_at(-7.99)), "Detected");
}

#[test]
fn stealth_lowers_the_score() {
    assert_eq!(verdict(Scene::new("warden", 0.12).thief((10.0, 0.0), "Stance(Crouch)")), "Suspicious");
}

#[test]
fn the_view_is_190_degrees_wide_and_a_silent_target_outside_it_is_unnoticed() {
    assert_eq!([seen_at(polar(5.0, 94.0)), seen_at(polar(5.0, -94.0))], ["Detected"; 2]);
    assert_eq!([seen_at(polar(5.0, 96.0)), seen_at((-0.7, 0.0))], ["Unknown"; 2]);
}

#[test]
fn an_almost_detected_target_never_adds_up_to_detected() {
    Scene::new("warden", 30.0).thief((12.0, 0.0), "").run().awareness("gate").is(&[("Suspicious", 0.0)]);
}

#[test]
fn a_fall_from_detected_takes_half_a_second_to_be_lost() {
    let script = "Wait(1.0), Teleport(to: (20.0, 0.0)), Wait(0.4), Teleport(to: (8.0, 0.0)), Wait(0.6),
        Teleport(to: (20.0, 0.0))";
    let run = Scene::new("warden", 4.0).thief((8.0, 0.0), script).run();
    run.awareness("gate").is(&[("Detected", 0.0), ("Lost", 2.5)]);
}
