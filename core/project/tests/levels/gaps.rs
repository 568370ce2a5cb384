//! Walls that were meant to meet and just miss.

use proptest::prelude::*;

use crate::support::*;

fn messages(objects: &str) -> Vec<String> {
    let map = tmx(&format!("<objectgroup name='Walls'>{objects}</objectgroup>"))
        .replace("width='3' height='2'", "width='9' height='9'");
    Folder::with(&[("a.tmx", &map)]).messages("file: \"a.tmx\"")
}

fn block(x: f32, y: f32, width: f32, height: f32) -> String {
    format!("<object x='{x}' y='{y}' width='{width}' height='{height}'/>")
}

fn line(points: &str) -> String {
    format!("<object><polyline points='{points}'/></object>")
}

#[test]
fn a_hairline_gap_is_named_once_with_its_width_and_place() {
    let found = messages(&(block(0.0, 10.0, 20.0, 10.0) + &block(20.4, 10.0, 20.0, 10.0)));
    let start = "a.scenario.ron:2:15: warning: a hairline gap between walls lets guards see through: 40 mm at (2.02, -";
    assert!(found.len() == 1 && found[0].starts_with(start), "{found:#?}");
}

#[test]
fn a_gap_is_found_in_one_wall_round_a_room_between_lines_and_between_corners() {
    let room = [
        block(0.0, 0.0, 50.0, 5.0),
        block(0.0, 0.0, 5.0, 50.0),
        block(0.0, 45.0, 50.0, 5.0),
        block(45.0, 5.3, 5.0, 44.0),
    ];
    for objects in [
        room.concat(),
        line("0,0 30,0 30,30 0,30 0,0.5"),
        line("0,10 30,10") + &line("15,10.3 15,40"),
        line("0,15 19.7,15") + &block(20.0, 10.0, 10.0, 10.0),
        block(0.0, 0.0, 10.0, 10.0) + &block(10.3, 10.3, 10.0, 10.0),
    ] {
        assert!(messages(&objects).iter().any(|it| it.contains("a hairline gap")), "{objects}");
    }
}

#[test]
fn walls_that_meet_thin_walls_and_small_steps_are_no_gaps() {
    for objects in [
        block(0.0, 0.0, 30.0, 0.5) + &block(0.0, 0.0, 0.5, 30.0) + &block(15.0, 0.0, 0.5, 30.0),
        block(0.0, 0.0, 20.0, 10.0) + &block(19.0, 0.3, 20.0, 10.0),
        block(0.3, 0.3, 10.0, 10.0) + &block(10.3, 10.3, 10.0, 10.0),
        line("0,10 30,10") + &line("15,9.5 15,40"),
        line("0,0 30,0 30,30 0,30 0,0"),
        line("0,15 20.3,15") + &block(20.3, 10.0, 10.0, 10.0),
        line("0,15 20.5,15") + &block(20.0, 10.0, 10.0, 10.0),
        "<object width='20' height='20'><ellipse/></object><object x='15' width='20' height='20'><ellipse/></object>".to_owned(),
    ] {
        assert_eq!(messages(&objects), [""; 0], "{objects}");
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn only_a_gap_of_under_a_seventh_of_a_tile_is_a_hairline(
        gap in prop_oneof![-3.0..-0.05_f32, 0.05..1.4_f32, 1.6..9.0_f32],
        thickness in 1.0..10.0_f32,
        degrees in 0.0..90.0_f32,
    ) {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        let turned = |along: f32| {
            block(20.0 + along * cos, 10.0 + along * sin, 20.0, thickness).replace("/>", &format!(" rotation='{degrees}'/>"))
        };
        let found = messages(&(turned(0.0) + &turned(20.0 + gap)));
        prop_assert_eq!(found.len(), usize::from((0.0..1.5).contains(&gap)), "{:?}", found);
    }
}
