use lookout_schema::Name;

use crate::def::Input;

/// The situation that a curve graph is asked about.
///
/// By default: a valid, tracked target that stands still and lit, in view at no distance.
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs {
    values: [f32; Input::Age as usize + 1],
    /// What the two shares are shares of. A graph falls back on its preset's range and half-angle.
    pub(crate) scale: Option<[f32; 2]>,
    shares: [Option<f32>; 2],
    counters: Vec<(Name, f32)>,
}

impl Default for Inputs {
    fn default() -> Self {
        let blank = Self { values: Default::default(), scale: None, shares: [None; 2], counters: Vec::new() };
        [Input::Light, Input::InView, Input::ClearLine, Input::Valid, Input::Tracked]
            .into_iter()
            .fold(blank, |inputs, input| inputs.with(input, 1.0))
    }
}

impl Inputs {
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
            self.shares[axis].unwrap_or(if whole > 0.0 { self.values[of as usize] / whole } else { 0.0 })
        };
        match input {
            Input::DistanceShare => share(0, Input::Distance),
            Input::AngleShare => share(1, Input::Angle),
            _ => self.values[input as usize],
        }
    }
}
