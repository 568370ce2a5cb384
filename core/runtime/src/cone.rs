use crate::def::{Change, Machine, Sight, State, lerp};

/// One cone of sight as it is now, with the state's changes applied. Lengths are metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cone {
    /// How far it reaches.
    pub range: f32,
    /// Degrees to each side, at the guard.
    pub half_angle: f32,
    /// Degrees to each side, at its far end.
    pub far_half_angle: f32,
    /// Multiplies the fill rate.
    pub rate: f32,
}

/// Lets a target that stands just on an edge count as inside, despite rounding.
const SLACK: f32 = 1e-3;

/// What a state and the groups that hold it do to sight, the outer ones first.
pub(crate) struct SightChanges {
    range: Changes,
    half_angle: Changes,
    pub fill_rate: Changes,
}

/// Any number of changes to one number, folded into one.
#[derive(Clone, Copy)]
pub(crate) struct Changes {
    times: f32,
    plus: f32,
}

impl SightChanges {
    pub fn of(machine: &Machine, state: &str) -> Self {
        let nesting = machine.nesting(state);
        let folded = |change: fn(&State) -> Option<Change>| {
            nesting.iter().filter_map(|key| change(&machine.states[*key])).fold(Changes::NONE, Changes::then)
        };
        Self {
            range: folded(|state| state.range),
            half_angle: folded(|state| state.half_angle),
            fill_rate: folded(|state| state.fill_rate),
        }
    }
}

impl Changes {
    const NONE: Self = Self { times: 1.0, plus: 0.0 };

    fn then(self, change: Change) -> Self {
        let times = match change {
            Change::Multiply(factor) => self.times * factor,
            Change::Add(_) => self.times,
            Change::Set(_) => 0.0,
        };
        Self { times, plus: change.apply(self.plus) }
    }

    #[inline]
    pub fn apply(self, number: f32) -> f32 {
        number * self.times + self.plus
    }
}

impl Cone {
    /// The main cone, then the zones. A `confirmed` target is seen out to the keep range.
    pub(crate) fn all<'a>(
        sight: &'a Sight,
        changes: &'a SightChanges,
        confirmed: bool,
    ) -> impl Iterator<Item = Self> + 'a {
        std::iter::once(Self::main(sight, changes, confirmed)).chain(Self::zones(sight, changes))
    }

    #[inline]
    pub(crate) fn main(sight: &Sight, changes: &SightChanges, confirmed: bool) -> Self {
        let range = if confirmed { sight.keep_range.max(sight.range) } else { sight.range };
        Self::in_state(changes, range, sight.half_angle, sight.far_half_angle, 1.0)
    }

    pub(crate) fn zones<'a>(sight: &'a Sight, changes: &'a SightChanges) -> impl Iterator<Item = Self> + 'a {
        sight
            .zones
            .values()
            .map(|it| Self::in_state(changes, it.range, it.half_angle, it.far_half_angle, it.rate))
    }

    #[inline]
    fn in_state(changes: &SightChanges, range: f32, near: f32, far: Option<f32>, rate: f32) -> Self {
        Self {
            range: changes.range.apply(range).max(0.0),
            half_angle: changes.half_angle.apply(near).clamp(0.0, 180.0),
            far_half_angle: changes.half_angle.apply(far.unwrap_or(near).min(near)).clamp(0.0, 180.0),
            rate,
        }
    }

    /// Degrees to each side at this distance.
    pub fn half_angle_at(&self, distance: f32) -> f32 {
        lerp(
            self.half_angle,
            self.far_half_angle,
            if self.range > 0.0 { (distance / self.range).min(1.0) } else { 0.0 },
        )
    }

    /// Whether a target at this distance, and this many degrees off the facing, is inside.
    pub fn contains(&self, distance: f32, angle: f32) -> bool {
        self.range > 0.0 && distance <= self.range + SLACK && angle <= self.half_angle_at(distance) + SLACK
    }

    /// How far the cone reaches at this many degrees off the facing, for drawing it.
    pub fn reach(&self, angle: f32) -> f32 {
        match angle.abs() {
            angle if angle <= self.far_half_angle + SLACK => self.range,
            angle if angle > self.half_angle => 0.0,
            angle => self.range * (self.half_angle - angle) / (self.half_angle - self.far_half_angle),
        }
    }
}
