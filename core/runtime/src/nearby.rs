//! Finds the few targets that a guard might sense among many.

use std::ops::Range;

use glam::{Vec2, Vec3};

use crate::{
    Cone, TargetId,
    def::{PresetDef, State},
    id::{Arena, Id},
    space::turned,
    target::Target,
};

/// In metres.
const CELL: f32 = 8.0;
/// Up to this many targets are quicker to try one by one.
const FEW: usize = 16;
/// Added to ranges and taken off cosines. It is well over any rounding, and over a cone's own slack.
const MARGIN: f32 = 0.01;

/// A shape on the ground that holds all that a guard in one state can sense, and needs no angles to test.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    range: f32,
    /// Within this distance the facing does not matter.
    all_round: f32,
    /// Of the widest half-angle.
    cosine: f32,
}

impl Reach {
    pub fn new(def: &PresetDef, state: &State) -> Self {
        let cones = || Cone::all(&def.sight, state, true).filter(|_| def.sight.enabled);
        let widest = cones().map(|cone| cone.half_angle.max(cone.far_half_angle)).fold(0.0, f32::max);
        let all_round =
            if def.memory.always_aware { f32::INFINITY } else { def.close.range.max(def.proximity.range) };
        Self {
            range: cones().map(|cone| cone.range).fold(all_round, f32::max) + MARGIN,
            all_round: all_round + MARGIN,
            cosine: turned(Vec2::X, widest).x - MARGIN,
        }
    }

    /// It has no branches, because which way they would go is a toss-up.
    fn holds(self, facing: Vec2, offset: Vec2) -> bool {
        let (square, ahead) = (offset.length_squared(), facing.dot(offset));
        let in_angle = ahead * ahead.abs() >= self.cosine * self.cosine.abs() * square;
        (square <= self.range * self.range) & (in_angle | (square <= self.all_round * self.all_round))
    }
}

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
    pub fn find(&mut self, reach: Reach, position: Vec3, facing: Vec2) -> &[TargetId] {
        let (side, at, mut count) = (self.side, position.truncate(), 0);
        let mut sift = |targets: &[(Vec2, TargetId)]| {
            for &(place, id) in targets {
                self.found[count] = id;
                count += usize::from(reach.holds(facing, place - at));
            }
        };
        if side == 1 {
            let near = |(place, _): &&(Vec2, _)| place.distance_squared(at) <= reach.range * reach.range;
            self.targets.iter().filter(near).for_each(|target| sift(std::slice::from_ref(target)));
        } else {
            let (rows, columns) = (span(at.y, reach.range, side), span(at.x, reach.range, side));
            let parts = [columns.start..columns.end.min(side), 0..columns.end.saturating_sub(side)];
            for row in rows {
                let starts = &self.starts[(row & (side - 1)) * side..];
                for part in &parts {
                    sift(&self.targets[starts[part.start] as usize..starts[part.end] as usize]);
                }
            }
        }
        self.found[..count].sort_unstable_by_key(|id| id.parts().0);
        &self.found[..count]
    }
}

/// The cells along one axis that are within `range`, each once. Those from `side` up wrap round.
fn span(middle: f32, range: f32, side: usize) -> Range<usize> {
    let (low, high) = (cell(middle - range), cell(middle + range));
    let first = low as usize & (side - 1);
    first..first + (high.abs_diff(low) as usize).min(side - 1) + 1
}
