//! Editing, saving and reloading a project's files.

mod damage;
mod editing;
mod killed;
mod saving;
mod support;
