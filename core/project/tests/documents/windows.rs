//! What only Windows does: it has two spellings of a path, and protects a file that is open.

use std::{
    fs::{self, File},
    os::windows::fs::OpenOptionsExt,
    path::Path,
    thread,
    time::Duration,
};

use lookout_project::Project;

use crate::support::{project, set};

const SHARE_READ: u32 = 1;
const SHARE_WRITE: u32 = 2;
const SHARE_DELETE: u32 = 4;
const FILE: &str = "gate.preset.ron";

/// A project with an unsaved edit that makes its one file shorter.
fn edited() -> (tempfile::TempDir, Project) {
    let (folder, mut project) = project(&[(FILE, b"Preset(format: 1, sight: (range: 12.3456))")]);
    set(&mut project, "gate", "sight.range", 7.5);
    (folder, project)
}

fn hold(folder: &Path, sharing: u32) -> File {
    File::options().read(true).share_mode(sharing).open(folder.join(FILE)).unwrap()
}

#[track_caller]
fn assert_holds(folder: &Path, range: &str) {
    let text = fs::read_to_string(folder.join(FILE)).unwrap();
    assert_eq!(text, format!("Preset(format: 1, sight: (range: {range}))"));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1, "a temporary file was left");
}

#[test]
fn a_projects_folder_is_spelt_as_people_spell_it() {
    let (_folder, project) = edited();
    assert!(!project.root().unwrap().to_str().unwrap().starts_with(r"\\?\"));
    assert_eq!(project.portable(Path::new(r"\\?\Q:\game\ai")), r"Q:\game\ai");
}

#[test]
fn a_file_is_saved_while_a_program_that_allows_writing_has_it_open() {
    for sharing in [SHARE_READ | SHARE_WRITE, SHARE_READ | SHARE_WRITE | SHARE_DELETE] {
        let (folder, mut project) = edited();
        let _held = hold(folder.path(), sharing);
        project.save().unwrap();
        assert_holds(folder.path(), "7.5");
    }
}

#[test]
fn a_save_waits_for_a_program_that_soon_lets_go() {
    let (folder, mut project) = edited();
    let held = hold(folder.path(), SHARE_READ);
    let reader = thread::spawn(move || {
        thread::sleep(Duration::from_millis(100));
        drop(held);
    });
    project.save().unwrap();
    reader.join().unwrap();
    assert_holds(folder.path(), "7.5");
}

#[test]
fn a_program_that_never_lets_go_is_named_as_the_cause_and_nothing_is_lost() {
    let (folder, mut project) = edited();
    let held = hold(folder.path(), SHARE_READ);
    let faults = project.save().unwrap_err();
    assert!(faults[0].message.contains("another program has it open"), "{faults:?}");
    assert_holds(folder.path(), "12.3456");
    drop(held);
    project.save().unwrap();
    assert_holds(folder.path(), "7.5");
}
