//! The shortest way for a body from one place to another.

use std::sync::{Arc, OnceLock};

use glam::Vec2;

use super::{
    navmesh::{INSET, Island, nearest_face},
    posts::is_post,
};
use crate::geometry::{Grid, Rect, Segment, sides};

/// How far the mesh of an unbounded level reaches past its walls. It depends on nothing else, so
/// that where one actor goes cannot change the path of another.
const OPEN_MARGIN: f32 = 64.0;
/// How far from a point that is tight against a wall a body may stand and still be there.
const SNAP_REACH: f32 = 1.5;
/// What rounding the mesh can take off a body's radius.
const ROUNDING: f32 = 0.002;
/// Added to a box that rules walls out, so that rounding never decides.
const BOX_SLACK: f32 = 0.05;

/// A way to walk.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The start, each corner, and the end.
    pub points: Vec<Vec2>,
    /// The goal cannot be reached, and this ends as near to it as one can get.
    pub partial: bool,
}

impl Route {
    /// In metres.
    pub fn length(&self) -> f32 {
        sides(&self.points, false).map(Segment::length).sum()
    }
}

/// A line that nobody can cross, and the index of its door if it is one that can be opened.
type Obstruction = (Segment, Option<usize>);

#[derive(Debug)]
pub(super) struct Obstructions {
    all: Vec<Obstruction>,
    grid: Grid<Obstruction>,
    area: Rect,
}

impl Obstructions {
    pub fn new(all: Vec<Obstruction>) -> Self {
        let area = Rect::around(all.iter().flat_map(|(line, _)| [line.from, line.to]));
        Self { grid: Grid::new(&all, |&(line, _)| (line, 0.0)), area, all }
    }
}

/// Where a body can walk.
#[derive(Debug)]
pub struct Navigation {
    obstructions: Arc<Obstructions>,
    /// The doors that bar the way, in order.
    barred: Vec<usize>,
    pub(super) radius: f32,
    /// What the meshes cover.
    pub(super) floor: Rect,
    /// Whether the ground goes on beyond `floor`.
    pub(super) open: bool,
    /// Built when someone first needs a way round, because a door may open again before then.
    ground: OnceLock<Ground>,
}

#[derive(Debug)]
struct Ground {
    islands: Vec<Island>,
    borders: Grid<(Segment, usize)>,
}

/// A point on an island.
#[derive(Clone, Copy)]
struct MeshPoint {
    island: usize,
    at: Vec2,
}

impl Navigation {
    pub(super) fn new(
        obstructions: Arc<Obstructions>,
        barred: Vec<usize>,
        bounds: Option<Rect>,
        radius: f32,
    ) -> Self {
        let floor = bounds.map_or(obstructions.area.grown(OPEN_MARGIN), |bounds| bounds.grown(-radius));
        Self { obstructions, barred, floor, radius, open: bounds.is_none(), ground: OnceLock::new() }
    }

    fn standing(&self, &(line, door): &Obstruction) -> Option<Segment> {
        door.is_none_or(|door| self.barred.binary_search(&door).is_ok()).then_some(line)
    }

    /// Every line that bars the way.
    pub(super) fn walls(&self) -> impl Iterator<Item = Segment> {
        self.obstructions.all.iter().filter_map(|it| self.standing(it))
    }

    pub(super) fn walls_near(&self, line: Segment, margin: f32) -> impl Iterator<Item = Segment> {
        self.obstructions.grid.near(line, margin).filter_map(|it| self.standing(it))
    }

    /// If not, no wall [separates](Self::separates) any two places in the area.
    pub(crate) fn may_have_walls_in(&self, area: Rect) -> bool {
        let area = area.grown(BOX_SLACK);
        let (middle, half) = (area.min.midpoint(area.max), (area.max - area.min) / 2.0);
        self.walls_near(Segment::point(middle), half.max_element()).any(|wall| area.may_meet(wall))
    }

    fn ground(&self) -> &Ground {
        self.ground.get_or_init(|| {
            let walls = Vec::from_iter(self.walls());
            let islands = Island::all(self.floor, &walls, self.radius);
            let borders =
                islands.iter().enumerate().flat_map(|(index, it)| it.border().map(move |line| (line, index)));
            Ground { borders: Grid::new(&Vec::from_iter(borders), |&(line, _)| (line, 0.0)), islands }
        })
    }

    /// The shortest way. A goal that is tight against a wall is reached as nearly as a body can.
    pub fn route(&self, from: Vec2, to: Vec2) -> Route {
        if self.fits(from, to) {
            return Route { points: vec![from, to], partial: false };
        }
        self.search(from, to).unwrap_or(Route { points: vec![from], partial: true })
    }

