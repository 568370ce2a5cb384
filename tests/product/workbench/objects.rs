use eframe::egui::{Event, Key, PointerButton};
use lookout_project::Kind;
use lookout_sim::def::{Footprint, LevelDef, ObjectKind, Point};

use super::bench::{Bench, ron};
use crate::driver::CTRL;

const WALL: &str = "walls: [(points: [(-10, 0), (10, 0)]), (points: [(14, -8), (14, 8)])]";

fn walls(bench: &Bench) -> Vec<Vec<Point>> {
    bench.def().level.walls.into_iter().map(|wall| wall.points).collect()
}

/// A kind that is added later is tried here too.
#[test]
fn every_kind_of_object_is_placed_picked_moved_inspected_copied_and_saved() {
    let mut bench = Bench::new("", "");
    for kind in ObjectKind::all() {
        let outlines = |bench: &Bench| {
            Vec::from_iter(bench.def().objects_of(kind).into_iter().map(|it| it.figure.outline.into_owned()))
        };
        let noun = kind.noun();
        bench.click(&format!("{}{} tool", noun[..1].to_uppercase(), &noun[1..]));
        let corner = if kind.footprint() == Footprint::Polygon { [8.0, -6.0] } else { [8.0, 0.0] };
        bench.drag_ground([0.0, 0.0], corner);
        bench.key(Key::Escape);
        bench.key(Key::V);
        let [placed] = &outlines(&bench)[..] else { panic!("no {noun} was placed") };

        let grip = if kind.footprint().is_marker() { [0.0, 0.0] } else { [2.0, 0.0] };
        bench.click_at([-15.0, -9.0]);
        bench.click_at(grip);
        assert_eq!(bench.session().picked(), [kind.list().index(0)]);
        let row = if kind.footprint().is_marker() {
            "At"
        } else if kind.footprint().has_two_ends() {
            "From"
        } else {
            "Points"
        };
        assert!(bench.shows(row), "the inspector has no row {row} for a {noun}");

        bench.drag_ground(grip, [grip[0] - 4.0, 3.0]);
        bench.press(CTRL, Key::D);
        let shifted = |x: f32, y: f32| Vec::from_iter(placed.iter().map(|at| [at[0] + x, at[1] + y]));
        assert_eq!(outlines(&bench), [shifted(-4.0, 3.0), shifted(-3.0, 2.0)], "{noun}");

        bench.press(CTRL, Key::S);
        let saved = std::fs::read_to_string(bench.folder.path().join(super::bench::FILE)).unwrap();
        assert_eq!(saved, bench.text(Kind::Scenario, "bench"));
        bench.press(CTRL, Key::A);
        bench.key(Key::Delete);
        assert_eq!(bench.def().objects().count(), 0);
    }
}

#[test]
fn a_door_takes_its_gap_along_its_wall_and_into_another() {
    let mut bench = Bench::new(WALL, "");
    let whole = walls(&bench);
    bench.click("Door tool");
    bench.drag_ground([-6.0, 0.0], [-2.0, 0.0]);
    bench.key(Key::V);
    bench.drag_ground([-4.0, 0.0], [4.0, 0.0]);
    assert_eq!(walls(&bench)[..2], [[[-10.0, 0.0], [2.0, 0.0]], [[6.0, 0.0], [10.0, 0.0]]]);
    bench.drag_ground([6.0, 0.0], [7.0, 0.0]);
    assert_eq!(walls(&bench)[1], [[7.0, 0.0], [10.0, 0.0]]);

    bench.drag_ground([4.5, 0.0], [14.0, 2.0]);
    let door = bench.def().level.doors.remove(0);
    assert_eq!((door.from, door.to), ([14.0, -0.5], [14.0, 4.5]));
    assert_eq!(walls(&bench), [whole[0].clone(), vec![[14.0, -8.0], door.from], vec![door.to, [14.0, 8.0]]]);
    bench.drag_ground([14.0, 2.0], [4.0, 6.0]);
    assert_eq!(walls(&bench), whole);
}

#[test]
fn a_window_cuts_its_wall_which_is_whole_again_once_it_is_deleted() {
    let mut bench = Bench::new(WALL, "");
    let whole = walls(&bench);
    bench.click("Window tool");
    bench.drag_ground([-6.0, 0.0], [-4.0, 0.0]);
    assert_eq!(bench.def().level.windows, [ron("(from: (-6, 0), to: (-4, 0))")]);
    assert_eq!(walls(&bench)[..2], [[[-10.0, 0.0], [-6.0, 0.0]], [[-4.0, 0.0], [10.0, 0.0]]]);
    assert_eq!(bench.def().format, 2);
    bench.key(Key::Delete);
    assert_eq!(walls(&bench), whole);
}

#[test]
fn drawn_steps_lead_a_target_over_a_kerb_and_onto_a_ledge() {
    let mut bench =
        Bench::new("", r#"targets: [(name: "player", at: (-6, 0), script: [Move(to: (10, 0))])]"#);
    for (tool, from, to) in [
        ("Ledge tool", [6.0, -4.0], [14.0, 4.0]),
        ("Kerb tool", [-3.0, -12.0], [-3.0, 12.0]),
        ("Steps tool", [0.0, 0.0], [6.0, 0.0]),
    ] {
        bench.click(tool);
        bench.drag_ground(from, to);
    }
    bench.key(Key::V);
    bench.drag_ground([3.0, -1.0], [3.0, -2.0]);
    let level: LevelDef = ron("(ramps: [(from: (0, 0), to: (6, 0), width: 4, steps: true)])");
    assert_eq!(bench.def().level.ramps, level.ramps);
    let run = bench.session().recording().unwrap();
    let player = &run.latest().targets()[0];
    assert_eq!((player.position().to_array(), player.z(), run.step_ends(0)), ([10.0, 0.0], 3.0, &[480][..]));
}

#[test]
fn typing_a_new_label_takes_up_no_tool() {
    let mut bench = Bench::new("", "");
    bench.click("Label tool");
    bench.click_at([0.0, 0.0]);
    for (key, letter) in [(Key::W, "W"), (Key::A, "a"), (Key::R, "r"), (Key::D, "d")] {
        bench.harness.event(Event::Text(letter.to_owned()));
        bench.key(key);
    }
    bench.key(Key::Enter);
    assert_eq!(bench.def().level.labels, [ron(r#"(text: "Ward", at: (0, 0))"#)]);
    bench.drag_ground([4.0, 4.0], [4.0, 4.5]);
    assert_eq!(bench.def().objects().count(), 1);

    bench.survey();
    for _ in 0..2 {
        let pos = bench.at([0.0, 0.0]);
        bench.harness.event(Event::PointerMoved(pos));
        for pressed in [true, false] {
            let (button, modifiers) = (PointerButton::Primary, Default::default());
            bench.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
        }
    }
    bench.settle();
    bench.type_text("Vault");
    bench.click_at([9.0, 9.0]);
    assert_eq!(bench.def().level.labels[0].text, "Vault");
}
