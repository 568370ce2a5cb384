use crate::fixture::{LEAVE, Scene, assert_close, variant};

/// `thief` is seen for two seconds and leaves. `rival` appears nearer at 3 s, and is Detected at 4.11 s.
fn relieved(changes: &str) -> Scene {
    Scene::new("sentry", 9.0).changed(changes).thief((10.0, 0.0), &format!("Wait(2.0), {LEAVE}")).target(
        "rival",
        (-30.0, 0.0),
        "script: [Wait(3.0), Teleport(to: (4.0, 0.0))]",
    )
}

fn three_at_once(changes: &str) -> Scene {
    let scene = Scene::new("sentry", 3.0).changed(changes).target("far", (12.0, 0.0), "");
    scene.target("near", (4.0, 3.0), "").target("other", (8.0, -1.0), "")
}

#[test]
fn it_fights_the_nearest() {
    three_at_once("").run().choices("gate").is(&[("near", 1.11)]);
}

#[test]
fn a_curve_graph_can_choose_instead() {
    let furthest =
        r#"targeting: (graph: "far"), graphs: {"far": {"d": Input(Distance), "score": Output("d")}}"#;
    three_at_once(furthest).run().choices("gate").is(&[("far", 1.11)]);
}

#[test]
fn it_keeps_its_choice_through_the_grace_time_even_if_a_nearer_one_appears() {
    relieved("").run().choices("gate").is(&[("thief", 1.11), ("nobody", 7.5), ("rival", 7.5)]);
}

#[test]
fn with_a_minimum_of_detected_the_fight_ends_when_the_target_is_lost() {
    let run = relieved("targeting: (minimum: Detected)").run();
    run.choices("gate").is(&[("thief", 1.11), ("nobody", 2.5), ("rival", 4.11)]);
}

#[test]
fn only_with_a_minimum_of_suspicious_does_it_fight_what_it_only_heard() {
    let scene = Scene::new("sentry", 6.0).thief((-6.0, 0.0), r#"Wait(1.0), Noise(kind: "run")"#);
    scene.run().choices("gate").is(&[]);
    let run = scene.changed("targeting: (minimum: Suspicious)").run();
    run.choices("gate").is(&[("thief", 1.0), ("nobody", 4.6)]);
}

#[test]
fn with_the_filter_off_it_fights_anything_registered_and_validation_warns() {
    let changes = "targeting: (filter: false)";
    let scene = Scene::new("sentry", 2.0).changed(changes).target("stranger", (-5.0, 0.0), "");
    let run = scene.target("thief", (-40.0, 0.0), "registered: true").run();
    run.choices("gate").is(&[("thief", 0.0)]);
    run.states("gate").is(&[("Combat", 0.0)]);
    let warnings = variant("sentry", changes).warnings();
    assert!(matches!(&warnings[..], [only] if only.message.contains("filter off")), "{warnings:?}");
}

#[test]
fn at_lost_he_runs_after_it_still_fighting_and_at_detected_he_walks_over_to_look() {
    for (minimum, speed, fights) in [("Lost", 4.0, true), ("Detected", 2.0, false)] {
        let scene = Scene::new("sentry", 4.0).changed(&format!("targeting: (minimum: {minimum})")).walking();
        let run = scene.thief((14.0, 0.0), &format!("Wait(1.3), {LEAVE}")).run();
        let (before, after) = (run.at(2.0), run.at(3.0));
        assert_close(after.position("gate").x - before.position("gate").x, speed, 0.1);
        assert_eq!(
            (after.mind("gate").state().as_str(), after.mind("gate").intent().fight.is_some()),
            ("Search", fights)
        );
    }
}

#[test]
fn a_hit_has_a_switch_like_every_sense() {
    let scene = Scene::new("trooper", 1.0).thief((-6.0, 0.0), r#"Hit("gate")"#);
    scene.run().awareness("gate").begins(&[("Detected", 0.0)]);
    let numb = scene.changed("hit: (enabled: false)").run();
    assert!(!numb.noticed() && numb.sent("gate").names().is_empty());
}