    /// Whether a body can walk the straight line without brushing a wall.
    pub fn fits(&self, from: Vec2, to: Vec2) -> bool {
        let (line, clearance) = (Segment::new(from, to), self.radius - ROUNDING);
        let area = Rect::around([from, to]).grown(self.radius + BOX_SLACK);
        self.walls_near(line, clearance).all(|wall| !area.may_meet(wall) || line.gap(wall) >= clearance)
            && (self.open || [from, to].iter().all(|&end| self.floor.grown(ROUNDING).contains(end)))
    }

    /// Whether a wall stands between two places.
    pub(crate) fn separates(&self, one: Vec2, other: Vec2) -> bool {
        let line = Segment::new(one, other);
        self.walls_near(line, 0.0).any(|wall| line.crossing(wall).is_some() && !is_post(wall))
    }

    /// The edges of the floor within `reach` of a place: the direction to each, and how far one can go that way.
    pub(crate) fn edges_near(&self, at: Vec2, reach: f32) -> impl Iterator<Item = (Vec2, f32)> {
        let walls = self.walls_near(Segment::point(at), 1.1 * self.radius + reach);
        // The corners of a wall's octagon reach further than its sides, but by less than a tenth.
        let area = Rect::around([at]).grown(1.1 * (self.radius + reach) + BOX_SLACK);
        let walls = walls.filter(move |&wall| area.may_meet(wall));
        let (below, above) = (at - self.floor.min, self.floor.max - at);
        let bounds = [(-Vec2::X, below.x), (-Vec2::Y, below.y), (Vec2::X, above.x), (Vec2::Y, above.y)];
        let edges = walls.map(move |wall| nearest_face(wall, self.radius, at));
        let edges = edges.chain((!self.open).then_some(bounds).into_iter().flatten());
        edges.filter(move |&(_, room)| room < reach).map(|(toward, room)| (toward, room.max(0.0)))
    }

    /// Each connected piece of ground, the insides of blocks too: the box round it, and a point on it.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Rect, Vec2)> {
        self.ground().islands.iter().filter_map(|island| {
            Some((Rect::around(island.border().map(|line| line.from)), island.border().next()?.at(0.5)))
        })
    }

    /// The place nearest to `near`, and no further than `within`, to which one can walk from `from`.
    pub(crate) fn place_to_stand(&self, from: Vec2, near: Vec2, within: f32) -> Option<Vec2> {
        let home = self.locate(from)?.island;
        let island = &self.ground().islands[home];
        if island.holds(self.onto_mesh(near)) {
            return Some(near);
        }
        let borders =
            self.ground().borders.near(Segment::point(near), within).filter(|it| it.1 == home).map(|it| it.0);
        island.nearest_inside(borders, near).filter(|place| place.distance(near) <= within)
    }

    fn search(&self, from: Vec2, to: Vec2) -> Option<Route> {
        let start = self.locate(from)?;
        let island = &self.ground().islands[start.island];
        // A goal right on a wall belongs to the near side.
        let goal = if self.fits(to, to) { to } else { to.move_towards(from, ROUNDING) };
        let end = self.locate(goal).filter(|end| end.island == start.island).map(|end| end.at);
        let partial = end.is_none();
        let end = end.or_else(|| island.nearest_inside(island.border(), goal))?;

        let mut points = vec![from, start.at];
        points.extend(island.path(start.at, end)?);
        if !partial && self.fits(end, to) {
            points.push(to);
        }
        // Stepping onto and off the mesh need not be a detour.
        points.dedup();
        let skips = |three: &[Vec2]| self.fits(three[0], three[2]);
        if points.first_chunk::<3>().is_some_and(|it| start.at != from && skips(it)) {
            points.remove(1);
        }
        if points.last_chunk::<3>().is_some_and(|it| it[1] == end && skips(it)) {
            points.remove(points.len() - 2);
        }
        Some(Route { points, partial })
    }

    fn onto_mesh(&self, point: Vec2) -> Vec2 {
        if self.open { self.floor.grown(-1.0).nearest(point) } else { point }
    }

    /// The nearest point of floor that is on the same side of every wall.
    fn locate(&self, point: Vec2) -> Option<MeshPoint> {
        let point = self.onto_mesh(point);
        let borders = |reach| self.ground().borders.near(Segment::point(point), reach);
        // The mesh is unreliable right on its edge, where walkers often are.
        if borders(INSET).all(|(line, _)| line.distance(point) >= INSET / 2.0)
            && let Some(island) = self.ground().islands.iter().position(|island| island.holds(point))
        {
            return Some(MeshPoint { island, at: point });
        }
        let in_reach = |&&(line, _): &&(Segment, usize)| {
            let step = Segment::new(point, line.nearest(point));
            step.length() <= SNAP_REACH && self.walls_near(step, 0.0).all(|it| step.crossing(it).is_none())
        };
        let nearest = borders(SNAP_REACH)
            .filter(in_reach)
            .min_by(|a, b| a.0.distance(point).total_cmp(&b.0.distance(point)));
        nearest.map(|&(line, island)| MeshPoint {
            island,
            at: self.ground().islands[island].just_inside(line, point),
        })
    }
}
