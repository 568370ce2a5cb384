//! The senses that a designer adds by name, which pick up targets and traces.

use glam::Vec3;
use lookout_schema::Name;

use crate::{
    Cause, GuardId, Inputs, Sense, Source, TargetId,
    def::{Input, OwnSense},
    guard::data::{Clue, GuardMut, GuardRef, Percept, Strength},
    preset::share,
    queries::{Answers, QueryBatch, QueryIndex},
    space::Bearing,
    trace::Trace,
};

/// Each sense tries only so many traces in one evaluation, the nearest first.
const MOST_TRIED: usize = 8;
/// A line to a trace ends this far above the floor, which would block it.
const OFF_THE_FLOOR: f32 = 0.1;

/// One try of one sense, between the two halves of a step.
#[derive(Clone, Debug)]
pub(crate) struct OwnLook {
    pub guard: GuardId,
    pub sense: Name,
    pub subject: Subject,
    pub place: Vec3,
    pub line: Option<QueryIndex>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject {
    Target(TargetId),
    /// By its serial.
    Trace(u64),
}

impl OwnSense {
    pub(crate) fn in_range(&self, bearing: Bearing) -> bool {
        self.range > 0.0 && bearing.distance <= self.range
    }

    pub(crate) fn in_angle(&self, bearing: Bearing) -> bool {
        self.half_angle >= 180.0 || bearing.angle() <= self.half_angle
    }
}

impl<'a> GuardRef<'a> {
    pub fn plan_own_looks(&self, batch: &mut QueryBatch, looks: &mut Vec<OwnLook>) {
        for (key, sense) in &self.def().senses {
            if !self.body.uses(&Sense::Other(key.clone())) {
                continue;
            }
            let reaches = |place| {
                let bearing = self.bearing(place);
                sense.in_range(bearing) && sense.in_angle(bearing)
            };
            let mut look = |subject, place, aim| {
                let line = sense.needs_line.then(|| batch.line(self.eye(), aim));
                looks.push(OwnLook { guard: self.id, sense: key.clone(), subject, place, line });
            };
            if sense.targets {
                for (id, target) in self.shared.targets.iter() {
                    // A sense that needs no line, such as smell, is not fooled by what fools the eye.
                    let is_concealed = || sense.needs_line && self.concealment(id, target).is_some();
                    if reaches(target.body.position) && self.sensable(id).is_some() && !is_concealed() {
                        look(Subject::Target(id), target.body.position, target.body.body_point(0));
                    }
                }
            }
            if !sense.traces.is_empty() {
                let fresh =
                    self.traces_for(sense).filter(|it| reaches(it.position) && !self.has_followed(it));
                for trace in self.nearest_traces(fresh).into_iter().flatten() {
                    look(
                        Subject::Trace(trace.serial),
                        trace.position,
                        trace.position + Vec3::Z * OFF_THE_FLOOR,
                    );
                }
            }
        }
    }

    pub fn traces_for(&self, sense: &'a OwnSense) -> impl Iterator<Item = &'a Trace> + use<'a> {
        self.shared.traces.live(self.shared.now).filter(|trace| sense.traces.contains(&trace.kind))
    }

    fn nearest_traces(&self, traces: impl Iterator<Item = &'a Trace>) -> [Option<&'a Trace>; MOST_TRIED] {
        let away = |trace: &Trace| trace.position.distance_squared(self.position());
        let mut nearest = [None; MOST_TRIED];
        for trace in traces {
            if let Some(rank) =
                nearest.iter().position(|kept| kept.is_none_or(|kept| away(trace) < away(kept)))
            {
                nearest[rank..].rotate_right(1);
                nearest[rank] = Some(trace);
            }
        }
        nearest
    }

    /// What the sense's graph is given.
    pub fn own_inputs(&self, sense: &OwnSense, subject: Subject, place: Vec3) -> Option<Inputs> {
        let inputs = match subject {
            Subject::Target(id) => {
                let target = self.shared.targets.get(id)?;
                let body = target.body;
                let inputs = self.inputs_at(Source::Target(id), place).with_facts(&target.facts);
                inputs.with(Input::Stance, body.stance as u8).with(Input::Speed, body.speed)
            }
            Subject::Trace(serial) => {
                let laid = self.shared.traces.get(serial, self.shared.now)?.laid;
                self.inputs_at(Source::Place, place).with(Input::Age, self.mind.clock.since(laid))
            }
        };
        let bearing = self.bearing(place);
        let inputs = inputs.with(Input::DistanceShare, share(bearing.distance, sense.range));
        Some(inputs.with(Input::AngleShare, share(bearing.angle(), sense.half_angle)))
    }
}

impl GuardMut<'_> {
    /// `seconds` have passed since the evaluation before.
    pub fn evaluate_own_look(&mut self, look: &OwnLook, seconds: f32, answers: Answers) -> Option<()> {
        let (def, sense) = (self.def().senses.get(&look.sense)?, Sense::Other(look.sense.clone()));
        let target = if let Subject::Target(id) = look.subject { Some(id) } else { None };
        let seconds = match look.line.map_or(Some(true), |line| answers.clear(line)) {
            Some(true) => seconds,
            // With no answer, a target that it had stays in contact, and the meter stands still.
            None if self.mind.record(Source::Target(target?))?.is_held() => 0.0,
            Some(false) | None => return None,
        };
        let rate = self.own_rate(look)?;
        match look.subject {
            _ if rate <= 0.0 => None,
            Subject::Target(id) => {
                let strength = Strength::Fill(self.as_ref().full_rate() * rate * seconds);
                let percept = self.percept(Source::Target(id), sense, look.place, strength);
                self.perceive(Percept { held: true, ..percept }).map(drop)
            }
            Subject::Trace(serial) => self.pick_up(serial, sense, def.lift * rate),
        }
    }

    /// What a look with a clear line multiplies the fill rate or the lift by.
    pub fn own_rate(&mut self, look: &OwnLook) -> Option<f32> {
        let def = self.def().senses.get(&look.sense)?;
        let target = if let Subject::Target(id) = look.subject { Some(id) } else { None };
        let inputs = self.as_ref().own_inputs(def, look.subject, look.place)?;
        let rate = self.preset.graph_for(&def.graph).map_or(1.0, |graph| self.run(graph, &inputs));
        Some(rate * self.as_ref().multiplier(&Sense::Other(look.sense.clone()), target))
    }

    /// The first trace of an evaluation makes it suspicious of the place, and tells nothing of who left it.
    fn pick_up(&mut self, serial: u64, sense: Sense, lift: f32) -> Option<()> {
        if self.as_ref().clue().is_some() {
            return None;
        }
        let trace = self.shared.traces.get(serial, self.shared.now)?;
        let place = trace.position;
        let cause = Cause::Trace { kind: trace.kind.clone(), metres: self.position().distance(place) };
        let clue = Clue { trace: serial, at: self.mind.evaluated, cause: cause.clone() };
        self.mind.tracking.get_or_insert_default().clue = Some(clue);
        self.mind.idle = false;
        // A guard keeps one place in mind, and a noise that still counts as evidence has the better claim.
        let other = self.mind.record(Source::Place).map(|it| &it.sensed).filter(|it| it.sense != sense);
        if other.is_some_and(|it| self.mind.clock.within(it.at, self.def().evidence.lasts(&it.sense))) {
            return None;
        }
        let strength = Strength::Lift(lift);
        self.perceive(Percept { source: Source::Place, sense, place, strength, held: false, cause }).map(drop)
    }
}
