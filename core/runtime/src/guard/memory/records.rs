//! Adds and drops records, within the guard's capacity.

use crate::{
    Awareness, Cause, Sense, Source,
    guard::data::{GuardMut, Record, Role},
};

impl GuardMut<'_> {
    /// The record that gives way to a `new` one when memory is full.
    ///
    /// One that is in contact gives way only to a higher `claim`, to a hit, or to a source at half its distance.
    /// The margin keeps two sources from taking turns.
    fn record_to_evict(&self, new: &Record, claim: Awareness) -> Option<usize> {
        let (records, target) = (self.mind.records.iter().enumerate(), self.mind.target.map(Source::Target));
        let value = |old: &Record| (Some(old.source) == target, old.is_held(), old.weight());
        let (weakest, old) = records.clone().min_by_key(|(_, old)| value(old))?;
        let is_firm = (old.is_held() || old.awareness == Awareness::Detected) && old.awareness >= claim;
        if !is_firm || new.sensed.sense == Sense::Hit {
            return Some(weakest);
        }
        let away = |record: &Record| record.place.distance(self.position());
        let others = records.filter(|(_, old)| Some(old.source) != target && old.is_held());
        let (furthest, old) = others.max_by(|a, b| away(a.1).total_cmp(&away(b.1)))?;
        (new.role == Role::Threat && new.sensed.sense.continuous() && 2.0 * away(new) < away(old))
            .then_some(furthest)
    }

    pub fn add_record(&mut self, record: Record, claim: Awareness) -> Option<usize> {
        while self.mind.records.len() >= self.def().memory.capacity as usize {
            self.forget(self.record_to_evict(&record, claim)?, Some(Cause::Crowded));
        }
        self.mind.idle = false;
        self.mind.records.push(record);
        Some(self.mind.records.len() - 1)
    }

    /// Drops a record. With a cause, that is announced, unless it never rose above a glimpse.
    pub fn forget(&mut self, index: usize, cause: Option<Cause>) {
        let record = &self.mind.records[index];
        let source = record.source;
        if let Some(cause) = cause
            && record.awareness != Awareness::Unknown
        {
            self.set_awareness(index, Awareness::Forgotten, cause.clone());
            self.mind.last_drop = cause;
        }
        self.mind.records.remove(index);
        if self.mind.target.map(Source::Target) == Some(source) {
            self.set_target(None);
        }
    }

    pub fn forget_where(&mut self, doomed: impl Fn(&Record) -> bool, cause: Option<Cause>) {
        while let Some(index) = self.mind.records.iter().position(&doomed) {
            self.forget(index, cause.clone());
        }
    }
}
