//! Paths in files lead where they were meant to, and names lead nowhere.

use std::{fs, path::Path};

use lookout_project::{Auditor, Kind, Project};
use lookout_schema::Described;
use lookout_sim::analysis::Progress;

use crate::support::{preset, project, stock, with_presets};

fn files_in(folder: &Path) -> Vec<String> {
    let all = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = all.filter(|entry| entry.file_type().is_file());
    files.map(|file| file.path().strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn a_windows_path_works_with_its_backslashes_doubled_or_not() {
    let ways = [
        (r#""my maps\\keep""#, "my maps/keep"),
        (r#"r"my maps\keep""#, "my maps/keep"),
        (r#""my maps\keep""#, "my maps/keep"),
        (r#""my maps\town\roof""#, "my maps/town/roof"),
        (r#""my maps\town\upper""#, "my maps/town/upper"),
    ];
    for (typed, meant) in ways {
        let settings = format!("Project(format: 1, exports: [(folder: {typed})])");
        let scenario = format!("Scenario(format: 1, duration: 1, level: (file: {typed}))");
        let (_folder, project) =
            project(&[("lookout.ron", settings.as_bytes()), ("a.scenario.ron", scenario.as_bytes())]);
        let (document, meant) = (project.document(), project.root().unwrap().join(meant));
        assert_eq!(project.folder_of(&document.settings().exports[0]), meant);
        assert_eq!(document.link_of(&document.own(Kind::Scenario)[0]), Some(meant));
    }
}

#[test]
fn a_backslash_that_escapes_nothing_stays_as_typed() {
    let document = with_presets(&[("a", r#"description: "this\that \o/""#)]);
    let values = document.examine(&preset(&document, "a")).sheet.unwrap().values;
    assert_eq!(values.get("description").unwrap().text(), Some(r"this\that \o/"));
}

#[test]
fn no_name_in_a_file_leads_a_save_or_an_export_out_of_its_folder() {
    let outer = tempfile::tempdir().unwrap();
    let root = outer.path().join("one/two");
    fs::create_dir_all(&root).unwrap();
    fs::write(outer.path().join("one/out.preset.ron"), "Preset(format: 1)").unwrap();
    for name in ["../out", r"..\out", outer.path().join("one/out").to_str().unwrap()] {
        let files = [
            (
                "lookout.ron",
                "Project(format: 1, exports: [(folder: \"game\"), (folder: \"game\", presets: [#])])",
            ),
            ("a.preset.ron", "Preset(format: 1, description: #, cues: {#: ()})"),
            (
                "a.scenario.ron",
                "Scenario(format: 1, duration: 1, guards: [(name: #, preset: \"a\", at: (0, 0))])",
            ),
            ("a.outcomes.ron", "Outcomes(format: 1, runs: [(layer: #)])"),
        ];
        files.iter().for_each(|(file, text)| {
            fs::write(root.join(file), text.replace('#', &format!("{name:?}"))).unwrap()
        });
        let mut project = Project::open(&root, stock()).unwrap();
        let document = project.document().clone();
        let (a, scenarios, targets) =
            (preset(&document, "a"), document.own(Kind::Scenario), document.settings().exports);

        assert!(document.exports_for(&targets[1]).unwrap_err()[0].message.contains("no preset named"));
        for export in document.exports_for(&targets[0]).unwrap() {
            export.write(&project.folder_of(&targets[0]), false).unwrap();
        }
        let extends =
            document.with_value(&a, &lookout_schema::Path::dotted("extends"), name.to_owned().to_node());
        assert!(extends.unwrap().parent(&a).unwrap_err().message.contains("no preset named"));
        assert!(document.with_rename(&scenarios[0], name).is_err() && document.with_copy(&a, name).is_err());

        let audits = Auditor::default().audit(&document, &scenarios, true, &Progress::default()).unwrap();
        project.apply("Approve", audits[0].approve(&document));
        assert_eq!(project.unsaved(), [scenarios[0].outcomes()]);
        project.save().unwrap();
        let recovered =
            serde_json::json!({"files": [{"path": format!("{name}.preset.ron"), "after": "lost"}]});
        project.restore(&serde_json::from_value(recovered).unwrap());
        project.save().unwrap();

        let outside: Vec<_> =
            files_in(outer.path()).into_iter().filter(|it| !it.starts_with("one/two/")).collect();
        assert_eq!(outside, ["one/out.preset.ron"]);
        assert_eq!(fs::read_to_string(outer.path().join(&outside[0])).unwrap(), "Preset(format: 1)");
        assert_eq!(files_in(&root.join("game")), ["a.preset.ron"]);
    }
}

#[test]
#[cfg(unix)]
fn a_path_through_a_missing_folder_does_not_get_round_to_a_source() {
    let (map, own) = ("type octile\nheight 1\nwidth 1\nmap\n.\n", r#"Preset(format: 1, extends: "sentry")"#);
    let scenario = br#"Scenario(format: 1, duration: 1, level: (file: "a.map"))"#;
    let (folder, project) = project(&[
        ("sentry.preset.ron", own.as_bytes()),
        ("a.map", map.as_bytes()),
        ("a.scenario.ron", scenario),
    ]);
    let (document, detour) = (project.document(), folder.path().join("new/.."));
    let export = document.export(&preset(document, "sentry"), lookout_project::ExportFormat::Ron).unwrap();
    assert!(export.write(&detour, true).unwrap_err().message.contains("a folder that is not there"));
    assert!(project.write_report(&detour.join("a.map"), b"table").is_err());
    assert!(Project::stock(stock()).save_as(&detour).is_err());
    assert_eq!(files_in(folder.path()), ["a.map", "a.scenario.ron", "sentry.preset.ron"]);
    let text = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!([text("a.map"), text("sentry.preset.ron")], [map, own]);
}

#[test]
fn outside_a_project_a_preset_one_folder_down_is_not_passed_over_in_silence() {
    let (folder, _) = project(&[("a.scenario.ron", b"Scenario(format: 1, duration: 1)")]);
    let write = |name, text| lookout_project::write_atomically(&folder.path().join(name), text).unwrap();
    let said = || Project::open(folder.path(), stock()).unwrap().document().folder_diagnostics();
    write("guards/sentry.preset.ron", b"Preset(format: 1)".as_slice());
    assert!(matches!(&said()[..], [only] if only.message.starts_with("the stock `sentry` runs in place")));
    write("lookout.ron", b"Project(format: 1)".as_slice());
    assert!(said().is_empty());
}

#[test]
fn a_folder_near_the_project_is_stored_relative_however_it_was_reached() {
    let studio = tempfile::tempdir().unwrap();
    let (design, game) = (studio.path().join("design"), studio.path().join("game"));
    [&design, &game].iter().for_each(|folder| fs::create_dir(folder).unwrap());
    let project = Project::open(&design, stock()).unwrap();
    let mut ways = vec![game.clone(), game.canonicalize().unwrap()];
    #[cfg(windows)]
    ways.push(game.to_str().unwrap().to_uppercase().into());
    #[cfg(unix)]
    let elsewhere = tempfile::tempdir().unwrap();
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&game, elsewhere.path().join("link")).unwrap();
        ways.push(elsewhere.path().join("link"));
    }
    for way in ways {
        let stored = project.portable(&way.join("ai"));
        assert!(stored.starts_with("../"), "{stored} for {}", way.display());
        fs::create_dir_all(design.join(stored)).unwrap();
        fs::remove_dir(game.join("ai")).unwrap();
    }
}
