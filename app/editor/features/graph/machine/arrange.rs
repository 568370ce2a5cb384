//! The automatic layout of a machine: states on a grid, ordered to keep arrows short, and spread until labels fit.

use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::arrows::{self, Arrow, Routing, Source};
use crate::editor::features::graph::{
    canvas::frames::Frame,
    geometry::{cross, cuts},
};

/// The room that a layout may take.
/// The Logic workspace shows this much at full size at 1920 x 1080, and still in words at 1280 x 720.
const ROOM: Vec2 = vec2(1230.0, 880.0);
/// With more states than this, whole arrows from the any-state node would cross everything,
/// unless they are most of the arrows and there is room for the states all round it.
const FEW_STATES: usize = 5;
const MOST_ROUND_A_HUB: usize = 7;
/// With more states than this, fewer layouts are tried, since each is slow to route.
const MANY_STATES: usize = 12;
/// Bounds the search, so that a huge machine still opens promptly.
const EFFORT: usize = 12_000_000;
const RESTARTS: usize = 12;
/// The cost of a state that stands inside a frame which is not its own.
const TRESPASS: f32 = 30.0;
/// The cost of an arrow that runs through a frame which holds neither of its ends.
const STRAY: f32 = 4.0;
/// What an arrow needs of its length besides its label.
const SHAFT: f32 = 44.0;

/// What is to be laid out.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    /// The size of each card. The last is the any-state node.
    pub sizes: &'a [Vec2],
    pub arrows: &'a [Arrow],
    pub frames: &'a [Framed],
    /// The frames as they would be drawn round states in these places.
    pub outline: &'a dyn Fn(&[Rect]) -> Vec<Frame>,
}

/// The states in one frame.
pub struct Framed {
    pub members: Vec<usize>,
    /// The one that is the group's own card.
    pub head: Option<usize>,
}

/// Which cell of a grid each state has. Any further numbers are the empty cells.
#[derive(Clone, PartialEq)]
struct Grid {
    rows: usize,
    cells: Vec<usize>,
}

/// Whether the any-state node belongs among the states, with its arrows drawn whole.
pub fn has_hub(states: usize, arrows: &[Arrow]) -> bool {
    let spokes = arrows.iter().filter(|arrow| arrow.from == Source::Any).count();
    spokes > 0 && states <= FEW_STATES || 2 * spokes > arrows.len() && states <= MOST_ROUND_A_HUB
}

/// A position for each card. Only as a hub does the any-state node get a cell of the grid.
pub fn positions(plan: Plan) -> Vec<Pos2> {
    let Some((any, states)) = plan.sizes.split_last().filter(|(_, states)| !states.is_empty()) else {
        return vec![Pos2::ZERO; plan.sizes.len()];
    };
    let any_has_cell = has_hub(states.len(), plan.arrows);
    let whole = arrows::whole(plan.arrows, states.len());
    let plan = if any_has_cell { Plan { arrows: &whole, ..plan } } else { Plan { sizes: states, ..plan } };
    let (rows, shortlisted, spreads) = match plan.sizes.len() {
        0..=2 => (1..=1, 3, 6),
        3..=6 => (2..=2, 3, 6),
        7..=MANY_STATES => (3..=4, 3, 5),
        many => (many.isqrt() + 1..=many.isqrt() + 1, 2, 3),
    };
    let grids: Vec<_> = rows.flat_map(|rows| best_grids(plan, rows).take(shortlisted)).collect();
    let mut best: Option<(f32, Vec<Rect>)> = None;
    for spread in (0..spreads).map(|round| 1.0 + 0.12 * round as f32) {
        for grid in &grids {
            let mut rects = grid.rects(plan, spread);
            let frames = (plan.outline)(&rects);
            let route = |cards: &[Rect]| {
                let titles = frames.iter().map(|frame| frame.tab);
                arrows::route(&Vec::from_iter(cards.iter().copied().chain(titles)), plan.arrows)
            };
            let mut routing = route(&rects);
            if !any_has_cell {
                rects.push(free_place(*any, &rects, &routing, &frames));
                // One more card can change the arrows' courses.
                if routing.is_clear {
                    routing = route(&rects);
                }
            }
            let overflow = (extent(&rects, &routing, &frames).size() / ROOM).max_elem().max(1.0);
            // In a large machine, one line behind a label is better than a smaller scale for all of it.
            let unclear = if routing.is_clear || plan.sizes.len() > MANY_STATES { 0.0 } else { 1.0 };
            let score = overflow + unclear + routing.cost / 3000.0 + grid.frame_cost(plan) / TRESPASS;
            best = best.filter(|(least, _)| *least <= score).or(Some((score, rects)));
        }
        if best.as_ref().is_some_and(|(score, _)| *score < spread + 0.15) {
            break;
        }
    }
    best.into_iter().flat_map(|(_, rects)| rects).map(|rect| rect.min).collect()
}

