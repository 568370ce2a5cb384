use glam::{vec2, vec3};
use lookout_sim::Route;

use crate::{runs::*, support::*};

/// 3 m high, from x = 10 to 20.
const LEDGE: &str = "ledges: [(points: [(10, -5), (20, -5), (20, 5), (10, 5)])]";

fn route(fields: &str, from: (f32, f32), to: (f32, f32)) -> Route {
    let (level, fixtures) = level(fields);
    level.navigation(&fixtures).route(from.into(), to.into())
}

#[test]
fn a_kerb_is_walked_over_and_anything_higher_or_a_pit_is_not() {
    let straight = |fields: String| route(&fields, (0.0, 0.0), (8.0, 0.0)).points.len() == 2;
    let strip = "points: [(3, -3), (5, -3), (5, 3), (3, 3)]";
    for (height, expected) in [(0.15, true), (0.3, true), (0.31, false)] {
        assert_eq!(straight(format!("walls: [(points: [(4, -3), (4, 3)], height: {height})]")), expected);
        assert_eq!(straight(format!("walls: [({strip}, closed: true, height: {height})]")), expected);
        assert_eq!(straight(format!("ledges: [({strip}, height: {height})]")), expected);
    }
    assert!(!straight(format!("walls: [({strip}, closed: true, height: 0)]")));
    assert!(!straight(format!("step_height: 0, ledges: [({strip}, height: 0.15)]")));
    assert!(!straight("windows: [(from: (4, -3), to: (4, 3), sill: 0.1)]".to_owned()));
    let (pavement, _) = level(&format!("walls: [({strip}, closed: true, height: 0.15)]"));
    assert_eq!(pavement.floor_at(vec2(4.0, 0.0)), 0.15);
}

#[test]
fn a_ramp_or_steps_lead_onto_a_ledge_however_they_were_drawn() {
    assert!(route(LEDGE, (0.0, 0.0), (15.0, 0.0)).partial);
    for ends in [
        "from: (4, 0), to: (10, 0)",
        "from: (10, 0), to: (4, 0)",
        "from: (4, 0), to: (13, 0)",
        "from: (4, 0), to: (9.99, 0)",
        "from: (4, 0), to: (10, 0), steps: true",
        "from: (4, -1.5), to: (11, 0.5), steps: true",
    ] {
        let fields = format!("{LEDGE}, ramps: [({ends})]");
        for (from, to) in [((0.0, 0.0), (15.0, 0.0)), ((15.0, 0.0), (0.0, 0.0))] {
            let way = route(&fields, from, to);
            assert!(!way.partial && way.length() < 15.5, "{ends}: {way:?}");
        }
        assert_near(level(&fields).0.floor_at(vec2(7.0, 0.0)), 1.5, 0.2);
    }
}

#[test]
fn a_ramp_is_entered_near_its_foot_and_not_over_its_side() {
    let way = route(&format!("{LEDGE}, ramps: [(from: (4, 0), to: (10, 0))]"), (9.0, 3.0), (15.0, 0.0));
    // It rises 0.5 m in a metre, so its side is under 0.3 m only up to x = 4.7.
    assert!(!way.partial && way.points.iter().any(|point| point.x < 4.7), "{way:?}");
}

#[test]
fn ledges_that_rise_a_step_at_a_time_are_stairs() {
    let stairs = |rise: f32| {
        let ledge = |step: u8| {
            let (x, height) = (f32::from(step), f32::from(step) * rise);
            format!("(points: [({x}, -1), (9, -1), (9, 1), ({x}, 1)], height: {height})")
        };
        route(&format!("ledges: [{}]", [1, 2, 3, 4].map(ledge).join(", ")), (-2.0, 0.0), (7.0, 0.0))
    };
    assert_eq!((stairs(0.25).partial, stairs(0.25).length()), (false, 9.0));
    assert!(stairs(0.4).partial);
}

#[test]
fn a_ramp_hides_what_is_under_its_slope_and_a_window_what_is_under_its_sill() {
    let (level, fixtures) = level(&format!(
        "{LEDGE}, ramps: [(from: (4, 0), to: (10, 0))], windows: [(from: (-3, 0), to: (-1, 0))]"
    ));
    let across = |x: f32, z: f32| level.is_clear(&fixtures, vec3(x, -3.0, z), vec3(x, 3.0, z));
    assert_eq!([across(5.0, 1.0), across(8.0, 1.7), across(8.0, 2.2)], [true, false, true]);
    assert_eq!([across(-2.0, 1.0), across(-2.0, 1.2)], [false, true]);
}

#[test]
fn guards_and_targets_rise_with_the_floor_and_a_take_up_a_ramp_is_not_blocked() {
    let fields = format!(
        r#"duration: 30, level: ({LEDGE}, ramps: [(from: (4, 0), to: (10, 0))]),
        guards: [(name: "gate", preset: "watcher", at: (0, 0), patrol: [(15, 3)])],
        targets: [(name: "player", at: (0, 0), team: 1, script: [Straight(to: (15, 0))])]"#
    );
    let problems = scenario(&fields).problems();
    assert!(problems.iter().all(|it| !it.message.contains("blocked")), "{problems:?}");
    let mut run = start(&fields);
    assert_near(at(&mut run, 3.5).targets()[0].z(), 1.5, 0.06);
    let end = at(&mut run, 30.0);
    assert_at(end, "gate", (15.0, 3.0), 0.1);
    let mind = end.world().guard(end.guards()[0].id()).expect("a guard");
    assert_eq!([end.guards()[0].z(), mind.pose().position[2], end.targets()[0].z()], [3.0; 3]);
}

#[test]
fn a_ramp_that_leads_nowhere_or_straight_up_is_reported() {
    for (ends, expected) in
        [("from: (4, 0), to: (9, 0)", "is level"), ("from: (9, 0), to: (12, 0)", "steeper")]
    {
        let problems = scenario(&format!("duration: 1, level: ({LEDGE}, ramps: [({ends})])")).problems();
        assert!(matches!(&problems[..], [only] if only.message.contains(expected)), "{problems:?}");
    }
}
