//! Groups and shared parts in the machine graph and the curve graphs.

use eframe::egui::{Event, Key, Modifiers, PointerButton, accesskit::Role, vec2};
use egui_kittest::kittest::Queryable;
use lookout_project::{ExportFormat, Kind};
use lookout_runtime::def::{Amount, GraphNode, Machine, Wire};
use tempfile::TempDir;

use super::Graphs;
use crate::driver::{CTRL, Driver};

const STATES: &str =
    r#""Post": (behaviour: Hold), "Look": (behaviour: Stare, IN), "Walk": (behaviour: Patrol, IN)"#;
const WAYS: &str = r#""1": (from: "Post", to: "Look", when: InState(seconds: 0.5)),
    "2": (from: "Look", to: "Walk", when: InState(seconds: 0.5)),"#;
const LAYOUT: &str = r#""machine.states.Post": (0.0, 0.0), "machine.transitions": (0.0, 260.0),
    "machine.states.Look": (380.0, 120.0), "machine.states.Walk": (680.0, 120.0),"#;

fn flat() -> String {
    let back = r#""3": (from: "Walk", to: "Post", when: Arrived)"#;
    let states = STATES.replace("IN", "");
    format!(
        "Preset(format: 1, machine: (states: {{{states}}}, transitions: {{{WAYS} {back}}}), layout: {{{LAYOUT}}})"
    )
}

fn grouped() -> String {
    let states = STATES.replace("IN", r#"parent: "Uneasy""#);
    format!(
        r#"Preset(format: 1, machine: (
            states: {{{states}, "Uneasy": (behaviour: Group, first: "Look")}},
            transitions: {{{WAYS} "3": (from: "Uneasy", to: "Post", when: InState(seconds: 2.0))}},
        ), layout: {{{LAYOUT} "machine.states.Uneasy": (380.0, 0.0)}})"#
    )
}

const SCENARIO: &str =
    r#"Scenario(format: 1, duration: 6.0, guards: [(name: "gate", preset: "a", at: (0.0, 0.0))])"#;

/// The preset `a`, which the one guard of an open scenario runs.
fn opened(text: &str) -> (TempDir, Driver) {
    let folder = crate::program::folder(&[("a.preset.ron", text), ("s.scenario.ron", SCENARIO)]);
    let mut editor = Driver::open(&folder.path().join("s.scenario.ron")).in_logic();
    editor.click("preset a");
    (folder, editor)
}

fn choose(editor: &mut Driver, node: &str, entry: &str) {
    editor.click_at(editor.title(node), PointerButton::Secondary);
    editor.click(entry);
}

fn hover_canvas(editor: &mut Driver) {
    editor.harness.event(Event::PointerMoved(editor.canvas(0.01, 0.99)));
    editor.harness.run_steps(2);
}

/// Each state with its group, as in "Look in Uneasy".
fn nesting(machine: &Machine) -> Vec<String> {
    let inner =
        machine.states.iter().filter_map(|(key, it)| Some(format!("{key} in {}", it.parent.as_ref()?)));
    let mut all: Vec<_> = inner.collect();
    all.sort();
    all
}

fn states_entered(editor: &Driver) -> Vec<(String, u32)> {
    let run = editor.session().recording().unwrap();
    run.lanes()[0].states.iter().map(|span| (span.label.to_string(), span.ticks.start)).collect()
}

#[test]
fn a_selection_becomes_a_named_group_and_is_ungrouped_or_undone() {
    let (_folder, mut editor) = opened(&flat());
    let before = editor.def("a").machine;
    editor.drag(editor.canvas(0.99, 0.95), editor.spot("Look node").left_top() - vec2(20.0, 20.0));
    hover_canvas(&mut editor);
    editor.press(CTRL | Modifiers::SHIFT, Key::G);
    editor.enter("Uneasy");
    let machine = editor.def("a").machine;
    assert_eq!(nesting(&machine), ["Look in Uneasy", "Walk in Uneasy"]);
    assert_eq!(machine.states["Uneasy"].first.as_deref(), Some("Look"));
    assert!(editor.shows("Uneasy frame"));

    choose(&mut editor, "Uneasy", "Ungroup");
    assert_eq!(
        (editor.def("a").machine.states, editor.def("a").machine.transitions),
        (before.states.clone(), before.transitions.clone())
    );
    (0..3).for_each(|_| editor.press(CTRL, Key::Z));
    assert_eq!(editor.def("a").machine, before);
}

