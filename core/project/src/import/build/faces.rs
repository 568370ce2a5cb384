//! The straight pieces of walls, and which of them are near a point.

use glam::DVec2;
use rstar::{
    RTree,
    primitives::{GeomWithData, Line},
};

use super::walls::{Walls, signed_area};

#[derive(Clone, Copy)]
pub(super) struct Face {
    pub from: DVec2,
    pub to: DVec2,
    /// The way out of its block. A line has two sides, and so has none.
    pub outward: Option<DVec2>,
    /// Which ring or line it is part of.
    pub outline: usize,
    /// How far along that it starts.
    pub along: f64,
}

pub(super) struct Faces {
    pub all: Vec<Face>,
    /// The length of each outline. A line's is infinite, since it never comes round.
    pub rounds: Vec<f64>,
    tree: RTree<GeomWithData<Line<[f64; 2]>, usize>>,
}

impl Face {
    pub fn nearest(&self, point: DVec2) -> DVec2 {
        let span = self.to - self.from;
        self.from + span * ((point - self.from).dot(span) / span.length_squared()).clamp(0.0, 1.0)
    }

    /// How far along a line it crosses that line, as a share of it.
    pub fn crossing(&self, from: DVec2, to: DVec2) -> Option<f64> {
        let (line, span, offset) = (to - from, self.to - self.from, self.from - from);
        let shares = [offset.perp_dot(span), offset.perp_dot(line)].map(|it| it / line.perp_dot(span));
        shares.iter().all(|share| (0.0..=1.0).contains(share)).then_some(shares[0])
    }
}

impl Faces {
    pub fn new<'a>(sets: impl IntoIterator<Item = &'a Walls>) -> Self {
        let mut faces = Self { all: Vec::new(), rounds: Vec::new(), tree: RTree::new() };
        for walls in sets {
            for rings in &walls.blocks {
                // Holes wind the other way, so the solid is on the same side of every ring.
                let inward = rings.first().map(|outline| signed_area(outline).signum());
                rings.iter().for_each(|ring| faces.add(ring, inward));
            }
            walls.lines.iter().for_each(|line| faces.add(line, None));
        }
        let line = |(index, face): (usize, &Face)| {
            GeomWithData::new(Line::new(face.from.into(), face.to.into()), index)
        };
        faces.tree = RTree::bulk_load(faces.all.iter().enumerate().map(line).collect());
        faces
    }

    fn add(&mut self, points: &[DVec2], inward: Option<f64>) {
        let ends = points.iter().skip(1).chain(points.first().filter(|_| inward.is_some()));
        let (outline, mut along) = (self.rounds.len(), 0.0);
        for (&from, &to) in points.iter().zip(ends).filter(|(from, to)| from.distance_squared(**to) > 0.0) {
            let outward = inward.map(|side| (to - from).normalize().perp() * -side);
            self.all.push(Face { from, to, outward, outline, along });
            along += from.distance(to);
        }
        self.rounds.push(if inward.is_some() { along } else { f64::INFINITY });
    }

    pub fn near(&self, point: DVec2, within: f64) -> impl Iterator<Item = &Face> {
        self.tree.locate_within_distance(point.into(), within * within).map(|line| &self.all[line.data])
    }
}
