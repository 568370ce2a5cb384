//! Shared parts as files: who sees a change, exports, problems, renames, and making one from a group.

use lookout_project::{Document, ExportFormat, FileId, Kind};
use lookout_runtime::{Preset, def::PresetDef};
use lookout_schema::{Described, Path};

use crate::support::{preset, project};

const WAIT: &str = r#"Part(format: 1, parameters: {"time": 2.0}, machine: (
    states: {"Look": (behaviour: Stare, speed: 1.0), "done": (behaviour: Exit)},
    transitions: {"end": (from: "Look", to: "done", when: InState(seconds: "time"))},
))"#;

const USER: &str = r#"Preset(format: 1, machine: (
    states: {
        "Calm": (behaviour: Patrol),
        "Wait": (behaviour: Group, part: "wait", arguments: {"time": 3.0}),
    },
    transitions: {
        "noise": (from: "Calm", to: "Wait", when: Heard),
        "over": (from: "Wait", exit: "done", to: "Calm"),
    },
))"#;

const VARIANT: &str = r#"Preset(format: 1, extends: "user")"#;

fn document(files: &[(&str, &str)]) -> Document {
    let usual = [("wait.part.ron", WAIT), ("user.preset.ron", USER), ("variant.preset.ron", VARIANT)];
    let files: Vec<_> = usual.iter().chain(files).map(|(name, text)| (*name, text.as_bytes())).collect();
    project(&files).1.document().clone()
}

fn part(document: &Document, name: &str) -> FileId {
    document.find(Kind::Part, name).unwrap()
}

fn compiled(document: &Document, name: &str) -> PresetDef {
    document.preset(&preset(document, name)).to_result().unwrap().def().clone()
}

/// Each as its file, its line and its message.
fn problems(document: &Document) -> Vec<String> {
    let found = document.diagnostics_of(document.files());
    found.iter().map(|it| format!("{} {}: {}", document.file_of(it).unwrap(), it.line, it.message)).collect()
}

#[track_caller]
fn assert_has(document: &Document, start: &str) {
    let found = problems(document);
    assert!(found.iter().any(|it| it.starts_with(start)), "{found:#?}");
}

#[test]
fn a_change_to_a_part_reaches_every_user_and_their_variants() {
    let before = document(&[]);
    assert_eq!(problems(&before), [""; 0]);
    let (wait, speed) = (part(&before, "wait"), Path::dotted("machine.states.Look.speed"));
    let after = before.with_value(&wait, &speed, 2.5_f32.to_node()).unwrap();
    for name in ["user", "variant"] {
        assert_eq!(compiled(&after, name).machine.states["Wait/Look"].speed, 2.5);
    }
    assert_eq!(after.affected_by(&wait), [preset(&after, "user"), preset(&after, "variant")]);
}

#[test]
fn a_variant_swaps_a_part_and_keeps_the_wires() {
    let swapped = r#"Preset(format: 1, extends: "user", machine: (states: {"Wait": (part: "pace")}))"#;
    let document =
        document(&[("pace.part.ron", &WAIT.replace("Look", "Pace")), ("variant.preset.ron", swapped)]);
    let machine = compiled(&document, "variant").machine;
    assert_eq!(Vec::from_iter(machine.states.keys()), ["Calm", "Wait", "Wait/Pace"]);
    assert_eq!(machine.transitions["Wait/end"].to, "Calm");
}

#[test]
fn an_export_is_one_file_that_a_game_loads_without_the_part() {
    let document = document(&[]);
    for format in [ExportFormat::Ron, ExportFormat::Json] {
        let export = document.export(&preset(&document, "user"), format).unwrap();
        let loaded = Preset::from_bytes(&export.file_name, export.text.as_bytes()).unwrap();
        assert_eq!((loaded.def(), loaded.revision()), (&compiled(&document, "user"), export.revision));
        assert_eq!((loaded.def().format, loaded.def().parameters["Wait/time"]), (2, 3.0));
    }
}

#[test]
fn a_part_that_includes_itself_is_a_problem_at_the_place_where_it_does() {
    let using = |part: &str| {
        format!("Part(format: 1, machine: (states: {{\n\"In\": (behaviour: Group, part: {part:?})}}))")
    };
    assert_has(&document(&[("a.part.ron", &using("a"))]), "a 2: the part `a` includes itself: `a` uses `a`");
    let files = [("wait.part.ron", &*using("b")), ("b.part.ron", &using("c")), ("c.part.ron", &using("b"))];
    let circle = document(&files);
    assert_has(&circle, "b 2: the part `b` includes itself: `b` uses `c` uses `b`");
    assert_has(&circle, "user 4: the part `wait` has errors");
    let errors = circle.preset(&preset(&circle, "user")).to_result().unwrap_err();
    assert!(errors.iter().any(|it| it.message.contains("includes itself")), "{errors:?}");

    let graph = "Part(format: 1, graphs: {\"g\": {\n\"p\": Part(part: \"g\"), \"out\": Output(\"p\")}})";
    assert_has(&document(&[("g.part.ron", graph)]), "g 2: the part `g` includes itself");
}

