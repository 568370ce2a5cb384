//! Variables, countdowns, comparisons and roles.

use lookout_runtime::{Cause, Error, GuardCommand, def::Scope};

use crate::fixture::{Game, Scene, assert_close, preset, variant};

/// Each guard goes from `A` to `B` when the condition holds, and then acts.
fn own(settings: &str, when: &str, actions: &str) -> Scene {
    let preset = format!(
        r#"Preset(format: 1, {settings} machine: (
            states: {{"A": (behaviour: Hold), "B": (behaviour: Hold)}},
            transitions: {{"go": (from: "A", to: "B", when: {when}, actions: [{actions}])}},
        ))"#
    );
    Scene::empty("own", 8.0).file("own.preset.ron", &preset)
}

const GUARDS: [&str; 4] = ["gate", "mate", "stranger", "enemy"];

fn with_four(scene: Scene) -> Scene {
    let scene =
        scene.guard("gate", (0.0, 0.0), r#"squad: "red""#).guard("mate", (0.0, 900.0), r#"squad: "red""#);
    scene.guard("stranger", (0.0, 2.0), "").guard("enemy", (0.0, 4.0), "team: 2")
}

#[test]
fn a_variable_is_shared_by_its_scope_at_any_distance() {
    for (scope, values) in
        [("Guard", [7.0, 2.0, 2.0, 2.0]), ("Squad", [7.0, 7.0, 2.0, 2.0]), ("Team", [7.0, 7.0, 7.0, 2.0])]
    {
        let declared = format!(r#"variables: {{"n": (scope: {scope}, start: 2.0)}},"#);
        let scene = with_four(own(&declared, r#"Flag("go")"#, r#"Raise(counter: "n", by: 5.0)"#));
        let end = scene.at(1.0, r#"Flag(flag: "go", guard: "gate")"#).run().end();
        assert_eq!(GUARDS.map(|guard| end.mind(guard).counter("n")), values, "{scope}");
    }
}

#[test]
fn a_shared_change_is_seen_by_everyone_from_the_next_step_whatever_the_order_of_the_guards() {
    for (once, sum) in [(false, 3.0), (true, 1.0)] {
        let declared = format!(r#"variables: {{"n": (scope: Team, once_a_step: {once})}},"#);
        let scene = with_four(own(&declared, r#"Flag("go")"#, r#"Raise(counter: "n")"#))
            .at(1.0, r#"Flag(flag: "go")"#);
        for run in [scene.run(), scene.reversed().run()] {
            let changed = run.states("gate").time("B");
            for guard in &GUARDS[..3] {
                assert_eq!(
                    [changed, changed + 1.0 / 60.0].map(|time| run.at(time).mind(guard).counter("n")),
                    [0.0, sum]
                );
            }
        }
    }
}

#[test]
fn of_two_values_set_in_one_step_the_greater_wins() {
    for values in [[3.0, 8.0], [8.0, 3.0]] {
        let scene = with_four(own(r#"variables: {"n": (scope: Team)},"#, "HasTarget", ""));
        let set = |guard, to: f32| format!(r#"SetVariable(name: "n", to: {to:?}, guard: "{guard}")"#);
        let end = scene.at(1.0, &set("gate", values[0])).at(1.0, &set("mate", values[1])).run().end();
        assert_eq!(end.mind("stranger").counter("n"), 8.0);
    }
}

#[test]
fn a_countdown_runs_out_for_the_whole_team_at_once_and_is_the_cause() {
    let declared = r#"variables: {"fuse": (scope: Team, countdown: true, start: 3.0, hold: Flag("wait"))},"#;
    let scene = with_four(own(declared, r#"RanOut("fuse")"#, ""));
    for rate in [30, 240] {
        let run = scene.clone().with(&format!("tick_rate: {rate}")).run();
        assert_close(run.at(1.0).mind("mate").counter("fuse"), 2.0, 1e-4);
        assert_close(run.states("gate").time("B"), 3.0, 1.1 / rate as f32);
        assert_eq!(run.states("gate"), run.states("mate"));
        assert!(matches!(run.cause_of_entering("gate", "B"), Cause::RanOut { scope: Scope::Team, .. }));
    }
    let held =
        scene.at(1.0, r#"Flag(flag: "wait", guard: "mate")"#).at(2.5, r#"Flag(flag: "wait", on: false)"#);
    held.run().states("gate").is(&[("B", 5.5)]);
}

#[test]
fn any_two_numbers_can_be_compared() {
    let settings = r#"parameters: {"p": 6.0}, variables: {"v": (start: 4.0)}, graphs: {"g": {
        "v": Counter("v"), "big": Compare(left: "v", is: Over, right: 3.0), "out": Output("big"),
    }},"#;
    for (left, is, right, holds) in [
        (r#"Variable("v")"#, "Under", r#"Parameter("p")"#, true),
        (r#"Variable("v")"#, "Over", "Number(4.0)", false),
        (r#"Variable("v")"#, "AtLeast", "Number(4.0)", true),
        (r#"Graph("g")"#, "Equal", "Number(1.0)", true),
        ("Input(Distance)", "AtMost", r#"Parameter("p")"#, true),
        ("Input(Distance)", "AtMost", r#"Variable("v")"#, false),
    ] {
        let scene = own(settings, &format!("Compare(left: {left}, is: {is}, right: {right})"), "");
        let run = scene.guard("gate", (0.0, 0.0), "").thief((5.0, 0.0), "").run();
        assert_eq!(run.states("gate").has("B"), holds, "{left} {is} {right}");
    }
}

#[test]
fn a_guards_facts_flags_and_counters_are_its_variables() {
    let scene = own("", r#"Flag("keen")"#, "").guard("gate", (0.0, 0.0), r#"facts: {"keen": 2.0}"#);
    let end = scene.guard("mate", (0.0, 3.0), "").run().end();
    assert_eq!(["gate", "mate"].map(|guard| end.mind(guard).state().to_string()), ["B", "A"]);

    let mut game = Game::new(&preset("sentry"), [-50.0, 0.0, 0.0]);
    game.order(GuardCommand::Flag("keen".into(), true));
    assert_eq!(game.mind().counter("keen"), 1.0);
    assert_eq!(
        game.world.command(game.gate, GuardCommand::Variable("keen".into(), f32::NAN)),
        Err(Error::BadNumber)
    );
}

#[test]
fn a_role_goes_to_the_nearest_of_each_squad_up_to_its_number() {
    let scene = own("", "Heard", r#"Claim(role: "scout", holders: 2)"#)
        .at(1.0, r#"Noise(kind: "bottle", at: (-1.0, 0.0))"#);
    let posts = [("far", 6.0, "red"), ("near", 1.0, "red"), ("middle", 3.0, "red"), ("other", 5.0, "blue")];
    let scene = posts
        .iter()
        .fold(scene, |scene, (name, x, squad)| scene.guard(name, (*x, 0.0), &format!("squad: {squad:?}")));
    for end in [scene.run().end(), scene.reversed().run().end()] {
        assert_eq!(posts.map(|(name, ..)| end.mind(name).roles().count()), [0, 1, 1, 1]);
    }
}

#[test]
fn a_misspelt_variable_countdown_or_role_is_named_with_its_place() {
    assert_eq!(preset("soldier").warnings(), []);
    for (change, says) in [
        (r#"actions: [Raise(counter: "phaze")]"#, "there is no variable `phaze`; did you mean `phase`?"),
        (
            r#"when: RanOut("chek")"#,
            "there is no countdown `chek` among the variables; did you mean `check`?",
        ),
        (r#"when: RanOut("phase")"#, "the variable `phase` is not a countdown"),
        (r#"when: Refused("cheker")"#, "no action claims the role `cheker`; did you mean `checker`?"),
    ] {
        let warnings =
            variant("soldier", &format!(r#"machine: (transitions: {{"covers": ({change})}})"#)).warnings();
        let names_it =
            |it: &&lookout_schema::Problem| it.path.to_string().starts_with("machine.transitions.covers");
        assert!(warnings.iter().filter(names_it).any(|it| it.message.starts_with(says)), "{warnings:?}");
    }
}
