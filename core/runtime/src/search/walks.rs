//! How far the cells of a search are on foot. The game is asked only about those that a member might pick.

use glam::Vec3;

use super::{CellKey, Search};
use crate::queries::{Answers, QueryBatch, QueryIndex};

/// So many cells are asked about at first, and twice as many each time that the best is still not among them.
const SHORTLIST: usize = 4;
const LONGEST_SHORTLIST: usize = 64;
/// The walks hold until the member has moved this many metres.
const MOVED: f32 = 1.5;
/// A cell is left out if the walk is longer than this many straight lines, and across the search as well.
const WINDING: f32 = 3.0;
/// For that, a search is at least this many metres across.
const LEAST_ACROSS: f32 = 10.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Walks {
    pub from: Vec3,
    pub detours: Vec<Detour>,
}

#[derive(Clone, Debug)]
pub(crate) struct Detour {
    pub cell: CellKey,
    /// How much longer the walk is than the straight line, once the game has been asked.
    pub metres: Option<f32>,
    pub query: Option<QueryIndex>,
}

impl Walks {
    /// Forgets what was measured from somewhere else.
    pub(super) fn measure_from(&mut self, position: Vec3) {
        if self.detours.is_empty() || self.from.distance(position) > MOVED {
            self.from = position;
            self.detours.clear();
        }
    }

    pub(super) fn detour(&self, cell: CellKey) -> Option<f32> {
        self.detours.iter().find(|detour| detour.cell == cell)?.metres
    }

    /// Has the game asked about the first of these that are new, unless it has yet to answer for others.
    pub(super) fn request(&mut self, mut cells: Vec<CellKey>) {
        if self.detours.iter().all(|detour| detour.metres.is_some()) {
            cells.retain(|&cell| self.detour(cell).is_none());
            cells.truncate(self.detours.len().clamp(SHORTLIST, LONGEST_SHORTLIST));
            self.detours.extend(cells.into_iter().map(|cell| Detour { cell, metres: None, query: None }));
        }
    }
}

fn longest_walk(straight: f32, radius: f32) -> f32 {
    WINDING * straight + LEAST_ACROSS.max(2.0 * radius)
}

impl Search {
    pub(super) fn ask_for_walks(&mut self, batch: &mut QueryBatch, most: usize) {
        for Walks { from, detours } in self.members.iter_mut().map(|member| &mut member.walks_to) {
            detours.retain(|detour| detour.metres.is_some() || self.area.cell(detour.cell).is_some());
            for detour in detours.iter_mut().filter(|detour| detour.metres.is_none()).take(batch.room(most)) {
                let Some(cell) = self.area.cell(detour.cell) else { continue };
                let limit = longest_walk(from.distance(cell.place), self.radius);
                detour.query = Some(batch.walk(*from, cell.place, limit));
            }
        }
    }

    pub(super) fn take_walks(&mut self, answers: Answers) {
        for member in &mut self.members {
            for detour in &mut member.walks_to.detours {
                let Some(query) = detour.query.take() else { continue };
                let Some(cell) = self.area.cell_mut(detour.cell) else { continue };
                let straight = member.walks_to.from.distance(cell.place);
                let walk = answers.length(query).unwrap_or(straight);
                if walk > longest_walk(straight, self.radius) {
                    cell.failed |= member.bit;
                }
                detour.metres = Some((walk - straight).max(0.0));
            }
        }
    }
}
