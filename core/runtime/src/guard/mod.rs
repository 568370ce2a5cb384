//! One guard.
//!
//! The folders are the parts of a step, in order: [`sense`], [`memory`], [`share`], [`targeting`], [`machine`]
//! and [`behaviour`]. Each adds methods to [`GuardRef`] and [`GuardMut`], and imports only from [`data`] and
//! the folders before it.

mod behaviour;
mod commands;
mod data;
mod errand_view;
mod machine;
mod memory;
mod sense;
mod share;
mod targeting;
mod think;
mod view;

pub(crate) use data::*;
pub use data::{Bar, Concealment, Giveaway, Withheld};
pub use errand_view::{ErrandView, OwnSenseGates};
use glam::Vec2;
pub(crate) use sense::{Asked, Delivery, HeardNoise, LocalNoise, Look, OwnLook, Stimulus, Subject};
pub use sense::{HearingGates, Ray, SightGates, SightProbe, TargetProbe};
pub use view::{GuardView, LostDraw, Memory, Timer, VariableValue, WithheldRelay};

use crate::{
    Error, GuardDef, GuardId, Preset, Space, body::Locomotion, hash::stable_hash, target::Multipliers,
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

impl Guard {
    pub fn new(def: GuardDef, preset: Preset, space: Space, seed: u64, now: Time) -> Result<Self, Error> {
        let pose = Placement::new(def.pose, space, Vec2::X)?;
        let phase = stable_hash(def.name.as_bytes());
        let direction = space.direction_in(def.pose.forward)?.unwrap_or(Vec2::X);
        let locomotion = def.body.map(|body| Locomotion::new(&body, pose.position, direction, space));
        let body = Body {
            name: def.name,
            phase,
            pose,
            home: pose,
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
            locomotion: locomotion.transpose()?.map(Box::new),
            eye: None,
        };
        let mind = Mind::new(&preset, rand_pcg::Pcg32::new(seed, phase), pose.facing, now);
        Ok(Self { body, given: def.preset, preset, mind })
    }

    pub fn as_ref<'a>(&'a self, id: GuardId, shared: &'a Shared) -> GuardRef<'a> {
        GuardRef { id, body: &self.body, preset: &self.preset, mind: &self.mind, shared }
    }

    pub fn as_mut<'a>(&'a mut self, id: GuardId, shared: &'a mut Shared) -> GuardMut<'a> {
        GuardMut { id, body: &self.body, preset: &self.preset, mind: &mut self.mind, shared }
    }
}
