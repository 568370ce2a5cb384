//! Finds a course for each arrow and a place for its label, wherever the states stand.
//!
//! Each arrow in turn tries a few bends and label positions, and takes the one that is least in the way.
//! If every bend would pass behind a card, it goes round the cards.
//! A label that has no room shrinks to its glyphs, and then moves aside, so that it never covers a node or a label.

use eframe::egui::{Pos2, Rect, Vec2, epaint::CubicBezierShape, vec2};

use super::detour;
use crate::editor::features::graph::geometry::{cross, cuts};

/// How far an arrow may bow out, the likeliest first.
const BENDS: [f32; 15] =
    [0.0, 14.0, -14.0, 26.0, -26.0, 42.0, -42.0, 62.0, -62.0, 88.0, -88.0, 120.0, -120.0, 165.0, -165.0];
/// Where along an arrow its label may sit.
const LABEL_PLACES: [f32; 7] = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74];
/// The cost of a label that hangs to one side of its line, which lets a pair of opposite arrows both have room.
const ASIDE: f32 = 12.0;
const STUB: f32 = 17.0;
const SEGMENTS: usize = 10;
/// How wide of the cards an arrow may go round them, so that several can share a way.
const MARGINS: [f32; 3] = [18.0, 28.0, 38.0];
/// In a larger machine, going round cards would not keep up with an edit.
const MOST_FOR_DETOURS: usize = 60;
/// The cost of a line that runs behind a label.
const FAULT: f32 = 1000.0;
/// The cost of a line that runs behind a card, where it would seem to start or end.
const BEHIND_A_CARD: f32 = 4.0 * FAULT;
/// The cost of a label without its words.
const SHRUNK: f32 = 5.0 * FAULT;
/// The cost of a label on a node or on another label.
const COVERING: f32 = 20.0 * FAULT;
const CROSSING: f32 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    State(usize),
    Any,
    Start,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrow {
    pub from: Source,
    pub to: usize,
    /// The size of its label in words, unless those could not be read.
    pub words: Option<Vec2>,
    /// The size of its label as glyphs.
    pub glyphs: Vec2,
}

impl Arrow {
    /// The two different states that it joins. Any other arrow is a short one, beside its state.
    pub fn span(&self) -> Option<(usize, usize)> {
        match self.from {
            Source::State(from) if from != self.to => Some((from, self.to)),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Route {
    pub points: Vec<Pos2>,
    pub label: Rect,
    pub has_words: bool,
    /// The box round the points.
    reach: Rect,
}

pub struct Routing {
    pub routes: Vec<Route>,
    pub cost: f32,
    /// Whether nothing hides anything.
    pub is_clear: bool,
}

impl Route {
    fn new(points: Vec<Pos2>, label: Rect) -> Self {
        Self { reach: Rect::from_points(&points), points, label, has_words: false }
    }

    pub fn bounds(&self) -> Rect {
        self.reach.union(self.label)
    }

    pub fn passes_through(&self, rect: Rect) -> bool {
        self.reach.intersects(rect) && self.points.windows(2).any(|pair| cuts(pair[0], pair[1], rect))
    }

    fn crosses(&self, other: &Self) -> bool {
        let near = self
            .points
            .windows(2)
            .filter(|pair| Rect::from_two_pos(pair[0], pair[1]).intersects(other.reach));
        self.reach.intersects(other.reach)
            && near.into_iter().any(|own| {
                other.points.windows(2).any(|theirs| cross([own[0], own[1]], [theirs[0], theirs[1]]))
            })
    }

    fn ends(&self) -> [Pos2; 2] {
        [self.points.first(), self.points.last()].map(|end| end.copied().unwrap_or_default())
    }
}

/// The arrows with those from any state drawn whole, from the card at index `any`.
pub fn whole(arrows: &[Arrow], any: usize) -> Vec<Arrow> {
    let joined = |arrow: &Arrow| {
        if arrow.from == Source::Any { Arrow { from: Source::State(any), ..*arrow } } else { *arrow }
    };
    arrows.iter().map(joined).collect()
}

pub fn route(nodes: &[Rect], arrows: &[Arrow]) -> Routing {
    let mut routes: Vec<Option<Route>> = vec![None; arrows.len()];
    let mut order: Vec<_> = arrows.iter().enumerate().collect();
    order.sort_by_key(|(_, arrow)| arrow.span().is_none());
    let mut costs = vec![0.0; arrows.len()];
    // Later rounds let the first arrows make way for those that came after.
    for round in 0..4 {
        for (index, arrow) in &order {
            routes[*index] = None;
            let obstacles = Obstacles { nodes, others: routes.iter().flatten().collect(), arrow };
            let (route, cost) = obstacles.best();
            (routes[*index], costs[*index]) = (Some(route), cost);
        }
        if round > 0 && costs.iter().all(|cost| *cost < FAULT) {
            break;
        }
    }
    let is_clear = costs.iter().all(|cost| *cost < FAULT);
    let mut routes: Vec<_> = routes.into_iter().flatten().collect();
    move_labels_aside(nodes, arrows, &mut routes);
    Routing { routes, cost: costs.iter().sum(), is_clear }
}

/// Shrinks each label that still covers something, and puts it in the nearest free place.
fn move_labels_aside(nodes: &[Rect], arrows: &[Arrow], routes: &mut [Route]) {
    for (index, arrow) in arrows.iter().enumerate() {
        let others = routes.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, it)| &it.label);
        let taken = nodes.iter().chain(others);
        let is_free = |label: &Rect| taken.clone().all(|rect| !rect.intersects(label.expand(1.0)));
        let centre = routes[index].label.center();
        if is_free(&routes[index].label) {
            continue;
        }
        let rings = (0..1000).flat_map(|ring| {
            let count = (6 * ring).clamp(1, 48);
            let angles = (0..count).map(move |step| std::f32::consts::TAU * step as f32 / count as f32);
            angles.map(move |angle| Vec2::angled(angle) * ring as f32 * arrow.glyphs.y / 2.0)
        });
        let mut places = rings.map(|offset| Rect::from_center_size((centre + offset).round(), arrow.glyphs));
        if let Some(label) = places.find(is_free) {
            (routes[index].label, routes[index].has_words) = (label, false);
        }
    }
}

/// Finds new courses for only the arrows at the cards that have `moved`.
pub fn follow(nodes: &[Rect], arrows: &[Arrow], routes: &mut [Route], moved: impl Fn(usize) -> bool) {
    for (index, arrow) in arrows.iter().enumerate() {
        if moved(arrow.to) || matches!(arrow.from, Source::State(from) if moved(from)) {
            let others = routes[..index].iter().chain(&routes[index + 1..]).collect();
            routes[index] = Obstacles { nodes, others, arrow }.best().0;
        }
    }
    move_labels_aside(nodes, arrows, routes);
}

/// One arrow, and what is in its way.
struct Obstacles<'a> {
    nodes: &'a [Rect],
    others: Vec<&'a Route>,
    arrow: &'a Arrow,
}

