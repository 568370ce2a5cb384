//! Text and lines for a canvas: measured at their natural size, and drawn to suit the zoom.

use eframe::egui::{self, Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, Ui, emath::TSTransform};

use crate::editor::ui::theme::{self, Palette};

/// In points on screen.
const SMALLEST_TEXT: f32 = 7.0;
/// A corner that stands out less than this is not drawn.
const UNSEEN_BEND: f32 = 0.1;

pub struct Ink {
    pub painter: egui::Painter,
    pub palette: &'static Palette,
    zoom: f32,
}

impl Ink {
    pub fn new(ui: &Ui, zoom: f32) -> Self {
        Self { painter: ui.painter().clone(), palette: theme::of(ui), zoom: (zoom * 50.0).round() / 50.0 }
    }

    /// Whether small text can be read at this zoom. If not, glyphs and titles stand in for it.
    pub fn is_legible(&self) -> bool {
        self.can_read(&theme::CARD_TEXT)
    }

    /// `size`, or more if that would be less than `least` points on screen.
    pub fn at_least(&self, size: f32, least: f32) -> f32 {
        size.max(least / self.zoom)
    }

    /// How much larger to make what must stay readable when zoomed out. It grows in steps, so that little moves.
    pub fn enlargement(&self) -> f32 {
        if self.is_legible() { 1.0 } else { (1.7 / self.zoom).ceil().min(6.0) / 2.0 }
    }

    pub fn can_read(&self, font: &FontId) -> bool {
        font.size * self.zoom >= SMALLEST_TEXT
    }

    /// The same, for what is not in focus.
    pub fn dimmed(&self) -> Self {
        let mut painter = self.painter.clone();
        painter.multiply_opacity(0.4);
        Self { painter, ..*self }
    }

    /// Leaves out the corners that make no difference at this zoom. A flat curve has dozens.
    pub fn line(&self, points: &[Pos2], stroke: Stroke) {
        let mut kept = Vec::from_iter(points.first().copied());
        for pair in points.get(1..).unwrap_or_default().windows(2) {
            let last = kept[kept.len() - 1];
            let (corner, chord) = (pair[0] - last, pair[1] - last);
            let off = corner.dot(chord.rot90()) * self.zoom;
            if off * off >= UNSEEN_BEND * UNSEEN_BEND * chord.length_sq() {
                kept.push(pair[0]);
            }
        }
        kept.extend(points.last());
        self.painter.add(Shape::line(kept, stroke));
    }

    pub fn width(&self, text: &str, font: &FontId) -> f32 {
        self.painter.layout_no_wrap(text.to_owned(), font.clone(), Color32::PLACEHOLDER).size().x
    }

    /// `text`, cut short if it is wider than `width`.
    pub fn fitted(&self, text: &str, font: &FontId, width: f32) -> String {
        let mut job =
            egui::text::LayoutJob::simple_singleline(text.to_owned(), font.clone(), Color32::PLACEHOLDER);
        job.wrap = egui::text::TextWrapping::truncate_at_width(width);
        self.painter.layout_job(job).rows.first().map(|row| row.text()).unwrap_or_default()
    }

    /// `text` broken into at most `most` lines.
    pub fn lines(&self, text: &str, font: &FontId, width: f32, most: usize) -> Vec<String> {
        let mut job =
            egui::text::LayoutJob::simple(text.to_owned(), font.clone(), Color32::PLACEHOLDER, width);
        job.wrap.max_rows = most;
        self.painter.layout_job(job).rows.iter().map(|row| row.text().trim_end().to_owned()).collect()
    }

    /// Glyphs are made at the size they will have on screen, because stretched ones blur.
    pub fn text(&self, at: Pos2, anchor: Align2, text: &str, font: &FontId, colour: Color32) -> Rect {
        let font = FontId::new(font.size * self.zoom, font.family.clone());
        let galley = self.painter.layout_no_wrap(text.to_owned(), font, colour);
        let rect = anchor.anchor_size(at, galley.size() / self.zoom);
        let mut shape = Shape::galley(Pos2::ZERO, galley, colour);
        shape.transform(TSTransform::new(rect.min.to_vec2(), 1.0 / self.zoom));
        self.painter.add(shape);
        rect
    }
}
