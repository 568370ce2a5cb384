//! Turns percepts into records and awareness, and lets them fade.

mod decay;
mod perceive;
mod records;

pub(super) use perceive::lifted;
