//! Titled frames. One surrounds the cards that name it in their `frame` setting, wherever they stand.

use eframe::egui::{Align2, Rect, Stroke, StrokeKind, vec2};
use lookout_schema::{Name, Node, Path};

use super::{Card, Ink};
use crate::editor::{features::graph::subject::Subject, ui::theme};

const MARGIN: f32 = 18.0;
const TITLE_HEIGHT: f32 = 24.0;

pub struct Frame {
    pub title: String,
    pub members: Vec<Path>,
    pub rect: Rect,
    /// Where its title is, which is also its handle.
    pub tab: Rect,
}

/// Where a card names its frame.
pub fn setting_of(card: &Path) -> Path {
    card.key("frame")
}

pub fn can_be_framed(subject: &Subject, card: &Path) -> bool {
    subject.sheet.values.at(&setting_of(card)).is_some()
}

pub fn title_of<'a>(subject: &'a Subject, card: &Path) -> Option<&'a str> {
    subject.sheet.values.at(&setting_of(card)).and_then(Node::text)
}

/// The edits that put these cards in the frame with this title, or in none.
pub fn assignments(subject: &Subject, cards: &[Path], title: Option<&str>) -> Vec<(Path, Node)> {
    let value = lookout_schema::Described::to_node(&title.map(Name::from));
    let framed = cards.iter().filter(|card| can_be_framed(subject, card));
    framed.map(|card| (setting_of(card), value.clone())).collect()
}

pub fn around<'a>(subject: &Subject, cards: impl IntoIterator<Item = &'a Card>, ink: &Ink) -> Vec<Frame> {
    let mut frames: Vec<Frame> = Vec::new();
    for card in cards {
        let Some(title) = title_of(subject, &card.key) else { continue };
        match frames.iter_mut().find(|frame| frame.title == title) {
            Some(frame) => {
                frame.members.push(card.key.clone());
                frame.rect |= card.rect();
            }
            None => frames.push(Frame {
                title: title.to_owned(),
                members: vec![card.key.clone()],
                rect: card.rect(),
                tab: Rect::NOTHING,
            }),
        }
    }
    let scale = ink.enlargement();
    for frame in &mut frames {
        frame.rect = frame.rect.expand(MARGIN);
        frame.rect.min.y -= TITLE_HEIGHT * scale - MARGIN / 2.0;
        let width = (ink.width(&frame.title, &theme::CARD_TITLE) + 16.0) * scale;
        frame.tab =
            Rect::from_min_size(frame.rect.min, vec2(width.min(frame.rect.width()), TITLE_HEIGHT * scale));
    }
    frames
}

impl Frame {
    pub(super) fn paint(&self, ink: &Ink, highlighted: bool) {
        let (palette, scale) = (ink.palette, ink.enlargement());
        let line = if highlighted { palette.accent } else { palette.line.lerp_to_gamma(palette.weak, 0.35) };
        let (fill, radius) = (palette.squad.gamma_multiply(0.08), 2.0 * theme::RADIUS);
        ink.painter.rect(self.rect, radius, fill, Stroke::new(scale, line), StrokeKind::Inside);
        let mut font = theme::CARD_TITLE;
        font.size *= scale;
        let title = ink.fitted(&self.title, &font, self.tab.width() - 10.0 * scale);
        let at = self.tab.left_center() + vec2(8.0 * scale, 0.0);
        ink.text(at, Align2::LEFT_CENTER, &title, &font, palette.strong);
    }
}
