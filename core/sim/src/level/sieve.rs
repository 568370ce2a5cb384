//! Rules out most of the faces near a line, eight at a time and without a branch for each.

use glam::Vec4;

use super::{Face, grid::Grid};
use crate::geometry::Segment;

const LANES: usize = 4;
/// Times the square of the lengths involved, this is over any rounding in a test of sides.
const ROUNDING: f32 = 1e-6;

/// The ends of a grid's faces, in the grid's order.
#[derive(Debug)]
pub(super) struct Sieve {
    packs: Vec<Pack>,
    /// No face is longer, along x and y together.
    longest: f32,
}

/// Four faces, which fill one line of the processor's cache.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Pack {
    from: [Vec4; 2],
    to: [Vec4; 2],
}

impl Pack {
    fn new(faces: &[Face]) -> Self {
        let lanes = |part: fn(Segment) -> f32| {
            Vec4::from_array(std::array::from_fn(|lane| faces.get(lane).map_or(f32::NAN, |it| part(it.line))))
        };
        Self {
            from: [lanes(|line| line.from.x), lanes(|line| line.from.y)],
            to: [lanes(|line| line.to.x), lanes(|line| line.to.y)],
        }
    }

    /// A bit for each face that may cross the line. An empty lane never does.
    #[inline]
    fn may_cross(&self, line: Segment, slack: f32) -> u32 {
        let (span, slack) = (line.span(), Vec4::splat(slack));
        let (ax, ay) = (self.from[0] - line.from.x, self.from[1] - line.from.y);
        let (bx, by) = (self.to[0] - line.from.x, self.to[1] - line.from.y);
        let (side_of_a, side_of_b) = (span.x * ay - span.y * ax, span.x * by - span.y * bx);
        let side_of_start = ax * by - ay * bx;
        let side_of_end = side_of_start + side_of_a - side_of_b;
        let differ = |one: Vec4, other: Vec4| one.min(other).cmple(slack) & one.max(other).cmpge(-slack);
        (differ(side_of_a, side_of_b) & differ(side_of_start, side_of_end)).bitmask()
    }
}

impl Sieve {
    pub fn new(grid: &Grid<Face>) -> Self {
        let faces = grid.items();
        // The spare pack lets every read take two.
        let packs = faces.chunks(LANES).chain([&[][..]]).map(Pack::new).collect();
        let longest = faces.iter().map(|face| face.line.span().abs().element_sum()).fold(0.0, f32::max);
        Self { packs, longest }
    }

    /// Whether the line crosses a face that `stops` it at that share of the way.
    pub fn any_crossed(&self, grid: &Grid<Face>, line: Segment, stops: impl Fn(&Face, f32) -> bool) -> bool {
        let size = line.span().abs().element_sum() + self.longest;
        let slack = ROUNDING * size * size;
        for row in grid.rows_near(line, 0.0) {
            // Faces on either side of the row's own come along, which does no harm.
            let mut pack = row.start / LANES;
            while pack * LANES < row.end {
                let mut left = self.packs[pack].may_cross(line, slack)
                    | self.packs[pack + 1].may_cross(line, slack) << LANES;
                while left != 0 {
                    let face = &grid.items()[pack * LANES + left.trailing_zeros() as usize];
                    if line.crossing(face.line).is_some_and(|share| stops(face, share)) {
                        return true;
                    }
                    left &= left - 1;
                }
                pack += 2;
            }
        }
        false
    }
}
