use crate::fixture::{LEAVE, Scene, assert_place};

const TURNED_AWAY: &str = "facing: 180.0";

/// `gate` sees the thief. `mate` stands behind it and sees nothing.
fn camp(preset: &str, mate_distance: f32, script: &str) -> Scene {
    Scene::new(preset, 10.0).guard("mate", (-mate_distance, 0.0), TURNED_AWAY).thief((10.0, 0.0), script)
}

#[test]
fn the_plain_sentry_alerts_nobody() {
    camp("sentry", 5.0, "").run().awareness("mate").is(&[]);
}

#[test]
fn a_team_mate_within_15_metres_holds_the_target_as_detected_and_then_loses_it() {
    let run = camp("camp-sentry", 14.9, "").run();
    let told = run.awareness("gate").time("Detected");
    run.awareness("mate").is(&[("Detected", told), ("Lost", told + 0.5), ("Forgotten", told + 5.5)]);
    assert_place(run.at(3.0).memory("mate").unwrap().last_known, (10.0, 0.0), 0.0);
    camp("camp-sentry", 15.1, "").run().awareness("mate").is(&[]);
}

#[test]
fn a_mate_that_sees_the_target_keeps_it() {
    let scene = Scene::new("camp-sentry", 6.0).guard("mate", (-7.0, 0.0), "").thief((10.0, 0.0), "");
    assert_eq!(scene.run().awareness("mate").names(), ["Detected"]);
}

#[test]
fn another_team_is_not_told() {
    let scene = Scene::new("camp-sentry", 3.0).guard("rival", (-5.0, 0.0), "facing: 180.0, team: 2");
    scene.thief((10.0, 0.0), "").run().awareness("rival").is(&[]);
}

#[test]
fn it_alerts_at_most_once_in_3_seconds() {
    let bobbing = format!("{LEAVE}, Wait(0.8), Teleport(to: (10.0, 0.0)), Wait(0.2), ").repeat(9);
    let run = camp("camp-sentry", 5.0, &format!("Wait(1.5), {bobbing}")).run();
    let sent = run.sent("gate").times("hand over");
    assert!(run.awareness("gate").times("Detected").len() >= 8);
    assert_eq!(sent.len(), 3);
    assert!(sent.windows(2).all(|pair| pair[1] - pair[0] >= 2.999), "{sent:?}");
}

#[test]
fn a_guard_that_opts_out_is_still_reached_by_a_broadcast_within_its_own_radius() {
    let scene = camp("camp-sentry", 10.0, "").changed("allies: (listen: false)");
    let scene = scene.guard("far", (-24.0, 0.0), TURNED_AWAY).guard("too far", (-26.0, 0.0), TURNED_AWAY);
    let run = scene.at(3.0, r#"Broadcast(guard: "gate", radius: 25.0)"#).run();
    run.awareness("mate").begins(&[("Detected", 3.0)]);
    run.awareness("far").begins(&[("Detected", 3.0)]);
    run.awareness("too far").is(&[]);
}

#[test]
fn a_broadcast_hands_over_every_detected_target_and_no_other() {
    let scene = camp("sentry", 10.0, "").target("second", (8.0, 3.0), "");
    let scene = scene.target("heard", (-2.0, 4.0), r#"script: [Wait(2.0), Noise(kind: "walk")]"#);
    let run = scene.at(3.0, r#"Broadcast(guard: "gate")"#).run();
    let told = |name| run.awareness_of("mate", Some(name)).has("Detected");
    assert!(run.awareness_of("gate", Some("heard")).has("Suspicious"));
    assert_eq!(["thief", "second", "heard"].map(told), [true, true, false]);
}