impl Obstacles<'_> {
    fn best(&self) -> (Route, f32) {
        let in_words = self.arrow.words.map(|size| self.best_for(size));
        match in_words {
            Some((route, cost)) if cost < COVERING => (Route { has_words: true, ..route }, cost),
            Some(_) => {
                let (route, cost) = self.best_for(self.arrow.glyphs);
                (route, cost + SHRUNK)
            }
            None => self.best_for(self.arrow.glyphs),
        }
    }

    /// The best course for a label of this size.
    fn best_for(&self, size: Vec2) -> (Route, f32) {
        let node = |index: usize| self.nodes.get(index).copied().unwrap_or(Rect::ZERO);
        let mut best = (Route::new(Vec::new(), Rect::from_min_size(Pos2::ZERO, size)), f32::INFINITY);
        let Some((from, to)) = self.arrow.span() else {
            for (route, bias) in self.stubs(node(self.arrow.to), size) {
                if bias < best.1 {
                    let cost = bias + self.line_cost(&route) + self.label_cost(route.label);
                    best = if cost < best.1 { (route, cost) } else { best };
                }
            }
            return best;
        };
        for bend in BENDS {
            let bias = bend.abs() * 0.3;
            if bias >= best.1 {
                break;
            }
            self.try_line(bowed(node(from), node(to), bend), bias, size, &mut best);
        }
        if self.nodes.len() <= MOST_FOR_DETOURS && self.cards_over(&best.0) > 0 {
            let others = Vec::from_iter(self.other_cards());
            for margin in MARGINS {
                if let Some(points) = detour::round(node(from), node(to), &others, margin) {
                    self.try_line(points, margin, size, &mut best);
                }
            }
        }
        best
    }

    /// Tries a label of this size in each place along a line, and keeps whatever beats `best`.
    fn try_line(&self, points: Vec<Pos2>, bias: f32, size: Vec2, best: &mut (Route, f32)) {
        let line = Route::new(points, Rect::NOTHING);
        let (line_cost, [tail, tip]) = (bias + self.line_cost(&line), line.ends());
        let across = (tip - tail).normalized().rot90();
        // How far the label can go to one side with the line still inside it.
        let leeway =
            across * ((size / 2.0 - Vec2::splat(6.0)) / across.abs().max(Vec2::splat(0.01))).min_elem();
        for (side, share) in
            [0.0_f32, 1.0, -1.0].into_iter().flat_map(|side| LABEL_PLACES.map(|it| (side, it)))
        {
            let cost = line_cost + (share - 0.5).abs() * 30.0 + side.abs() * ASIDE;
            if cost >= best.1 {
                continue;
            }
            let label = Rect::from_center_size((along(&line.points, share) + leeway * side).round(), size);
            let hides_an_end = label.expand(12.0).contains(tip) || label.expand(5.0).contains(tail);
            let cost = cost + self.label_cost(label) + if hides_an_end { FAULT } else { 0.0 };
            if cost < best.1 {
                *best = (Route { label, ..line.clone() }, cost);
            }
        }
    }

    /// Short arrows into each side of `node`, each with a cost that favours the outside of the machine.
    fn stubs(&self, node: Rect, size: Vec2) -> Vec<(Route, f32)> {
        let middle = self.nodes.iter().map(|node| node.center().y).sum::<f32>() / self.nodes.len() as f32;
        let outward = if node.center().y > middle + 10.0 { Vec2::DOWN } else { Vec2::UP };
        let mut stubs = Vec::new();
        for (out, bias) in [(outward, 0.0), (-outward, 12.0), (Vec2::LEFT, 16.0), (Vec2::RIGHT, 40.0)] {
            let across = out.rot90().abs();
            for (slide, lean) in [(0.0, 0.0), (-0.3, 0.0), (0.3, 0.0), (-0.3, -0.4), (0.3, 0.4)] {
                let tip = node.center()
                    + out * (node.size() / 2.0 + Vec2::splat(1.0))
                    + across * node.size() * slide;
                let tail = tip + out * STUB.max(self.arrow.glyphs.y);
                let label =
                    Rect::from_center_size((tail + out * size / 2.0 + across * size * lean).round(), size);
                let points = match self.arrow.from {
                    Source::State(_) => vec![
                        tip - across * 7.0,
                        tail + out * 6.0 - across * 7.0,
                        tail + out * 6.0 + across * 7.0,
                        tip + across * 7.0,
                    ],
                    Source::Any | Source::Start => vec![tail, tip],
                };
                stubs.push((Route::new(points, label), bias + (slide + lean).abs() * 10.0));
            }
        }
        stubs
    }

    /// The cards that the arrow does not join.
    fn other_cards(&self) -> impl Iterator<Item = Rect> {
        let is_end = |index: usize| index == self.arrow.to || self.arrow.from == Source::State(index);
        self.nodes.iter().enumerate().filter(move |(index, _)| !is_end(*index)).map(|(_, card)| *card)
    }

    fn cards_over(&self, line: &Route) -> usize {
        self.other_cards().filter(|card| line.passes_through(card.expand(6.0))).count()
    }

    fn line_cost(&self, line: &Route) -> f32 {
        let mut cost = self.cards_over(line) as f32 * BEHIND_A_CARD;
        for other in &self.others {
            cost += if line.passes_through(other.label.expand(2.0)) { FAULT } else { 0.0 };
            cost += if line.crosses(other) { CROSSING } else { 0.0 };
            // Ends that touch would leave it unclear which line an arrowhead belongs to.
            let touch = line
                .ends()
                .iter()
                .any(|own| other.ends().iter().any(|theirs| own.distance_sq(*theirs) < 100.0));
            cost += if touch { FAULT } else { 0.0 };
        }
        cost
    }

    fn label_cost(&self, label: Rect) -> f32 {
        let (roomy, snug) = (label.expand(5.0), label.expand(2.0));
        let solid = self.nodes.iter().chain(self.others.iter().map(|other| &other.label));
        let covered = solid.filter(|rect| rect.intersects(roomy)).count();
        let is_hidden =
            |other: &&&Route| other.passes_through(snug) || roomy.expand(3.0).contains(other.ends()[1]);
        covered as f32 * COVERING + self.others.iter().filter(is_hidden).count() as f32 * FAULT
    }
}

