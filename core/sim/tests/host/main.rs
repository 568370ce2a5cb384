//! The 2D host, through its public API.

mod crowds;
mod light_and_sound;
mod paths;
mod patrols;
mod problems;
mod recording;
mod runs;
mod scripts;
mod sight;
mod support;
mod timeline;
