//! A level map on the floor, and its legend in a corner.

use eframe::egui::{Align, Frame, Layout, Rect, Response, RichText, Ui, UiBuilder, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::Scene;
use crate::editor::{
    session::Session,
    ui::{
        level_view::{View, heat_map},
        theme, widgets,
    },
};

const OPACITY: f32 = 0.7;
const ABOVE_SCALE_BAR: f32 = 26.0;
const LEGEND_SIZE: Vec2 = vec2(228.0, 84.0);

/// Returns whether there is one.
pub fn draw(scene: &Scene) -> bool {
    let Some((painted, _)) = scene.session.level_map.shown() else { return false };
    let (canvas, area) = (&scene.canvas, painted.map.grid.area());
    painted.paint(&canvas.painter, Rect::from_two_pos(canvas.at(area.min), canvas.at(area.max)), OPACITY);
    true
}

/// It also reads out the cell under the pointer.
pub fn legend(ui: &mut Ui, level: &Response, view: View, session: &Session) {
    let Some((painted, stance)) = session.level_map.shown() else { return };
    let (scale, palette) = (painted.scale, theme::of(ui));
    let reading = match level.hover_pos().and_then(|pointer| painted.map.at(view.to_ground(pointer))) {
        Some(spot) => RichText::new(format!("Here: {}", scale.reading(spot))).color(palette.strong),
        None => RichText::new(format!("No colour: {}", scale.safe())).weak(),
    };
    let corner = level.rect.right_bottom() - vec2(theme::GAP, ABOVE_SCALE_BAR);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(Rect::from_min_max(corner - LEGEND_SIZE, corner)));
    let frame = Frame::new().fill(palette.panel.gamma_multiply(0.92)).corner_radius(theme::RADIUS);
    frame.inner_margin(theme::GAP).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.small(scale.title(stance));
        heat_map::legend(ui, scale, ui.available_width());
        ui.horizontal(|ui| {
            ui.label(reading.small());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::icon_button(ui, icon::X, "Hide the map").clicked() {
                    session.queue(|session| session.level_map.kind = None);
                    ui.ctx().request_repaint();
                }
            });
        });
    });
}
