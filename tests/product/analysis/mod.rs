//! The card, maps, sweeps and solving.

mod commands;
mod panes;
