use std::sync::Arc;

use lookout_sim::{
    Stage,
    analysis::{
        Effect, Measure, Progress, Stopped, Study, Sweep, SweepAxis, SweptSetting, rank, solve_outcome,
    },
};

use super::{SLACK, on_threads, scenario, stage, stock};
use crate::support::assert_near;

/// The player stands 10 m before one guard for 4 s, and then is gone.
fn encounter() -> Arc<Stage> {
    stage(scenario(
        r#"duration: 12.0, seed: 7,
        guards: [
            (name: "gate", preset: "sentry", at: (0.0, 0.0), pinned: true),
            (name: "far", preset: "sentry", at: (10.0, 18.0), facing: -90.0, pinned: true),
        ],
        targets: [(name: "player", at: (10.0, 0.0), script: [Wait(4.0), Teleport(to: (90.0, 90.0))])],
        checks: [(expect: Detected(by: 1.5)), (expect: AtMostAlerted(guards: 1))]"#,
    ))
}

fn swept_setting(key: &str) -> SweptSetting {
    SweptSetting::named(&stock("sentry"), key).expect("a setting")
}

fn sweep(seeds: u16) -> Sweep {
    let axes = [("meter.fill_rate", [0.5, 1.0], 2), ("sight.range", [5.0, 25.0], 3)];
    let axes = axes
        .map(|(key, ends, steps)| SweepAxis::new(swept_setting(key), ends, steps).expect("a legal range"));
    Sweep::run(&encounter(), axes.into(), seeds, &Study::of(Measure::Detection), &Progress::default())
        .expect("a sweep")
}

#[test]
fn each_point_of_a_sweep_follows_the_rules_for_its_values() {
    let sweep = sweep(2);
    assert_eq!((sweep.points.len(), &sweep.seeds[..]), (6, &[7, 8][..]));
    for point in &sweep.points {
        let (rate, range, tally) = (point.values[0], point.values[1], point.tallies[1]);
        let seeing = [10.0, 18.0].into_iter().filter(|distance| *distance <= range).count();
        assert_eq!(tally.get(Measure::Alerted), Some(seeing as f32));
        let passed = u8::from(seeing > 0 && 1.0 / rate < 1.5) + u8::from(seeing <= 1);
        assert_eq!(tally.get(Measure::Checks), Some(passed.into()));
        match tally.get(Measure::Detection) {
            Some(seconds) => assert_near(seconds, 1.0 / rate, SLACK),
            None => assert_eq!((seeing, tally.get(Measure::Search)), (0, Some(0.0))),
        }
        if seeing == 1 {
            // It investigates from 0.2 of the meter until that is full, and searches for the grace time.
            assert_near(tally.get(Measure::Search).unwrap(), 0.8 / rate + 5.0, 2.0 * SLACK);
        }
    }
}

#[test]
fn a_sweep_is_the_same_on_any_number_of_threads() {
    assert_eq!(on_threads(1, || sweep(2)), on_threads(5, || sweep(2)));
}

#[test]
fn ranking_puts_what_moves_the_outcome_first_and_what_does_nothing_last() {
    let swept_settings =
        ["hearing.lift", "memory.grace", "meter.fill_rate", "sight.range"].map(swept_setting);
    let mut effects =
        rank(&encounter(), &swept_settings, &Study::of(Measure::Detection), &Progress::default()).unwrap();
    Effect::sort(&mut effects, Measure::Detection);
    let found =
        effects.iter().map(|it| (it.swept.key.as_str(), it.size(Measure::Detection) > 0.0, it.changes_run));
    assert_eq!(
        Vec::from_iter(found),
        [
            ("sight.range", true, true),
            ("meter.fill_rate", true, true),
            ("memory.grace", false, true),
            ("hearing.lift", false, false)
        ]
    );
}

#[test]
fn a_sweep_takes_only_values_that_its_setting_can_have() {
    assert_eq!(SweepAxis::new(swept_setting("sight.enabled"), [0.0, 1.0], 9).unwrap().values, [0.0, 1.0]);
    assert_eq!(
        SweepAxis::new(swept_setting("memory.capacity"), [3.0, 1.0], 9).unwrap().values,
        [1.0, 2.0, 3.0]
    );
    for ends in [[0.0, 200.0], [f32::NAN, 90.0]] {
        assert!(matches!(
            SweepAxis::new(swept_setting("sight.half_angle"), ends, 3),
            Err(Stopped::Refused(_))
        ));
    }
    let misspelt = SweptSetting::named(&stock("sentry"), "sight.rnage").unwrap_err();
    assert!(misspelt.to_string().ends_with("did you mean `sight.range`?"), "{misspelt}");
}

