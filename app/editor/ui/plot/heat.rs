//! A grid of values as colours, and the legend that reads them.

use eframe::egui::{Align2, Mesh, Painter, Rect, Ui, lerp, pos2, remap, vec2};

use super::axis::{rounded, span_of, spread};
use crate::editor::ui::theme;

pub const LEGEND_WIDTH: f32 = 46.0;
const SIDE: usize = 49;

pub struct Heat {
    /// Row by row from the bottom.
    values: Vec<f32>,
    span: [f32; 2],
}

impl Heat {
    pub fn sample([across, up]: [[f32; 2]; 2], value: impl Fn(f32, f32) -> f32) -> Self {
        let places = spread(up, SIDE).flat_map(|y| spread(across, SIDE).map(move |x| (x, y)));
        let values: Vec<_> = places.map(|(x, y)| value(x, y)).collect();
        Self { span: span_of(values.iter().copied().chain([0.0])), values }
    }

    /// The one value that it has everywhere, if it never changes.
    pub fn level(&self) -> Option<f32> {
        self.values.first().copied().filter(|first| self.values.iter().all(|value| value == first))
    }

    pub fn paint(&self, painter: &Painter, rect: Rect) {
        let shares = self.values.iter().map(|value| remap(*value, self.span[0]..=self.span[1], 0.0..=1.0));
        painter.add(shaded(rect, SIDE, &shares.collect::<Vec<_>>()));
    }

    /// Draws its legend to the right of `plot`.
    pub fn legend(&self, ui: &Ui, plot: Rect) {
        legend(ui, plot, self.span);
    }
}

/// The scale from one end of `span` to the other, to the right of `plot`.
pub fn legend(ui: &Ui, plot: Rect, span: [f32; 2]) {
    let bar = Rect::from_min_size(plot.right_top() + vec2(theme::GAP, 0.0), vec2(8.0, plot.height()));
    let shares: Vec<_> = spread([0.0, 1.0], SIDE).flat_map(|share| [share; 2]).collect();
    ui.painter().add(shaded(bar, 2, &shares));
    for (share, align) in [(0.0, Align2::LEFT_BOTTOM), (0.5, Align2::LEFT_CENTER), (1.0, Align2::LEFT_TOP)] {
        let value = lerp(span[0]..=span[1], share);
        let text = rounded(value, if value.abs() < 10.0 { 2 } else { 0 }).to_string();
        let at = pos2(bar.right() + 3.0, lerp(bar.bottom()..=bar.top(), share));
        ui.painter().text(at, align, text, theme::SMALL, theme::of(ui).weak);
    }
}

/// Fills `rect` from shares of the scale, given row by row from the bottom.
fn shaded(rect: Rect, columns: usize, shares: &[f32]) -> Mesh {
    let (mut mesh, rows) = (Mesh::default(), shares.len() / columns);
    for (index, share) in shares.iter().enumerate() {
        let (column, row) = (index % columns, index / columns);
        let at = vec2(column as f32 / (columns - 1) as f32, 1.0 - row as f32 / (rows - 1) as f32);
        mesh.colored_vertex(rect.lerp_inside(at), theme::heat(*share));
        if column > 0 && row > 0 {
            let (here, below) = (index as u32, (index - columns) as u32);
            mesh.add_triangle(here, here - 1, below);
            mesh.add_triangle(below, below - 1, here - 1);
        }
    }
    mesh
}
