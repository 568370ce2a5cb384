//! What is reported once a scenario has run: flicker, places that cannot be reached, and deeds from afar.

use lookout_project::{Audit, Auditor, Document, Kind, Project};
use lookout_sim::analysis::Progress;
use proptest::prelude::*;

use crate::support::{assert_begin, project, seeded, stock, warnings};

fn audits(document: &Document, approving: bool) -> Vec<Audit> {
    Auditor::default()
        .audit(document, &document.own(Kind::Scenario), approving, &Progress::default())
        .unwrap()
}

fn in_yard(fields: &str) -> Vec<String> {
    warnings(&[("yard.scenario.ron", &format!("Scenario(format: 1, duration: 6, {fields})"))])
}

#[test]
fn no_stock_scenario_has_a_problem_under_any_stock_layer() {
    let audits = audits(Project::stock(stock()).document(), true);
    assert!(audits.len() > 20 && audits.iter().all(|audit| audit.ran));
    let warnings: Vec<_> = audits.iter().flat_map(|audit| &audit.warnings).collect();
    assert!(warnings.is_empty(), "{warnings:#?}");
}

/// `Watch` and `Glance`, with these conditions for going there and back.
fn fidget(there: &str, back: &str, interval: f32) -> String {
    format!(
        r#"Preset(format: 1, meter: (interval: {interval:?}), machine: (
            states: {{"Watch": (behaviour: Hold), "Glance": (behaviour: Hold)}},
            transitions: {{
                "there": (from: "Watch", to: "Glance", when: {there}),
                "back": (from: "Glance", to: "Watch", when: {back}),
            }},
        ))"#
    )
}

fn watched_by(guards: usize, tick_rate: u32) -> String {
    let guard = |index| format!(r#"(name: "g{index}", preset: "fidget", at: (0, {index})),"#);
    format!(
        r#"Scenario(format: 1, duration: 30, tick_rate: {tick_rate}, guards: [{}],
            targets: [(name: "player", at: (8, 0))])"#,
        String::from_iter((0..guards).map(guard))
    )
}

const SURE: &str = "AtLeast(Detected)";

#[test]
fn a_flicker_is_one_problem_that_names_its_transitions_however_many_guards_have_it() {
    let cases = (1..4usize, prop::sample::select(vec![30, 60, 144]), 0.0..1.5f32, any::<bool>());
    let checked = seeded(8).run(&cases, |(guards, tick_rate, interval, timed)| {
        let back = if timed { "InState(seconds: 0.3)" } else { "Meter(0.9)" };
        let files = [
            ("fidget.preset.ron", fidget(SURE, back, interval)),
            ("yard.scenario.ron", watched_by(guards, tick_rate)),
        ];
        let found = warnings(&files.each_ref().map(|(name, text)| (*name, text.as_str())));
        assert_begin(&found, &["fidget machine.transitions.back: the states `"]);
        for word in ["`Watch`", "`Glance`", "`there`", "`back`", "flicker", "in `yard`"] {
            prop_assert!(found[0].contains(word), "{}", found[0]);
        }
        prop_assert_eq!(found[0].contains(&format!(" and {} more", guards - 1)), guards > 1);
        Ok(())
    });
    checked.unwrap();
}

#[test]
fn states_that_take_turns_by_their_timers_or_last_a_while_do_not_flicker() {
    let [short, long] = ["InState(seconds: 0.4)", "InState(seconds: 2)"];
    for (there, back) in [(short, short), (SURE, long)] {
        let found = warnings(&[
            ("fidget.preset.ron", &fidget(there, back, 0.1)),
            ("yard.scenario.ron", &watched_by(1, 60)),
        ]);
        assert_begin(&found, &[]);
    }
}

#[test]
fn a_flicker_is_placed_in_the_variant_that_brought_it() {
    let restless = r#"Preset(format: 1, extends: "calm",
        machine: (transitions: {"restless": (from: "Glance", to: "Watch", when: Meter(0.9))}))"#;
    let found = warnings(&[
        ("calm.preset.ron", &fidget(SURE, "Exactly(Unknown)", 0.1)),
        ("fidget.preset.ron", restless),
        ("yard.scenario.ron", &watched_by(1, 60)),
    ]);
    assert_begin(&found, &["fidget machine.transitions.restless: the states `Watch` and `Glance` flicker"]);
}

