//! The ways in which a target can be at a place.

use lookout_runtime::Stance;

use crate::def::{Bodies, Gait};

/// A stance, held still or on the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Posture {
    Stand,
    Walk,
    Run,
    Crouch,
    Sneak,
    Lie,
    Crawl,
}

/// How fast one guard would grow Suspicious of a target in each [`Posture`], and then at [`TRAIL`] of its trail.
///
/// 0 is not sensed at all, and [`AT_ONCE`] is within a tenth of a second.
pub(crate) type Levels = [u8; 8];

pub(crate) const AT_ONCE: u8 = u8::MAX;
pub(crate) const TRAIL: usize = 7;

impl Posture {
    /// Those of one stance are together.
    pub const ALL: [Self; 7] =
        [Self::Stand, Self::Walk, Self::Run, Self::Crouch, Self::Sneak, Self::Lie, Self::Crawl];

    pub fn still(stance: Stance) -> Self {
        match stance {
            Stance::Crouch => Self::Crouch,
            Stance::Prone => Self::Lie,
            _ => Self::Stand,
        }
    }

    pub fn stance(self) -> Stance {
        match self {
            Self::Stand | Self::Walk | Self::Run => Stance::Stand,
            Self::Crouch | Self::Sneak => Stance::Crouch,
            Self::Lie | Self::Crawl => Stance::Prone,
        }
    }

    /// A script can run while it lies down, but no player can.
    pub fn gait(self) -> Option<Gait> {
        match self {
            Self::Stand | Self::Crouch | Self::Lie => None,
            Self::Walk => Some(Gait::Walk),
            Self::Run => Some(Gait::Run),
            Self::Sneak | Self::Crawl => Some(Gait::Crouch),
        }
    }

    pub fn speed(self, bodies: &Bodies) -> f32 {
        self.gait().map_or(0.0, |gait| bodies.speed(gait))
    }

    /// The kind of noise that it makes.
    pub fn footsteps(self) -> Option<&'static str> {
        Some(self.gait()?.audible()?.noise())
    }

    /// Its bit in a set of postures.
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}
