//! Levels that are made in another program and linked from a scenario.
//!
//! Each format's reader gives a [`Map`]: shapes, labelled with the names that they have in their own editor.
//! A level's link gives those names a [`Role`], or else the walls are guessed.

mod build;
mod guess;
mod labels;
mod ldtk;
mod map;
mod moving_ai;
mod parts;
mod role;
mod selection;
mod shelf;
mod source;
mod tiled;

pub use build::Imported;
pub use map::Map;
pub use parts::{Part, PartKind};
pub use role::Role;
pub(crate) use shelf::{Content, Shelf};
pub use source::MapFormat;
pub(crate) use source::beside;
