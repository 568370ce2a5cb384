use std::sync::Arc;

use glam::Vec2;

use crate::{
    geometry::{BODY_RADIUS, Segment, sides},
    level::{Navigation, Route},
};

/// A route and how much of it has been walked. Cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    points: Arc<[Vec2]>,
    length: f32,
    /// Double precision, because it sums thousands of small steps.
    walked: f64,
    pub partial: bool,
}

impl Track {
    pub fn new(route: Route) -> Self {
        Self { length: route.length(), partial: route.partial, points: route.points.into(), walked: 0.0 }
    }

    /// A track of no length.
    pub fn standing(at: Vec2) -> Self {
        Self::new(Route { points: vec![at], partial: false })
    }

    pub fn left(&self) -> f64 {
        f64::from(self.length) - self.walked
    }

    /// Whether a door is near enough to bar the rest of the way, or to open a shorter one.
    pub fn could_change_with(&self, door: Segment) -> bool {
        let by_the_door = door.distance(self.here()) + door.distance(self.end());
        self.partial || f64::from(by_the_door - 4.0 * BODY_RADIUS) <= self.left()
    }

    pub fn is_done(&self) -> bool {
        self.left() <= 0.0
    }

    pub fn advance(&mut self, metres: f64) {
        self.walked = (self.walked + metres).min(self.length.into());
    }

    /// The rest of the way from a place just off it. Only its first turns are planned again.
    pub(super) fn rejoined_from(&self, at: Vec2, navigation: &Navigation) -> Self {
        let corners = Vec::from_iter(self.corners());
        let cut = corners.iter().skip(1).take_while(|&&corner| navigation.fits(at, corner)).count();
        let points = match &corners[cut..] {
            [] => vec![at, self.end()],
            rest @ [next, ..] if cut > 0 || navigation.fits(at, *next) => [&[at][..], rest].concat(),
            [goal] | [_, goal, ..] => match navigation.route(at, *goal) {
                Route { points, partial: false } => [&points[..], &corners[corners.len().min(2)..]].concat(),
                Route { partial: true, .. } => [&[at, self.here()][..], &corners[..]].concat(),
            },
        };
        Self::new(Route { points, partial: self.partial })
    }

    pub fn end(&self) -> Vec2 {
        self.points.last().copied().unwrap_or_default()
    }

    pub fn here(&self) -> Vec2 {
        self.ahead(0.0)
    }

    /// The point so many metres further on, or the end.
    pub fn ahead(&self, metres: f32) -> Vec2 {
        self.stretch(metres, f32::INFINITY).next().map_or(self.end(), |line| line.from)
    }

    /// The lines that lie between two distances from here.
    pub fn stretch(&self, from: f32, to: f32) -> impl Iterator<Item = Segment> {
        let starts = sides(&self.points, false).scan(0.0, |passed: &mut f32, line| {
            let start = std::mem::replace(passed, *passed + line.length());
            Some((line, start, *passed))
        });
        let (from, to) = (self.walked as f32 + from, self.walked as f32 + to);
        starts.filter(move |&(_, start, end)| start < end && from < end && start < to).map(
            move |(line, start, end)| {
                let at = |distance: f32| line.at(((distance - start) / (end - start)).clamp(0.0, 1.0));
                Segment::new(at(from), at(to))
            },
        )
    }

    /// The corners still to come, and the end.
    pub fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.stretch(0.0, f32::INFINITY).map(|line| line.to)
    }
}
