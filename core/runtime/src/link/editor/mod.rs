//! The editor's side, which `lookout listen` shares.

mod connection;
mod game;
mod listener;

pub use game::{Game, Revision, Status, TooLarge};
pub use listener::{ListenOptions, Listener, News};
