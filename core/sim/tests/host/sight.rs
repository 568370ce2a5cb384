use glam::{IVec2, Vec2, ivec2, vec2, vec3};
use lookout_sim::{bearing, heading};
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn sight_lines_agree_with_parry(
        def in any_level(30.0, 80),
        rays in prop::collection::vec((any_point(45.0), any_point(20.0), 0.1f32..2.0), 200),
    ) {
        let (level, fixtures) = build(&def);
        for (from, span, height) in rays {
            let line = segment(from, from + span);
            let blocked = def.walls.iter().any(|wall| {
                hit(&line, &segment(wall.points[0], wall.points[1]))
                    .is_some_and(|share| wall.height.is_none_or(|top| 1.7 + (height - 1.7) * share < top))
            });
            prop_assert_eq!(level.is_clear(&fixtures, from.extend(1.7), (from + span).extend(height)), !blocked);
        }
    }

    /// Tile maps put walls and eyes right on the borders of the grid's cells, and lines along them.
    #[test]
    fn sight_lines_on_whole_metres_agree_with_whole_number_geometry(
        walls in prop::collection::vec((-12..12, -12..12, -1..=1, -1..=1, 1..9), 1..25),
        rays in prop::collection::vec((-16..16, -16..16, -1..=1, -2..=2, 1..14), 400),
    ) {
        let ends = |&(x, y, right, up, length): &(i32, i32, i32, i32, i32)| {
            [ivec2(x, y), ivec2(x + right * length, y + up * length)]
        };
        let walls: Vec<_> = walls.iter().map(ends).filter(|[a, b]| a != b).collect();
        let text = walls.iter().map(|[a, b]| format!("(points: [({}, {}), ({}, {})]),", a.x, a.y, b.x, b.y));
        let (level, fixtures) = level(&format!("walls: [{}]", text.collect::<String>()));
        let apart = |[from, to]: [IVec2; 2], [a, b]: [IVec2; 2]| {
            (to - from).perp_dot(a - from).signum() * (to - from).perp_dot(b - from).signum()
        };
        for ray in rays.iter().map(ends) {
            // Touching an end of a wall is blocked, but starting or ending on one is not.
            let blocked = walls.iter().any(|wall| apart(ray, *wall) <= 0 && apart(*wall, ray) < 0);
            let [from, to] = ray.map(|end| end.as_vec2().extend(1.7));
            prop_assert_eq!(level.is_clear(&fixtures, from, to), !blocked, "{:?}", ray);
        }
    }

    #[test]
    fn no_line_slips_through_the_joints_of_a_room(centre in any_point(500.0), eye in any_point(1.0), turn in 0f32..72.0) {
        let corners: Vec<_> = (0..5).map(|index| centre + heading(turn + 72.0 * index as f32) * 4.0).collect();
        let walls = (0..5).map(|index| [corners[index], corners[(index + 1) % 5]])
            .map(|[a, b]| format!("(points: [({:?}, {:?}), ({:?}, {:?})]),", a.x, a.y, b.x, b.y));
        let (level, fixtures) = level(&format!("walls: [{}]", walls.collect::<String>()));
        let eye = centre + eye;
        for corner in corners {
            prop_assert!(!level.is_clear(&fixtures, eye.extend(1.7), (corner + corner - eye).extend(1.7)));
        }
    }

    #[test]
    fn the_outline_of_a_view_agrees_with_sight_lines(
        def in any_level(12.0, 12),
        facing in -180f32..180.0,
        half_angle in 20f32..180.0,
        probes in prop::collection::vec(any_point(14.0), 200),
    ) {
        let (level, fixtures) = build(&def);
        let eye = vec3(0.0, 0.0, 1.7);
        let rim = level.view_outline(&fixtures, eye, facing, half_angle, |_| 12.0);
        let drawn = |point: Vec2| rim.windows(2).any(|it| {
            it[0].perp_dot(point) >= 0.0 && point.perp_dot(it[1]) >= 0.0 && it[0].dot(point) > 0.0
                && (it[1] - it[0]).perp_dot(point - it[0]) >= 0.0
        });
        let seen = |point: Vec2| {
            point.length() <= 12.0
                && bearing(heading(-facing).rotate(point)).abs() <= half_angle
                && level.is_clear(&fixtures, eye, point.extend(1.7))
        };
        for probe in probes {
            let mut around = (0..16).map(|step| probe + heading(22.5 * step as f32) * 0.15);
            prop_assert!(drawn(probe) == seen(probe) || around.any(|near| seen(near) == drawn(probe)), "{probe}");
        }
    }
}

