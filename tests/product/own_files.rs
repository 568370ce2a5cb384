//! The designer's own file is the one that runs, and nothing in a project is passed over without a word.

use std::fs;

use crate::program::{Output, folder, lookout};

pub const PROJECT: (&str, &str) = ("lookout.ron", "Project(format: 1)");
/// It detects the player after 4 s. The stock sentry takes about 1 s.
pub const SLOW: &str = "Preset(format: 1, meter: (fill_rate: 0.25))";

/// Its check holds for [`SLOW`], and fails for the stock sentry.
pub fn yard(preset: &str) -> String {
    format!(
        r#"Scenario(format: 1, duration: 6.0,
    guards: [(name: "gate", preset: "{preset}", at: (0.0, 0.0), pinned: true)],
    targets: [(name: "player", at: (10.0, 0.0))],
    checks: [(expect: Detected(after: 3.7, by: 4.3))],
)"#
    )
}

/// When the guard detects the player, to the nearest second.
#[track_caller]
pub fn detection(run: Output) -> f64 {
    run.json().iter().find(|event| event["to"] == "Detected").unwrap()["t"].as_f64().unwrap().round()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} are not all in: {text}");
}

const RUN: &str = "run yard.scenario.ron --json";

#[test]
fn a_name_in_another_letter_case_never_falls_to_the_stock_file() {
    for file in ["Sentry.preset.ron", "guards/SENTRY.PRESET.RON"] {
        let project = folder(&[PROJECT, (file, SLOW), ("yard.scenario.ron", &yard("sentry"))]);
        for command in [RUN, "check .", "export sentry --to out", "card sentry"] {
            assert_has(&lookout(&project, command).refused(), &["Letter case counts", file]);
        }
    }
    let project = folder(&[("Hard.layer.ron", "Layer(format: 1)"), ("yard.scenario.ron", &yard("sentry"))]);
    for command in ["run yard --layer hard", "export hard --to out"] {
        assert_has(&lookout(&project, command).refused(), &["Hard.layer.ron"]);
    }
}

#[test]
fn a_preset_extends_the_stock_one_of_its_name_in_any_letter_case() {
    let variant = r#"Preset(format: 1, extends: "sentry", meter: (fill_rate: 0.25))"#;
    let project = folder(&[("Sentry.preset.ron", variant), ("yard.scenario.ron", &yard("Sentry"))]);
    assert_eq!(detection(lookout(&project, RUN)), 4.0);
}

