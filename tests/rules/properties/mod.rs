//! What holds for every stock preset, in any level and against any script.

mod encounter;
mod errands;
mod facts;
mod tick_rates;

use encounter::{DRAW_WEAPON, Encounter, GUARDS, encounter};
use lookout_project::{Kind, Project};
use lookout_runtime::{Awareness, Cause, Sense};
use lookout_sim::{Event, EventKind, GuardEvent, Simulation};
use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

use crate::fixture::{LEAVE, Run, preset, seeded};

/// Every guard is calm this long after the thief has gone.
const CALM_WITHIN: f64 = 150.0;

/// Tries a few encounters on each stock preset, and other ones on the next.
fn for_every_preset(mut check: impl FnMut(&str, &Encounter)) {
    let mut runner = TestRunner::new(seeded(cases()));
    for preset in Project::stock(crate::fixture::stock()).document().available(Kind::Preset) {
        for _ in 0..cases() {
            let encounter = encounter().new_tree(&mut runner).unwrap().current();
            // The test runner shows this if the check fails.
            println!("{preset}: {encounter:?}");
            check(preset.name(), &encounter);
        }
    }
}

/// The same without those that are always aware, which knowingly cheat and never calm down.
fn for_every_fair_preset(mut check: impl FnMut(&str, &Encounter)) {
    for_every_preset(|name, encounter| {
        if !preset(name).def().memory.always_aware {
            check(name, encounter);
        }
    });
}

/// `PROPTEST_CASES` asks for a longer hunt.
fn cases() -> u32 {
    std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(3)
}

fn guard_events(run: &Run) -> Vec<&Event> {
    run.0.events().iter().filter(|event| GUARDS.contains(&event.who.as_str())).collect()
}

/// Where every guard stands and looks, and what it knows and wants, at every tick.
fn trace(run: &Run) -> Vec<impl PartialEq + std::fmt::Debug + use<>> {
    let mut trace = Vec::new();
    run.replay(|now| {
        trace.extend(GUARDS.map(|guard| now.mind(guard)).map(|mind| {
            (now.0.tick(), mind.pose(), mind.state().clone(), mind.intent(), Vec::from_iter(mind.memories()))
        }))
    });
    trace
}

#[track_caller]
fn assert_same_guards(one: &Run, other: &Run) {
    trace(one).into_iter().zip(trace(other)).for_each(|(one, other)| assert_eq!(one, other));
    assert_eq!(guard_events(one), guard_events(other));
}

fn is_calm(now: &Simulation) -> bool {
    let mut guards = now.world().guards();
    now.world().searches().count() == 0
        && guards.all(|guard| {
            let entry = guard.preset().and_then(|preset| preset.def().machine.entry.as_ref());
            Some(guard.state_key()) == entry && guard.memories().count() == 0 && guard.target().is_none()
        })
}

#[test]
fn what_an_unsensed_target_does_changes_nothing() {
    // A sealed cell beside the level: the thief is near enough to be looked for, but never seen or heard.
    const CELL: &str = "(points: [(12.0, -4.0), (22.0, -4.0), (22.0, 4.0), (12.0, 4.0), (12.0, -4.0)])";
    for_every_fair_preset(|preset, encounter| {
        let ending_with = |unsensed: &str| {
            let script =
                format!("{DRAW_WEAPON}, {}, Wait(1.0), {unsensed}", encounter.script[..3].join(", "));
            let scene = encounter.guarded_by(preset, 20.0, CELL).walking();
            scene.thief(encounter.start, &script).run()
        };
        let sneaking = "Teleport(to: (16.0, 1.0)), Move(to: (18.0, -1.0), gait: Crouch), Stance(Prone)";
        let rampaging = format!(
            r#"{LEAVE}, Noise(kind: "gunshot"), Shoot(at: (-200.0, -120.0)), Move(to: (-90.0, -120.0))"#
        );
        assert_same_guards(&ending_with(sneaking), &ending_with(&rampaging));
    });
}

#[test]
fn a_seen_targets_place_is_where_it_stood_at_the_evaluation_that_saw_it() {
    for_every_preset(|preset, encounter| {
        let mut known = GUARDS.map(|_| None);
        encounter.scene(preset, 15.0).run().replay(|now| {
            let thief = now.0.targets()[0].position().extend(0.0).to_array();
            for (guard, known) in GUARDS.into_iter().zip(&mut known) {
                let memory = now.memory(guard);
                let before = std::mem::replace(known, memory.clone().map(|it| it.last_known));
                let Some(memory) = memory.filter(|it| Some(it.last_known) != before) else { continue };
                assert!(memory.age < 0.04, "{guard}'s place moved unsensed: {memory:?}");
                assert!(memory.sense != Sense::Sight || memory.last_known == thief, "{memory:?}");
            }
        });
    });
}

