//! The cells of a search. They lie on one fixed grid, so a search that moves keeps what it has done.

use glam::{IVec2, Vec3};

use super::{Search, Searches};
use crate::{
    queries::{ANSWER_PATIENCE, Answers, QueryBatch, QueryIndex},
    time::Time,
};

/// Cells grow so that the widest search is at most this many of them in radius.
const MOST_CELLS_ACROSS: f32 = 25.0;

#[derive(Clone, Debug)]
pub(crate) struct Area {
    pub cell_size: f32,
    /// Sorted by key.
    pub cells: Vec<Cell>,
    pub laid_out: Time,
}

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub key: [i32; 2],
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
    NoFloor,
    Open,
    Searched,
}

/// A sight line to a cell, between the two halves of a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellRay {
    pub search: u32,
    pub cell: [i32; 2],
    pub query: QueryIndex,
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

    pub fn cell(&self, key: [i32; 2]) -> Option<&Cell> {
        self.cells.get(self.cells.binary_search_by_key(&key, |cell| cell.key).ok()?)
    }

    pub(super) fn cell_mut(&mut self, key: [i32; 2]) -> Option<&mut Cell> {
        let index = self.cells.binary_search_by_key(&key, |cell| cell.key).ok()?;
        self.cells.get_mut(index)
    }

    pub(super) fn lay_out(&mut self, centre: Vec3, radius: f32, now: Time) {
        let size = self.cell_size;
        let middle = (centre.truncate() / size).floor().as_ivec2();
        let reach = (radius / size).ceil() as i32 + 1;
        let offsets = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| IVec2::new(x, y)));
        let cell = |offset: IVec2| {
            let key = middle.saturating_add(offset);
            let place = ((key.as_vec2() + 0.5) * size).extend(centre.z);
            let fresh = Cell { key: key.into(), place, state: CellState::Unknown, failed: 0, query: None };
            (place.distance(centre) <= radius || offset == IVec2::ZERO)
                .then(|| self.cell(key.into()).cloned().unwrap_or(fresh))
        };
        self.cells = offsets.filter_map(cell).collect();
        self.laid_out = now;
    }
}

impl Search {
    /// Offers each open cell's place to `look`, which may ask for a line to it.
    pub fn cell_rays(
        &self,
        mut look: impl FnMut(Vec3) -> Option<QueryIndex>,
    ) -> impl Iterator<Item = CellRay> {
        let open = self.area.cells.iter().filter(|cell| cell.state == CellState::Open);
        open.filter_map(move |cell| {
            Some(CellRay { search: self.id, cell: cell.key, query: look(cell.place)? })
        })
    }
}

impl Searches {
    pub fn ask_for_floor(&mut self, batch: &mut QueryBatch) {
        for search in self.iter_mut() {
            let (from, within) = (search.walker_position(), search.area.cell_size / 2.0);
            for cell in search.area.cells.iter_mut().filter(|cell| cell.state == CellState::Unknown) {
                cell.query = Some(batch.floor(from, cell.place, within));
            }
        }
    }

    pub fn take_answers(&mut self, cell_rays: &[CellRay], answers: Answers, now: Time) {
        for search in self.iter_mut() {
            let overdue = now.waited(search.area.laid_out, ANSWER_PATIENCE);
            for cell in &mut search.area.cells {
                match cell.query.take().map(|query| answers.place(query)) {
                    Some(Some(Some(place))) => (cell.place, cell.state) = (place, CellState::Open),
                    Some(Some(None)) => cell.state = CellState::NoFloor,
                    Some(None) if overdue => cell.state = CellState::Open,
                    _ => {}
                }
            }
            for ray in cell_rays.iter().filter(|ray| ray.search == search.id) {
                if let (Some(true), Some(cell)) = (answers.clear(ray.query), search.area.cell_mut(ray.cell)) {
                    cell.state = CellState::Searched;
                }
            }
        }
    }
}
