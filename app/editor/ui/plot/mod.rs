//! Curves on axes: editing one curve, and plotting what a whole graph gives.

mod axis;
mod chart;
mod editor;
mod factors;
mod handles;
mod heat;
mod kinds;
mod response;
mod sketch;
mod thumbnail;
mod variables;

pub use axis::{Axis, span_of};
pub use chart::{Chart, Mapping, line, padded};
pub use editor::{CurveEditor, inline};
pub use heat::{LEGEND_WIDTH, legend as heat_legend};
pub use kinds::picker as kind_picker;
pub use response::Response;
pub use thumbnail::thumbnail;
