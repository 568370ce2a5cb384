//! Drawing a level from above, for the preview and for the dialogs that bring one in.

mod camera;
mod canvas;
pub mod heat_map;
pub mod hiding_places;
mod kinds;
pub mod map_image;
mod scale;
pub mod walls;
mod ways;

pub use camera::{Camera, LookAhead, View};
pub use canvas::Canvas;
pub use kinds::{GuardKinds, KindMark};
pub use scale::{round_length, scale_bar};
pub use walls::Walls;
pub use ways::{Ways, along};
