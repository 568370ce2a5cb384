//! The floor as cells and the walks between them. A column of the grid can hold several cells.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, BinaryHeap},
};

use glam::{IVec2, Vec3};

use crate::search::storeys::same_storey;

#[derive(Clone, Debug)]
pub(crate) struct FloorMap {
    pub cell_size: f32,
    cells: Vec<FloorCell>,
    by_column: BTreeSet<([i32; 2], usize)>,
}

#[derive(Clone, Debug)]
pub(crate) struct FloorCell {
    pub column: [i32; 2],
    /// Where to stand in it.
    pub place: Vec3,
    /// Each cell that one can walk to directly, and the metres that takes.
    pub links: Vec<(usize, f32)>,
}

/// The steps to the eight columns round one.
pub(super) const AROUND: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

pub(super) fn beside(column: [i32; 2], step: [i32; 2]) -> [i32; 2] {
    IVec2::from(column).saturating_add(step.into()).into()
}

impl FloorMap {
    pub fn new(cell_size: f32, cells: Vec<FloorCell>) -> Self {
        let by_column = cells.iter().enumerate().map(|(index, cell)| (cell.column, index)).collect();
        Self { cell_size, cells, by_column }
    }

    /// Whether a map read from a save can be walked.
    pub fn is_valid(&self) -> bool {
        let mut links = self.cells.iter().flat_map(|cell| &cell.links);
        self.cell_size > 0.0 && links.all(|&(to, metres)| to < self.cells.len() && metres >= 0.0)
    }

    pub fn cells(&self) -> &[FloorCell] {
        &self.cells
    }

    pub(super) fn column_of(&self, place: Vec3) -> [i32; 2] {
        (place.truncate() / self.cell_size).floor().as_ivec2().into()
    }

    pub fn middle(&self, column: [i32; 2], height: f32) -> Vec3 {
        ((IVec2::from(column).as_vec2() + 0.5) * self.cell_size).extend(height)
    }

    pub(super) fn in_column(&self, column: [i32; 2]) -> impl Iterator<Item = (usize, Vec3)> {
        let found = self.by_column.range((column, 0)..=(column, usize::MAX));
        found.map(|&(_, index)| (index, self.cells[index].place))
    }

    pub(super) fn add(&mut self, column: [i32; 2], place: Vec3) -> usize {
        self.by_column.insert((column, self.cells.len()));
        self.cells.push(FloorCell { column, place, links: Vec::with_capacity(AROUND.len()) });
        self.cells.len() - 1
    }

    pub(super) fn link(&mut self, one: usize, other: usize, metres: f32) {
        if one != other && self.cells[one].links.iter().all(|link| link.0 != other) {
            self.cells[one].links.push((other, metres));
            self.cells[other].links.push((one, metres));
        }
    }

    /// The cell of someone who was in `before`. Going by links keeps him on his own side of a wall.
    pub(super) fn locate(&self, position: Vec3, before: Option<usize>) -> Option<usize> {
        let away = |cell: &usize| self.cells[*cell].place.distance_squared(position).to_bits();
        let is_near = |cell: &usize| self.cells[*cell].place.distance(position) <= self.cell_size;
        let linked = before.into_iter().flat_map(|cell| self.cells[cell].links.iter().map(|link| link.0));
        linked.chain(before).min_by_key(away).filter(is_near).or_else(|| {
            let column = self.column_of(position);
            let columns = AROUND.into_iter().map(|step| beside(column, step)).chain([column]);
            let cells = columns.flat_map(|column| self.in_column(column));
            cells.filter(|(_, place)| same_storey(*place, position)).map(|(cell, _)| cell).min_by_key(away)
        })
    }

    /// The metres on foot to each cell from the nearest start. Beyond `limit` they are infinite.
    pub(super) fn ways(&self, starts: impl IntoIterator<Item = usize>, limit: f32) -> Vec<f32> {
        let mut ways = vec![f32::INFINITY; self.cells.len()];
        // Lengths are never negative, so their bits sort as they do.
        let mut open = BinaryHeap::new();
        for start in starts {
            ways[start] = 0.0;
            open.push(Reverse((0, start)));
        }
        while let Some(Reverse((bits, cell))) = open.pop() {
            if bits != ways[cell].to_bits() {
                continue;
            }
            for &(next, metres) in &self.cells[cell].links {
                let way = ways[cell] + metres;
                if way < ways[next] && way <= limit {
                    ways[next] = way;
                    open.push(Reverse((way.to_bits(), next)));
                }
            }
        }
        ways
    }
}
