//! The senses that are checked at each evaluation: sight, the close sense, proximity and always-aware.

mod evaluate;
mod queries;

pub(super) use evaluate::LOOKING;
pub(crate) use queries::{Asked, Look};
