//! Shared parts as a guard runs them: parameters, exits, parts in parts and curve graphs.

use crate::fixture::{LEAVE, Run, Scene};

/// `Look` for `time` seconds, then `Rest` for 1 s and out by `done`. A flag leads out by `found` from either.
const WAIT: &str = r#"Part(format: 1,
    parameters: {"time": 2.0},
    cues: {"hm": (text: "Hm.")},
    machine: (
        states: {
            "Look": (behaviour: Hold, on_entry: [Cue("hm")]), "Rest": (behaviour: Hold),
            "done": (behaviour: Exit), "found": (behaviour: Exit),
        },
        transitions: {
            "rest": (from: "Look", to: "Rest", when: InState(seconds: "time")),
            "end": (from: "Rest", to: "done", when: InState(seconds: 1.0), actions: [Cue("hm")]),
            "see": (to: "found", when: Flag("seen")),
        },
    ),
)"#;

fn user(fields: &str, transitions: &str) -> Scene {
    let text = format!(
        r#"Preset(format: 1, parameters: {{"patience": 4.0}}, cues: {{"bye": (), "hm": (cooldown: 0.0)}}, machine: (
            states: {{"Wait": (behaviour: Group, {fields}), "Calm": (behaviour: Hold), "Chase": (behaviour: Hold)}},
            transitions: {{
                "calm": (from: "Wait", exit: "done", to: "Calm", actions: [Cue("bye")]),
                "chase": (from: "Wait", exit: "found", to: "Chase"),
                {transitions}
            }},
        ))"#
    );
    Scene::new("own", 12.0).file("own.preset.ron", &text).file("wait.part.ron", WAIT)
}

fn plain(transitions: &str) -> Scene {
    user(r#"part: "wait""#, transitions)
}

#[test]
fn a_parameter_is_the_parts_default_or_a_number_or_one_of_the_users() {
    for (arguments, time) in [("", 2.0), (r#""time": 3.0"#, 3.0), (r#""time": "patience""#, 4.0)] {
        let run = user(&format!(r#"part: "wait", arguments: {{{arguments}}}"#), "").run();
        run.states("gate").is(&[("Rest", time), ("Calm", time + 1.0)]);
    }
}

#[test]
fn a_layer_reaches_a_part_through_its_parameters() {
    let layered = |fields: &str, key: &str| -> Run {
        let layer = format!("Layer(format: 1, changes: {{{key:?}: Multiply(0.5)}})");
        user(fields, "").file("quick.layer.ron", &layer).with(r#"layers: ["quick"]"#).run()
    };
    let bound = r#"part: "wait", arguments: {"time": "patience"}"#;
    layered(bound, "parameters.patience").states("gate").reaches("Rest", 2.0);
    layered(r#"part: "wait""#, "parameters.Wait/time").states("gate").reaches("Rest", 1.0);
}

#[test]
fn an_exit_leads_where_it_is_wired_with_the_parts_actions_before_the_wires() {
    assert_eq!(plain("").run().cues("gate").names(), ["hm", "hm", "bye"]);
    plain("").at(2.5, r#"Flag(flag: "seen")"#).run().states("gate").is(&[("Rest", 2.0), ("Chase", 2.5)]);
}

#[test]
fn a_parts_transitions_from_any_state_apply_only_inside_it_and_after_the_users() {
    assert!(!plain("").at(5.0, r#"Flag(flag: "seen")"#).run().states("gate").has("Chase"));
    let outer = plain(r#""own": (from: "Wait", to: "Calm", when: Flag("seen"))"#);
    outer.at(1.0, r#"Flag(flag: "seen")"#).run().states("gate").is(&[("Calm", 1.0)]);
}

#[test]
fn a_transition_can_enter_a_part_at_a_named_state() {
    let run = plain(r#""back": (from: "Calm", to: "Wait", at: "Rest", when: InState(seconds: 2.0))"#).run();
    run.states("gate").begins(&[("Rest", 2.0), ("Calm", 3.0), ("Rest", 5.0), ("Calm", 6.0)]);
}

#[test]
fn a_part_can_use_another_twice_and_pass_on_its_parameters_and_exits() {
    let twice = r#"Part(format: 1, parameters: {"first": 1.0}, machine: (
        states: {
            "One": (behaviour: Group, part: "wait", arguments: {"time": "first"}),
            "Two": (behaviour: Group, part: "wait"),
            "done": (behaviour: Exit), "found": (behaviour: Exit),
        },
        transitions: {
            "1": (from: "One", exit: "done", to: "Two"), "2": (from: "Two", exit: "done", to: "done"),
            "3": (from: "One", exit: "found", to: "found"), "4": (from: "Two", exit: "found", to: "found"),
        },
    ))"#;
    let scene = user(r#"part: "twice", arguments: {"first": "patience"}"#, "").file("twice.part.ron", twice);
    let run = scene.run();
    run.states("gate").is(&[("Rest", 4.0), ("Look", 5.0), ("Rest", 7.0), ("Calm", 8.0)]);
    assert_eq!(run.at(6.0).mind("gate").state_key(), "Wait/Two/Look");
}

#[test]
fn a_curve_graph_in_a_part_takes_wires_and_numbers_for_its_parameters() {
    let scaled = r#"Part(format: 1, parameters: {"by": 0.5, "and": 1.0}, graphs: {"rate": {
        "by": Parameter("by"), "and": Parameter("and"), "both": Multiply(["by", "and"]), "out": Output("both"),
    }})"#;
    for (inputs, seconds) in
        [("", 2.0), (r#"(name: "by", value: 0.25)"#, 4.0), (r#"(name: "and", value: "n")"#, 5.0)]
    {
        let text = format!(
            r#"Preset(format: 1, sight: (graph: "g"), meter: (fill_rate: 1.0), graphs: {{"g": {{
                "n": Number(0.4), "use": Part(part: "scaled", inputs: [{inputs}]), "out": Output("use"),
            }}}})"#
        );
        let scene = Scene::new("own", 8.0).file("own.preset.ron", &text).file("scaled.part.ron", scaled);
        scene.thief((5.0, 0.0), "").run().awareness("gate").reaches("Detected", seconds);
    }
}

#[test]
fn the_stock_parts_make_a_guard_who_looks_fights_searches_and_calms_down() {
    let text = r#"Preset(format: 1, machine: (
        states: {
            "patrol": (behaviour: Group, part: "patrol"), "investigate": (behaviour: Group, part: "investigate"),
            "fight": (behaviour: Group, part: "fight"), "search": (behaviour: Group, part: "search"),
        },
        transitions: {WIRES},
    ))"#;
    let wires = [
        "patrol investigate",
        "patrol fight",
        "investigate patrol",
        "investigate fight",
        "fight search",
        "search patrol",
        "search fight",
    ];
    let wires = wires.map(|wire| {
        let (from, to) = wire.split_once(' ').unwrap();
        format!("{wire:?}: (from: {from:?}, exit: {to:?}, to: {to:?}),")
    });
    let script =
        format!(r#"Throw(to: (-4.0, 0.0)), Wait(20.0), Teleport(to: (6.0, 0.0)), Wait(2.0), {LEAVE}"#);
    let scene = Scene::new("own", 80.0).file("own.preset.ron", &text.replace("WIRES", &wires.concat()));
    let states = scene.thief((-60.0, 0.0), &script).run().states("gate");
    assert_eq!(states.names(), ["Investigate", "Patrol", "Stare", "Chase", "Search", "Patrol"]);
    states.reaches("Search", 25.0);
}
