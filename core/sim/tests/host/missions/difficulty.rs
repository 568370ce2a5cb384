use glam::Vec2;
use lookout_sim::{
    Stage,
    analysis::Progress,
    mission::{Difficulty, Pinch, RouteKind, Window},
};

use super::{CAMERA, finder, gate, scenario, with_own, won_at};
use crate::{analysis::on_threads, support::assert_near};

/// The camera's cone is 2.3 m wide where the player runs through it.
const CROSSING: f32 = 0.46;

fn window(stage: &Stage) -> Option<Window> {
    finder(stage).window(&Progress::default()).expect("a window or none")
}

fn difficulty(stage: &Stage) -> Difficulty {
    let difficulty = finder(stage).difficulty(&Progress::default()).expect("a difficulty");
    for rated in &difficulty.routes {
        assert_eq!(won_at(stage, &rated.route.script), Some(rated.route.end()), "{:?}", rated.kind);
    }
    difficulty
}

#[test]
fn the_window_is_the_widest_opening_less_the_time_to_get_through_it() {
    let found = window(&gate(20.0, &[[4.0, 5.0], [9.0, 11.0]], "")).unwrap();
    assert_near(found.seconds, 2.0 - CROSSING, 0.2);
    let Some(Pinch::At { place, guards }) = found.pinch else { panic!("{found:?}") };
    assert!((place.x - 12.0).abs() < 1.5 && guards == ["camera"], "{place} {guards:?}");

    assert_eq!(window(&gate(20.0, &[], "")), None);
    let open = window(&gate(20.0, &[[0.0, 20.0]], "")).unwrap();
    assert_eq!((open.seconds, open.pinch), (Window::WIDE_OPEN, None));
    // The camera looks on after the scenario's end, so more time would not help.
    let shut = window(&gate(30.0, &[[4.0, 6.0]], "")).unwrap();
    assert!(matches!(shut.pinch, Some(Pinch::At { .. })), "{shut:?}");
    let hurried = window(&gate(6.0, &[[0.0, 6.0]], "")).unwrap();
    assert_eq!(hurried.pinch, Some(Pinch::Clock));
    assert_near(hurried.seconds, 6.0 - 4.2, 0.15);
}

#[test]
fn a_wider_opening_suits_more_start_times_and_more_players_with_slips() {
    let every_4_s = |open: f32| {
        let blind =
            Vec::from_iter((0..10_u8).map(|lap| f32::from(lap) * 4.0).map(|at| [at + 0.5, at + 0.5 + open]));
        difficulty(&gate(12.0, &blind, ""))
    };
    let (tight, wide) = (every_4_s(0.8), every_4_s(3.0));
    assert_near(tight.start_times().unwrap(), (0.8 - CROSSING) / 4.0, 0.09);
    assert_near(wide.start_times().unwrap(), (3.0 - CROSSING) / 4.0, 0.12);
    assert!((0.2..0.9).contains(&tight.with_slips().unwrap()), "{:?}", tight.with_slips());
    assert_eq!(wide.with_slips(), Some(1.0));
    let (guard, metres, _) = wide.routes[0].closeness.nearest.clone().unwrap_or_default();
    assert_eq!((guard.as_str(), metres), ("", 0.0), "no way on foot leads to the camera");
}

/// Two rooms, joined by doorways at y = 2 and y = 10, and a third beyond one doorway at y = 6.
fn house(guards: &str) -> std::sync::Arc<Stage> {
    let def = scenario(&format!(
        r#"duration: 20.0,
        level: (bounds: (min: (0.0, 0.0), max: (28.0, 12.0)), walls: [
            (points: [(8.0, 0.0), (8.0, 1.0)]), (points: [(8.0, 3.0), (8.0, 9.0)]), (points: [(8.0, 11.0), (8.0, 12.0)]),
            (points: [(19.0, 0.0), (19.0, 5.0)]), (points: [(19.0, 7.0), (19.0, 12.0)]),
        ]),
        guards: [{guards}],
        targets: [(name: "player", at: (1.0, 3.0))],
        mission: (goals: [(27.0, 6.0)], prone: false, grid: 1.0)"#
    ));
    with_own(def, CAMERA)
}

fn camera(name: &str, [x, y]: [f32; 2], facing: f32) -> String {
    format!(r#"(name: "{name}", preset: "own", at: ({x:?}, {y:?}), facing: {facing:?}, pinned: true),"#)
}

#[test]
fn each_way_round_is_a_route_and_the_door_that_all_pass_is_a_choke_point() {
    let found = difficulty(&house(&camera("idle", [27.0, 11.0], 90.0)));
    let by_north = |kind| {
        let routes = found.routes.iter().filter(move |rated| rated.kind == kind);
        Vec::from_iter(routes.map(|rated| rated.route.trail.iter().any(|it| it.at.y > 9.0)))
    };
    assert_eq!([by_north(RouteKind::Quickest), by_north(RouteKind::Alternative)], [[false], [true]]);
    assert!(
        matches!(found.choke_points[..], [at] if at.distance(Vec2::new(19.0, 6.0)) <= 2.0),
        "{:?}",
        found.choke_points
    );
    assert!(found.bypass().is_some() && !found.blame[0].makes_a_difference());
    let (guard, metres, _) = found.routes[0].closeness.nearest.clone().unwrap();
    assert!(guard == "idle" && (5.0..6.5).contains(&metres), "{metres}");
}

#[test]
fn blame_falls_on_those_who_cost_time_even_if_another_watches_the_same_door() {
    let guards = camera("south", [11.0, 2.0], 180.0)
        + &camera("twin", [11.5, 2.0], 180.0)
        + &camera("idle", [27.0, 11.0], 90.0);
    let stage = house(&guards);
    let found = on_threads(1, || difficulty(&stage));
    assert_eq!(found, on_threads(3, || difficulty(&stage)));
    let shares =
        Vec::from_iter(found.blame.iter().map(|it| (it.guard.as_str(), it.saves, it.makes_a_difference())));
    assert_eq!(shares[2], ("idle", Some(0.0), false));
    assert!(shares[..2].iter().all(|it| it.1 == Some(0.0) && it.2), "{shares:?}");
    assert_near(found.blame[0].share, 0.5, 0.15);

    let closed = difficulty(&house(&(guards + &camera("keeper", [22.0, 6.0], 180.0))));
    assert!(closed.routes.is_empty());
    let closers = closed.blame.iter().filter(|it| it.closes_the_way).map(|it| it.guard.as_str());
    assert_eq!(Vec::from_iter(closers), ["keeper"]);
}
