use lookout_schema::Name;

use crate::{def::Input, facts::Facts};

const USUALLY_TRUE: [Input; 5] =
    [Input::Light, Input::InView, Input::ClearLine, Input::Valid, Input::Tracked];

/// The situation that a curve graph is asked about.
///
/// By default: a valid, tracked target that stands still and lit, in view at no distance.
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs {
    values: [f32; Input::Age as usize + 1],
    shares: [Option<f32>; 2],
    facts: Facts,
    counters: Vec<(Name, f32)>,
}

impl Default for Inputs {
    fn default() -> Self {
        let blank = Self {
            values: Default::default(),
            shares: [None; 2],
            facts: Facts::default(),
            counters: Vec::new(),
        };
        USUALLY_TRUE.into_iter().fold(blank, |inputs, input| inputs.with(input, 1.0))
    }
}

impl Input {
    /// Its value when nothing says otherwise.
    pub(crate) fn usual(self) -> f32 {
        USUALLY_TRUE.contains(&self).into()
    }
}

/// `part` as a share of `whole`.
pub(crate) fn share(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

impl Inputs {
    /// Sets one input. A share that is not set follows from the distance or the angle.
    #[must_use]
    pub fn with(mut self, input: Input, value: impl Into<f32>) -> Self {
        self.set(input, value.into());
        self
    }

    pub(crate) fn set(&mut self, input: Input, value: f32) {
        match input {
            Input::DistanceShare => self.shares[0] = Some(value),
            Input::AngleShare => self.shares[1] = Some(value),
            _ => self.values[input as usize] = value,
        }
    }

    /// Sets one of the guard's counters.
    #[must_use]
    pub fn with_counter(mut self, name: Name, value: f32) -> Self {
        self.counters.retain(|(listed, _)| *listed != name);
        self.counters.push((name, value));
        self
    }

    pub(crate) fn counters(&self) -> &[(Name, f32)] {
        &self.counters
    }

    /// Sets one of the target's facts. A value that is not finite is left out.
    #[must_use]
    pub fn with_fact(self, name: Name, value: f32) -> Self {
        match self.facts.with(name, value) {
            Ok(facts) => Self { facts, ..self },
            Err(_) => self,
        }
    }

    pub(crate) fn with_facts(mut self, facts: &Facts) -> Self {
        self.facts.copy_from(facts);
        self
    }

    pub(crate) fn facts(&self) -> &Facts {
        &self.facts
    }

    /// `scale` is the range and the half-angle, of which the two shares are shares.
    pub(crate) fn get(&self, input: Input, scale: [f32; 2]) -> f32 {
        let share = |axis: usize, of: Input| {
            self.shares[axis].unwrap_or(share(self.values[of as usize], scale[axis]))
        };
        match input {
            Input::DistanceShare => share(0, Input::Distance),
            Input::AngleShare => share(1, Input::Angle),
            _ => self.values[input as usize],
        }
    }
}
