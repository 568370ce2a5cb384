//! Labels near their owners. One with no room for its words shrinks to a glyph, and then goes.

mod placement;

use std::{collections::BTreeMap, sync::Arc};

use eframe::egui::{Align2, Color32, Galley, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use lookout_sim::heading;

use self::placement::{Room, Slot};
use crate::editor::ui::{
    level_view::Canvas,
    theme::{self, Badge},
};

const PADDING: Vec2 = vec2(5.0, 2.0);
const METER_HEIGHT: f32 = 4.0;
const GLYPH_SIZE: f32 = 16.0;

/// Earlier ones get the better places.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Selected,
    Target,
    Alert,
    Calm,
    Note,
    Aside,
}

pub struct Label {
    /// The same from frame to frame.
    pub key: String,
    pub owner: Pos2,
    pub text: Option<Arc<Galley>>,
    /// What stands in for the text.
    pub glyph: Option<Badge>,
    pub fill: Color32,
    pub outline: Color32,
    /// A bar under the text or a ring round the glyph: how full, and its colour.
    pub meter: Option<(f32, Color32)>,
    pub rank: Rank,
}

/// Where each label was in the last frame, and whether it was a glyph.
#[derive(Default)]
pub struct LabelPlaces(BTreeMap<String, (Slot, bool)>);

/// The labels of one frame.
pub struct Labels {
    queued: Vec<Label>,
    room: Room,
    last: LabelPlaces,
}

impl Label {
    pub fn plain(canvas: &Canvas, key: String, owner: Pos2, text: &str, colour: Color32, rank: Rank) -> Self {
        let text = Some(canvas.painter.layout(text.to_owned(), theme::SMALL, colour, 220.0));
        let (fill, outline) = (canvas.palette.canvas.gamma_multiply(0.85), Color32::TRANSPARENT);
        Self { key, owner, text, glyph: None, fill, outline, meter: None, rank }
    }

    /// Keeps its words only if there is room for them.
    pub fn only_if(self, has_room: bool) -> Self {
        Self { text: self.text.filter(|_| has_room), ..self }
    }

    fn draw_text(&self, canvas: &Canvas, rect: Rect, text: Arc<Galley>) {
        let painter = &canvas.painter;
        painter.rect(rect, theme::RADIUS, self.fill, Stroke::new(1.0, self.outline), StrokeKind::Inside);
        painter.galley(rect.min + PADDING, text, canvas.palette.text);
        let Some((share, colour)) = self.meter else { return };
        let track = Rect::from_min_max(
            rect.left_bottom() + vec2(PADDING.x, -METER_HEIGHT - 2.0),
            rect.max - vec2(PADDING.x, 3.0),
        );
        painter.rect_filled(track, 1.5, canvas.palette.line);
        painter.rect_filled(track.with_max_x(track.left() + track.width() * share), 1.5, colour);
    }

    fn draw_glyph(&self, canvas: &Canvas, at: Pos2, badge: Badge) {
        let (painter, radius) = (&canvas.painter, GLYPH_SIZE / 2.0);
        painter.circle_filled(at, radius, self.fill);
        painter.text(at, Align2::CENTER_CENTER, badge.glyph, theme::SMALL, badge.colour);
        let Some((share, colour)) = self.meter.filter(|(share, _)| *share > 0.0) else { return };
        let arc =
            (0..=20u8).map(|step| heading(360.0 * share * f32::from(step) / 20.0 - 90.0) * (radius - 0.5));
        painter.line(arc.map(|offset| at + vec2(offset.x, offset.y)).collect(), Stroke::new(1.5, colour));
    }
}

impl Labels {
    pub fn new(canvas: &Canvas, marker_radius: f32, last: LabelPlaces) -> Self {
        Self { queued: Vec::new(), room: Room::new(canvas.view.rect, 1.25 * marker_radius + 3.0), last }
    }

    pub fn keep_clear(&mut self, rect: Rect) {
        self.room.take(rect);
    }

    pub fn keep_off_actor(&mut self, at: Pos2) {
        self.room.add_actor(at);
    }

    pub fn add(&mut self, label: Label) {
        self.queued.push(label);
    }

    pub fn was_glyph(&self, key: &str) -> bool {
        self.last.0.get(key).is_some_and(|(_, was_glyph)| *was_glyph)
    }

    pub fn finish(mut self, canvas: &Canvas) -> LabelPlaces {
        self.queued.sort_by_key(|label| label.rank);
        let (mut places, mut placed) = (LabelPlaces::default(), Vec::new());
        for label in self.queued.iter().filter(|label| canvas.view.rect.contains(label.owner)) {
            let last =
                |as_glyph: bool| self.last.0.get(&label.key).filter(|it| it.1 == as_glyph).map(|it| it.0);
            let whole = label.text.as_ref().and_then(|text| {
                let meter = vec2(0.0, if label.meter.is_some() { METER_HEIGHT } else { 0.0 });
                // Words far from a guard could be taken for another's, and its glyph does better.
                let rings =
                    if label.glyph.is_some() && label.rank != Rank::Selected { 1 } else { usize::MAX };
                self.room.place(label.owner, text.size() + 2.0 * PADDING + meter, rings, last(false))
            });
            let shrunk = || {
                label.glyph.and_then(|_| self.room.place(label.owner, Vec2::splat(GLYPH_SIZE), 1, last(true)))
            };
            let Some((slot, rect)) = whole.or_else(shrunk) else { continue };
            if slot.is_far() {
                let (end, stroke) = (rect.clamp(label.owner), Stroke::new(1.0, canvas.palette.weak));
                let start = label.owner + (end - label.owner).normalized() * GLYPH_SIZE / 2.0;
                canvas.painter.line_segment([start, end], stroke);
            }
            places.0.insert(label.key.clone(), (slot, whole.is_none()));
            placed.push((label, rect, label.text.clone().filter(|_| whole.is_some())));
        }
        // After all the lines, so that none strikes a label through.
        for (label, rect, text) in placed {
            if let Some(text) = text {
                label.draw_text(canvas, rect, text);
            } else if let Some(badge) = label.glyph {
                label.draw_glyph(canvas, rect.center(), badge);
            }
        }
        places
    }
}
