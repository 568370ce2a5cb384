use eframe::egui::{Painter, Rect, Stroke, pos2, remap_clamp};
use lookout_runtime::def::Curve;

use super::{axis::span_of, handles};
use crate::editor::ui::theme::Palette;

/// About one sample for every six points of a card's width. The curve's own corners are added to them.
const SAMPLES: usize = 17;

/// A small picture of a curve, with a dot where its input is now.
pub fn thumbnail(painter: &Painter, rect: Rect, curve: &Curve, live_x: Option<f32>, palette: &Palette) {
    painter.rect_filled(rect, 0.0, palette.canvas);
    let [left, right] = handles::reach(curve);
    let across = span_of([0.0, left, right]);
    let line = handles::trace(curve, across, SAMPLES);
    let up = span_of(line.iter().map(|[_, y]| *y).chain([0.0]));
    let inner = rect.shrink(4.0);
    let place = |[x, y]: [f32; 2]| {
        pos2(
            remap_clamp(x, across[0]..=across[1], inner.left()..=inner.right()),
            remap_clamp(y, up[0]..=up[1], inner.bottom()..=inner.top()),
        )
    };
    painter.hline(inner.x_range(), place([0.0, 0.0]).y, Stroke::new(1.0, palette.line));
    painter.line(line.into_iter().map(place).collect(), Stroke::new(1.5, palette.accent));
    if let Some(x) = live_x {
        painter.circle(place([x, curve.at(x)]), 3.0, palette.target, Stroke::new(1.0, palette.canvas));
    }
}
