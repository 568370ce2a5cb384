use std::time::Duration;

use lookout_runtime::*;

use crate::yard::*;

fn crate_at(x: f32) -> OutlinePiece {
    let mut piece = OutlinePiece::new("crate", vec![[x, 0.0, 0.0], [x, 0.0, 200.0], [x + 100.0, 0.0, 200.0]]);
    (piece.closed, piece.height) = (true, Some(110.0));
    piece
}

#[test]
fn a_capture_has_the_outline_that_each_step_had_in_metres() {
    let mut world = yard(Space::new(Up::Y, 100.0).unwrap());
    world.set_outline(vec![crate_at(700.0)]).unwrap();
    world.start_tape(Duration::MAX);
    play(&mut world, 70);
    world.set_outline(vec![crate_at(900.0)]).unwrap();
    play(&mut world, 1);

    let capture = Capture::open(&world.capture().unwrap()).unwrap();
    let piece = |step| capture.frame(step).unwrap().world.outline().pieces()[0].clone();
    assert_eq!(piece(69).points, [[7.0, 0.0, 0.0], [7.0, -2.0, 0.0], [8.0, -2.0, 0.0]]);
    assert_eq!((piece(0).name.as_str(), piece(0).closed, piece(0).height), ("crate", true, Some(1.1)));
    assert_eq!(piece(70).points[0], [9.0, 0.0, 0.0]);
}

#[test]
fn an_outline_changes_no_guard_and_no_save() {
    let (mut plain, mut outlined) = (yard(Space::default()), yard(Space::default()));
    outlined.set_outline(vec![crate_at(2.0)]).unwrap();
    assert_eq!(play(&mut outlined, 60), play(&mut plain, 60));
    assert_eq!(outlined.save(), plain.save());
}

#[test]
fn a_bad_outline_is_refused_and_the_last_one_stays() {
    let mut world = World::new(1);
    world.set_outline(vec![crate_at(2.0)]).unwrap();
    let line = |corners| OutlinePiece::new("", vec![[0.0; 3]; corners]);
    let mut sunken = line(2);
    sunken.height = Some(-1.0);
    for (piece, error) in [
        (line(1), Error::BadOutline),
        (line(Outline::MOST_CORNERS + 1), Error::BadOutline),
        (crate_at(f32::NAN), Error::BadNumber),
        (sunken, Error::BadNumber),
    ] {
        assert_eq!(world.set_outline(vec![piece]), Err(error));
        assert_eq!(world.outline().pieces(), [crate_at(2.0)]);
    }
}
