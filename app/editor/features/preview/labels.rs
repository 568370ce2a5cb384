//! Places labels near their owners, so that none covers another or an actor.

use std::{collections::BTreeMap, sync::Arc};

use eframe::egui::{Color32, Galley, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use crate::editor::ui::{level_view::Canvas, theme};

const PADDING: Vec2 = vec2(5.0, 2.0);
const METER_HEIGHT: f32 = 4.0;
/// The gaps to try between an owner and its label, in points.
const DISTANCES: [f32; 5] = [13.0, 34.0, 56.0, 80.0, 110.0];
/// Beyond the last of them, with room for a margin.
const FURTHEST: Vec2 = Vec2::splat(DISTANCES[4] + 5.0);
const DIRECTIONS: [Vec2; 8] = [
    vec2(0.0, -1.0),
    vec2(0.0, 1.0),
    vec2(1.0, 0.0),
    vec2(-1.0, 0.0),
    vec2(1.0, -1.0),
    vec2(-1.0, -1.0),
    vec2(1.0, 1.0),
    vec2(-1.0, 1.0),
];

pub struct Label {
    /// The same from frame to frame.
    pub key: String,
    pub owner: Pos2,
    pub text: Arc<Galley>,
    pub fill: Color32,
    pub outline: Color32,
    /// A bar along the bottom: how full, and its colour.
    pub meter: Option<(f32, Color32)>,
    /// Lower ranks get the better places.
    pub rank: u8,
}

#[derive(Default)]
pub struct Labels {
    queued: Vec<Label>,
    taken: Vec<Rect>,
    /// Where each label was last frame. It stays there while it can, so that labels do not hop about.
    slots: BTreeMap<String, usize>,
}

impl Label {
    pub fn plain(canvas: &Canvas, key: String, owner: Pos2, text: &str, colour: Color32, rank: u8) -> Self {
        let text = canvas.painter.layout(text.to_owned(), theme::SMALL, colour, 220.0);
        Self {
            key,
            owner,
            text,
            fill: canvas.palette.canvas.gamma_multiply(0.8),
            outline: Color32::TRANSPARENT,
            meter: None,
            rank,
        }
    }

    fn rect(&self, slot: usize) -> Rect {
        let size = self.text.size()
            + 2.0 * PADDING
            + vec2(0.0, if self.meter.is_some() { METER_HEIGHT } else { 0.0 });
        let (direction, distance) = (DIRECTIONS[slot % DIRECTIONS.len()], DISTANCES[slot / DIRECTIONS.len()]);
        Rect::from_center_size(
            (self.owner + direction.normalized() * distance + direction * size / 2.0).round(),
            size,
        )
    }
}

impl Labels {
    pub fn begin(&mut self, canvas: &Canvas) {
        self.taken.clear();
        // The scale bar.
        self.keep_clear(Rect::from_min_max(canvas.view.rect.max - vec2(130.0, 28.0), canvas.view.rect.max));
    }

    pub fn keep_clear(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    pub fn add(&mut self, label: Label) {
        self.queued.push(label);
    }

    /// A label with no room anywhere near is left out.
    pub fn finish(&mut self, canvas: &Canvas) {
        let previous = std::mem::take(&mut self.slots);
        self.queued.sort_by_key(|label| label.rank);
        let mut placed = Vec::new();
        for label in self.queued.drain(..).filter(|label| canvas.view.rect.contains(label.owner)) {
            let around = Rect::from_center_size(label.owner, 2.0 * (label.rect(0).size() + FURTHEST));
            let near: Vec<_> = self.taken.iter().filter(|taken| taken.intersects(around)).collect();
            let free = |slot: &usize, margin: f32| {
                let rect = label.rect(*slot);
                canvas.view.rect.contains_rect(rect)
                    && !near.iter().any(|taken| taken.intersects(rect.expand(margin)))
            };
            let home = Some(0).filter(|slot| free(slot, 3.0));
            let mut slots =
                previous.get(&label.key).copied().into_iter().chain(0..DISTANCES.len() * DIRECTIONS.len());
            let Some(slot) = home.or_else(|| slots.find(|slot| free(slot, 1.0))) else { continue };
            let rect = label.rect(slot);
            self.taken.push(rect);
            if slot >= DIRECTIONS.len() {
                canvas.painter.line_segment(
                    [label.owner, rect.clamp(label.owner)],
                    Stroke::new(1.0, canvas.palette.weak.gamma_multiply(0.5)),
                );
            }
            self.slots.insert(label.key.clone(), slot);
            placed.push((label, rect));
        }
        for (label, rect) in placed {
            canvas.painter.rect(
                rect,
                theme::RADIUS,
                label.fill,
                Stroke::new(1.0, label.outline),
                StrokeKind::Inside,
            );
            canvas.painter.galley(rect.min + PADDING, label.text, canvas.palette.text);
            if let Some((share, colour)) = label.meter {
                let track = Rect::from_min_max(
                    rect.left_bottom() + vec2(PADDING.x, -METER_HEIGHT - 2.0),
                    rect.max - vec2(PADDING.x, 3.0),
                );
                canvas.painter.rect_filled(track, 1.5, canvas.palette.line);
                canvas.painter.rect_filled(
                    track.with_max_x(track.left() + track.width() * share),
                    1.5,
                    colour,
                );
            }
        }
    }
}
