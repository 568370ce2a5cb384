//! Finds the value of a setting that gives a wanted outcome.

use lookout_runtime::{Layer, Preset, Stance};

use super::{
    Progress, Stopped, Study, SweptSetting, card,
    swept_setting::{significant, with_values},
};
use crate::{def::FURTHEST, host::Stage};

/// How hard to look.
struct Effort {
    /// Values tried across the usual range before narrowing down.
    scan: u16,
    /// How far beyond the usual range to look, as multiples of its width.
    beyond: &'static [f32],
    /// Of the places where the outcome passes the wanted one, how many to narrow down.
    crossings: usize,
    halvings: usize,
}

/// A time on the card is quick to measure.
const THOROUGH: Effort =
    Effort { scan: 16, beyond: &[1.0, 4.0, 20.0, 100.0], crossings: usize::MAX, halvings: 20 };
/// An outcome of a scenario takes one run or many.
const SPARING: Effort = Effort { scan: 8, beyond: &[1.0, 4.0], crossings: 2, halvings: 10 };
/// Significant digits to try, the roundest first. The best value often lies just beside a jump in the
/// time, so it is also nudged each way before rounding.
const ROUNDINGS: [(usize, f32); 6] = [(1, 1.0), (2, 1.0), (3, 1.0), (3, 1.005), (3, 0.995), (4, 1.0)];
/// Times are measured in ticks of this length.
const TICK: f32 = 1.0 / 60.0;

/// A time on the guard's card.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Feel {
    /// To spot a target that stands still, so many metres straight ahead.
    Spot { stance: Stance, metres: f32 },
    /// To give up hunting a target that has vanished.
    GiveUp,
    /// To be calm again after a target has vanished.
    CalmDown,
}

/// The best value that was found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// The roundest value that comes nearest.
    pub value: f32,
    /// The outcome that it gives. `None` is never.
    pub gives: Option<f32>,
    /// The outcome with the present value.
    pub before: Option<f32>,
    /// Whether that is the wanted one, as nearly as it can be measured.
    pub reached: bool,
    /// Whether any value that was tried changed the outcome.
    pub has_effect: bool,
}

impl Feel {
    fn measure(self, preset: &Preset) -> Result<Option<f32>, Stopped> {
        match self {
            Self::Spot { stance, metres } => card::seconds_to_spot(preset, stance, metres),
            Self::GiveUp => Ok(card::hunt(preset)?.gives_up),
            Self::CalmDown => Ok(card::hunt(preset)?.calm),
        }
    }
}

/// Varies a setting until `feel` takes `wanted` seconds, with `layers` over the preset.
pub fn solve(
    preset: &Preset,
    layers: &[Layer],
    swept: &SweptSetting,
    (feel, wanted): (Feel, f32),
    progress: &Progress,
) -> Result<Solution, Stopped> {
    if !(wanted.is_finite() && wanted >= 0.0) {
        return Err(Stopped::Refused(format!("the time must be 0 s or more, not {wanted} s")));
    }
    if let Feel::Spot { metres, .. } = feel
        && !(0.0..=FURTHEST).contains(&metres.into())
    {
        return Err(Stopped::Refused(format!("the distance must be from 0 to {FURTHEST} m, not {metres} m")));
    }
    let tolerance = preset.with_layers(layers).def().meter.interval + TICK * 1.01;
    let goal =
        Goal { wanted, tolerance, grain: TICK * 1.01, before: feel.measure(&preset.with_layers(layers))? };
    goal.search(swept, &THOROUGH, progress, |value| {
        feel.measure(&swept.applied_to(preset, value).with_layers(layers))
    })
}

/// Varies a setting until the outcome that `study` measures in a scenario is `wanted`.
pub fn solve_outcome(
    stage: &Stage,
    swept: &SweptSetting,
    (study, wanted): (&Study, f32),
    progress: &Progress,
) -> Result<Solution, Stopped> {
    if !(wanted.is_finite() && wanted >= 0.0) {
        return Err(Stopped::Refused(format!("the outcome must be 0 or more, not {wanted}")));
    }
    let measure = |value: Option<f32>| {
        let stage = with_values(stage, stage.def().seed, value.map(|value| (swept, value)))?;
        Ok::<_, Stopped>(study.run(stage, progress)?.1.get(study.measure))
    };
    let tolerance = study.tolerance(stage, wanted);
    let goal = Goal { wanted, tolerance, grain: tolerance / 4.0, before: measure(None)? };
    goal.search(swept, &SPARING, progress, |value| measure(Some(value)))
}

