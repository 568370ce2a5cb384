//! The Lookout program: the editor, and the commands that need no display.

mod analysis;
mod capture;
mod cli;
mod editor;
mod stock;
mod text;

pub use cli::main;
#[doc(hidden)]
pub use editor::{Editor, Session, Workspace};
#[doc(hidden)]
pub use stock::stock;

/// A frame makes and drops megabytes of triangles. With glibc's allocator that takes a third of its time.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
