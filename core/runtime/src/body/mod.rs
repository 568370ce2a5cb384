//! The optional body: the rules between a mind's intent and an engine's pathfinder.
//!
//! The mind says what it wants. The body patrols, waits, turns and arrives, and says "go here at this speed".

mod footsteps;
mod locomotion;
mod patrol;

pub(crate) use footsteps::Stepper;
pub use footsteps::{Cadence, FootstepsDef, Gait};
pub(crate) use locomotion::Locomotion;
pub(crate) use patrol::{Patrol, Stop};
use serde::{Deserialize, Serialize};

/// Gives a guard the preview's body, which patrols, waits, turns, arrives and goes home by itself.
///
/// Each frame, before the step, the game:
///
/// 1. gives its pathfinder the guard's [`destination`](crate::GuardView::destination);
/// 2. tells [`World::steer`](crate::World::steer) which way the path leads, and gets a facing and a speed;
/// 3. moves the guard, and tells [`World::walked`](crate::World::walked) where it is.
///
/// It sends no `Pose`, `Home`, `Arrived` or `Unreachable`, unless to teleport the guard or to move its post.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BodyDef {
    /// The points that it walks between while calm. With none, it keeps to its post.
    pub patrol: Vec<PatrolPoint>,
    /// Whether the last point leads on to the first. Otherwise it turns round at each end. True by default.
    pub looped: bool,
}

impl Default for BodyDef {
    fn default() -> Self {
        Self::patrolling(Vec::new())
    }
}

impl BodyDef {
    /// A body that walks round these points.
    pub fn patrolling(patrol: Vec<PatrolPoint>) -> Self {
        Self { patrol, looped: true }
    }
}

/// One point of a patrol.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PatrolPoint {
    /// On the floor.
    pub position: [f32; 3],
    /// The seconds that the guard stands there.
    pub wait: f32,
    /// The way that it faces meanwhile. Without one, the way that it came in.
    pub forward: Option<[f32; 3]>,
}

impl PatrolPoint {
    /// A point that it walks straight through.
    pub fn at(position: [f32; 3]) -> Self {
        Self { position, wait: 0.0, forward: None }
    }
}

/// Where a body is going, for the game's pathfinder.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Destination {
    /// Find a path all the way to it. The body decides when it is near enough. It may move from step to step.
    pub place: [f32; 3],
    /// In units a second, once it faces the right way.
    pub speed: f32,
}

/// What a body does in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// The way that it now faces: level, and one unit long.
    pub forward: [f32; 3],
    /// How fast to move along the path, in units a second. 0 while it turns on the spot or has nowhere to go.
    pub speed: f32,
    /// Whether it is turning on the spot, and so should not step aside for others either.
    pub pivoting: bool,
}

impl Steering {
    /// The course is toward the point this many metres further along the path, which rounds off turns.
    pub const LOOK_AHEAD: f32 = 0.6;
}

/// How far the pathfinder has got with the present [`Destination`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PathStatus {
    /// It is on the way, or still finding one.
    Walking,
    /// The path has ended at the destination, or beside it if someone stands there.
    Arrived,
    /// The path has ended as near as one can get.
    Unreachable,
}
