//! A wire or an arrow as it is drawn, and the labels on it.

use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use egui_phosphor::regular as icon;
use lookout_schema::Path;

use super::{End, Ink, card::marks};
use crate::editor::{
    features::graph::subject::Subject,
    ui::theme::{CARD_SIGN, CARD_TEXT},
};

const LINE: f32 = 13.0;
const PAD: Vec2 = vec2(5.0, 2.0);
/// The side of a label that is only a glyph.
const GLYPH: f32 = 18.0;
/// How far a note is set in, past its glyph.
const NOTE_INDENT: f32 = 14.0;
const NOTE_WIDTH: f32 = 152.0;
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
    /// The cards that it concerns. While only others are selected, it is dimmed.
    pub cards: Vec<Path>,
}

/// What a label says.
pub struct Caption {
    /// What stands before the words, such as its place in the order.
    pub lead: String,
    /// What stands for it all where there is no room.
    pub glyph: &'static str,
    /// Of the lead and the glyph.
    pub colour: Color32,
    pub text: String,
    /// Lesser lines under the text, each after a glyph.
    pub notes: Vec<(&'static str, String)>,
}

/// One line of a label.
#[derive(Clone)]
pub struct Line {
    pub text: String,
    /// For a line of a note, the glyph before it, which is empty after the first.
    note: Option<&'static str>,
}

/// A label on an arrow.
#[derive(Clone)]
pub struct Tag {
    pub key: Path,
    lead: String,
    glyph: &'static str,
    colour: Color32,
    pub lines: Vec<Line>,
    /// Whether it has shrunk to its glyph.
    pub is_glyph: bool,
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
    /// The point of the line that is nearest to `point`.
    pub fn nearest(&self, point: Pos2) -> Option<Pos2> {
        let on_segment = |pair: &[Pos2]| {
            let along = pair[1] - pair[0];
            let share = ((point - pair[0]).dot(along) / along.length_sq().max(f32::EPSILON)).clamp(0.0, 1.0);
            pair[0] + along * share
        };
        let points = self.points.windows(2).map(on_segment);
        points.min_by(|a, b| a.distance_sq(point).total_cmp(&b.distance_sq(point)))
    }

    /// The way that the line runs from one of its ends.
    pub fn direction_from(&self, end: End) -> Vec2 {
        match (end, &self.points[..]) {
            (End::Head, [.., next, last]) | (End::Tail, [last, next, ..]) => (*next - *last).normalized(),
            (End::Head | End::Tail, _) => Vec2::ZERO,
        }
    }

    pub fn bounds(&self) -> Rect {
        self.tags.iter().fold(Rect::from_points(&self.points), |bounds, tag| bounds.union(tag.rect))
    }