#[test]
fn a_new_flicker_moves_one_outcome_and_an_approved_one_moves_none() {
    let (calm, yard) = (fidget(SURE, "Exactly(Unknown)", 0.1), watched_by(1, 60));
    let (_folder, project) =
        project(&[("fidget.preset.ron", calm.as_bytes()), ("yard.scenario.ron", yard.as_bytes())]);
    let document = project.document();
    let approved = audits(document, true)[0].approve(document);
    let flickering =
        approved.with_text(&document.find(Kind::Preset, "fidget").unwrap(), fidget(SURE, SURE, 0.1));
    let audit = audits(&flickering, false).remove(0);
    assert_eq!((audit.warnings.len(), audit.moved().len()), (1, 1), "{:#?}", audit.moved());

    // Release 1 approved every lap.
    let scenario = audit.scenario.clone();
    let stage = flickering.stage(&scenario, &[], &mut Default::default()).value.unwrap();
    let recording = lookout_sim::Recording::complete(stage);
    let line = |event: &lookout_sim::Event| {
        let time = format!(r#"time: {:.3}, guard: "g0""#, recording.stage().seconds(event.tick));
        match &event.kind {
            lookout_sim::EventKind::Guard(lookout_runtime::EventKind::State { to, .. }) => {
                Some(format!(r#"State({time}, to: "{to}"),"#))
            }
            _ => event.awareness().map(|to| format!(r#"Aware({time}, of: "player", to: {to:?}),"#)),
        }
    };
    let lines: Vec<_> = recording.events().iter().filter_map(line).collect();
    assert!(lines.len() > 250);
    let text = format!("Outcomes(format: 1, runs: [(outcomes: [{}])])", lines.concat());
    let audit = audits(&flickering.with_text(&scenario.outcomes(), text), false).remove(0);
    assert!(audit.is_approved() && audit.moved().is_empty(), "{:#?} {:#?}", audit.errors, audit.moved());
}

/// Two rooms side by side within the bounds, with a pillar in the west one. Between them is a gap of this width.
fn rooms(gap: f32, more: &str) -> String {
    let half = gap / 2.0;
    format!(
        "level: (bounds: (min: (-10, -5), max: (10, 5)), {more} walls: [
            (points: [(0, -5), (0, -{half:?})]), (points: [(0, {half:?}), (0, 5)]),
            (points: [(-9, 2), (-6, 2), (-6, 4), (-9, 4)], closed: true),
        ])"
    )
}

const VAULT: &str = r#"doors: [(name: "vault", from: (0, -1), to: (0, 1), locked: true)],"#;

#[test]
fn a_place_that_cannot_be_reached_is_named_with_what_is_in_the_way() {
    let ledge = "ledges: [(points: [(2, -4), (9, -4), (9, 4), (2, 4)], height: 3)],";
    let checked = seeded(4).run(&(0.0..1.0f32, 0.0..1.0f32), |(x, y)| {
        let east = (3.0 + 5.0 * x, 6.0 * y - 3.0);
        for (level, goal, why) in [
            (rooms(2.0, ""), east, None),
            (rooms(2.0, &VAULT.replace("true", "false")), east, None),
            (rooms(2.0, VAULT), east, Some("the locked door `vault` is in the way")),
            (rooms(0.4, ""), east, Some("the walls leave no gap that is wide enough")),
            (rooms(2.0, ledge), east, Some("it is 3 m up, and no way leads there")),
            (rooms(2.0, ""), (2.8 * x - 8.9, 2.1 + 1.8 * y), Some("it is inside a solid block")),
            (rooms(2.0, ""), (12.0 + x, y), Some("it is outside the level's bounds")),
        ] {
            let found = in_yard(&format!(
                r#"{level}, guards: [(name: "gate", preset: "sentry", at: (-3, 0), patrol: [(-3, 0), {goal:?}, (-3, -3)])],
                targets: [(name: "thief", at: (-5, -3), script: [Wait(0.5), Move(to: {goal:?}, gait: Run)])]"#
            ));
            let starts = [
                "yard guards[0].patrol[1]: `gate` cannot reach its patrol point (",
                "yard targets[0].script[1]: `thief` cannot reach (",
            ];
            assert_begin(&found, if why.is_some() { &starts } else { &[] });
            prop_assert!(found.iter().all(|it| it.ends_with(why.unwrap())), "{:#?}", found);
        }
        Ok(())
    });
    checked.unwrap();
}

#[test]
fn a_move_with_no_way_is_named_although_the_run_ends_first() {
    let thief = |wait: f32| {
        format!(
            r#"targets: [(name: "thief", at: (-9, -3), script: [Wait({wait:?}), Move(to: (5, 0), gait: Crouch)])]"#
        )
    };
    for wait in [0.0, 60.0] {
        let found = in_yard(&format!("{}, {}", rooms(2.0, VAULT), thief(wait)));
        assert_begin(
            &found,
            &["yard targets[0].script[1]: `thief` cannot reach (5, 0): the locked door `vault`"],
        );
        assert_begin(&in_yard(&format!("{}, {}", rooms(2.0, ""), thief(wait))), &[]);
    }
}

#[test]
fn a_patrol_may_go_through_a_locked_door_that_something_opens() {
    let guards = r#"guards: [(name: "gate", preset: "sentry", at: (-3, 0), patrol: [(-3, 0), (5, 0)])]"#;
    let timeline = r#"timeline: [(time: 5, action: OpenDoor("vault"))]"#;
    assert_begin(&in_yard(&format!("{}, {guards}, {timeline}", rooms(2.0, VAULT))), &[]);
}

#[test]
fn a_takedown_or_a_door_is_in_reach_within_two_metres() {
    let checked = seeded(12).run(&(0.5..4.0f32, -0.9..0.9f32), |(metres, aside)| {
        prop_assume!((metres - 2.0).abs() > 0.02);
        let found = in_yard(&format!(
            r#"{}, guards: [(name: "gate", preset: "sentry", at: (-5, -3), pinned: true)],
            targets: [(name: "thief", at: ({:?}, -3), script: [
                Wait(0.2), TakeDown("gate"), Drag("gate"), Drop,
                Teleport(to: (-{metres:?}, {aside:?})), OpenDoor("vault"), CloseDoor("vault"),
            ])]"#,
            rooms(2.0, VAULT),
            -5.0 - metres,
        ));
        let expected = [
            "yard targets[0].script[1]: `thief` takes `gate` down from out of reach at 0.20 s",
            "yard targets[0].script[2]: `thief` takes hold of the body of `gate` from out of reach",
            "yard targets[0].script[5]: `thief` opens `vault` from out of reach",
            "yard targets[0].script[6]: `thief` shuts `vault` from out of reach",
        ];
        assert_begin(&found, if metres > 2.0 { &expected } else { &[] });
        prop_assert!(
            found.iter().all(|it| it.contains(&format!("it is {metres:.1} m away"))),
            "{:#?}",
            found
        );
        Ok(())
    });
    checked.unwrap();
}

#[test]
fn a_takedown_goes_by_where_the_guard_is_by_then_and_not_through_a_wall() {
    let takedown = |guard: &str, thief: &str, wait: f32| {
        in_yard(&format!(
            r#"{}, guards: [(name: "gate", preset: "sentry", {guard})],
            targets: [(name: "thief", at: {thief}, script: [Wait({wait:?}), TakeDown("gate")])]"#,
            rooms(2.0, "")
        ))
    };
    let walks_off = "at: (2, 3), patrol: [(2, 3), (9, 3)]";
    assert_begin(&takedown(walks_off, "(1, 3)", 0.1), &[]);
    assert_begin(
        &takedown(walks_off, "(1, 3)", 3.0),
        &["yard targets[0].script[1]: `thief` takes `gate` down"],
    );
    let found = takedown("at: (0.5, 3)", "(-0.5, 3)", 0.1);
    assert!(found.len() == 1 && found[0].ends_with("a wall or a shut door is between them"), "{found:#?}");
}
