//! The 2D host in which Lookout previews guards.
//!
//! It knows nothing of files or windows, and uses the runtime only as a game would.

pub mod def;
mod geometry;
