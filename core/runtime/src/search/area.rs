//! The cells of a search. They lie on one fixed grid, so a search that moves keeps what it has done.

use glam::{IVec2, Vec3};

use super::{
    Search,
    storeys::{repeats_height, same_storey, storey_probes},
};
use crate::{
    queries::{ANSWER_PATIENCE, Allowance, Answers, QueryBatch, QueryIndex},
    time::Time,
};

/// Cells grow so that the widest search is at most this many of them in radius.
const MOST_CELLS_ACROSS: f32 = 25.0;
/// No more storeys are looked for once there are this many cells.
const MOST_CELLS: usize = 16_384;
/// However small a search is, it takes in floor this many metres above and below its centre.
const LEAST_HEIGHT: f32 = 4.5;

/// A column of the grid, and a number that tells the cells in it apart.
pub(crate) type CellKey = [i32; 3];

#[derive(Clone, Debug)]
pub(crate) struct Area {
    pub cell_size: f32,
    /// Sorted by key.
    pub cells: Vec<Cell>,
    pub laid_out: Time,
}

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub key: CellKey,
    /// Where to stand in it.
    pub place: Vec3,
    pub state: CellState,
    /// One bit for each member that could not get there.
    pub failed: u64,
    pub query: Option<QueryIndex>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CellState {
    /// The game has not said yet whether one can stand there.
    Unknown,
    /// The same at a height where there may be no storey at all.
    UnknownStorey,
    NoFloor,
    Open,
    Searched,
}

/// A sight line to a cell, between the two halves of a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellRay {
    pub search: u32,
    pub cell: CellKey,
    pub query: QueryIndex,
}

impl Cell {
    pub fn column(&self) -> [i32; 2] {
        [self.key[0], self.key[1]]
    }

    pub fn is_floor(&self) -> bool {
        matches!(self.state, CellState::Open | CellState::Searched)
    }

    pub fn is_in_question(&self) -> bool {
        matches!(self.state, CellState::Unknown | CellState::UnknownStorey)
    }
}

impl Area {
    pub(super) fn new(cell_size: f32, widest: f32) -> Self {
        Self {
            cell_size: cell_size.max(widest / MOST_CELLS_ACROSS),
            cells: Vec::new(),
            laid_out: Time::NEVER,
        }
    }

    /// The extra cell allows for rounding.
    pub(super) fn can_cover(&self, radius: f32) -> bool {
        self.cell_size > 0.0 && (0.0..=MOST_CELLS_ACROSS + 1.0).contains(&(radius / self.cell_size))
    }

    pub(super) fn clear(&mut self) {
        self.cells.clear();
    }

    pub fn cell(&self, key: CellKey) -> Option<&Cell> {
        self.cells.get(self.cells.binary_search_by_key(&key, |cell| cell.key).ok()?)
    }

    pub(super) fn cell_mut(&mut self, key: CellKey) -> Option<&mut Cell> {
        let index = self.cells.binary_search_by_key(&key, |cell| cell.key).ok()?;
        self.cells.get_mut(index)
    }

    pub fn middle(&self, column: [i32; 2], height: f32) -> Vec3 {
        ((IVec2::from(column).as_vec2() + 0.5) * self.cell_size).extend(height)
    }

    fn column(&self, column: [i32; 2]) -> std::ops::Range<usize> {
        let first = self.cells.partition_point(|cell| cell.column() < column);
        first..first + self.cells[first..].iter().take_while(|cell| cell.column() == column).count()
    }

    fn column_of(&self, place: Vec3) -> IVec2 {
        (place.truncate() / self.cell_size).floor().as_ivec2()
    }

    fn covers(&self, centre: Vec3, radius: f32, column: [i32; 2], height: f32) -> bool {
        (height - centre.z).abs() <= radius.max(LEAST_HEIGHT)
            && (self.middle(column, centre.z).distance(centre) <= radius
                || self.column_of(centre) == column.into())
    }

    /// Adds a cell to ask about, unless the column has one on that storey.
    fn add(&mut self, column @ [x, y]: [i32; 2], height: f32, state: CellState) {
        let (range, place) = (self.column(column), self.middle(column, height));
        let stacked = &self.cells[range.clone()];
        if self.cells.len() < MOST_CELLS && !stacked.iter().any(|cell| same_storey(cell.place, place)) {
            let key = [x, y, stacked.last().map_or(0, |top| top.key[2].saturating_add(1))];
            self.cells.insert(range.end, Cell { key, place, state, failed: 0, query: None });
        }
    }

