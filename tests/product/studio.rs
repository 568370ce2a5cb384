//! A studio's project: how it starts, what each game gets, layers that exclude each other, and grouped moves.

use std::{fs, path::Path};

use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use lookout_project::{Kind, Listing};

use crate::{
    checks::docks,
    driver::{Driver, new_project},
    own_files::{PROJECT, SLOW, detection, yard},
    program::{folder, lookout},
};

fn files_in(folder: impl AsRef<Path>) -> Vec<String> {
    let files = Listing::of(folder.as_ref()).files;
    let mut names =
        Vec::from_iter(files.iter().map(|path| path.file_name().unwrap().to_str().unwrap().to_owned()));
    names.sort();
    names
}

fn presets_in(folder: impl AsRef<Path>) -> Vec<String> {
    files_in(folder).iter().filter_map(|name| Some(name.strip_suffix(".preset.ron")?.to_owned())).collect()
}

#[test]
fn a_new_project_can_be_empty_or_start_from_chosen_guards() {
    let place = folder(&[]);
    lookout(&place, "new bare --empty").succeeded();
    assert_eq!(files_in(place.path().join("bare")), ["lookout.ron"]);

    lookout(&place, "new some --guards hound,warden").succeeded();
    let files = files_in(place.path().join("some"));
    assert_eq!(presets_in(place.path().join("some")), ["hound", "sentry", "warden"]);
    let has = |name: &str| files.iter().any(|file| file == name);
    assert!(has("hard.layer.ron") && has("warden-alarm.scenario.ron") && !has("five-guards.scenario.ron"));
    assert!(lookout(&place, "check bare some").succeeded().contains("0 warnings"));

    assert!(lookout(&place, "new typo --guards wardn").refused().contains("did you mean `warden`"));
    assert!(!place.path().join("typo").exists());
}

#[test]
fn the_editor_starts_a_project_that_is_empty_or_has_the_ticked_guards() {
    let cases: [(&[&str], &[&str]); 2] = [(&["Empty"], &[]), (&["Chosen guards", "stalker"], &["stalker"])];
    for (clicks, presets) in cases {
        let (mut editor, place) = (Driver::stock(), folder(&[]));
        editor.command("New project");
        editor.type_text(place.path().to_str().unwrap());
        clicks.iter().for_each(|name| editor.click(name));
        editor.click("Create");
        assert!(editor.session().project.root().is_some() && !editor.session().has_unsaved());
        assert_eq!(presets_in(&place), presets);
    }
}

#[test]
fn an_empty_project_shows_no_stock_scenario_and_leads_to_a_first_one() {
    let (mut editor, place) = (Driver::stock().in_logic(), folder(&[]));
    editor.command("New project");
    editor.type_text(place.path().to_str().unwrap());
    editor.click("Empty");
    editor.click("Create");
    assert!(editor.session().scenario().is_none() && editor.shows("has no scenario yet"));
    assert!(editor.shows("preset sentry") && !editor.shows("scenario camp-alerted"));

    let map = folder(&[("hall.map", "type octile\nheight 3\nwidth 8\nmap\n@@@@@@@@\n@......@\n@@@@@@@@\n")]);
    editor.click("Link a level…");
    editor.enter(map.path().join("hall.map").to_str().unwrap());
    editor.click("Make a scenario");
    assert_eq!(editor.session().scenario().unwrap().name(), "hall");
    assert_eq!(editor.session().recording().unwrap().lanes().len(), 1);
}

/// The box may be scrolled out of view.
fn tick(editor: &mut Driver, file: &str) {
    editor.harness.get_by_label(&format!("Export the {file}")).click_accesskit();
    editor.settle();
}

