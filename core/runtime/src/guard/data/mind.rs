use glam::{Vec2, Vec3};
use lookout_schema::Name;
use rand_pcg::{Pcg32, rand_core::Rng};

use super::{Activity, Record, Role, Tracking, Withheld};
use crate::{
    Awareness, Cause, GuardId, Intent, Preset, Sense, Source, TargetId, list::set_entry, time::Time,
};

/// Everything about a guard that the runtime works out. It is plain data.
#[derive(Clone, Debug)]
pub(crate) struct Mind {
    /// The guard's own present. At an evaluation it is the scheduled time rather than the tick's,
    /// so that timers come out the same at any frame rate.
    pub clock: Time,
    /// The scheduled time of its latest evaluation.
    pub evaluated: Time,
    /// Whether something has happened that it has not thought about yet.
    pub woken: bool,
    /// Whether thinking again would change nothing, until it senses something or is woken between evaluations.
    pub idle: bool,
    pub records: Vec<Record>,
    pub recent: Vec<Recent>,
    pub highest: Awareness,
    /// Why the latest record was dropped.
    pub last_drop: Cause,
    pub handled: Vec<TargetId>,
    pub target: Option<TargetId>,
    /// What its own ranking last gave it. A relay that makes it reconsider does not change this.
    pub preferred: Option<TargetId>,
    pub ranked: Time,
    /// How many relays the cause of its latest transition came through. 0 is first-hand.
    pub hops: u32,
    pub state: usize,
    /// Whether the entry state's actions have run.
    pub started: bool,
    pub entered: Time,
    /// For each of the state's [`timers`](crate::preset::StatePlan::timers), when it was last at zero.
    pub held: Vec<Time>,
    /// For each exit of the state, a bit for each part of its condition that held when last checked.
    pub parts_held: Vec<u64>,
    /// Each of its variables, with a copy of the shared ones.
    pub counters: Vec<(Name, f32)>,
    pub roles: Vec<(Name, Claim)>,
    /// The transitions that lost their draw, and whose conditions have held ever since.
    pub lost_draws: Vec<Name>,
    /// The latest transition to lose a draw: when, and at what chance.
    pub last_lost_draw: Option<(Name, Time, f32)>,
    /// From 0 to 1: where in their ranges this stay's drawn times fall.
    pub time_draw: f32,
    /// The latest from each ally.
    pub check_ins: Vec<(GuardId, CheckIn)>,
    pub cooldowns: Vec<(Cooldown, Time)>,
    /// Each relay that was held back the last time that it was due.
    pub withheld: Vec<(Name, (Time, Withheld))>,
    pub activity: Activity,
    /// Only a guard that has picked up a trace has this.
    pub tracking: Option<Box<Tracking>>,
    /// The latest group search that it took part in.
    pub joined: Option<u32>,
    pub intent: Intent,
    pub random: Pcg32,
}

/// How a guard stands with a role.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Claim {
    /// `distance` is to what it attends to.
    Asked {
        holders: u32,
        distance: f32,
    },
    Held,
    Refused,
}

#[derive(Clone, Debug)]
pub(crate) struct CheckIn {
    pub relay: Name,
    /// Where the ally stood.
    pub place: Vec3,
    /// When the next one counts as missed.
    pub deadline: Time,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cooldown {
    Cue(Name),
    Relay(Name),
}

/// Something that happened to the guard, kept for conditions to read.
#[derive(Clone, Debug)]
pub(crate) struct Recent {
    pub what: Observation,
    pub at: Time,
    /// Whether it counts as just now: until the guard has thought, or for a sense that is
    /// checked at each evaluation, until the next one.
    pub fresh: bool,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Observation {
    Sensed(Sense),
    /// A first-hand sense had a Detected target.
    Confirmed(Sense),
    Noise {
        kind: Name,
        strength: f32,
    },
    /// A near miss.
    Danger {
        level: f32,
    },
    Relay(Name),
}

impl Observation {
    pub fn continuous(&self) -> bool {
        matches!(self, Self::Sensed(sense) | Self::Confirmed(sense) if sense.continuous())
    }

