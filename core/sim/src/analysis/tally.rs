//! The numbers that sum up one scenario.

use lookout_runtime::{Awareness, def::Purpose};

use super::Measure;
use crate::{
    checks::{alerted, first_detection, judge},
    run::{Recording, StateSpan},
};

/// The measures that a [`Study`](super::Study) gave for one scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally([Option<f32>; Measure::ALL.len()]);

/// One measure over several runs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The mean of the runs in which it happened.
    pub mean: f32,
    /// The least of them.
    pub least: f32,
    /// The most.
    pub most: f32,
    /// How many such runs there were.
    pub runs: usize,
}

impl Tally {
    /// Sums up a finished run.
    pub fn of(run: &Recording) -> Self {
        let mut tally = Self([None; Measure::ALL.len()]);
        tally.set(Measure::Detection, first_detection(run).map(|it| run.stage().seconds(it.tick) as f32));
        tally.set(Measure::Alerted, Some(alerted(run) as f32));
        tally.set(Measure::Search, Some(search_length(run)));
        tally.set(Measure::Checks, Some(checks_passed(run) as f32));
        tally
    }

    pub(super) fn set(&mut self, measure: Measure, value: Option<f32>) {
        self.0[measure as usize] = value;
    }

    /// `None` if it never happened, or was not measured.
    pub fn get(&self, measure: Measure) -> Option<f32> {
        self.0[measure as usize]
    }
}

impl Summary {
    /// `None` if it happened in no run.
    pub fn of(tallies: &[Tally], measure: Measure) -> Option<Self> {
        let values = || tallies.iter().filter_map(|tally| tally.get(measure));
        let (least, most, runs) = (values().reduce(f32::min)?, values().reduce(f32::max)?, values().count());
        Some(Self { mean: (values().map(f64::from).sum::<f64>() / runs as f64) as f32, least, most, runs })
    }
}

fn checks_passed(run: &Recording) -> usize {
    run.stage()
        .def()
        .checks
        .iter()
        .filter(|check| !check.expect.is_about_mission() && judge(&check.expect, run).is_ok())
        .count()
}

fn search_length(run: &Recording) -> f32 {
    let stage = run.stage();
    let mut searching = vec![false; run.ticks() as usize + 1];
    for (lane, guard) in run.lanes().iter().zip(&stage.def().guards) {
        // A guard whose preset is swapped has states from both.
        let last =
            run.latest().guard(&lane.guard).and_then(|it| run.latest().world().guard(it.id())?.preset());
        let presets = || stage.library().presets.get(&guard.preset).into_iter().chain(last);
        let searches = |span: &&StateSpan| {
            let state = presets().find_map(|preset| preset.def().machine.states.get(&span.key));
            state.is_some_and(|state| state.behaviour.traits().purpose.is_searching())
        };
        for span in lane.states.iter().filter(searches) {
            searching[span.ticks.start as usize..span.ticks.end as usize].fill(true);
        }
        // Going after a Lost target is a search too, though the guard means to fight.
        let fights = |tick: u32| {
            let span = lane.states.iter().find(|span| span.ticks.contains(&tick));
            let state = span.and_then(|span| presets().find_map(|it| it.def().machine.states.get(&span.key)));
            state.is_some_and(|state| state.behaviour.traits().purpose == Purpose::Fight)
        };
        for [sample, next] in lane.samples.array_windows() {
            if sample.awareness == Awareness::Lost && fights(sample.tick) {
                searching[sample.tick as usize..next.tick as usize].fill(true);
            }
        }
    }
    stage.seconds(searching.into_iter().filter(|&on| on).count() as u32) as f32
}
