//! How records fade at an evaluation that did not feed them.

use super::perceive::ROUNDING;
use crate::{
    Awareness, Cause, Inputs,
    def::Input,
    guard::data::{Contact, GuardMut, Role},
    time::Time,
};

/// A drain graph is sampled at this many levels, to tell how long a meter lasts.
const DRAIN_SAMPLES: u8 = 16;

impl GuardMut<'_> {
    /// `previous` is the time of the evaluation before this one.
    pub fn decay(&mut self, previous: Time) {
        let mut index = 0;
        while index < self.mind.records.len() {
            match self.fade(index, previous) {
                Some(cause) => self.forget(index, Some(cause)),
                None => index += 1,
            }
        }
    }

    /// Returns why the record should go, if it should.
    fn fade(&mut self, index: usize, previous: Time) -> Option<Cause> {
        let (memory, now, keep) = (&self.def().memory, self.mind.clock, self.state().keep_memory);
        let record = &mut self.mind.records[index];
        // It counts only against the next fill, which is still to come if the game reports its own senses.
        if record.fades_from <= now {
            record.shared_gain = 0.0;
        }
        if record.role == Role::Ally || record.contact == Contact::Held(now) {
            return None;
        }
        // The break is timed from the first miss, so that one shorter than the limit never counts.
        let broken = if let Contact::Broken(since) = record.contact { since } else { now };
        record.contact = Contact::Broken(broken);
        match record.awareness {
            Awareness::Detected => {
                if now.waited(broken, memory.lose_after) {
                    record.fades_from = record.fades_from.max(now);
                    self.set_awareness(index, Awareness::Lost, Cause::Unseen);
                }
                None
            }
            Awareness::Lost | Awareness::Suspicious if keep => {
                let paused = record.fades_from.plus(now.since(previous)).min(now);
                record.fades_from = record.fades_from.max(paused);
                None
            }
            Awareness::Lost => now.waited(record.fades_from, memory.grace).then_some(Cause::GraceOver),
            _ => self.drain(index, previous),
        }
    }

    /// Puts off forgetting a confirmed source until a stranger's meter would have drained from `level`.
    pub fn keep_as_long_as_a_stranger(&mut self, index: usize, level: f32) {
        let slice = level / f32::from(DRAIN_SAMPLES);
        let seconds =
            (0..DRAIN_SAMPLES).map(|sample| slice / self.drain_rate(slice * (f32::from(sample) + 0.5)));
        let seconds: f32 = seconds.sum();
        let grace_starts = self.mind.clock.plus(seconds).minus(self.def().memory.grace);
        let record = &mut self.mind.records[index];
        record.fades_from = record.fades_from.max(grace_starts);
    }

    fn drain_rate(&mut self, meter: f32) -> f32 {
        let settings = &self.def().meter;
        let curve = self.preset.graph_for(&settings.drain_graph);
        let factor = curve.map_or(1.0, |graph| self.run(graph, &Inputs::default().with(Input::Meter, meter)));
        settings.drain_rate * factor.max(0.0)
    }

    fn drain(&mut self, index: usize, previous: Time) -> Option<Cause> {
        let (now, meter) = (self.mind.clock, self.mind.records[index].meter);
        let rate = self.drain_rate(meter);
        let record = &mut self.mind.records[index];
        record.attention = (record.attention - rate * now.since(previous)).max(0.0);
        let left = meter - rate * now.since(record.fades_from.max(previous));
        self.set_meter(index, left.max(0.0));
        (left <= ROUNDING && left < meter || meter == 0.0).then_some(Cause::Drained)
    }
}
