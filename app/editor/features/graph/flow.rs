//! Left-to-right layout and curved wires, for the graphs in which values flow one way.

use std::collections::BTreeMap;

use eframe::egui::{Direction, Pos2, Rect, Vec2, pos2};
use egui_graph::{LayoutNode, LayoutParams, NodeId, edge::EdgeShape};
use lookout_schema::Path;

use super::{
    canvas::{Card, Wire},
    geometry::cuts,
};

/// How far from a card a wire passes it.
const LANE: f32 = 5.0;

/// A wire from one card's output to an input of another.
pub struct Link {
    pub from: Path,
    pub to: Path,
    pub input: usize,
}

type Ends = ((NodeId, usize), (NodeId, usize));

/// Ids in the order of the cards, so that ties in the layout fall in the order of the file.
fn id(index: usize) -> NodeId {
    NodeId(index as u64)
}

fn ends(cards: &[Card], link: &Link) -> Option<Ends> {
    let find = |key: &Path| cards.iter().position(|card| card.key == *key).map(id);
    Some(((find(&link.from)?, 0), (find(&link.to)?, link.input)))
}

fn outline(card: &Card) -> LayoutNode {
    LayoutNode::new(card.size()).input_offsets(card.inputs()).output_offsets(vec![card.output()])
}

pub fn arrange(cards: &[Card], links: &[Link]) -> Vec<Pos2> {
    let spacing =
        LayoutParams::new(Direction::LeftToRight).layer_gap(44.0).node_gap(10.0).component_gap(16.0);
    let nodes = cards.iter().enumerate().map(|(index, card)| (id(index), outline(card)));
    let layout = egui_graph::layout(nodes, links.iter().filter_map(|link| ends(cards, link)), spacing);
    (0..cards.len()).map(|index| layout.get(&id(index)).copied().unwrap_or_default()).collect()
}

/// One wire for each link.
pub fn wires(cards: &[Card], links: &[Link]) -> Vec<Wire> {
    let rects: Vec<_> = cards.iter().map(Card::rect).collect();
    let by_key: BTreeMap<_, _> = cards.iter().map(|card| (&card.key, card)).collect();
    let points = |link: &Link| {
        let (source, sink) = (by_key.get(&link.from)?, by_key.get(&link.to)?);
        let start = source.rect().right_top() + Vec2::DOWN * source.output();
        Some(route(start, sink.at + Vec2::DOWN * *sink.inputs().get(link.input)?, &rects))
    };
    links.iter().map(|link| Wire { points: points(link).unwrap_or_default(), ..Wire::default() }).collect()
}

fn s_curve(start: Pos2, end: Pos2) -> Vec<Pos2> {
    let shape = EdgeShape::Flow { curvature: 0.5, min_span: 0.0 };
    shape.path((start, Vec2::RIGHT), &[], (end, Vec2::LEFT)).flatten(6.0).collect()
}

/// One curve if that is clear, and otherwise a level run along the nearest lane past the cards between.
fn route(start: Pos2, end: Pos2, cards: &[Rect]) -> Vec<Pos2> {
    let between: Vec<_> =
        cards.iter().copied().filter(|card| card.left() > start.x && card.right() < end.x).collect();
    let is_clear = |points: &Vec<Pos2>| {
        !between.iter().any(|card| points.windows(2).any(|pair| cuts(pair[0], pair[1], card.expand(2.0))))
    };
    let (direct, span) = (s_curve(start, end), between.iter().copied().fold(Rect::NOTHING, Rect::union));
    if is_clear(&direct) {
        return direct;
    }
    let beside = between.iter().flat_map(|card| [card.top() - LANE, card.bottom() + LANE]);
    let mut lanes: Vec<_> = [start.y, end.y].into_iter().chain(beside).collect();
    let detour = |y: &f32| (y - start.y).abs() + (y - end.y).abs();
    lanes.sort_by(|a, b| detour(a).total_cmp(&detour(b)));
    let along = |y: f32| {
        [s_curve(start, pos2(span.left() - 3.0, y)), s_curve(pos2(span.right() + 3.0, y), end)].concat()
    };
    lanes.into_iter().map(along).find(is_clear).unwrap_or(direct)
}
