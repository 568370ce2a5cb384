//! Authoring a scenario and playing it, by pointer and keyboard.

pub mod bench;
mod canvas;
mod drawing;
mod groups;
mod missions;
mod objects;
mod takes;
mod tracks;
mod zones;
