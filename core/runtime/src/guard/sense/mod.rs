//! The senses. Each turns what the game says into percepts for memory.

mod danger;
mod delivery;
mod gates;
mod hearing;
mod hiding;
mod look;
mod own;
mod probe;
mod stranger;
mod target_probe;

pub(crate) use delivery::{Delivery, Stimulus};
pub use gates::{HearingGates, Ray, SightGates};
pub(crate) use hearing::{HeardNoise, LocalNoise};
pub(crate) use look::{Asked, Look};
pub(crate) use own::{OwnLook, Subject};
pub use probe::SightProbe;
pub(crate) use stranger::Stranger;
pub use target_probe::TargetProbe;
