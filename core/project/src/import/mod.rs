//! Levels that are made in another program and linked from a scenario.
//!
//! Each format's reader gives a [`Map`]: shapes under the names that they have in their own editor.
//! A level's link says which of those names are walls, cover, guards and patrols.

mod build;
mod guess;
mod ldtk;
mod map;
mod moving_ai;
mod shelf;
mod source;
mod tiled;

pub use build::Imported;
pub use map::{Map, Part, PartKind, Role};
pub(crate) use shelf::{Content, Shelf};
pub use source::MapFormat;
pub(crate) use source::beside;
