use glam::Vec3;
use lookout_schema::Name;
use serde::{Deserialize, Serialize};

use super::record::Strength;
use crate::{GuardId, Source, TargetId, def::Relay};

/// What one guard tells others.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Message {
    pub from: GuardId,
    pub origin: Vec3,
    pub eye: Vec3,
    pub word: Word,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Word {
    Relay {
        key: Name,
        #[serde(with = "crate::save::as_ron")]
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
