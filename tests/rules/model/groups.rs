//! States inside groups: where a guard starts, what applies inside, timers, order, actions, saves and reloads.

use lookout_runtime::{Cause, EventKind, GuardCommand, Preset, World};

use crate::fixture::{Game, Run, Scene, assert_close};

/// `Out`, and the group `G`, which holds `A` and the group `H`, which holds `B` and `C`.
fn nested(fields: [&str; 6], transitions: &str) -> String {
    let [out, g, a, h, b, c] = fields;
    let cues = ["G", "H", "A", "B", "C", "Out", "/G", "/H", "/A", "/B", "go"]
        .map(|cue| format!("{cue:?}: (cooldown: 0.0)"))
        .join(", ");
    format!(
        r#"Preset(format: 1, cues: {{{cues}}}, machine: (states: {{
            "G": (behaviour: Group, first: "A", {g}),
            "A": (parent: "G", behaviour: Hold, {a}),
            "H": (parent: "G", behaviour: Group, first: "B", {h}),
            "B": (parent: "H", behaviour: Hold, {b}),
            "C": (parent: "H", behaviour: Hold, {c}),
            "Out": (behaviour: Hold, {out}),
        }}, transitions: {{{transitions}}}))"#
    )
}

fn scene(text: &str) -> Scene {
    Scene::new("own", 12.0).file("own.preset.ron", text)
}

fn run(transitions: &str) -> Run {
    scene(&nested([""; 6], transitions)).run()
}

fn load(text: &str) -> Preset {
    Preset::from_ron("own.preset.ron", text).unwrap()
}

/// From `A` to `B` at 1 s, then between `B` and `C` every 2 s.
const BUSY: &str = r#""in": (from: "A", to: "H", when: InState(seconds: 1.0)),
    "there": (from: "B", to: "C", when: InState(seconds: 2.0)),
    "back": (from: "C", to: "B", when: InState(seconds: 2.0)),"#;

