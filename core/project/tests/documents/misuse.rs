//! Settings that are each legal, and together do not do what they say.

use lookout_project::Kind;
use lookout_sim::{LevelCache, Simulation};
use proptest::prelude::*;

use crate::support::{assert_begin, project, seeded, warnings};

fn patient(patience: f32, when: &str) -> String {
    format!(
        r#"Preset(format: 1, parameters: {{"patience": {patience:?}}}, machine: (
            states: {{"Calm": (behaviour: Hold), "Look": (behaviour: Stare)}},
            transitions: {{
                "look": (from: "Calm", to: "Look", when: Heard),
                "give up": (from: "Look", to: "Calm", when: {when}),
            }},
        ))"#
    )
}

const TIMEOUT: &str = r#"InState(seconds: "patience")"#;

fn layer(changes: &str) -> String {
    format!("Layer(format: 1, changes: {{{changes}}})")
}

#[test]
fn a_parameter_may_be_negative_unless_it_stands_for_an_amount_that_cannot() {
    for (when, role) in [
        (TIMEOUT, Some("a timeout")),
        (r#"Unseen("patience")"#, Some("a timeout")),
        (r#"All([Arrived, Not(Heard(within: "patience"))])"#, Some("a timeout")),
        (r#"FarFromHome("patience")"#, Some("a distance")),
        (r#"Parameter("patience")"#, None),
    ] {
        let start =
            "a parameters.patience: the parameter `patience` is -2, but the transition `give up` uses it as";
        let expected = role.map(|role| format!("{start} {role}, which cannot be negative"));
        assert_eq!(warnings(&[("a.preset.ron", &patient(-2.0, when))]), Vec::from_iter(expected));
        assert_begin(&warnings(&[("a.preset.ron", &patient(2.0, when))]), &[]);
    }
}

#[test]
fn a_negative_timeout_is_blamed_on_the_variant_that_sets_it_and_not_on_its_heirs() {
    let found = warnings(&[
        ("a.preset.ron", &patient(4.0, TIMEOUT)),
        ("b.preset.ron", r#"Preset(format: 1, extends: "a", parameters: {"patience": -0.5})"#),
        ("c.preset.ron", r#"Preset(format: 1, extends: "b")"#),
    ]);
    assert_begin(&found, &["b parameters.patience: the parameter `patience` is -0.5"]);
}

#[test]
fn of_stacked_layers_the_one_that_takes_a_timeout_below_zero_is_named() {
    let cases = (1..9u8, 1..9u8, 1..9u8, any::<bool>());
    let checked = seeded(12).run(&cases, |(patience, first, second, timed)| {
        let cut = |by: u8| layer(&format!(r#""parameters.patience": Add(-{by})"#));
        let (own, timeline) = match timed {
            true => ("", r#"(time: 0.5, action: Layer(layer: "second"))"#),
            false => (r#""second""#, ""),
        };
        let scenario = format!(
            r#"Scenario(format: 1, duration: 1, layers: ["first"], timeline: [{timeline}],
                guards: [(name: "gate", preset: "a", at: (0, 0), layers: [{own}])])"#
        );
        let found = warnings(&[
            ("a.preset.ron", &patient(patience.into(), TIMEOUT)),
            ("first.layer.ron", &cut(first)),
            ("second.layer.ron", &cut(second)),
            ("yard.scenario.ron", &scenario),
        ]);
        let names = |layer: &str| {
            let start = format!(
                "{layer} changes.parameters.patience: over `a`, this makes the parameter `patience` -"
            );
            found.iter().any(|it| it.starts_with(&start))
        };
        prop_assert_eq!(
            (names("first"), names("second")),
            (first > patience, first + second > patience),
            "{:#?}",
            found
        );
        Ok(())
    });
    checked.unwrap();
}

#[test]
fn a_layer_that_takes_a_setting_below_zero_says_what_is_used_instead() {
    let yard = r#"Scenario(format: 1, duration: 1, guards: [(name: "gate", preset: "sentry", at: (0, 0))])"#;
    // The sentry's grace time is 5 s.
    for (change, expected) in [
        (
            "Add(-7)",
            Some("over `sentry`, this makes `memory.grace` -2 s, which cannot be negative, so it is 0 s"),
        ),
        ("Multiply(-1)", Some("over `sentry`, this makes `memory.grace` -5 s")),
        ("Set(-1)", Some("this makes `memory.grace` -1 s")),
        ("Add(-5)", None),
    ] {
        let text = layer(&format!(r#""memory.grace": {change}"#));
        let found = warnings(&[("rash.layer.ron", &text), ("yard.scenario.ron", yard)]);
        let expected = expected.map(|message| format!("rash changes.memory.grace: {message}"));
        assert_begin(&found, &Vec::from_iter(expected.as_deref()));
    }
}

fn camera(view: f32, sweep: f32, period: f32, interval: f32) -> String {
    format!(
        r#"Preset(format: 1, sight: (half_angle: {view:?}), meter: (interval: {interval:?}),
            machine: (states: {{"Scan": (behaviour: Sweep(half_angle: {sweep:?}, period: {period:?}))}}))"#
    )
}

/// The oracle is the run itself: where the camera faces from one look to the next.
#[test]
fn a_sweep_is_warned_of_just_when_it_turns_further_between_looks_than_its_view_is_wide() {
    let yard = r#"Scenario(format: 1, duration: 8, guards: [(name: "eye", preset: "camera", at: (0, 0))])"#;
    let cases = (1.0..12.0f32, 30.0..80.0f32, 1.5..6.0f32, prop::sample::select(vec![3u32, 6, 12]));
    let checked = seeded(16).run(&cases, |(view, sweep, period, ticks)| {
        let preset = camera(view, sweep, period, ticks as f32 / 60.0);
        let files = [("camera.preset.ron", preset.as_str()), ("yard.scenario.ron", yard)];
        let (_folder, project) = project(&files.map(|(name, text)| (name, text.as_bytes())));
        let id = project.document().find(Kind::Scenario, "yard").unwrap();
        let mut run =
            Simulation::new(project.document().stage(&id, &[], &mut LevelCache::default()).value.unwrap());
        let mut facings = Vec::new();
        while !run.finished() {
            (0..ticks).for_each(|_| _ = run.step());
            facings.push(run.guards()[0].facing());
        }
        let widest = facings.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
        prop_assume!((widest / (2.0 * view) - 1.0).abs() > 0.1);
        let expected = "camera machine.states.Scan.behaviour: the sweep of `Scan` skips targets";
        assert_begin(&warnings(&files), &Vec::from_iter((widest > 2.0 * view).then_some(expected)));
        Ok(())
    });
    checked.unwrap();
}

#[test]
fn a_layer_that_makes_a_sweep_skip_is_named() {
    let slow = layer(r#""meter.interval": Multiply(4)"#);
    let found = warnings(&[("camera.preset.ron", &camera(5.0, 60.0, 6.0, 0.1)), ("slow.layer.ron", &slow)]);
    let expected = "slow changes.meter.interval: over `camera`, the sweep of `Scan` skips targets: it turns 16.0° \
        between two looks and its view is only 10.0° wide; give it a period of 9.";
    assert_begin(&found, &[expected]);
}

#[test]
fn darkness_is_warned_of_for_every_guard_whose_sight_ignores_it() {
    let unused = r#"Preset(format: 1, extends: "night-watch", meter: (gradual: false))"#;
    for (presets, timeline, expected) in [
        (["night-watch", "night-watch"], "", None),
        (["night-watch", "listener"], "", None),
        (["sentry", "hound"], "", Some("here: the sight of `hound`, `sentry` ignores light")),
        (["night-watch", "sentry"], "", Some("from `b`: the sight of `sentry` ignores light")),
        (["instant", "night-watch"], "", Some("from `a`: the sight of `instant` ignores light")),
        (
            ["night-watch"; 2],
            r#"(time: 0.5, action: SwapPreset(preset: "sentry"))"#,
            Some("from `a` and 1 more"),
        ),
    ] {
        let [a, b] = presets;
        let scenario = format!(
            r#"Scenario(format: 1, duration: 1, level: (ambient_light: 0.2), timeline: [{timeline}],
                guards: [(name: "a", preset: "{a}", at: (0, 0)), (name: "b", preset: "{b}", at: (5, 0))])"#
        );
        let found = warnings(&[("night.scenario.ron", &scenario), ("instant.preset.ron", unused)]);
        let expected =
            expected.map(|rest| format!("night level.ambient_light: darkness hides nobody {rest}"));
        assert_begin(&found, &Vec::from_iter(expected.as_deref()));
    }
}
