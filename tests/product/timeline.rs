//! The timeline, the event list and the baseline.

use eframe::egui::{Key, Modifiers, Pos2, pos2};
use egui_kittest::kittest::Queryable;

use crate::driver::{CTRL, Driver};

/// The place on the ruler at a share of the visible time.
fn on_ruler(editor: &Driver, share: f32) -> Pos2 {
    let track = editor.harness.get_by_label("Timeline scrubber").rect().shrink(4.0);
    pos2(track.left() + share * track.width(), track.top() + 10.0)
}

pub fn scrub(editor: &mut Driver, share: f32) {
    editor.drag(on_ruler(editor, 0.5), on_ruler(editor, share));
}

fn seconds(editor: &Driver) -> f64 {
    editor.session().moment().unwrap().seconds()
}

fn duration(editor: &Driver) -> f64 {
    editor.session().recording().unwrap().latest().seconds()
}

#[test]
fn zooming_in_halves_the_time_across_the_ruler() {
    let mut editor = Driver::stock();
    editor.click("Zoom in on the timeline");
    scrub(&mut editor, 1.0);
    assert!((seconds(&editor) - duration(&editor) / 2.0).abs() < 0.05);
}

#[test]
fn a_click_on_a_mark_goes_to_its_event_and_its_menu_asks_why() {
    let mut editor = Driver::stock();
    editor.harness.get_by_label_contains("Mark: gate spots player").click();
    editor.settle();
    // The stock sentry takes 1.11 s, to within one look and one tick.
    assert!((seconds(&editor) - 1.11).abs() <= 0.1 + 1.0 / 60.0);

    editor.click("Events");
    editor.harness.get_by_label_contains("gate grows suspicious of player").click_secondary();
    editor.settle();
    editor.harness.get_by_label_contains("Why?").click();
    editor.settle();
    assert!(editor.shows("gate is Suspicious of player"));
}

#[test]
fn playing_stays_inside_the_loop() {
    let mut editor = Driver::stock();
    editor.click("Loop");
    editor.press(Modifiers::NONE, Key::Space);
    let mut times = Vec::new();
    for _ in 0..150 {
        editor.harness.step();
        times.push(seconds(&editor));
    }
    assert!(times.iter().all(|time| *time <= 2.0), "a loop reaches 2 s past the playhead");
    assert!(times.windows(2).any(|pair| pair[0] > 1.9 && pair[1] < 0.1));
}

#[test]
fn the_event_list_filters_by_guard_and_by_kind() {
    let mut editor = Driver::stock();
    editor.command("camp-alerted");
    editor.click("Events");
    editor.click("Kind of event");
    editor.click("Relays");
    assert!(editor.shows("picket sends the relay") && !editor.shows("picket grows suspicious"));
    editor.click("Whose events");
    editor.click("cook");
    assert!(editor.shows("cook gets the relay") && !editor.shows("picket sends the relay"));
}

#[test]
fn the_event_list_goes_where_the_playhead_goes() {
    let mut editor = Driver::stock();
    editor.command("camp-alerted");
    editor.click("Events");
    let early = "picket grows suspicious";
    assert!(editor.shows(early));
    editor.press(Modifiers::NONE, Key::End);
    assert!(!editor.shows(early));
    editor.press(Modifiers::NONE, Key::Home);
    assert!(editor.shows(early));
}

#[test]
fn a_pinned_run_says_how_much_later_the_guard_spots() {
    let mut editor = Driver::stock();
    editor.press(CTRL, Key::B);
    assert!(editor.shows("This run is the same"));
    // The meter fills in 2.5 s in place of 1.11 s. Looks come 0.1 s apart, so 1.39 s rounds one way or the other.
    editor.set_number("Fill rate", "0.4");
    assert!(["1.3", "1.4"].iter().any(|by| editor.shows(&format!("gate spots player {by} s later"))));
    assert!(editor.shows("First difference at 0.0"), "the first look already fills the meter less");
    editor.press(CTRL, Key::Z);
    assert!(editor.shows("This run is the same"));
}

#[test]
fn squads_are_listed_by_name_as_in_the_outliner() {
    let scenario = r#"Scenario(format: 1, duration: 1.0, guards: [
        (name: "a", preset: "sentry", at: (0, 0), squad: "west"), (name: "b", preset: "sentry", at: (3, 0), squad: "east")])"#;
    let project = crate::program::folder(&[("yard.scenario.ron", scenario)]);
    let mut editor = Driver::open(project.path());
    editor.press(CTRL, Key::Num4);
    let top = |squad| editor.harness.get_by_label(&format!("Fold {squad}")).rect().top();
    assert!(top("east") < top("west"));
}

#[test]
fn a_teams_variable_is_listed_once_and_can_be_plotted_on_the_timeline() {
    let mut editor = Driver::stock();
    editor.command("soldier-radio");
    editor.command("Variables");
    assert!(!editor.shows("Plot of alerts"));
    editor.click("Plot alerts of Team 1");
    assert!(editor.shows("Plot of alerts"));
}
