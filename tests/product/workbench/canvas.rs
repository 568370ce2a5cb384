use eframe::egui::{Event, Key, Modifiers, OutputCommand, accesskit::Role, vec2};
use egui_kittest::kittest::Queryable;
use lookout_project::Kind;
use lookout_sim::def::{PatrolStyle, ScriptStep};

use super::bench::{Bench, ron};
use crate::driver::CTRL;

const GATE: &str = r#"guards: [(name: "gate", preset: "sentry", at: (-10, 0))],"#;
const STORY: &str = r#"
    guards: [(name: "gate", preset: "sentry", at: (-10, 0)), (name: "gate2", preset: "sentry", at: (-10, 6))],
    targets: [(name: "player", at: (10, 0), script: [Wait(1), Hit("gate"), OpenDoor("back"), Hit("gate2")])],
    timeline: [
        (time: 2, action: Forget(guard: "gate", target: "player")),
        (time: 3, action: SetTeam(who: "gate", team: 2)),
        (time: 4, action: Lamp(lamp: "torch", on: false)),
    ],"#;
const FIXTURES: &str =
    r#"doors: [(name: "back", from: (0, 8), to: (2, 8))], lamps: [(name: "torch", at: (0, -8))]"#;

#[test]
fn each_tool_draws_its_thing_on_the_grid() {
    let mut bench = Bench::new("", "");
    bench.key(Key::W);
    [[-8.1, 6.1], [0.2, 5.9], [0.0, 2.0]].into_iter().for_each(|corner| bench.click_at(corner));
    bench.key(Key::Enter);
    for (key, from, to) in [
        (Key::B, [4.0, 4.0], [6.0, 7.0]),
        (Key::C, [4.0, -2.0], [8.0, -2.0]),
        (Key::E, [10.0, -8.0], [14.0, -4.0]),
        (Key::D, [-5.0, 6.0], [-3.0, 6.0]),
        (Key::S, [-10.0, -6.0], [-7.0, -6.0]),
        (Key::L, [0.0, -6.0], [0.0, -10.0]),
        (Key::U, [16.0, 6.0], [14.0, 6.0]),
    ] {
        bench.key(key);
        bench.drag_ground(from, to);
    }
    let expected = r#"(
        bounds: (min: (-20, -12), max: (20, 12)),
        walls: [
            (points: [(-8, 6), (-5, 6)]),
            (points: [(-3, 6), (0, 6), (0, 2)]),
            (points: [(4, 4), (6, 4), (6, 7), (4, 7)], closed: true),
            (points: [(4, -2), (8, -2)], height: 1.1),
        ],
        doors: [(name: "door", from: (-5, 6), to: (-3, 6))],
        ledges: [(points: [(10, -8), (14, -8), (14, -4), (10, -4)])],
        smoke: [(name: "smoke", at: (-10, -6), radius: 3)],
        lamps: [(name: "lamp", at: (0, -6), radius: 4)],
    )"#;
    assert_eq!(bench.def().level, ron(expected));
    let lure = &bench.def().lures[0];
    assert_eq!((lure.at, lure.facing.abs()), ([16.0, 6.0], 180.0));
}

#[test]
fn a_wall_is_reshaped_by_its_corners_and_the_middles_of_its_sides() {
    let mut bench = Bench::new("walls: [(points: [(0, 0), (8, 0)])]", "");
    bench.click_at([2.0, 0.0]);
    assert!(bench.shows("Wall 1"));
    bench.drag_ground([4.0, 0.0], [4.0, 3.0]);
    bench.drag_ground([8.0, 0.0], [9.0, -1.0]);
    assert_eq!(bench.def().level.walls[0].points, [[0.0, 0.0], [4.0, 3.0], [9.0, -1.0]]);
    bench.choose_at(bench.at([0.0, 0.0]), "Remove this corner");
    assert_eq!(bench.def().level.walls[0].points, [[4.0, 3.0], [9.0, -1.0]]);
}

#[test]
fn a_drag_is_one_undo_step_and_escape_takes_it_back() {
    let mut bench = Bench::new("", GATE);
    let before = bench.text(Kind::Scenario, "bench");
    let (from, to) = (bench.at([-10.0, 0.0]), bench.at([-4.0, 3.0]));
    bench.hold_and_move(from, to);
    assert_eq!(bench.def().guards[0].at, [-4.0, 3.0]);
    bench.key(Key::Escape);
    bench.pointer(to, false);
    assert_eq!((bench.text(Kind::Scenario, "bench"), bench.undo_label()), (before.clone(), None));

    bench.drag(from, to);
    assert_eq!(bench.undo_label(), Some("Move guard"));
    bench.press(CTRL, Key::Z);
    assert_eq!((bench.text(Kind::Scenario, "bench"), bench.undo_label()), (before, None));
}