#[test]
fn a_folded_group_stands_for_its_states_and_carries_them_when_it_is_moved() {
    let (_folder, mut editor) = opened(&grouped());
    choose(&mut editor, "Uneasy", "Fold or unfold");
    assert!(!editor.shows("Look node") && !editor.shows("Look to Walk: has spent 0.5 s here"));
    assert!(editor.shows("Post to Look: has spent 0.5 s here"));
    editor.drag(editor.title("Uneasy"), editor.title("Uneasy") + vec2(0.0, 50.0));
    let layout = editor.def("a").layout;
    let down = |state: &str| layout[format!("machine.states.{state}").as_str()][1];
    assert!(down("Uneasy") > 20.0 && down("Look") - down("Uneasy") == 120.0, "{layout:?}");
    choose(&mut editor, "Uneasy", "Fold or unfold");
    assert!(editor.shows("Look node"));
}

#[test]
fn what_is_added_inside_a_group_belongs_to_it_and_the_breadcrumb_leads_back() {
    let (_folder, mut editor) =
        opened(&grouped().replace("states: {", r#"states: {"Far": (behaviour: Hold),"#));
    choose(&mut editor, "Uneasy", "Go into the group");
    assert!(!editor.shows("Far node") && editor.shows("Post node"));
    editor.click("Add node");
    editor.enter("sweep");
    editor.enter("Scan");
    assert!(nesting(&editor.def("a").machine).contains(&"Scan in Uneasy".to_owned()));
    editor.click("Back to a");
    assert!(editor.shows("Far node"));
}

#[test]
fn a_state_is_dropped_into_a_group_made_its_first_and_taken_out() {
    let (_folder, mut editor) = opened(&grouped());
    let inside = editor.title("Walk") + vec2(-20.0, editor.title("Uneasy").y - editor.title("Walk").y);
    editor.drag(editor.title("Post"), inside);
    assert_eq!(editor.def("a").machine.states["Post"].parent.as_deref(), Some("Uneasy"));
    choose(&mut editor, "Post", "Begin Uneasy here");
    assert_eq!(editor.def("a").machine.states["Uneasy"].first.as_deref(), Some("Post"));
    choose(&mut editor, "Post", "Take out of Uneasy");
    let machine = editor.def("a").machine;
    assert_eq!((nesting(&machine).len(), machine.states["Uneasy"].first.as_deref()), (2, Some("Look")));
}

#[test]
fn a_copy_of_a_group_has_states_of_its_own_and_deleting_it_takes_them() {
    let (_folder, mut editor) = opened(&grouped());
    editor.select("Uneasy");
    editor.press(CTRL, Key::D);
    let machine = editor.def("a").machine;
    assert_eq!(
        nesting(&machine),
        ["Look 2 in Uneasy 2", "Look in Uneasy", "Walk 2 in Uneasy 2", "Walk in Uneasy"]
    );
    assert_eq!(machine.states["Uneasy 2"].first.as_deref(), Some("Look 2"));
    editor.key(Key::Delete);
    assert_eq!(editor.def("a").machine.states.len(), 4);
}

#[test]
fn a_group_turned_into_a_part_runs_the_same_and_a_breakpoint_inside_it_pauses() {
    let (_folder, mut editor) = opened(&grouped());
    let before = states_entered(&editor);
    choose(&mut editor, "Uneasy", "Turn into a shared part…");
    editor.click("Create");
    assert_eq!(editor.def("a").machine.states["Uneasy"].part.as_deref(), Some("uneasy"));
    assert_eq!(states_entered(&editor), before);

    choose(&mut editor, "Uneasy", "Open the part");
    editor.select("Walk");
    editor.key(Key::F9);
    editor.set_number("Speed", "3");
    assert!(editor.text(Kind::Part, "uneasy").contains("speed: 3.0"));
    editor.click("Back to a");
    editor.key(Key::Space);
    editor.harness.run_steps(150);
    assert_eq!((before[2].0.as_str(), before[2].1), ("Walk", editor.session().moment().unwrap().tick()));
}

#[test]
fn four_stock_parts_wire_themselves_into_a_whole_guard() {
    let (_folder, mut editor) = opened("Preset(format: 1)");
    for part in ["patrol", "investigate", "fight", "search"] {
        editor.click("Add node");
        editor.click("Go to Shared parts");
        editor.harness.get_by_role_and_label(Role::Button, part).click();
        editor.settle();
    }
    let document = editor.session().document();
    assert_eq!(document.diagnostics_of(document.files()), []);
    assert_eq!(document.own(Kind::Part).len(), 4);
    let export = document.export(&document.find(Kind::Preset, "a").unwrap(), ExportFormat::Ron).unwrap();
    let loaded = lookout_runtime::Preset::from_ron("a", &export.text).unwrap();
    assert_eq!(loaded.def().machine.transitions["Fight/sight broken"].to, "Search");
}

#[test]
fn the_two_parts_of_a_soldier_wire_themselves_to_each_other() {
    let (_folder, mut editor) = opened("Preset(format: 1)");
    for part in ["base-alert", "squad-check"] {
        editor.click("Add node");
        editor.enter(part);
    }
    let document = editor.session().document();
    assert_eq!(document.diagnostics_of(document.files()), []);
    let wires = editor.def("a").machine.transitions;
    assert_eq!(wires["Base alert: squad-check"].to, "Squad check");
    assert_eq!(wires["Squad check: base-alert"].to, "Base alert");
}

#[test]
fn an_exit_is_wired_by_a_drag_or_a_list_and_a_parameter_is_set_and_reset() {
    let (_folder, mut editor) = opened(&flat());
    editor.click_at(editor.canvas(0.5, 0.85), PointerButton::Secondary);
    editor.enter("fight");
    editor.wire("Fight search", "Look");
    assert_eq!(editor.def("a").machine.transitions["Fight: search"].to, "Look");
    editor.select("Fight");
    editor.click("Exit search");
    editor.click("Walk");
    assert_eq!(editor.def("a").machine.transitions["Fight: search"].to, "Walk");
    editor.set_number("Parameter search delay", "7");
    assert_eq!(editor.def("a").machine.states["Fight"].arguments["search delay"], Amount::Number(7.0));
    editor.click("Reset search delay to the part's default");
    assert!(editor.def("a").machine.states["Fight"].arguments.is_empty());

    choose(&mut editor, "Fight", "Open the part");
    choose(&mut editor, "search", "Rename");
    editor.enter("lost");
    assert_eq!(editor.def("a").machine.transitions["Fight: search"].exit.as_deref(), Some("lost"));
}

#[test]
fn a_curve_graph_takes_a_part_as_a_node_and_becomes_one_itself() {
    let text = r#"Preset(format: 1, sight: (graph: "rate"), graphs: {"rate": {"out": Output(1.0)}})"#;
    let (_folder, mut editor) = opened(text);
    editor.click("Curves");
    editor.click("Add node");
    editor.enter("falloff");
    editor.wire("falloff", "out");
    let GraphNode::Part { inputs, .. } = &editor.def("a").graphs["rate"]["falloff"] else { panic!() };
    assert_eq!((inputs[1].name.as_str(), &inputs[1].value), ("when lying", &Wire::Number(0.3)));
    assert_eq!(editor.def("a").graphs["rate"]["out"], GraphNode::Output(Wire::Node("falloff".into())));

    editor.click("Turn into a shared part");
    editor.click("Create");
    choose(&mut editor, "rate", "Open the part");
    assert!(editor.shows("falloff node") && editor.shows("Back to a"));
}

#[test]
fn why_names_the_group_and_traces_its_timer_to_where_it_began() {
    let folder = crate::program::folder(&[("a.preset.ron", &grouped()), ("s.scenario.ron", SCENARIO)]);
    let chain = |at: f32| {
        let arguments = format!("explain s.scenario.ron --json --guard gate --at {at}");
        crate::program::lookout(folder.path(), &arguments).json().remove(0)["why"][0].clone()
    };
    let inside = chain(1.5);
    let summary = inside["summary"].as_str().unwrap();
    assert!(summary.starts_with("Walk at 1.") && summary.contains(" s (in Uneasy): "), "{inside}");
    let left = chain(2.8);
    assert!(left["links"][1]["text"].as_str().unwrap().contains("from Post to Look"), "{left}");
}
