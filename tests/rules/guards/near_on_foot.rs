//! Whatever its way of searching, a guard goes by the walk to a place and not by the straight line.

use glam::Vec3;

use crate::fixture::{LEAVE, Run, Scene};

/// Every spot that `gate` set out to check, in order.
fn spots(scene: &Scene, seed: u8) -> Vec<Vec3> {
    let mut spots = Vec::new();
    scene.clone().with(&format!("seed: {seed}")).run().replay(|now| {
        if spots.is_empty() {
            spots.extend(now.mind("gate").spots().map(Vec3::from));
        }
    });
    spots
}

/// A stalker loses the thief 2 m ahead of it.
fn lost_among(walls: &str) -> Scene {
    let scene = Scene::new("stalker", 8.0).walking().thief((2.0, 0.0), &format!("Wait(1.0), {LEAVE}"));
    scene.level(&format!("walls: [{walls}]"))
}

fn furthest(run: &Run) -> f32 {
    let mut furthest = 0.0_f32;
    run.replay(|now| furthest = furthest.max(now.position("gate").length()));
    furthest
}

#[test]
fn a_room_smaller_than_the_search_still_has_three_spots_and_the_one_behind_cover_comes_first() {
    let scene = lost_among(
        "(points: [(-1.0, -2.0), (5.5, -2.0), (5.5, 2.0), (-1.0, 2.0), (-1.0, -2.0)]),
        (points: [(3.5, -1.0), (3.5, 1.0)], height: 1.4)",
    );
    for seed in 0..4 {
        let spots = spots(&scene, seed);
        assert!(spots.len() == 3 && spots[0].x > 3.5, "{spots:?}");
        assert!(spots.iter().all(|spot| (-1.0..5.5).contains(&spot.x) && spot.y.abs() < 2.0), "{spots:?}");
    }
}

#[test]
fn cover_in_its_own_room_comes_before_a_spot_in_the_next_that_is_nearer_in_a_straight_line() {
    let scene = lost_among(
        "(points: [(-30.0, 1.0), (-1.0, 1.0)]), (points: [(0.0, 1.0), (30.0, 1.0)]),
        (points: [(1.0, -2.5), (3.0, -2.5)])",
    );
    for seed in 0..4 {
        let spots = spots(&scene, seed);
        assert!(spots[0].y < -2.5, "{spots:?}");
    }
}

#[test]
fn no_guard_walks_round_a_long_wall_to_check_a_spot_just_behind_it() {
    let corridor = "walls: [(points: [(-50.0, 1.2), (50.0, 1.2)]), (points: [(-50.0, -1.2), (50.0, -1.2)])],
        places: [(name: \"locker\", at: (6.0, 2.0), tags: [\"hiding\"])]";
    for kind in ["stalker", "trooper", "warden", "night-watch"] {
        let scene = Scene::new(kind, 60.0).walking().level(corridor).with("tick_rate: 20");
        let run = scene.thief((5.0, 0.0), &format!("Wait(3.0), {LEAVE}")).run();
        assert!(run.states("gate").has("Search"), "{kind}");
        assert!(furthest(&run) < 20.0, "{kind} went {} m", furthest(&run));
    }
}

#[test]
fn a_group_search_takes_the_cells_on_its_own_side_of_a_wall_before_those_that_lie_nearer_behind_it() {
    let scene =
        Scene::new("warden", 40.0).walking().changed("search: (view_range: 3.0)").with("tick_rate: 20");
    let scene = scene.level("walls: [(points: [(-6.0, 0.5), (22.0, 0.5)])]");
    let mut claims = Vec::new();
    scene.thief((8.0, -0.5), &format!("Wait(1.0), {LEAVE}")).run().replay(|now| {
        let cells = now.0.world().searches().flat_map(|search| search.cells());
        claims.extend(cells.filter(|cell| cell.claimed_by.is_some()).map(|cell| cell.place));
        claims.dedup();
    });
    assert!(claims.len() > 5 && claims[..5].iter().all(|place| place[1] < 0.5), "{claims:?}");
}
