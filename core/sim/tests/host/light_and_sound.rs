use glam::{Vec2, vec2};

use crate::support::*;

const DOORWAY: &str = r#"
    walls: [(points: [(3, -40), (3, -1)]), (points: [(3, 1), (3, 40)])],
    doors: [(name: "door", from: (3, -1), to: (3, 1))],
"#;

#[test]
fn a_lamp_fades_to_its_rim_and_only_high_walls_shadow_it() {
    let (level, mut fixtures) = level(
        "ambient_light: 0.1, lamps: [(at: (0, 0), radius: 8, brightness: 0.8)],
         walls: [(points: [(2, -1), (2, 1)]), (points: [(-2, -1), (-2, 1)], height: 1.1)]",
    );
    for (point, light) in [((0.0, 0.0), 0.9), ((-4.0, 0.0), 0.5), ((4.0, 0.0), 0.1), ((0.0, 9.0), 0.1)] {
        assert_near(level.light_at(&fixtures, point.into()), light, 1e-6);
    }
    fixtures.lamps[0] = false;
    assert_eq!(level.light_at(&fixtures, Vec2::ZERO), 0.1);
}

#[test]
fn a_joint_and_a_block_each_count_as_one_wall_and_cover_as_none() {
    let (level, fixtures) = level(
        "walls: [
            (points: [(2, -1), (2, 0), (3, 1)]),
            (points: [(5, -1), (9, -1), (9, 1), (5, 1)], closed: true),
            (points: [(11, -1), (11, 1)], height: 1.1),
        ]",
    );
    let count = |x| level.walls_between(&fixtures, Vec2::ZERO, vec2(x, 0.0));
    assert_eq!([1.0, 4.0, 10.0, 12.0].map(count), [0, 1, 2, 2]);
}

#[test]
fn a_closed_door_adds_its_cost_to_a_sound() {
    let (level, mut fixtures) = level(DOORWAY);
    assert_eq!(level.sound_distance(&fixtures, Vec2::ZERO, vec2(6.0, 0.0), 11.0), Some(9.0));
    assert_eq!(level.sound_distance(&fixtures, Vec2::ZERO, vec2(9.0, 0.0), 11.0), None);
    fixtures.doors[0] = true;
    assert_eq!(level.sound_distance(&fixtures, Vec2::ZERO, vec2(9.0, 0.0), 11.0), Some(9.0));
}

#[test]
fn sound_bends_at_a_door_post_and_still_pays_for_the_door() {
    let (level, fixtures) = level(DOORWAY);
    let way = level.sound_distance(&fixtures, vec2(0.0, 5.0), vec2(6.0, 5.0), 30.0);
    assert_near(way.unwrap(), 5.0 + 5.0 + 3.0, 0.05);
}

#[test]
fn sound_goes_round_a_block_and_never_into_a_sealed_room() {
    let (level, fixtures) = level(
        "walls: [
            (points: [(3, -4), (5, -4), (5, 4), (3, 4)], closed: true),
            (points: [(-9, -2), (-5, -2), (-5, 2), (-9, 2), (-9, 0)]),
            (points: [(-9, 0), (-9, -2)]),
        ]",
    );
    assert_near(level.sound_distance(&fixtures, Vec2::ZERO, vec2(8.0, 0.0), 30.0).unwrap(), 12.0, 0.05);
    assert_eq!(level.sound_distance(&fixtures, Vec2::ZERO, vec2(8.0, 0.0), 11.9), None);
    assert_eq!(level.sound_distance(&fixtures, Vec2::ZERO, vec2(-7.0, 0.0), 100.0), None);
}

#[test]
fn a_noise_inside_a_block_comes_out_at_the_nearest_face() {
    let (level, fixtures) = level("walls: [(points: [(3, -4), (5, -4), (5, 4), (3, 4)], closed: true)]");
    for depth in [0.0, 0.001, 0.01, 0.3, 0.9] {
        let (near, far) = (vec2(3.0 + depth, 0.0), vec2(5.0 - depth, 0.0));
        for (from, to) in [(near, Vec2::ZERO), (Vec2::ZERO, near)] {
            assert_near(level.sound_distance(&fixtures, from, to, 30.0).unwrap(), 3.0 + depth, 0.02);
            assert_eq!(level.walls_between(&fixtures, from, to), 0);
        }
        assert_near(level.sound_distance(&fixtures, far, Vec2::ZERO, 30.0).unwrap(), 11.0 + depth, 0.06);
        assert_eq!(level.walls_between(&fixtures, far, Vec2::ZERO), 1);
    }
}

#[test]
fn sound_does_not_go_round_the_outside_of_the_level() {
    let walls =
        ["(points: [(3, 0), (3, TOP)])", "(points: [(3, 0), (4, 0), (4, TOP), (3, TOP)], closed: true)"];
    for (wall, (top, heard)) in
        walls.into_iter().flat_map(|it| [("3", false), ("4", false), ("2.5", true)].map(|top| (it, top)))
    {
        let (level, fixtures) =
            level(&format!("bounds: (min: (0, 0), max: (7, 3)), walls: [{}]", wall.replace("TOP", top)));
        let way = level.sound_distance(&fixtures, vec2(1.5, 1.5), vec2(5.5, 1.5), 30.0);
        assert_eq!(way.is_some(), heard, "{wall} up to {top}");
    }
}

#[test]
fn among_many_pillars_sound_finds_a_far_gap_in_a_wall_and_stops_when_there_is_none() {
    let pillars = String::from_iter((0..60).map(|index| {
        let (x, y) = (index % 10 * 3 + 1, index / 10 * 3 + 1);
        format!("(points: [({x}, {y}), ({}, {y}), ({x}, {})], closed: true),", x + 1, y + 1)
    }));
    for bounds in ["", "bounds: (min: (-1, -1), max: (32, 40)),"] {
        let way = |end: f32| {
            let room = format!(
                "(points: [(0, 20), (0, 0), (31, 0), (31, 20), ({end:?}, 20)]), (points: [(0, 20), (30, 20)])"
            );
            let (level, fixtures) = level(&format!("{bounds} walls: [{pillars} {room}]"));
            level.sound_distance(&fixtures, vec2(0.5, 19.0), vec2(0.5, 35.0), 200.0)
        };
        assert_eq!(way(30.0), None);
        assert_near(way(30.1).unwrap(), vec2(29.5, 1.0).length() + vec2(29.5, 15.0).length(), 0.1);
    }
}
