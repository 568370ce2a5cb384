use std::time::Duration;

/// Nanoseconds since the world began. Summed `f32` steps would drift by seconds in an hour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Time(i64);

/// About 70 years, which leaves room to subtract any two times.
const LIMIT: i64 = i64::MAX / 4;

/// Rounded to microseconds, so that five intervals of `0.1_f32` make exactly `0.5_f32`.
fn nanos(seconds: f32) -> i64 {
    // Adding a half is exact for any `f32`, and `round` is a slow library call on most targets.
    ((f64::from(seconds) * 1e6 + 0.5) as i64).saturating_mul(1000).clamp(0, LIMIT)
}

/// How often something recurs, in nanoseconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval(i64);

impl Interval {
    pub fn new(seconds: f32) -> Self {
        Self(nanos(seconds))
    }

    pub fn is_zero(self) -> bool {
        self.0 == 0
    }
}

impl Time {
    /// Longer ago than any span.
    pub const NEVER: Self = Self(-2 * LIMIT);

    /// `None` unless it leaves the same room for sums as a time from a run does.
    pub fn from_nanos(nanos: i64) -> Option<Self> {
        (-2 * LIMIT..=2 * LIMIT).contains(&nanos).then_some(Self(nanos))
    }

    pub fn nanos(self) -> i64 {
        self.0
    }

    pub fn advanced(self, step: Duration) -> Self {
        Self(self.0.saturating_add(step.as_nanos().try_into().unwrap_or(LIMIT)).min(LIMIT))
    }

    pub fn plus(self, seconds: f32) -> Self {
        Self(self.0 + nanos(seconds))
    }

    pub fn minus(self, seconds: f32) -> Self {
        Self(self.0 - nanos(seconds))
    }

    /// Seconds from `earlier` to now, or 0 if that is later.
    pub fn since(self, earlier: Self) -> f32 {
        ((self.0 - earlier.0).max(0) as f64 / 1e9) as f32
    }

    /// Whether at least `seconds` have passed since `earlier`.
    pub fn waited(self, earlier: Self, seconds: f32) -> bool {
        self >= earlier.plus(seconds)
    }

    /// Whether `earlier` is no more than `seconds` ago.
    pub fn within(self, earlier: Self, seconds: f32) -> bool {
        self <= earlier.plus(seconds)
    }

    /// The latest moment up to now on a grid of `interval`, which `phase` shifts.
    pub fn on_grid(self, interval: Interval, phase: u64) -> Self {
        match interval.0 {
            0 => self,
            step => Self(self.0 - (self.0 - (phase % step as u64) as i64).rem_euclid(step)),
        }
    }

    pub fn duration(self) -> Duration {
        Duration::from_nanos(self.0.max(0) as u64)
    }
}
