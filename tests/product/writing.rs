//! What the commands write, and what they never write over.

use std::{collections::BTreeMap, fs, io, path::Path, process::Stdio};

use crate::{
    own_files::{PROJECT, SLOW, yard},
    program::{command, folder, lookout},
};

/// The bytes of each file at a folder's top level.
fn contents(folder: impl AsRef<Path>) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .filter_map(|it| Some((it.file_name().into_string().unwrap(), fs::read(it.path()).ok()?)))
        .collect()
}

#[test]
fn no_export_overwrites_a_source() {
    let in_project = r#"Project(format: 1, exports: [(folder: ".")])"#;
    let layer = ("hard.layer.ron", "Layer(format: 1) // mine");
    let project = folder(&[("lookout.ron", in_project), ("sentry.preset.ron", SLOW), layer]);
    let (loose, elsewhere) = (folder(&[("sentry.preset.ron", SLOW)]), folder(&[]));
    let before = [&project, &loose].map(contents);
    let into_project = format!("export sentry --to {} --force", project.path().display());
    for (folder, arguments) in [
        (&project, "export sentry --to . --force"),
        (&project, "export trooper hard.layer.ron --to . --force"),
        (&project, "export --force"),
        (&loose, "export sentry.preset.ron --to . --force"),
        (&elsewhere, &into_project),
    ] {
        assert!(lookout(folder, arguments).refused().contains("this is a source"), "{arguments}");
    }
    assert_eq!([&project, &loose].map(contents), before);
}

#[test]
#[cfg(unix)]
fn nothing_overwrites_a_source_through_a_link() {
    use std::os::unix::fs::symlink;
    let project =
        folder(&[("sentry.preset.ron", SLOW), ("yard.scenario.ron", &yard("sentry")), ("game/x", "")]);
    symlink("../sentry.preset.ron", project.path().join("game/sentry.preset.ron")).unwrap();
    symlink(".", project.path().join("here")).unwrap();
    symlink("sentry.preset.ron", project.path().join("table.csv")).unwrap();
    for arguments in [
        "export sentry --to game --force",
        "export sentry --to here --force",
        "sweep yard sight.range --steps 2 --csv table.csv",
    ] {
        lookout(&project, arguments).refused();
    }
    assert_eq!(fs::read_to_string(project.path().join("sentry.preset.ron")).unwrap(), SLOW);
}

#[test]
fn no_table_picture_or_report_overwrites_what_the_project_reads_or_takes_a_lookout_files_name() {
    let linked = yard("sentry")
        .replace("guards:", r#"level: (file: "room.map", picture: (file: "plan.png", width: 9)), guards:"#);
    let project = folder(&[
        PROJECT,
        ("sentry.preset.ron", SLOW),
        ("yard.txt", &yard("sentry")),
        ("linked.scenario.ron", &linked),
        ("room.map", "type octile\nheight 1\nwidth 2\nmap\n..\n"),
        ("plan.png", "a picture"),
    ]);
    let before = contents(&project);
    let names = [
        "sentry.preset.ron",
        "LOOKOUT.RON",
        "new.layer.ron",
        "a.preset.json",
        "yard.txt",
        "room.map",
        "plan.png",
    ];
    let commands = [
        "sweep yard.txt sight.range --steps 2 --csv",
        "map yard.txt --cell 8 --png",
        "check yard.txt --junit",
    ];
    for command in commands {
        for name in names {
            let said = lookout(&project, &format!("{command} {name}")).refused();
            assert!(said.contains("it was not written"), "{command} {name}: {said}");
        }
    }
    assert_eq!(contents(&project), before);
    for _ in 0..2 {
        lookout(&project, "check yard.txt --junit checks.xml").succeeded();
    }
}

#[test]
fn outcomes_that_could_not_be_read_back_are_not_approved() {
    // Each outcome repeats the guard's name, so a long one fills the file quickly.
    let visits = "Teleport(to: (7, 0)), Wait(3), Teleport(to: (500, 0)), Wait(7),".repeat(4);
    let scenario = format!(
        r#"Scenario(format: 1, duration: 40, tick_rate: 10,
            guards: [(name: "{}", preset: "sentry", at: (0, 0), pinned: true)],
            targets: [(name: "player", at: (500, 0), script: [{visits}])])"#,
        "g".repeat(200_000)
    );
    let project = folder(&[("long.scenario.ron", &scenario), ("short.scenario.ron", &yard("sentry"))]);
    let said = lookout(&project, "check . --approve").refused();
    assert!(
        said.contains("long.scenario.ron") && said.contains("too many to approve") && said.contains("2 MB")
    );
    assert_eq!(contents(&project).len(), 2);
}

