//! The automatic layout of a machine: states on a wide, flat grid, spread until nothing hides anything.

use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::arrows::{self, Arrow, Routing, Source};
use crate::editor::features::graph::geometry::{cross, cuts};

/// The room that the pane has in the default layout.
const PANE: Vec2 = vec2(900.0, 310.0);
/// With more states than this, whole arrows from the any-state node would cross everything.
const FEW_STATES: usize = 5;
/// How many seatings of each grid get their arrows routed.
const SHORTLIST: usize = 3;
/// Bounds the search, so that a huge machine still opens promptly.
const EFFORT: usize = 400_000;

/// Which cell of a grid each state has. Any further numbers are the empty cells.
#[derive(Clone, PartialEq)]
struct Seating {
    rows: usize,
    cells: Vec<usize>,
}

/// A position for each card. The last card is the any-state node, which only a small machine seats.
pub fn positions(sizes: &[Vec2], arrows: &[Arrow]) -> Vec<Pos2> {
    let Some((any, states)) = sizes.split_last().filter(|(_, states)| !states.is_empty()) else {
        return vec![Pos2::ZERO; sizes.len()];
    };
    let is_seated = states.len() <= FEW_STATES && arrows.iter().any(|arrow| arrow.from == Source::Any);
    let whole = arrows::whole(arrows, states.len());
    let (states, arrows) = if is_seated { (sizes, &whole[..]) } else { (states, arrows) };
    let (grids, rounds) = match states.len() {
        0..=2 => (1..=1, 12),
        3..=4 => (1..=2, 12),
        5..=6 => (2..=2, 12),
        7..=12 => (2..=3, 12),
        many => (many.isqrt()..=many.isqrt(), 1),
    };
    let seatings: Vec<_> = grids.flat_map(|rows| shortlist(states.len(), rows, arrows)).collect();
    let mut best: Option<(f32, Vec<Rect>)> = None;
    for round in 0..rounds {
        let spread = 1.0 + 0.06 * round as f32;
        for seating in &seatings {
            let mut rects = seating.rects(states, arrows, spread);
            let mut routing = arrows::route(&rects, arrows);
            if !is_seated {
                rects.push(spare_place(*any, &rects, &routing));
                routing = if routing.is_clear { arrows::route(&rects, arrows) } else { routing };
            }
            let overflow = (extent(&rects, &routing).size() / PANE).max_elem().max(1.0);
            let score = overflow + routing.cost / 3000.0 + if routing.is_clear { 0.0 } else { 100.0 };
            best = best.filter(|(least, _)| *least <= score).or(Some((score, rects)));
        }
        if best.as_ref().is_some_and(|(score, _)| *score < spread + 0.2) {
            break;
        }
    }
    best.into_iter().flat_map(|(_, rects)| rects).map(|rect| rect.min).collect()
}

fn extent(rects: &[Rect], routing: &Routing) -> Rect {
    rects
        .iter()
        .copied()
        .chain(routing.routes.iter().map(|route| route.bounds()))
        .fold(Rect::NOTHING, Rect::union)
}

/// The free place nearest the top left corner, or else one to the left of everything.
fn spare_place(size: Vec2, rects: &[Rect], routing: &Routing) -> Rect {
    let all = extent(rects, routing);
    let is_free = |place: &Rect| {
        let roomy = place.expand(12.0);
        all.contains_rect(*place)
            && rects.iter().all(|rect| !rect.intersects(roomy))
            && routing
                .routes
                .iter()
                .all(|route| !route.label.intersects(roomy) && !route.passes_through(roomy))
    };
    let (min, max) = (all.min.ceil(), (all.max - size).floor());
    let columns = (0..=20).map(|step| (min.x + (max.x - min.x) * step as f32 / 20.0).round());
    let places = columns.flat_map(|x| [min.y, max.y].map(|y| Rect::from_min_size(pos2(x, y), size)));
    places.into_iter().find(is_free).unwrap_or(Rect::from_min_size(min - vec2(size.x + 16.0, 0.0), size))
}

