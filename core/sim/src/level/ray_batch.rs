//! Tests a sight line against four faces at a time, in single precision. Near misses are left to the exact test.

use std::ops::Range;

use glam::{BVec4A, Vec3, Vec4};

use super::{Face, Part};
use crate::geometry::{Grid, Segment};

const LANES: usize = 4;
/// Bounds the rounding error of a cross product, when multiplied by the square of the lengths involved.
const ROUNDING: f32 = 1e-6;
/// Bounds the rounding error of a height, in metres.
const HEIGHT_SLACK: f32 = 0.01;

/// A grid's faces, in the grid's order.
#[derive(Debug)]
pub(super) struct RayBatch {
    packs: Vec<Pack>,
    /// The greatest Manhattan length of any face.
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
struct WideRay {
    start: [Vec4; 2],
    span: [Vec4; 2],
    z: Vec4,
    rise: Vec4,
    slack: Vec4,
    height_slack: Vec4,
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
    fn test(&self, ray: &WideRay) -> [BVec4A; 2] {
        let WideRay { start: [x, y], span: [dx, dy], z, rise, slack, height_slack } = *ray;
        let (ax, ay, [wx, wy]) = (self.from[0] - x, self.from[1] - y, self.span);
        let (side_of_a, side_of_start, across) = (dy * ax - dx * ay, ax * wy - ay * wx, dx * wy - dy * wx);
        // How far along the face and along the line they meet. This and all below are times `across`.
        let (sign, across) = (Vec4::ONE.copysign(across), across.abs());
        let (on_face, on_line) = (side_of_a * sign, side_of_start * sign);
        let crossing = on_face.min(on_line).min(across - on_face.max(on_line));
        let over = (z - self.top) * across + rise * on_line;
        let doubt = HEIGHT_SLACK * across + height_slack;
        [
            crossing.cmpgt(slack) & (over + doubt).cmplt(Vec4::ZERO),
            crossing.cmpge(-slack) & !over.cmpgt(doubt),
        ]
    }
}

impl RayBatch {
    pub fn new(grid: &Grid<Face>) -> Self {
        let faces = grid.items();
        let packs = faces.chunks(LANES).map(Pack::new).collect();
        let longest = faces.iter().map(|face| face.line.span().abs().element_sum()).fold(0.0, f32::max);
        Self { packs, longest }
    }

    /// Whether a face stops the line. There is no answer if it grazes one, or meets a door.
    #[inline]
    pub fn stops(&self, grid: &Grid<Face>, from: Vec3, to: Vec3) -> Option<bool> {
        let line = Segment::new(from.truncate(), to.truncate());
        let size = line.span().abs().element_sum() + self.longest;
        let slack = ROUNDING * size * size;
        let ray = WideRay {
            start: [Vec4::splat(from.x), Vec4::splat(from.y)],
            span: [Vec4::splat(line.span().x), Vec4::splat(line.span().y)],
            z: Vec4::splat(from.z),
            rise: Vec4::splat(to.z - from.z),
            slack: Vec4::splat(slack),
            height_slack: Vec4::splat(2.0 * (to.z - from.z).abs() * slack),
        };
        let (mut sure, mut maybe) = (BVec4A::FALSE, BVec4A::FALSE);
        for Range { start, end } in grid.rows_near(line, 0.0) {
            // Faces on either side of the row's own come along, which does no harm.
            for pack in &self.packs[start / LANES..end.div_ceil(LANES)] {
                let [surely, possibly] = pack.test(&ray);
                (sure, maybe) = (sure | surely, maybe | possibly);
            }
            if sure.any() {
                return Some(true);
            }
        }
        (!maybe.any()).then_some(false)
    }
}
