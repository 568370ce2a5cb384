//! How far a target could have got from a lead: a front that runs along the shortest ways on foot.

use glam::{Vec2, Vec3};

use super::{floor_map::FloorMap, survey::Survey};
use crate::{Source, time::Time};

/// The ways are worked out this many metres ahead of the front, so that it does not wait for the game.
const LOOK_AHEAD: f32 = 6.0;
/// For the same reason the front sets out this many seconds late,
const DELAY: f32 = 0.2;
/// and then catches up with an old lead at this many times the target's speed.
const CATCH_UP: f32 = 2.5;
/// The heading tells for this many metres. Further on, the ways have their weight from how they began.
const LEAN_METRES: f32 = 12.0;
/// Going straight against the heading, trust in it counts once in this many metres.
const LEAN_STRIDE: f32 = 2.0;

/// A sign of the target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sign {
    pub source: Source,
    pub place: Vec3,
    /// The way that it was going. Its length, up to 1, is how sure that is.
    pub heading: Vec2,
    pub at: Time,
    /// Whether the source is Detected or Lost.
    pub confirmed: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Wave {
    pub id: u32,
    pub sign: Sign,
    pub begun: Time,
    /// Whether the game has yet to say where it starts.
    pub rooting: bool,
    pub root: Option<usize>,
    /// For each cell, the metres on foot from the root. They are infinite until a way is known.
    pub ways: Vec<f32>,
    /// For each cell that the front has passed, how likely a target is to take the way through it.
    pub flows: Vec<Option<f32>>,
    /// The cells whose ways may yet shorten, the nearest last.
    pub open: Vec<usize>,
    /// Those whose ways are known and that the front has not passed, the nearest first.
    pub ahead: Vec<usize>,
}

impl Wave {
    pub fn new(id: u32, sign: Sign, now: Time) -> Self {
        let (ways, flows, open, ahead) = Default::default();
        Self { id, sign, begun: now, rooting: true, root: None, ways, flows, open, ahead }
    }

    pub fn is_valid(&self, cells: usize) -> bool {
        let mut listed = self.open.iter().chain(&self.ahead).chain(&self.root);
        self.ways.len() == cells
            && self.flows.len() == cells
            && self.ways.iter().all(|way| *way >= 0.0)
            && listed.all(|cell| *cell < cells)
    }

    pub fn fit(&mut self, cells: usize) {
        self.ways.resize(cells, f32::INFINITY);
        self.flows.resize(cells, None);
    }

    pub fn start_at(&mut self, root: Option<usize>) {
        (self.rooting, self.root) = (false, root);
        self.open.extend(root);
    }

    pub fn is_spent(&self) -> bool {
        !self.rooting && self.open.is_empty() && self.ahead.is_empty()
    }

    /// Whether the front is about to get to a cell.
    pub fn is_nearing(&self, cell: usize) -> bool {
        self.ways[cell].is_finite() && self.flows[cell].is_none()
    }

    /// In metres on foot.
    fn front(&self, speed: f32, now: Time) -> f32 {
        speed * now.since(self.sign.at).min(CATCH_UP * now.since(self.begun.plus(DELAY)))
    }

    /// Works out the shortest ways to a little beyond the front, as far as the survey has come.
    pub fn find_ways(&mut self, survey: &mut Survey, speed: f32, reach: f32, now: Time) {
        if let Some(root) = self.root {
            self.ways[root] = 0.0;
        }
        let horizon = self.front(speed, now) + LOOK_AHEAD;
        while let Some(cell) = self.open.pop_if(|cell| self.ways[*cell] <= horizon && survey.is_done(*cell)) {
            self.ahead.push(cell);
            for &(next, metres) in &survey.map.cells()[cell].links {
                let way = self.ways[cell] + metres;
                if way < self.ways[next] && way <= reach {
                    if std::mem::replace(&mut self.ways[next], way).is_finite() {
                        self.open.retain(|listed| *listed != next);
                    }
                    self.open.insert(self.open.partition_point(|listed| self.ways[*listed] >= way), next);
                }
            }
        }
        for &cell in &self.open {
            survey.explore(cell);
        }
    }

    /// Takes the cells that the front has got to by `now`.
    pub fn pass(&mut self, speed: f32, now: Time) -> Vec<usize> {
        let front = self.front(speed, now);
        let count = self.ahead.iter().take_while(|&&cell| self.ways[cell] <= front).count();
        self.ahead.drain(..count).collect()
    }

    /// How likely a target is to come to a cell: as likely as to those before it, less for going against its heading.
    pub fn flow_into(&self, index: usize, map: &FloorMap, lean: f32) -> f32 {
        let (cell, way) = (&map.cells()[index], self.ways[index]);
        let astray = (cell.place - self.sign.place)
            .truncate()
            .try_normalize()
            .map_or(0.0, |direction| (self.sign.heading.length() - self.sign.heading.dot(direction)) / 2.0);
        let doubt = lean * astray * (1.0 - way / LEAN_METRES).max(0.0);
        let (mut sum, mut count) = (0.0, 0.0);
        for &(before, _) in cell.links.iter().filter(|link| self.ways[link.0] < way) {
            if let Some(flow) = self.flows[before] {
                sum += flow * (1.0 - doubt * (way - self.ways[before]) / LEAN_STRIDE).max(0.05);
                count += 1.0;
            }
        }
        if count > 0.0 { sum / count } else { 1.0 }
    }
}
