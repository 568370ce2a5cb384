use lookout_schema::Name;

use crate::def::Input;

/// In the order of their numbers.
const ALL: [Input; Input::Age as usize + 1] = {
    use Input::*;
    [
        Distance,
        Angle,
        DistanceShare,
        AngleShare,
        Stance,
        Speed,
        Light,
        InView,
        ClearLine,
        Sound,
        Current,
        Large,
        Valid,
        Tracked,
        Meter,
        Age,
    ]
};

/// The situation that a curve graph is asked about.
///
/// By default: a valid, tracked target that stands still and lit, in view at no distance.
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs {
    values: [f32; ALL.len()],
    /// What the two shares are shares of. A graph falls back on its preset's range and half-angle.
    scale: Option<[f32; 2]>,
    shares: [Option<f32>; 2],
    counters: Vec<(Name, f32)>,
}

impl Default for Inputs {
    fn default() -> Self {
        Self::from_fn(Input::usual)
    }
}

impl Input {
    /// Its value when nothing says otherwise.
    pub(crate) fn usual(self) -> f32 {
        matches!(self, Self::Light | Self::InView | Self::ClearLine | Self::Valid | Self::Tracked).into()
    }
}

/// `part` as a share of `whole`.
pub(crate) fn share(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

impl Inputs {
    /// The shares are left to follow from the distance and the angle.
    pub(crate) fn from_fn(value: impl Fn(Input) -> f32) -> Self {
        Self { values: ALL.map(value), scale: None, shares: [None; 2], counters: Vec::new() }
    }

    /// Sets one input. A share that is not set follows from the distance or the angle.
    #[must_use]
    pub fn with(mut self, input: Input, value: impl Into<f32>) -> Self {
        match input {
            Input::DistanceShare => self.shares[0] = Some(value.into()),
            Input::AngleShare => self.shares[1] = Some(value.into()),
            _ => self.values[input as usize] = value.into(),
        }
        self
    }

    /// Sets one of the guard's counters.
    #[must_use]
    pub fn with_counter(mut self, name: Name, value: f32) -> Self {
        self.counters.retain(|(listed, _)| *listed != name);
        self.counters.push((name, value));
        self
    }

    pub(crate) fn scaled(self, range: f32, half_angle: f32) -> Self {
        Self { scale: Some([range, half_angle]), ..self }
    }

    pub(crate) fn counters(&self) -> &[(Name, f32)] {
        &self.counters
    }

    pub(crate) fn get(&self, input: Input, fallback_scale: [f32; 2]) -> f32 {
        let share = |axis: usize, of: Input| {
            let whole = self.scale.unwrap_or(fallback_scale)[axis];
            self.shares[axis].unwrap_or(share(self.values[of as usize], whole))
        };
        match input {
            Input::DistanceShare => share(0, Input::Distance),
            Input::AngleShare => share(1, Input::Angle),
            _ => self.values[input as usize],
        }
    }
}
