//! Questions that stop the editor until they are answered. They are drawn in egui, so they work on any desktop.

mod confirm;
mod naming;
pub mod path;
mod recovered;

pub use confirm::{Deletion, file_list};
use eframe::egui::{self, Id, Key, Modal};
pub use naming::Naming;
pub use path::PathPrompt;
pub use recovered::Recovered;

use crate::editor::{
    session::{Flow, Session},
    ui::theme,
};

pub fn show(ctx: &egui::Context, session: &mut Session) {
    let conflict = session.project.conflicts().next().cloned();
    let Some(mut dialog) =
        session.window.dialogs.pop().or_else(|| Some(Box::new(confirm::Conflict(conflict?))))
    else {
        return;
    };
    let depth = session.window.dialogs.len();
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
        session.window.dialogs.insert(depth.min(session.window.dialogs.len()), dialog);
    } else {
        ctx.request_repaint();
    }
}
