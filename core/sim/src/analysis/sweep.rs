//! Runs a scenario for each value of one or two settings.

use super::{
    Progress, Stopped, Study, SweptSetting, Tally,
    swept_setting::{significant, with_values},
};
use crate::host::Stage;

const MOST_RUNS: usize = 100_000;

/// One setting and the values to give it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepAxis {
    /// The setting.
    pub swept: SweptSetting,
    /// In rising order, each once.
    pub values: Vec<f32>,
}

/// The runs of one combination of values.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepPoint {
    /// One for each axis.
    pub values: Vec<f32>,
    /// One for each seed.
    pub tallies: Vec<Tally>,
}

/// What came of every combination.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// What was varied.
    pub axes: Vec<SweepAxis>,
    /// What was measured.
    pub study: Study,
    /// The scenario's own seed and those after it.
    pub seeds: Vec<u64>,
    /// The first axis changes fastest.
    pub points: Vec<SweepPoint>,
}

impl SweepAxis {
    /// So many evenly spaced values from one end to the other, less any that the setting cannot tell apart.
    pub fn new(swept: SweptSetting, [from, to]: [f32; 2], steps: u16) -> Result<Self, Stopped> {
        if let Some(end) = [from, to].into_iter().find(|end| !end.is_finite()) {
            return Err(Stopped::Refused(format!("`{}` cannot be {end}", swept.key)));
        }
        if let Some((least, most)) = swept.setting.legal
            && let Some(end) = [from, to].into_iter().find(|end| !(least as f32..=most as f32).contains(end))
        {
            return Err(Stopped::Refused(format!(
                "`{}` must be from {least} to {most}, not {end}",
                swept.key
            )));
        }
        let share = |step| f64::from(step) / f64::from(steps.max(2) - 1);
        let value = |step| (f64::from(from) * (1.0 - share(step)) + f64::from(to) * share(step)) as f32;
        let mut values: Vec<_> =
            (0..steps.max(1)).map(|it| swept.nearest(significant(value(it), 4))).collect();
        values.sort_by(f32::total_cmp);
        values.dedup();
        Ok(Self { swept, values })
    }
}

impl Sweep {
    /// Runs `stage` with every combination of the axes' values, on so many seeds each.
    pub fn run(
        stage: &Stage,
        axes: Vec<SweepAxis>,
        seeds: u16,
        study: &Study,
        progress: &Progress,
    ) -> Result<Self, Stopped> {
        let seeds: Vec<_> =
            (0..seeds.max(1)).map(|next| stage.def().seed.wrapping_add(next.into())).collect();
        let runs = axes.iter().fold(seeds.len(), |runs, axis| runs.saturating_mul(axis.values.len()));
        if runs > MOST_RUNS {
            return Err(Stopped::Refused(format!(
                "that is {runs} runs, and a sweep takes at most {MOST_RUNS}"
            )));
        }
        let mut combinations = vec![Vec::new()];
        for (index, SweepAxis { swept, values }) in axes.iter().enumerate() {
            if axes[..index].iter().any(|it| it.swept.full_name() == swept.full_name()) {
                return Err(Stopped::Refused(format!("`{}` is varied twice", swept.key)));
            }
            let extended = |value| combinations.iter().map(move |earlier| [&earlier[..], &[value]].concat());
            combinations = values.iter().copied().flat_map(extended).collect();
        }
        let runs = combinations.iter().flat_map(|values| seeds.iter().map(move |seed| (values, *seed)));
        let tallies = progress.each(&Vec::from_iter(runs), |&(values, seed)| {
            let values = axes.iter().map(|axis| &axis.swept).zip(values.iter().copied());
            Ok(study.run(with_values(stage, seed, values)?, progress)?.1)
        })?;
        let points = combinations.into_iter().zip(tallies.chunks(seeds.len()));
        let points =
            points.map(|(values, tallies)| SweepPoint { values, tallies: tallies.to_vec() }).collect();
        Ok(Self { axes, study: study.clone(), seeds, points })
    }
}
