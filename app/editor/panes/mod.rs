//! The panes that need no folder of their own.

mod events;
mod inspector;
mod problems;
mod project_tree;
mod timeline;

pub use events::Events;
pub use inspector::Inspector;
pub use problems::show as problems;
pub use project_tree::ProjectTree;
pub use timeline::Timeline;