    pub(super) fn lay_out(&mut self, centre: Vec3, radius: f32, now: Time) {
        let mut cells = std::mem::take(&mut self.cells);
        cells.retain(|cell| self.covers(centre, radius, cell.column(), cell.place.z));
        self.cells = cells;
        let (middle, reach) = (self.column_of(centre), (radius / self.cell_size).ceil() as i32 + 1);
        for offset in (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| IVec2::new(x, y))) {
            let column = middle.saturating_add(offset).into();
            if self.covers(centre, radius, column, centre.z) {
                self.add(column, centre.z, CellState::Unknown);
            }
        }
        self.laid_out = now;
    }
}

impl Search {
    /// Offers each open cell's place to `aim`, which may give a line to it.
    pub fn plan_cell_rays(
        &self,
        allowance: Allowance,
        batch: &mut QueryBatch,
        rays: &mut Vec<CellRay>,
        aim: impl Fn(Vec3) -> Option<[Vec3; 2]>,
    ) {
        let cells = allowance.order(self.area.cells.len()).map(|index| &self.area.cells[index]);
        let open = cells.filter(|cell| cell.state == CellState::Open);
        let lines = open.filter_map(|cell| Some((cell.key, aim(cell.place)?)));
        for (cell, [from, to]) in lines.take(batch.room(allowance.most)) {
            rays.push(CellRay { search: self.id, cell, query: batch.line(from, to) });
        }
    }

    pub(super) fn ask_for_floor(&mut self, batch: &mut QueryBatch, most: usize) {
        let (from, within) = (self.walker_position(), self.area.cell_size / 2.0);
        for cell in self.area.cells.iter_mut().filter(|cell| cell.is_in_question()).take(batch.room(most)) {
            cell.query = Some(batch.floor(from, cell.place, within));
        }
    }

    pub(super) fn take_floor(&mut self, answers: Answers, now: Time) {
        let overdue = now.waited(self.area.laid_out, ANSWER_PATIENCE);
        let mut found = Vec::new();
        for index in 0..self.area.cells.len() {
            let cell = &mut self.area.cells[index];
            let Some(answer) = cell.query.take().map(|query| answers.place(query)) else { continue };
            let (column, asked, is_probe) =
                (cell.column(), cell.place, cell.state == CellState::UnknownStorey);
            let is_known = |place| {
                let stacked = &self.area.cells[self.area.column(column)];
                stacked.iter().any(|other| other.is_floor() && same_storey(other.place, place))
            };
            let floor = match answer {
                Some(floor) if is_probe => floor.filter(|&place| {
                    !repeats_height(asked, place)
                        && self.area.covers(self.centre, self.radius, column, place.z)
                }),
                Some(floor) => floor,
                None if is_probe => None,
                None if overdue => Some(asked),
                None => continue,
            };
            let floor = floor.filter(|&place| !is_known(place));
            let cell = &mut self.area.cells[index];
            (cell.place, cell.state) = floor.map_or((asked, CellState::NoFloor), |it| (it, CellState::Open));
            if answer.is_some()
                && let Some(place) = floor
            {
                found.push((cell.key, place));
            }
        }
        for (key, place) in found {
            self.ask_round(key, place);
        }
    }

    /// Looks for other storeys from new floor, and follows one that has been found to the next columns.
    fn ask_round(&mut self, [x, y, layer]: CellKey, place: Vec3) {
        let above_and_below = storey_probes([x, y], place).map(|at| ([x, y], at.z, CellState::UnknownStorey));
        let steps = if layer > 0 { &IVec2::AXES[..] } else { &[] };
        let beside = steps
            .iter()
            .flat_map(|&step| [step, -step])
            .map(|step| (IVec2::new(x, y).saturating_add(step).into(), place.z, CellState::Unknown));
        for (column, height, state) in above_and_below.chain(beside) {
            if self.area.covers(self.centre, self.radius, column, height) {
                self.area.add(column, height, state);
            }
        }
    }

    pub(super) fn take_cell_rays(&mut self, rays: &[CellRay], answers: Answers) {
        for ray in rays.iter().filter(|ray| ray.search == self.id) {
            if let (Some(true), Some(cell)) = (answers.clear(ray.query), self.area.cell_mut(ray.cell)) {
                cell.state = CellState::Searched;
            }
        }
    }
}
