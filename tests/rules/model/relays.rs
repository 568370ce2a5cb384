use lookout_runtime::Source;

use crate::fixture::{LEAVE, Scene, Story, assert_place};

/// `gate` sees the thief. Behind it, three more stand 10 m apart and look the other way.
fn chain(preset: &str) -> Scene {
    let line = [("b", 10.0), ("c", 20.0), ("d", 30.0)].into_iter();
    let scene = line.fold(Scene::new(preset, 40.0), |scene, (name, back)| {
        scene.guard(name, (-back, 0.0), "facing: 180.0")
    });
    scene.thief((10.0, 0.0), &format!("Wait(2.0), {LEAVE}"))
}

fn hand_over(settings: &str) -> Scene {
    chain("camp-sentry").changed(&format!(r#"relays: {{"hand over": ({settings})}}"#))
}

fn told(scene: Scene) -> [bool; 3] {
    let run = scene.run();
    ["b", "c", "d"].map(|guard| !run.states(guard).names().is_empty())
}

#[test]
fn what_a_guard_was_only_told_goes_no_further_than_the_hop_limit() {
    assert_eq!(told(hand_over("")), [true, false, false]);
    assert_eq!(told(hand_over("hops: 2")), [true, true, false]);
    assert_eq!(told(chain("trooper")), [true, true, false]);
    assert_eq!(
        told(chain("trooper").changed(r#"relays: {"alert": (radius: 12.0, hops: 2)}"#)),
        [true, true, false]
    );
}

#[test]
fn hearsay_is_not_passed_on_by_a_later_timer_either() {
    let changes =
        r#"relays: {"alert": (radius: 12.0)}, machine: (states: {"Search": (on_entry: [Relay("alert")])})"#;
    assert_eq!(told(chain("trooper").changed(changes)), [true, false, false]);
}

#[test]
fn two_guards_cannot_keep_each_other_alert_whatever_the_hop_limit() {
    let run = hand_over("hops: 16, cooldown: 0.0").run();
    assert!(run.end().0.world().guards().all(|guard| guard.state() == "Patrol"));
    run.sent("b").since(3.0).is(&[]);
}

#[test]
fn a_relay_has_its_own_radius() {
    assert_eq!(told(hand_over("radius: 25.0")), [true, true, false]);
}

#[test]
fn a_relay_can_need_a_clear_line() {
    assert_eq!(told(hand_over("").wall_at(-5.0)), [true, false, false]);
    assert_eq!(told(hand_over("line_of_sight: true")), [true, false, false]);
    assert_eq!(told(hand_over("line_of_sight: true").wall_at(-5.0)), [false; 3]);
}

#[test]
fn a_relay_tells_only_its_payload() {
    let known = |payload: &str| {
        let now = hand_over(&format!("payload: {payload}")).run().at(1.5);
        now.mind("b").most_aware()
    };
    assert_eq!(known("Nothing"), None);
    assert_eq!(known("Place").unwrap().source, Source::Place);
    assert_place(known("Place").unwrap().last_known, (10.0, 0.0), 0.0);
    assert!(matches!(known("Target").unwrap().source, Source::Target(_)));
}

#[test]
fn a_relay_lands_on_the_next_tick() {
    let run = hand_over("").run();
    let ticks = |story: Story| (story.time("hand over") * 60.0).round();
    assert_eq!(ticks(run.received("b")), ticks(run.sent("gate")) + 1.0);
}

#[test]
fn a_guard_of_another_kind_acts_on_what_it_is_handed() {
    let first_state = |sender: &str, receiver: &str| {
        let scene = Scene::new(sender, 3.0).guard_of(receiver, "mate", (-6.0, 0.0), "facing: 180.0");
        scene.thief((8.0, 0.0), "").run().states("mate").names().first().map(ToString::to_string)
    };
    for (receiver, state) in
        [("stalker", "Chase"), ("trooper", "Combat"), ("warden", "Combat"), ("night-watch", "Chase")]
    {
        assert_eq!(first_state("camp-sentry", receiver).as_deref(), Some(state));
    }
    // The night-watch shouts only a place.
    assert_eq!(first_state("night-watch", "warden").as_deref(), Some("Alert"));
}
