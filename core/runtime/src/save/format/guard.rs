//! A saved guard: what the game set, and what the guard has worked out.

use glam::{Vec2, Vec3};
use lookout_schema::Name;
use rand_pcg::Pcg32;

use super::{
    body::{SavedEye, SavedLocomotion},
    errand::{SavedErrand, SavedTracking},
    stored::{SavedTime, Stored, stored_enum, stored_struct},
    variables::{SavedCheckIn, SavedClaim},
};
use crate::{
    Awareness, Cause, GuardId, Intent, Sense, Source, Stance, TargetId, Withheld,
    guard::{
        Activity, Appearance, Body, Candidate, Contact, Cooldown, Goal, LastSensed, Mind, NoiseLevel,
        Observation, Placement, Progress, Recent, Record, Role, Sensing, Spots, Stage,
    },
    target::Multipliers,
};

stored_struct! {
    pub(super) SavedBody for Body {
        "name" => name: Name,
        "phase" => phase: u64,
        "stand" => pose: SavedPlacement,
        "home" => home: SavedPlacement,
        "team" => team: u32,
        "squad" => squad: Option<Name>,
        "pinned" => pinned: bool,
        "indoors" => indoors: bool,
        "sensing" => sensing: bool,
        "has_preset" => has_preset: bool,
        "senses_off" => senses_off: Vec<Sense>,
        "multipliers" => multipliers: Vec<(Sense, f32)>,
        "hearing_range" => hearing_range: f32,
        "blocked" => blocked: Vec<TargetId>,
        "flags" => flags: Vec<Name>,
        #[serde(default)]
        "locomotion" => locomotion: Option<Box<SavedLocomotion>>,
        #[serde(default)]
        "eye" => eye: Option<Box<SavedEye>>,
    }

    SavedPlacement for Placement {
        "position" => position: Vec3,
        "facing" => facing: Vec2,
    }

    pub(super) SavedMind for Mind without(idle) {
        "clock" => clock: SavedTime,
        "evaluated" => evaluated: SavedTime,
        "woken" => woken: bool,
        "records" => records: Vec<SavedRecord>,
        "recent" => recent: Vec<SavedRecent>,
        "highest" => highest: Awareness,
        "last_drop" => last_drop: Cause,
        "handled" => handled: Vec<TargetId>,
        "target" => target: Option<TargetId>,
        "preferred" => preferred: Option<TargetId>,
        "ranked" => ranked: SavedTime,
        "hops" => hops: u32,
        "state" => state: usize,
        "started" => started: bool,
        "entered" => entered: SavedTime,
        "held" => held: Vec<SavedTime>,
        "counters" => counters: Vec<(Name, f32)>,
        "cooldowns" => cooldowns: Vec<(SavedCooldown, SavedTime)>,
        "activity" => activity: SavedActivity,
        #[serde(default)]
        "tracking" => tracking: Option<Box<SavedTracking>>,
        "joined" => joined: Option<u32>,
        "intent" => intent: Intent,
        "random" => random: Pcg32,
        #[serde(default)]
        "roles" => roles: Vec<(Name, SavedClaim)>,
        #[serde(default)]
        "lost_draws" => lost_draws: Vec<Name>,
        #[serde(default)]
        "last_lost_draw" => last_lost_draw: Option<(Name, SavedTime, f32)>,
        #[serde(default)]
        "time_draw" => time_draw: f32,
        #[serde(default)]
        "check_ins" => check_ins: Vec<(GuardId, SavedCheckIn)>,
        #[serde(default)]
        "parts_held" => parts_held: Vec<u64>,
        #[serde(default)]
        "withheld" => withheld: Vec<(Name, (SavedTime, Withheld))>,
    }

    SavedRecord for Record {
        "source" => source: Source,
        "role" => role: SavedRole,
        "awareness" => awareness: Awareness,
        "cause" => cause: Cause,
        "meter" => meter: f32,
        "attention" => attention: f32,
        "place" => place: Vec3,
        #[serde(default)]
        "heading" => heading: Vec2,
        "sensed" => sensed: SavedSensing,
        "confirmed" => confirmed: Option<(SavedSensing, Vec3)>,
        "evidence" => evidence: Vec<(Sense, SavedTime)>,
        "contact" => contact: SavedContact,
        "fades_from" => fades_from: SavedTime,
        "hops" => hops: u32,
        "appearance" => appearance: SavedAppearance,
        #[serde(default)]
        "facts" => facts: Vec<(Name, f32)>,
        #[serde(default)]
        "shared_gain" => shared_gain: f32,
        #[serde(default)]
        "noise" => noise: Option<SavedNoiseLevel>,
    }

    SavedNoiseLevel for NoiseLevel {
        "at" => at: SavedTime,
        "loudness" => loudness: f32,
        "distance" => distance: f32,
        "maker" => maker: Option<TargetId>,
    }

    SavedSensing for Sensing {
        "at" => at: SavedTime,
        "sense" => sense: Sense,
    }

    SavedAppearance for Appearance {
        "stance" => stance: Stance,
        "speed" => speed: f32,
        "light" => light: f32,
    }

    SavedRecent for Recent {
        "what" => what: SavedObservation,
        "at" => at: SavedTime,
        "fresh" => fresh: bool,
        "cause" => cause: Cause,
    }

    SavedActivity for Activity {
        "goal" => goal: Option<SavedGoal>,
        "stood" => stood: (SavedTime, Vec2),
        "finished" => finished: bool,
        "spots" => spots: SavedSpots,
        "offered" => offered: SavedTime,
        #[serde(default)]
        "errand" => errand: Option<Box<SavedErrand>>,
    }

    SavedGoal for Goal {
        "place" => place: Vec3,
        "within" => within: f32,
        "progress" => progress: SavedProgress,
    }

    SavedSpots for Spots {
        "centre" => centre: Option<Vec3>,
        "stage" => stage: SavedStage,
        #[serde(default)]
        "longest_walk" => longest_walk: Option<f32>,
        #[serde(default)]
        "held_back" => held_back: bool,
    }

    SavedCandidate for Candidate {
        "place" => place: Vec3,
        "standable" => standable: Option<bool>,
        "hidden" => hidden: Option<bool>,
        #[serde(default)]
        "is_hiding_place" => is_hiding_place: bool,
        #[serde(default)]
        "walk" => walk: Option<f32>,
        "ticket" => query: Option<u32>,
    }
}