#[test]
fn a_low_wall_hides_someone_crouching_but_not_someone_standing() {
    let (level, fixtures) = level("walls: [(points: [(9, -3), (9, 3)], height: 1.1)]");
    let sees = |height| level.is_clear(&fixtures, vec3(0.0, 0.0, 1.7), vec3(10.0, 0.0, height));
    assert_eq!([1.8, 0.9, 0.3].map(sees), [true, false, false]);
}

#[test]
fn a_low_block_has_a_solid_top() {
    let (level, fixtures) =
        level("walls: [(points: [(2, -2), (8, -2), (8, 2), (2, 2)], height: 1, closed: true)]");
    let sees = |height| level.is_clear(&fixtures, vec3(0.0, 0.0, 1.7), vec3(7.0, 0.0, height));
    assert_eq!([1.1, 0.9].map(sees), [true, false]);
}

#[test]
fn a_ledge_raises_the_floor_and_hides_what_is_back_from_its_edge() {
    let (level, fixtures) = level("ledges: [(points: [(5, -5), (15, -5), (15, 5), (5, 5)], height: 3)]");
    assert_eq!([4.0, 6.0].map(|x| level.floor_at(vec2(x, 0.0))), [0.0, 3.0]);
    let sees = |x| level.is_clear(&fixtures, vec3(0.0, 0.0, 1.7), vec3(x, 0.0, 4.8));
    // The line to a head at 4.8 m clears the edge up to 5 × 3.1 / 1.3 = 11.9 m.
    assert_eq!([11.8, 12.0].map(sees), [true, false]);
}

#[test]
fn smoke_and_closed_doors_block_sight_but_only_doors_stop_a_shot() {
    let (level, mut fixtures) =
        level(r#"smoke: [(at: (5, 0), radius: 2)], doors: [(name: "d", from: (9, -1), to: (9, 1))]"#);
    let (eye, far) = (vec3(0.0, 0.0, 1.7), vec3(12.0, 0.0, 1.7));
    assert!(level.is_clear(&fixtures, eye, vec3(2.9, 0.0, 1.7)));
    assert!(!level.is_clear(&fixtures, eye, vec3(3.1, 0.0, 1.7)));
    assert_eq!(level.first_solid(&fixtures, eye, far).map(|it| it.x), Some(9.0));
    fixtures.smoke[0] = false;
    assert!(!level.is_clear(&fixtures, eye, far));
    fixtures.doors[0] = true;
    assert!(level.is_clear(&fixtures, eye, far));
}

#[test]
fn a_low_wall_shadows_a_croucher_for_as_far_as_similar_triangles_say() {
    let (level, fixtures) = level("walls: [(points: [(9.0, -3.0), (9.0, 3.0)], height: 1.1)]");
    let eye = vec3(0.0, 0.0, 1.7);
    let rim = level.view_outline(&fixtures, eye, 0.0, 60.0, |_| 20.0);
    let corners = level.cover_shadows(&fixtures, eye, &rim, 0.9).concat();
    let shadow = lookout_sim::Rect::around(corners);
    // 9 m × (1.7 - 0.9) / (1.7 - 1.1) is 12 m, where the wall's 3 m has spread to 4 m.
    assert!(
        shadow.min.distance(vec2(9.0, -4.0)) < 0.02 && shadow.max.distance(vec2(12.0, 4.0)) < 0.02,
        "{shadow:?}"
    );
    assert!(level.cover_shadows(&fixtures, eye, &rim, 1.8).is_empty());
}