    pub(super) fn paint(&self, ink: &Ink, selected: bool, hovered: bool) {
        let palette = ink.palette;
        let mut stroke = match self.colour {
            _ if selected => Stroke::new(2.5, palette.accent),
            _ if hovered => Stroke::new(2.0, palette.strong),
            Some(colour) => Stroke::new(2.0, colour),
            None => Stroke::new(1.3, palette.weak),
        };
        stroke.width = ink.at_least(stroke.width, 0.75 * stroke.width);
        // A label that has moved aside is tied to its line.
        for centre in self.tags.iter().filter(|tag| tag.is_glyph).map(|tag| tag.rect.center()).take(1) {
            let tie = [centre, self.nearest(centre).unwrap_or(centre)];
            ink.painter.line_segment(tie, Stroke::new(stroke.width / 2.0, stroke.color));
        }
        let (mut points, head) = (self.points.clone(), ink.at_least(ARROWHEAD, 6.0));
        if let Some(tip) = points.last().copied().filter(|_| self.arrow) {
            // A dot says where it starts, as against a card that it only passes.
            ink.painter.circle_filled(self.points[0], head * 0.36, stroke.color);
            // The line stops where the head begins, which keeps the point sharp.
            while points.pop_if(|point| point.distance(tip) < head).is_some() {}
            let back = points.last().map_or(Vec2::ZERO, |from| (*from - tip).normalized() * head);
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

/// A line may not break after a number.
fn with_units_attached(text: &str) -> String {
    let after = |word: &str| if word.ends_with(|it: char| it.is_ascii_digit()) { '\u{a0}' } else { ' ' };
    String::from_iter(text.split(' ').flat_map(|word| word.chars().chain([after(word)])))
        .trim_end()
        .to_owned()
}

impl Tag {
    pub fn new(key: Path, caption: Caption, width: f32, ink: &Ink) -> Self {
        let Caption { lead, glyph, colour, text, notes } = caption;
        // A long sentence grows wider before it grows taller.
        let width = width.max(ink.width(&text, &CARD_TEXT) / 2.5).min(2.0 * width);
        let wrapped = ink.lines(&with_units_attached(&text), &CARD_TEXT, width, 4).into_iter();
        let mut lines: Vec<_> = wrapped.map(|text| Line { text, note: None }).collect();
        for (glyph, note) in notes {
            let glyphs = std::iter::once(glyph).chain(std::iter::repeat(""));
            let wrapped = ink.lines(&note, &CARD_TEXT, width.max(NOTE_WIDTH), 3).into_iter().zip(glyphs);
            lines.extend(wrapped.map(|(text, glyph)| Line { text, note: Some(glyph) }));
        }
        let indent = |line: &Line| if line.note.is_some() { NOTE_INDENT } else { Self::gutter(&lead, ink) };
        let widest =
            lines.iter().map(|line| indent(line) + ink.width(&line.text, &CARD_TEXT)).fold(0.0, f32::max);
        let size = vec2(widest, LINE * lines.len() as f32) + 2.0 * PAD;
        Self {
            key,
            lead,
            glyph,
            colour,
            lines,
            is_glyph: false,
            name: text,
            tip: String::new(),
            rect: Rect::from_min_size(Pos2::ZERO, size.ceil()),
            holds: None,
            progress: None,
            lit: None,
        }
    }

    pub fn glyph_size(ink: &Ink) -> f32 {
        GLYPH * ink.enlargement()
    }

    fn gutter(lead: &str, ink: &Ink) -> f32 {
        if lead.is_empty() { 0.0 } else { ink.width(lead, &CARD_TEXT) + 4.0 }
    }

    fn paint_words(&self, ink: &Ink) {
        let write = |at, text: &str, colour| ink.text(at, Align2::LEFT_CENTER, text, &CARD_TEXT, colour);
        let mut at = self.rect.min + PAD + vec2(0.0, LINE / 2.0);
        write(at, &self.lead, self.colour);
        for line in &self.lines {
            match line.note {
                Some(glyph) => {
                    write(at, glyph, ink.palette.weak);
                    write(at + vec2(NOTE_INDENT, 0.0), &line.text, ink.palette.weak)
                }
                None => write(at + vec2(Self::gutter(&self.lead, ink), 0.0), &line.text, ink.palette.text),
            };
            at.y += LINE;
        }
    }

    pub(super) fn paint(&self, ink: &Ink, subject: &Subject, selected: bool, hovered: bool) {
        let (palette, rect) = (ink.palette, self.rect);
        let fill = self.lit.map_or(palette.panel, |colour| palette.panel.lerp_to_gamma(colour, 0.25));
        // The fill stays solid on a dimmed label, or its line would show through the words.
        let mut solid = ink.painter.clone();
        solid.set_opacity(1.0);
        solid.rect_filled(rect, 4.0, if hovered { palette.field } else { fill });
        if let Some(share) = self.progress {
            let done = rect.with_max_x(rect.left() + rect.width() * share);
            ink.painter.rect_filled(done, 4.0, palette.good.gamma_multiply(0.3));
        }
        let outline = match (selected, self.lit, self.holds) {
            (true, ..) => Stroke::new(ink.at_least(2.0, 2.0), palette.accent),
            (_, Some(colour), _) => Stroke::new(1.0, colour),
            (_, _, Some(_)) => Stroke::new(1.0, palette.weak),
            _ => Stroke::new(1.0, palette.line),
        };
        ink.painter.rect_stroke(rect, 4.0, outline, StrokeKind::Middle);
        if self.is_glyph {
            let font = FontId::proportional(0.8 * rect.height());
            ink.text(rect.center(), Align2::CENTER_CENTER, self.glyph, &font, self.colour);
        } else {
            self.paint_words(ink);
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
