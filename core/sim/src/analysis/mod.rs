//! Answers design questions by running the runtime many times. Nothing here knows a rule of its own.
//!
//! Work is spread over rayon's threads, and every result is the same on any number of them.

mod card;
mod detection;
mod influence;
mod map;
mod rank;
mod solve;
mod sweep;
mod swept_setting;
mod tally;
mod watched;

pub use card::{Card, Hunt, STANCES, SpotCurve, Stay};
pub use detection::detection_map;
pub use map::{Grid, LevelMap, Spot};
pub use rank::{Effect, rank};
pub use solve::{Feel, Solution, solve};
pub use sweep::{Sweep, SweepAxis, SweepPoint};
pub use swept_setting::SweptSetting;
pub use tally::{Measure, Summary, Tally};
pub use watched::watched_map;

pub use crate::run::{Progress, Stopped};
