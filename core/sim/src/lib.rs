//! The 2D host in which Lookout previews guards.
//!
//! A [`def::ScenarioDef`] and the presets that it names make a [`Stage`]. A [`Simulation`] steps
//! through it tick by tick, a [`Recording`] keeps what happened, and a [`Cursor`] goes back to any
//! moment. This crate knows nothing of files or windows, and uses the runtime only as a game would.

pub mod analysis;
mod cast;
pub mod checks;
pub mod def;
mod event;
mod experiment;
mod geometry;
mod host;
mod inquiry;
mod level;
mod motion;
mod outcome;
mod recording;
mod stage;
mod take;
mod tangle;
mod tape;

pub use cast::Cast;
pub use event::{Event, EventKind};
pub use geometry::{BODY_RADIUS, Rect, bearing, encloses, heading, nearest_side};
pub use host::{Cut, Guard, Simulation, Target, TargetKind};
pub use inquiry::{Hearing, Inquiry, Sighting};
pub use level::{Fixtures, Level, LevelCache, Navigation, Obstacle, ObstacleKind, Route};
pub use outcome::{Change, Milestone, Outcome, Outcomes, first_difference};
pub use recording::{Cursor, Lane, Recording, Sample, StateSpan};
pub use stage::Stage;
pub use take::{Controls, Take};
pub use tangle::tangle;
