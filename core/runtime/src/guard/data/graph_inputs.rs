//! The inputs of curve graphs that follow from what a guard remembers.

use glam::Vec3;

use super::{GuardRef, Record};
use crate::{Inputs, Sense, Source, def::Input};

/// The inputs that [`GuardRef::input_about`] knows.
const REMEMBERED: [Input; 9] = {
    use Input::*;
    [Large, Current, Meter, Age, Tracked, InView, Stance, Speed, Light]
};

impl GuardRef<'_> {
    /// A graph input, as far as it follows from the guard's `record` of `source`.
    pub fn input_about(&self, source: Source, record: Option<&Record>, input: Input) -> f32 {
        let (mind, target) = (self.mind, || self.shared.targets.get(source.target()?));
        match (input, record) {
            (Input::Large, _) => target().is_some_and(|target| target.large).into(),
            (Input::Current, _) => (mind.target.map(Source::Target) == Some(source)).into(),
            (Input::Meter, Some(record)) => record.meter,
            (Input::Age, Some(record)) => mind.clock.since(record.sensed.at),
            (Input::Tracked, Some(record)) => record.is_tracked(&self.def().evidence, mind.evaluated).into(),
            (Input::InView, Some(record)) => {
                record.last(&Sense::Sight).is_some_and(|at| at >= mind.evaluated).into()
            }
            (Input::Stance, Some(record)) => (record.appearance.stance as u8).into(),
            (Input::Speed, Some(record)) => record.appearance.speed,
            (Input::Light, Some(record)) => record.appearance.light,
            _ => input.usual(),
        }
    }

    pub fn inputs_at(&self, source: Source, place: Vec3) -> Inputs {
        let (bearing, record) = (self.bearing(place), self.mind.record(source));
        let mut inputs = Inputs::default();
        inputs.set(Input::Distance, bearing.distance);
        inputs.set(Input::Angle, bearing.angle());
        REMEMBERED.into_iter().for_each(|input| inputs.set(input, self.input_about(source, record, input)));
        match record {
            Some(record) => inputs.with_facts(&record.facts),
            None => inputs,
        }
    }
}
