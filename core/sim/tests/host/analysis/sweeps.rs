use std::sync::Arc;

use lookout_sim::{
    Stage,
    analysis::{Effect, Measure, Progress, Stopped, Sweep, SweepAxis, SweptSetting, rank},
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
    Sweep::run(&encounter(), axes.into(), seeds, &Progress::default()).expect("a sweep")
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
    let mut effects = rank(&encounter(), &swept_settings, &Progress::default()).unwrap();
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
