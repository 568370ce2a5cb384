//! The places that a route can pass, and the straight steps between them.
//!
//! They are the middles of a grid's cells, pushed clear of the walls, plus some where a grid would be too coarse.

use std::{collections::BTreeSet, sync::Arc};

use glam::Vec2;

use crate::{
    def::LevelDef,
    exposure::{Place, Places},
    geometry::{BODY_RADIUS, Grid, Rect, Segment, heading, sides},
    level::{Level, Navigation},
    run::{Progress, Stopped},
};

/// A larger level gets larger cells.
const MOST_CELLS: f32 = 400_000.0;
/// How far a step reaches between two of the grid's own places, in cells. It takes in the diagonals.
const PLAIN_REACH: f32 = 1.5;
/// The same to or from any other place.
const ODD_REACH: f32 = 2.2;
/// Someone who passes through a door holds it open while this near it, in metres.
const DOORWAY: f32 = 0.75;
/// A step that comes this near a door passes through it.
const TOUCH: f32 = 0.01;
/// How far to each side of a door or a bottleneck the places that lead through it are.
const APPROACH: f32 = 0.5;
const PLACES_ROUND_A_GOAL: u8 = 12;

/// A straight step to another place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub to: u32,
    pub length: f32,
    /// The places whose corners a diagonal step cuts.
    pub beside: [Option<u32>; 2],
}

/// Every place that can be walked to from the start, which is the first.
#[derive(Debug)]
pub(super) struct Lattice {
    pub cell: f32,
    /// The corner of the grid with the least x and y.
    origin: Vec2,
    pub places: Arc<Places>,
    pub edges: Vec<Vec<Edge>>,
    pub navigation: Arc<Navigation>,
    doors: Grid<(Segment, usize)>,
}

/// What a lattice has to cover.
pub(super) struct Ground<'a> {
    pub level: &'a Level,
    pub def: &'a LevelDef,
    pub navigation: Arc<Navigation>,
    pub area: Rect,
    pub cell: f32,
    pub start: Vec2,
    pub goals: &'a [Vec2],
    pub goal_radius: f32,
}

impl Ground<'_> {
    /// The places of the grid, each with whether it is right in the middle of its cell.
    fn cells(&self) -> impl Iterator<Item = (Vec2, bool)> {
        let count = ((self.area.max - self.area.min) / self.cell).ceil();
        let row = move |y| (0..count.x as u32).map(move |x| Vec2::new(x as f32, y as f32));
        (0..count.y as u32).flat_map(row).filter_map(|cell| {
            let middle = self.area.min + (cell + 0.5) * self.cell;
            let at = self.navigation.room_near(middle)?;
            Some((at, at.distance(middle) < TOUCH))
        })
    }

    /// Places through doors and bottlenecks, round each goal, and along the shortest way, which keeps them joined.
    fn extras(&self) -> Vec<Vec2> {
        let doors = self.def.doors.iter().map(|door| Segment::new(door.from, door.to));
        let gaps =
            self.navigation.bottlenecks(2.0 * BODY_RADIUS + PLAIN_REACH * self.cell).into_iter().chain(doors);
        let through = gaps.flat_map(|gap| {
            [-APPROACH, 0.0, APPROACH]
                .map(|along| gap.at(0.5) + gap.span().perp().normalize_or_zero() * along)
        });
        let rim = |&goal: &Vec2| {
            let turn = 360.0 / f32::from(PLACES_ROUND_A_GOAL);
            (0..PLACES_ROUND_A_GOAL)
                .map(move |it| goal + heading(f32::from(it) * turn) * (self.goal_radius - TOUCH))
        };
        let wanted = through.chain(self.goals.iter().flat_map(rim));
        let mut extras = Vec::from_iter(wanted.filter_map(|at| self.navigation.room_near(at)));
        let mut from = self.start;
        for &goal in self.goals {
            let way = self.navigation.route(from, goal).points;
            for side in sides(&way, false) {
                let pieces = (side.length() / (2.0 * self.cell)).ceil().max(1.0);
                let along = (1..=pieces as u32).map(|piece| side.at(piece as f32 / pieces));
                extras.extend(along.map(|at| (at * 1000.0).round() / 1000.0));
            }
            from = way.last().copied().unwrap_or(from);
        }
        extras
    }
}

impl Lattice {
    pub fn new(mut ground: Ground, progress: &Progress) -> Result<Self, Stopped> {
        while (ground.area.max - ground.area.min).element_product() > MOST_CELLS * ground.cell * ground.cell {
            ground.cell *= 2.0;
        }
        let doors =
            ground.def.doors.iter().enumerate().map(|(index, it)| (Segment::new(it.from, it.to), index));
        let mut lattice = Self {
            cell: ground.cell,
            origin: ground.area.min,
            places: Arc::new(Places::new(Vec::new())),
            edges: Vec::new(),
            navigation: Arc::clone(&ground.navigation),
            doors: Grid::new(&Vec::from_iter(doors), |&(line, _)| (line, 0.0)),
        };
        let (candidates, is_plain) = lattice.candidates(&ground);
        let mut places = lattice.flood(&candidates, &is_plain, progress)?;
        lattice.add_hiding_places(&mut places, ground.def);
        lattice.places = Arc::new(Places::new(places));
        Ok(lattice)
    }

