//! Saved variables, roles and check-ins.

use std::collections::BTreeMap;

use glam::Vec3;
use lookout_schema::Name;

use super::stored::{SavedTime, Stored, stored_enum, stored_struct};
use crate::{
    GuardId,
    guard::{CheckIn, Claim},
    variables::{Key, Operation, Owner, Slot, Variables, Write},
};

type SavedSlots = Vec<((SavedOwner, Name), SavedSlot)>;

stored_struct! {
    pub(super) SavedVariables for Variables {
        "slots" => slots: SavedSlots,
        "pending" => pending: Vec<SavedWrite>,
        "has_claims" => has_claims: bool,
    }

    SavedSlot for Slot {
        "value" => value: f32,
        "since" => since: SavedTime,
    }

    SavedWrite for Write {
        "by" => by: GuardId,
        "key" => key: (SavedOwner, Name),
        "operation" => operation: SavedOperation,
        "amount" => amount: f32,
        "countdown" => countdown: bool,
        "at" => at: SavedTime,
    }

    pub(super) SavedCheckIn for CheckIn {
        "relay" => relay: Name,
        "place" => place: Vec3,
        "deadline" => deadline: SavedTime,
    }
}

stored_enum! {
    SavedOwner for Owner {
        "Guard" => Guard(guard: GuardId),
        "Squad" => Squad(name: Name),
        "Team" => Team(team: u32),
    }

    SavedOperation for Operation {
        "Create" => Create,
        "Hold" => Hold,
        "Set" => Set,
        "Raise" => Raise,
        "RaiseOnce" => RaiseOnce,
    }

    pub(super) SavedClaim for Claim {
        "Asked" => Asked {
            "holders" => holders: u32,
            "distance" => distance: f32,
        },
        "Held" => Held,
        "Refused" => Refused,
    }
}

impl Default for SavedVariables {
    fn default() -> Self {
        Self::store(&Variables::default())
    }
}

impl Stored<BTreeMap<Key, Slot>> for SavedSlots {
    fn store(live: &BTreeMap<Key, Slot>) -> Self {
        live.iter().map(|(key, slot)| (Stored::store(key), SavedSlot::store(slot))).collect()
    }

    fn load(self) -> BTreeMap<Key, Slot> {
        self.into_iter().map(|(key, slot)| (key.load(), slot.load())).collect()
    }
}
