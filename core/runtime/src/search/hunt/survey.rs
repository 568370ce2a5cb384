//! Grows the floor map one cell at a time, by asking the game where one can stand and walk.

use std::sync::Arc;

use glam::{IVec2, Vec3};

use super::floor_map::{AROUND, FloorMap, beside};
use crate::{
    queries::{Answers, QueryBatch, QueryIndex},
    search::storeys::{repeats_height, same_storey, storey_probes},
};

pub(super) const MOST_CELLS: usize = 8192;
/// The most that one hunt asks about the floor in a step, even with no budget.
const MOST_QUERIES: usize = 256;
/// Neighbours are linked if the walk is at most this many cells longer than the straight line, as through a door.
const DETOUR_CELLS: f32 = 1.5;
/// Storeys are linked where the walk from one to the other is at most these metres.
const LONGEST_CLIMB: f32 = 24.0;
/// A lead counts from the nearest floor within these metres.
const LEAD_SLACK: f32 = 8.0;
/// Places within these metres of each other are the same.
const SAME_PLACE: f32 = 0.05;
/// In a game that cannot say how far a walk is, a clear line this high above the floor stands for one.
const KNEE: f32 = 0.5;

#[derive(Clone, Debug)]
pub(crate) struct Survey {
    /// Shared with copies of the world until it next grows.
    pub map: Arc<FloorMap>,
    /// For each cell whose neighbours have been asked for, how many of its probes are still out.
    pub pending: Vec<Option<u8>>,
    pub probes: Vec<Probe>,
}

