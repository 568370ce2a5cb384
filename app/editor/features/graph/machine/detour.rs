//! A course round the cards, for an arrow that no plain curve gets past them.

use eframe::egui::{Pos2, Rect};

use crate::editor::features::graph::geometry::cuts;

/// How near a course may come to a card.
const CLEARANCE: f32 = 9.0;
/// The search grows with the cube of the cards in the way, and must keep up with a drag.
const MOST_CARDS: usize = 8;
/// How far before a corner the line begins to turn.
const ROUNDING: f32 = 14.0;
/// How far apart the points of the line are. Labels are placed by counting them.
const SPACING: f32 = 6.0;

/// The shortest line from the rim of one card to the rim of another that passes `others` at about `margin`.
pub fn round(from: Rect, to: Rect, others: &[Rect], margin: f32) -> Option<Vec<Pos2>> {
    let mut in_the_way = Vec::new();
    // Each try goes round the cards that the tries before it ran into.
    while in_the_way.len() <= MOST_CARDS {
        let corners = shortest(from.center(), to.center(), &in_the_way, margin)?;
        let is_hit = |card: &&Rect| corners.windows(2).any(|pair| is_cut(pair[0], pair[1], **card));
        let Some(card) = others.iter().find(is_hit) else {
            let mut points = evenly(&rounded(&corners));
            trim(&mut points, to.expand(1.0));
            points.reverse();
            trim(&mut points, from);
            points.reverse();
            return (points.len() > 2).then_some(points);
        };
        in_the_way.push(*card);
    }
    None
}

fn is_cut(from: Pos2, to: Pos2, card: Rect) -> bool {
    cuts(from, to, card.expand(CLEARANCE))
}

/// Dijkstra's search over the cards' corners.
fn shortest(start: Pos2, goal: Pos2, cards: &[Rect], margin: f32) -> Option<Vec<Pos2>> {
    let corners = cards.iter().map(|card| card.expand(margin));
    let corners = corners.flat_map(|it| [it.min, it.right_top(), it.max, it.left_bottom()]);
    // From the goal, so that following each point's next one gives the line in order.
    let points = Vec::from_iter([goal, start].into_iter().chain(corners));
    let (mut length, mut next) = (vec![f32::INFINITY; points.len()], vec![None; points.len()]);
    let mut open = Vec::from_iter(0..points.len());
    length[0] = 0.0;
    loop {
        let nearest = (0..open.len()).min_by(|a, b| length[open[*a]].total_cmp(&length[open[*b]]))?;
        let here = open.swap_remove(nearest);
        if length[here].is_infinite() {
            return None;
        }
        if here == 1 {
            return Some(std::iter::successors(Some(1), |at| next[*at]).map(|at| points[at]).collect());
        }
        for &there in &open {
            let by_here = length[here] + points[here].distance(points[there]);
            if by_here < length[there] && !cards.iter().any(|it| is_cut(points[here], points[there], *it)) {
                (length[there], next[there]) = (by_here, Some(here));
            }
        }
    }
}

fn rounded(corners: &[Pos2]) -> Vec<Pos2> {
    let turns = corners.windows(3).flat_map(|three| {
        let corner = three[1];
        let toward = |end: Pos2| corner.lerp(end, (ROUNDING / corner.distance(end)).min(0.5));
        let (before, after) = (toward(three[0]), toward(three[2]));
        [0.0, 0.25, 0.5, 0.75, 1.0].map(|it| before.lerp(corner, it).lerp(corner.lerp(after, it), it))
    });
    corners.first().copied().into_iter().chain(turns).chain(corners.last().copied()).collect()
}

fn evenly(line: &[Pos2]) -> Vec<Pos2> {
    let (mut points, mut next) = (Vec::new(), 0.0);
    for pair in line.windows(2) {
        let length = pair[0].distance(pair[1]);
        while next < length {
            points.push(pair[0].lerp(pair[1], next / length));
            next += SPACING;
        }
        next -= length;
    }
    points.extend(line.last());
    points
}

/// Ends the line where it first meets the card.
fn trim(points: &mut Vec<Pos2>, card: Rect) {
    let outside = points.iter().take_while(|point| !card.contains(**point)).count();
    points.truncate(outside);
    points.extend(points.last().map(|last| card.clamp(*last)));
}
