//! Saved zones, facts, hiding places and blown disguises.

use glam::{Vec2, Vec3};
use lookout_schema::Name;

use super::stored::{SavedTime, Stored, stored_struct};
use crate::{
    GuardId,
    facts::Facts,
    target::{BlownDisguise, Hiding},
    zone::Zone,
};

pub(super) type SavedFacts = Vec<(Name, f32)>;

impl Stored<Facts> for SavedFacts {
    fn store(live: &Facts) -> Self {
        live.list().to_vec()
    }

    fn load(self) -> Facts {
        Facts::new(self)
    }
}

stored_struct! {
    pub(super) SavedZone for Zone {
        "name" => name: Name,
        "outline" => outline: Vec<Vec2>,
        "bounds" => bounds: [Vec3; 2],
        "facts" => facts: SavedFacts,
        "hides_below" => hides_below: f32,
        "seen_within" => seen_within: f32,
        "footsteps" => footsteps: f32,
        "masking" => masking: f32,
        "trail" => trail: Option<Name>,
    }

    pub(super) SavedHiding for Hiding {
        "place" => place: Vec3,
        "known_to" => known_to: Vec<GuardId>,
    }

    pub(super) SavedBlownDisguise for BlownDisguise {
        "fact" => fact: (Name, f32),
        "by" => by: GuardId,
        "told" => told: Option<(u32, Option<Name>)>,
        "at" => at: SavedTime,
    }
}
