use std::{iter::once, sync::Arc};

use glam::Vec2;
use lookout_runtime::Steering;

use crate::{
    geometry::{BODY_RADIUS, Segment},
    level::{Navigation, Route},
};

/// A route and how much of it has been walked. Cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    /// Each with how far along the route it is.
    points: Arc<[(Vec2, f32)]>,
    length: f32,
    pub(super) mark: Mark,
    pub partial: bool,
}

/// How far along a track one has come, with what every step asks about that place.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    /// Double precision, because it sums thousands of small steps.
    walked: f64,
    pub at: Vec2,
    /// The direction in which the track leads on.
    pub course: Option<Vec2>,
}

/// A straight part of a track, and how far along the track it starts and ends.
#[derive(Clone, Copy)]
struct Leg {
    line: Segment,
    start: f32,
    end: f32,
}

impl Leg {
    fn at(self, distance: f32) -> Vec2 {
        self.line.at(((distance - self.start) / (self.end - self.start)).clamp(0.0, 1.0))
    }
}

impl Track {
    pub fn new(route: Route) -> Self {
        Self::through(route.points.into_iter(), route.partial)
    }

    /// A track of no length.
    pub fn standing(at: Vec2) -> Self {
        Self::through(once(at), false)
    }

    fn through(points: impl Iterator<Item = Vec2>, partial: bool) -> Self {
        let (mut previous, mut length) = (None, 0.0);
        let measured = points.map(|point| {
            length += previous.replace(point).map_or(0.0, |previous| point.distance(previous));
            (point, length)
        });
        let mut track = Self { points: measured.collect(), length, mark: Mark::default(), partial };
        track.advance(0.0);
        track
    }

    pub fn left(&self) -> f64 {
        f64::from(self.length) - self.mark.walked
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
        self.mark = self.mark_after(metres);
    }

    /// Where walking so many more metres would bring it.
    pub(super) fn mark_after(&self, metres: f64) -> Mark {
        let walked = (self.mark.walked + metres).min(self.length.into());
        let (at, aim) = (self.point_at(walked as f32), self.point_at(walked as f32 + Steering::LOOK_AHEAD));
        Mark { walked, at, course: (aim - at).try_normalize() }
    }

    /// The rest of the way from a place just off it. Only its first turns are planned again.
    pub(super) fn rejoined_from(&self, at: Vec2, navigation: &Navigation) -> Self {
        let corners = Vec::from_iter(self.corners());
        let cut = corners.iter().skip(1).take_while(|&&corner| navigation.fits(at, corner)).count();
        let points = match &corners[cut..] {
            [] => vec![at, self.end()],
            rest @ [next, ..] if cut > 0 || navigation.fits(at, *next) => {
                return Self::through(once(at).chain(rest.iter().copied()), self.partial);
            }
            [goal] | [_, goal, ..] => match navigation.route(at, *goal) {
                Route { points, partial: false } => [&points[..], &corners[corners.len().min(2)..]].concat(),
                Route { partial: true, .. } => [&[at, self.here()][..], &corners[..]].concat(),
            },
        };
        Self::new(Route { points, partial: self.partial })
    }

    pub fn end(&self) -> Vec2 {
        self.points.last().map_or(Vec2::ZERO, |&(point, _)| point)
    }

    pub fn here(&self) -> Vec2 {
        self.mark.at
    }

    /// The point so many metres further on, or the end.
    pub fn ahead(&self, metres: f32) -> Vec2 {
        self.point_at(self.mark.walked as f32 + metres)
    }

    fn point_at(&self, distance: f32) -> Vec2 {
        self.legs().find(|leg| distance < leg.end).map_or_else(|| self.end(), |leg| leg.at(distance))
    }

    fn legs(&self) -> impl Iterator<Item = Leg> {
        let leg = |&[(from, start), (to, end)]: &[_; 2]| Leg { line: Segment { from, to }, start, end };
        self.points.array_windows().map(leg).filter(|leg| leg.start < leg.end)
    }

    /// The lines that lie between two distances from here.
    pub fn stretch(&self, from: f32, to: f32) -> impl Iterator<Item = Segment> {
        let (from, to) = (self.mark.walked as f32 + from, self.mark.walked as f32 + to);
        let legs = self.legs().filter(move |leg| from < leg.end && leg.start < to);
        legs.map(move |leg| Segment::new(leg.at(from), leg.at(to)))
    }

    /// The corners still to come, and the end.
    pub fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.stretch(0.0, f32::INFINITY).map(|line| line.to)
    }
}