    /// An older happening of the same kind still matters only if it was stronger.
    fn replaces(&self, old: &Self) -> bool {
        match (self, old) {
            (Self::Noise { kind, strength }, Self::Noise { kind: old_kind, strength: old }) => {
                kind == old_kind && strength >= old
            }
            (Self::Danger { level }, Self::Danger { level: old }) => level >= old,
            _ => self == old,
        }
    }
}

const MOST_RECENT: usize = 24;

impl Mind {
    pub fn new(preset: &Preset, random: Pcg32, facing: Vec2, now: Time) -> Self {
        Self {
            clock: now,
            evaluated: now,
            woken: true,
            idle: false,
            records: Vec::new(),
            recent: Vec::new(),
            highest: Awareness::Unknown,
            last_drop: Cause::Condition,
            handled: Vec::new(),
            target: None,
            preferred: None,
            ranked: Time::NEVER,
            hops: 0,
            state: preset.plan().entry,
            started: false,
            entered: now,
            held: Vec::new(),
            parts_held: Vec::new(),
            withheld: Vec::new(),
            counters: Vec::new(),
            roles: Vec::new(),
            lost_draws: Vec::new(),
            last_lost_draw: None,
            time_draw: 0.0,
            check_ins: Vec::new(),
            cooldowns: Vec::new(),
            activity: Activity::new(facing, now),
            tracking: None,
            joined: None,
            intent: Intent::STILL,
            random,
        }
    }

    /// Whether it remembers nothing and fights nobody, as most guards do most of the time.
    pub fn is_blank(&self) -> bool {
        self.records.is_empty() && self.target.is_none()
    }

    pub fn index_of(&self, source: Source) -> Option<usize> {
        self.records.iter().position(|record| record.source == source)
    }

    pub fn record(&self, source: Source) -> Option<&Record> {
        self.records.iter().find(|record| record.source == source)
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(move |record| record.role == role)
    }

    /// The record of this role that it is most aware of.
    pub fn top(&self, role: Role) -> Option<&Record> {
        self.with_role(role).max_by_key(|record| record.weight())
    }

    /// Whether `record` rests on a noise, and a stronger one came at about the same time.
    pub fn is_masked(&self, record: &Record) -> bool {
        let Some(own) = &record.noise else { return false };
        record.is_by_ear()
            && self.records.iter().filter_map(|other| other.noise).any(|other| other.masks(own))
    }

    pub fn awareness(&self) -> Awareness {
        self.with_role(Role::Threat).map(|record| record.awareness).fold(Awareness::Unknown, Ord::max)
    }

    pub fn counter(&self, name: &str) -> f32 {
        self.counters.iter().find(|(key, _)| key == name).map_or(0.0, |(_, count)| *count)
    }

    pub fn set_counter(&mut self, name: &Name, value: f32) {
        set_entry(&mut self.counters, name.clone(), value);
    }

    pub fn remember(&mut self, what: Observation, cause: Cause) {
        self.idle = false;
        let new = Recent { what, at: self.clock, fresh: true, cause };
        // A continuous sense fires at every evaluation, so its one entry is moved to the end.
        let again =
            self.recent.iter().rposition(|old| old.what == new.what).filter(|_| new.what.continuous());
        if let Some(index) = again {
            self.recent[index] = new;
            return (index + 1..self.recent.len()).for_each(|later| self.recent.swap(later - 1, later));
        }
        self.recent.retain(|old| !new.what.replaces(&old.what));
        if self.recent.len() == MOST_RECENT {
            self.recent.remove(0);
        }
        self.recent.push(new);
    }

    pub fn is_cooling_down(&self, of: &Cooldown, seconds: f32) -> bool {
        self.cooldowns.iter().any(|(key, since)| key == of && !self.clock.waited(*since, seconds))
    }

    /// Starts the cooldown and says yes, unless it is still running.
    pub fn try_cooldown(&mut self, of: Cooldown, seconds: f32) -> bool {
        if self.is_cooling_down(&of, seconds) {
            return false;
        }
        set_entry(&mut self.cooldowns, of, self.clock);
        true
    }

    /// From 0 up to 1.
    pub fn random(&mut self) -> f32 {
        (self.random.next_u32() >> 8) as f32 / (1 << 24) as f32
    }
}
