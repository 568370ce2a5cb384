//! One guard: what it is, and the parts of its turn.
//!
//! A turn senses, remembers, shares, picks a target, runs the machine and decides what to do.
//! Each of those is a file here that adds methods to [`Turn`].

mod activity;
mod behaviour;
mod checking_spots;
mod condition;
mod danger;
mod decay;
mod gates;
mod hearing;
mod latest;
mod look;
mod machine;
mod memory;
mod message;
mod mind;
mod news;
mod orders;
mod record;
mod relay;
mod searching;
mod sight;
mod spots;
mod targeting;
mod turn;
mod view;

pub(crate) use activity::{Activity, Goal, Progress};
pub use gates::{Bar, HearingGates, Ray, SightGates};
use glam::{Vec2, Vec3};
pub(crate) use hearing::{Heard, Sound};
pub(crate) use latest::Latest;
pub(crate) use look::{Asked, Look};
use lookout_schema::Name;
pub(crate) use message::{Message, Word};
pub(crate) use mind::{Cooldown, Happening, Mind, Recent};
pub(crate) use news::{Delivery, News};
pub(crate) use record::{Appearance, Contact, Record, Role, Sensing, Strength};
pub(crate) use spots::{Candidate, Spots, Stage};
pub(crate) use turn::{Moment, Shared, Turn};
pub use view::{GuardView, Memory, Timer};

use crate::{
    Error, GuardDef, GuardId, Pose, Preset, Sense, Space, TargetId,
    hash::stable_hash,
    search::Squad,
    target::{Multipliers, Target},
    time::Time,
};

#[derive(Clone, Debug)]
pub(crate) struct Guard {
    pub body: Body,
    /// The preset as the game gave it.
    pub given: Preset,
    /// The same with the world's layers over it.
    pub preset: Preset,
    pub mind: Mind,
}

/// Everything about a guard that the game sets.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub name: Name,
    /// Spreads evaluations over ticks.
    pub phase: u64,
    pub stand: Stand,
    pub home: Stand,
    pub team: u32,
    pub squad: Option<Name>,
    pub pinned: bool,
    pub indoors: bool,
    pub sensing: bool,
    /// False once the game has taken its preset away.
    pub has_preset: bool,
    pub senses_off: Vec<Sense>,
    pub multipliers: Multipliers,
    pub hearing_range: f32,
    pub blocked: Vec<TargetId>,
    pub flags: Vec<Name>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stand {
    pub position: Vec3,
    pub facing: Vec2,
}

impl Stand {
    /// A pose that looks straight up or down keeps the `previous` facing.
    pub fn new(pose: Pose, space: Space, previous: Vec2) -> Result<Self, Error> {
        Ok(Self {
            position: space.point_in(pose.position)?,
            facing: space.facing_in(pose.forward)?.unwrap_or(previous),
        })
    }
}

impl Guard {
    pub fn new(def: GuardDef, preset: Preset, space: Space, seed: u64, now: Time) -> Result<Self, Error> {
        let stand = Stand::new(def.pose, space, Vec2::X)?;
        let phase = stable_hash(def.name.as_bytes());
        let body = Body {
            name: def.name,
            phase,
            stand,
            home: stand,
            team: def.team,
            squad: def.squad,
            pinned: def.pinned,
            indoors: def.indoors,
            sensing: true,
            has_preset: true,
            senses_off: Vec::new(),
            multipliers: Multipliers::default(),
            hearing_range: 1.0,
            blocked: Vec::new(),
            flags: Vec::new(),
        };
        let mind = Mind::new(&preset, rand_pcg::Pcg32::new(seed, phase), stand.facing, now);
        Ok(Self { body, given: def.preset, preset, mind })
    }
}

impl Body {
    /// Whether it senses and passes things on.
    pub fn active(&self) -> bool {
        self.sensing && self.has_preset
    }

    pub fn uses(&self, sense: &Sense) -> bool {
        self.active() && !self.senses_off.contains(sense)
    }

    pub fn squad(&self, id: GuardId) -> Squad {
        self.squad.clone().map_or(Squad::Alone(id), Squad::Named)
    }

    /// Whether teams, tags and the game's filter let any sense tell of this target.
    #[inline]
    pub fn may_sense(&self, preset: &Preset, id: TargetId, target: &Target) -> bool {
        self.bar(preset, id, target).is_none()
    }

    #[inline]
    fn bar(&self, preset: &Preset, id: TargetId, target: &Target) -> Option<Bar> {
        let teams = &preset.def().teams;
        let tag_among = |tags: &[Name]| target.tags.iter().find(|tag| tags.contains(tag));
        let unwanted = match target.team {
            _ if target.thing => {
                tag_among(&preset.plan().noticed_tags).is_none().then_some(Bar::Uninteresting)
            }
            Some(team) if team == self.team => Some(Bar::TeamMate),
            Some(_) => (!teams.hostiles).then_some(Bar::Hostile),
            None => (!teams.neutrals).then_some(Bar::Neutral),
        };
        unwanted
            .or_else(|| tag_among(&teams.ignore_tags).cloned().map(Bar::Tag))
            .or_else(|| self.blocked.contains(&id).then_some(Bar::Filter))
    }
}