fn extent(rects: &[Rect], routing: &Routing, frames: &[Frame]) -> Rect {
    let routes = routing.routes.iter().map(|route| route.bounds());
    let frames = frames.iter().map(|frame| frame.rect);
    rects.iter().copied().chain(routes).chain(frames).fold(Rect::NOTHING, Rect::union)
}

/// The free place on the top or bottom edge that is furthest left, or else one above everything.
fn free_place(size: Vec2, rects: &[Rect], routing: &Routing, frames: &[Frame]) -> Rect {
    let taken: Vec<_> = rects.iter().copied().chain(frames.iter().map(|frame| frame.rect)).collect();
    let all = extent(rects, routing, frames);
    let is_free = |place: &Rect| {
        let roomy = place.expand(24.0);
        all.contains_rect(*place)
            && taken.iter().all(|rect| !rect.intersects(roomy))
            && routing
                .routes
                .iter()
                .all(|route| !route.label.intersects(roomy) && !route.passes_through(roomy))
    };
    let (min, max) = (all.min.ceil(), (all.max - size).floor());
    let columns = (0..=20).map(|step| (min.x + (max.x - min.x) * step as f32 / 20.0).round());
    let mut places = columns.flat_map(|x| [min.y, max.y].map(|y| Rect::from_min_size(pos2(x, y), size)));
    places.find(is_free).unwrap_or(Rect::from_min_size(min - vec2(0.0, size.y + 24.0), size))
}

/// Good orders of the states on a grid, the best first. Each comes from swapping cells for as long as that helps.
fn best_grids(plan: Plan, rows: usize) -> impl Iterator<Item = Grid> {
    let states = plan.sizes.len();
    // Frames are rectangles, so they need some empty cells to fit together.
    let count = (states + plan.frames.len() / 2).div_ceil(rows) * rows;
    let mut lines: Vec<_> = plan.arrows.iter().filter_map(Arrow::span).collect();
    // Two states that lead to each other are joined once.
    lines.retain(|(from, to)| from < to || plan.arrows.iter().all(|it| it.span() != Some((*to, *from))));
    let mut budget = EFFORT / (lines.len() * (lines.len() + states) + states * states);
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by_key(|state| plan.frames.iter().position(|it| it.members.contains(state)).unwrap_or(count));
    let mut grid = Grid { rows, cells: vec![0; count] };
    for (cell, state) in order.into_iter().enumerate() {
        grid.cells[state] = cell;
    }
    let mut found: Vec<(f32, Grid)> = Vec::new();
    for restart in 1..=RESTARTS {
        let mut cost = grid.cost(plan, &lines);
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for (a, b) in (0..states).flat_map(|a| (a + 1..count).map(move |b| (a, b))).take(budget) {
                budget -= 1;
                grid.cells.swap(a, b);
                match grid.cost(plan, &lines) {
                    lower if lower < cost => (cost, improved) = (lower, true),
                    _ => grid.cells.swap(a, b),
                }
            }
        }
        if found.iter().all(|(_, known)| *known != grid) {
            found.push((cost, grid.clone()));
            found.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        // The next search starts from the best so far, with every third state moved.
        grid = found[0].1.clone();
        for index in (restart % 3..count).step_by(3) {
            grid.cells.swap(index, (index * index * 7 + restart * 5) % count);
        }
    }
    found.into_iter().map(|(_, grid)| grid)
}

impl Grid {
    /// The column and the row of a state.
    fn cell(&self, state: usize) -> Pos2 {
        let cell = self.cells.get(state).copied().unwrap_or_default();
        pos2((cell / self.rows) as f32, (cell % self.rows) as f32)
    }

