//! Guards and targets that leave the game, and what stays when only one thing is lost.

use lookout_runtime::Awareness;

use crate::fixture::{KINDS, LEAVE, Scene};

#[test]
fn alertness_memory_and_target_are_lost_one_at_a_time() {
    let run =
        Scene::new("trooper", 8.0).thief((20.0, 0.0), &format!("Wait(2.0), {LEAVE}")).at(4.0, "Forget").run();
    let three = |time| {
        let now = run.at(time);
        (now.mind("gate").state() == "Combat", now.memory("gate").is_some(), now.choice("gate").is_some())
    };
    assert_eq!(
        [1.9, 3.0, 5.0, 7.0].map(three),
        [(true, true, true), (true, true, false), (true, false, false), (false, false, false)]
    );
}

#[test]
fn a_removed_target_is_let_go_by_everyone() {
    for kind in KINDS {
        let scene = Scene::new(kind, 5.0).one_squad().guard("mate", (0.0, 2.0), "").thief((5.0, 0.0), "");
        let run = scene.at(3.0, r#"RemoveTarget("thief")"#).run();
        for guard in ["gate", "mate"] {
            assert_eq!(run.at(2.9).choice(guard), Some("thief"), "{kind}");
            assert_eq!(
                (run.at(3.0).choice(guard), run.at(3.0).mind(guard).intent().fight),
                (None, None),
                "{kind}"
            );
            assert_eq!(run.end().memory(guard), None, "{kind}");
        }
    }
}

#[test]
fn a_guard_that_is_down_switched_off_or_without_a_preset_senses_nothing_and_passes_nothing_on() {
    for action in
        [r#"TakeDown("gate")"#, r#"Sensing(on: false, guard: "gate")"#, r#"RemovePreset(guard: "gate")"#]
    {
        for kind in ["camp-sentry", "trooper", "warden"] {
            let scene = Scene::new(kind, 4.0).one_squad().guard("mate", (-6.0, 0.0), "facing: 180.0");
            let scene = scene.thief((60.0, 0.0), r#"Wait(1.0), Hit("gate"), Teleport(to: (5.0, 0.0))"#);
            assert!(scene.run().awareness("mate").has("Detected"), "{kind}");
            // One tick after the hit, word of it is still on its way.
            for time in [0.5, 1.01] {
                let run = scene.clone().at(time, action).run();
                run.awareness("gate").since(time).is(&[]);
                run.awareness("mate").is(&[]);
                run.states("mate").is(&[]);
            }
        }
    }
}

#[test]
fn a_search_ends_when_its_only_member_is_taken_down() {
    let scene = Scene::new("warden", 8.0).thief((8.0, 0.0), &format!("Wait(1.0), {LEAVE}"));
    let run = scene.at(6.0, r#"TakeDown("gate")"#).run();
    assert_eq!(run.at(5.9).mind("gate").highest(), Awareness::Lost);
    run.searches("gate").is(&[("search", 4.0), ("end", 6.0)]);
}

#[test]
fn a_removed_target_no_longer_counts_as_just_seen() {
    for (kind, expected) in [("warden", &["Search", "Return"][..]), ("stalker", &["Search"])] {
        let run = Scene::new(kind, 3.2).thief((5.0, 0.0), "").at(3.0, r#"RemoveTarget("thief")"#).run();
        assert!(run.states("gate").since(2.9).names().starts_with(expected), "{kind}");
        assert!(!["Combat", "Stare"].iter().any(|state| run.states("gate").since(2.9).has(state)), "{kind}");
    }
}
