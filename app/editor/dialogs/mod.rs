//! Questions that stop the editor until they are answered. They are drawn in egui, so they work on any desktop.

mod confirm;
mod export;
mod help;
mod naming;
mod palette;
mod path;
mod recovered;

use std::path::PathBuf;

pub use confirm::{Deletion, Message, Unsaved};
use eframe::egui::{self, Align, Id, Key, Layout, Modal, Ui};
pub use export::ExportDialog;
pub use help::Shortcuts;
pub use naming::Naming;
pub use palette::Palette;
pub use path::PathPrompt;
pub use recovered::Recovered;

use super::{Session, theme, widgets};

pub trait Dialog {
    fn title(&self) -> String;

    /// Draws what is under the title. Escape closes it too.
    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Flow;

    fn width(&self) -> f32 {
        theme::DIALOG_WIDTH
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Close,
}

/// What to do once unsaved edits have been dealt with.
#[derive(Clone, Debug)]
pub enum Next {
    Nothing,
    Open(PathBuf),
    OpenStock,
    Quit,
}

pub fn show(ctx: &egui::Context, session: &mut Session) {
    let conflict = session.project.conflicts().next().cloned();
    let Some(mut dialog) = session.dialogs.pop().or_else(|| Some(Box::new(confirm::Conflict(conflict?))))
    else {
        return;
    };
    let depth = session.dialogs.len();
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(16);
    // Hung from the top, so that what is being typed in stays put as the dialog grows.
    let id = Id::new(("dialog", dialog.title()));
    let area =
        Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, ctx.content_rect().height() * 0.1]);
    let modal = Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
        ui.set_width(dialog.width());
        ui.spacing_mut().item_spacing.y = theme::GAP;
        ui.heading(dialog.title());
        dialog.show(ui, session)
    });
    // egui centres a dialog by its size in the frame before.
    let (id, size) = (Id::new("dialog size"), modal.response.rect.size().round());
    if ctx.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, size), size)) != size {
        ctx.request_repaint();
    }
    let escaped = !modal.any_popup_open && ctx.input(|input| input.key_pressed(Key::Escape));
    if modal.inner == Flow::Stay && !escaped {
        session.dialogs.insert(depth.min(session.dialogs.len()), dialog);
    } else {
        ctx.request_repaint();
    }
}

/// The answer to a dialog.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// The main button, or Enter.
    Main,
    /// The other button at this index.
    Other(usize),
}

/// A dialog's last row.
pub fn buttons(ui: &mut Ui, main: &str, enabled: bool, others: &[&str]) -> Option<Choice> {
    ui.add_space(theme::GAP);
    let size = egui::vec2(ui.available_width(), theme::ROW + 4.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = egui::vec2(12.0, 4.0);
        let accepted = widgets::primary_button(ui, enabled, main).clicked();
        let other = others.iter().enumerate().filter(|(_, label)| ui.button(**label).clicked()).last();
        let entered = enabled && ui.input(|input| input.key_pressed(Key::Enter));
        other.map(|(index, _)| Choice::Other(index)).or((accepted || entered).then_some(Choice::Main))
    });
    row.inner
}

/// A dialog's one text field. It has the keyboard, and its text starts out selected.
pub fn text_field(ui: &mut Ui, text: &mut String, name: &str, width: f32) -> egui::Response {
    let mut output = egui::TextEdit::singleline(text).desired_width(width).margin(4.0).show(ui);
    let response = output.response.response.clone();
    if ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
        output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), response.id);
    }
    widgets::named(response, name)
}
