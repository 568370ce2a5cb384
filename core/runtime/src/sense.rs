//! The terms that presets, commands and events share.

use lookout_schema::{Name, described};
use serde::{Deserialize, Serialize};

use crate::def::NameKind;

described! {
    /// How sure a guard is of one source. The order is by confidence.
    #[derive(Copy, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    pub enum Awareness {
        /// Nothing, or a glimpse too short to matter.
        Unknown,
        /// Announced once as a record goes. After that the source reads Unknown.
        Forgotten,
        /// Noticed, but not confirmed.
        Suspicious,
        /// Confirmed earlier, and out of contact now.
        Lost,
        /// Confirmed.
        Detected,
    }

    /// A way in which a guard learns something.
    #[derive(Eq, Serialize, Deserialize)]
    pub enum Sense {
        /// Seeing.
        Sight,
        /// Feeling a remembered target nearby.
        Proximity,
        /// Noticing anyone close by.
        Close,
        /// Hearing a noise.
        Hearing,
        /// Being hit.
        Hit,
        /// A shot passing nearby.
        Danger,
        /// An ally's relay.
        Ally,
        /// The squad's shared records.
        Squad,
        /// Knowing without sensing, as a boss does.
        AlwaysAware,
        /// One of the game's own senses.
        Other(name: Name => outside(NameKind::Sense)),
    }

    /// How a target holds itself.
    #[derive(Copy, Eq, Serialize, Deserialize)]
    pub enum Stance {
        /// Upright.
        Stand,
        /// Crouching.
        Crouch,
        /// Lying flat.
        Prone,
    }
}

impl Sense {
    /// Whether the guard itself sensed it.
    pub(crate) fn first_hand(&self) -> bool {
        !matches!(self, Self::Ally | Self::Squad)
    }

    /// Whether it is checked at each evaluation, rather than arriving as a single event.
    pub(crate) fn continuous(&self) -> bool {
        matches!(self, Self::Sight | Self::Proximity | Self::Close | Self::AlwaysAware)
    }

    /// Whether it opens the player's eye indicator.
    pub(crate) fn visual(&self) -> bool {
        matches!(self, Self::Sight | Self::Close)
    }
}

impl Stance {
    /// The usual height of a person in this stance, in metres.
    pub fn height(self) -> f32 {
        match self {
            Self::Stand => 1.8,
            Self::Crouch => 0.9,
            Self::Prone => 0.3,
        }
    }
}
