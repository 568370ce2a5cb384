//! The shapes and exit statuses that scripts rely on.

use std::fs;

use serde_json::{Value, json};

use crate::program::{folder, lookout};

const SCENARIO: &str = r#"Scenario(
    format: 1,
    duration: 5.0,
    guards: [(name: "gate", preset: "slow", at: (0.0, 0.0), pinned: true)],
    targets: [(name: "player", at: (10.0, 0.0))],
)"#;
const SLOW: &str = "Preset(\n    format: 1,\n    extends: \"sentry\",\n    meter: (fill_rate: 0.3),\n)";

fn yard() -> tempfile::TempDir {
    folder(&[("yard.scenario.ron", SCENARIO), ("slow.preset.ron", SLOW)])
}

fn detection(lines: &[Value]) -> f64 {
    lines.iter().find(|line| line["event"] == "awareness" && line["to"] == "Detected").unwrap()["t"]
        .as_f64()
        .unwrap()
}

#[test]
fn run_prints_json_lines_in_time_order() {
    let lines = lookout(yard(), "run yard.scenario.ron --json").json();
    assert!(lines.is_sorted_by(|a, b| a["t"].as_f64() <= b["t"].as_f64()));
    assert!((detection(&lines) - 3.33).abs() < 0.12);
    let changes = |event: &str, fields: &[&str]| -> Vec<Value> {
        let lines = lines.iter().filter(|line| line["event"] == event && line["who"] == "gate");
        lines.map(|line| fields.iter().map(|field| line[field].clone()).collect()).collect()
    };
    assert_eq!(
        changes("awareness", &["target", "from", "to"]),
        [json!(["player", "Unknown", "Suspicious"]), json!(["player", "Suspicious", "Detected"])]
    );
    assert_eq!(
        changes("state", &["from", "to"]),
        [json!(["Patrol", "Investigate"]), json!(["Investigate", "Combat"])]
    );
    assert_eq!(changes("target", &["to"]), [json!(["player"])]);
}

#[test]
fn a_trace_has_every_actor_at_every_tick() {
    let mut lines = lookout(yard(), "run yard.scenario.ron --json --trace").json();
    lines.retain(|line| line["event"] == "tick");
    assert_eq!(lines.len(), 2 * 5 * 60);
    let memory = json!([{"target": "player", "state": "Detected", "meter": 1.0, "last_known": [10.0, 0.0]}]);
    let guard = json!({"t": 5.0, "who": "gate", "event": "tick", "at": [0.0, 0.0], "facing": 0.0, "state": "Combat", "target": "player", "memory": memory});
    assert_eq!(
        lines[lines.len() - 2..],
        [guard, json!({"t": 5.0, "who": "player", "event": "tick", "at": [10.0, 0.0]})]
    );
}

#[test]
fn layers_stack_from_the_command_line() {
    let lines = lookout(yard(), "run yard.scenario.ron --json --layer hard --layer easy").json();
    assert!((detection(&lines) - 1.0 / (0.3 * 1.5 * 0.6)).abs() < 0.12);
    assert!(lookout(yard(), "run yard.scenario.ron --layer hrad").refused().contains("did you mean `hard`?"));
}

#[test]
fn a_preset_is_found_anywhere_in_the_project_and_may_extend_its_stock_namesake() {
    let scenario = SCENARIO.replace("slow", "sentry");
    let project = folder(&[
        ("lookout.ron", "Project(format: 1)"),
        ("a/yard.scenario.ron", &scenario),
        ("b/c/sentry.preset.ron", SLOW),
    ]);
    assert!(
        (detection(&lookout(project.path().join("a"), "run yard.scenario.ron --json").json()) - 3.33).abs()
            < 0.12
    );
}

#[test]
fn eval_prints_one_number() {
    let eval = |arguments: &str| lookout(yard(), &format!("eval trooper {arguments}"));
    assert_eq!(eval("priority distance=30 angle=0 current=1 large=0").succeeded(), "0.64\n");
    assert_eq!(eval("reconsider distance=4 angle=45").succeeded(), "0.45\n");
    assert_eq!(eval("danger distance=3").succeeded(), "0.5\n");
    assert!(eval("priorty").refused().contains("did you mean `priority`?"));
    assert!(eval("priority distanse=3").refused().contains("did you mean `distance`?"));
    assert!(eval("priority distance=NaN").refused().contains("must be a number"));
}