#[test]
fn an_export_folder_gets_what_is_ticked() {
    let layer = "Layer(format: 1)";
    let project = folder(&[
        PROJECT,
        ("a.preset.ron", SLOW),
        ("b.preset.ron", SLOW),
        ("wet.layer.ron", layer),
        ("dry.layer.ron", layer),
    ]);
    let settings = || fs::read_to_string(project.path().join("lookout.ron")).unwrap();
    let mut editor = Driver::open(project.path());
    editor.click("Export");
    editor.type_text("game");
    for name in ["preset a", "preset warden", "layer wet"] {
        tick(&mut editor, name);
    }
    editor.click("Export now");
    assert_eq!(files_in(project.path().join("game")), ["b.preset.ron", "dry.layer.ron", "warden.preset.ron"]);
    // Release 1 has no list of layers.
    assert!(settings().contains("format: 2"), "{}", settings());
    lookout(&project, "export --check").succeeded();

    editor.command("Export settings");
    for name in ["preset a", "preset warden", "layer wet"] {
        tick(&mut editor, name);
    }
    editor.click("Keep settings only");
    fs::write(project.path().join("later.preset.ron"), SLOW).unwrap();
    assert!(lookout(&project, "export").succeeded().contains("later.preset.ron"));
}

#[test]
fn a_ticked_scenario_exports_its_level_and_its_presets() {
    let scenario =
        r#"Scenario(format: 1, duration: 1, guards: [(name: "gate", preset: "sentry", at: (0, 0))])"#;
    let project = folder(&[PROJECT, ("a.preset.ron", SLOW), ("keep.scenario.ron", scenario)]);
    let mut editor = Driver::open(project.path());
    editor.click("Export");
    editor.type_text("game");
    tick(&mut editor, "scenario keep");
    editor.click("Export now");
    assert_eq!(files_in(project.path().join("game")), ["a.preset.ron", "sentry.preset.ron"]);
    assert!(fs::read_to_string(project.path().join("game/keep.layout.ron")).unwrap().contains("\"gate\""));
    lookout(&project, "export --check").succeeded();
}

