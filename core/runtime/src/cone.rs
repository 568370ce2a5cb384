use crate::def::{Change, Sight, State, lerp};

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

fn changed(change: Option<Change>, number: f32) -> f32 {
    change.map_or(number, |change| change.apply(number)).max(0.0)
}

impl Cone {
    /// The main cone, then the zones. A `confirmed` target is seen out to the keep range.
    pub(crate) fn all<'a>(
        sight: &'a Sight,
        state: &'a State,
        confirmed: bool,
    ) -> impl Iterator<Item = Self> + 'a {
        std::iter::once(Self::main(sight, state, confirmed)).chain(Self::zones(sight, state))
    }

    #[inline]
    pub(crate) fn main(sight: &Sight, state: &State, confirmed: bool) -> Self {
        let range = if confirmed { sight.keep_range.max(sight.range) } else { sight.range };
        Self::in_state(state, range, sight.half_angle, sight.far_half_angle, 1.0)
    }

    pub(crate) fn zones<'a>(sight: &'a Sight, state: &'a State) -> impl Iterator<Item = Self> + 'a {
        sight
            .zones
            .values()
            .map(|it| Self::in_state(state, it.range, it.half_angle, it.far_half_angle, it.rate))
    }

    #[inline]
    fn in_state(state: &State, range: f32, near: f32, far: Option<f32>, rate: f32) -> Self {
        Self {
            range: changed(state.range, range),
            half_angle: changed(state.half_angle, near).min(180.0),
            far_half_angle: changed(state.half_angle, far.unwrap_or(near).min(near)).min(180.0),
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
