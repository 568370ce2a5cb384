//! Making, saving and reloading files from the editor.

use std::{fs, path::Path};

use eframe::egui::{Key, Modifiers};
use lookout_project::Kind;

use crate::driver::{CTRL, Driver, new_project};

const SENTRY: &str = "guards/sentry.preset.ron";

fn change_on_disk(project: &tempfile::TempDir, from: &str, to: &str) {
    let path = project.path().join(SENTRY);
    let changed = fs::read_to_string(&path).unwrap().replace(from, to);
    // By rename, as most text editors save.
    fs::write(path.with_extension("swap"), changed).unwrap();
    fs::rename(path.with_extension("swap"), path).unwrap();
}

#[test]
fn editing_the_stock_project_offers_a_copy_that_keeps_the_edit_and_the_comments() {
    let (mut editor, folder) = (Driver::stock(), tempfile::tempdir().unwrap());
    let original = editor.text(Kind::Preset, "sentry");
    editor.set_number("Fill rate", "0.5");
    editor.click("Save a copy as my project…");
    editor.enter(folder.path().join("my project").to_str().unwrap());
    let saved = fs::read_to_string(folder.path().join("my project").join(SENTRY)).unwrap();
    assert_eq!(saved, original.replace("fill_rate: 0.9", "fill_rate: 0.5"));
    assert!(!editor.session().has_unsaved());
}

#[test]
fn a_preset_can_be_made_duplicated_renamed_and_deleted() {
    let project = new_project();
    let exists = |name: &str| project.path().join(format!("guards/{name}.preset.ron")).exists();
    let mut editor = Driver::open(project.path());
    editor.press(CTRL, Key::N);
    editor.enter("porter");
    editor.command("Duplicate file");
    editor.enter("usher");
    editor.press(CTRL, Key::S);
    assert!(exists("porter") && exists("usher"));

    editor.command("Rename file");
    editor.enter("../out");
    assert!(editor.shows("A name cannot contain"));
    editor.enter("门卫");
    editor.click("preset porter");
    editor.command("Delete file");
    editor.click("Delete");
    editor.press(CTRL, Key::S);
    assert_eq!([exists("porter"), exists("usher"), exists("门卫")], [false, false, true]);
}

#[test]
fn deleting_a_preset_says_what_uses_it() {
    let mut editor = Driver::stock();
    editor.click("preset trooper");
    editor.command("Delete file");
    assert!(editor.shows("These use it") && editor.shows(" trooper-alert"));
}

#[test]
fn a_file_changed_on_disk_reloads_by_itself_and_can_be_undone() {
    let project = new_project();
    let mut editor = Driver::open(project.path());
    change_on_disk(&project, "fill_rate: 0.9", "fill_rate: 0.25");
    editor.wait_until("the reload", |editor| editor.text(Kind::Preset, "sentry").contains("fill_rate: 0.25"));
    assert!(!editor.session().has_unsaved());
    editor.press(CTRL, Key::Z);
    assert!(editor.text(Kind::Preset, "sentry").contains("fill_rate: 0.9"));
}

#[test]
fn a_project_folder_that_was_replaced_is_still_watched() {
    let place = tempfile::tempdir().unwrap();
    let root = place.path().join("project");
    let write = |folder: &Path, rate: &str| {
        fs::create_dir_all(folder.join("guards")).unwrap();
        fs::write(folder.join("lookout.ron"), "Project(format: 1)").unwrap();
        fs::write(folder.join(SENTRY), format!("Preset(format: 1, meter: (fill_rate: {rate}))")).unwrap();
    };
    write(&root, "0.1");
    let mut editor = Driver::open(&root);
    let mut reloads = |rate: &str| {
        editor.wait_until(rate, |editor| editor.text(Kind::Preset, "sentry").contains(rate));
        editor.settle();
    };
    write(&place.path().join("fresh"), "0.2");
    fs::rename(&root, place.path().join("old")).unwrap();
    fs::rename(place.path().join("fresh"), &root).unwrap();
    reloads("0.2");
    fs::write(root.join(SENTRY), "Preset(format: 1, meter: (fill_rate: 0.3))").unwrap();
    reloads("0.3");

    fs::remove_dir_all(&root).unwrap();
    write(&root, "0.4");
    reloads("0.4");
    fs::write(root.join(SENTRY), "Preset(format: 1, meter: (fill_rate: 0.5))").unwrap();
    reloads("0.5");
}

#[test]
fn a_change_on_disk_never_replaces_unsaved_edits_unasked() {
    for (answer, kept) in
        [("Keep my edits", "fill_rate: 0.5"), ("Take the version on disk", "fill_rate: 0.25")]
    {
        let project = new_project();
        let mut editor = Driver::open(project.path());
        editor.set_number("Fill rate", "0.5");
        change_on_disk(&project, "fill_rate: 0.9", "fill_rate: 0.25");
        editor.wait_until("the question", |editor| editor.shows("sentry changed on disk"));
        assert!(editor.text(Kind::Preset, "sentry").contains("fill_rate: 0.5"));
        editor.settle();
        editor.click(answer);
        editor.press(CTRL, Key::S);
        assert!(fs::read_to_string(project.path().join(SENTRY)).unwrap().contains(kept));
    }
}

