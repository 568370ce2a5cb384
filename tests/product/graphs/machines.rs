//! Building and reading a machine of many states.

use eframe::egui::{Event, Key, PointerButton, vec2};
use lookout_project::{ExportFormat, Kind};
use lookout_runtime::{
    Awareness, Sense,
    def::{Action, Amount, Colour, Condition},
};
use tempfile::TempDir;

use super::Graphs;
use crate::driver::{CTRL, Driver};

const TWO_STATES: &str = r#"Preset(format: 1, machine: (
    states: {"Post": (behaviour: Hold, speed: 2.0), "Round": (behaviour: Patrol, speed: 3.0)},
    transitions: {"Post to Round": (from: "Post", to: "Round", when: Arrived)},
))"#;

fn opened(text: &str) -> (TempDir, Driver) {
    let other = r#"Preset(format: 1, relays: {"aaa": (radius: 5.0)}, machine: (
        states: {"A": (behaviour: Hold)}, transitions: {"t": (from: "A", to: "A", when: Flag("aaa"))}))"#;
    let folder = crate::program::folder(&[("a.preset.ron", text), ("b.preset.ron", other)]);
    let mut editor = Driver::open(&folder.path().join("a.preset.ron")).in_logic();
    editor.show_machine();
    (folder, editor)
}

fn select_all(editor: &mut Driver) {
    editor.harness.event(Event::PointerMoved(editor.canvas(0.01, 0.99)));
    editor.harness.run_steps(2);
    editor.press(CTRL, Key::A);
}

fn export(editor: &Driver, preset: &str) -> (String, u64) {
    let document = editor.session().document();
    let export = document.export(&document.find(Kind::Preset, preset).unwrap(), ExportFormat::Ron).unwrap();
    (export.text, export.revision)
}

#[test]
fn nine_states_are_built_from_a_blank_preset_with_the_mouse_alone() {
    let (_folder, mut editor) = opened("Preset(format: 1)");
    let behaviours =
        ["Hold", "Patrol", "Sweep", "Stare", "Investigate", "Chase", "Return fire", "Check spots", "Go home"];
    editor.click_at(editor.canvas(0.05, 0.2), PointerButton::Secondary);
    editor.click("Hold");
    editor.click("Done");
    for (index, pair) in (1..).zip(behaviours.windows(2)) {
        let socket = editor.spot(&format!("{} output", pair[0])).center() + vec2(2.0, 0.0);
        editor.harness.event(Event::PointerMoved(socket));
        editor.harness.run_steps(2);
        editor.drag(socket, editor.canvas(0.05 + 0.35 * (index % 3) as f32, 0.2 + 0.3 * (index / 3) as f32));
        editor.click(pair[1]);
        editor.click_at(editor.spot("Done").center(), PointerButton::Primary);
        editor.click(["suspects nothing", "is at least suspicious"][index % 2]);
    }
    let machine = editor.def("a").machine;
    assert_eq!((machine.states.len(), machine.transitions.len()), (9, 8));
    let suspicious = Condition::AtLeast(Awareness::Suspicious);
    assert_eq!(machine.transitions["Hold to Patrol"].when, suspicious);
    assert_eq!(machine.transitions["Patrol to Sweep"].when, Condition::Not(suspicious.into()));
}

#[test]
fn a_wire_dropped_on_nothing_asks_for_a_state_its_name_and_the_condition() {
    let (_folder, mut editor) = opened(TWO_STATES);
    let socket = editor.spot("Round output").center() + vec2(2.0, 0.0);
    editor.harness.event(Event::PointerMoved(socket));
    editor.harness.run_steps(2);
    editor.drag(socket, editor.canvas(0.5, 0.8));
    editor.enter("chase");
    editor.enter("Attack");
    editor.enter("sees nobody");
    let sees = Condition::Sensed { sense: Sense::Sight, within: Amount::Number(0.0) };
    assert_eq!(editor.def("a").machine.transitions["Round to Attack"].when, Condition::Not(sees.into()));
}

#[test]
fn a_clause_is_added_negated_and_given_a_detail() {
    let (_folder, mut editor) = opened(TWO_STATES);
    editor.click("Post to Round: has arrived");
    editor.click("Add an and clause");
    editor.enter("under fire");
    editor.click("Say the opposite");
    editor.click("Add a detail");
    editor.click("in the last …");
    editor.set_number("Condition within", "2");
    assert!(editor.shows("Post to Round: has arrived and is not under fire in the last 2 s"));
}

#[test]
fn a_condition_inside_another_is_said_and_built_in_full() {
    let (_folder, mut editor) =
        opened(&TWO_STATES.replace("Arrived", "InState(seconds: 4.0, hold: Flag(\"busy\"))"));
    editor.click("Post to Round: has spent 4 s here in which it lacks the flag \"busy\"");
    editor.click("Say the opposite");
    assert!(editor.shows("Post to Round: has spent 4 s here in which it has the flag \"busy\""));
}

