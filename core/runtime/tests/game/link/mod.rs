//! The live link. Every test stays on loopback, and has its own folder of port files, so it finds no real editor.

mod damage;
mod kills;
mod pausing;
mod support;
mod tuning;
mod watching;
