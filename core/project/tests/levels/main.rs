//! Levels that are linked from other programs' files.

mod damage;
mod drawing;
mod gaps;
mod guess;
mod ldtk;
mod limits;
mod links;
mod moving_ai;
mod names;
mod roles;
mod support;
mod tiled;
