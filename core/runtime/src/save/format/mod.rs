//! The types that saves and captures are written in.
//!
//! They are apart from the runtime's private types, so those can be renamed and reshaped freely.
//! The quoted names are the ones in the file, and never change. Public types are written as they are,
//! because their serde form is released with them.

mod body;
mod errand;
mod guard;
mod hunt;
mod search;
mod step;
mod stored;
mod variables;
mod world;
mod zones;

pub(crate) use stored::Stored;
pub(crate) use world::{SavedWorld, Snapshot, SnapshotGuard};
