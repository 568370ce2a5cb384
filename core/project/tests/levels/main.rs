//! Levels that are linked from other programs' files.

mod damage;
mod ldtk;
mod limits;
mod links;
mod moving_ai;
mod support;
mod tiled;
