//! Two designers edit one preset, and their work is merged. Where git is installed, it must agree.

use std::{fs, io, process::Command};

use lookout_project::Document;
use lookout_runtime::def::{Behaviour, GraphNode, Name, PresetDef, State};
use lookout_schema::Described;

use crate::support::{preset, project};

type Edit<'a> = &'a dyn Fn(&mut PresetDef);

const NODES: [&str; 5] = ["distance", "angle", "falloff", "product", "scale"];
const STATES: [&str; 4] = ["Patrol", "Investigate", "Combat", "Search"];

fn open(text: &str) -> Document {
    project(&[("a.preset.ron", text.as_bytes())]).1.document().clone()
}

fn def(text: &str) -> PresetDef {
    let document = open(text);
    PresetDef::from_node(&document.examine(&preset(&document, "a")).sheet.unwrap().values).unwrap()
}

fn edited(text: &str, edit: Edit) -> String {
    let (document, mut def) = (open(text), def(text));
    edit(&mut def);
    let id = preset(&document, "a");
    document.with_values(&id, &def.to_node()).unwrap().text(&id).unwrap().to_owned()
}

/// Whether the two edits merge line by line. If they do, the result must say what making both would.
#[track_caller]
fn merges(base: &str, ours: Edit, theirs: Edit) -> bool {
    let [our_text, their_text] = [ours, theirs].map(|edit| edited(base, edit));
    assert!(our_text != base && their_text != base, "an edit changed nothing");
    let merged = diffy::merge(base, &our_text, &their_text).ok();
    match git_merge([&our_text, base, &their_text]) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        by_git => assert_eq!(by_git.unwrap(), merged),
    }
    let mut both = def(base);
    ours(&mut both);
    theirs(&mut both);
    merged.inspect(|text| assert!(def(text) == both, "{text}")).is_some()
}

fn git_merge(texts: [&str; 3]) -> io::Result<Option<String>> {
    let (folder, names) = (tempfile::tempdir().unwrap(), ["ours", "base", "theirs"]);
    names.iter().zip(texts).for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let merge = Command::new("git").current_dir(&folder).args(["merge-file", "-p"]).args(names).output()?;
    Ok(merge.status.success().then(|| String::from_utf8(merge.stdout).unwrap()))
}

fn node(key: &str, number: f32) -> impl Fn(&mut PresetDef) {
    move |def| {
        drop(def.graphs.entry("sight".into()).or_default().insert(key.into(), GraphNode::Number(number)))
    }
}

fn state(key: &str, speed: f32) -> impl Fn(&mut PresetDef) {
    move |def| def.machine.states.entry(key.into()).or_insert(State::new(Behaviour::Patrol)).speed = speed
}

fn place(key: &str, x: f32) -> impl Fn(&mut PresetDef) {
    let card = if key.starts_with(char::is_uppercase) { "machine.states" } else { "graphs.sight" };
    move |def| _ = def.layout.insert(Name::from(format!("{card}.{key}")), [x, 0.0])
}

/// As the editor does, which writes down where every card is when the first one moves.
fn arrange(def: &mut PresetDef) {
    NODES.iter().chain(&STATES).for_each(|key| place(key, 0.0)(def));
}

/// A preset that was built in the editor, a node at a time.
fn built() -> String {
    let blank = "Preset(\n    format: 1,\n)\n".to_owned();
    let text = NODES.iter().fold(blank, |text, key| edited(&text, &node(key, 1.0)));
    STATES.iter().fold(text, |text, key| edited(&text, &state(key, 1.0)))
}

fn pairs<'a>(keys: &[&'a str]) -> Vec<(&'a str, &'a str)> {
    keys.iter().enumerate().flat_map(|(at, one)| keys[..at].iter().map(move |other| (*one, *other))).collect()
}

#[test]
fn changes_to_any_two_nodes_or_states_merge() {
    for base in [built(), built().replace('\n', "\r\n")] {
        assert!(pairs(&NODES).into_iter().all(|(a, b)| merges(&base, &node(a, 2.0), &node(b, 3.0))));
        assert!(pairs(&STATES).into_iter().all(|(a, b)| merges(&base, &state(a, 2.5), &state(b, 3.5))));
    }
}

#[test]
fn moves_of_any_two_cards_merge() {
    let base = edited(&built(), &arrange);
    for (a, b) in pairs(&[&NODES[..], &STATES].concat()) {
        assert!(merges(&base, &place(a, 10.0), &place(b, 20.0)), "{a} and {b}");
    }
}

#[test]
fn two_new_cards_merge_unless_their_names_put_them_in_one_place() {
    let base = edited(&built(), &arrange);
    let add = |key: &'static str| {
        move |def: &mut PresetDef| {
            if key.starts_with(char::is_uppercase) {
                state(key, 3.0)(def)
            } else {
                node(key, 3.0)(def)
            }
            place(key, 5.0)(def);
        }
    };
    assert!(merges(&base, &add("light"), &add("speed")));
    assert!(merges(&base, &add("Flee"), &add("Sleep")));
    assert!(merges(&base, &add("Flee"), &add("light")));
    assert!(!merges(&base, &add("Flee"), &add("Freeze")));
}

#[test]
fn a_first_layout_merges_with_a_new_setting_and_not_with_another_first_layout() {
    assert!(merges(&built(), &arrange, &|def| def.danger.range = 3.0));
    assert!(merges(&built(), &arrange, &node("scale", 2.0)));
    let first_move = |key| {
        move |def: &mut PresetDef| {
            arrange(def);
            place(key, 10.0)(def);
        }
    };
    assert!(!merges(&built(), &first_move("angle"), &first_move("scale")));
}

#[test]
fn overrides_of_different_states_merge_in_a_variant() {
    let base = edited("Preset(\n    format: 1,\n    extends: \"sentry\",\n)\n", &state("Combat", 6.0));
    assert!(merges(&base, &state("Patrol", 0.5), &state("Search", 0.5)));
}

const TYPED: &str = r#"Preset(
    format: 1,
    graphs: {
        "sight": {
            "a": Number(1.0), // one
            // two
            "c": Number(1.0),
            "e": Number(1.0),
        },
    },
)"#;

#[test]
fn typed_lines_stay_close_and_so_merge_only_with_a_line_between_them() {
    let added = TYPED.replace("// one\n", "// one\n            \"b\": Number(2.0),\n");
    assert_eq!(edited(TYPED, &node("b", 2.0)), added);
    assert!(merges(TYPED, &node("a", 2.0), &node("c", 3.0)));
    assert!(!merges(TYPED, &node("c", 2.0), &node("e", 3.0)));
}

#[test]
fn removing_a_node_takes_one_blank_line_with_it() {
    let base = built();
    for key in NODES {
        let text = edited(&base, &|def| drop(def.graphs["sight"].shift_remove(key)));
        assert_eq!(text.lines().count(), base.lines().count() - 2);
        assert!(["{\n\n", "\n\n\n", "\n\n        }"].iter().all(|untidy| !text.contains(untidy)), "{text}");
    }
}

#[test]
fn a_new_state_never_takes_the_place_of_the_first() {
    assert_eq!(def(&edited(&built(), &state("Alarm", 1.0))).machine.states.keys().next().unwrap(), "Patrol");
}
