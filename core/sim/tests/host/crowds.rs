use glam::Vec2;
use lookout_sim::{Recording, Simulation, def::GuardDef};
use proptest::prelude::*;

use crate::{runs::*, support::*};

fn nearest_pair(run: &Simulation) -> f32 {
    let places = Vec::from_iter(run.guards().iter().map(|guard| guard.position()));
    let pairs =
        places.iter().enumerate().flat_map(|(index, a)| places[..index].iter().map(|b| a.distance(*b)));
    pairs.fold(f32::INFINITY, f32::min)
}

/// Runs to the end, and gives the least distance there ever was between two guards.
fn closest_call(run: &mut Simulation) -> f32 {
    let mut least = f32::INFINITY;
    while !run.finished() {
        run.step();
        least = least.min(nearest_pair(run));
    }
    least
}

/// Two guards, each with one place to go to.
fn errands(level: &str, [a_from, a_to, b_from, b_to]: [(f32, f32); 4]) -> f32 {
    let mut run = start(&format!(
        r#"duration: 12, level: ({level}), guards: [
            (name: "a", preset: "watcher", at: {a_from:?}, patrol: [{a_to:?}]),
            (name: "b", preset: "watcher", at: {b_from:?}, patrol: [{b_to:?}]),
        ]"#
    ));
    let least = closest_call(&mut run);
    assert_at(&run, "a", a_to, 0.01);
    assert_at(&run, "b", b_to, 0.01);
    least
}

const DOORWAY: &str = r#"
    walls: [(points: [(0, -20), (0, -0.6)]), (points: [(0, 0.6), (0, 20)])],
    doors: [(name: "door", from: (0, -0.6), to: (0, 0.6))],
"#;

#[test]
fn guards_pass_each_other_without_touching() {
    for (case, level, places) in [
        ("head on", "", [(-5.0, 0.0), (5.0, 0.0), (5.0, 0.0), (-5.0, 0.0)]),
        ("crossing", "", [(-5.0, 0.0), (5.0, 0.0), (0.0, -5.0), (0.0, 5.0)]),
        ("one stands", "", [(-5.0, 0.0), (5.0, 0.0), (0.0, 0.0), (0.0, 0.0)]),
        (
            "along a wall",
            "walls: [(points: [(-9, -0.3), (9, -0.3)])]",
            [(-5.0, 0.0), (5.0, 0.0), (5.0, 0.0), (-5.0, 0.0)],
        ),
        ("into one door", DOORWAY, [(-5.0, 2.0), (5.0, 2.0), (-5.0, -2.0), (5.0, -2.0)]),
        ("both ways through a door", DOORWAY, [(-5.0, 0.0), (5.0, 0.0), (5.0, 0.0), (-5.0, 0.0)]),
        ("both ways round a door post", DOORWAY, [(-5.0, 3.0), (5.0, 3.0), (5.0, 3.0), (-5.0, 3.0)]),
    ] {
        let least = errands(level, places);
        assert!(least >= 0.55, "{case}: {least}");
    }
}