fn of_guard(stage: &Stage, guard: &str, key: &str) -> SweptSetting {
    let own = SweptSetting::of_guard(stage.def(), stage.library(), &guard.into());
    SweptSetting::among(own, guard, key).expect("a setting")
}

fn of_scenario(stage: &Stage, key: &str) -> SweptSetting {
    SweptSetting::among(SweptSetting::of_scenario(stage.def()), "it", key).expect("a setting")
}

/// The measure at each end of every setting's range.
fn at_the_ends(stage: &Stage, axes: &[(SweptSetting, [f32; 2])], measure: Measure) -> Vec<Option<f32>> {
    let axes =
        axes.iter().map(|(swept, ends)| SweepAxis::new(swept.clone(), *ends, 2).expect("a legal range"));
    let sweep = Sweep::run(stage, axes.collect(), 1, &Study::of(measure), &Progress::default());
    sweep.expect("a sweep").points.iter().map(|point| point.tallies[0].get(measure)).collect()
}

#[test]
fn one_guard_can_be_varied_alone_and_his_own_value_goes_over_his_presets() {
    let stage = encounter();
    // `far` is 18 m from the player, and `gate` 10 m.
    let far = (of_guard(&stage, "far", "sight.range"), [5.0, 25.0]);
    assert_eq!(at_the_ends(&stage, std::slice::from_ref(&far), Measure::Alerted), [1.0, 2.0].map(Some));
    let both = [far, (swept_setting("sight.range"), [5.0, 25.0])];
    assert_eq!(at_the_ends(&stage, &both, Measure::Alerted), [0.0, 1.0, 1.0, 2.0].map(Some));
    for (key, ends) in [("post.facing", [-180.0, 0.0]), ("post.x", [-6.0, 0.0]), ("post.y", [-12.0, 0.0])] {
        let post = [(of_guard(&stage, "gate", key), ends)];
        assert_eq!(at_the_ends(&stage, &post, Measure::Alerted), [0.0, 1.0].map(Some), "{key}");
    }
}

/// The player steps out 10 m before a guard of this preset as soon as he sets out.
fn stepping_out(preset: &str) -> Arc<Stage> {
    stage(scenario(&format!(
        r#"duration: 12.0, guards: [(name: "gate", preset: "{preset}", at: (0.0, 0.0), pinned: true)],
        targets: [(name: "player", at: (90.0, 0.0), script: [Teleport(to: (10.0, 0.0))])]"#
    )))
}

#[test]
fn the_start_time_and_the_ambient_light_can_be_varied() {
    let stage = stepping_out("sentry");
    let times = at_the_ends(&stage, &[(of_scenario(&stage, "start_time"), [0.0, 5.0])], Measure::Detection);
    assert_near(times[0].unwrap(), 1.0 / 0.9, SLACK);
    assert_near(times[1].unwrap(), 5.0 + 1.0 / 0.9, SLACK);
    let stage = stepping_out("night-watch");
    let times =
        at_the_ends(&stage, &[(of_scenario(&stage, "ambient_light"), [0.0, 1.0])], Measure::Detection);
    assert!(times[0].is_none() && times[1].is_some(), "{times:?}");
}

#[test]
fn any_setting_can_be_solved_for_an_outcome_of_the_scenario() {
    let (stage, study) = (stepping_out("sentry"), Study::of(Measure::Detection));
    let solved =
        |swept, wanted| solve_outcome(&stage, &swept, (&study, wanted), &Progress::default()).unwrap();
    let late = solved(of_scenario(&stage, "start_time"), 4.0);
    assert!(late.reached);
    assert_near(late.value, 4.0 - 1.0 / 0.9, 2.0 * SLACK);
    let slow = solved(of_guard(&stage, "gate", "meter.fill_rate"), 4.0);
    assert_near(slow.value, 0.25, 0.015);
    let deaf = solved(swept_setting("hearing.lift"), 4.0);
    assert!(!deaf.reached && !deaf.has_effect);
}
