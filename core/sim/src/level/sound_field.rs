//! How far sound travels between one listener and many places.
//!
//! It gives what [`Level::sound_distance`] gives, but tests each line to a corner once for all listeners.

use std::sync::OnceLock;

use glam::Vec2;

use super::{Fixtures, Level};
use crate::geometry::Segment;

/// A line to a corner that no wall stops.
#[derive(Clone, Copy)]
struct Link {
    corner: usize,
    length: f32,
    /// Whether it passes a door, whose cost depends on the moment.
    by_door: bool,
}

/// The corners that each of some places, and each corner, has a line to.
pub(crate) struct SoundLinks<'a> {
    level: &'a Level,
    range: f32,
    all_shut: Fixtures,
    corners: OnceLock<Vec<(Vec2, OnceLock<Vec<Link>>)>>,
    places: Vec<OnceLock<Vec<Link>>>,
}

/// The way from one listener to each corner.
pub(crate) struct SoundField<'a> {
    links: &'a SoundLinks<'a>,
    listener: Vec2,
    /// Where sound leaves the block that the listener is in, or else its own place.
    outside: Vec2,
    to_corners: Vec<f32>,
}

impl<'a> SoundLinks<'a> {
    /// For so many places, and ways of up to `range` metres. Nothing is worked out until it is needed.
    pub fn new(level: &'a Level, places: usize, range: f32) -> Self {
        let mut all_shut = Fixtures::new(&level.def);
        all_shut.doors.fill(false);
        Self { level, range, all_shut, corners: OnceLock::new(), places: vec![OnceLock::new(); places] }
    }

    fn corners(&self) -> &[(Vec2, OnceLock<Vec<Link>>)] {
        self.corners.get_or_init(|| self.level.sound_corners().map(|at| (at, OnceLock::new())).collect())
    }

    fn links_of(&self, point: Vec2) -> Vec<Link> {
        let link = |(corner, (at, _)): (usize, &(Vec2, _))| {
            let length = Some(at.distance(point)).filter(|length| *length <= self.range)?;
            let cost = self.level.door_cost(&self.all_shut, Segment::new(point, *at))?;
            Some(Link { corner, length, by_door: cost > 0.0 })
        };
        self.corners().iter().enumerate().filter_map(link).collect()
    }

    fn cost(&self, fixtures: &Fixtures, from: Vec2, link: Link) -> f32 {
        let line = Segment::new(from, self.corners()[link.corner].0);
        link.length + if link.by_door { self.level.door_cost(fixtures, line).unwrap_or(0.0) } else { 0.0 }
    }

    /// Dijkstra's search over the corners.
    pub fn field(&'a self, fixtures: &Fixtures, listener: Vec2) -> SoundField<'a> {
        let (corners, outside) = (self.corners(), self.level.in_the_open(listener));
        let (mut to_corners, mut open) = (vec![f32::INFINITY; corners.len()], Vec::new());
        let first = self.links_of(outside);
        let (mut here, mut travelled, mut links) = (outside, listener.distance(outside), &first);
        loop {
            for &link in links {
                let (way, best) = (travelled + self.cost(fixtures, here, link), &mut to_corners[link.corner]);
                if way < *best && way <= self.range && std::mem::replace(best, way).is_infinite() {
                    open.push(link.corner);
                }
            }
            let nearest =
                (0..open.len()).min_by(|&a, &b| to_corners[open[a]].total_cmp(&to_corners[open[b]]));
            let Some(corner) = nearest.map(|index| open.swap_remove(index)) else { break };
            (here, travelled) = (corners[corner].0, to_corners[corner]);
            links = corners[corner].1.get_or_init(|| self.links_of(here));
        }
        SoundField { links: self, listener, outside, to_corners }
    }
}

impl SoundField<'_> {
    /// The length of the way to the place with this index, which must be in the open. It is infinite if there is none in range.
    pub fn distance(&self, fixtures: &Fixtures, index: usize, place: Vec2) -> f32 {
        let links = self.links;
        let door_cost = |from| links.level.door_cost(fixtures, Segment::new(from, place));
        let direct = door_cost(self.listener);
        if direct == Some(0.0) {
            return self.listener.distance(place);
        }
        let direct = if self.outside == self.listener { direct } else { door_cost(self.outside) };
        let straight = self.listener.distance(self.outside) + self.outside.distance(place);
        let mut best = direct.map_or(f32::INFINITY, |cost| straight + cost);
        for &link in links.places[index].get_or_init(|| links.links_of(place)) {
            if self.to_corners[link.corner] + link.length < best {
                best = best.min(self.to_corners[link.corner] + links.cost(fixtures, place, link));
            }
        }
        best
    }
}
