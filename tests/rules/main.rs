//! The awareness model's rules, each tried on the stock presets as a designer or a game would.

mod fixture;
mod guards;
mod model;
mod properties;
mod sentry;
