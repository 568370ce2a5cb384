//! Finds the few targets that a guard might sense among many.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};

use crate::{
    TargetId,
    id::{Arena, Id},
    sense_bounds::SenseBounds,
    target::Target,
};

/// In metres.
const CELL: f32 = 8.0;
/// Up to this many targets are quicker to try one by one.
const FEW: usize = 16;

const LANES: usize = 4;

/// Where the targets are in one step. The grid repeats across the ground, so it needs no bounds.
#[derive(Clone, Debug, Default)]
pub(crate) struct TargetGrid {
    /// Cells across, a power of two.
    side: usize,
    /// Where each cell begins in `targets`, row by row, and then where the last one ends.
    starts: Vec<u32>,
    targets: Vec<TargetId>,
    /// The x and the y of each, padded with NaN so that every read can take four.
    places: [Vec<f32>; 2],
    /// Working space.
    found: Vec<TargetId>,
}

fn cell(metres: f32) -> i32 {
    (metres / CELL) as i32
}

impl TargetGrid {
    pub fn gather(&mut self, targets: &Arena<TargetId, Target>) {
        self.targets.clear();
        self.targets.extend(targets.iter().map(|(id, _)| id));
        self.found.clear();
        self.found.reserve(self.targets.len());
        for places in &mut self.places {
            places.clear();
            places.resize(self.targets.len() + LANES - 1, f32::NAN);
        }
        let side = if self.targets.len() <= FEW { 1 } else { self.targets.len().isqrt().next_power_of_two() };
        let wrapped = |metres| cell(metres) as usize & (side - 1);
        let index = |at: Vec2| wrapped(at.y) * side + wrapped(at.x);

        // A counting sort: each cell's count becomes its end, and then its start as it fills from the back.
        self.side = side;
        self.starts.clear();
        self.starts.resize(side * side + 1, 0);
        targets.iter().for_each(|(_, it)| self.starts[index(it.body.position.truncate())] += 1);
        for cell in 1..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
        for (id, target) in targets.iter() {
            let at = target.body.position.truncate();
            self.starts[index(at)] -= 1;
            let slot = self.starts[index(at)] as usize;
            (self.targets[slot], self.places[0][slot], self.places[1][slot]) = (id, at.x, at.y);
        }
    }

    /// A quick test that [`find`](Self::find) would find nothing. It is only made if there are few targets.
    #[inline]
    pub fn has_none_near(&self, reach: &SenseBounds, position: Vec3) -> bool {
        let [xs, ys] = &self.places;
        let in_range = |(x, y): (&[f32], &[f32])| {
            let (x, y) = (Vec4::from_slice(x) - position.x, Vec4::from_slice(y) - position.y);
            (x * x + y * y).cmple(Vec4::splat(reach.range * reach.range)).any()
        };
        self.side == 1 && !xs.chunks_exact(LANES).zip(ys.chunks_exact(LANES)).any(in_range)
    }

    /// The targets within `reach` of a guard, in order of id.
    pub fn find(&mut self, reach: &SenseBounds, position: Vec3, facing: Vec2) -> &[TargetId] {
        let at = position.truncate();
        let (side, [west, south, east, north]) = (self.side, reach.extents(facing));
        self.found.clear();
        let mut find_in_cells = |starts: &[u32], cells: Range<usize>| {
            let (mut first, end) = (starts[cells.start] as usize, starts[cells.end] as usize);
            while first < end {
                let four = |axis: usize| Vec4::from_slice(&self.places[axis][first..first + LANES]);
                let held = reach.holds(facing, four(0) - at.x, four(1) - at.y).bitmask();
                let mut held = held & ((1 << (end - first).min(LANES)) - 1);
                while held != 0 {
                    self.found.push(self.targets[first + held.trailing_zeros() as usize]);
                    held &= held - 1;
                }
                first += LANES;
            }
        };
        let columns = span(at.x - west, at.x + east, side);
        for row in span(at.y - south, at.y + north, side) {
            let starts = &self.starts[(row & (side - 1)) * side..];
            find_in_cells(starts, columns.start..columns.end.min(side));
            if columns.end > side {
                find_in_cells(starts, 0..columns.end - side);
            }
        }
        self.found.sort_unstable_by_key(|id| id.parts().0);
        &self.found
    }
}

/// The cells along one axis between two places, each once. Those from `side` up wrap round.
fn span(low: f32, high: f32, side: usize) -> Range<usize> {
    let (low, high) = (cell(low), cell(high));
    let first = low as usize & (side - 1);
    first..first + (high.abs_diff(low) as usize).min(side - 1) + 1
}