#[test]
fn an_arrow_is_moved_by_its_head_and_its_tail() {
    let (_folder, mut editor) =
        opened(&TWO_STATES.replace("states: {", "states: {\"Gate\": (behaviour: Hold), "));
    editor.drag(editor.spot("Head of Post to Round").center(), editor.title("Gate"));
    let ends = |editor: &Driver| {
        let (key, transition) = editor.def("a").machine.transitions.swap_remove_index(0).unwrap();
        assert_eq!(transition.when, Condition::Arrived);
        format!("{key}: {:?} {}", transition.from.as_deref(), transition.to)
    };
    assert_eq!(ends(&editor), "Post to Gate: Some(\"Post\") Gate");
    editor.drag(editor.spot("Tail of Post to Gate").center(), editor.title("Round"));
    assert_eq!(ends(&editor), "Round to Gate: Some(\"Round\") Gate");
    editor.drag(editor.spot("Head of Start").center(), editor.title("Post"));
    assert_eq!(editor.def("a").machine.entry.as_deref(), Some("Post"));
    editor.press(CTRL, Key::Z);
    editor.press(CTRL, Key::Z);
    assert_eq!(ends(&editor), "Post to Gate: Some(\"Post\") Gate");
}

#[test]
fn several_states_are_selected_with_ctrl_a_and_edited_at_once() {
    let (_folder, mut editor) = opened(&TWO_STATES.replace("speed: 2.0", "speed: 2.0, on_entry: [Forget]"));
    select_all(&mut editor);
    assert!(editor.shows("2 states") && editor.shows("Speed (mixed)"));
    editor.set_number("Speed", "5");
    editor.click("Add to On entry");
    editor.click("Sends the relay …");
    let (states, sends) = (editor.def("a").machine.states, Action::Relay("relay".into()));
    assert_eq!([states["Post"].speed, states["Round"].speed], [5.0, 5.0]);
    assert_eq!(states["Post"].on_entry, [Action::Forget, sends.clone()]);
    assert_eq!(states["Round"].on_entry, [sends]);
    assert_ne!(states["Post"].behaviour, states["Round"].behaviour);
}

#[test]
fn a_frame_groups_moves_and_takes_in_states_and_neither_it_nor_a_colour_reaches_an_export() {
    let (_folder, mut editor) = opened(TWO_STATES);
    let before = export(&editor, "a");
    select_all(&mut editor);
    editor.press(CTRL, Key::G);
    editor.enter("Routine");
    editor.click_at(editor.title("Post"), PointerButton::Secondary);
    editor.click("Indigo");
    for state in editor.def("a").machine.states.values() {
        assert_eq!((state.frame.as_deref(), state.colour), (Some("Routine"), Some(Colour::Indigo)));
    }
    assert_eq!(export(&editor, "a"), before);

    let (layout, tab) = (editor.def("a").layout, editor.spot("Routine frame").center());
    editor.drag(tab, tab + vec2(0.0, 40.0));
    let moved = |card: &str| editor.def("a").layout[card][1] - layout[card][1];
    assert!(moved("machine.states.Post") > 20.0 && moved("machine.transitions") == 0.0);
    assert_eq!(moved("machine.states.Post"), moved("machine.states.Round"));

    editor.click_at(editor.canvas(0.01, 0.99), PointerButton::Primary);
    editor.click_at(editor.title("Post"), PointerButton::Secondary);
    editor.click("Take out of Routine");
    assert_eq!(editor.def("a").machine.states["Post"].frame, None);
    editor.drag(editor.title("Post"), editor.title("Round") + vec2(0.0, 20.0));
    assert_eq!(editor.def("a").machine.states["Post"].frame.as_deref(), Some("Routine"));
}

