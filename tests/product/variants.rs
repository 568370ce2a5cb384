//! Variants and layers in the inspector and the table, and the list of problems.

use eframe::egui::Key;
use egui_kittest::kittest::Queryable;
use lookout_project::Kind;
use lookout_runtime::def::PresetDef;

use crate::{
    driver::{CTRL, Driver},
    program::{folder, lookout},
};

pub fn preset(editor: &Driver, name: &str) -> PresetDef {
    let document = editor.session().document();
    document.preset(&document.find(Kind::Preset, name).unwrap()).to_result().unwrap().def().clone()
}

/// It opens on the sentry, its variant `boss` and both stock layers.
fn table(search: &str) -> Driver {
    let mut editor = Driver::stock();
    editor.command("Compare");
    editor.click("Search the table");
    editor.enter(search);
    editor
}

#[test]
fn the_inspector_marks_an_override_and_reverts_it() {
    let mut editor = Driver::stock();
    editor.command("sleepy-sentry");
    assert!(!editor.shows("Reset Range"));
    editor.click("Reset Fill rate");
    assert_eq!(preset(&editor, "sleepy-sentry").meter.fill_rate, 0.9);
    assert!(!editor.text(Kind::Preset, "sleepy-sentry").contains("fill_rate"));
}

#[test]
fn a_layer_reads_in_words_and_is_edited_in_the_inspector() {
    let mut editor = Driver::stock();
    editor.command("easy");
    editor.set_number("Meter: fill rate value", "0.25");
    assert!(editor.text(Kind::Layer, "easy").contains(r#""meter.fill_rate": Multiply(0.25)"#));
}

#[test]
fn the_table_edits_in_place_and_a_parents_change_flows_to_the_next_column() {
    let mut editor = table("sight range");
    editor.set_number("Sight: Range of sentry", "10");
    assert_eq!(preset(&editor, "boss").sight.range, 10.0);
    assert!(
        editor.shows("Sight: Range of easy gives 8 m") && editor.shows("Sight: Range of hard gives 12 m")
    );

    editor.set_number("Sight: Range of boss", "14");
    assert_eq!(["sentry", "boss"].map(|name| preset(&editor, name).sight.range), [10.0, 14.0]);
    editor.click("Reset Sight: Range of boss");
    assert_eq!(preset(&editor, "boss").sight.range, 10.0);
    editor.press(CTRL, Key::Z);
    assert_eq!(preset(&editor, "boss").sight.range, 14.0);
}

#[test]
fn differences_only_leaves_the_rows_in_which_the_chosen_columns_differ() {
    let mut editor = table("meter");
    for column in ["boss", "easy", "hard"] {
        editor.click(&format!("Close the column {column}"));
    }
    for name in ["Columns", "Compare sleepy-sentry", "Differences only"] {
        editor.click(name);
    }
    assert!(editor.shows("Meter: Fill rate of sleepy-sentry") && editor.shows("1 difference"));
    assert!(!editor.shows("Meter: Drain rate of"));
}

#[test]
fn a_layers_column_adds_changes_and_removes_its_change_to_a_setting() {
    let mut editor = table("sight half-angle");
    let before = editor.text(Kind::Layer, "hard");
    editor.click("Kind of change to Sight: Half-angle of hard");
    editor.click("Add");
    editor.set_number("Sight: Half-angle of hard", "120");
    assert!(editor.text(Kind::Layer, "hard").contains(r#""sight.half_angle": Add(120.0)"#));
    assert!(editor.shows("Sight: Half-angle of hard gives 180°"), "the effect stops at the setting's limit");
    editor.click("Kind of change to Sight: Half-angle of hard");
    editor.click("No change");
    assert_eq!(editor.text(Kind::Layer, "hard"), before);
}

#[test]
fn the_editor_lists_what_check_prints_and_a_click_leads_to_the_mending() {
    let variant = r#"Preset(format: 1, extends: "sentry", relays: {"gone": Removed})"#;
    let project = folder(&[("lookout.ron", "Project(format: 1)"), ("mine.preset.ron", variant)]);
    let message = "`relays.gone` is marked as removed, but no parent has it";
    assert!(lookout(&project, "check .").err.contains(&format!("mine.preset.ron:1:47: warning: {message}")));

    let mut editor = Driver::open(project.path());
    editor.command("Problems");
    editor.harness.get_by_label_contains(&message.replace('`', "\"")).click();
    editor.settle();
    editor.click("Drop the override");
    assert!(editor.shows("No problems in this project"));
}

#[test]
fn a_variant_gets_another_parent_even_once_its_own_is_gone() {
    let text = r#"Preset(format: 1, extends: "gone", meter: (fill_rate: 0.3)) // mine"#;
    let folder = folder(&[("porter.preset.ron", text)]);
    let mut editor = Driver::open(&folder.path().join("porter.preset.ron"));
    editor.click("Choose another parent");
    editor.click("stalker");
    assert_eq!(preset(&editor, "porter").sight.range, 14.0);
    editor.click("Change the parent");
    editor.click("sentry");
    assert_eq!(editor.text(Kind::Preset, "porter"), text.replace("gone", "sentry"));
}
