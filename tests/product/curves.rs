//! Shaping curves with pointer and keyboard.

use eframe::egui::{Event, Key, Modifiers, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use lookout_project::Kind;
use lookout_runtime::def::{Curve, GraphNode};

use crate::{
    driver::{CTRL, Driver},
    variants::preset,
};

/// The inspector on a preset's curve by distance, which the sentry has flat at 1 over its 15 m.
fn inspecting(name: &str) -> Driver {
    let mut editor = Driver::stock().in_logic();
    editor.command(name);
    editor.click("Search settings");
    editor.enter("by distance");
    editor
}

fn curve(editor: &Driver, name: &str) -> Curve {
    let GraphNode::Curve { curve, .. } = &preset(editor, name).graphs["sight"]["by distance"] else {
        panic!()
    };
    curve.clone()
}

fn points(editor: &Driver) -> Vec<[f32; 2]> {
    curve(editor, "sentry").points().unwrap().to_vec()
}

fn place(editor: &Driver, name: &str) -> Pos2 {
    editor.harness.get_all_by_label(name).last().unwrap().rect().center()
}

#[test]
fn a_point_is_added_by_a_click_typed_in_metres_and_deleted_by_a_key() {
    let mut editor = inspecting("sentry");
    let middle = place(&editor, "Curve plot");
    editor.click("Curve plot");
    assert_eq!(points(&editor).len(), 3);
    editor.set_number("Point input", "6 m");
    editor.set_number("Point value", "0.25");
    assert_eq!(points(&editor), [[0.0, 1.0], [0.4, 0.25], [1.0, 1.0]]);

    editor.harness.event(Event::PointerMoved(middle));
    editor.press(Modifiers::NONE, Key::Delete);
    assert_eq!(points(&editor), [[0.0, 1.0], [1.0, 1.0]]);
    for _ in 0..2 {
        editor.press(Modifiers::NONE, Key::Delete);
    }
    assert_eq!(points(&editor).len(), 1, "the last point stays");
}

#[test]
fn a_drag_stops_at_the_next_point_is_one_undo_step_and_escape_cancels_it() {
    let mut editor = inspecting("sentry");
    let (before, first, last) =
        (editor.text(Kind::Preset, "sentry"), place(&editor, "Point 1"), place(&editor, "Point 2"));
    editor.drag(first, last + vec2(10.0, 40.0));
    let [x, y] = points(&editor)[0];
    assert!(x == 1.0 && (0.2..0.8).contains(&y), "({x}, {y})");
    editor.press(CTRL, Key::Z);
    assert_eq!(editor.text(Kind::Preset, "sentry"), before);

    editor.hold_and_move(last, last + vec2(0.0, 40.0));
    assert_ne!(editor.text(Kind::Preset, "sentry"), before);
    editor.press(Modifiers::NONE, Key::Escape);
    editor.pointer(last + vec2(0.0, 40.0), false);
    assert_eq!(editor.text(Kind::Preset, "sentry"), before);
}

#[test]
fn a_curve_keeps_its_ends_as_it_becomes_a_shape_and_its_form_as_it_becomes_points_again() {
    let mut editor = inspecting("sentry");
    editor.click("Point 2");
    editor.set_number("Point value", "0.2");
    editor.click("Kind of curve");
    editor.click("Power");
    editor.set_number("Exponent", "3");
    assert_eq!(curve(&editor, "sentry"), Curve::Power { from: [0.0, 1.0], to: [1.0, 0.2], exponent: 3.0 });
    editor.click("Kind of curve");
    editor.click("Smooth");
    assert!(points(&editor).contains(&[0.5, 0.9]), "1 - 0.8 × 0.5³ is 0.9: {:?}", points(&editor));
}

#[test]
fn a_variants_curve_is_overridden_alone_and_reverts_to_no_override() {
    let mut editor = inspecting("hound");
    let before = editor.text(Kind::Preset, "hound");
    editor.set_number("Point value", "2");
    assert_eq!([curve(&editor, "hound").at(0.0), curve(&editor, "sentry").at(0.0)], [2.0, 1.0]);
    assert!(!editor.text(Kind::Preset, "hound").contains("by angle"));
    editor.click("Reset Curve");
    assert_eq!(editor.text(Kind::Preset, "hound"), before);
}

#[test]
fn the_largest_numbers_can_be_typed_and_taken_back() {
    let mut editor = inspecting("sentry");
    editor.set_number("Point value", "3e38");
    editor.set_number("Point input", "-3e38");
    editor.click("Curve plot");
    assert_eq!((points(&editor).len(), points(&editor)[0][1]), (3, 3e38));
    for _ in 0..3 {
        editor.press(CTRL, Key::Z);
    }
    assert_eq!(points(&editor), [[0.0, 1.0], [1.0, 1.0]]);
}

fn plotting(graph: &str) -> Driver {
    let mut editor = Driver::stock().in_logic();
    editor.command("trooper");
    editor.command("Curves");
    editor.click("Curve graph");
    editor.click(graph);
    editor
}

#[test]
fn the_marker_on_a_heat_map_spells_out_each_factor_and_changes_no_file() {
    let mut editor = plotting("reconsider");
    editor.set_number("Distance at the marker", "4");
    editor.set_number("Angle at the marker", "45");
    assert!(editor.shows("0.6 × 0.75 = 0.45"));

    let plot = editor.harness.get_by_label("Response plot").rect();
    editor.drag(plot.center(), plot.left_bottom() + vec2(-9.0, 9.0));
    assert!(editor.shows("1 × 1 = 1"), "the marker stops at 0 m and 0°");
    assert!(!editor.session().has_unsaved());
}

#[test]
fn the_inputs_that_are_not_on_an_axis_can_be_set() {
    let mut editor = plotting("priority");
    editor.click("Input up the side");
    editor.click("No second input");
    editor.set_number("Distance at the marker", "25");
    assert!(editor.shows("0.9 × 1 × 0.8 × 1 = 0.72"));
    for name in ["Set the other inputs", "Current: Yes", "Large: Yes"] {
        editor.click(name);
    }
    assert!(editor.shows("1 × 0.5 × 0.8 × 1 = 0.4"));
}

#[test]
fn a_danger_graph_shows_the_latest_shot() {
    let project = crate::program::folder(&[(
        "range.scenario.ron",
        r#"Scenario(format: 1, duration: 3.0, guards: [(name: "point", preset: "trooper", at: (0, 0), facing: 180)],
            targets: [(name: "player", at: (10, 3), script: [Wait(1), Shoot(at: (0, 3))])])"#,
    )]);
    let mut editor = Driver::open(project.path()).in_logic();
    editor.command("Show Curves");
    editor.click("Curve graph");
    editor.click("danger");
    assert!(editor.shows("Live once player has fired"));

    // A miss by 3 m of 4 is half way down the curve.
    editor.command("Go to the end");
    let marker = editor.harness.get_by_label_contains("at the marker").value();
    assert_eq!(marker.as_deref(), Some("3 m"));
}

#[test]
fn a_large_graph_has_the_whole_pane_until_its_plot_is_asked_for() {
    let mut editor = Driver::stock().in_logic();
    editor.command("warden");
    editor.command("Show Curves");
    assert!(!editor.shows("Response plot"));
    editor.click("Plot");
    assert!(editor.shows("Response plot"));
}
