//! Answers design questions by running the runtime many times. Nothing here knows a rule of its own.
//!
//! Work is spread over rayon's threads, and every result is the same on any number of them.

mod card;
mod detection;
mod hide_and_seek;
mod hiding_places;
mod influence;
mod map;
mod rank;
mod scenario_setting;
mod solve;
mod study;
mod sweep;
mod swept_setting;
mod tally;
mod watched;

pub use card::{Card, Hunt, STANCES, SpotCurve, Stay};
pub use detection::detection_map;
pub use hide_and_seek::{HideAndSeek, HideRules, Round, squad_of};
pub use hiding_places::HidingPlace;
pub use map::{Grid, LevelMap, Spot};
pub use rank::{Effect, rank};
pub use solve::{Feel, Solution, solve, solve_outcome};
pub use study::{Measure, Source, Study};
pub use sweep::{Sweep, SweepAxis, SweepPoint};
pub use swept_setting::{Owner, SweptSetting};
pub use tally::{Summary, Tally};
pub use watched::{WatchedMap, Watchers, watched_map};

pub use crate::run::{Progress, Stopped};
