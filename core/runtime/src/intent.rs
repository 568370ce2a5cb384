use serde::{Deserialize, Serialize};

use crate::TargetId;

/// What a guard wants its body to do. The game does the moving.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Intent {
    /// Where to go.
    pub movement: Movement,
    /// In units a second.
    pub speed: f32,
    /// A point to turn toward. With none, it faces the way that it walks.
    pub face: Option<[f32; 3]>,
    /// In degrees a second.
    pub turn_rate: f32,
    /// Whom to attack.
    pub fight: Option<TargetId>,
}

/// Where a guard wants to go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Movement {
    /// Nowhere.
    Stay,
    /// Along the route that the game has for it, or else to its post.
    Patrol,
    /// To a place. Report [`Arrived`](crate::GuardCommand::Arrived) or
    /// [`Unreachable`](crate::GuardCommand::Unreachable) when either is so.
    GoTo {
        /// The goal, which may move a little from step to step.
        place: [f32; 3],
        /// This close counts as there.
        within: f32,
    },
}

impl Intent {
    pub(crate) const STILL: Self =
        Self { movement: Movement::Stay, speed: 0.0, face: None, turn_rate: 0.0, fight: None };
}
