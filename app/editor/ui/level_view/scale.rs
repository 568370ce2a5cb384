//! How large things are on screen.

use eframe::egui::{Align2, Stroke, pos2, vec2};

use super::Canvas;
use crate::editor::ui::theme;

/// The smallest round length, in metres, that takes at least `points` on screen.
pub fn round_length(canvas: &Canvas, points: f32) -> f32 {
    let lengths = [0.1, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 500.0];
    lengths.into_iter().find(|metres| canvas.span(*metres) >= points).unwrap_or(1000.0)
}

pub fn scale_bar(canvas: &Canvas) {
    let metres = round_length(canvas, 48.0);
    let right = canvas.view.rect.right_bottom() - vec2(12.0, 10.0);
    let (left, stroke) = (right - vec2(canvas.span(metres), 0.0), Stroke::new(1.0, canvas.palette.weak));
    canvas.painter.line(vec![left - vec2(0.0, 4.0), left, right, right - vec2(0.0, 4.0)], stroke);
    canvas.painter.text(
        pos2((left.x + right.x) / 2.0, left.y - 2.0),
        Align2::CENTER_BOTTOM,
        format!("{metres} m"),
        theme::SMALL,
        canvas.palette.weak,
    );
}
