//! How bodies get about: along routes, round each other and through doors.

mod crowd;
mod doors;
mod limits;
mod right_of_way;
mod steering;
mod track;
mod walker;

pub(crate) use crowd::Crowd;
pub(crate) use doors::{DoorUser, Doors};
pub(crate) use track::Track;
pub(crate) use walker::{Progress, Walker};