    /// Beside a door each place is there twice: for someone who passes by, and for someone who opens it.
    fn candidates(&self, ground: &Ground) -> (Places, Vec<bool>) {
        let hiding = ground.def.hiding_places().filter_map(|at| self.navigation.room_near(at));
        let mut seen = BTreeSet::new();
        let extras = ground.extras().into_iter().chain(hiding);
        let extras = extras.filter(|at| seen.insert((*at * 100.0).round().as_ivec2().to_array()));
        let points =
            [(ground.start, false)].into_iter().chain(ground.cells()).chain(extras.map(|at| (at, false)));
        let (mut places, mut is_plain) = (Vec::new(), Vec::new());
        for (at, plain) in points {
            let place = Place::open(ground.level.on_floor(at));
            let doors = BTreeSet::from_iter(self.doors_near(Segment::point(at), DOORWAY));
            places.push(place);
            places.extend(doors.into_iter().map(|door| Place { door: Some(door), ..place }));
            is_plain.resize(places.len(), plain);
        }
        (Places::new(places), is_plain)
    }

    /// Numbers the places in the order that they are reached from the start, and joins them.
    fn flood(&mut self, all: &Places, is_plain: &[bool], progress: &Progress) -> Result<Vec<Place>, Stopped> {
        let (mut numbers, mut reached) = (vec![None; all.all.len()], vec![0]);
        numbers[0] = Some(0);
        self.edges.push(Vec::new());
        let mut from = 0;
        while let Some(&candidate) = reached.get(from) {
            progress.check()?;
            let here = all.all[candidate];
            for (other, away) in all.within(here.at(), (ODD_REACH * self.cell).max(2.0 * APPROACH)) {
                let is_done = numbers[other].is_some_and(|number| number <= from);
                if is_done || is_plain[candidate] && is_plain[other] && away > PLAIN_REACH * self.cell {
                    continue;
                }
                let Some(length) = self.step_length(&here, &all.all[other], from == 0) else { continue };
                let to = *numbers[other].get_or_insert_with(|| {
                    reached.push(other);
                    self.edges.push(Vec::new());
                    reached.len() - 1
                });
                self.join(from, to, length);
            }
            from += 1;
        }
        let places = Vec::from_iter(reached.into_iter().map(|candidate| all.all[candidate]));
        self.note_corners(&places);
        Ok(places)
    }

    fn join(&mut self, one: usize, other: usize, length: f32) {
        self.edges[one].push(Edge { to: other as u32, length, beside: [None; 2] });
        self.edges[other].push(Edge { to: one as u32, length, beside: [None; 2] });
    }

    fn step_length(&self, from: &Place, to: &Place, is_start: bool) -> Option<f32> {
        let line = Segment::new(from.at(), to.at());
        if !self.doors_passed(line).all(|door| (is_start || from.door == Some(door)) && to.door == Some(door))
        {
            return None;
        }
        if self.navigation.fits(line.from, line.to) {
            return Some(line.length());
        }
        // Someone who starts tight against a wall first steps clear of it.
        let is_tight = is_start && !self.navigation.fits(line.from, line.from);
        let way = is_tight.then(|| self.navigation.route(line.from, line.to))?;
        Some(way.length()).filter(|&length| !way.partial && length <= line.length() + 2.0 * BODY_RADIUS)
    }

    fn note_corners(&mut self, places: &[Place]) {
        for (from, edges) in self.edges.iter_mut().enumerate() {
            for index in 0..edges.len() {
                let Edge { to, length, .. } = edges[index];
                let middle = places[from].at().midpoint(places[to as usize].at());
                let is_cut = |other: &u32| {
                    let place = &places[*other as usize];
                    *other != to
                        && place.door.is_none()
                        && place.at().distance(middle) <= length / 2.0 + TOUCH
                };
                let mut cut = edges.iter().map(|edge| edge.to).filter(is_cut);
                let beside = [cut.next(), cut.next()];
                edges[index].beside = beside;
            }
        }
    }

    /// The inside of each is a place of its own, which leads only to the place outside.
    fn add_hiding_places(&mut self, places: &mut Vec<Place>, level: &LevelDef) {
        for at in level.hiding_places() {
            let door_step = self.navigation.room_near(at);
            if let Some(outside) = places.iter().position(|place| Some(place.at()) == door_step) {
                places.push(Place { hidden: true, ..places[outside] });
                self.edges.push(Vec::new());
                self.join(outside, places.len() - 1, 0.0);
            }
        }
    }

    fn doors_near(&self, line: Segment, within: f32) -> impl Iterator<Item = usize> {
        self.doors
            .near(line, within)
            .filter(move |(door, _)| line.gap(*door) < within)
            .map(|(_, index)| *index)
    }

    /// The doors that a step opens. One can come twice.
    pub fn doors_passed(&self, line: Segment) -> impl Iterator<Item = usize> {
        self.doors_near(line, TOUCH)
    }

    /// The middle of each cell that holds one of these places.
    pub fn cells_of(&self, nodes: Vec<u32>) -> Vec<Vec2> {
        let cell = |node| ((self.at(node) - self.origin) / self.cell).floor().as_ivec2().to_array();
        let middle = |cell| self.origin + (glam::IVec2::from(cell).as_vec2() + 0.5) * self.cell;
        BTreeSet::from_iter(nodes.into_iter().map(cell)).into_iter().map(middle).collect()
    }

    pub fn len(&self) -> usize {
        self.edges.len()
    }

    pub fn place(&self, node: u32) -> &Place {
        &self.places.all[node as usize]
    }

    pub fn at(&self, node: u32) -> Vec2 {
        self.place(node).at()
    }

    /// Each place in a circle, with its distance from the centre.
    pub fn within(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = (u32, f32)> {
        self.places.within(centre, radius).map(|(node, away)| (node as u32, away))
    }
}
