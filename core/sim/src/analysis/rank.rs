//! Which settings matter in a scenario.

use super::{Measure, Progress, Stopped, SweptSetting, Tally, sweep::record};
use crate::{
    host::Stage,
    run::{first_difference, varied},
};

/// The effect of lowering and raising one setting.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// The setting.
    pub swept: SweptSetting,
    /// Each value tried, with its run.
    pub trials: Vec<(f32, Tally)>,
    /// The run with the present value.
    pub before: Tally,
    /// Whether any guard moved, felt or thought differently at all.
    pub changes_run: bool,
    /// The scenario's length, which stands in for the time of what never happened.
    duration: f32,
}

impl Effect {
    /// How far apart the least and the most of a measure are, over the present value and those tried.
    pub fn size(&self, measure: Measure) -> f32 {
        let tallies = self.trials.iter().map(|(_, tally)| tally).chain([&self.before]);
        let values = tallies.map(|tally| tally.get(measure).unwrap_or(self.duration));
        values.clone().fold(f32::MIN, f32::max) - values.fold(f32::MAX, f32::min)
    }

    /// Puts the largest effect on `measure` first, and those with no effect on anything last.
    pub fn sort(effects: &mut [Self], measure: Measure) {
        effects.sort_by(|a, b| {
            b.size(measure).total_cmp(&a.size(measure)).then(b.changes_run.cmp(&a.changes_run))
        });
    }
}

/// Runs `stage` with each setting in turn halved and doubled. A switch is flipped, and a setting
/// that is 0 or not set is tried at a quarter of its usual range and at the top of it.
pub fn rank(
    stage: &Stage,
    swept_settings: &[SweptSetting],
    progress: &Progress,
) -> Result<Vec<Effect>, Stopped> {
    let plain = record(varied(stage, |_, _| {})?, progress)?;
    let (before, duration) = (Tally::of(&plain), stage.def().duration);
    progress.each(swept_settings, |swept| {
        let (mut trials, mut changes_run) = (Vec::new(), false);
        for value in values_to_try(swept) {
            let run = record(varied(stage, |_, library| swept.apply(library, value))?, progress)?;
            changes_run = changes_run || first_difference(&plain, &run).is_some();
            trials.push((value, Tally::of(&run)));
        }
        Ok(Effect { swept: swept.clone(), trials, before, changes_run, duration })
    })
}

fn values_to_try(swept: &SweptSetting) -> Vec<f32> {
    let [low, high] = swept.usual();
    let values = match swept.value {
        _ if swept.switch => [0.0, 1.0],
        None | Some(0.0) => [low + (high - low) / 4.0, high],
        Some(value) => [value / 2.0, value * 2.0],
    };
    let mut values = Vec::from(values.map(|value| swept.nearest(value)));
    values.retain(|value| Some(*value) != swept.value);
    values.dedup();
    values
}
