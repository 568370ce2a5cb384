//! A wire or an arrow as it is drawn, and the labels on it.

use eframe::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use egui_phosphor::regular as icon;
use lookout_schema::Path;

use super::{Ink, card::marks};
use crate::editor::{
    features::graph::subject::Subject,
    ui::theme::{CARD_SIGN, CARD_TEXT},
};

const LINE: f32 = 13.0;
const PAD: Vec2 = vec2(5.0, 2.0);
const ARROWHEAD: f32 = 9.0;
/// How far apart the dots on a flowing wire are, and how far they go in a second.
const DOTS: (f32, f32) = (18.0, 45.0);

#[derive(Clone, Default)]
pub struct Wire {
    /// What a click on it selects.
    pub key: Option<Path>,
    pub points: Vec<Pos2>,
    pub arrow: bool,
    /// Its colour, when it is not the usual one.
    pub colour: Option<Color32>,
    /// The playhead's time, while something flows along it.
    pub flow: Option<f32>,
    pub tags: Vec<Tag>,
}

/// A label on an arrow.
#[derive(Clone)]
pub struct Tag {
    pub key: Path,
    /// What stands before the words, such as its place in the order.
    pub lead: (String, Color32),
    pub lines: Vec<String>,
    pub name: String,
    pub tip: String,
    pub rect: Rect,
    /// Whether its condition holds at the playhead, if that matters now.
    pub holds: Option<bool>,
    /// How far along its timer is.
    pub progress: Option<f32>,
    pub lit: Option<Color32>,
}

impl Wire {
    pub fn distance(&self, point: Pos2) -> f32 {
        let to_segment = |pair: &[Pos2]| {
            let along = pair[1] - pair[0];
            let share = ((point - pair[0]).dot(along) / along.length_sq().max(f32::EPSILON)).clamp(0.0, 1.0);
            point.distance(pair[0] + along * share)
        };
        self.points.windows(2).map(to_segment).fold(f32::INFINITY, f32::min)
    }

    pub fn bounds(&self) -> Rect {
        self.tags.iter().fold(Rect::from_points(&self.points), |bounds, tag| bounds.union(tag.rect))
    }

    pub(super) fn paint(&self, ink: &Ink, selected: bool, hovered: bool) {
        let palette = ink.palette;
        let stroke = match self.colour {
            _ if selected => Stroke::new(2.5, palette.accent),
            _ if hovered => Stroke::new(2.0, palette.strong),
            Some(colour) => Stroke::new(2.0, colour),
            None => Stroke::new(1.3, palette.weak),
        };
        let mut points = self.points.clone();
        if let Some(tip) = points.last().copied().filter(|_| self.arrow) {
            // The line stops where the head begins, which keeps the point sharp.
            while points.pop_if(|point| point.distance(tip) < ARROWHEAD).is_some() {}
            let back = points.last().map_or(Vec2::ZERO, |from| (*from - tip).normalized() * ARROWHEAD);
            let (base, side) = (tip + back, back.rot90() * 0.5);
            points.push(base);
            ink.painter.add(Shape::convex_polygon(
                vec![tip, base + side, base - side],
                stroke.color,
                Stroke::NONE,
            ));
        }
        if let Some(seconds) = self.flow {
            let mut next = (seconds * DOTS.1).rem_euclid(DOTS.0);
            for pair in points.windows(2) {
                let length = pair[0].distance(pair[1]);
                while next < length {
                    ink.painter.circle_filled(pair[0].lerp(pair[1], next / length), 2.8, stroke.color);
                    next += DOTS.0;
                }
                next -= length;
            }
        }
        ink.line(&points, stroke);
    }
}

impl Tag {
    pub fn new(key: Path, lead: (String, Color32), text: &str, width: f32, ink: &Ink) -> Self {
        // A long sentence grows wider before it grows taller.
        let lines =
            ink.lines(text, &CARD_TEXT, width.max(ink.width(text, &CARD_TEXT) / 2.5).min(2.0 * width), 4);
        let widest = lines.iter().map(|line| ink.width(line, &CARD_TEXT)).fold(0.0, f32::max);
        let size = vec2(Self::gutter(&lead.0, ink) + widest, LINE * lines.len() as f32) + 2.0 * PAD;
        let rect = Rect::from_min_size(Pos2::ZERO, size.ceil());
        Self {
            key,
            lead,
            lines,
            name: text.to_owned(),
            tip: String::new(),
            rect,
            holds: None,
            progress: None,
            lit: None,
        }
    }

    fn gutter(lead: &str, ink: &Ink) -> f32 {
        if lead.is_empty() { 0.0 } else { ink.width(lead, &CARD_TEXT) + 4.0 }
    }

    pub(super) fn paint(&self, ink: &Ink, subject: &Subject, selected: bool, hovered: bool) {
        let (palette, rect) = (ink.palette, self.rect);
        let fill = self.lit.map_or(palette.panel, |colour| palette.panel.lerp_to_gamma(colour, 0.25));
        ink.painter.rect_filled(rect, 4.0, if hovered { palette.field } else { fill });
        if let Some(share) = self.progress {
            let done = rect.with_max_x(rect.left() + rect.width() * share);
            ink.painter.rect_filled(done, 4.0, palette.good.gamma_multiply(0.3));
        }
        let outline = match (selected, self.lit, self.holds) {
            (true, ..) => Stroke::new(2.0, palette.accent),
            (_, Some(colour), _) => Stroke::new(1.0, colour),
            (_, _, Some(_)) => Stroke::new(1.0, palette.weak),
            _ => Stroke::new(1.0, palette.line),
        };
        ink.painter.rect_stroke(rect, 4.0, outline, StrokeKind::Middle);
        let start = rect.min + PAD + vec2(0.0, LINE / 2.0);
        ink.text(start, Align2::LEFT_CENTER, &self.lead.0, &CARD_TEXT, self.lead.1);
        for (number, line) in self.lines.iter().enumerate().filter(|_| ink.is_legible()) {
            let at = start + vec2(Self::gutter(&self.lead.0, ink), LINE * number as f32);
            ink.text(at, Align2::LEFT_CENTER, line, &CARD_TEXT, palette.text);
        }
        if let Some(holds) = self.holds {
            let at = rect.right_top() + vec2(1.0, 4.0);
            // An empty ring, because a cross would look like a button that deletes.
            ink.painter.circle(at, 4.5, palette.panel, Stroke::new(1.0, palette.weak));
            if holds {
                ink.painter.circle_filled(at, 5.5, palette.good);
                ink.text(at, Align2::CENTER_CENTER, icon::CHECK, &CARD_SIGN, palette.on_colour);
            }
        }
        if self.key.0.len() == 3 {
            marks(ink, subject, &self.key, rect);
        }
    }
}
