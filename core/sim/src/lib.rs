//! The 2D host in which Lookout previews guards.
//!
//! It knows nothing of files or windows, and uses the runtime only as a game would.

pub mod def;
mod geometry;
mod level;

pub use geometry::{Rect, bearing, heading};
pub use level::{BODY_RADIUS, Fixtures, Level, LevelCache, Navigation, Route};