#[test]
fn an_export_that_could_not_be_read_back_is_refused() {
    let parameters =
        |letter: char| (0..1200).map(|number| format!("\"{letter}{number}\": 1,")).collect::<String>();
    let project = folder(&[
        ("a.preset.ron", &format!("Preset(format: 1, parameters: {{{}}})", parameters('a'))),
        ("b.preset.ron", &format!("Preset(format: 1, extends: \"a\", parameters: {{{}}})", parameters('b'))),
    ]);
    for flag in ["", "--json"] {
        assert!(
            lookout(&project, &format!("export a b --to out {flag}")).refused().contains("limit of 2000")
        );
    }
    assert!(!project.path().join("out").exists());
}

#[test]
fn a_new_project_is_not_made_where_it_would_have_two_presets_of_one_name() {
    let place = folder(&[("old/sentry.preset.ron", SLOW)]);
    assert!(lookout(&place, "new .").refused().contains("already has a old/sentry.preset.ron"));
    assert!(contents(&place).is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn an_export_refuses_names_that_clash_or_that_windows_cannot_store() {
    let cases: [(&[&str], &str); 8] = [
        (&["a/gate.preset.ron", "b/gate.preset.ron"], "two presets are named"),
        (&["a/wet.layer.ron", "b/wet.layer.ron"], "two layers are named"),
        (&["Gate.preset.ron", "gate.preset.ron"], "one file on Windows"),
        (&["aux.preset.ron"], "Windows does not allow"),
        (&["Con.old.preset.ron"], "Windows does not allow"),
        (&["com¹.layer.ron"], "Windows does not allow"),
        (&["who?.preset.ron"], "Windows does not allow"),
        (&["a:b.preset.ron"], "Windows does not allow"),
    ];
    for (names, message) in cases {
        let text = |name: &str| if name.contains("layer") { "Layer(format: 1)" } else { SLOW };
        let mut files = Vec::from_iter(names.iter().map(|name| (*name, text(name))));
        files.extend([
            ("lookout.ron", r#"Project(format: 1, exports: [(folder: "out")])"#),
            ("fine.preset.ron", SLOW),
        ]);
        let project = folder(&files);
        for arguments in ["export".to_owned(), format!("export fine {} --to out", names.join(" "))] {
            let said = lookout(&project, &arguments).refused();
            assert!(said.contains(message), "{arguments}: {said}");
        }
        assert!(!project.path().join("out").exists());
    }
}

fn closed_pipe() -> Stdio {
    io::pipe().unwrap().1.into()
}

#[test]
fn a_closed_pipe_changes_neither_the_status_nor_what_is_exported() {
    // Their lines are more than a buffer holds.
    let names: Vec<_> = (0..80).map(|number| format!("{}{number}.preset.ron", "guard".repeat(25))).collect();
    let mut files = Vec::from_iter(names.iter().map(|name| (name.as_str(), SLOW)));
    let failing = yard("sentry");
    files.push(("lookout.ron", r#"Project(format: 1, exports: [(folder: "game")])"#));
    files.extend([("yard.scenario.ron", &*failing), ("warned.preset.ron.txt", "")]);
    let project = folder(&files);
    let status = |arguments| {
        command(project.path(), arguments)
            .stdout(closed_pipe())
            .stderr(closed_pipe())
            .status()
            .unwrap()
            .code()
    };
    for (arguments, expected) in [
        ("export --check", 1),
        ("export", 0),
        ("export --check", 0),
        ("check yard.scenario.ron", 1),
        ("run yard --trace", 0),
        ("run nowhere", 2),
        ("--no-such-flag", 2),
        ("--help", 0),
    ] {
        assert_eq!(status(arguments), Some(expected), "{arguments}");
    }
    assert_eq!(contents(project.path().join("game")).len(), names.len());
}

#[test]
fn temporary_files_of_killed_writes_are_cleared_and_those_in_use_are_not() {
    let project = folder(&[("game/.lookout-Busy00.tmp", "half"), ("game/.other.tmp", "theirs")]);
    let busy = fs::File::open(project.path().join("game/.lookout-Busy00.tmp")).unwrap();
    busy.lock().unwrap();
    // The second export has nothing to write.
    for _ in 0..2 {
        fs::write(project.path().join("game/.lookout-Dead00.tmp"), "half").unwrap();
        lookout(&project, "export sentry --to game").succeeded();
        let mut left = Vec::from_iter(
            fs::read_dir(project.path().join("game")).unwrap().map(|it| it.unwrap().file_name()),
        );
        left.sort();
        assert_eq!(left, [".lookout-Busy00.tmp", ".other.tmp", "sentry.preset.ron"]);
    }
}

#[test]
fn junit_cases_and_suites_have_unique_names() {
    let twice = yard("sentry").replace("checks: [", "checks: [(expect: Detected(after: 3.7, by: 4.3)), ");
    let project = folder(&[("a/yard.scenario.ron", &twice), ("b/yard.scenario.ron", &twice)]);
    assert_eq!(lookout(&project, "check a b --junit checks.xml").status, Some(1));
    let xml = fs::read_to_string(project.path().join("checks.xml")).unwrap();
    let cases: std::collections::BTreeSet<_> =
        xml.lines().filter(|line| line.contains("<testcase ")).collect();
    assert_eq!(cases.len(), 4, "{xml}");
}
