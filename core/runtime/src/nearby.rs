//! Finds the few targets that a guard might sense among many.

use std::ops::Range;

use glam::{Vec2, Vec3};

use crate::{
    TargetId,
    id::{Arena, Id},
    reach::Reach,
    target::Target,
};

/// In metres.
const CELL: f32 = 8.0;
/// Up to this many targets are quicker to try one by one.
const FEW: usize = 16;

/// Where the targets are in one step. The grid repeats across the ground, so it needs no bounds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nearby {
    /// Cells across, a power of two.
    side: usize,
    /// Where each cell begins in `targets`, row by row, and then where the last one ends.
    starts: Vec<u32>,
    targets: Vec<(Vec2, TargetId)>,
    /// Working space, as long as `targets`.
    found: Vec<TargetId>,
}

fn cell(metres: f32) -> i32 {
    (metres / CELL) as i32
}

impl Nearby {
    pub fn gather(&mut self, targets: &Arena<TargetId, Target>) {
        self.targets.clear();
        self.targets.extend(targets.iter().map(|(id, target)| (target.figure.position.truncate(), id)));
        self.found.clear();
        self.found.extend(self.targets.iter().map(|(_, id)| id));
        let side = if self.targets.len() <= FEW { 1 } else { self.targets.len().isqrt().next_power_of_two() };
        let wrapped = |metres| cell(metres) as usize & (side - 1);
        let index = |at: Vec2| wrapped(at.y) * side + wrapped(at.x);

        // A counting sort: each cell's count becomes its end, and then its start as it fills from the back.
        self.side = side;
        self.starts.clear();
        self.starts.resize(side * side + 1, 0);
        self.targets.iter().for_each(|(at, _)| self.starts[index(*at)] += 1);
        for cell in 1..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
        for (id, target) in targets.iter() {
            let at = target.figure.position.truncate();
            self.starts[index(at)] -= 1;
            self.targets[self.starts[index(at)] as usize] = (at, id);
        }
    }

    /// The targets within `reach` of a guard, in order of id.
    #[inline]
    pub fn find(&mut self, reach: &Reach, position: Vec3, facing: Vec2) -> &[TargetId] {
        let at = position.truncate();
        let in_range = |(place, _): &(Vec2, _)| place.distance_squared(at) <= reach.range * reach.range;
        if self.side == 1 && !self.targets.iter().any(in_range) { &[] } else { self.sift(reach, at, facing) }
    }

    fn sift(&mut self, reach: &Reach, at: Vec2, facing: Vec2) -> &[TargetId] {
        let (side, [west, south, east, north], mut count) = (self.side, reach.extents(facing), 0);
        let mut sift = |starts: &[u32], cells: Range<usize>| {
            for &(place, id) in &self.targets[starts[cells.start] as usize..starts[cells.end] as usize] {
                self.found[count] = id;
                count += usize::from(reach.holds(facing, place - at));
            }
        };
        let columns = span(at.x - west, at.x + east, side);
        for row in span(at.y - south, at.y + north, side) {
            let starts = &self.starts[(row & (side - 1)) * side..];
            sift(starts, columns.start..columns.end.min(side));
            if columns.end > side {
                sift(starts, 0..columns.end - side);
            }
        }
        self.found[..count].sort_unstable_by_key(|id| id.parts().0);
        &self.found[..count]
    }
}

/// The cells along one axis between two places, each once. Those from `side` up wrap round.
fn span(low: f32, high: f32, side: usize) -> Range<usize> {
    let (low, high) = (cell(low), cell(high));
    let first = low as usize & (side - 1);
    first..first + (high.abs_diff(low) as usize).min(side - 1) + 1
}
