//! How the places of hide and seek are marked: a dot where he is found, and a diamond where he gets away.

use eframe::egui::{Painter, Pos2, Shape, Stroke, vec2};
use lookout_sim::analysis::HideAndSeek;

use super::map_image::{MapKind, Scale};
use crate::editor::ui::theme::Palette;

/// The radius of a mark, in points.
pub const RADIUS: f32 = 6.5;

/// The sooner he is found, the brighter.
pub fn scale(game: &HideAndSeek) -> Scale {
    Scale { kind: MapKind::Detection, most: game.rules.within }
}

pub fn paint(painter: &Painter, at: Pos2, found: Option<f32>, scale: Scale, palette: &Palette) {
    let rim = Stroke::new(1.0, palette.strong);
    match found {
        Some(seconds) => _ = painter.circle(at, RADIUS - 1.5, scale.colour(seconds), rim),
        None => {
            let corners = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
            let corners = corners.map(|(x, y)| at + vec2(x, y) * (RADIUS + 0.5));
            painter.add(Shape::convex_polygon(corners.into(), palette.error, rim));
        }
    }
}