/// A value, and the outcome that it gives.
type Trial = (f32, Option<f32>);

struct Goal {
    wanted: f32,
    /// How near is near enough.
    tolerance: f32,
    /// How much nearness a rounder value may cost.
    grain: f32,
    before: Option<f32>,
}

impl Goal {
    fn miss(&self, (_, gives): &Trial) -> f32 {
        gives.map_or(f32::MAX, |gives| (gives - self.wanted).abs())
    }

    fn overshoots(&self, (_, gives): &Trial) -> bool {
        gives.is_none_or(|gives| gives > self.wanted)
    }

    fn search(
        &self,
        swept: &SweptSetting,
        effort: &Effort,
        progress: &Progress,
        measure: impl Fn(f32) -> Result<Option<f32>, Stopped> + Sync,
    ) -> Result<Solution, Stopped> {
        let try_value = |&value: &f32| progress.check().and_then(|()| Ok((value, measure(value)?)));
        let present = swept.value.unwrap_or(swept.usual()[1]);
        let change = |(value, _): &Trial| (value - present).abs();

        let mut tried = progress.each(&candidates(swept, effort), try_value)?;
        let crossings = tried.array_windows().filter(|[a, b]| self.overshoots(a) != self.overshoots(b));
        let mut crossings = Vec::from_iter(crossings.copied());
        crossings.sort_by(|a, b| change(&a[0]).total_cmp(&change(&b[0])));
        crossings.truncate(effort.crossings);
        let narrowed = progress.each(&crossings, |ends| {
            // The outcome need not rise steadily, so a value on the way can be the best.
            let (mut ends, mut on_the_way) = (*ends, Vec::new());
            for _ in 0..effort.halvings {
                let middle = swept.nearest(ends[0].0.midpoint(ends[1].0));
                if ends.iter().any(|end| end.0 == middle || self.miss(end) == 0.0) {
                    break;
                }
                let middle = try_value(&middle)?;
                ends[usize::from(self.overshoots(&middle) != self.overshoots(&ends[0]))] = middle;
                on_the_way.push(middle);
            }
            Ok(on_the_way)
        })?;
        tried.extend(narrowed.into_iter().flatten());

        // Of values that do equally well, the one nearest to the present changes least.
        let rank = |trial: &Trial| (self.miss(trial), change(trial));
        let best =
            tried.iter().copied().reduce(|best, next| if rank(&next) < rank(&best) { next } else { best });
        let best = best.unwrap_or((present, self.before));
        let mut rounder =
            Vec::from(ROUNDINGS.map(|(digits, nudge)| swept.nearest(significant(best.0 * nudge, digits))));
        rounder.dedup();
        let rounder = progress.each(if best.0 == present { &[] } else { &rounder[..] }, try_value)?;
        let ceiling = if self.miss(&best) <= self.tolerance { self.tolerance } else { f32::MAX };
        let allowed = (self.miss(&best) + self.grain).min(ceiling);
        let chosen = rounder.into_iter().find(|it| self.miss(it) <= allowed).unwrap_or(best);
        Ok(Solution {
            value: chosen.0,
            gives: chosen.1,
            before: self.before,
            reached: self.miss(&chosen) <= self.tolerance,
            has_effect: tried.iter().any(|(_, gives)| *gives != self.before),
        })
    }
}

/// In rising order.
fn candidates(swept: &SweptSetting, effort: &Effort) -> Vec<f32> {
    let [low, high] = swept.usual();
    let width = high - low;
    let usual = (0..=effort.scan).map(|step| low + width * f32::from(step) / f32::from(effort.scan));
    let beyond = effort.beyond.iter().flat_map(|times| [low - width * times, high + width * times]);
    let mut values: Vec<_> =
        usual.chain(beyond).chain(swept.value).map(|value| swept.nearest(value)).collect();
    values.sort_by(f32::total_cmp);
    values.dedup();
    values
}
