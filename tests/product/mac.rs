//! The editor as it is on a Mac's keyboard.

use eframe::egui::{Key, Modifiers, os::OperatingSystem};
use egui_kittest::kittest::Queryable;

use crate::driver::Driver;

fn on_a_mac() -> Driver {
    let mut editor = Driver::stock();
    editor.harness.ctx.set_os(OperatingSystem::Mac);
    editor.settle();
    editor
}

#[test]
fn hints_on_a_mac_say_cmd() {
    let mut editor = on_a_mac();
    assert!(editor.shows("Cmd+P finds any command"));
    editor.command("Mouse and keyboard");
    assert!(editor.harness.query_all_by_label_contains("Cmd+C, Cmd+V").count() > 0);
    assert_eq!(editor.harness.query_all_by_label_contains("Ctrl").count(), 0);
}

#[test]
fn cmd_q_on_a_mac_asks_about_unsaved_edits() {
    let mut editor = on_a_mac();
    editor.set_number("Fill rate", "0.11");
    editor.press(Modifiers::MAC_CMD | Modifiers::COMMAND, Key::Q);
    assert!(editor.shows("Save your changes?"));
}
