//! Left-to-right layout and curved wires, for the graphs in which values flow one way.

use eframe::egui::{Direction, Pos2, Vec2};
use egui_graph::{LayoutNode, LayoutParams, NodeId, edge::EdgeShape};
use lookout_schema::Path;

use super::canvas::{Card, Wire};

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

fn spacing() -> LayoutParams {
    LayoutParams::new(Direction::LeftToRight).layer_gap(36.0).node_gap(10.0).component_gap(16.0)
}

pub fn arrange(cards: &[Card], links: &[Link]) -> Vec<Pos2> {
    let nodes = cards.iter().enumerate().map(|(index, card)| (id(index), outline(card)));
    let layout = egui_graph::layout(nodes, links.iter().filter_map(|link| ends(cards, link)), spacing());
    (0..cards.len()).map(|index| layout.get(&id(index)).copied().unwrap_or_default()).collect()
}

/// One wire for each link, led round the cards in its way.
pub fn wires(cards: &[Card], links: &[Link]) -> Vec<Wire> {
    let nodes = cards.iter().enumerate().map(|(index, card)| (id(index), card.at, outline(card)));
    let routes = egui_graph::route_edges(nodes, links.iter().filter_map(|link| ends(cards, link)), spacing());
    let points = |link: &Link| {
        let (from, to) = ends(cards, link)?;
        let (source, sink) = (cards.get(from.0.0 as usize)?, cards.get(to.0.0 as usize)?);
        let start = source.rect().right_top() + Vec2::DOWN * source.output();
        let end = sink.at + Vec2::DOWN * *sink.inputs().get(link.input)?;
        let via = routes.route(from, to, 0).unwrap_or_default();
        Some(EdgeShape::flow(0.5).path((start, Vec2::RIGHT), via, (end, Vec2::LEFT)).flatten(4.0).collect())
    };
    links.iter().map(|link| Wire { points: points(link).unwrap_or_default(), ..Wire::default() }).collect()
}
