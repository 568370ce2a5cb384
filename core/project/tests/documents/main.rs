//! Editing, saving and reloading a project's files.

#![expect(clippy::unwrap_used, reason = "a fixture that fails should fail its test")]

mod audits;
mod damage;
mod editing;
mod formats;
#[cfg(unix)]
mod full_disk;
mod games;
mod grammar;
mod json;
mod killed;
mod limits;
mod merges;
mod misuse;
mod parts;
mod paths;
mod problems;
mod renames;
mod run_problems;
mod saving;
mod stock_variants;
mod support;
mod unicode;
mod variants;
#[cfg(windows)]
mod windows;
