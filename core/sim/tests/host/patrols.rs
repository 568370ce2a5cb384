use lookout_sim::{EventKind, GuardEvent};

use crate::{runs::*, support::assert_near};

fn guard(more: &str) -> String {
    format!(r#"duration: 40, guards: [(name: "gate", preset: "watcher", at: (0, 0), {more})]"#)
}

/// The patrol points in the order that the guard first comes to them.
fn visits(style: &str) -> Vec<usize> {
    let mut run = start(&guard(&format!("patrol: [(0, 0), (8, 0), (8, 6)], patrol_style: {style}")));
    let mut visits = Vec::new();
    while !run.finished() {
        run.step();
        visits.extend(
            [(0.0, 0.0), (8.0, 0.0), (8.0, 6.0)].iter().position(|&it| place(&run, "gate") == it.into()),
        );
    }
    visits.dedup();
    visits
}

#[test]
fn a_patrol_loops_or_goes_back_and_forth() {
    assert_eq!(visits("Loop")[..7], [0, 1, 2, 0, 1, 2, 0]);
    assert_eq!(visits("BackAndForth")[..7], [0, 1, 2, 1, 0, 1, 2]);
}

#[test]
fn a_guard_waits_at_a_stop_and_looks_where_it_is_told() {
    let mut run = start(&guard("patrol: [(4, 0), (12, 0)], stops: [(point: 0, wait: 3, facing: 90)]"));
    assert_at(at(&mut run, 4.9), "gate", (4.0, 0.0), 0.0);
    assert_near(run.guards()[0].facing(), 90.0, 1e-3);
    // It set out within the first evaluation interval, walked 2 s and waited 3 s.
    assert_at(at(&mut run, 7.0), "gate", (7.85, 0.0), 0.16);
}

#[test]
fn a_guard_turns_no_faster_than_its_preset_allows() {
    let mut run = start(&guard("patrol: [(4, 0), (-4, 0)]"));
    let mut fastest: f32 = 0.0;
    while !run.finished() {
        let before = lookout_sim::heading(run.guards()[0].facing());
        run.step();
        fastest =
            fastest.max(before.angle_to(lookout_sim::heading(run.guards()[0].facing())).abs().to_degrees());
    }
    assert_near(fastest * 60.0, 270.0, 1.0);
}

const BOTTLE: &str = r#"timeline: [(time: 1, action: Noise(kind: "bottle", at: (-5, 0)))]"#;

#[test]
fn a_guard_goes_to_a_noise_and_comes_back_to_its_post_and_facing() {
    let mut run = start(&format!("{}, {BOTTLE}", guard("facing: 45")));
    assert_at(at(&mut run, 4.5), "gate", (-5.0, 0.0), 0.31);
    assert_at(at(&mut run, 12.0), "gate", (0.0, 0.0), 0.11);
    assert_near(run.guards()[0].facing(), 45.0, 1e-3);
}

#[test]
fn a_pinned_guard_never_moves_or_turns() {
    let mut run = start(&format!("{}, {BOTTLE}", guard("facing: 45, pinned: true")));
    assert_eq!(at(&mut run, 4.0).world().guards().next().unwrap().state(), "Look");
    assert_at(&run, "gate", (0.0, 0.0), 0.0);
    assert_eq!(run.guards()[0].facing(), 45.0);
}

#[test]
fn a_patrolling_guard_goes_home_to_where_it_left_its_route() {
    let noise = r#"timeline: [(time: 4, action: Noise(kind: "bottle", at: (8, 5)))]"#;
    let recording = record(&format!("{}, {noise}", guard("patrol: [(4, 0), (30, 0)]")));
    let back = picked(&recording, |kind| {
        matches!(kind, EventKind::Guard(GuardEvent::State { to, .. }) if to == "Patrol").then_some(())
    });
    let mut cursor = lookout_sim::Cursor::default();
    let left = place(cursor.seek(&recording, recording.stage().tick_at(4.0)), "gate");
    assert!(left.x > 7.0);
    assert_at(cursor.seek(&recording, recording.stage().tick_at(back[0].0)), "gate", left.into(), 0.15);
}

#[test]
fn a_guard_that_enters_the_trigger_zone_sets_off_a_lure() {
    let sprung = |facing: f32| {
        let lure = format!(r#"lures: [(name: "decoy", at: (9, 0), facing: {facing}, noise: "bottle")]"#);
        let mut run = start(&format!("{}, {lure}", guard("")));
        while !run.finished() && run.targets()[0].is_present() {
            run.step();
        }
        let kinds = run.events().iter().filter(|event| event.who == "decoy").map(|event| &event.kind);
        matches!(Vec::from_iter(kinds)[..], [EventKind::Lure { .. }, EventKind::Noise { .. }])
            .then(|| place(&run, "gate").x)
    };
    assert_near(sprung(180.0).unwrap(), 7.0, 0.04);
    assert_eq!(sprung(0.0), None);
}
