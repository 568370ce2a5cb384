//! A write that runs out of room half-way loses nothing.

use std::{fs, path::Path, process::Command};

use lookout_project::{ExportFormat, Project};

use crate::support::{preset, project, set, stock};

const FOLDER: &str = "LOOKOUT_TEST_FOLDER";

fn export(project: &Project, folder: &Path) -> Result<(), String> {
    let export = project.document().export(&preset(project.document(), "a"), ExportFormat::Ron).unwrap();
    export.write(&folder.join("game"), false).map(drop).map_err(|fault| fault.to_string())
}

fn fail_to_write(folder: &Path) {
    let mut project = Project::open(folder, stock()).unwrap();
    set(&mut project, "a", "meter.fill_rate", 0.3);
    let cause = "there is no room on the disk for a file of this size";
    let fault = project.save().unwrap_err()[0].to_string();
    assert!(fault.ends_with(&format!("a.preset.ron:1:1: cannot save: {cause}")), "{fault}");
    let fault = export(&project, folder).unwrap_err();
    assert!(fault.ends_with(&format!("game/a.preset.ron:1:1: cannot export: {cause}")), "{fault}");

    project.refresh();
    let id = preset(project.document(), "a");
    assert!(project.is_unsaved(&id) && project.document().text(&id).unwrap().contains("fill_rate: 0.3"));
}

fn contents(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let files = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    files.map(|file| (file.path().display().to_string(), fs::read(file.path()).unwrap_or_default())).collect()
}

#[test]
fn a_full_disk_keeps_the_edits_and_the_old_files_and_leaves_nothing_else() {
    if let Some(folder) = std::env::var_os(FOLDER) {
        return fail_to_write(folder.as_ref());
    }
    let text = "// More than one block.\n".repeat(100) + "Preset(format: 1, meter: (fill_rate: 0.9))";
    let (folder, project) = project(&[("a.preset.ron", text.as_bytes())]);
    export(&project, folder.path()).unwrap();
    let before = contents(folder.path());

    // A limit on the size of files stops a write as a full disk does, and needs no rights.
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" a_full_disk"]);
    let child = shell.arg(std::env::current_exe().unwrap()).env(FOLDER, folder.path()).output().unwrap();
    let said = String::from_utf8_lossy(&child.stdout);
    assert!(child.status.success() && said.contains("1 passed"), "{said}");
    assert_eq!(contents(folder.path()), before);
}
