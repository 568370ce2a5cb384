//! Drawing a level from above, for the preview and for the dialogs that bring one in.

mod camera;
mod canvas;
pub mod heat_map;
pub mod map_image;
mod scale;
pub mod walls;

pub use camera::{Camera, View};
pub use canvas::Canvas;
pub use scale::{round_length, scale_bar};
pub use walls::Walls;
