//! What the two dialogs share: a view that pans and zooms, and their layout.

use eframe::egui::{Key, Modifiers, Response, Sense, Ui, Vec2, vec2};

use crate::editor::ui::{
    level_view::{Camera, Canvas},
    theme, widgets,
};

/// The height that a dialog's title, notes and buttons need.
const CHROME: f32 = 250.0;

/// The room for a dialog's body in this window.
pub fn room(ctx: &eframe::egui::Context) -> Vec2 {
    (ctx.content_rect().size() - vec2(80.0, CHROME)).clamp(vec2(600.0, 240.0), theme::LARGE_DIALOG)
}

pub fn view(ui: &mut Ui, camera: &mut Camera, size: Vec2, name: &str) -> (Response, Canvas) {
    let (response, painter) = ui.allocate_painter(size, Sense::click_and_drag());
    painter.rect_filled(response.rect, theme::RADIUS, theme::of(ui).canvas);
    camera.navigate(ui, &response, response.dragged());
    let canvas = Canvas::new(painter, camera.view(response.rect), theme::of(ui));
    (widgets::named(response, name), canvas)
}

/// Shows fields in which Enter ends the typing and not the dialog.
pub fn fields(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let typing = ui.ctx().egui_wants_keyboard_input();
    contents(ui);
    if typing {
        ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    }
}
