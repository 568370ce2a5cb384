//! Finds walls that were meant to meet and just miss. Nobody notices that in a map's editor, but sight gets through.

use glam::DVec2;
use lookout_sim::BODY_RADIUS;

use super::{
    Scale,
    faces::{Face, Faces},
    walls::{UNITS_A_TILE, Walls},
};

/// In tiles. It takes in two pixels of a 16-pixel tile.
const WIDEST: f64 = 0.15;
/// Anything less is the rounding of a merge.
const NARROWEST: f64 = 0.75 / UNITS_A_TILE;
/// Two points of one wall that are closer than this along it are a notch, and not the sides of a gap.
const SHORTEST_WAY_ROUND: f64 = 1.0;
/// The two ends of a slit are one gap.
const SAME_GAP: f64 = 3.0;
const MOST_NAMED: usize = 3;
/// These keep a map of very many tiny shapes quick.
const MOST_NEIGHBOURS: usize = 32;
const MOST_TRIED: usize = 200;

#[derive(Debug)]
pub(super) struct Gap {
    sides: [DVec2; 2],
    outlines: [usize; 2],
}

impl Gap {
    fn middle(&self) -> DVec2 {
        self.sides[0].midpoint(self.sides[1])
    }
}

/// The first few gaps, and one more if there are more.
pub(super) fn find(walls: &Walls) -> Vec<Gap> {
    if is_on_the_grid(walls) {
        return Vec::new();
    }
    let faces = Faces::new([walls]);
    let corners = faces.all.iter().flat_map(|face| [(face, face.from), (face, face.to)]);
    let (mut gaps, mut tried) = (Vec::<Gap>::new(), 0);
    for gap in corners.filter_map(|(face, corner)| gap_at(&faces, face, corner)) {
        let is_known =
            |it: &Gap| it.outlines == gap.outlines && it.middle().distance(gap.middle()) < SAME_GAP;
        if gaps.iter().any(is_known) {
            continue;
        }
        if !walls.fills(gap.middle()) {
            gaps.push(gap);
        }
        tried += 1;
        if gaps.len() > MOST_NAMED || tried > MOST_TRIED {
            break;
        }
    }
    gaps
}

/// Painted cells either meet or are a cell apart.
fn is_on_the_grid(walls: &Walls) -> bool {
    let is_square = |ring: &Vec<DVec2>| {
        let mut sides = ring.iter().zip(ring.iter().cycle().skip(1));
        sides.all(|(a, b)| a.cmpeq(*b).any() && (*a * 4.0).fract() == DVec2::ZERO)
    };
    walls.lines.is_empty() && walls.blocks.iter().flatten().all(is_square)
}

/// The gap between a corner of `own` and the nearest wall that it does not meet.
fn gap_at(faces: &Faces, own: &Face, corner: DVec2) -> Option<Gap> {
    let along = |face: &Face, point: DVec2| face.along + face.from.distance(point);
    let is_apart = |face: &&Face| {
        let way = (along(own, corner) - along(face, face.nearest(corner))).abs();
        face.outline != own.outline || way.min(faces.rounds[own.outline] - way) > SHORTEST_WAY_ROUND
    };
    let mut narrowest = None;
    for face in faces.near(corner, WIDEST).take(MOST_NEIGHBOURS).filter(is_apart) {
        let other = face.nearest(corner);
        let (width, crossing) = (corner.distance(other), face.crossing(own.from, own.to));
        let crosses_here =
            crossing.is_some_and(|at| own.from.lerp(own.to, at).distance(corner) < SHORTEST_WAY_ROUND);
        if width < NARROWEST || crosses_here {
            return None;
        }
        // Otherwise it is the far side of a thin wall.
        let faces_the_corner = face.outward.is_none_or(|out| out.dot(corner - other) > NARROWEST / 2.0);
        if faces_the_corner && narrowest.is_none_or(|(least, _, _)| width < least) {
            narrowest = Some((width, other, face.outline));
        }
    }
    let (_, other, outline) = narrowest?;
    Some(Gap { sides: [corner, other], outlines: [outline.min(own.outline), outline.max(own.outline)] })
}

pub(super) fn warning(gaps: &[Gap], scale: Scale) -> Option<String> {
    let metres = |gap: &Gap| ((gap.sides[0] - gap.sides[1]) * scale.0).length();
    let gaps = Vec::from_iter(gaps.iter().filter(|gap| metres(gap) < f64::from(2.0 * BODY_RADIUS)));
    let described =
        |gap: &&Gap| format!("{:.0} mm at {}", metres(gap) * 1000.0, scale.describe(gap.middle()));
    let listed = Vec::from_iter(gaps.iter().take(MOST_NAMED).map(described)).join(", ");
    let more = if gaps.len() > MOST_NAMED { " and more" } else { "" };
    let what =
        if gaps.len() == 1 { "a hairline gap between walls lets" } else { "hairline gaps between walls let" };
    (!gaps.is_empty())
        .then(|| format!("{what} guards see through: {listed}{more}; make the walls meet in the map"))
}
