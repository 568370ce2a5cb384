//! Settles most sight lines eight faces at a time, with no branch that depends on a face.

use std::ops::Range;

use glam::{BVec4A, Vec3, Vec4};

use super::{Face, Part, grid::Grid};
use crate::geometry::Segment;

const LANES: usize = 4;
/// Times the square of the lengths involved, this is over any rounding in a test of sides.
const ROUNDING: f32 = 1e-6;
/// In metres, over any rounding in a height.
const HEIGHT_SLACK: f32 = 0.01;
/// Stopping early is a branch that is hard to predict, so it pays only on long lines.
const ROWS_BETWEEN_STOPS: usize = 6;

/// A grid's faces, in the grid's order.
#[derive(Debug)]
pub(super) struct Sieve {
    packs: Vec<Pack>,
    /// No face is longer, along x and y together.
    longest: f32,
}

/// Four faces. An empty lane is NaN, which fails every test.
#[derive(Clone, Copy, Debug)]
struct Pack {
    from: [Vec4; 2],
    span: [Vec4; 2],
    /// A door's is NaN, because it may be open.
    top: Vec4,
}

/// A line, with each number in every lane.
struct Probe {
    start: [Vec4; 2],
    span: [Vec4; 2],
    z: Vec4,
    rise: Vec4,
    slack: Vec4,
}

impl Pack {
    fn new(faces: &[Face]) -> Self {
        let lanes = |part: fn(&Face) -> f32| {
            Vec4::from_array(std::array::from_fn(|lane| faces.get(lane).map_or(f32::NAN, part)))
        };
        Self {
            from: [lanes(|face| face.line.from.x), lanes(|face| face.line.from.y)],
            span: [lanes(|face| face.line.span().x), lanes(|face| face.line.span().y)],
            top: lanes(|face| if let Part::Door(_) = face.of { f32::NAN } else { face.top }),
        }
    }

    /// The faces that surely stop the line, and those that may.
    #[inline]
    fn test(&self, probe: &Probe) -> [BVec4A; 2] {
        let Probe { start: [x, y], span: [dx, dy], z, rise, slack } = *probe;
        let (ax, ay, [wx, wy]) = (self.from[0] - x, self.from[1] - y, self.span);
        let (side_of_a, side_of_start, across) = (dx * ay - dy * ax, ax * wy - ay * wx, dx * wy - dy * wx);
        let (side_of_b, side_of_end) = (side_of_a + across, side_of_start - across);
        // Above 0 when both pairs of ends lie on opposite sides.
        let apart = |one: Vec4, other: Vec4| (-one.min(other)).min(one.max(other));
        let crossing = apart(side_of_a, side_of_b).min(apart(side_of_start, side_of_end));
        // How far the line passes above the top, and the doubt in that, both times `across`.
        let over = (z - self.top) * across.abs() + rise * side_of_start.abs();
        let doubt = HEIGHT_SLACK * across.abs() + 2.0 * rise.abs() * slack;
        [crossing.cmpgt(slack) & over.cmplt(-doubt), crossing.cmpge(-slack) & !over.cmpgt(doubt)]
    }
}

impl Sieve {
    pub fn new(grid: &Grid<Face>) -> Self {
        let faces = grid.items();
        // The spare packs let every read take two.
        let packs = faces.chunks(LANES).chain([&[][..]; 2]).map(Pack::new).collect();
        let longest = faces.iter().map(|face| face.line.span().abs().element_sum()).fold(0.0, f32::max);
        Self { packs, longest }
    }

    /// Whether a face stops the line. There is no answer if it grazes one, or meets a door.
    #[inline]
    pub fn stops(&self, grid: &Grid<Face>, from: Vec3, to: Vec3) -> Option<bool> {
        let line = Segment::new(from.truncate(), to.truncate());
        let size = line.span().abs().element_sum() + self.longest;
        let probe = Probe {
            start: [Vec4::splat(from.x), Vec4::splat(from.y)],
            span: [Vec4::splat(line.span().x), Vec4::splat(line.span().y)],
            z: Vec4::splat(from.z),
            rise: Vec4::splat(to.z - from.z),
            slack: Vec4::splat(ROUNDING * size * size),
        };
        let (mut sure, mut maybe) = (BVec4A::FALSE, BVec4A::FALSE);
        for (index, Range { start, end }) in grid.rows_near(line, 0.0).enumerate() {
            // Faces on either side of the row's own come along, which does no harm.
            let mut first = start / LANES;
            loop {
                for [surely, possibly] in self.packs[first..first + 2].iter().map(|pack| pack.test(&probe)) {
                    (sure, maybe) = (sure | surely, maybe | possibly);
                }
                first += 2;
                if first * LANES >= end {
                    break;
                }
            }
            if (index + 1) % ROWS_BETWEEN_STOPS == 0 && sure.any() {
                break;
            }
        }
        (sure.any() | !maybe.any()).then_some(sure.any())
    }
}
