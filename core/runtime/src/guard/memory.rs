//! How one stimulus changes a record. Every sense goes through [`Turn::perceive`].

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Contact, Record, Role, Turn, mind::Happening};
use crate::{
    Awareness, Cause, EventKind, Sense, Source,
    def::{Trigger, lerp, share_of},
};

/// The highest meter that is not yet a detection.
const NEARLY_FULL: f32 = 0.99;
/// Keeps summed rounding from costing a whole evaluation.
pub(super) const ROUNDING: f32 = 1e-4;

pub(super) struct Percept {
    pub source: Source,
    pub sense: Sense,
    pub place: Vec3,
    pub strength: Strength,
    /// Whether it comes from an evaluation, and so holds until the next one.
    pub held: bool,
    pub hops: u32,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Strength {
    /// Adds to the meter.
    Fill(f32),
    /// Raises the meter to a level between Suspicious and Detected.
    Lift(f32),
    Confirm,
}

impl Turn<'_> {
    /// A single, first-hand stimulus.
    pub(super) fn percept(&self, source: Source, sense: Sense, place: Vec3, strength: Strength) -> Percept {
        let cause = Cause::Sensed { sense: sense.clone(), source, metres: self.position().distance(place) };
        Percept { source, sense, place, strength, held: false, hops: 0, cause }
    }

    /// A lift, unless the sense's ceiling lets one stimulus confirm.
    pub(super) fn lift_or_confirm(&self, sense: &Sense, level: f32) -> Strength {
        if self.def().ceilings.detects(sense) { Strength::Confirm } else { Strength::Lift(level) }
    }

    /// The verdict on an instant score. `None` is unnoticed.
    pub(super) fn judge(&self, score: f32) -> Option<Strength> {
        let (bands, threshold) = (&self.def().score, self.def().meter.suspicious_at);
        let band = [bands.suspicious_from, bands.detected_above];
        match score {
            _ if score > band[1] => Some(Strength::Confirm),
            _ if score >= band[0] => {
                Some(Strength::Lift(lerp(threshold, NEARLY_FULL, share_of(score, band))))
            }
            _ => None,
        }
    }

    /// Returns the record's index, unless the source is barred or memory is full of weightier things.
    pub(super) fn perceive(&mut self, percept: Percept) -> Option<usize> {
        let (def, now) = (self.def(), self.mind.clock);
        let strength = match percept.strength {
            Strength::Confirm if !def.ceilings.detects(&percept.sense) => Strength::Lift(def.hearing.lift),
            other => other,
        };
        let index = self.open_record(&percept, strength)?;
        let record = &mut self.mind.records[index];
        let was_confirmed = record.is_confirmed();
        let lifted = |level: f32| level.min(NEARLY_FULL).max(def.meter.suspicious_at);
        let (meter, attention) = match strength {
            Strength::Fill(gain) => (record.meter + gain, record.attention + gain),
            Strength::Lift(level) => (record.meter.max(lifted(level)), lifted(level)),
            Strength::Confirm => (1.0, 1.0),
        };
        let confirms = def.ceilings.detects(&percept.sense)
            && !matches!(strength, Strength::Lift(_))
            && (was_confirmed || meter >= 1.0 - ROUNDING);

        // What it senses itself beats what it is told a step late.
        let outdated = !percept.sense.first_hand() && record.is_held();
        if !outdated {
            if def.memory.follow || !record.is_held() || !percept.held {
                record.place = percept.place;
            }
            record.sensed = (now, percept.sense.clone());
            record.hops = percept.hops;
        }
        record.note(&percept.sense, now);
        if percept.sense.visual() {
            record.attention = if confirms { 1.0 } else { attention.min(NEARLY_FULL) };
        }
        if confirms || !was_confirmed && (percept.held || matches!(strength, Strength::Fill(_))) {
            record.contact = match record.contact {
                _ if percept.held => Contact::Held(now),
                Contact::Held(at) => Contact::Held(at),
                Contact::Broken(_) => Contact::Broken(now),
            };
        }
        if confirms && !outdated {
            record.confirmed = Some((now, percept.sense.clone(), record.place));
        }
        if !was_confirmed {
            record.fades_from = record.fades_from.max(now);
        }

        if confirms {
            self.set_meter(index, 1.0);
            self.set_awareness(index, Awareness::Detected, percept.cause.clone());
        } else if !was_confirmed {
            self.set_meter(
                index,
                meter.min(if def.ceilings.detects(&percept.sense) { 1.0 } else { NEARLY_FULL }),
            );
            if meter >= def.meter.suspicious_at - ROUNDING {
                self.set_awareness(index, Awareness::Suspicious, percept.cause.clone());
            }
        }
        self.after_perceiving(index, percept, confirms);
        Some(index)
    }