#[test]
fn a_project_file_and_a_files_ending_count_in_any_letter_case() {
    for marker in ["Lookout.ron", "LOOKOUT.RON"] {
        let project = folder(&[
            (marker, r#"Project(format: 1, exports: [(folder: "game")])"#),
            ("guards/sentry.Preset.RON", SLOW),
            ("levels/yard.scenario.ron", &yard("sentry")),
        ]);
        assert_eq!(detection(lookout(project.path().join("levels"), RUN)), 4.0);
        lookout(&project, "export").succeeded();
        assert!(project.path().join("game/sentry.preset.ron").exists());
        assert_has(&lookout(&project, "new .").refused(), &["already has"]);
    }
}

#[test]
fn approved_outcomes_in_another_letter_case_are_still_held_to() {
    for name in ["Yard.outcomes.ron", "yard.Outcomes.RON"] {
        let project = folder(&[("sentry.preset.ron", SLOW), ("yard.scenario.ron", &yard("sentry"))]);
        lookout(&project, "check . --approve").succeeded();
        fs::rename(project.path().join("yard.outcomes.ron"), project.path().join(name)).unwrap();
        fs::write(project.path().join("sentry.preset.ron"), SLOW.replace("0.25", "0.23")).unwrap();
        assert_has(&lookout(&project, "check yard.scenario.ron").out, &["gate spots player", "later"]);
        lookout(&project, "check . --approve");
        assert_eq!(fs::read_dir(&project).unwrap().count(), 3);
    }
}

#[test]
fn outcomes_are_not_held_to_a_default_tolerance_when_the_projects_cannot_be_read() {
    let project = folder(&[PROJECT, ("sentry.preset.ron", SLOW), ("yard.scenario.ron", &yard("sentry"))]);
    lookout(&project, "check . --approve").succeeded();
    fs::write(project.path().join("lookout.ron"), "Project(format: 1, tolerence: 0.0)").unwrap();
    assert_has(&lookout(&project, "check yard.scenario.ron").refused(), &["lookout.ron", "tolerance"]);
}

#[test]
fn names_that_differ_only_in_unicode_form_are_one_name() {
    let forms = ["caf\u{e9}", "cafe\u{301}"];
    for (stored, typed) in [(forms[0], forms[1]), (forms[1], forms[0])] {
        let project = folder(&[
            PROJECT,
            (&format!("{stored}.preset.ron"), SLOW),
            (&format!("{stored}.layer.ron"), r#"Layer(format: 1, changes: {"meter.fill_rate": Set(0.5)})"#),
            ("child.preset.ron", &format!(r#"Preset(format: 1, extends: "{typed}")"#)),
            ("yard.scenario.ron", &yard(typed)),
        ]);
        assert_eq!(detection(lookout(&project, RUN)), 4.0);
        assert_eq!(detection(lookout(&project, &format!("{RUN} --layer {typed}"))), 2.0);
        lookout(&project, "check .").succeeded();
        lookout(&project, &format!("export {typed} --to out")).succeeded();
        assert!(project.path().join("out/caf\u{e9}.preset.ron").exists());

        fs::create_dir(project.path().join("more")).unwrap();
        fs::write(project.path().join(format!("more/{typed}.preset.ron")), SLOW).unwrap();
        assert_has(&lookout(&project, RUN).refused(), &["two presets are named"]);
    }
}

#[test]
fn a_preset_begun_by_copying_an_export_is_a_source() {
    let listed = r#"Project(format: 1, exports: [(folder: "game")])"#;
    for (settings, name) in [(listed, "captain"), (PROJECT.1, "captain"), (PROJECT.1, "sentry")] {
        let project = folder(&[("lookout.ron", settings), ("yard.scenario.ron", &yard(name))]);
        lookout(&project, "export sentry --to game").succeeded();
        let export = fs::read_to_string(project.path().join("game/sentry.preset.ron")).unwrap();
        let own = project.path().join(format!("guards/{name}.preset.ron"));
        fs::create_dir(own.parent().unwrap()).unwrap();
        fs::write(&own, export.replace("fill_rate: 0.9", "fill_rate: 0.5")).unwrap();
        lookout(&project, &format!("export {name} --to game")).succeeded();

        // Its own export is out of date now, and comes first in the alphabet.
        let edited = export.replace("fill_rate: 0.9", "fill_rate: 0.25");
        fs::write(&own, &edited).unwrap();
        assert_eq!(detection(lookout(&project, RUN)), 4.0);
        assert_eq!(lookout(&project, &format!("export {name} --to game --check")).status, Some(1));
        assert_has(&lookout(&project, &format!("export {name} --to guards")).refused(), &["is a source"]);
        assert_eq!(fs::read_to_string(&own).unwrap(), edited);
    }
}

#[test]
fn an_edited_export_that_shares_a_sources_name_is_never_passed_over_in_silence() {
    for (copy, status, said) in
        [("old/sentry.preset.ron", 0, "is not used"), ("sentry.preset.ron", 2, "two presets")]
    {
        let project =
            folder(&[PROJECT, ("guards/sentry.preset.ron", SLOW), ("yard.scenario.ron", &yard("sentry"))]);
        lookout(&project, "export sentry --to old").succeeded();
        let export = fs::read_to_string(project.path().join("old/sentry.preset.ron")).unwrap();
        fs::write(project.path().join(copy), export.replace("fill_rate: 0.25", "fill_rate: 0.5")).unwrap();
        let run = lookout(&project, RUN);
        assert_eq!(run.status, Some(status));
        assert_has(&run.err, &[said]);
    }
}

#[test]
fn the_export_of_a_deleted_preset_does_not_take_its_place() {
    let listed = |folder| format!(r#"Project(format: 1, exports: [(folder: "{folder}")])"#);
    for (settings, to) in [(listed("game/ai"), "game/ai"), (listed("."), "."), (PROJECT.1.to_owned(), "out")]
    {
        let project = folder(&[
            ("lookout.ron", &settings),
            ("guards/mine.preset.ron", SLOW),
            ("guards/sentry.preset.ron", SLOW),
            ("yard.scenario.ron", &yard("mine")),
            ("gate.scenario.ron", &yard("sentry")),
        ]);
        lookout(&project, &format!("export mine sentry --to {to}")).succeeded();
        assert_has(&lookout(&project, "check .").succeeded(), &["0 warnings"]);

        fs::remove_dir_all(project.path().join("guards")).unwrap();
        assert_has(&lookout(&project, "check .").refused(), &["no preset named `mine`", "is an export"]);
        let stock = lookout(&project, "run gate --json");
        assert_has(&stock.err, &["sentry.preset.ron", "the stock one runs"]);
        assert_eq!(detection(stock), 1.0);
    }
}

#[test]
fn an_unchanged_export_among_the_sources_runs_with_a_word() {
    let project = folder(&[PROJECT, ("guards/mine.preset.ron", SLOW), ("yard.scenario.ron", &yard("mine"))]);
    lookout(&project, "export mine --to .").succeeded();
    fs::remove_dir_all(project.path().join("guards")).unwrap();
    assert_has(&lookout(&project, RUN).err, &["mine.preset.ron", "unchanged export"]);

    fs::remove_file(project.path().join("lookout.ron")).unwrap();
    let alone = lookout(&project, RUN);
    assert_eq!(alone.err, "");
    assert_eq!(detection(alone), 4.0);
}

#[test]
fn a_typed_preset_in_an_export_folder_is_no_source() {
    let project = folder(&[
        ("lookout.ron", r#"Project(format: 1, exports: [(folder: "game")])"#),
        ("game/sentry.preset.ron", SLOW),
        ("yard.scenario.ron", &yard("sentry")),
    ]);
    assert_has(&lookout(&project, RUN).refused(), &["game/sentry.preset.ron", "export folder"]);
}

#[test]
fn a_file_that_a_text_editor_saved_as_txt_is_pointed_out() {
    let project = folder(&[("sentry.preset.ron.txt", SLOW), ("yard.scenario.ron", &yard("sentry"))]);
    assert_has(&lookout(&project, RUN).err, &["sentry.preset.ron.txt", "not used"]);
}

#[cfg(unix)]
mod links_and_permissions {
    use std::{
        os::unix::{
            fs::{PermissionsExt, symlink},
            process::CommandExt,
        },
        path::Path,
        process::Command,
    };

    use super::*;
    use crate::program::{command, run};

    #[test]
    fn a_linked_folder_is_part_of_the_project() {
        let place = folder(&[
            ("game/lookout.ron", PROJECT.1),
            ("common/guards/sentry.preset.ron", SLOW),
            ("common/levels/yard.scenario.ron", &yard("sentry")),
        ]);
        let game = place.path().join("game");
        symlink("../common/guards", game.join("guards")).unwrap();
        symlink(place.path().join("common/levels"), game.join("levels")).unwrap();
        assert_eq!(detection(lookout(&game, "run yard --json")), 4.0);
        assert_eq!(detection(lookout(&place, "run game/levels/yard.scenario.ron --json")), 4.0);
        assert_eq!(detection(run(command(&game.join("levels"), RUN).env("PWD", game.join("levels")))), 4.0);
        assert_has(&lookout(&game, "check .").succeeded(), &["3 files checked, 0 warnings, 1 check passed"]);

        fs::write(game.join("guards/sentry.preset.ron"), "Preset(format: 1)").unwrap();
        assert_eq!(lookout(&game, "check .").status, Some(1));
    }

    #[test]
    fn a_folder_that_has_two_paths_or_leads_back_is_read_once() {
        let project =
            folder(&[PROJECT, ("guards/sentry.preset.ron", SLOW), ("yard.scenario.ron", &yard("sentry"))]);
        symlink("guards", project.path().join("also")).unwrap();
        symlink("..", project.path().join("guards/up")).unwrap();
        assert_has(&lookout(&project, "check .").succeeded(), &["3 files checked, 0 warnings"]);
        lookout(&project, "check also/sentry.preset.ron").succeeded();

        symlink("..", project.path().join("above")).unwrap();
        assert_has(&lookout(&project, "check .").err, &["above", "not followed"]);
    }

    #[test]
    fn a_link_to_another_project_is_pointed_out() {
        let place = folder(&[
            ("game/lookout.ron", PROJECT.1),
            ("game/yard.scenario.ron", &yard("sentry")),
            ("common/lookout.ron", PROJECT.1),
        ]);
        symlink("../common", place.path().join("game/common")).unwrap();
        assert_has(&lookout(place.path().join("game"), RUN).err, &["common", "another project"]);
    }

    #[test]
    fn a_broken_link_is_an_error_and_no_stock_file_stands_in() {
        for link in ["sentry.preset.ron", "guards"] {
            let project = folder(&[PROJECT, ("yard.scenario.ron", &yard("sentry"))]);
            symlink("../gone", project.path().join(link)).unwrap();
            for command in [RUN, "check .", "export sentry --to out"] {
                assert_has(&lookout(&project, command).refused(), &[link, "link to ../gone"]);
            }
        }
        for link in ["failing.scenario.ron", "yard.outcomes.ron", "lookout.ron"] {
            let project = folder(&[("sentry.preset.ron", SLOW), ("yard.scenario.ron", &yard("sentry"))]);
            symlink("gone", project.path().join(link)).unwrap();
            assert_has(&lookout(&project, "check .").refused(), &[link, "not there"]);
        }
    }

    /// Runs a command as someone who cannot read `locked`. Root can read anything, so it runs as `nobody` instead.
    fn locked_out(project: &Path, locked: &Path, arguments: &str) -> Output {
        const NOBODY: u32 = 65534;
        if fs::read_dir(locked).is_err() {
            return lookout(project, arguments);
        }
        // The build folder may be closed to that user.
        let (built, program) = (env!("CARGO_BIN_EXE_lookout"), project.join(".program"));
        if !program.exists() && fs::hard_link(built, &program).is_err() {
            assert!(Command::new("cp").arg(built).arg(&program).status().unwrap().success());
        }
        run(Command::new(program).current_dir(project).args(arguments.split(' ')).uid(NOBODY).gid(NOBODY))
    }

    #[test]
    fn an_unreadable_folder_stops_whatever_may_depend_on_it() {
        let project = folder(&[
            ("lookout.ron", r#"Project(format: 1, exports: [(folder: "game")])"#),
            ("guards/sentry.preset.ron", SLOW),
            ("mine.preset.ron", SLOW),
            ("yard.scenario.ron", &yard("sentry")),
            ("own.scenario.ron", &yard("mine")),
        ]);
        let locked = project.path().join("guards");
        let set_mode =
            |path: &Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
        set_mode(project.path(), 0o755);
        set_mode(&locked, 0o000);
        let [stock, check, export, own] = [RUN, "check .", "export --check", "run own --json"]
            .map(|it| locked_out(project.path(), &locked, it));
        set_mode(&locked, 0o755);

        for refused in [stock, check, export] {
            assert_has(&refused.refused(), &["guards", "cannot read this folder"]);
        }
        assert_has(&own.err, &["guards", "warning: cannot read this folder"]);
        assert_eq!(detection(own), 4.0);
    }
}
