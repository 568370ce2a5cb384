//! Single gestures.

use eframe::egui::{Event, Key, Modifiers, OutputCommand, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use lookout_project::{ExportFormat, Kind};
use lookout_runtime::def::{GraphNode, Wire};
use lookout_sim::{EventKind, GuardEvent};

use super::Graphs;
use crate::driver::{CTRL, Driver};

fn exported(editor: &Driver, preset: &str) -> String {
    let document = editor.session().document();
    document.export(&document.find(Kind::Preset, preset).unwrap(), ExportFormat::Ron).unwrap().text
}

#[test]
fn a_moved_node_and_a_note_reach_variants_but_not_exports() {
    let mut editor = Driver::stock().in_logic();
    let (before, from) = (exported(&editor, "sentry"), editor.title("Combat"));
    editor.drag(from, from + vec2(-45.0, 0.0));
    assert_eq!(editor.session().project.undo_label(), Some("Move nodes"));
    assert!((editor.title("Combat").x - (from.x - 45.0)).abs() < 8.0);
    editor.click("Add node");
    editor.enter("note");
    editor.enter("Ask about \"speed\"");
    let (sentry, hound) = (editor.def("sentry"), editor.def("hound"));
    assert_eq!(sentry.notes[0].text, "Ask about \"speed\"");
    assert_eq!((&hound.layout, &hound.notes), (&sentry.layout, &sentry.notes));
    assert_eq!(exported(&editor, "sentry"), before);
    assert!(!before.contains("layout") && !before.contains("notes"));
}

#[test]
fn escape_puts_a_dragged_node_back() {
    let mut editor = Driver::stock().in_logic();
    let from = editor.title("Combat");
    editor.hold_and_move(from, from + vec2(-60.0, 20.0));
    editor.key(Key::Escape);
    editor.pointer(from + vec2(-60.0, 20.0), false);
    editor.settle();
    assert_eq!((editor.title("Combat"), editor.session().project.undo_label()), (from, None));
}

#[test]
fn a_wire_that_would_make_a_circle_is_refused_with_the_reason() {
    let mut editor = Driver::stock().in_logic();
    editor.click("Curves");
    editor.wire("both", "by angle");
    assert!(editor.shows("would make a circle: by angle feeds both feeds by angle"));
    assert_eq!(editor.session().project.undo_label(), None);
}

#[test]
fn a_clicked_wire_is_unplugged_by_delete() {
    let mut editor = Driver::stock().in_logic();
    editor.click("Curves");
    let middle = editor.spot("by angle output").center().lerp(editor.spot("both input 2").center(), 0.5);
    editor.click_at(middle, PointerButton::Primary);
    editor.key(Key::Delete);
    assert_eq!(
        editor.def("sentry").graphs["sight"]["both"],
        GraphNode::Multiply(vec![Wire::Node("by distance".into())])
    );
}

#[test]
fn a_box_of_states_pastes_into_another_preset_with_its_transitions_and_cues() {
    let mut editor = Driver::stock().in_logic();
    editor.drag(editor.canvas(0.005, 0.01), editor.canvas(0.995, 0.99));
    editor.harness.event(Event::Copy);
    editor.harness.step();
    let commands = &editor.harness.output().platform_output.commands;
    let [OutputCommand::CopyText(text)] = &commands.clone()[..] else { panic!("nothing was copied") };
    editor.command("warden");
    let before = editor.def("warden");
    editor.harness.event(Event::PointerMoved(editor.canvas(0.5, 0.9)));
    editor.harness.event(Event::Paste(text.clone()));
    editor.settle();
    let after = editor.def("warden");
    let added: Vec<_> =
        after.machine.states.keys().skip(before.machine.states.len()).map(|key| key.as_str()).collect();
    assert_eq!(added, ["Patrol", "Investigate", "Combat 2", "Search 2", "Search without target", "Return 2"]);
    assert_eq!(after.machine.transitions.len(), before.machine.transitions.len() + 6);
    assert_eq!(after.machine.transitions["home 2"].from.as_deref(), Some("Return 2"));
    assert_eq!(after.cues["spotted"].text, "There you are!");
    assert_eq!(after.cues["gave up"], before.cues["gave up"]);

    editor.harness.event(Event::Paste("a shopping list".to_owned()));
    editor.settle();
    assert!(editor.shows("The clipboard holds no nodes"));
    assert_eq!(editor.def("warden"), after);
}

#[test]
fn a_variant_reorders_inherited_transitions_and_reverts_a_state() {
    let mut editor = Driver::stock().in_logic();
    editor.command("hound");
    editor.click("Any state to Search: has lost contact and has a target");
    editor.click("Try lost earlier");
    let order = |editor: &Driver, preset| editor.def(preset).machine.ordered()[0].0.to_string();
    assert_eq!([order(&editor, "hound"), order(&editor, "sentry")], ["lost", "fight"]);

    editor.click_at(editor.title("Combat"), PointerButton::Secondary);
    editor.click("Revert to sentry");
    assert_eq!(editor.def("hound").machine.states["Combat"], editor.def("sentry").machine.states["Combat"]);
}

#[test]
fn a_renamed_state_keeps_its_key_for_saved_games() {
    let mut editor = Driver::stock().in_logic();
    editor.select("Combat");
    editor.key(Key::Enter);
    editor.enter("Attack");
    assert_eq!(editor.def("hound").machine.states["Combat"].label.as_deref(), Some("Attack"));
    assert!(editor.shows("Any state to Attack"));
}

#[test]
fn a_breakpoint_pauses_playback_on_the_tick_that_enters_the_state() {
    let mut editor = Driver::stock().in_logic();
    editor.select("Combat");
    editor.key(Key::F9);
    editor.key(Key::Space);
    editor.harness.run_steps(150);
    let run = editor.session().recording().unwrap();
    let entered = run.events().iter().find(
        |event| matches!(&event.kind, EventKind::Guard(GuardEvent::State { to, .. }) if to == "Combat"),
    );
    assert_eq!(editor.session().moment().unwrap().tick(), entered.unwrap().tick);
    editor.key(Key::Space);
    editor.harness.run_steps(5);
    assert!(editor.session().moment().unwrap().tick() > entered.unwrap().tick);
}

#[test]
fn a_problem_in_the_machine_leads_to_its_node() {
    let mut editor = Driver::stock().in_logic();
    editor.click("Add node");
    editor.enter("hold");
    editor.enter("Stranded");
    editor.click("Overview");
    editor.command("warden");
    editor.command("Problems");
    editor.harness.get_all_by_label_contains("\"Stranded\"").next().unwrap().click();
    editor.settle();
    assert!(editor.shows("Stranded node") && editor.shows("Tried in this order in Stranded"));
}

#[test]
fn a_graph_is_made_for_a_role_renamed_and_deleted() {
    let mut editor = Driver::stock().in_logic();
    editor.click("Curves");
    editor.click("New graph");
    editor.click("For meter drain");
    editor.click("Rename graph");
    editor.enter("calming");
    assert_eq!(editor.def("hound").meter.drain_graph.as_deref(), Some("calming"));
    editor.click("Delete graph");
    let sentry = editor.def("sentry");
    assert_eq!((sentry.graphs.len(), sentry.meter.drain_graph), (1, None));
    editor.press(CTRL, Key::Z);
    assert!(editor.def("sentry").graphs.contains_key("calming"));
}

#[test]
fn a_tap_within_one_frame_selects_a_node() {
    let mut editor = Driver::stock().in_logic();
    let (pos, button, modifiers) = (editor.title("Search"), PointerButton::Primary, Modifiers::NONE);
    editor.harness.event(Event::PointerMoved(pos));
    editor.harness.run_steps(2);
    let tap = [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
    editor.harness.input_mut().events.extend(tap);
    editor.settle();
    assert!(editor.shows("Tried in this order in Search"));
}

#[test]
fn a_state_gets_a_new_cue_and_its_transition_a_new_parameter_without_leaving_them() {
    let folder = crate::program::folder(&[("a.preset.ron", "Preset(format: 1)")]);
    let mut editor = Driver::open(&folder.path().join("a.preset.ron")).in_logic();
    editor.add_at(editor.canvas(0.8, 0.5), "Hold");
    editor.enter("Off");
    editor.click("Add to On entry");
    editor.click("Plays the cue …");
    assert_eq!(Vec::from_iter(editor.def("a").cues.keys()), ["cue"]);

    editor.wire("Any state", "Off");
    editor.key(Key::Escape);
    // The condition's own, which comes before that of the chance.
    editor.harness.get_all_by_label("Use a number or a name").next().unwrap().click();
    editor.settle();
    editor.enter("patience");
    let def = editor.def("a");
    let waits = &def.machine.transitions["any to Off"].when;
    assert!(format!("{waits:?}").contains("patience") && def.parameters["patience"] > 0.0, "{def:?}");

    editor.click("preset a");
    editor.click("Search settings");
    editor.enter("patience");
    editor.click("Rename patience");
    editor.enter("temper");
    assert!(!editor.text(Kind::Preset, "a").contains("patience") && editor.def("a").parameters.len() == 1);
}

#[test]
fn a_name_that_is_being_typed_on_the_canvas_survives_a_click_on_another_preset() {
    let mut editor = Driver::stock().in_logic();
    editor.select("Combat");
    editor.key(Key::Enter);
    editor.type_text("Hunt");
    editor.click("preset stalker");
    assert_eq!(editor.def("sentry").machine.states["Combat"].label.as_deref(), Some("Hunt"));
}

#[test]
fn an_own_sense_is_added_named_and_given_a_graph_in_the_overview() {
    let mut editor = Driver::stock().in_logic();
    editor.command("Overview");
    editor.add_at(editor.canvas(0.5, 0.9), "own sense");
    editor.enter("sonar");
    for action in ["Add a curve graph", "Let it detect"] {
        editor.click_at(editor.title("sonar"), PointerButton::Secondary);
        editor.click(action);
    }
    let def = editor.def("sentry");
    assert_eq!(def.senses["sonar"].graph.as_deref(), Some("sonar"));
    assert!(def.ceilings.detects(&lookout_runtime::Sense::Other("sonar".into())));

    editor.select("sonar");
    editor.key(Key::Enter);
    editor.enter("radar");
    assert!(editor.def("sentry").ceilings.detects(&lookout_runtime::Sense::Other("radar".into())));
}

#[test]
fn a_comparison_shows_both_kinds_and_values_in_the_builder() {
    let mut editor = Driver::stock().in_logic();
    editor.command("soldier");
    editor.click("Normal to Caution: finds \"phase\" equal to 1");
    for control in ["Condition left", "Condition name", "Condition right", "Condition value"] {
        assert!(editor.shows(control), "{control}");
    }
}