#[test]
fn bad_input_names_the_file_the_place_and_the_nearest_name() {
    let cases = [
        (
            "fill_rate",
            "fil_rate",
            "slow.preset.ron:4:13: unknown field `fil_rate`; did you mean `fill_rate`?",
        ),
        (
            "sentry",
            "sentyr",
            "slow.preset.ron:3:14: there is no preset named `sentyr`; did you mean `sentry`?",
        ),
        ("0.3", "-1", "slow.preset.ron:4:24: `meter.fill_rate` must be from 0 to 1000 /s, not -1"),
        ("0.3", "NaN", "slow.preset.ron:4:24: `NaN` is not a finite number"),
        ("0.3", "0,3", "slow.preset.ron:4:26: write decimals with a point, not a comma"),
        ("0.3", "0.3, fill_rate: 1", "slow.preset.ron:4:29: `fill_rate` is given twice"),
        (
            "meter: (fill_rate: 0.3)",
            "sight: (range: 1500)",
            "slow.preset.ron:4:20: `sight.range` must be from 0 to 1000 m, not 1500; if that is centimetres, write 15.0",
        ),
        (
            "format: 1",
            "format: 99",
            "slow.preset.ron:2:13: this file has format 99, from a newer Lookout; this one reads up to format 2",
        ),
    ];
    for (good, bad, message) in cases {
        let project =
            folder(&[("yard.scenario.ron", SCENARIO), ("slow.preset.ron", &SLOW.replace(good, bad))]);
        for command in ["run yard.scenario.ron", "check slow.preset.ron", "export slow --to out"] {
            assert_eq!(
                lookout(&project, command).refused().trim(),
                message.replace("slow.p", if command.starts_with("export") { "./slow.p" } else { "slow.p" })
            );
        }
        assert!(!project.path().join("out").exists());
    }
}

#[test]
fn check_reports_every_broken_file_and_passes_with_warnings() {
    let project = folder(&[
        ("a.preset.ron", "Preset("),
        ("deep/b.layer.ron", "Layer(format: 1, changes: {\"sight.rang\": Add(1)})"),
    ]);
    let said = lookout(&project, "check .").refused();
    assert!(said.contains("a.preset.ron:1:") && said.contains("did you mean `range`?"), "{said}");

    let far = lookout(
        folder(&[("far.preset.ron", &SLOW.replace("meter: (fill_rate: 0.3)", "sight: (range: 20.0)"))]),
        "check far.preset.ron",
    );
    assert!(far.err.starts_with("far.preset.ron:4:20: warning: the keep range"), "{}", far.err);
    far.succeeded();
    assert!(lookout(folder(&[]), "check .").refused().contains("no Lookout files"));
}

#[test]
fn an_export_stands_alone_plays_the_same_and_is_stable() {
    let project = yard();
    lookout(&project, "export slow --to game").succeeded();
    let export = fs::read_to_string(project.path().join("game/slow.preset.ron")).unwrap();
    assert!(!export.contains("extends"));
    let alone = folder(&[("yard.scenario.ron", SCENARIO), ("slow.preset.ron", &export)]);
    let run = "run yard.scenario.ron --json --trace";
    assert_eq!(lookout(&alone, run).succeeded(), lookout(&project, run).succeeded());
    lookout(&alone, "export slow --to again").succeeded();
    assert_eq!(fs::read_to_string(alone.path().join("again/slow.preset.ron")).unwrap(), export);
}

#[test]
fn ron_and_json_exports_of_every_stock_preset_load_as_the_same_revision() {
    let project = folder(&[]);
    let stock = lookout_project::Project::stock(lookout::stock());
    for id in stock.document().own(lookout_project::Kind::Preset) {
        let printed = lookout(&project, &format!("export {id} --to .  --json")).succeeded();
        lookout(&project, &format!("export {id} --to ron")).succeeded();
        let read = |path: String| fs::read_to_string(project.path().join(path)).unwrap();
        let json = lookout_runtime::Preset::from_json("a", &read(format!("{id}.preset.json"))).unwrap();
        let ron = lookout_runtime::Preset::from_ron("a", &read(format!("ron/{id}.preset.ron"))).unwrap();
        assert_eq!(json.def(), ron.def());
        assert!(printed.contains(&format!("revision {:016x}", ron.revision())), "{id}: {printed}");
    }
    assert!(project.path().join("lookout-preset.schema.json").exists());
}

#[test]
fn export_lists_the_queries_that_presets_need_and_keeps_the_list_true() {
    let project = folder(&[]);
    let rows = || {
        let text = fs::read_to_string(project.path().join("game/lookout-queries.txt")).unwrap();
        Vec::from_iter(text.lines().filter(|line| !line.starts_with('#')).map(str::to_owned))
    };
    let printed = lookout(&project, "export sentry night-watch --to game").succeeded();
    assert!(printed.contains("  queries for the game: Line\n") && printed.contains("Light"), "{printed}");
    lookout(&project, "export stalker --to game").succeeded();
    let [watch, stalker] = &rows()[..] else { panic!("{:?}", rows()) };
    assert!(watch.starts_with("night-watch.preset.ron: Line") && watch.contains("Light"), "{watch}");
    assert!(stalker.contains("Floor") && !stalker.contains("Light"), "{stalker}");

    fs::remove_file(project.path().join("game/stalker.preset.ron")).unwrap();
    lookout(&project, "export sentry --to game").succeeded();
    assert_eq!(rows().len(), 1);
}

