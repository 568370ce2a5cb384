//! Titled frames. One surrounds the cards that name it in their `frame` setting, or the states of a group.

use eframe::egui::{Align2, Color32, Pos2, Rect, Stroke, StrokeKind, vec2};
use lookout_schema::{Name, Node, Path};

use super::{Card, Ink};
use crate::editor::{
    features::graph::subject::{Subject, key_in, states},
    ui::theme,
};

const MARGIN: f32 = 18.0;
const TITLE_HEIGHT: f32 = 24.0;

pub struct Frame {
    pub title: String,
    pub members: Vec<Path>,
    pub rect: Rect,
    /// Where its title is, which is also its handle.
    pub tab: Rect,
    /// The group that it stands for, if any, and that group's colour.
    pub group: Option<(Name, Color32)>,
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
    let (cards, mut frames) = (Vec::from_iter(cards), Vec::<Frame>::new());
    for card in &cards {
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
                group: None,
            }),
        }
    }
    frames.iter_mut().for_each(|frame| frame.pad(ink));
    frames.extend(of_groups(subject, &cards, ink));
    frames
}

/// One for each unfolded group, the inner ones last.
fn of_groups(subject: &Subject, cards: &[&Card], ink: &Ink) -> Vec<Frame> {
    let machine = &subject.def.machine;
    let nesting =
        |card: &Card| key_in(&states(), &card.key).map(|key| machine.nesting(key)).unwrap_or_default();
    let nested: Vec<_> = cards.iter().filter(|card| !card.faded).map(|card| (nesting(card), *card)).collect();
    let mut groups = Vec::from_iter(
        nested.iter().filter(|(keys, _)| keys.last().is_some_and(|key| machine.states[*key].is_group())),
    );
    groups.sort_by_key(|(keys, _)| std::cmp::Reverse(keys.len()));
    let mut frames: Vec<Frame> = Vec::new();
    for (keys, card) in groups {
        let inside = nested.iter().filter(|(inner, _)| inner.starts_with(keys)).map(|(_, card)| *card);
        let (members, key): (Vec<_>, _) =
            (inside.clone().map(|card| card.key.clone()).collect(), keys[keys.len() - 1]);
        let inner = frames.iter().filter(|frame| frame.members.iter().all(|it| members.contains(it)));
        let rect =
            inside.map(Card::rect).chain(inner.map(|frame| frame.rect)).fold(Rect::NOTHING, Rect::union);
        if members.len() > 1 {
            let group = Some((key.clone(), card.badge.colour));
            let mut frame = Frame { title: card.title.clone(), members, rect, tab: Rect::NOTHING, group };
            frame.pad(ink);
            frames.insert(0, frame);
        }
    }
    frames
}

/// The innermost group whose frame holds this spot.
pub fn group_at(frames: &[Frame], spot: Pos2) -> Option<&Name> {
    frames
        .iter()
        .rev()
        .filter(|frame| frame.rect.contains(spot))
        .find_map(|frame| Some(&frame.group.as_ref()?.0))
}

impl Frame {
    /// Makes room round the cards, and for the title.
    fn pad(&mut self, ink: &Ink) {
        let scale = ink.enlargement();
        self.rect = self.rect.expand(MARGIN);
        self.rect.min.y -= TITLE_HEIGHT * scale - MARGIN / 2.0;
        let width = (ink.width(&self.title, &theme::CARD_TITLE) + 16.0) * scale;
        self.tab =
            Rect::from_min_size(self.rect.min, vec2(width.min(self.rect.width()), TITLE_HEIGHT * scale));
    }

    pub(super) fn paint(&self, ink: &Ink, highlighted: bool) {
        let (palette, scale) = (ink.palette, ink.enlargement());
        let colour = self.group.as_ref().map(|(_, colour)| *colour);
        let usual = colour.unwrap_or(palette.line.lerp_to_gamma(palette.weak, 0.35));
        let line = if highlighted { palette.accent } else { usual };
        let (fill, radius) = (colour.unwrap_or(palette.squad).gamma_multiply(0.08), 2.0 * theme::RADIUS);
        ink.painter.rect(self.rect, radius, fill, Stroke::new(scale, line), StrokeKind::Inside);
        let mut font = theme::CARD_TITLE;
        font.size *= scale;
        let title = ink.fitted(&self.title, &font, self.tab.width() - 10.0 * scale);
        let at = self.tab.left_center() + vec2(8.0 * scale, 0.0);
        ink.text(at, Align2::LEFT_CENTER, &title, &font, palette.strong);
    }
}
