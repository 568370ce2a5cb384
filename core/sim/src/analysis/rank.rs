//! Which settings matter in a scenario.

use super::{Measure, Progress, Stopped, Study, SweptSetting, Tally, swept_setting::with_values};
use crate::{host::Stage, run::first_difference};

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
    /// What stands in for the time of each measure, if it never happened.
    never: [f32; Measure::ALL.len()],
}

impl Effect {
    /// How far apart the least and the most of a measure are, over the present value and those tried.
    pub fn size(&self, measure: Measure) -> f32 {
        let tallies = self.trials.iter().map(|(_, tally)| tally).chain([&self.before]);
        let values = tallies.map(|tally| tally.get(measure).unwrap_or(self.never[measure as usize]));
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
    study: &Study,
    progress: &Progress,
) -> Result<Vec<Effect>, Stopped> {
    let seed = stage.def().seed;
    let (plain, before) = study.run(with_values(stage, seed, [])?, progress)?;
    let never = Measure::ALL.map(|measure| study.never(measure, stage));
    progress.each(swept_settings, |swept| {
        let (mut trials, mut changes_run) = (Vec::new(), false);
        for value in values_to_try(swept) {
            let (run, tally) = study.run(with_values(stage, seed, [(swept, value)])?, progress)?;
            changes_run = changes_run || tally != before || first_difference(&plain, &run).is_some();
            trials.push((value, tally));
        }
        Ok(Effect { swept: swept.clone(), trials, before, changes_run, never })
    })
}

fn values_to_try(swept: &SweptSetting) -> Vec<f32> {
    let [low, high] = swept.usual();
    let values = match swept.value {
        _ if swept.switch => [0.0, 1.0],
        // Twice a place or a direction means nothing.
        _ if swept.key.starts_with("post.") => [low + (high - low) / 4.0, high - (high - low) / 4.0],
        None | Some(0.0) => [low + (high - low) / 4.0, high],
        Some(value) => [value / 2.0, value * 2.0],
    };
    let mut values = Vec::from(values.map(|value| swept.nearest(value)));
    values.retain(|value| Some(*value) != swept.value);
    values.dedup();
    values
}
