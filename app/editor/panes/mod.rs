//! The panes that need no folder of their own.

mod compare;
pub mod events;
mod inspector;
mod problems;
mod project_tree;
pub mod timeline;

pub use compare::Compare;
pub use events::Events;
pub use inspector::Inspector;
pub use problems::show as problems;
pub use project_tree::ProjectTree;
pub use timeline::Timeline;
