//! The trait that every dialog implements, and the one that only shows a message.

use eframe::egui::{ScrollArea, Ui};

use super::Session;
use crate::editor::ui::{theme, widgets::buttons};

pub trait Dialog {
    fn title(&self) -> String;

    /// Draws what is under the title. Escape closes it too.
    fn show(&mut self, ui: &mut Ui, session: &Session) -> Flow;

    fn width(&self) -> f32 {
        theme::DIALOG_WIDTH
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Close,
}

pub struct Message {
    pub title: String,
    pub lines: Vec<String>,
}

impl Dialog for Message {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn show(&mut self, ui: &mut Ui, _: &Session) -> Flow {
        ScrollArea::vertical()
            .max_height(theme::LIST_HEIGHT)
            .show(ui, |ui| self.lines.iter().for_each(|line| drop(ui.label(line))));
        buttons(ui, "OK", true, &[]).map_or(Flow::Stay, |_| Flow::Close)
    }
}
