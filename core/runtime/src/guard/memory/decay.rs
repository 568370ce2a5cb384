//! How records fade at an evaluation that did not feed them.

use super::perceive::ROUNDING;
use crate::{
    Awareness, Cause, Inputs,
    def::Input,
    guard::data::{Contact, GuardMut, Role},
    time::Time,
};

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
        if record.role == Role::Ally || record.contact == Contact::Held(now) {
            return None;
        }
        // The break is timed from the first miss, so that one shorter than the limit never counts.
        let broken = if let Contact::Broken(since) = record.contact { since } else { now };
        record.contact = Contact::Broken(broken);
        match record.awareness {
            Awareness::Detected => {
                if now.waited(broken, memory.lose_after) {
                    record.fades_from = now;
                    self.set_awareness(index, Awareness::Lost, Cause::Unseen);
                }
                None
            }
            Awareness::Lost | Awareness::Suspicious if keep => {
                record.fades_from = record.fades_from.plus(now.since(previous)).min(now);
                None
            }
            Awareness::Lost => now.waited(record.fades_from, memory.grace).then_some(Cause::GraceOver),
            _ => self.drain(index, previous),
        }
    }

    fn drain(&mut self, index: usize, previous: Time) -> Option<Cause> {
        let (settings, now) = (&self.def().meter, self.mind.clock);
        let meter = self.mind.records[index].meter;
        let curve = self.preset.graph_for(&settings.drain_graph);
        let factor = curve.map_or(1.0, |graph| self.run(graph, &Inputs::default().with(Input::Meter, meter)));
        let rate = settings.drain_rate * factor.max(0.0);
        let record = &mut self.mind.records[index];
        record.attention = (record.attention - rate * now.since(previous)).max(0.0);
        let left = meter - rate * now.since(record.fades_from.max(previous));
        self.set_meter(index, left.max(0.0));
        (left <= ROUNDING && left < meter || meter == 0.0).then_some(Cause::Drained)
    }
}
