//! The card, maps, sweeps and solving.

mod commands;
mod hide_and_seek;
mod panes;
