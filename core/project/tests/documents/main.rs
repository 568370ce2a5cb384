//! Editing, saving and reloading a project's files.

mod damage;
mod editing;
mod saving;
mod support;
