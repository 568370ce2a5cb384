//! The 2D host, through its public API.

mod light_and_sound;
mod paths;
mod sight;
mod support;