/// A curve from the rim of one card to the rim of another, bowed sideways by about `bend`.
fn bowed(from: Rect, to: Rect, bend: f32) -> Vec<Pos2> {
    let (start, end) = (from.center(), to.center());
    let aside = (end - start).normalized().rot90() * bend;
    let anchor =
        |card: Rect| card.shrink2(vec2(10.0, 7.0).min(card.size() / 2.0)).clamp(card.center() + aside * 0.7);
    let controls =
        [anchor(from), start.lerp(end, 0.3) + aside * 1.1, start.lerp(end, 0.7) + aside * 1.1, anchor(to)];
    let curve =
        CubicBezierShape::from_points_stroke(controls, false, Default::default(), eframe::egui::Stroke::NONE);
    let rim = |card: Rect, mut inside: f32| {
        let mut outside = 0.5;
        for _ in 0..9 {
            let half = (inside + outside) / 2.0;
            *(if card.contains(curve.sample(half)) { &mut inside } else { &mut outside }) = half;
        }
        outside
    };
    let (first, last) = (rim(from, 0.0), rim(to.expand(1.0), 1.0));
    (0..=SEGMENTS).map(|step| curve.sample(first + (last - first) * step as f32 / SEGMENTS as f32)).collect()
}

fn along(points: &[Pos2], share: f32) -> Pos2 {
    let place = share * points.len().saturating_sub(1) as f32;
    match points.get(place as usize..) {
        Some([before, after, ..]) => before.lerp(*after, place.fract()),
        _ => Pos2::ZERO,
    }
}
