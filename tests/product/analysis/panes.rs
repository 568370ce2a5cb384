use eframe::egui::Key;
use egui_kittest::kittest::Queryable;
use lookout_project::Kind;
use lookout_runtime::Awareness;
use lookout_sim::{EventKind, GuardEvent};

use crate::driver::{CTRL, Driver, new_project};

fn wait_for(driver: &mut Driver, text: &str) {
    driver.wait_until(text, |driver| driver.shows(text));
    driver.settle();
}

fn analysis(mut driver: Driver, tab: &str) -> Driver {
    driver.command("Analysis");
    driver.click(tab);
    driver
}

/// When the preview's guard first detects the player.
fn spotted_at(driver: &Driver) -> f64 {
    let run = driver.session().recording().unwrap();
    let mut events = run.events().iter();
    let event = events.find(|event| {
        matches!(event.kind, EventKind::Guard(GuardEvent::Awareness { to: Awareness::Detected, .. }))
    });
    run.stage().seconds(event.unwrap().tick)
}

#[test]
fn the_card_follows_an_edit_and_overlays_another_guard() {
    let mut driver = Driver::stock();
    driver.set_number("Range", "23");
    driver.command("Card");
    wait_for(&mut driver, "23 m");
    driver.press(CTRL, Key::Z);
    wait_for(&mut driver, "15 m");
    driver.click("Overlay on the card");
    driver.click("Overlay stalker");
    wait_for(&mut driver, "14 m");
    assert!(driver.shows("15 m"));
}

#[test]
fn a_solution_can_be_tried_without_a_change_and_is_applied_as_one_undo_step() {
    let mut driver = analysis(Driver::stock(), "Solve");
    let (text, before) = (driver.text(Kind::Preset, "sentry"), spotted_at(&driver));
    wait_for(&mut driver, "at 0.5 /s");
    driver.click("Try it in the preview");
    assert!((spotted_at(&driver) - 2.0).abs() < 0.12 && !driver.session().has_unsaved());
    driver.click("Map");
    assert_eq!(spotted_at(&driver), before);

    driver.click("Solve");
    driver.click("Apply the value");
    assert!((spotted_at(&driver) - 2.0).abs() < 0.12);
    assert!(driver.text(Kind::Preset, "sentry").contains("fill_rate: 0.5"));
    driver.press(CTRL, Key::Z);
    assert_eq!(driver.text(Kind::Preset, "sentry"), text);
}

#[test]
fn a_click_on_a_point_of_a_sweep_applies_both_its_values_as_one_undo_step() {
    let mut driver = analysis(Driver::stock(), "Sweep");
    let text = driver.text(Kind::Preset, "sentry");
    driver.click("And a second setting");
    driver.set_number("First steps", "3");
    driver.set_number("Second steps", "3");
    driver.click("Run the sweep");
    wait_for(&mut driver, "1.5 /s and 30 m gives");
    driver.harness.get_by_label_contains("1.5 /s and 30 m gives").click();
    driver.settle();
    let edited = driver.text(Kind::Preset, "sentry");
    assert!(edited.contains("fill_rate: 1.5") && edited.contains("range: 30.0"), "{edited}");
    assert!(!driver.shows("has changed since"));
    driver.press(CTRL, Key::Z);
    assert_eq!(driver.text(Kind::Preset, "sentry"), text);
}

#[test]
fn a_map_lies_over_the_preview_until_it_is_hidden_and_saves_as_a_picture() {
    let project = new_project();
    let mut driver = analysis(Driver::open(project.path()), "Map");
    driver.click("Detection");
    wait_for(&mut driver, "of the floor is safe");
    driver.click("Save as PNG…");
    driver.enter("yard");
    assert!(image::open(project.path().join("yard.png")).is_ok());
    driver.click("Sweep");
    assert!(driver.shows("Seconds to detection, standing"));
    driver.click("Hide the map");
    assert!(!driver.shows("Seconds to detection, standing"));
}

#[test]
fn an_old_map_says_so_until_the_new_one_is_there() {
    let mut driver = analysis(Driver::stock(), "Watched");
    let has = |driver: &Driver, title| driver.harness.query_all_by_label(title).next().is_some();
    driver.wait_until("the map", |driver| has(driver, "Share of the patrol watched, standing"));
    driver.harness.get_by_label("Map: crouching").click();
    driver.wait_until("the warning", |driver| {
        has(driver, "Out of date. Share of the patrol watched, standing")
    });
    driver.wait_until("the new map", |driver| has(driver, "Share of the patrol watched, crouching"));
    assert!(!driver.shows("Out of date") && !driver.shows("Coarse draft"));
}