    fn after_perceiving(&mut self, index: usize, percept: Percept, confirms: bool) {
        if self.mind.records[index].role != Role::Threat {
            return;
        }
        let Percept { sense, cause, hops, .. } = percept;
        if sense.first_hand() {
            self.mind.hops = 0;
            self.share(index, confirms);
            if confirms && (sense.continuous() || sense == Sense::Hit) {
                self.mind.remember(Happening::Confirmed(sense.clone()), 1.0, cause.clone());
            }
        } else if !self.mind.records.iter().any(Record::is_held) {
            self.mind.hops = hops;
        }
        self.mind.remember(Happening::Sensed(sense), 1.0, cause);
    }

    fn open_record(&mut self, percept: &Percept, strength: Strength) -> Option<usize> {
        let role = match percept.source {
            Source::Target(id) if self.moment().sensible(id)?.thing => Role::Thing,
            _ => Role::Threat,
        };
        let claim = match strength {
            Strength::Fill(_) => Awareness::Unknown,
            Strength::Lift(_) => Awareness::Suspicious,
            Strength::Confirm => Awareness::Detected,
        };
        self.mind.index_of(percept.source).or_else(|| {
            let record =
                Record::new(percept.source, role, percept.place, percept.sense.clone(), self.mind.clock);
            self.add_record(record, claim)
        })
    }

    /// When memory is full, a record that is out of contact gives way; one in contact only to a higher `claim`.
    pub(super) fn add_record(&mut self, record: Record, claim: Awareness) -> Option<usize> {
        while self.mind.records.len() >= self.def().memory.capacity as usize {
            let target = self.mind.target.map(Source::Target);
            let worth = |old: &Record| (Some(old.source) == target, old.is_held(), old.weight());
            let (weakest, old) = self.mind.records.iter().enumerate().min_by_key(|(_, old)| worth(old))?;
            if (old.is_held() || old.awareness == Awareness::Detected) && old.awareness >= claim {
                return None;
            }
            self.forget(weakest, Some(Cause::Crowded));
        }
        self.mind.records.push(record);
        Some(self.mind.records.len() - 1)
    }

    pub(super) fn set_meter(&mut self, index: usize, meter: f32) {
        let record = &mut self.mind.records[index];
        let (source, old) = (record.source, std::mem::replace(&mut record.meter, meter));
        // A glimpse stays silent, even under a threshold above the first mark.
        if record.awareness == Awareness::Unknown && meter < self.preset.def().meter.suspicious_at {
            return;
        }
        let rising = meter > old;
        let marks = if rising { [0.25, 0.5, 0.75, 1.0] } else { [1.0, 0.75, 0.5, 0.25] };
        for mark in marks.into_iter().filter(|&mark| (old >= mark) != (meter >= mark)) {
            self.emit(EventKind::Meter { source, mark, rising });
        }
    }

    pub(super) fn set_awareness(&mut self, index: usize, to: Awareness, cause: Cause) {
        let record = &mut self.mind.records[index];
        let from = std::mem::replace(&mut record.awareness, to);
        if from == to {
            return;
        }
        record.cause = cause.clone();
        let (source, role, hops) = (record.source, record.role, record.hops);
        let place = self.shared.space.point_out(record.place);
        self.mind.woken = true;
        self.emit(EventKind::Awareness { source, from, to, place, cause });
        if let (Awareness::Detected, Role::Threat, Source::Target(id)) = (to, role, source) {
            if let Some(target) = self.shared.targets.get_mut(id) {
                target.registered = true;
            }
            self.trigger(Trigger::Detection, source, hops);
        }
    }

    /// Drops a record. With a cause, that is announced, unless it never rose above a glimpse.
    pub(crate) fn forget(&mut self, index: usize, cause: Option<Cause>) {
        let record = &self.mind.records[index];
        let source = record.source;
        match cause {
            Some(cause) if record.awareness != Awareness::Unknown => {
                self.set_awareness(index, Awareness::Forgotten, cause.clone());
                self.mind.last_drop = cause;
            }
            _ => {}
        }
        self.mind.records.remove(index);
        if self.mind.target.map(Source::Target) == Some(source) {
            self.set_target(None);
        }
    }

    pub(super) fn forget_where(&mut self, doomed: impl Fn(&Record) -> bool, cause: Option<Cause>) {
        while let Some(index) = self.mind.records.iter().position(&doomed) {
            self.forget(index, cause.clone());
        }
    }

    pub(super) fn announce_highest(&mut self) {
        let to = self.mind.awareness();
        let from = std::mem::replace(&mut self.mind.highest, to);
        if from != to {
            self.emit(EventKind::Highest { from, to });
        }
    }
}
