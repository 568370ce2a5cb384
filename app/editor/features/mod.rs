//! One folder for each thing that the editor does, with its pane, its commands and its dialogs.

pub mod analysis;
pub mod author;
pub mod capture;
pub mod checks;
pub mod compare;
pub mod dialogs;
pub mod events;
pub mod export;
pub mod graph;
pub mod import;
pub mod inspector;
pub mod live;
pub mod mission;
pub mod outliner;
pub mod play;
pub mod playback;
pub mod playtests;
pub mod preview;
pub mod problems;
pub mod project_tree;
pub mod saving;
pub mod timeline;
pub mod variables;
pub mod why;
