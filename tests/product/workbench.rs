//! Authoring a scenario and playing it, by pointer and keyboard.

mod bench;
mod canvas;
mod takes;
mod tracks;
