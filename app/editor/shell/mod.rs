//! The window round the features: the bars, the dock, the menus and the palette.

pub mod bars;
pub mod commands;
pub mod dock;
pub mod palette;
pub mod shortcuts;
