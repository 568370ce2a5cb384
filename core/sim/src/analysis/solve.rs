//! Finds the value of a setting that gives a wanted time.

use lookout_runtime::{Layer, Preset, Stance};

use super::{Progress, Stopped, SweptSetting, card, swept_setting::significant};
use crate::def::FURTHEST;

/// Values tried across the usual range before narrowing down.
const SCAN: u16 = 16;
/// How far beyond the usual range to look, as multiples of its width.
const BEYOND: [f32; 4] = [1.0, 4.0, 20.0, 100.0];
const HALVINGS: usize = 20;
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
    /// The time that it gives. `None` is never.
    pub seconds: Option<f32>,
    /// The time with the present value.
    pub before: Option<f32>,
    /// Whether that is the wanted time, within the guard's think interval and a tick.
    pub reached: bool,
    /// Whether any value that was tried changed the time.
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
    let try_value = |&value: &f32| {
        progress.check()?;
        Ok((value, feel.measure(&swept.applied_to(preset, value).with_layers(layers))?))
    };
    let before = feel.measure(&preset.with_layers(layers))?;
    let present = swept.value.unwrap_or(swept.usual()[1]);
    let too_slow = |seconds: Option<f32>| seconds.is_none_or(|seconds| seconds > wanted);
    let miss = |seconds: Option<f32>| seconds.map_or(f32::MAX, |seconds| (seconds - wanted).abs());

    let mut tried = progress.each(&candidates(swept), try_value)?;
    let crossings = tried.windows(2).filter(|pair| too_slow(pair[0].1) != too_slow(pair[1].1));
    let crossings: Vec<_> = crossings.map(|pair| [pair[0], pair[1]]).collect();
    let narrowed = progress.each(&crossings, |ends| {
        let mut ends = *ends;
        for _ in 0..HALVINGS {
            let middle = try_value(&swept.nearest(ends[0].0.midpoint(ends[1].0)))?;
            ends[usize::from(too_slow(middle.1) != too_slow(ends[0].1))] = middle;
        }
        Ok(ends)
    })?;
    tried.extend(narrowed.into_iter().flatten());

    // Of values that do equally well, the one nearest to the present changes least.
    let rank = |(value, seconds): &(f32, Option<f32>)| (miss(*seconds), (value - present).abs());
    let best = tried.iter().copied().reduce(|best, next| if rank(&next) < rank(&best) { next } else { best });
    let best = best.unwrap_or((present, before));
    let rounder = ROUNDINGS.map(|(digits, nudge)| swept.nearest(significant(best.0 * nudge, digits)));
    let rounder = progress.each(if best.0 == present { &[] } else { &rounder[..] }, try_value)?;
    let (value, seconds) =
        rounder.into_iter().find(|it| miss(it.1) <= miss(best.1) + TICK * 1.01).unwrap_or(best);
    Ok(Solution {
        value,
        seconds,
        before,
        reached: miss(seconds) <= preset.with_layers(layers).def().meter.interval + TICK * 1.01,
        has_effect: tried.iter().any(|(_, seconds)| *seconds != before),
    })
}

/// In rising order.
fn candidates(swept: &SweptSetting) -> Vec<f32> {
    let [low, high] = swept.usual();
    let width = high - low;
    let usual = (0..=SCAN).map(|step| low + width * f32::from(step) / f32::from(SCAN));
    let beyond = BEYOND.into_iter().flat_map(|times| [low - width * times, high + width * times]);
    let mut values: Vec<_> =
        usual.chain(beyond).chain(swept.value).map(|value| swept.nearest(value)).collect();
    values.sort_by(f32::total_cmp);
    values.dedup();
    values
}
