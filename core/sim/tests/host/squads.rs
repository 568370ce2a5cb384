//! Squads in tight places: nobody overlaps, jitters or is stuck for good.

use glam::Vec2;
use lookout_sim::{
    RunProblems, Simulation,
    def::{Action, GuardDef, ScenarioDef, TimedAction},
};
use proptest::prelude::*;

use crate::{runs::*, support::*};

/// Two rooms with a passage along the x axis between them, which at no length is a doorway with a door.
fn rooms(width: f32, length: f32) -> String {
    let (x, y) = (length / 2.0, width / 2.0);
    let side = |s: f32| match length > 0.0 {
        true => format!("(points: {:?}),", [(-x, s * 9.0), (-x, s * y), (x, s * y), (x, s * 9.0)]),
        false => format!("(points: {:?}),", [(0.0, s * 9.0), (0.0, s * y)]),
    };
    let door = format!(r#"(name: "door", from: (0, -{y}), to: (0, {y}))"#);
    let doors = if length > 0.0 { "" } else { &door };
    format!("bounds: (min: (-20, -9), max: (20, 9)), walls: [{}{}], doors: [{doors}]", side(1.0), side(-1.0))
}

/// Each guard walks from the first of its places to the second.
fn errands(level: &str, tick_rate: u32, ways: impl IntoIterator<Item = (Vec2, Vec2)>) -> ScenarioDef {
    let mut def = scenario(&format!("duration: 60, tick_rate: {tick_rate}, level: ({level})"));
    def.guards.extend(ways.into_iter().enumerate().map(|(index, (from, to))| {
        let mut guard = GuardDef::new(format!("g{index}").into(), "watcher".into(), from.into());
        guard.patrol = vec![to.into()];
        guard
    }));
    def
}

/// Runs until everyone has been at the end of its errand, and holds every tick to the rules. Gives the seconds taken.
fn walk(def: ScenarioDef) -> Result<f64, String> {
    let (mut run, rate) = (Simulation::new(stage(def.clone())), def.tick_rate);
    let places = |run: &Simulation| Vec::from_iter(run.guards().iter().map(|guard| guard.position()));
    let mut gaits = vec![(Vec2::ZERO, Vec::new()); def.guards.len()];
    let mut goals = Vec::from_iter(def.guards.iter().map(|guard| guard.patrol.first().copied()));
    while goals.iter().any(Option::is_some) {
        let before = places(&run);
        if run.finished() {
            return Err(format!("stuck at {before:?} on the way to {goals:?}"));
        }
        run.step();
        let (now, tick) = (places(&run), run.tick());
        for (index, (&at, (last_step, reversals))) in now.iter().zip(&mut gaits).enumerate() {
            let step = at - before[index];
            if step != Vec2::ZERO {
                reversals.extend((step.dot(*last_step) < 0.0).then_some(tick));
                *last_step = step;
            }
            let broken = [
                (now[..index].iter().any(|other| other.distance(at) < 0.3), "overlaps another"),
                (reversals.iter().filter(|&&then| then + rate >= tick).count() > 3, "jitters"),
                (step != Vec2::ZERO && clearance(&def.level, at, at) < 0.295, "is in a wall"),
                (step.length() * rate as f32 > 2.01, "outruns its speed"),
            ];
            if let Some((_, rule)) = broken.into_iter().find(|(broken, _)| *broken) {
                return Err(format!("g{index} {rule} at {at}, tick {tick}"));
            }
            goals[index].take_if(|goal| at.distance((*goal).into()) < 0.05);
        }
    }
    Ok(run.seconds())
}

/// So many different places in a room, a metre apart or more. The room starts at x = 1.
fn places(count: usize) -> impl Strategy<Value = Vec<Vec2>> {
    let cells = Just(Vec::from_iter(0..20u8)).prop_shuffle();
    (cells, prop::collection::vec(any_point(0.15), count)).prop_map(|(cells, shifts)| {
        let place =
            |cell: u8| Vec2::new(f32::from(cell / 5), f32::from(cell % 5) - 2.0) * 1.3 + Vec2::X * 1.5;
        cells.into_iter().zip(shifts).map(|(cell, shift)| place(cell) + shift).collect()
    })
}

/// So many go east through the passage, and the rest west.
fn streams(length: f32, east: usize, [from, to]: [Vec<Vec2>; 2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    from.into_iter().zip(to).enumerate().map(move |(index, (from, to))| {
        let (beyond, side) = (Vec2::X * length / 2.0, if index < east { 1.0 } else { -1.0 });
        ((from + beyond) * -side, (to + beyond) * side)
    })
}

fn any_rate() -> impl Strategy<Value = u32> {
    prop::sample::select(vec![20, 30, 60])
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn a_squad_files_through_a_doorway(width in 0.65..1.5f32, rate in any_rate(), ends in [places(8), places(8)]) {
        let seconds = walk(errands(&rooms(width, 0.0), rate, streams(0.0, 8, ends)));
        prop_assert!(seconds.as_ref().is_ok_and(|&seconds| seconds < 25.0), "{seconds:?}");
    }

    #[test]
    fn opposite_streams_share_a_doorway(
        width in 0.65..1.5f32, east in 1..8usize, rate in any_rate(), ends in [places(8), places(8)],
    ) {
        walk(errands(&rooms(width, 0.0), rate, streams(0.0, east, ends))).map_err(TestCaseError::fail)?;
    }

    #[test]
    fn opposite_streams_pass_in_a_corridor(
        width in 1.0..2.0f32, length in 3.0..12.0f32, east in 1..6usize, rate in any_rate(), ends in [places(6), places(6)],
    ) {
        walk(errands(&rooms(width, length), rate, streams(length, east, ends))).map_err(TestCaseError::fail)?;
    }

    #[test]
    fn where_there_is_no_room_to_pass_one_stream_backs_out(
        width in 0.65..0.95f32, length in 1.0..7.0f32, east in 1..6usize, rate in any_rate(), ends in [places(6), places(6)],
    ) {
        walk(errands(&rooms(width, length), rate, streams(length, east, ends))).map_err(TestCaseError::fail)?;
    }

    #[test]
    fn a_crowd_changes_places_along_a_wall(
        order in Just(Vec::from_iter(0..9u8)).prop_shuffle(), off_the_wall in 0.31..0.5f32, rate in any_rate(),
    ) {
        let place = |slot: u8| Vec2::new(f32::from(slot) * 1.5, off_the_wall);
        let ways = (0..).zip(order).map(|(from, to)| (place(from), place(to)));
        walk(errands("walls: [(points: [(-9, 0), (30, 0)])]", rate, ways)).map_err(TestCaseError::fail)?;
    }

    #[test]
    fn a_sentry_in_a_doorway_lets_a_squad_by(width in 0.7..1.3f32, rate in any_rate(), ends in [places(4), places(4)]) {
        let mut def = errands(&rooms(width, 0.0), rate, streams(0.0, 4, ends));
        def.guards.push(GuardDef::new("a sentry".into(), "watcher".into(), [0.1, 0.0]));
        walk(def).map_err(TestCaseError::fail)?;
    }
}

#[test]
fn two_pass_in_a_corridor_of_a_metre_and_neither_backs_out() {
    let (west, east) = (Vec2::new(-8.0, 0.0), Vec2::new(8.0, 0.0));
    // Alone, each would take 8 s and half a turn.
    let seconds = walk(errands(&rooms(1.0, 14.0), 60, [(west, east), (east, west)])).unwrap();
    assert!(seconds < 11.0, "{seconds}");
}

#[test]
fn one_who_wants_into_a_dead_end_lets_the_other_out_first() {
    let level = "walls: [(points: [(0, 0.4), (6, 0.4), (6, -0.4), (0, -0.4)])]";
    let ways = [((-1.0, 0.0), (5.5, 0.0)), ((5.0, 0.0), (-5.0, 2.0))].map(|(a, b)| (a.into(), b.into()));
    walk(errands(level, 30, ways)).unwrap();
}

/// A turret fills the doorway at the origin, and `g0` wants to get from one side of it to the other.
fn past_a_turret(level: &str) -> ScenarioDef {
    let mut def = errands(level, 30, [(Vec2::new(-3.0, 0.0), Vec2::new(3.0, 0.0))]);
    let mut turret = GuardDef::new("turret".into(), "watcher".into(), [0.0, 0.0]);
    turret.pinned = true;
    def.guards.push(turret);
    def
}

#[test]
fn a_pinned_guard_in_a_doorway_sends_the_others_round() {
    let level = "walls: [(points: [(0, -6), (0, -0.5)]), (points: [(0, 0.5), (0, 6)])]";
    // Round an end of the wall is over 13 m, at 2 m/s.
    let seconds = walk(past_a_turret(level)).unwrap();
    assert!((6.5..8.0).contains(&seconds), "{seconds}");
}

#[test]
fn a_pinned_guard_in_the_only_doorway_bars_it_until_he_is_down() {
    let mut def = past_a_turret(&rooms(1.0, 2.0));
    assert!(walk(def.clone()).unwrap_err().starts_with("stuck"));
    let problems = RunProblems::of(&lookout_sim::Recording::complete(stage(def.clone())));
    let problems = format!("{problems:?}");
    assert!(problems.contains("the pinned guard `turret` is in the way"), "{problems}");

    def.timeline.push(TimedAction::new(5.0, Action::TakeDown("turret".into())));
    def.layers.push("blind".into());
    let mut run = Simulation::new(stage(def));
    assert!(place(at(&mut run, 5.0), "g0").x < -0.3);
    assert_at(at(&mut run, 9.0), "g0", (3.0, 0.0), 0.01);
}