#[test]
fn a_use_that_cannot_work_is_a_problem_at_its_place() {
    for (old, new, problem) in [
        (
            r#""over": (from: "Wait", exit: "done", to: "Calm"),"#,
            "",
            "4: the exit `done` of `Wait` (the part `wait`)",
        ),
        (r#"exit: "done""#, r#"exit: "dnoe""#, "8: the part `wait` has no exit `dnoe`; did you mean `done`?"),
        (r#"exit: "done""#, r#"exit: "done", when: Heard"#, "8: `over` wires an exit, so the part decides"),
        (r#"part: "wait""#, r#"part: "wiat""#, "4: there is no part named `wiat`; did you mean `wait`?"),
        (
            r#""time": 3.0"#,
            r#""tiem": 3.0"#,
            "4: the part `wait` has no parameter `tiem`; did you mean `time`?",
        ),
        (r#"to: "Wait","#, r#"to: "Wait", at: "Lok","#, "7: the part `wait` has no state `Lok`"),
        (
            r#"from: "Calm","#,
            r#"from: "Calm", exit: "done","#,
            "7: the transition `noise` wires an exit, but",
        ),
        ("behaviour: Group", "behaviour: Hold", "4: `Wait` uses a part, so its behaviour must be `Group`"),
        (r#""Calm": ("#, r#""Wait/Look": (behaviour: Hold), "Calm": ("#, "4: the name `Wait/Look` is needed"),
    ] {
        assert_has(&document(&[("user.preset.ron", &USER.replace(old, new))]), &format!("user {problem}"));
    }
}

#[test]
fn parts_that_multiply_stop_at_a_limit() {
    let level = |depth: usize| {
        let uses = (0..8).map(|n| format!(r#""{n}": (behaviour: Group, part: "p{}"),"#, depth + 1));
        let states = if depth < 12 { uses.collect() } else { r#""A": (behaviour: Hold)"#.to_owned() };
        (format!("p{depth}.part.ron"), format!("Part(format: 1, machine: (states: {{{states}}}))"))
    };
    let files: Vec<_> = (0..=12).map(level).collect();
    let document = document(&Vec::from_iter(files.iter().map(|(name, text)| (&**name, &**text))));
    let errors = document.preset(&part(&document, "p0")).to_result().unwrap_err();
    assert!(errors.iter().any(|it| it.message.contains("past the limit of 4000")), "{errors:?}");
}

#[test]
fn users_follow_the_renaming_of_a_part_its_exits_and_its_parameters() {
    let own =
        r#"Preset(format: 1, extends: "user", machine: (states: {"Wait": (arguments: {"time": 9.0})}))"#;
    let before = document(&[("variant.preset.ron", own)]);
    let (after, pause) = before.with_rename(&part(&before, "wait"), "pause").unwrap();
    let after = after.with_entry_renamed(&pause, &Path::dotted("machine.states.done"), "over").unwrap();
    let after = after.with_entry_renamed(&pause, &Path::dotted("parameters.time"), "length").unwrap();
    assert_eq!(problems(&after), [""; 0]);
    let lengths = ["user", "variant"].map(|name| compiled(&after, name).parameters["Wait/length"]);
    assert_eq!(lengths, [3.0, 9.0]);
    assert!(!after.text(&preset(&after, "variant")).unwrap().contains("transitions"));
}

#[test]
fn a_compiled_entry_leads_back_to_the_files_that_wrote_it() {
    let document = document(&[]);
    let (user, wait) = (preset(&document, "user"), part(&document, "wait"));
    let sources = |path| document.written_at(&user, &Path::dotted(path));
    assert_eq!(sources("machine.states.Calm"), [(user.clone(), Path::dotted("machine.states.Calm"))]);
    assert_eq!(sources("machine.states.Wait/Look"), [(wait.clone(), Path::dotted("machine.states.Look"))]);
    assert_eq!(
        sources("machine.transitions.Wait/end"),
        [
            (wait.clone(), Path::dotted("machine.transitions.end")),
            (wait, Path::dotted("machine.states.done")),
            (user, Path::dotted("machine.transitions.over"))
        ]
    );
}

const GROUPED: &str = r#"Preset(format: 1, parameters: {"long": 9.0, "keen": 2.0}, cues: {"hm": ()},
    sight: (graph: "g"),
    graphs: {"g": {"d": Input(Distance), "k": Parameter("keen"), "m": Multiply(["d", "k"]), "out": Output("m")}},
    machine: (
        states: {
            "Calm": (behaviour: Patrol),
            "G": (behaviour: Group, first: "A", range: Add(4.0)),
            "A": (parent: "G", behaviour: Stare, on_entry: [Cue("hm")]),
            "B": (parent: "G", behaviour: Investigate),
        },
        transitions: {
            "noise": (to: "B", when: Heard),
            "seen": (from: "Calm", to: "G", when: HasTarget),
            "closer": (from: "A", to: "B", when: Unseen(1.0)),
            "there": (from: "B", to: "Calm", when: Arrived),
            "bored": (from: "G", to: "Calm", when: InState(seconds: "long")),
        },
    ),
)"#;

#[test]
fn a_group_becomes_a_part_that_does_the_same() {
    let layer = r#"Layer(format: 1, changes: {"machine.states.B.speed": Set(3.0)})"#;
    let before = document(&[("own.preset.ron", GROUPED), ("fast.layer.ron", layer)]);
    let (after, _) =
        before.with_part_made(&preset(&before, "own"), &Path::dotted("machine.states.G"), "g").unwrap();
    assert_eq!(problems(&after), [""; 0]);
    assert_eq!(Vec::from_iter(after.part("g").unwrap().exits()), ["Calm"]);
    let (old, new) = (compiled(&before, "own").machine, compiled(&after, "own").machine);
    let ways = |machine: &lookout_runtime::def::Machine, state: &str| -> Vec<_> {
        let tried = machine.ordered().into_iter().filter(|(_, it)| machine.tries(it, state));
        let way = |it: &lookout_runtime::def::Transition| {
            format!("{} {:?}", machine.label(machine.innermost(&it.to)), it.when).replace("G/", "")
        };
        tried.map(|(_, it)| way(it)).collect()
    };
    for (was, is) in [("Calm", "Calm"), ("A", "G/A"), ("B", "G/B")] {
        assert_eq!(ways(&old, was), ways(&new, is));
    }
    assert_eq!(new.states["G/G"].range, old.states["G"].range);
    assert!(after.text(&after.find(Kind::Layer, "fast").unwrap()).unwrap().contains("states.G/B.speed"));
}

#[test]
fn a_group_stays_where_a_variant_changes_one_of_its_states() {
    let variant = r#"Preset(format: 1, extends: "own", machine: (states: {"B": (speed: 4.0)}))"#;
    let document = document(&[("own.preset.ron", GROUPED), ("variant.preset.ron", variant)]);
    let refused = document.with_part_made(&preset(&document, "own"), &Path::dotted("machine.states.G"), "g");
    assert!(refused.unwrap_err().starts_with("variant changes B"));
}

#[test]
fn a_curve_graph_becomes_a_part_that_gives_the_same() {
    let before = document(&[("own.preset.ron", GROUPED)]);
    let (after, _) =
        before.with_part_made(&preset(&before, "own"), &Path::dotted("graphs.g"), "keenness").unwrap();
    assert_eq!(problems(&after), [""; 0]);
    let inputs = lookout_runtime::Inputs::default().with(lookout_runtime::def::Input::Distance, 3.5);
    let own = after.preset(&preset(&after, "own"));
    assert_eq!(own.to_result().unwrap().graph("g").unwrap().evaluate(&inputs), 7.0);
}

#[test]
fn removing_a_group_takes_its_states_and_removing_a_first_state_promotes_the_next() {
    let removed = r#"Preset(format: 1, extends: "own", machine: (states: {"G": Removed}))"#;
    let document = document(&[("own.preset.ron", GROUPED), ("variant.preset.ron", removed)]);
    assert_eq!(Vec::from_iter(compiled(&document, "variant").machine.states.keys()), ["Calm"]);
    let without = |keys: &[&str]| {
        let paths: Vec<_> = keys.iter().map(|key| Path::dotted("machine.states").key(key)).collect();
        compiled(&document.without_entries(&preset(&document, "own"), &paths).unwrap(), "own").machine
    };
    assert_eq!(without(&["A"]).states["G"].first.as_deref(), Some("B"));
    assert_eq!((without(&["G"]).states.len(), without(&["A", "B"]).states.len()), (1, 1));
}

#[test]
fn the_examples_in_the_manual_have_no_problems() {
    let page = include_str!("../../../../docs/groups.md").replace("\r\n", "\n");
    let examples = page.split("```ron\n").skip(1).filter_map(|rest| rest.split("```").next());
    let names = ["grouped.preset.ron", "look-about.part.ron", "checking.preset.ron"];
    let files: Vec<_> = names.into_iter().zip(examples).collect();
    assert_eq!((files.len(), problems(&document(&files))), (3, Vec::new()));
}
