use glam::Vec3;
use lookout_schema::Name;
use serde::{Deserialize, Serialize};

use super::Strength;
use crate::{GuardId, Source, TargetId, def::Relay};

/// What one guard tells others.
#[derive(Clone, Debug)]
pub(crate) struct Message {
    pub from: GuardId,
    pub origin: Vec3,
    pub eye: Vec3,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Relay {
        key: Name,
        relay: Relay,
        about: Option<(Source, Vec3)>,
        hops: u32,
        /// A broadcast reaches those who do not listen to relays too.
        broadcast: bool,
    },
    /// A first-hand record, for the squad.
    Share {
        source: Source,
        place: Vec3,
        strength: Strength,
    },
    Handled(TargetId),
}

/// Why a guard did not send a relay that was due.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Withheld {
    /// The guard was only told, and the message has been handed on as often as the relay allows.
    #[non_exhaustive]
    HopLimit {
        /// How many times it had been handed on.
        hops: u32,
    },
    /// It had sent the same relay too recently.
    Cooldown,
    /// The relay carries a target or a place, and the guard had none.
    NothingToTell,
}
