//! A guard's data, which every part of a step reads.

mod access;
mod activity;
mod body;
mod concealment;
mod errand;
mod graph_inputs;
mod last_sensed;
mod message;
mod mind;
mod percept;
mod record;
mod spots;
mod variables;

pub(crate) use access::{GuardMut, GuardRef, Shared};
pub(crate) use activity::{Activity, Goal, Progress};
pub use body::Bar;
pub(crate) use body::{Body, LocalEye, Placement};
pub use concealment::{Concealment, Giveaway};
pub(crate) use errand::{Aim, Ally, Clue, Errand, Tracking};
pub(crate) use last_sensed::LastSensed;
pub use message::Withheld;
pub(crate) use message::{Content, Message};
pub(crate) use mind::{CheckIn, Claim, Cooldown, Mind, Observation, Recent};
pub(crate) use percept::{Percept, Strength};
pub(crate) use record::{Appearance, Contact, MASKING_SECONDS, NoiseLevel, Record, Role, Sensing};
pub(crate) use spots::{Candidate, Spots, Stage};
