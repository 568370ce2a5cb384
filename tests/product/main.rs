//! The program as its users meet it: the commands, and the editor driven by pointer and keyboard.

#![allow(clippy::unwrap_used)]

mod commands;
mod driver;
mod files;
mod levels;
mod program;
mod reference;
mod stock;
mod tuning;
