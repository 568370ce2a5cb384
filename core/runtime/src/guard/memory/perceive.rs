//! How one stimulus changes a record. Every sense goes through [`GuardMut::perceive`].

use glam::Vec3;

use crate::{
    Awareness, Cause, EventKind, Sense, Source,
    def::{PresetDef, Trigger, lerp, share_of},
    guard::data::{Contact, GuardMut, GuardRef, Observation, Percept, Record, Role, Sensing, Strength},
    time::Time,
};

/// The highest meter that is not yet a detection.
const NEARLY_FULL: f32 = 0.99;
/// Keeps summed rounding from costing a whole evaluation.
pub(super) const ROUNDING: f32 = 1e-4;

impl Strength {
    /// Where it takes a meter that stands at `level`.
    fn raises(self, level: f32, def: &PresetDef) -> f32 {
        match self {
            Self::Fill(gain) => level + gain,
            Self::Lift(to) => level.max(lifted(to, def)),
            Self::Confirm => 1.0,
        }
    }
}

/// A lift always makes its source Suspicious, and never Detected.
pub(in crate::guard) fn lifted(level: f32, def: &PresetDef) -> f32 {
    level.min(NEARLY_FULL).max(def.meter.suspicious_at)
}

impl Record {
    /// Where a percept takes its meter.
    fn raised_meter(&mut self, percept: &Percept, def: &PresetDef) -> f32 {
        // A squad mate's meter has already counted some of the time that the guard's next fill covers.
        if let Strength::Fill(gain) = percept.strength {
            let counted = gain.min(self.shared_gain);
            self.shared_gain -= counted;
            return self.meter + (gain - counted);
        }
        let raised = percept.strength.raises(self.meter, def);
        if percept.sense == Sense::Squad && !self.is_confirmed() {
            self.shared_gain += raised - self.meter;
        }
        raised
    }

    /// Takes in when, where and how its source was sensed.
    fn update(&mut self, percept: &Percept, confirms: bool, def: &PresetDef, now: Time) {
        self.note(&percept.sense, now);
        // A message is a step old, so it does not overwrite what the guard is sensing itself.
        if percept.sense.first_hand() || !self.is_held() {
            if def.memory.follow || !self.is_held() || !percept.held {
                self.place = percept.place;
            }
            self.sensed = Sensing { at: now, sense: percept.sense.clone() };
            self.hops = percept.cause.hops().unwrap_or_default();
            if confirms {
                self.confirmed = Some((self.sensed.clone(), self.place));
            }
        }
        if percept.sense.visual() {
            // An instant score replaces the attention, so the player's indicator can also close.
            let before = if matches!(percept.strength, Strength::Lift(_)) { 0.0 } else { self.attention };
            self.attention =
                if confirms { 1.0 } else { percept.strength.raises(before, def).min(NEARLY_FULL) };
        }
        // Once a source is confirmed, only what confirms it again keeps it from being Lost.
        let feeds = !self.is_confirmed() && (percept.held || matches!(percept.strength, Strength::Fill(_)));
        if confirms || feeds {
            if percept.held {
                self.contact = Contact::Held(now);
            } else if !self.is_held() {
                self.contact = Contact::Broken(now);
            }
        }
        if !self.is_confirmed() {
            self.fades_from = self.fades_from.max(now);
        }
    }
}

impl GuardMut<'_> {
    /// A single, first-hand stimulus.
    pub fn percept(&self, source: Source, sense: Sense, place: Vec3, strength: Strength) -> Percept {
        let cause = Cause::Sensed { sense: sense.clone(), source, metres: self.position().distance(place) };
        Percept { source, sense, place, strength, held: false, cause }
    }

    /// A lift, unless the sense's ceiling lets one stimulus confirm.
    pub fn lift_or_confirm(&self, sense: &Sense, level: f32) -> Strength {
        if self.def().ceilings.detects(sense) { Strength::Confirm } else { Strength::Lift(level) }
    }

    /// Returns the record's index, unless the source is barred or memory is full of more important records.
    pub fn perceive(&mut self, mut percept: Percept) -> Option<usize> {
        let def = self.def();
        let can_detect = def.ceilings.detects(&percept.sense);
        if percept.strength == Strength::Confirm && !can_detect {
            percept.strength = Strength::Lift(def.hearing.lift);
        }
        let index = self.open_record(&percept)?;
        let record = &mut self.mind.records[index];
        let meter = record.raised_meter(&percept, def);
        let confirms =
            can_detect && !matches!(percept.strength, Strength::Lift(_)) && meter >= 1.0 - ROUNDING;
        let before = record.place;
        record.update(&percept, confirms, def, self.mind.clock);
        if self.preset.plan().hunts {
            record.note_heading(before);
        }
        let was_confirmed = record.is_confirmed();
        if percept.sense.first_hand() {
            self.learn_facts(index, confirms);
        }

        if confirms {
            self.set_meter(index, 1.0);
            self.set_awareness(index, Awareness::Detected, percept.cause.clone());
        } else if !was_confirmed {
            self.set_meter(index, meter.min(if can_detect { 1.0 } else { NEARLY_FULL }));
            if meter >= def.meter.suspicious_at - ROUNDING {
                self.set_awareness(index, Awareness::Suspicious, percept.cause.clone());
            }
        } else if let Strength::Lift(level) = percept.strength
            && !percept.held
        {
            self.keep_as_long_as_a_stranger(index, lifted(level, def));
        }
        if self.mind.records[index].role == Role::Threat {
            self.publish(index, percept, confirms);
        }
        Some(index)
    }

    /// Tells the squad, and the guard's own conditions.
    fn publish(&mut self, index: usize, Percept { sense, cause, .. }: Percept, confirms: bool) {
        let direct = confirms && (sense.continuous() || sense == Sense::Hit);
        if sense.first_hand() {
            self.share(index, confirms, direct);
        }
        if direct {
            self.mind.remember(Observation::Confirmed(sense.clone()), cause.clone());
        }
        self.mind.remember(Observation::Sensed(sense), cause);
    }

    fn open_record(&mut self, percept: &Percept) -> Option<usize> {
        let role = match percept.source {
            Source::Target(id) if self.as_ref().sensable(id)?.thing => Role::Thing,
            _ => Role::Threat,
        };
        let claim = match percept.strength {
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

    pub fn set_meter(&mut self, index: usize, meter: f32) {
        let record = &mut self.mind.records[index];
        let (source, old) = (record.source, std::mem::replace(&mut record.meter, meter));
        // A glimpse below the suspicion threshold gives no events, even if it crosses a mark.
        if record.awareness == Awareness::Unknown && meter < self.preset.def().meter.suspicious_at {
            return;
        }
        let rising = meter > old;
        let marks = if rising { [0.25, 0.5, 0.75, 1.0] } else { [1.0, 0.75, 0.5, 0.25] };
        for mark in marks.into_iter().filter(|&mark| (old >= mark) != (meter >= mark)) {
            self.emit(EventKind::Meter { source, mark, rising });
        }
    }

    pub fn set_awareness(&mut self, index: usize, to: Awareness, cause: Cause) {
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

    pub fn announce_highest(&mut self) {
        let to = self.mind.awareness();
        let from = std::mem::replace(&mut self.mind.highest, to);
        if from != to {
            self.emit(EventKind::Highest { from, to });
        }
    }
}

impl GuardRef<'_> {
    /// The verdict on an instant score. `None` is unnoticed.
    pub fn judge(&self, score: f32) -> Option<Strength> {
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
}