#[test]
fn a_guard_enters_a_group_at_its_first_state_and_events_name_the_innermost() {
    let run = run(r#""in": (from: "A", to: "H", when: InState(seconds: 1.0))"#);
    assert_eq!(run.at(0.5).mind("gate").state(), "A");
    run.states("gate").is(&[("B", 1.0)]);
}

#[test]
fn a_groups_timer_runs_on_through_its_states_and_its_transition_leaves_any_of_them() {
    let left =
        |group| run(&format!(r#"{BUSY} "out": (from: {group:?}, to: "Out", when: InState(seconds: 4.5))"#));
    left("G").states("gate").is(&[("B", 1.0), ("C", 3.0), ("Out", 4.5)]);
    left("H").states("gate").is(&[("B", 1.0), ("C", 3.0), ("B", 5.0), ("Out", 5.5)]);
}

#[test]
fn a_state_can_wait_for_the_timer_of_any_group_that_holds_it() {
    let left = |when| run(&format!(r#"{BUSY} "out": (from: "C", to: "Out", when: {when})"#)).states("gate");
    left("InGroup(seconds: 3.5)").reaches("Out", 4.5);
    left(r#"InGroup(seconds: 3.5, group: "G")"#).reaches("Out", 3.5);
    // That time comes in `B`, which this transition does not leave.
    left("InGroup(seconds: 5.0)").reaches("Out", 7.0);
}

#[test]
fn a_hold_keeps_a_groups_timer_at_zero_even_in_a_state_that_does_not_ask() {
    let out = r#""out": (from: "C", to: "Out", when: InGroup(seconds: 2.0, group: "G", hold: Flag("busy")))"#;
    let scene = scene(&nested([""; 6], &format!("{BUSY} {out}")));
    let scene = scene.at(0.0, r#"Flag(flag: "busy")"#).at(2.5, r#"Flag(flag: "busy", on: false)"#);
    scene.run().states("gate").reaches("Out", 4.45);
}

#[test]
fn transitions_from_outer_groups_are_tried_first_however_they_are_listed() {
    let ways = [
        r#""own": (from: "B", to: "C", when: Flag("go")),"#,
        r#""inner": (from: "H", to: "A", when: Flag("go")),"#,
        r#""outer": (from: "G", to: "Out", when: Flag("go")),"#,
        r#""any": (to: "C", when: Flag("go")),"#,
    ];
    for (listed, taken) in [(1, "own"), (2, "inner"), (3, "outer"), (4, "any")] {
        let text = nested([""; 6], &format!(r#""in": (from: "A", to: "H"), {}"#, ways[..listed].concat()));
        let mut game = Game::new(&load(&text), [-50.0, 0.0, 0.0]);
        game.play(1.0);
        game.order(GuardCommand::Flag("go".into(), true));
        game.play(0.01);
        let first = game.world.events().iter().find_map(|event| match &event.kind {
            EventKind::State { transition, .. } => transition.clone(),
            _ => None,
        });
        assert_eq!(first.as_deref(), Some(taken));
    }
}

#[test]
fn a_transition_from_outside_is_not_tried_inside_what_it_leads_to_or_excepts() {
    run(&format!(r#"{BUSY} "any": (to: "G")"#)).states("gate").begins(&[("B", 1.0), ("C", 3.0)]);
    run(r#""down": (from: "G", to: "H")"#).states("gate").is(&[("B", 0.0)]);
    let except = r#""out": (from: "G", to: "Out", except: ["A", "B"], when: InState(seconds: 0.5))"#;
    run(&format!("{BUSY} {except}")).states("gate").reaches("Out", 3.0);
    assert!(!run(&format!(r#"{BUSY} "out": (to: "Out", except: ["G"])"#)).states("gate").has("Out"));
}

#[test]
fn a_transition_to_a_group_enters_it_afresh() {
    let again = r#""again": (from: "C", to: "H", when: InState(seconds: 1.0), before: "back"),
        "out": (from: "H", to: "Out", when: InState(seconds: 3.5))"#;
    let states = run(&format!("{BUSY} {again}")).states("gate");
    states.begins(&[("B", 1.0), ("C", 3.0), ("B", 4.0), ("C", 6.0), ("B", 7.0)]);
    assert!(!states.has("Out"));
}

#[test]
fn exit_actions_run_inside_out_then_the_transitions_then_entry_actions_outside_in() {
    let both = |name| format!(r#"on_entry: [Cue("{name}")], on_exit: [Cue("/{name}")]"#);
    let [g, a, h, b] = ["G", "A", "H", "B"].map(both);
    let transitions = r#""in": (from: "A", to: "B", when: InState(seconds: 1.0)),
        "out": (from: "B", to: "Out", when: InState(seconds: 1.0), actions: [Cue("go")])"#;
    let run = scene(&nested([r#"on_entry: [Cue("Out")]"#, &g, &a, &h, &b, ""], transitions)).run();
    assert_eq!(run.cues("gate").names(), ["G", "A", "/A", "H", "B", "/B", "/H", "/G", "go", "Out"]);
}

#[test]
fn sense_changes_apply_to_all_inside_outer_ones_first() {
    let fields =
        ["", "range: Add(5.0), half_angle: Set(30.0)", "", "range: Multiply(2.0)", "range: Add(1.0)", ""];
    let run = scene(&nested(fields, BUSY)).run();
    let base = load(&nested([""; 6], "")).def().sight.range;
    for (time, range) in [(0.5, base + 5.0), (2.0, (base + 5.0) * 2.0 + 1.0), (4.0, (base + 5.0) * 2.0)] {
        let cone = run.at(time).mind("gate").cones(false).next().unwrap();
        assert_eq!((cone.range, cone.half_angle), (range, 30.0));
    }
    let slow = nested(["", "fill_rate: Set(0.5)", "fill_rate: Multiply(0.5)", "", "", ""], "");
    scene(&slow).thief((5.0, 0.0), "").run().awareness("gate").reaches("Detected", 4.0);
}

#[test]
fn a_group_that_keeps_memory_does_so_for_all_inside() {
    let forgets = |fields| {
        let scene = scene(&nested(["", fields, "", "", "", ""], ""));
        let run = scene.thief((-5.0, 0.0), r#"Noise(kind: "gunshot")"#).run();
        run.end().memory("gate").is_none()
    };
    assert_eq!([forgets(""), forgets("keep_memory: true")], [true, false]);
}

#[test]
fn a_check_can_ask_about_a_group() {
    let holds = |expect: &str| {
        let scene = scene(&nested([""; 6], BUSY)).with(&format!("checks: [(expect: {expect})]"));
        let run = scene.run();
        lookout_sim::checks::judge(&run.0.stage().def().checks[0].expect, &run.0).is_ok()
    };
    assert!(holds(r#"Reaches(state: "H", after: 0.8, by: 1.2)"#));
    // Moving about inside it is not entering it.
    assert!(!holds(r#"Reaches(state: "H", after: 2.0, by: 9.0)"#));
    assert!(!holds(r#"NeverReaches(state: "H")"#) && !holds(r#"NeverReaches(state: "G")"#));
}

fn timed(seconds: f32) -> String {
    nested([""; 6], &format!(r#"{BUSY} "out": (from: "G", to: "Out", when: InState(seconds: {seconds:?}))"#))
}

fn time_out(game: &mut Game) -> f32 {
    while game.mind().state() != "Out" && game.seconds() < 20.0 {
        game.play(0.01);
    }
    game.seconds()
}

#[test]
fn a_groups_timer_comes_through_a_save() {
    let mut game = Game::new(&load(&timed(6.0)), [-50.0, 0.0, 0.0]);
    game.play(3.5);
    game.world = World::restore(&game.world.save(), &[], &[]).unwrap();
    assert_close(time_out(&mut game), 6.0, 0.12);
}

#[test]
fn a_reload_keeps_a_groups_timer_even_if_nothing_asked_for_it_before() {
    let mut game = Game::new(&load(&nested([""; 6], BUSY)), [-50.0, 0.0, 0.0]);
    game.play(3.5);
    game.world.reload(&load(&timed(6.0)));
    assert_eq!(game.mind().state(), "C");
    assert_close(time_out(&mut game), 6.0, 0.12);
}

#[test]
fn a_guard_whose_state_is_gone_falls_to_the_first_state_of_its_group() {
    let mut game = Game::new(&load(&timed(6.0)), [-50.0, 0.0, 0.0]);
    game.play(3.5);
    game.world.reload(&load(&timed(6.0).replace(r#""C""#, r#""D""#)));
    game.play(0.01);
    assert_eq!(game.mind().state(), "B");
    let is_gone = |kind: &EventKind| matches!(kind, EventKind::State { cause: Cause::StateGone, .. });
    assert!(game.world.events().iter().any(|event| is_gone(&event.kind)));
    assert_close(time_out(&mut game), 6.0, 0.12);
}

#[test]
fn a_group_that_cannot_run_is_an_error_at_its_place() {
    let sound = nested([""; 6], r#""t": (from: "A", to: "Out", when: Arrived)"#);
    for (old, new, line, message) in [
        (r#"first: "B","#, "", 4, "the group `H` has no first state"),
        (r#"first: "A""#, r#"first: "B""#, 2, "the first state of the group `G` must be directly inside it"),
        (r#""C": (parent: "H""#, r#""C": (parent: "Out""#, 6, "`C` is inside `Out`, which is not a group"),
        (r#""G": (behaviour"#, r#""G": (parent: "H", behaviour"#, 2, "the group `G` is inside itself"),
        (r#""Out": (behaviour: Hold"#, r#""Out": (behaviour: Exit"#, 7, "only a part can have those"),
        (r#"first: "B","#, r#"part: "search","#, 4, "still uses the part `search`; export it"),
        ("Arrived", r#"InGroup(seconds: 1.0, group: "A")"#, 8, "but `A` is not a group"),
    ] {
        let error = Preset::from_ron("own.preset.ron", &sound.replace(old, new)).unwrap_err();
        let found = &error.diagnostics()[0];
        assert!(found.line == line && found.message.contains(message), "{error}");
    }
}