#[test]
fn a_run_repeats_bit_for_bit_in_whatever_order_its_actors_are_listed() {
    for_every_preset(|preset, encounter| {
        let scene = encounter.scene(preset, 15.0).target(
            "accomplice",
            (3.3, -2.2),
            "script: [Move(to: (-5.5, 6.6))]",
        );
        let run = scene.run();
        assert_same_guards(&run, &scene.run());
        assert_same_guards(&run, &scene.reversed().run());
    });
}

#[test]
fn no_guard_crosses_a_wall_and_all_calm_down_once_the_target_is_gone_for_good() {
    for_every_fair_preset(|preset, encounter| {
        let mut now = Simulation::new(encounter.scene(preset, 600.0).stage());
        let mut last_there = 0.0;
        while last_there == now.seconds() || !is_calm(&now) {
            let before: Vec<_> = now.guards().iter().map(|guard| guard.position()).collect();
            now.step();
            for (guard, from) in now.guards().iter().zip(before) {
                assert!(!encounter.crosses_a_wall(from, guard.position()), "{} at {from}", guard.name());
            }
            if now.targets()[0].position().length() < 100.0 {
                last_there = now.seconds();
            }
            let states = || Vec::from_iter(now.world().guards().map(|guard| guard.state()));
            assert!(now.seconds() < last_there + CALM_WITHIN && !now.finished(), "still in {:?}", states());
        }
    });
}

#[test]
fn a_guard_that_has_calmed_down_detects_again_as_fast_as_the_first_time() {
    let mut compared = 0;
    for_every_fair_preset(|preset, encounter| {
        // The thief pays the same silent visit twice, and in between makes trouble with a hit and a shot.
        let visit = format!(r#"Teleport(to: {:?}), Wait(6.0), {LEAVE}"#, encounter.start);
        // The slowest to calm down is the hunter, who hunts for 75 s and is then wary for 20.
        let script = format!(r#"Wait(1.0), {visit}, Hit("ann"), Shoot(at: (0.0, 0.0)), Wait(99.0), {visit}"#);
        let run = encounter.guarded_by(preset, 113.0, "").thief((-120.0, -120.0), &script).run();
        assert!(is_calm(&run.at(105.9).0));
        for guard in GUARDS {
            let (first, second) = (run.awareness(guard).times("Detected"), run.awareness(guard).since(106.0));
            match first.first().filter(|time| **time < 7.0) {
                Some(time) => {
                    second.reaches("Detected", time + 105.0);
                    compared += 1;
                }
                None => assert!(second.times("Detected").iter().all(|time| *time > 111.9), "{guard}"),
            }
        }
    });
    assert!(compared >= 10, "only {compared} guards detected anyone");
}

#[test]
fn relays_end_and_none_is_handed_on_beyond_its_hop_limit() {
    let mut received = 0;
    for_every_preset(|name, encounter| {
        let script = format!(r#"Hit("ann"), Shoot(at: (0.0, 0.0)), Wait(2.0), {LEAVE}"#);
        let run = encounter.guarded_by(name, 40.0, "").walking().thief(encounter.start, &script).run();
        let relays = preset(name).def().relays.clone();
        for event in guard_events(&run) {
            let seconds = run.0.stage().seconds(event.tick);
            match &event.kind {
                EventKind::Guard(GuardEvent::RelaySent { relay, .. }) => {
                    // A radio call takes its time, and a radio check goes on for ever.
                    let is_regular = relays[relay].on == lookout_runtime::def::Trigger::Regularly;
                    assert!(
                        is_regular || seconds < if name == "soldier" { 6.0 } else { 4.0 },
                        "{relay} at {seconds}"
                    )
                }
                EventKind::Guard(GuardEvent::State {
                    cause: Cause::Told { relay: Some(relay), hops, .. },
                    ..
                }) => {
                    assert!(*hops <= relays[relay].hops, "{event:?}");
                }
                EventKind::Guard(GuardEvent::Awareness { to: Awareness::Detected, .. }) => {
                    assert!(seconds < if name == "soldier" { 6.0 } else { 2.2 }, "{event:?}")
                }
                EventKind::Guard(GuardEvent::RelayReceived { .. }) => received += 1,
                _ => {}
            }
        }
    });
    assert!(received >= 10, "only {received} relays reached anyone");
}
