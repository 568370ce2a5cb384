//! Editing, saving and reloading a project's files.

#![allow(clippy::unwrap_used)]

mod damage;
mod editing;
mod killed;
mod saving;
mod support;
