use std::cmp::Reverse;

use glam::{Vec2, Vec3};

use super::LastSensed;
use crate::{Awareness, Cause, Sense, Source, Stance, TargetId, def::Evidence, facts::Facts, time::Time};

/// What a guard remembers of one source.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub source: Source,
    pub role: Role,
    pub awareness: Awareness,
    /// Why the awareness last changed.
    pub cause: Cause,
    pub meter: f32,
    /// The part of the meter that came from being seen.
    pub attention: f32,
    pub place: Vec3,
    /// The way that it was last going, up to 1 long. Only a guard that can hunt keeps this.
    pub heading: Vec2,
    /// When and how it was last sensed.
    pub sensed: Sensing,
    /// The latest sensing that confirmed it, and where it was then.
    pub confirmed: Option<(Sensing, Vec3)>,
    pub evidence: LastSensed,
    pub contact: Contact,
    /// The meter does not drain, and the grace time does not run, for any time before this.
    pub fades_from: Time,
    /// How many relays its latest sensing came through. 0 is first-hand.
    pub hops: u32,
    pub appearance: Appearance,
    /// The target's facts, as they were when the guard last sensed it itself.
    pub facts: Facts,
    /// How far a squad mate's meter has lifted this one since the last evaluation.
    pub shared_gain: f32,
    /// The latest noise from it, or a louder one from just before.
    pub noise: Option<NoiseLevel>,
}

/// For this many seconds a noise takes precedence over weaker ones.
pub(crate) const MASKING_SECONDS: f32 = 0.5;

/// A source's heading is that of its last so many metres.
const HEADING_METRES: f32 = 2.0;

/// How strong a noise was for this guard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NoiseLevel {
    pub at: Time,
    /// How far it carries, times its strength.
    pub loudness: f32,
    pub distance: f32,
    pub maker: Option<TargetId>,
}

impl NoiseLevel {
    /// The louder noise is the stronger, and of two equally loud the nearer.
    pub fn rank(&self) -> (u32, Reverse<u32>) {
        // Neither is negative, so their bits sort as they do.
        (self.loudness.to_bits(), Reverse(self.distance.to_bits()))
    }

    pub fn masks(&self, other: &Self) -> bool {
        let (earlier, later) = (self.at.min(other.at), self.at.max(other.at));
        later.within(earlier, MASKING_SECONDS) && self.rank() > other.rank()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// A target or a place, which raises the guard's awareness.
    Threat,
    Thing,
    Ally,
}

/// When and how a source was sensed.
#[derive(Clone, Debug)]
pub(crate) struct Sensing {
    pub at: Time,
    pub sense: Sense,
}

/// Whether the guard has the source well enough to keep it, or to go on filling its meter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Contact {
    /// The evaluation at this time had it, and none since has missed it.
    Held(Time),
    /// Out of contact since this time.
    Broken(Time),
}

/// How a target looked when it was last seen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Appearance {
    pub stance: Stance,
    pub speed: f32,
    pub light: f32,
}

impl Record {
    pub fn new(source: Source, role: Role, place: Vec3, sense: Sense, now: Time) -> Self {
        Self {
            source,
            role,
            awareness: Awareness::Unknown,
            cause: Cause::Condition,
            meter: 0.0,
            attention: 0.0,
            place,
            heading: Vec2::ZERO,
            sensed: Sensing { at: now, sense },
            confirmed: None,
            evidence: LastSensed::default(),
            contact: Contact::Broken(Time::NEVER),
            fades_from: now,
            hops: 0,
            appearance: Appearance { stance: Stance::Stand, speed: 0.0, light: 1.0 },
            facts: Facts::default(),
            shared_gain: 0.0,
            noise: None,
        }
    }

    /// Takes in that its place has moved from `before`.
    pub fn note_heading(&mut self, before: Vec3) {
        self.heading =
            (self.heading + (self.place - before).truncate() / HEADING_METRES).clamp_length_max(1.0);
    }

    /// Whether it is Detected or Lost.
    pub fn is_confirmed(&self) -> bool {
        self.awareness >= Awareness::Lost
    }

    pub fn is_held(&self) -> bool {
        matches!(self.contact, Contact::Held(_))
    }

    /// Whether its latest sensing was a noise.
    pub fn is_by_ear(&self) -> bool {
        self.sensed.sense == Sense::Hearing
    }

    pub fn last(&self, sense: &Sense) -> Option<Time> {
        self.evidence.of(sense)
    }

    pub fn note(&mut self, sense: &Sense, at: Time) {
        self.evidence.note(sense, at);
    }

    /// Whether some sense still counts as a way of tracking, as of the evaluation at `now`.
    pub fn is_tracked(&self, ages: &Evidence, now: Time) -> bool {
        self.evidence.iter().any(|(sense, at)| now.within(at, ages.lasts(sense)))
    }

    /// Orders records by awareness, meter, freshness and loudness.
    pub fn weight(&self) -> impl Ord + use<> {
        // Meters are never negative, so their bits sort as they do.
        (self.awareness, self.meter.to_bits(), self.sensed.at, self.noise.as_ref().map(NoiseLevel::rank))
    }
}