#[test]
fn guards_placed_on_one_spot_step_apart() {
    let guards = ["a", "b", "c"].map(|name| format!(r#"(name: "{name}", preset: "watcher", at: (0, 0)),"#));
    let mut run = start(&format!("duration: 5, guards: [{}]", guards.concat()));
    assert!(nearest_pair(at(&mut run, 5.0)) >= 0.55);
    assert_at(&run, "a", (0.0, 0.0), 0.0);
}

fn alarm(names: impl Iterator<Item = usize>) -> String {
    let guard = |n: usize| {
        format!(
            r#"(name: "g{n}", preset: "dogged", at: ({}, {})),"#,
            -4 - (n / 4) as i32 * 2,
            (n % 4) as i32 * 2 - 3
        )
    };
    format!(
        r#"duration: 25, level: ({DOORWAY}), guards: [{}], timeline: [(time: 0, action: Noise(kind: "gunshot", at: (6, 0)))]"#,
        names.map(guard).collect::<String>()
    )
}

#[test]
fn a_dozen_guards_file_through_a_door_and_come_to_rest_round_one_place() {
    let mut run = start(&alarm(0..12));
    let settled = Vec::from_iter(at(&mut run, 20.0).guards().iter().map(|guard| guard.position()));
    assert!(settled.iter().all(|at| at.distance(Vec2::new(6.0, 0.0)) < 3.0), "{settled:?}");
    assert!(nearest_pair(&run) >= 0.55, "{settled:?}");
    assert!(at(&mut run, 25.0).guards().iter().map(|guard| guard.position()).eq(settled));
}

#[test]
fn a_squad_that_makes_for_a_doorway_stops_beside_it() {
    let mut run = start(&alarm(0..4).replace("at: (6, 0)))", "at: (0, 0)))"));
    for at in at(&mut run, 12.0).guards().iter().map(|guard| guard.position()) {
        assert!(at.length() < 3.0 && at.x.abs() > 0.3, "{at}");
    }
}

#[test]
fn two_who_stand_close_together_let_a_third_through_and_go_back() {
    let mut run = start(
        r#"duration: 10, guards: [
            (name: "left", preset: "watcher", at: (0, 0.36)), (name: "right", preset: "watcher", at: (0, -0.36)),
            (name: "third", preset: "watcher", at: (-4, 0), patrol: [(4, 0)])]"#,
    );
    let least = closest_call(&mut run);
    assert!(least > 0.45, "{least}");
    assert_at(&run, "third", (4.0, 0.0), 0.01);
    assert_at(&run, "left", (0.0, 0.36), 0.01);
    assert_at(&run, "right", (0.0, -0.36), 0.01);
}

#[test]
fn the_order_of_guards_in_the_file_changes_nothing() {
    let [forward, backward] = [record(&alarm(0..8)), record(&alarm((0..8).rev()))];
    assert_eq!(forward.events(), backward.events());
    let places =
        |recording: &Recording| Vec::from_iter((0..8).map(|n| place(recording.latest(), &format!("g{n}"))));
    assert_eq!(places(&forward), places(&backward));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn in_a_crowd_nobody_touches_a_wall_outruns_their_speed_or_stalls(
        level in any_level(8.0, 14),
        routes in prop::collection::vec((any_point(9.0), any_point(9.0)), 6),
    ) {
        let mut def = scenario("duration: 20, tick_rate: 30");
        let clear = routes.iter().filter(|(from, _)| clearance(&level, *from, *from) > 0.33);
        def.guards = Vec::from_iter(clear.enumerate().map(|(index, &(from, to))| {
            let mut guard = GuardDef::new(format!("g{index}").into(), "watcher".into(), from.into());
            guard.patrol = vec![to.into(), from.into()];
            guard
        }));
        def.level = level.clone();
        let mut run = Simulation::new(stage(def));
        let mut anchors = Vec::from_iter(run.guards().iter().map(|guard| (guard.position(), 0)));
        while !run.finished() {
            let before = Vec::from_iter(run.guards().iter().map(|guard| guard.position()));
            run.step();
            for ((guard, from), anchor) in run.guards().iter().zip(before).zip(&mut anchors) {
                let to = guard.position();
                prop_assert!(clearance(&level, from, to) > 0.28, "{} from {from} to {to}", guard.name());
                prop_assert!(from.distance(to) * 30.0 < 2.0 * 1.42, "{} from {from} to {to}", guard.name());
                if to.distance(anchor.0) > 0.3 || guard.path().next().is_none() {
                    *anchor = (to, run.tick());
                }
                prop_assert!(run.tick() - anchor.1 < 3 * 30, "{} stalls at {to}", guard.name());
            }
        }
    }
}

#[test]
fn a_guard_that_found_its_post_taken_goes_to_it_once_it_is_free() {
    let mut run = start(
        r#"duration: 12, guards: [
            (name: "a", preset: "watcher", at: (0, 0), patrol: [(0, 0), (40, 0)], stops: [(point: 0, wait: 5)]),
            (name: "b", preset: "watcher", at: (0, 0.1)),
        ]"#,
    );
    (0..4 * 60).for_each(|_| _ = run.step());
    assert!(run.guard("b").unwrap().position().length() > 0.5);
    closest_call(&mut run);
    assert_at(&run, "b", (0.0, 0.1), 0.01);
}
