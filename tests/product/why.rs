//! The Why pane, on a scenario and on a game's capture.

use eframe::egui::{Key, Modifiers};

use crate::{
    driver::Driver,
    explain::{COVER, write_capture},
    program::folder,
    timeline::scrub,
};

#[test]
fn a_designer_scrubs_reads_why_changes_the_setting_and_reads_why_not() {
    let folder = folder(&[("cover.scenario.ron", COVER)]);
    let mut editor = Driver::open(&folder.path().join("cover.scenario.ron"));
    editor.press(Modifiers::NONE, Key::F2);
    scrub(&mut editor, 0.9);
    assert!(editor.shows("by their head alone") && editor.shows("gate has player Detected"));

    scrub(&mut editor, 0.2);
    assert!(editor.shows("The 1.1 m wall hides all three body points") && editor.shows("Side view"));

    editor.click("Show stalker's setting Sight: range");
    editor.set_number("Range", "8");
    editor.press(Modifiers::NONE, Key::F2);
    assert!(editor.shows("Out of range (10 of 8 m)") && !editor.shows("wall hides"));
    assert!((editor.session().moment().unwrap().seconds() - 2.0).abs() < 0.05, "the playhead stays put");
}

#[test]
fn a_capture_opens_beside_unsaved_edits_and_closes_again() {
    let folder = folder(&[]);
    let path = folder.path().join("playtest.capture");
    write_capture(&path);
    let mut editor = Driver::stock();
    let scenario = editor.session().scenario().cloned();
    editor.set_number("Range", "8");
    editor.command("Open a capture");
    editor.enter(path.to_str().unwrap());
    assert!(editor.shows("by their head alone"), "it opens at the detection");
    assert_eq!(editor.session().workspace(), lookout::Workspace::Review);
    editor.press(Modifiers::NONE, Key::End);
    assert!(editor.shows("playtest.capture") && editor.shows("Lane of gate"));
    assert!(editor.shows("In range (10 of 18 m)"), "it replays the game's preset, not the edited one");
    assert!(editor.shows("It has a clear line to their head"));

    editor.click("Close the capture");
    assert_eq!(editor.session().scenario(), scenario.as_ref());
    assert!(
        editor.session().has_unsaved() && editor.session().recording().unwrap().stage().capture().is_none()
    );
}