#[test]
fn an_arrow_shows_the_value_in_force_under_a_layer() {
    let preset = TWO_STATES.replace("Arrived", "Unseen(\"patience\")");
    let folder = crate::program::folder(&[
        ("a.preset.ron", &preset.replace("format: 1,", "format: 1, parameters: {\"patience\": 4.0},")),
        ("slow.layer.ron", r#"Layer(format: 1, changes: {"parameters.patience": Multiply(2.5)})"#),
        (
            "s.scenario.ron",
            r#"Scenario(format: 1, duration: 1.0, guards: [(name: "g", preset: "a", at: (0.0, 0.0), layers: ["slow"])])"#,
        ),
    ]);
    let mut editor = Driver::open(&folder.path().join("a.preset.ron")).in_logic();
    editor.show_machine();
    editor.click("Post to Round: has had no contact for 10 s");
    assert!(editor.shows("That is under slow. With no layer: has had no contact for 4 s"));
}

#[test]
fn a_blank_preset_makes_its_own_names_and_a_changed_action_leaves_no_cue() {
    let (_folder, mut editor) = opened(TWO_STATES);
    editor.select("Post");
    editor.click("Add to On entry");
    editor.click("Plays the cue …");
    editor.click("Text");
    editor.enter("Who goes there?");
    assert_eq!(editor.def("a").cues["cue"].text, "Who goes there?");
    editor.click("1");
    editor.click("Relay");
    let def = editor.def("a");
    assert!(def.cues.is_empty(), "{:?}", def.cues);
    assert_eq!(def.machine.states["Post"].on_entry, [Action::Relay("relay".into())]);
    editor.click("Relay");
    editor.enter("whistle");
    assert_eq!(Vec::from_iter(editor.def("a").relays.keys()), ["whistle"]);

    editor.click("Post to Round: has arrived");
    for (search, said) in
        [("has the flag", "has the flag \"flag\""), ("gets the relay", "gets the relay \"whistle\"")]
    {
        editor.click("Condition");
        editor.enter(search);
        assert!(editor.shows(&format!("Post to Round: {said}")), "{:?}", editor.def("a").machine.transitions);
    }
}

#[test]
fn reset_offers_the_saved_value_and_never_makes_a_transition_one_from_any_state() {
    let (_folder, mut editor) = opened(TWO_STATES);
    editor.click("Post to Round: has arrived");
    assert!(!editor.shows("Reset From") && !editor.shows("Reset condition"));
    editor.click("From");
    editor.click("Round");
    editor.click("Reset From");
    assert_eq!(editor.def("a").machine.transitions[0].from.as_deref(), Some("Post"));

    editor.select("Round");
    for (choice, speed) in [("Back to the saved value: 3 m/s", 3.0), ("Back to the default: 1.5 m/s", 1.5)] {
        editor.set_number("Speed", "4");
        editor.click("Reset Speed");
        editor.click(choice);
        assert_eq!(editor.def("a").machine.states["Round"].speed, speed);
    }
}

#[test]
fn a_change_of_state_with_no_other_cause_is_explained_by_its_condition() {
    let folder = crate::program::folder(&[
        ("a.preset.ron", &TWO_STATES.replace("Arrived", "Not(FarFromHome(3.0))")),
        (
            "s.scenario.ron",
            r#"Scenario(format: 1, duration: 1.0, guards: [(name: "g", preset: "a", at: (0.0, 0.0))])"#,
        ),
    ]);
    let run = crate::program::lookout(folder, "run s.scenario.ron");
    assert!(run.out.contains("goes from Post to Round: it is within 3 m of home"), "{}", run.out);
}

#[test]
fn a_relay_that_does_nothing_says_so_where_it_is_added() {
    let (_folder, mut editor) = opened(TWO_STATES);
    editor.select("Post");
    editor.click("Add to On entry");
    editor.click("Sends the relay …");
    let warning = "Nobody reacts to the relay \"relay\"";
    assert!(editor.shows(warning));
    editor.click("Maximise Inspector");
    editor.click("relay section");
    editor.click("Payload");
    editor.click("Place");
    assert!(!editor.shows(warning));
}

#[test]
fn a_list_is_a_heading_only_while_it_holds_something() {
    let (_folder, mut editor) = opened(TWO_STATES);
    editor.select("Post");
    assert!(!editor.shows("On entry section"));
    editor.click("Add to On entry");
    editor.click("Forgets what it is not sensing");
    assert!(editor.shows("On entry section"));
}

#[test]
fn no_tooltip_covers_the_conditions_after_a_wire_is_dropped() {
    let (_folder, mut editor) = opened(TWO_STATES);
    let has_tooltip = |editor: &mut Driver| {
        editor.harness.run_steps(90);
        editor.shows("Stands still.")
    };
    editor.harness.event(Event::PointerMoved(editor.title("Post")));
    assert!(has_tooltip(&mut editor));
    editor.wire("Round", "Post");
    editor.harness.event(Event::PointerMoved(editor.title("Post") - vec2(2.0, 0.0)));
    assert!(!has_tooltip(&mut editor) && editor.shows("is at least suspicious"));
}

#[test]
fn a_new_chase_is_faster_than_a_walking_intruder() {
    let (_folder, mut editor) = opened(TWO_STATES);
    editor.add_at(editor.canvas(0.5, 0.8), "chase");
    editor.enter("Chase");
    let walk = lookout_sim::def::ScenarioDef::new(1.0).bodies.walk_speed;
    assert!(editor.def("a").machine.states["Chase"].speed > walk);
}
