//! What the session keeps while the designer plays the intruder.

use std::sync::Arc;

use eframe::egui::Rect;
use lookout_project::{Document, FileId};
use lookout_sim::{Recording, Take};

use crate::editor::ui::level_view::View;

/// A take in progress.
pub struct Playing {
    pub take: Take,
    pub file: FileId,
    /// The document and the run that it began from.
    pub document: Document,
    pub before: Arc<Recording>,
    pub first_tick: u32,
    /// Time stands still until the first key, and again after Space.
    pub paused: bool,
    pub crouching: bool,
    /// The part of a tick that has passed and is not played yet.
    pub owed: f32,
    pub view: Option<View>,
    pub stop_button: Rect,
}