stored_enum! {
    SavedRole for Role {
        "Threat" => Threat,
        "Thing" => Thing,
        "Ally" => Ally,
    }

    SavedContact for Contact {
        "Held" => Held(at: SavedTime),
        "Broken" => Broken(since: SavedTime),
    }

    SavedCooldown for Cooldown {
        "Cue" => Cue(key: Name),
        "Relay" => Relay(key: Name),
    }

    SavedObservation for Observation {
        "Sensed" => Sensed(sense: Sense),
        "Confirmed" => Confirmed(sense: Sense),
        "Noise" => Noise {
            "kind" => kind: Name,
            "strength" => strength: f32,
        },
        "Danger" => Danger {
            "level" => level: f32,
        },
        "Relay" => Relay(key: Name),
    }

    SavedProgress for Progress {
        "Going" => Going,
        "Arrived" => Arrived,
        "Unreachable" => Unreachable,
    }

    SavedStage for Stage {
        "ToCentre" => ToCentre,
        "Turning" => Turning(ring: Vec<SavedCandidate>),
        "Visiting" => Visiting(left: Vec<Vec3>),
    }
}

impl Stored<Multipliers> for Vec<(Sense, f32)> {
    fn store(live: &Multipliers) -> Self {
        live.0.clone()
    }

    fn load(self) -> Multipliers {
        Multipliers(self)
    }
}

impl Stored<LastSensed> for Vec<(Sense, SavedTime)> {
    fn store(live: &LastSensed) -> Self {
        live.iter().map(|(sense, at)| (sense.clone(), SavedTime::store(&at))).collect()
    }

    fn load(self) -> LastSensed {
        let mut live = LastSensed::default();
        for (sense, at) in self {
            live.note(&sense, at.load());
        }
        live
    }
}
