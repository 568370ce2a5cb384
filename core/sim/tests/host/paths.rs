use std::sync::Arc;

use glam::{Vec2, vec2};
use lookout_sim::{Fixtures, LevelCache, Route, def::LevelDef};
use proptest::prelude::*;

use crate::support::*;

fn route(fields: &str, from: (f32, f32), to: (f32, f32)) -> Route {
    let (level, fixtures) = level(fields);
    level.navigation(&fixtures).route(from.into(), to.into())
}

fn end(route: &Route) -> Vec2 {
    *route.points.last().expect("a route has a start")
}

const WALL: &str = "walls: [(points: [(4, -3), (4, 3)], height: 1)]";
const CELL: &str = "walls: [(points: [(4, -2), (8, -2), (8, 2), (4, 2), (4, -2)])]";

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn routes_keep_off_walls_and_are_as_long_one_way_as_the_other(
        def in any_level(14.0, 50),
        trips in prop::collection::vec((any_point(18.0), any_point(18.0)), 30),
    ) {
        let (level, fixtures) = build(&def);
        let navigation = level.navigation(&fixtures);
        for (from, to) in trips {
            let there = navigation.route(from, to);
            for (index, leg) in there.points.windows(2).enumerate() {
                let least = if index == 0 && clearance(&def, from, from) < 0.33 { 1e-6 } else { 0.29 };
                prop_assert!(clearance(&def, leg[0], leg[1]) >= least, "{there:?}");
            }
            if !there.partial && [from, to].iter().all(|&it| clearance(&def, it, it) > 0.33) {
                let back = navigation.route(to, from);
                prop_assert!(!back.partial && (back.length() - there.length()).abs() < 0.02, "{there:?} {back:?}");
            }
            // A walker plans again from wherever it has got to.
            for leg in there.points[1..].windows(2).filter(|_| !there.partial) {
                for start in [leg[0], leg[0].midpoint(leg[1])] {
                    let again = navigation.route(start, to);
prop_assert!(!again.partial, "{again:?} on {there:?} to {to}");
                }
            }
        }
    }
}

#[test]
fn the_way_round_a_wall_leaves_room_for_a_body() {
    // Two tangents of √(5² − 0.3²) = 4.991 m, and an arc of 2 × (36.87° + 3.44°) at 0.3 m.
    assert_near(route(WALL, (0.0, 0.0), (8.0, 0.0)).length(), 2.0 * 4.991 + 0.422, 0.03);
}

#[test]
fn a_gap_narrower_than_a_body_is_no_way_through() {
    let through = |half: f32| {
        let walls = format!("walls: [(points: [(4, -5), (4, -{half})]), (points: [(4, {half}), (4, 5)])]");
        route(&walls, (0.0, 0.0), (8.0, 0.0)).length()
    };
    assert_eq!(through(0.35), 8.0);
    assert!(through(0.25) > 12.8);
}

#[test]
fn a_goal_against_a_wall_is_reached_on_its_own_side() {
    for (goal, stop) in [(3.9, 3.7), (4.0, 3.7), (4.1, 4.3)] {
        let found = route(WALL, (0.0, 0.0), (goal, 0.0));
        assert!(!found.partial && end(&found).distance(vec2(stop, 0.0)) < 0.01, "{found:?}");
    }
}

#[test]
fn an_unreachable_goal_gives_the_way_to_the_nearest_point() {
    let found = route(CELL, (0.0, 0.0), (7.5, 0.0));
    assert!(found.partial && end(&found).distance(vec2(8.3, 0.0)) < 0.01, "{found:?}");
}

#[test]
fn bounds_and_ledges_end_the_floor() {
    let found = route("bounds: (min: (-5, -5), max: (5, 5))", (0.0, 0.0), (20.0, 0.0));
    assert!(found.partial && end(&found).distance(vec2(4.7, 0.0)) < 0.01, "{found:?}");
    let found = route("ledges: [(points: [(-2, -2), (2, -2), (2, 2), (-2, 2)])]", (0.0, 0.0), (9.0, 0.0));
    assert!(found.partial && end(&found).distance(vec2(1.7, 0.0)) < 0.01, "{found:?}");
}

#[test]
fn without_bounds_the_floor_goes_on() {
    let found = route(WALL, (-900.0, 0.0), (900.0, 0.0));
    assert!(!found.partial && end(&found) == vec2(900.0, 0.0));
    assert_near(found.length(), 1800.0, 0.05);
}

#[test]
fn only_a_locked_door_that_is_closed_bars_the_way() {
    let partial = |door: &str| {
        let walls = "walls: [(points: [(4, 1), (4, 2), (8, 2), (8, -2), (4, -2), (4, -1)])]";
        let fields = format!(r#"{walls}, doors: [(name: "d", from: (4, -1), to: (4, 1), {door})]"#);
        route(&fields, (0.0, 0.0), (6.0, 0.0)).partial
    };
    assert_eq!(["", "locked: true", "locked: true, open: true"].map(partial), [false, true, false]);
}

#[test]
fn the_mesh_is_built_again_only_when_walls_change() {
    let mut cache = LevelCache::default();
    let mut mesh = |fields: String| {
        let def: LevelDef = from_text(&format!("({fields})"));
        cache.level(&def).navigation(&Fixtures::new(&def))
    };
    let first = mesh(WALL.into());
    assert!(Arc::ptr_eq(&first, &mesh(format!("{WALL}, ambient_light: 0.2"))));
    assert!(!Arc::ptr_eq(&first, &mesh(CELL.into())));
}