/// Release 1 has no `hit`. `calm` inherits it, and `plain` leaves it at its default.
fn with_a_newer_setting(settings: &str) -> tempfile::TempDir {
    folder(&[
        ("lookout.ron", settings),
        ("numb.preset.ron", "Preset(\n    format: 1,\n    hit: (enabled: false),\n)"),
        ("calm.preset.ron", r#"Preset(format: 1, extends: "numb")"#),
        ("plain.preset.ron", "Preset(format: 1, hit: (enabled: true))"),
        ("tough.layer.ron", r#"Layer(format: 1, changes: {"hit.enabled": Set(0)})"#),
    ])
}

#[test]
fn only_an_export_that_uses_a_newer_setting_has_the_newer_format() {
    let project = with_a_newer_setting(PROJECT.1);
    lookout(&project, "export numb calm plain tough --to game").succeeded();
    let read = |name: &str| fs::read_to_string(project.path().join("game").join(name)).unwrap();
    for name in ["numb.preset.ron", "calm.preset.ron", "tough.layer.ron"] {
        assert!(read(name).contains("format: 2,"), "{name}");
    }
    assert!(
        read("plain.preset.ron").contains("format: 1,") && !read("plain.preset.ron").contains("\n    hit:")
    );
}

#[test]
fn a_pinned_folder_names_what_it_would_not_take() {
    let project =
        with_a_newer_setting(r#"Project(format: 1, exports: [(folder: "game", pinned_format: 1)])"#);
    let named =
        ["numb.preset.ron:3:10: ", "`hit` of `calm` needs format 2", "`changes.hit.enabled` of `tough`"];
    let warned = lookout(&project, "check .");
    assert_eq!(warned.status, Some(0));
    let refused =
        ["export", "export calm plain tough --to game --format 1"].map(|it| lookout(&project, it).refused());
    for said in refused.iter().chain([&warned.err]) {
        assert!(named.iter().all(|part| said.contains(part)) && !said.contains("plain"), "{said}");
    }
    assert!(!project.path().join("game").exists());
}

#[test]
fn a_folder_is_pinned_in_the_editor_and_takes_what_is_old_enough() {
    let project = with_a_newer_setting(PROJECT.1);
    let mut editor = Driver::open(project.path());
    editor.click("Export");
    editor.type_text("game");
    editor.click("Format that the game loads");
    editor.click("Up to format 1");
    assert!(editor.shows("too new for this game") && editor.shows("\"hit\" of \"numb\" needs format 2"));
    for file in ["preset numb", "preset calm", "layer tough"] {
        tick(&mut editor, file);
    }
    editor.click("Export now");
    assert_eq!(files_in(project.path().join("game")), ["plain.preset.ron"]);
}

#[test]
fn the_folder_of_the_sources_cannot_be_made_an_export_folder() {
    let project = new_project();
    let mut editor = Driver::open(project.path());
    editor.click("Export");
    editor.enter("guards");
    assert!(editor.shows("holds the project's own presets") && !editor.shows("Keep settings only"));
    editor.press(Modifiers::NONE, Key::Escape);
    assert!(editor.session().document().settings().exports.is_empty());
}

/// With `mine`, the gate detects the player after 4 s. `easy` doubles that, and `hard` and `lit` each halve it.
fn with_difficulties(scenario: &str) -> tempfile::TempDir {
    let layer = |factor, more| {
        format!(r#"Layer(format: 1, {more} changes: {{"meter.fill_rate": Multiply({factor})}})"#)
    };
    folder(&[
        PROJECT,
        ("mine.preset.ron", SLOW),
        ("easy.layer.ron", &layer(0.5, "")),
        ("hard.layer.ron", &layer(2.0, r#"excludes: ["easy"],"#)),
        ("lit.layer.ron", &layer(2.0, "")),
        ("yard.scenario.ron", &scenario.replace("duration: 6.0", "duration: 10.0")),
    ])
}

#[test]
fn switching_a_layer_on_switches_off_those_that_it_excludes() {
    let on_all = |layer| yard("mine").replace("guards:", &format!(r#"layers: ["{layer}"], guards:"#));
    let on_gate = yard("mine").replace("pinned", r#"layers: ["easy"], pinned"#);
    for (scenario, layer, seconds) in [
        (on_all("easy"), "hard", 2.0),
        (on_all("hard"), "easy", 8.0),
        (on_gate, "hard", 2.0),
        (on_all("easy"), "lit", 4.0),
    ] {
        let check = format!(
            r#"(expect: Detected(after: {}, by: {}), only_layer: "{layer}")"#,
            seconds - 0.3,
            seconds + 0.3
        );
        let project = with_difficulties(&scenario.replace("(expect: Detected(after: 3.7, by: 4.3))", &check));
        assert_eq!(detection(lookout(&project, &format!("run yard --json --layer {layer}"))), seconds);
        assert!(lookout(&project, "check .").succeeded().contains("0 warnings, 1 check passed"));
    }
}

#[test]
fn layers_that_exclude_each_other_and_both_apply_are_warned_of() {
    let hard_later = r#"(time: 1.0, action: Layer(layer: "hard"))"#;
    let easy_off = r#"(time: 1.0, action: Layer(layer: "easy", on: false))"#;
    for (fields, flags, is_warned) in [
        (r#"layers: ["easy", "hard"],"#.to_owned(), "", true),
        (String::new(), "--layer hard --layer easy", true),
        (format!(r#"layers: ["easy"], timeline: [{hard_later}],"#), "", true),
        (format!(r#"layers: ["easy"], timeline: [{hard_later}, {easy_off}],"#), "", false),
        (r#"layers: ["lit", "hard"],"#.to_owned(), "", false),
    ] {
        let project = with_difficulties(&yard("mine").replace("guards:", &format!("{fields} guards:")));
        let run = lookout(&project, &format!("run yard {flags}"));
        assert_eq!((run.status, run.err.contains("exclude each other")), (Some(0), is_warned), "{fields}");
    }
    let project = folder(&[("hard.layer.ron", r#"Layer(format: 1, excludes: ["eazy"])"#)]);
    assert!(lookout(&project, "check .").err.contains("did you mean `easy`"));
}

#[test]
fn exclusion_stays_out_of_an_export_so_that_an_older_game_loads_it() {
    let project = with_difficulties(&yard("mine"));
    lookout(&project, "export hard lit --to game --format 1").succeeded();
    let read = |name: &str| fs::read_to_string(project.path().join("game").join(name)).unwrap();
    assert_eq!(read("hard.layer.ron"), read("lit.layer.ron"));
}

#[test]
fn the_preview_has_easy_or_hard_and_never_both() {
    let mut editor = Driver::stock();
    for layer in ["easy", "hard", "easy"] {
        editor.click(&format!("Preview with {layer}"));
        assert_eq!(editor.session().recording().unwrap().stage().def().layers, [layer]);
    }
}

#[test]
fn a_check_for_one_layer_only_is_not_held_without_it() {
    let check = |layer| format!(r#"(expect: Detected(by: 1.3), only_layer: "{layer}")"#);
    let passed = lookout(docks(&check("hard")), "check . --json").json();
    assert_eq!(
        (&passed[0]["runs"], &passed[0]["check"]),
        (&1.into(), &"a guard detects someone by 1.3 s, only with hard".into())
    );

    let missing = lookout(docks(&check("hrad")), "check .");
    assert!(missing.status == Some(1) && missing.out.contains("no layer `hrad`"), "{}", missing.out);
}

/// The preset changes, which moves every run. With `wide`, the guard now notices the cat before that.
fn with_two_causes() -> tempfile::TempDir {
    let scenario = r#"Scenario(format: 1, duration: 10.0,
        guards: [(name: "gate", preset: "mine", at: (0.0, 0.0), pinned: true)],
        targets: [(name: "player", at: (500.0, 0.0), script: [Wait(2.0), Teleport(to: (10.0, 0.0))]),
                  (name: "cat", at: (0.0, 30.0))])"#;
    let layer = |changes| format!("Layer(format: 1, changes: {{{changes}}})");
    let project = folder(&[
        ("docks.scenario.ron", scenario),
        ("mine.preset.ron", SLOW),
        ("plain.layer.ron", &layer("")),
        ("wide.layer.ron", &layer("")),
    ]);
    lookout(&project, "check . --approve").succeeded();
    fs::write(project.path().join("mine.preset.ron"), SLOW.replace("0.25", "0.5")).unwrap();
    let wide = layer(r#""sight.range": Set(40), "sight.keep_range": Set(40), "sight.half_angle": Set(180)"#);
    fs::write(project.path().join("wide.layer.ron"), wide).unwrap();
    project
}

#[test]
fn moved_outcomes_are_grouped_by_scenario_and_first_cause() {
    let project = with_two_causes();
    let said = lookout(&project, "check .").out;
    let heads: Vec<_> = said.lines().filter(|line| line.starts_with("docks")).collect();
    assert!(heads.len() == 2 && heads[0].contains("player") && heads[1].contains("cat"), "{said}");
    assert!(said.contains("    docks, plain: gate spots player 2 s sooner"), "{said}");

    let lines = lookout(&project, "check . --json").out;
    let moves = lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    for moved in moves.filter(|line| line["event"] == "moved") {
        assert_eq!(moved["group"], usize::from(moved["layer"] == "wide"), "{moved}");
    }
}

#[test]
fn a_group_of_moves_folds_and_is_accepted_at_once() {
    let project = with_two_causes();
    let mut editor = Driver::open(project.path());
    editor.command("Show Checks");
    editor.wait_until("the moves", |editor| editor.shows("docks, plain: gate spots player"));
    editor.click("Fold group 1 of docks");
    assert!(!editor.shows("docks, plain: gate spots player"));
    editor.click("Accept group 1 of docks");
    assert!(editor.text(Kind::Outcomes, "docks").contains("plain"));
    let said = lookout(&project, "check .").out;
    assert!(said.contains("docks, wide") && !said.contains("docks, plain"), "{said}");
}
