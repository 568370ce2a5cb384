//! Where each card goes: where the preset says, or else where the automatic layout puts it.

use eframe::egui::{Pos2, Rect, Vec2, vec2};
use lookout_schema::Path;

use super::{Card, Diagram, Ink};
use crate::editor::features::graph::subject::Subject;

const GAP: f32 = 24.0;
/// A position further out than this is taken for a typing mistake, since no zoom could show it with the rest.
const FURTHEST: f32 = 1e6;

/// The automatic layout, kept for as long as the cards stay the same, so that tuning moves nothing.
#[derive(Default)]
pub struct Places {
    cards: Vec<(Path, Vec2)>,
    positions: Vec<Pos2>,
}

impl Places {
    /// The notes must come after the diagram's own cards.
    pub fn assign(&mut self, subject: &Subject, diagram: &dyn Diagram, cards: &mut [Card], ink: &Ink) {
        let saved = |card: &Card| {
            let position = subject.def.layout.get(card.key.to_string().as_str()).map(Pos2::from);
            position.filter(|at| at.to_vec2().abs().max_elem() < FURTHEST)
        };
        let mut positions: Vec<_> = cards.iter().map(saved).collect();
        let nodes = without_notes(cards);
        if positions.iter().take(nodes.len()).all(Option::is_none) {
            let outlines: Vec<_> = nodes.iter().map(|card| (card.key.clone(), card.size())).collect();
            if self.cards != outlines {
                *self = Self { cards: outlines, positions: diagram.arrange(subject, nodes, ink) };
            }
            positions.iter_mut().zip(&self.positions).for_each(|(position, at)| *position = Some(at.round()));
        }
        let complete = with_the_rest_below(cards, positions);
        cards.iter_mut().zip(complete).for_each(|(card, at)| card.at = at);
    }
}

/// A fresh automatic layout, notes included.
pub fn arranged(subject: &Subject, diagram: &dyn Diagram, cards: &[Card], ink: &Ink) -> Vec<Pos2> {
    let mut positions: Vec<_> =
        diagram.arrange(subject, without_notes(cards), ink).into_iter().map(Some).collect();
    positions.resize(cards.len(), None);
    with_the_rest_below(cards, positions)
}

/// The nearest place to `wanted` where a new card covers none of `taken`.
pub fn free_spot(wanted: Pos2, taken: &[Rect]) -> Pos2 {
    let size = vec2(130.0, 50.0);
    let steps = (-8..=8).flat_map(|x| (-8..=8).map(move |y| vec2(x as f32 * 60.0, y as f32 * 40.0)));
    let is_free = |step: &Vec2| {
        taken.iter().all(|rect| !rect.expand(GAP).intersects(Rect::from_min_size(wanted + *step, size)))
    };
    // Panes are wide and flat, so a step sideways is the cheaper one.
    let effort = |step: &Vec2| step.x.abs() + 4.0 * step.y.abs() - step.x * 0.1;
    wanted + steps.filter(is_free).min_by(|a, b| effort(a).total_cmp(&effort(b))).unwrap_or_default()
}

fn without_notes(cards: &[Card]) -> &[Card] {
    cards.split_at(cards.iter().take_while(|card| card.key.key_at(0) != Some("notes")).count()).0
}

fn with_the_rest_below(cards: &[Card], positions: Vec<Option<Pos2>>) -> Vec<Pos2> {
    let rects =
        cards.iter().zip(&positions).filter_map(|(card, at)| Some(Rect::from_min_size((*at)?, card.size())));
    let mut next =
        rects.reduce(Rect::union).map_or(Pos2::ZERO, |all| all.left_bottom() + vec2(0.0, 3.0 * GAP));
    let mut below = |card: &Card| {
        let after = next + vec2(card.width + 2.0 * GAP, 0.0);
        std::mem::replace(&mut next, after)
    };
    cards.iter().zip(positions).map(|(card, at)| at.unwrap_or_else(|| below(card))).collect()
}
