//! The 2D host in which Lookout previews guards.
//!
//! A [`def::ScenarioDef`] and the presets that it names make a [`Stage`]. A [`Simulation`] steps
//! through it tick by tick, a [`Recording`] keeps what happened, and a [`Cursor`] goes back to any
//! moment. This crate knows nothing of files or windows, and uses the runtime only as a game would.
//!
//! Each folder imports only from those before it:
//! `geometry`, `def`, `level`, `motion`, `host`, `run`, `exposure`, `mission`, `checks`, `analysis`, `playtest`.

pub mod analysis;
pub mod checks;
pub mod def;
mod exposure;
mod geometry;
mod host;
mod level;
pub mod mission;
mod motion;
pub mod playtest;
mod run;

pub use def::{Library, too_many_crossings};
pub use geometry::{BODY_RADIUS, Rect, bearing, encloses, heading, nearest_side};
pub use host::{
    Cut, Event, EventKind, Guard, GuardEvent, Interaction, SightArea, Simulation, Spotting, Stage, Strip,
    Target, TargetKind,
};
pub use level::{Fixtures, Level, LevelCache, Navigation, Obstacle, ObstacleKind, Route};
pub use run::{
    Change, Controls, Cursor, Flicker, Follower, Hearing, Lane, Milestone, Outcome, Outcomes, Recording,
    RunProblems, Sample, SenseTracer, Sighting, StateSpan, Take, first_difference,
};