/// The best few seatings on a grid, found by swapping from several fixed starts.
fn shortlist(states: usize, rows: usize, arrows: &[Arrow]) -> Vec<Seating> {
    let count = states.div_ceil(rows) * rows;
    let mut budget = EFFORT / (arrows.len() * (arrows.len() + states)).max(1);
    let mut found: Vec<(f32, Seating)> = Vec::new();
    let mut seating = Seating { rows, cells: (0..count).collect() };
    for start in 1..=12 {
        let mut cost = seating.cost(states, arrows);
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for (a, b) in (0..states).flat_map(|a| (a + 1..count).map(move |b| (a, b))).take(budget) {
                budget -= 1;
                seating.cells.swap(a, b);
                match seating.cost(states, arrows) {
                    lower if lower < cost => (cost, improved) = (lower, true),
                    _ => seating.cells.swap(a, b),
                }
            }
        }
        if found.iter().all(|(_, known)| *known != seating) {
            found.push((cost, seating.clone()));
        }
        (0..count).for_each(|index| seating.cells.swap(index, (index * index * 7 + start * 5) % count));
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.into_iter().take(SHORTLIST).map(|(_, seating)| seating).collect()
}

impl Seating {
    /// The column and the row of a state.
    fn cell(&self, state: usize) -> Pos2 {
        let cell = self.cells.get(state).copied().unwrap_or_default();
        pos2((cell / self.rows) as f32, (cell % self.rows) as f32)
    }

    /// Short, uncrossed arrows are best, with the entry state on the left and short arrows on the outside.
    fn cost(&self, states: usize, arrows: &[Arrow]) -> f32 {
        let cells: Vec<_> = (0..states).map(|state| self.cell(state)).collect();
        let lines: Vec<_> = arrows
            .iter()
            .filter_map(Arrow::span)
            .map(|(from, to)| [self.cell(from), self.cell(to)])
            .collect();
        let mut cost = 0.0;
        for (index, &[from, to]) in lines.iter().enumerate() {
            let is_between = |cell: &&Pos2| {
                **cell != from
                    && **cell != to
                    && cuts(from, to, Rect::from_center_size(**cell, vec2(0.4, 0.3)))
            };
            cost += ((to - from) * vec2(1.0, 0.8)).length() + if to.x < from.x { 0.05 } else { 0.0 };
            cost += 3.0 * cells.iter().filter(is_between).count() as f32;
            cost += 2.5 * lines.iter().take(index).filter(|other| cross([from, to], **other)).count() as f32;
        }
        for arrow in arrows.iter().filter(|arrow| arrow.span().is_none()) {
            let cell = self.cell(arrow.to);
            cost += match arrow.from {
                Source::Start => 0.6 * cell.x + 0.3 * cell.y,
                _ if cell.y > 0.0 && cell.y + 1.0 < self.rows as f32 => 1.5,
                // Tall stacks of labels share the top, so that only one side needs the room.
                _ => cell.y.min(1.0) * arrow.label.y / 150.0,
            };
        }
        cost
    }

    /// The states' places on a grid that fills the pane `spread` times over.
    fn rects(&self, sizes: &[Vec2], arrows: &[Arrow], spread: f32) -> Vec<Rect> {
        let card = sizes.iter().copied().fold(Vec2::ZERO, Vec2::max);
        let last = vec2((self.cells.len() / self.rows) as f32 - 1.0, self.rows as f32 - 1.0);
        let room_outside = |row: f32| {
            let stubs = arrows.iter().filter(|arrow| arrow.span().is_none() && self.cell(arrow.to).y == row);
            stubs.map(|arrow| arrow.label.y + 18.0).fold(0.0, f32::max)
        };
        let room = PANE * spread - card - vec2(70.0, room_outside(0.0) + room_outside(last.y));
        let least = card + if sizes.len() > 12 { vec2(200.0, 130.0) } else { vec2(90.0, 50.0) };
        let step = (room / last.max(Vec2::splat(1.0))).min(vec2(330.0, 190.0) * spread).max(least);
        let place = |(state, size): (usize, &Vec2)| {
            Rect::from_min_size((self.cell(state).to_vec2() * step - *size / 2.0).round().to_pos2(), *size)
        };
        sizes.iter().enumerate().map(place).collect()
    }
}
