//! Group searches, and the hiding places that one guard means to check.

use eframe::egui::{Rect, Stroke, StrokeKind, Vec2 as Points};
use glam::Vec3;

use super::{Overlay, Scene};
use crate::editor::ui::theme;

pub(super) fn draw(scene: &Scene) {
    if !scene.shows(Overlay::Searches) {
        return;
    }
    let (canvas, palette) = (&scene.canvas, scene.canvas.palette);
    let flat = |point: [f32; 3]| Vec3::from(point).truncate();
    for search in scene.moment.world().searches() {
        canvas.dashed_ring(flat(search.centre()), search.radius(), palette.hunting.gamma_multiply(0.7));
        let side = (canvas.span(search.cell_size()) - 2.0).max(1.0);
        for cell in search.cells() {
            let square = Rect::from_center_size(canvas.at(flat(cell.centre)), Points::splat(side));
            // The shapes differ as well as the colours, for those who cannot tell red from green.
            if cell.searched {
                canvas.painter.rect_filled(square, 2.0, palette.good.gamma_multiply(0.1));
                canvas.painter.circle_filled(
                    square.center(),
                    (side * 0.09).min(3.0),
                    palette.good.gamma_multiply(0.8),
                );
            } else {
                canvas.painter.rect(
                    square,
                    2.0,
                    palette.error.gamma_multiply(0.17),
                    Stroke::new(1.0, palette.error.gamma_multiply(0.4)),
                    StrokeKind::Inside,
                );
            }
            if let Some(guard) = scene.guards.iter().find(|guard| Some(guard.body.id()) == cell.claimed_by) {
                canvas.arrow(guard.body.position(), flat(cell.place), palette.hunting);
            }
        }
    }
    for guard in scene.guards.iter().filter(|guard| scene.in_detail(guard)) {
        for (order, spot) in guard.mind.spots().enumerate() {
            canvas.painter.circle(
                canvas.at(flat(spot)),
                8.0,
                palette.canvas,
                Stroke::new(1.5, palette.hunting),
            );
            canvas.text(flat(spot), &(order + 1).to_string(), theme::SMALL, palette.hunting);
        }
    }
}
