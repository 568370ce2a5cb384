//! The Lookout program: the editor, and the commands that need no display.

mod cli;
mod stock;
mod words;

pub use cli::main;
pub use stock::stock;
