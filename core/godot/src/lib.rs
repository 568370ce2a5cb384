//! Runs Lookout's guards in Godot 4.
//!
//! This library holds the runtime, steps it, and turns its events into signals. The nodes, and every call into
//! physics and navigation, are typed GDScript in `addon`. Both sides speak in metres with y up.

#![allow(unsafe_code, reason = "an extension's entry point is unsafe")]

mod convert;
mod drawing;
mod editor;
mod files;
mod guards;
#[cfg(feature = "link")]
mod link;
mod queries;
mod runtime;
mod scenery;
mod signals;
mod targets;
#[cfg(feature = "watch")]
mod watch;

use godot::prelude::*;

struct Lookout;

#[gdextension]
unsafe impl ExtensionLibrary for Lookout {}
