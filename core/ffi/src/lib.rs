//! The C interface to `lookout-runtime`. Its doc comments become `include/lookout.h`,
//! and its declarations `csharp/Generated.cs`.
//!
//! Pointers arrive as `Option<&T>`, so a null one is an error and never a crash. A function is
//! `unsafe` where it also takes a raw text or array, which the caller must keep valid for the call.
//! Enums arrive as `u32`, because a number outside a Rust enum would be undefined behaviour.

#![allow(unsafe_code)]
// The runtime's enums can grow, so a match needs a wildcard. This names any variant that would fall into it.
#![deny(clippy::wildcard_enum_match_arm)]

mod batch;
mod body;
mod boundary;
mod draw;
mod events;
mod facts;
mod guards;
mod lamps;
mod layout;
#[cfg(feature = "link")]
mod link;
mod lists;
mod notices;
mod outline;
mod places;
mod presets;
mod reports;
mod step;
mod targets;
#[cfg(test)]
mod tests;
mod updates;
mod values;
mod version;
mod views;
#[cfg(feature = "watch")]
mod watch;
mod world;
