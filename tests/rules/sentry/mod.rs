//! The sentry, whose numbers are the model's defaults.

mod allies;
mod commands;
mod hearing;
mod memory;
mod own_senses;
mod reading;
mod sight;
mod targeting;
mod teams;
