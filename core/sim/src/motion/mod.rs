//! How bodies get about: along routes, round each other and through doors.

mod crowd;
mod doors;
mod legs;
mod patrol;
mod track;

pub(crate) use crowd::Crowd;
pub(crate) use doors::{Doors, Passer};
pub(crate) use legs::{Legs, Progress};
pub(crate) use patrol::Patrol;
pub(crate) use track::Track;