#[test]
fn a_patrol_keeps_its_stops_with_their_points() {
    let mut bench = Bench::new("", GATE);
    bench.key(Key::R);
    bench.click_at([-10.0, 0.0]);
    bench.click_at([-4.0, 0.0]);
    bench.drag_ground([-4.0, -6.0], [-4.0, -9.0]);
    bench.key(Key::Enter);
    bench.choose_at(bench.at([-4.0, 0.0]), "Back and forth");
    bench.key(Key::Escape);
    let guard = bench.def().guards.remove(0);
    assert_eq!(guard.patrol, [[-10.0, 0.0], [-4.0, 0.0], [-4.0, -6.0]]);
    assert_eq!(
        (guard.stops, guard.patrol_style),
        (ron("[(point: 2, facing: -90)]"), PatrolStyle::BackAndForth)
    );

    bench.click_at([-4.0, 0.0]);
    bench.key(Key::Delete);
    assert_eq!(bench.def().guards[0].stops, ron::<Vec<_>>("[(point: 1, facing: -90)]"));
}

#[test]
fn a_route_is_drawn_point_by_point_each_with_its_gait() {
    let mut bench = Bench::new("", "");
    bench.key(Key::T);
    bench.click_at([0.0, 0.0]);
    bench.key(Key::R);
    bench.click_at([6.0, 0.0]);
    bench.click("Gait of new moves");
    bench.click("Run");
    bench.click_at([6.0, 6.0]);
    let expected: Vec<ScriptStep> = ron("[Move(to: (6, 0)), Move(to: (6, 6), gait: Run)]");
    assert_eq!(bench.def().targets[0].script, expected);
}

#[test]
fn the_handles_of_a_cone_and_a_relay_edit_the_preset() {
    let mut bench = Bench::new("", &GATE.replace("sentry", "camp-sentry"));
    let preset = |bench: &Bench| {
        let document = bench.session().document();
        let resolved = document.preset(&document.find(Kind::Preset, "camp-sentry").unwrap());
        resolved.value.as_ref().unwrap().def().clone()
    };
    let before = bench.text(Kind::Scenario, "bench");
    bench.click_at([-10.0, 0.0]);
    assert!(bench.shows("The guard's preset"));
    bench.drag_ground([5.0, 0.0], [10.0, 0.0]);
    let (edge, narrower) = (bench.beside([-10.0, 0.0], vec2(0.0, -90.0)), bench.at([-5.0, 5.0]));
    bench.drag(edge, narrower);
    let relay = lookout_sim::heading(12.0) * 15.0;
    bench.drag_ground([relay.x - 10.0, relay.y], [-2.0, 0.0]);

    let def = preset(&bench);
    assert_eq!((def.sight.range, def.sight.keep_range, def.sight.half_angle), (20.0, 20.0, 45.0));
    assert_eq!(Vec::from_iter(def.relays.values().map(|relay| relay.radius)), [8.0]);
    assert_eq!(bench.text(Kind::Scenario, "bench"), before);
}

