use lookout_runtime::{Cause, Source, Withheld};
use proptest::prelude::*;

use crate::fixture::{LEAVE, Scene, Story, assert_place, seeded};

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
fn hearsay_stays_hearsay_through_a_state_that_is_left_at_once() {
    let changes = r#"machine: (
        states: {"Hop": (behaviour: Hold), "Call": (behaviour: Hold, on_entry: [Relay("call")])},
        transitions: {
            "fight": (from: "Patrol", to: "Call"),
            "told": (from: "Patrol", to: "Hop", when: Relay(name: "call")),
            "on": (from: "Hop", to: "Call"),
            "lost": (from: "Search"), "suspicious": (from: "Search"), "forgot": (from: "Search"),
        },
    ), relays: {"call": (radius: 12.0)}"#;
    assert_eq!(told(chain("sentry").changed(changes)), [true, false, false]);
}

#[test]
fn a_target_that_it_was_only_told_of_is_not_passed_on_by_a_later_timer() {
    let changes = r#"relays: {"again": (radius: 12.0, payload: Target)},
        machine: (states: {"Search": (on_entry: [Relay("again")])})"#;
    assert_eq!(told(chain("camp-sentry").changed(changes)), [true, false, false]);
}

#[test]
fn a_relay_that_is_held_back_says_why() {
    let reason = |scene: Scene, guard: &str| {
        let now = scene.run().at(2.0);
        now.mind(guard).withheld_relays().last().map(|withheld| withheld.reason)
    };
    assert_eq!(reason(hand_over(""), "gate"), None);
    assert!(matches!(reason(hand_over(""), "b"), Some(Withheld::HopLimit { hops: 1, .. })));
    assert_eq!(reason(hand_over("").target("second", (9.0, 1.0), ""), "gate"), Some(Withheld::Cooldown));
    let idle = r#"machine: (states: {"Patrol": (on_entry: [Relay("hand over")])})"#;
    assert_eq!(reason(Scene::new("camp-sentry", 2.0).changed(idle), "gate"), Some(Withheld::NothingToTell));
}

/// Each calls in every so many seconds, and worries after three periods of silence.
fn radio_check(period: f32, guards: usize) -> Scene {
    let preset = format!(
        r#"Preset(format: 1, relays: {{"check": (radius: 50.0, cooldown: 0.0)}}, machine: (
            states: {{"Watch": (behaviour: Hold), "Alarm": (behaviour: Hold)}},
            transitions: {{
                "quiet": (from: "Watch", to: "Alarm", when: All([
                    Counter(name: "sent", at_least: 2.0), Not(Relay(name: "check", within: {:?})),
                ])),
                "report": (from: "Watch", to: "Watch", when: InState(seconds: {period:?}),
                    actions: [Relay("check"), Raise(counter: "sent")]),
            }},
        ))"#,
        3.0 * period
    );
    let scene = Scene::new("radio", 12.0 * period).file("radio.preset.ron", &preset);
    (1..guards).fold(scene, |scene, index| scene.guard(&format!("mate {index}"), (0.0, index as f32), ""))
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn what_a_guard_sends_on_its_own_timer_is_first_hand_whatever_it_has_just_received(
        period in 2.0_f32..4.0, guards in 2_usize..5
    ) {
        let run = radio_check(period, guards).run();
        for guard in run.end().0.guards() {
            prop_assert!(run.sent(guard.name()).names().len() >= 11 && !run.states(guard.name()).has("Alarm"));
        }
    }

    #[test]
    fn a_missed_radio_check_is_put_down_to_the_silence(period in 2.0_f32..4.0) {
        let run = radio_check(period, 2).at(4.5 * period, r#"TakeDown("mate 1")"#).run();
        let last_call = *run.received("gate").times("check").last().unwrap();
        run.states("gate").reaches("Alarm", last_call + 3.0 * period);
        prop_assert_eq!(run.cause_of_entering("gate", "Alarm"), Cause::NoRelay("check".into()));
    }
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