#[test]
fn export_writes_a_level_with_its_presets_for_a_game_to_load_in_one_call() {
    let level =
        r#"Level(format: 1, lamps: [(at: (1, 2))], ledges: [(points: [(4, 4), (9, 4), (9, 9), (4, 9)])])"#;
    let guard = r#"(name: "gate", preset: "sentry", at: (6, 6), patrol: [(5, 5), (8, 5)], stops: [(point: 1, wait: 3)])"#;
    let scenario = format!(
        r#"Scenario(format: 1, duration: 1, level: (file: "bare.level.ron"), layers: ["hard"], guards: [{guard}])"#
    );
    let settings = r#"Project(format: 2, exports: [(folder: "listed", levels: ["keep"])])"#;
    let project =
        folder(&[("bare.level.ron", level), ("keep.scenario.ron", &scenario), ("lookout.ron", settings)]);
    let forms = [
        ("export --level keep --to ron", "ron", "ron"),
        ("export --level keep --to json --json", "json", "json"),
        ("export", "listed", "ron"),
    ];
    for (command, game, ending) in forms {
        lookout(&project, command).succeeded();
        let (game, file) = (project.path().join(game), format!("keep.layout.{ending}"));
        let layout =
            lookout_runtime::Layout::from_bytes(&file, &fs::read(game.join(&file)).unwrap()).unwrap();
        let (watcher, mut world) =
            (lookout_runtime::PresetWatcher::new(game).unwrap(), lookout_runtime::World::new(0));
        let loaded = world.load_layout(&layout, &watcher.presets(), &watcher.layers()).unwrap();
        let stop = world.guard(loaded.guards[0]).unwrap().body().unwrap().patrol[1];
        assert_eq!((stop.position, stop.wait, loaded.lamps.len()), ([8.0, 5.0, 3.0], 3.0, 1));
    }
    lookout(&project, "export --level bare.level.ron --to ron").succeeded();
    assert!(fs::read_to_string(project.path().join("ron/bare.layout.ron")).unwrap().contains("lamp 1"));
    assert!(
        lookout(&project, "export --level keep --to old --format 1").refused().contains("needs format 2")
    );
}

#[test]
fn export_leaves_a_file_that_it_did_not_write_unless_forced() {
    let project = folder(&[("game/sentry.preset.ron", "mine")]);
    assert!(lookout(&project, "export hound sentry --to game").refused().contains("did not write this file"));
    assert_eq!(fs::read_dir(project.path().join("game")).unwrap().count(), 1);
    lookout(&project, "export sentry --to game --force").succeeded();
    lookout(&project, "export sentry --to game --check").succeeded();
}

#[test]
fn export_check_fails_on_a_stale_export_and_exporting_warns_of_a_lost_cue() {
    let settings = r#"Project(format: 1, exports: [(folder: "a"), (folder: "b", file_type: Json)])"#;
    let cue = SLOW.replace("meter:", "cues: {\"yawn\": ()}, meter:");
    let project = folder(&[("lookout.ron", settings), ("slow.preset.ron", &cue)]);
    assert_eq!(lookout(&project, "export --check").status, Some(1));
    lookout(&project, "export").succeeded();
    assert!(
        fs::read_to_string(project.path().join("a/slow.preset.ron"))
            .unwrap()
            .lines()
            .any(|line| line.starts_with("// cues") && line.contains("\"yawn\""))
    );
    lookout(&project, "export --check").succeeded();

    fs::write(project.path().join("slow.preset.ron"), SLOW).unwrap();
    let stale = lookout(&project, "export --check");
    assert_eq!((stale.status, stale.out.matches("is stale").count()), (Some(1), 2));
    assert_eq!(lookout(&project, "export").err.matches("the cue `yawn` has gone").count(), 2);
}

#[test]
fn new_makes_a_project_that_checks_and_never_overwrites_one() {
    let place = folder(&[]);
    lookout(&place, "new stealth").succeeded();
    assert!(lookout(&place, "check stealth").succeeded().contains("0 warnings"));
    assert!(lookout(&place, "new stealth").refused().contains("already has"));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_editor_says_so_and_points_to_the_commands() {
    let said = lookout(folder(&[]), "").refused();
    assert!(said.contains("there is no display") && said.contains("--help"), "{said}");
}
