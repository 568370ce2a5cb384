//! The switch between workspaces.

use eframe::egui::{Button, Frame, RichText, Ui, vec2};

use crate::editor::{
    session::{Session, Workspace, command::run_by},
    shell::commands,
    ui::theme,
};

/// In a narrower window than this, only the open workspace shows its name.
const ROOM_FOR_NAMES: f32 = 1100.0;

pub fn show(ui: &mut Ui, session: &Session) {
    let (palette, is_wide) = (theme::of(ui), ui.ctx().content_rect().width() >= ROOM_FOR_NAMES);
    Frame::new().fill(palette.recess).corner_radius(theme::RADIUS + 2.0).inner_margin(2).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 9.0;
        for (workspace, command) in Workspace::ALL.into_iter().zip(commands::WORKSPACES) {
            let (is_open, glyph) = (workspace == session.workspace(), workspace.glyph());
            let text =
                if is_wide || is_open { format!("{glyph} {}", workspace.title()) } else { glyph.into() };
            let text = RichText::new(text).color(if is_open { palette.strong } else { palette.weak });
            run_by(
                ui,
                session,
                command,
                Button::selectable(is_open, text).min_size(vec2(0.0, theme::ROW - 2.0)),
            );
        }
    });
}
