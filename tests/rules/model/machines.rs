//! The state machine's order, vocabulary, counters and cues.

use lookout_runtime::{Cause, Preset, Sense};
use lookout_sim::{EventKind, GuardEvent};

use crate::fixture::{KINDS, LEAVE, Run, Scene, assert_close, assert_place, preset};

/// A guard with the default senses, and these fields beside a machine that starts in `A`.
fn machine(states: &str, transitions: &str, fields: &str) -> Scene {
    let text = format!(
        "Preset(format: 1, machine: (states: {{{states}}}, transitions: {{{transitions}}}), {fields})"
    );
    Scene::new("own", 12.0).file("own.preset.ron", &text)
}

const HOLDS: &str = r#""A": (behaviour: Hold), "B": (behaviour: Hold), "C": (behaviour: Hold)"#;

#[test]
fn transitions_are_tried_in_their_listed_order_those_from_any_state_first() {
    let first_move = |transitions| machine(HOLDS, transitions, "").run().states("gate").names()[0].to_owned();
    assert_eq!(first_move(r#""1": (from: "A", to: "C"), "2": (from: "A", to: "B")"#), "C");
    assert_eq!(first_move(r#""1": (from: "A", to: "C"), "2": (to: "B")"#), "B");
    assert_eq!(first_move(r#""1": (from: "A", to: "C"), "2": (from: "A", to: "B", before: "1")"#), "B");
}

#[test]
fn a_loop_of_always_true_transitions_ends_its_step_and_validation_names_its_states() {
    let circle = r#""1": (from: "A", to: "B"), "2": (from: "B", to: "C"), "3": (from: "C", to: "B")"#;
    let run = machine(HOLDS, circle, "").run();
    assert_eq!(run.at(1.0 / 60.0).0.events().len(), 2);
    let warnings = run.0.stage().library().presets.values().flat_map(Preset::warnings).collect::<Vec<_>>();
    assert!(matches!(&warnings[..], [only] if only.message.ends_with("B to C to B")), "{warnings:?}");
}

#[test]
fn each_condition_comes_true_when_it_should() {
    let script = format!(
        r#"Wait(1.0), Throw(to: (-3.0, 0.0)), Wait(1.0), Teleport(to: (10.0, 0.0)), Wait(2.0),
        Shoot(at: (0.0, 1.0)), Wait(1.0), {LEAVE}"#
    );
    for (condition, time) in [
        ("AtLeast(Suspicious)", 1.0),
        ("AtLeast(Lost)", 3.11),
        ("Exactly(Lost)", 5.5),
        ("Meter(0.72)", 2.8),
        ("Sensed(sense: Sight)", 2.0),
        (r#"Heard(kind: "bottle")"#, 1.0),
        ("Evidence", 2.0),
        ("DirectEvidence", 3.11),
        ("Danger(at_least: 0.9)", 4.0),
        ("HasTarget", 3.11),
        (r#"InState(seconds: "patience")"#, 2.5),
        ("InState(seconds: 3.0, hold: Sensed(sense: Sight))", 8.0),
        ("All([HasTarget, Unseen(2.0)])", 7.0),
        ("All([HasTarget, LostFor(2.0)])", 7.0),
        ("All([HasTarget, Not(Tracking)])", 10.0),
        ("All([HasTarget, Not(DirectEvidence(within: 1.5))])", 6.5),
        (r#"Any([Flag("never"), Flag("alarm")])"#, 6.0),
    ] {
        let transition = format!(r#""go": (from: "A", to: "B", when: {condition})"#);
        let scene = machine(HOLDS, &transition, r#"danger: (range: 4.0), parameters: {"patience": 2.5}"#);
        let run = scene.thief((-40.0, 0.0), &script).at(6.0, r#"Flag(flag: "alarm")"#).run();
        // The test runner shows this if the check fails.
        println!("{condition}");
        run.states("gate").is(&[("B", time)]);
    }
}

#[test]
fn a_leash_turns_a_chase_round_and_arriving_ends_the_walk_home() {
    let states = r#""A": (behaviour: Chase, speed: 2.0),
        "B": (behaviour: GoHome, speed: 1.0), "C": (behaviour: Hold)"#;
    let transitions = r#""leash": (from: "A", to: "B", when: FarFromHome(4.0)),
        "home": (from: "B", to: "C", when: Arrived)"#;
    let run = machine(states, transitions, "").walking().thief((12.0, 0.0), r#"Hit("gate")"#).run();
    let states = run.states("gate");
    states.reaches("B", 2.0);
    assert_close(states.time("C") - states.time("B"), 4.3, 0.4);
    assert_place(run.end().position("gate"), (0.0, 0.0), 0.2);
}

#[test]
fn a_state_changes_sight_range_angle_and_fill_rate() {
    let keen = r#""A": (behaviour: Hold, range: Multiply(2.0), half_angle: Add(60.0), fill_rate: Set(0.25))"#;
    machine(keen, "", "").thief((-20.0, 20.0), "").run().awareness("gate").reaches("Detected", 4.0);
}

#[test]
fn only_chasing_and_returning_fire_attack_and_only_some_behaviours_walk() {
    for (behaviour, walks, fights) in [
        ("Hold", false, false),
        ("Stare", false, false),
        ("ReturnFire", false, true),
        ("Chase", true, true),
        ("Investigate", true, false),
        ("CheckSpots", true, false),
        ("GroupSearch", true, false),
    ] {
        let scene = machine(&format!(r#""A": (behaviour: {behaviour})"#), "", "").walking();
        let now = scene.thief((12.0, 0.0), r#"Hit("gate")"#).run().at(4.0);
        assert_eq!(
            (now.position("gate").x > 1.0, now.mind("gate").intent().fight.is_some()),
            (walks, fights),
            "{behaviour}"
        );
    }
}

#[test]
fn a_variant_changes_a_timeout_by_its_parameter() {
    let scene = Scene::new("trooper", 5.0).changed(r#"parameters: {"combat timeout": 1.5}"#);
    scene.thief((-9.0, 0.0), r#"Wait(1.0), Hit("gate")"#).run().states("gate").reaches("Search", 2.5);
}

#[test]
fn entry_actions_raise_and_set_counters_that_conditions_read() {
    let states = r#""A": (behaviour: Hold), "B": (behaviour: Hold, on_entry: [Raise(counter: "n", by: 2.0)]),
        "C": (behaviour: Hold, on_entry: [Set(counter: "n", to: -1.0)])"#;
    let transitions = r#""enough": (from: "A", to: "C", when: Counter(name: "n", at_least: 6.0)),
        "tick": (from: "A", to: "B", when: InState(seconds: 1.0)),
        "tock": (from: "B", to: "A", when: InState(seconds: 1.0))"#;
    let run = machine(states, transitions, "").run();
    run.states("gate").reaches("C", 6.0);
    assert_eq!([3.5, 7.0].map(|time| run.at(time).mind("gate").counter("n")), [4.0, -1.0]);
}

#[test]
fn curve_graphs_read_counters() {
    let states = r#""A": (behaviour: Hold, on_entry: [Set(counter: "coffee", to: 0.5)])"#;
    let graph = r#"sight: (graph: "g"), graphs: {"g": {"cups": Counter("coffee"), "rate": Output("cups")}}"#;
    machine(states, "", graph).thief((5.0, 0.0), "").run().awareness("gate").reaches("Detected", 2.22);
}

#[test]
fn a_cue_carries_its_cause() {
    let cause_of = |cue: &str, run: Run| {
        let causes = run.events("gate", |event| match event {
            EventKind::Guard(GuardEvent::Cue {
                cue: own,
                cause: Cause::Sensed { sense, metres, .. },
                ..
            }) if own == cue => Some((sense.clone(), *metres)),
            _ => None,
        });
        causes[0].0.clone()
    };
    let sentry = |place, script| Scene::new("sentry", 2.0).thief(place, script).run();
    assert_eq!(cause_of("suspicious", sentry((-6.0, 0.0), r#"Noise(kind: "run")"#)), (Sense::Hearing, 6.0));
    assert_eq!(cause_of("spotted", sentry((9.0, 0.0), "")), (Sense::Sight, 9.0));
}

fn bobbing(preset: &str, hidden: f32) -> Run {
    let script = format!("Wait(0.3), Stance(Prone), Wait({hidden:?}), Stance(Stand), ").repeat(40);
    let cover = "walls: [(points: [(7.0, -3.0), (7.0, 3.0)], height: 0.9)]";
    Scene::new(preset, 25.0).level(cover).thief((8.0, 0.0), &script).run()
}

#[test]
fn a_target_bobbing_behind_cover_causes_no_flicker_and_no_stream_of_barks() {
    for kind in KINDS {
        let run = bobbing(kind, 0.35);
        for story in [run.states("gate"), run.cues("gate")] {
            let names = story.names();
            assert!(
                !names.is_empty() && names.iter().all(|name| story.times(name).len() == 1),
                "{kind}: {names:?}"
            );
        }
    }
}

#[test]
fn a_cue_keeps_its_cooldown_however_often_its_state_is_entered() {
    let run = bobbing("sentry", 1.0);
    let barks = run.cues("gate").times("spotted");
    assert!(run.states("gate").times("Combat").len() > 10);
    let cooldown = preset("sentry").def().cues["spotted"].cooldown;
    assert!(barks.len() > 1 && barks.windows(2).all(|pair| pair[1] - pair[0] > cooldown - 0.02), "{barks:?}");
}
