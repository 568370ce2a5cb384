//! What a sense hands to memory.

use glam::Vec3;

use crate::{Cause, Sense, Source};

/// One sensing of one source.
pub(crate) struct Percept {
    pub source: Source,
    pub sense: Sense,
    pub place: Vec3,
    pub strength: Strength,
    /// Whether it comes from an evaluation, and so holds until the next one.
    pub held: bool,
    pub cause: Cause,
}

/// What one stimulus does to a meter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Strength {
    /// Adds to the meter.
    Fill(f32),
    /// Raises the meter to a level between Suspicious and Detected.
    Lift(f32),
    Confirm,
}
