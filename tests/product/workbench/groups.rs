use eframe::egui::{Key, PointerButton, accesskit::Role, vec2};
use egui_kittest::kittest::Queryable;
use lookout_sim::def::GuardDef;

use super::bench::{Bench, ron};
use crate::driver::CTRL;

const PAIR: &str = r#"guards: [
    (name: "gate", preset: "sentry", at: (-4, 0), patrol: [(-4, 0), (0, 0)], stops: [(point: 1, facing: 170)]),
    (name: "yard", preset: "sentry", at: (4, 0), facing: 90),
],"#;

fn roster(bench: &Bench) -> Vec<String> {
    let line = |it: &GuardDef| format!("{} {} {}", it.name, it.preset, it.squad.as_deref().unwrap_or("-"));
    bench.def().guards.iter().map(line).collect()
}

#[test]
fn new_guards_are_named_for_their_preset_and_join_the_chosen_squad() {
    let mut bench = Bench::new("", "");
    bench.click("Guard tool");
    for (row, preset) in [(6.0, "sentry"), (0.0, "warden")] {
        for name in ["Preset of new guards", preset, "Squad of new guards", "New squad"] {
            bench.click(name);
        }
        bench.click_at([-8.0, row]);
        bench.click_at([8.0, row]);
    }
    assert_eq!(
        roster(&bench),
        ["sentry sentry alpha", "sentry-2 sentry alpha", "warden warden bravo", "warden-2 warden bravo"]
    );
}

#[test]
fn guards_in_a_box_get_a_squad_and_a_preset_with_the_mouse_alone() {
    let mut bench = Bench::new("", &PAIR.replace("\n]", r#"(name: "far", preset: "sentry", at: (15, 9))]"#));
    bench.click("Box select tool");
    bench.drag_ground([-7.0, 3.0], [7.0, -3.0]);
    for (menu, choice) in [("Change the squad", "New squad"), ("Change the preset", "trooper")] {
        bench.choose_at(bench.at([4.0, 0.0]), menu);
        bench.click(choice);
    }
    assert_eq!(roster(&bench), ["gate trooper alpha", "yard trooper alpha", "far sentry -"]);
    bench.click_at([15.0, -9.0]);
    bench.choose_at(bench.at([4.0, 0.0]), "Select the squad alpha");
    assert_eq!(bench.session().picked().len(), 2);
}

#[test]
fn all_that_is_selected_turns_as_one_by_its_handle_or_the_menu() {
    let mut bench = Bench::new("walls: [(points: [(-2, -2), (2, 2)])]", PAIR);
    let before = bench.def();
    bench.point_at([9.0, 9.0]);
    bench.press(CTRL, Key::A);
    let (handle, left) = (bench.beside([0.0, 2.0], vec2(0.0, -34.0)), bench.at([-9.0, 0.0]));
    bench.drag(handle, left);
    let expected: Vec<GuardDef> = ron(r#"[
        (name: "gate", preset: "sentry", at: (0, -4), facing: 90, patrol: [(0, -4), (0, 0)], stops: [(point: 1, facing: -100)]),
        (name: "yard", preset: "sentry", at: (0, 4), facing: 180),
    ]"#);
    assert_eq!((bench.def().guards, bench.undo_label()), (expected, Some("Turn them together")));
    assert_eq!(bench.def().level.walls[0].points, [[2.0, -2.0], [-2.0, 2.0]]);

    bench.click_screen(bench.at([0.0, 4.0]), PointerButton::Secondary);
    bench.click("Turn 90° right");
    assert_eq!(bench.def(), before);
}

#[test]
fn a_selected_guard_shows_his_own_settings_with_his_preset_one_click_away() {
    let mut bench = Bench::new("", PAIR);
    let shown = |bench: &Bench| (bench.shows("Patrol style"), bench.shows("Half-angle"));
    bench.click_at([4.0, 0.0]);
    assert_eq!(shown(&bench), (true, false));
    bench.click("The guard's preset");
    assert_eq!(shown(&bench), (false, true));
    bench.harness.get_all_by_role_and_label(Role::Button, "yard").last().unwrap().click();
    bench.settle();
    assert_eq!((shown(&bench), bench.session().guard().unwrap().as_str()), ((true, false), "yard"));
}

#[test]
fn after_selecting_all_the_inspector_edits_each_kind_at_once() {
    let walls = "walls: [(points: [(-9, 5), (9, 5)], height: 1), (points: [(-9, 8), (9, 8)], height: 2)]";
    let mut bench = Bench::new(walls, &PAIR.replace("preset:", r#"squad: "day", preset:"#));
    let select = |bench: &mut Bench, kind: &str| {
        bench.point_at([9.0, -9.0]);
        bench.press(CTRL, Key::A);
        bench.click(&format!("Select only the {kind}"));
    };
    select(&mut bench, "walls");
    bench.set_number("Height", "1.5");
    assert_eq!(Vec::from_iter(bench.def().level.walls.iter().map(|wall| wall.height)), [Some(1.5); 2]);

    select(&mut bench, "guards");
    bench.harness.get_by_role_and_label(Role::TextInput, "Squad").click();
    bench.settle();
    bench.enter("night");
    assert_eq!(roster(&bench), ["gate sentry night", "yard sentry night"]);
}
