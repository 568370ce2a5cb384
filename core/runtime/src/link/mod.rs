//! The live link: a running game, watched and tuned from the editor. Leave the `link` feature out of a shipping build.
//!
//! A game calls [`World::link`](crate::World::link), and needs nothing else here unless the editor is on
//! another machine. A tool opens a [`Listener`], and gets a [`Game`] for each world that links to it.
//!
//! ```text
//! game ── each call to its world, as a capture holds it ──▶ editor
//! game ◀── presets, layers, breakpoints, pause, step ────── editor
//! ```

mod breakpoint;
mod editor;
mod game;
mod message;
mod port_file;
mod wire;

pub use breakpoint::Breakpoint;
pub use editor::{Game, ListenOptions, Listener, News, Revision, Status, TooLarge};
pub use game::Link;
pub(crate) use game::Linked;
pub(crate) use message::Edit;
pub use message::Playback;
pub use wire::Ending;
