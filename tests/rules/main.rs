//! The awareness model's rules, each tried on the stock presets as a designer or a game would.

#![expect(clippy::unwrap_used, reason = "a fixture that fails should fail its test")]

mod fixture;
mod guards;
mod model;
mod parity;
mod properties;
mod sentry;