/// One try to get from a place into a column.
#[derive(Clone, Debug)]
pub(crate) struct Probe {
    pub purpose: Purpose,
    pub start: Vec3,
    pub column: [i32; 2],
    /// A point on the storey that it is trying.
    pub aim: Vec3,
    /// Where else to ask for floor, if the middle of the column is behind a wall.
    pub second_aim: Option<Vec3>,
    /// The floor that the game has named.
    pub found: Option<Vec3>,
    pub failed: Vec<Vec3>,
    pub question: Question,
    pub query: Option<QueryIndex>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    Neighbour(usize),
    Storey(usize),
    /// The first cell of the wave with this id.
    Root(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Question {
    Floor,
    Walk(Vec3),
    Line(Vec3),
}

enum Outcome {
    Asks(Question),
    /// It got to this place, in these metres.
    Reached(Vec3, f32),
    Failed,
}

impl Probe {
    fn new(purpose: Purpose, start: Vec3, column: [i32; 2], aim: Vec3) -> Self {
        let (question, failed) = (Question::Floor, Vec::new());
        Self { purpose, start, column, aim, second_aim: None, found: None, failed, question, query: None }
    }

    fn limit(&self, to: Vec3, map: &FloorMap) -> f32 {
        match self.purpose {
            Purpose::Neighbour(_) | Purpose::Root(_) => {
                self.start.distance(to) + DETOUR_CELLS * map.cell_size
            }
            Purpose::Storey(_) => LONGEST_CLIMB,
        }
    }

    fn ask(&mut self, map: &FloorMap, batch: &mut QueryBatch) {
        let within = if let Purpose::Root(_) = self.purpose { LEAD_SLACK } else { map.cell_size / 2.0 };
        self.query = Some(match self.question {
            Question::Floor => batch.floor(self.start, self.aim, within),
            Question::Walk(to) => batch.walk(self.start, to, self.limit(to, map)),
            Question::Line(to) => batch.line(self.start + Vec3::Z * KNEE, to + Vec3::Z * KNEE),
        });
    }

    fn is_untried(&self, place: Vec3) -> bool {
        self.failed.iter().all(|failed| failed.distance(place) > SAME_PLACE)
    }

    /// A cell that the column has already, which is better than a new one beside it.
    fn known(&self, map: &FloorMap) -> Option<Vec3> {
        let mut places = map.in_column(self.column).map(|(_, place)| place);
        places.find(|&place| same_storey(place, self.aim) && self.is_untried(place))
    }

    fn next(&mut self, map: &FloorMap) -> Outcome {
        match self.known(map).or(self.found.filter(|&place| self.is_untried(place))) {
            Some(to) if to == self.start => Outcome::Reached(to, 0.0),
            Some(to) => Outcome::Asks(Question::Walk(to)),
            None => {
                let Some(aim) = self.second_aim.take() else { return Outcome::Failed };
                self.aim = aim;
                Outcome::Asks(Question::Floor)
            }
        }
    }

    fn take_answer(&mut self, query: QueryIndex, answers: Answers, map: &FloorMap) -> Outcome {
        let (to, metres) = match self.question {
            // With no answer the floor is taken to be there. The walk to it will tell.
            Question::Floor => return self.take_floor(answers.place(query).unwrap_or(Some(self.aim)), map),
            Question::Walk(to) => match answers.length(query) {
                Some(metres) => (to, metres.max(self.start.distance(to))),
                None => return Outcome::Asks(Question::Line(to)),
            },
            Question::Line(to) => match answers.clear(query) {
                Some(clear) => (to, if clear { self.start.distance(to) } else { f32::INFINITY }),
                None => return Outcome::Asks(Question::Walk(to)),
            },
        };
        if metres > self.limit(to, map) {
            self.failed.push(to);
        } else if self.known(map).is_none_or(|known| known.distance(to) <= SAME_PLACE) {
            return Outcome::Reached(to, metres);
        }
        // Otherwise another probe has put a cell in the column meanwhile.
        self.next(map)
    }

    fn take_floor(&mut self, floor: Option<Vec3>, map: &FloorMap) -> Outcome {
        match (self.purpose, floor) {
            (Purpose::Storey(_) | Purpose::Root(_), None) => return Outcome::Failed,
            (Purpose::Storey(_), Some(place))
                if repeats_height(self.aim, place) || same_storey(place, self.start) =>
            {
                return Outcome::Failed;
            }
            (Purpose::Root(_), Some(place)) => (self.start, self.column) = (place, map.column_of(place)),
            (Purpose::Neighbour(_), _) | (Purpose::Storey(_), Some(_)) => {}
        }
        (self.found, self.aim) = (floor, floor.unwrap_or(self.aim));
        self.next(map)
    }
}

impl Survey {
    /// Whatever `map` does not link is asked about again, because a door may have been unlocked since.
    pub fn new(map: Arc<FloorMap>) -> Self {
        Self { pending: vec![None; map.cells().len()], map, probes: Vec::new() }
    }

    pub fn is_valid(&self) -> bool {
        let has_cell = |probe: &Probe| match probe.purpose {
            Purpose::Neighbour(cell) | Purpose::Storey(cell) => cell < self.pending.len(),
            Purpose::Root(_) => true,
        };
        self.map.is_valid()
            && self.pending.len() == self.map.cells().len()
            && self.probes.iter().all(has_cell)
    }

    /// Whether all the links of a cell are known.
    pub fn is_done(&self, cell: usize) -> bool {
        self.pending[cell] == Some(0)
    }

    /// Looks for the cell that is nearest to `place` for someone who comes from `walker`.
    pub fn find_root(&mut self, wave: u32, place: Vec3, walker: Vec3) {
        self.probes.insert(0, Probe::new(Purpose::Root(wave), walker, self.map.column_of(place), place));
    }

    pub fn drop_root(&mut self, wave: u32) {
        self.probes.retain(|probe| probe.purpose != Purpose::Root(wave));
    }

    /// Looks for the links of a cell, unless that has been done.
    pub fn explore(&mut self, index: usize) {
        if self.pending[index].is_some() {
            return;
        }
        let (map, before) = (&*self.map, self.probes.len());
        let cell = &map.cells()[index];
        let linked = || cell.links.iter().map(|link| &map.cells()[link.0]);
        for step in AROUND {
            let column = beside(cell.column, step);
            if linked().any(|it| it.column == column) {
                continue;
            }
            let middle = map.middle(column, cell.place.z);
            let mut probe = Probe::new(Purpose::Neighbour(index), cell.place, column, middle);
            let straight_on = cell.place + (IVec2::from(step).as_vec2() * map.cell_size).extend(0.0);
            probe.second_aim = (straight_on.distance(middle) > SAME_PLACE).then_some(straight_on);
            if let Some(known) = probe.known(map) {
                probe.question = Question::Walk(known);
                probe.second_aim =
                    probe.second_aim.or((known.distance(middle) > SAME_PLACE).then_some(middle));
            }
            self.probes.push(probe);
        }
        for aim in storey_probes(cell.column, cell.place) {
            if !linked().any(|it| it.column == cell.column && same_storey(it.place, aim)) {
                self.probes.push(Probe::new(Purpose::Storey(index), cell.place, cell.column, aim));
            }
        }
        self.pending[index] = Some((self.probes.len() - before) as u8);
    }

    /// Asks until the batch holds `most` queries.
    pub fn ask(&mut self, batch: &mut QueryBatch, most: usize) {
        for probe in self.probes.iter_mut().take(batch.room(most).min(MOST_QUERIES)) {
            probe.ask(&self.map, batch);
        }
    }

    /// Tells `rooted` of each wave whose first cell has been found, or is nowhere.
    pub fn take_answers(&mut self, answers: Answers, mut rooted: impl FnMut(u32, Option<usize>)) {
        let mut probes = std::mem::take(&mut self.probes);
        probes.retain_mut(|probe| {
            let Some(query) = probe.query.take() else { return true };
            let reached = match probe.take_answer(query, answers, &self.map) {
                Outcome::Asks(question) => {
                    probe.question = question;
                    return true;
                }
                Outcome::Reached(place, metres) => self.cell_at(probe.column, place).map(|to| (to, metres)),
                Outcome::Failed => None,
            };
            match probe.purpose {
                Purpose::Root(wave) => rooted(wave, reached.map(|(cell, _)| cell)),
                Purpose::Neighbour(from) | Purpose::Storey(from) => {
                    if let Some((to, metres)) = reached {
                        Arc::make_mut(&mut self.map).link(from, to, metres);
                    }
                    self.pending[from] = self.pending[from].map(|left| left.saturating_sub(1));
                }
            }
            false
        });
        self.probes = probes;
    }

    /// Adds the cell if it is new and the map is not full.
    fn cell_at(&mut self, column: [i32; 2], place: Vec3) -> Option<usize> {
        let known = self.map.in_column(column).find(|(_, own)| own.distance(place) <= SAME_PLACE);
        if known.is_some() || self.pending.len() >= MOST_CELLS {
            return known.map(|(cell, _)| cell);
        }
        self.pending.push(None);
        Some(Arc::make_mut(&mut self.map).add(column, place))
    }
}