    /// Short, uncrossed arrows are best, with the entry state on the left and short arrows on the outside.
    fn cost(&self, plan: Plan, lines: &[(usize, usize)]) -> f32 {
        let cells: Vec<_> = (0..plan.sizes.len()).map(|state| self.cell(state)).collect();
        let lines: Vec<_> = lines.iter().map(|&(from, to)| [self.cell(from), self.cell(to)]).collect();
        let mut cost = self.frame_cost(plan);
        for (index, &[from, to]) in lines.iter().enumerate() {
            cost += (to - from).length() + if to.x < from.x { 0.05 } else { 0.0 };
            // A line between neighbours meets no state, and any line that crosses it is a longer one.
            if (to - from).length_sq() > 1.0 {
                let is_between = |cell: &&Pos2| {
                    **cell != from
                        && **cell != to
                        && cuts(from, to, Rect::from_center_size(**cell, vec2(0.4, 0.3)))
                };
                let crosses = |(other, line): &(usize, &[Pos2; 2])| {
                    (*other < index || line[0].distance_sq(line[1]) <= 1.0) && cross([from, to], **line)
                };
                cost += 3.0 * cells.iter().filter(is_between).count() as f32;
                cost += 2.5 * lines.iter().enumerate().filter(crosses).count() as f32;
            }
        }
        for arrow in plan.arrows.iter().filter(|arrow| arrow.span().is_none()) {
            let cell = self.cell(arrow.to);
            cost += match arrow.from {
                Source::Start => 0.6 * cell.x + 0.3 * cell.y,
                Source::Any | Source::State(_) if cell.y > 0.0 && cell.y + 1.0 < self.rows as f32 => 1.5,
                Source::Any | Source::State(_) => 0.0,
            };
        }
        cost
    }

    /// Small frames are best, and ones that keep clear of other states, their arrows and other frames.
    /// A group's card belongs by its title.
    fn frame_cost(&self, plan: Plan) -> f32 {
        let (mut cost, mut boxes) = (0.0, Vec::<Rect>::new());
        for Framed { members, head } in plan.frames {
            let all = members.iter().fold(Rect::NOTHING, |all, it| all | Rect::from_pos(self.cell(*it)));
            let inside = (0..plan.sizes.len()).filter(|state| all.contains(self.cell(*state))).count();
            let overlaps = boxes.iter().filter(|other| other.intersects(all)).count();
            let empty = all.expand(0.5).area() - members.len() as f32;
            cost += TRESPASS * (inside.saturating_sub(members.len()) + overlaps) as f32 + empty;
            cost += head.map_or(0.0, |head| 0.5 * self.cell(head).distance(all.min));
            let strays = plan.arrows.iter().filter_map(Arrow::span).filter(|(from, to)| {
                cuts(self.cell(*from), self.cell(*to), all.expand(0.2))
                    && !members.contains(from)
                    && !members.contains(to)
            });
            cost += STRAY * strays.count() as f32;
            boxes.push(all);
        }
        cost
    }

    /// The states' places, `spread` times as far apart as a usual label needs.
    /// A larger label between two neighbours parts their columns or rows further.
    fn rects(&self, plan: Plan, spread: f32) -> Vec<Rect> {
        let card = plan.sizes.iter().copied().fold(Vec2::ZERO, Vec2::max);
        let labels: Vec<_> =
            plan.arrows.iter().filter(|it| it.span().is_some()).filter_map(|it| it.words).collect();
        let usual =
            labels.iter().copied().fold(Vec2::ZERO, |sum, label| sum + label) / labels.len().max(1) as f32;
        let gap = (usual + vec2(62.0, 72.0)).max(vec2(130.0, 100.0));
        let needs = |axis: usize, before: usize| {
            let between = plan.arrows.iter().filter_map(|arrow| {
                let (from, to) = arrow.span()?;
                let ends = Rect::from_two_pos(self.cell(from), self.cell(to));
                let is_between = ends.min[axis] == before as f32 && ends.size()[axis] == 1.0;
                (is_between && ends.size()[1 - axis] == 0.0).then_some(arrow.words?[axis] + SHAFT)
            });
            card[axis] + between.fold(gap[axis] * spread, f32::max)
        };
        let place = |(state, size): (usize, &Vec2)| {
            let along = |axis| (0..self.cell(state)[axis] as usize).map(|it| needs(axis, it)).sum::<f32>();
            Rect::from_min_size((pos2(along(0), along(1)) - *size / 2.0).round(), *size)
        };
        plan.sizes.iter().enumerate().map(place).collect()
    }
}