#[test]
fn later_in_the_run_it_is_the_start_that_moves() {
    let mut bench = Bench::new("", r#"targets: [(name: "player", at: (0, 0), script: [Move(to: (8, 0))])]"#);
    bench.scrub_to(2.0);
    bench.click_at([4.0, 0.0]);
    bench.point_at([0.0, 9.0]);
    assert!(bench.shows("You are editing its start"));
    bench.drag_ground([0.0, 0.0], [0.0, 6.0]);
    assert_eq!((bench.def().targets[0].at, bench.session().moment().unwrap().tick()), ([0.0, 6.0], 120));
}

#[test]
fn a_box_picks_several_things_to_move_copy_and_delete() {
    let mut bench = Bench::new("walls: [(points: [(-12, 2), (-8, 2)]), (points: [(0, 9), (9, 9)])]", GATE);
    bench.with_keys(Modifiers::SHIFT, |bench| bench.drag_ground([-14.0, 4.0], [-6.0, -2.0]));
    bench.drag_ground([-10.0, 0.0], [-10.0, -4.0]);
    assert_eq!(bench.def().level.walls[0].points, [[-12.0, -2.0], [-8.0, -2.0]]);

    bench.harness.event(Event::Copy);
    bench.harness.step();
    let copied = bench.harness.output().platform_output.commands.iter().find_map(|command| match command {
        OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    });
    bench.point_at([10.0, 1.0]);
    for text in ["not a scenario".to_owned(), copied.unwrap()] {
        bench.harness.event(Event::Paste(text));
        bench.settle();
    }
    bench.press(CTRL, Key::D);
    let guards = |bench: &Bench| {
        Vec::from_iter(bench.def().guards.iter().map(|it| format!("{} {:?}", it.name, it.at)))
    };
    assert_eq!(guards(&bench), ["gate [-10.0, -4.0]", "gate-2 [10.0, 0.0]", "gate-3 [11.0, -1.0]"]);
    assert_eq!(bench.def().level.walls.len(), 4);
    bench.key(Key::Delete);
    assert_eq!((guards(&bench).len(), bench.def().level.walls.len()), (2, 3));
}

#[test]
fn deleting_a_thing_takes_the_steps_and_actions_that_name_it() {
    let mut bench = Bench::new(FIXTURES, STORY);
    for place in [[-10.0, 0.0], [1.0, 8.0], [0.0, -8.0]] {
        bench.click_at(place);
        bench.key(Key::Delete);
    }
    let (def, document) = (bench.def(), bench.session().document());
    assert_eq!(document.diagnostics_of(document.files()), []);
    assert_eq!((&def.targets[0].script, &def.timeline), (&ron(r#"[Wait(1), Hit("gate2")]"#), &Vec::new()));
}

#[test]
fn a_rename_reaches_what_names_it_even_when_typed_through_a_taken_name() {
    let mut bench = Bench::new(FIXTURES, STORY);
    bench.click_at([-10.0, 0.0]);
    bench.harness.get_by_role_and_label(Role::TextInput, "Name").click();
    bench.settle();
    bench.key(Key::End);
    bench.type_text("2");
    assert_eq!(bench.def().guards[0].name, "gate");
    bench.type_text("1");
    bench.key(Key::Enter);
    let expected = Bench::new(FIXTURES, &STORY.replace(r#""gate""#, r#""gate21""#));
    assert_eq!(bench.def(), expected.def());
}

#[test]
fn f_frames_what_is_picked_and_a_drag_of_the_floor_pans() {
    let mut bench = Bench::new("walls: [(points: [(10, 6), (14, 6)])]", "");
    let (centre, before) = (bench.at([0.0, 0.0]), bench.def());
    bench.click_at([11.0, 6.0]);
    bench.key(Key::F);
    bench.survey();
    assert!(bench.at([12.0, 6.0]).distance(centre) < 2.0);
    bench.drag(centre + vec2(0.0, 80.0), centre + vec2(-120.0, 80.0));
    bench.survey();
    assert!(bench.at([12.0, 6.0]).distance(centre - vec2(120.0, 0.0)) < 2.0);
    assert_eq!(bench.def(), before);
}

#[test]
fn the_area_of_a_check_is_moved_and_reshaped_on_the_canvas_once_the_check_is_clicked() {
    let mut bench =
        Bench::new("", &format!("{GATE} checks: [(expect: AreaUnseen(from: (0, 0), to: (6, 4)))]"));
    bench.click_at([3.0, 2.0]);
    assert!(!bench.shows("Opposite corner"), "it is not on show, so it cannot be picked");
    bench.click("Add a pane beside Timeline");
    bench.click("Checks");
    bench.harness.get_all_by_label_contains("no guard").next().unwrap().click();
    bench.settle();
    bench.drag_ground([6.0, 4.0], [8.0, 6.0]);
    bench.drag_ground([3.0, 2.0], [5.0, -1.0]);
    assert_eq!(bench.def().checks, [ron("(expect: AreaUnseen(from: (2, -3), to: (10, 3)))")]);
    assert_eq!(bench.undo_label(), Some("Move area"));
}

#[test]
fn a_new_guard_never_replaces_a_linked_one_which_can_be_taken_over() {
    let maps = tempfile::tempdir().unwrap();
    let map = "<map width='4' height='4' tilewidth='8' tileheight='8'>
        <objectgroup name='People'><object name='sentry' x='16' y='16'><point/></object></objectgroup></map>";
    std::fs::write(maps.path().join("keep.tmx"), map).unwrap();
    let link = format!(
        r#"file: {:?}, guards_from: [(name: "People", preset: "sentry")]"#,
        maps.path().join("keep.tmx")
    );
    let mut bench = Bench::new(&link, "");
    let running = |bench: &Bench| {
        let guards = bench.session().recording().unwrap().stage().def().guards.clone();
        Vec::from_iter(guards.into_iter().map(|guard| (guard.name.to_string(), guard.at)))
    };
    bench.click("Guard tool");
    bench.click_at([-10.0, 0.0]);
    bench.key(Key::V);
    assert_eq!(running(&bench), [("sentry-2".into(), [-10.0, 0.0]), ("sentry".into(), [2.0, -2.0])]);

    bench.choose_at(bench.at([2.0, -2.0]), "Edit the selected guard here");
    bench.drag_ground([2.0, -2.0], [8.0, 4.0]);
    assert_eq!(running(&bench), [("sentry-2".into(), [-10.0, 0.0]), ("sentry".into(), [8.0, 4.0])]);
}

#[test]
fn delete_spares_a_guard_once_a_node_is_selected_instead() {
    let mut bench = Bench::new(FIXTURES, STORY);
    bench.click_at([-10.0, 0.0]);
    bench.click("Logic workspace");
    bench.click("Search node");
    bench.click("Tune workspace");
    bench.point_at([0.0, 0.0]);
    bench.key(Key::Delete);
    assert_eq!(bench.def().guards.len(), 2);

    bench.click_at([-10.0, 0.0]);
    bench.key(Key::Delete);
    bench.click("Logic workspace");
    assert!(bench.def().guards.len() == 1 && bench.shows("Live for gate2"));
}
