//! A process that is killed while it saves and exports leaves only whole files.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use lookout_project::{ExportFormat, Project};
use lookout_runtime::Preset;

use crate::support::{preset, project, set, stock};

const FOLDER: &str = "LOOKOUT_TEST_FOLDER";
const READY: &str = "saving now";

/// Saves and exports over and over. It is bounded, in case its parent dies first.
fn keep_saving(folder: &Path) {
    let mut project = Project::open(folder, stock()).unwrap();
    println!("\n{READY}");
    for round in 0..2000_u16 {
        set(&mut project, "a", "meter.fill_rate", f32::from(round % 7 + 1));
        project.save().unwrap();
        let export = project.document().export(&preset(project.document(), "a"), ExportFormat::Ron);
        export.unwrap().write(&folder.join("game"), false).unwrap();
    }
}

#[test]
fn a_hundred_kills_during_saves_and_exports_damage_no_file() {
    if let Some(folder) = std::env::var_os(FOLDER) {
        return keep_saving(folder.as_ref());
    }
    let text = format!(
        "{}Preset(format: 1, meter: (fill_rate: 0.9))",
        "// A long file takes longer to write.\n".repeat(300)
    );
    let (folder, _) = project(&[("a.preset.ron", text.as_bytes())]);
    for kill in 0..100 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["a_hundred_kills", "--nocapture"]).env(FOLDER, folder.path()).stdout(Stdio::piped());
        let mut saver = command.spawn().unwrap();
        assert!(BufReader::new(saver.stdout.take().unwrap()).lines().any(|line| line.unwrap() == READY));
        std::thread::sleep(Duration::from_micros(kill * 400));
        saver.kill().unwrap();
        saver.wait().unwrap();

        let saved = fs::read_to_string(folder.path().join("a.preset.ron")).unwrap();
        assert_eq!(saved.len(), text.len());
        Preset::from_ron("a", &saved).unwrap();
        if let Ok(export) = fs::read_to_string(folder.path().join("game/a.preset.ron")) {
            Preset::from_ron("a", &export).unwrap();
        }
    }
}
