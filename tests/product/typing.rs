//! A value that is typed and not yet entered.

use eframe::egui::{Key, Modifiers, ViewportEvent, ViewportId, accesskit::Role};
use egui_kittest::kittest::Queryable;
use lookout_project::Kind;

use crate::driver::{CTRL, Driver, new_project};

fn type_over(editor: &mut Driver, role: Role, name: &str, text: &str) {
    editor.harness.get_all_by_role_and_label(role, name).next().unwrap().click();
    editor.settle();
    editor.press(CTRL, Key::A);
    editor.type_text(text);
}

fn typing_a_fill_rate(mut editor: Driver) -> Driver {
    type_over(&mut editor, Role::SpinButton, "Fill rate", "0.11");
    editor
}

fn has_it(editor: &Driver) -> bool {
    editor.text(Kind::Preset, "sentry").contains("fill_rate: 0.11")
}

#[test]
fn saving_takes_it_along() {
    let folder = new_project();
    let mut editor = typing_a_fill_rate(Driver::open(folder.path()));
    editor.press(CTRL, Key::S);
    let saved = std::fs::read_to_string(folder.path().join("guards/sentry.preset.ron")).unwrap();
    assert!(saved.contains("fill_rate: 0.11") && !editor.session().has_unsaved());
}

#[test]
fn a_click_on_another_preset_enters_it_in_the_first() {
    let mut editor = typing_a_fill_rate(Driver::stock());
    let stalker = editor.text(Kind::Preset, "stalker");
    editor.click("preset stalker");
    assert!(has_it(&editor) && editor.shows("No guard here starts with this preset"));
    assert_eq!(editor.text(Kind::Preset, "stalker"), stalker);
}

#[test]
fn closing_the_window_asks_about_it() {
    let mut editor = typing_a_fill_rate(Driver::stock());
    let window = editor.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    window.events.push(ViewportEvent::Close);
    editor.settle();
    assert!(has_it(&editor) && editor.shows("Save your changes?"));
}

#[test]
fn escape_drops_it() {
    let mut editor = typing_a_fill_rate(Driver::stock());
    editor.press(Modifiers::NONE, Key::Escape);
    assert!(!editor.session().has_unsaved());
}

#[test]
fn a_name_that_is_taken_is_refused_whole_and_with_the_reason() {
    let mut editor = Driver::stock();
    editor.click("gate");
    type_over(&mut editor, Role::TextInput, "Name", "playe");
    editor.type_text("r");
    assert!(editor.shows("That name is taken"));
    editor.press(Modifiers::NONE, Key::Enter);
    assert!(!editor.session().has_unsaved());
}

#[test]
fn escape_puts_back_a_text_that_changes_with_every_key() {
    let mut editor = Driver::stock();
    editor.click("Search settings");
    editor.enter("text");
    type_over(&mut editor, Role::TextInput, "Text", "Oops");
    assert!(editor.text(Kind::Preset, "sentry").contains("Oops"));
    editor.press(Modifiers::NONE, Key::Escape);
    assert!(!editor.session().has_unsaved());
}

#[test]
fn a_rename_in_the_inspector_starts_empty_ends_on_a_click_and_says_why_it_is_refused() {
    let mut editor = Driver::stock();
    editor.click("Search settings");
    editor.enter("text");
    let type_name = |editor: &mut Driver, text: &str| {
        editor.click("Rename suspicious");
        editor.type_text(text);
    };
    type_name(&mut editor, "oops");
    editor.press(Modifiers::NONE, Key::Escape);
    type_name(&mut editor, "spotted");
    editor.press(Modifiers::NONE, Key::Enter);
    assert!(editor.shows("already has something named spotted"));
    editor.press(Modifiers::NONE, Key::Enter);
    type_name(&mut editor, "query");
    editor.click("preset stalker");
    assert!(editor.text(Kind::Preset, "sentry").contains(r#"Cue("query")"#));
}

#[test]
fn a_renamed_guard_stays_selected() {
    let mut editor = Driver::stock().in_logic();
    editor.click("gate");
    type_over(&mut editor, Role::TextInput, "Name", "porter");
    editor.press(Modifiers::NONE, Key::Enter);
    assert!(editor.shows("Live for porter"));
}