#[test]
fn a_broken_file_keeps_the_last_good_run_on_screen_and_names_the_problem() {
    let project = new_project();
    let mut editor = Driver::open(project.path());
    change_on_disk(&project, "fill_rate", "fil_rate");
    editor.wait_until("the problem", |editor| editor.shows("Showing the last run that worked"));
    assert!(editor.shows("did you mean \"fill_rate\"") && editor.session().recording().is_some());
    change_on_disk(&project, "fil_rate", "fill_rate");
    editor.wait_until("the repair", |editor| !editor.shows("Showing the last run that worked"));
}

#[test]
fn export_on_every_save_is_remembered_with_the_project() {
    let project = new_project();
    let mut editor = Driver::open(project.path());
    editor.click("Export");
    editor.type_text("game/ai");
    editor.click("Export on every save");
    editor.click("Keep settings only");

    let mut editor = Driver::open(project.path());
    editor.set_number("Fill rate", "0.5");
    editor.press(CTRL, Key::S);
    assert!(
        fs::read_to_string(project.path().join("game/ai/hound.preset.ron"))
            .unwrap()
            .contains("fill_rate: 0.5")
    );
}

#[test]
fn leaving_with_unsaved_edits_asks_first() {
    let project = new_project();
    let mut editor = Driver::open(project.path());
    editor.set_number("Fill rate", "0.5");
    editor.command("Open the stock project");
    assert!(editor.shows("Save your changes?"));
    editor.press(Modifiers::NONE, Key::Escape);
    assert!(editor.session().has_unsaved() && editor.session().project.root().is_some());
}

#[test]
fn the_next_launch_offers_back_the_edits_of_an_editor_that_was_killed() {
    let (project, copies) = (new_project(), tempfile::tempdir().unwrap());
    let launch = |mut editor: Driver| {
        editor.harness.state_mut().keep_unsaved_edits_in(copies.path());
        editor.settle();
        editor
    };
    let mut killed = launch(Driver::open(project.path()));
    killed.set_number("Fill rate", "0.5");
    assert!(!launch(Driver::stock()).shows("unsaved edits"), "its owner is still running");
    drop(killed);

    let mut editor = launch(Driver::stock());
    editor.click("Bring them back");
    editor.press(CTRL, Key::S);
    assert!(fs::read_to_string(project.path().join(SENTRY)).unwrap().contains("fill_rate: 0.5"));
    drop(editor);
    assert_eq!(fs::read_dir(copies.path()).unwrap().count(), 0);
}

#[test]
fn the_old_export_of_a_renamed_preset_is_pointed_out_and_can_be_deleted() {
    let (project, game) = (new_project(), tempfile::tempdir().unwrap());
    fs::write(game.path().join("theirs.preset.ron"), "Preset(format: 1)").unwrap();
    let mut editor = Driver::open(project.path());
    editor.click("Export");
    editor.enter(game.path().to_str().unwrap());
    editor.command("Rename file");
    editor.enter("porter");
    editor.press(CTRL, Key::S);
    editor.click("Export");
    assert!(editor.shows("lists 1 old export") && game.path().join("sentry.preset.ron").exists());
    let warned = crate::program::command(project.path(), "export --check").output().unwrap();
    let warning = String::from_utf8(warned.stderr).unwrap();
    assert!(warned.status.success() && warning.lines().count() == 1, "{warning}");
    assert!(warning.contains("sentry.preset.ron") && warning.contains("no longer exports"), "{warning}");

    editor.command("Export settings");
    editor.click("Delete sentry.preset.ron");
    let exists = |name: &str| game.path().join(format!("{name}.preset.ron")).exists();
    assert_eq!(["sentry", "porter", "theirs"].map(exists), [false, true, true]);
}

#[test]
fn the_built_in_scenarios_are_folded_away_beside_a_projects_own() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("yard.scenario.ron"), "Scenario(format: 1, duration: 1.0)").unwrap();
    let mut editor = Driver::open(folder.path());
    assert!(editor.shows("scenario yard") && !editor.shows("scenario camp-alerted"));
    let count = editor.session().document().available(Kind::Scenario).len() - 1;
    editor.click(&format!("Show {count} built in"));
    editor.click("scenario camp-alerted");
    assert_eq!(editor.session().scenario().unwrap().name(), "camp-alerted");
}

#[test]
fn a_new_project_is_a_click_from_the_stock_one_and_reopens_where_it_was_left() {
    let (mut editor, folder) = (Driver::stock(), tempfile::tempdir().unwrap());
    editor.command("New project");
    editor.enter(folder.path().join("heist").to_str().unwrap());
    assert!(folder.path().join("heist").join(SENTRY).exists());
    editor.click("scenario camp-alerted");
    editor.command("Open the stock project");
    editor.click("Reopen heist");
    assert!(editor.session().project.root().is_some_and(|root| root.ends_with("heist")));
    assert_eq!(editor.session().scenario().unwrap().name(), "camp-alerted");
}
