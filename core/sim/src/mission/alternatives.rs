//! Other ways through a mission, and the places that every way passes.

use glam::Vec2;

use super::{
    Route,
    attempt::best_route,
    course::Course,
    hazards::Hazards,
    search::{Origin, Rules, Search},
};
use crate::{
    exposure::Posture,
    run::{Progress, Stopped},
};

const MOST_ALTERNATIVES: usize = 3;
/// A choke point is a circle of this radius that no route can keep out of, in metres.
pub(super) const CHOKE_RADIUS: f32 = 2.0;
/// How far apart the circles are that are tried along the quickest route.
const SPACING: f32 = 3.0;
const MOST_CIRCLES: usize = 48;
/// So many are tried at once. It is fixed, so that the number of threads changes nothing.
const AT_ONCE: usize = 4;
/// Every route comes this near its start and its goals.
const UNAVOIDABLE: f32 = 4.0;
/// Points this close together do not step over a thin wall.
const FINE: f32 = 0.25;
/// A route is plainly different from another if it passes this far from it with something between them,
const ROUND_SOMETHING: f32 = 5.0;
/// or if this share of it is so many metres from it on open ground.
const FAR_OFF: (f32, f32) = (0.2, 8.0);

pub(super) struct Alternatives {
    pub routes: Vec<Route>,
    pub choke_points: Vec<Vec2>,
}

/// Points of a route that are at least so far from each other, in order.
fn spaced(route: &Route, metres: f32) -> Vec<Vec2> {
    let mut points = Vec::<Vec2>::new();
    for at in route.trail.iter().map(|waypoint| waypoint.at) {
        if points.iter().all(|other| other.distance(at) >= metres) {
            points.push(at);
        }
    }
    points
}

fn differs(course: &Course, points: &[Vec2], other: &Route) -> bool {
    let (others, mut far_off) = (spaced(other, FINE), 0);
    for &at in points {
        let nearest = others.iter().min_by(|a, b| a.distance_squared(at).total_cmp(&b.distance_squared(at)));
        let Some(&nearest) = nearest.filter(|it| it.distance(at) >= ROUND_SOMETHING) else { continue };
        if !course.lattice.navigation.fits(at, nearest) {
            return true;
        }
        far_off += usize::from(nearest.distance(at) >= FAR_OFF.1);
    }
    far_off > 0 && far_off as f32 >= FAR_OFF.0 * points.len() as f32
}

/// Whether each place of the lattice is in one of some circles.
fn circles(course: &Course, centres: &[Vec2], radius: f32) -> Vec<bool> {
    let mut inside = vec![false; course.lattice.len()];
    for (node, _) in centres.iter().flat_map(|&centre| course.lattice.within(centre, radius)) {
        inside[node as usize] = true;
    }
    inside
}

struct Explorer<'a> {
    hazards: &'a Hazards<'a>,
    origin: &'a Origin,
    rules: Rules<'a>,
    progress: &'a Progress,
    /// The quickest first.
    routes: Vec<Route>,
}

impl Explorer<'_> {
    /// The places of the quickest plan that keeps out of some, if any does.
    fn detour(&self, avoid: &[bool]) -> Result<Option<Vec<Vec2>>, Stopped> {
        let search = Search::run(self.hazards, self.origin, Rules { avoid, ..self.rules }, self.progress)?;
        let places =
            |finish| search.plan(finish).iter().map(|it| self.hazards.course.lattice.at(it.node)).collect();
        Ok(search.finish.map(places))
    }

    fn is_new(&self, points: &[Vec2]) -> bool {
        self.routes.len() <= MOST_ALTERNATIVES
            && self.routes.iter().all(|it| differs(self.hazards.course, points, it))
    }

    /// Keeps a detour as a route if it is plainly different and the runtime confirms it. Says whether it did.
    fn keep(&mut self, detour: &[Vec2], avoid: &[bool]) -> Result<bool, Stopped> {
        if !self.is_new(detour) {
            return Ok(false);
        }
        let found =
            best_route(&mut self.hazards.clone(), self.origin, Rules { avoid, ..self.rules }, self.progress)?;
        let route = found.route().filter(|route| self.is_new(&spaced(route, FINE)));
        Ok(route.map(|route| self.routes.push(route)).is_some())
    }
}

/// Shuts each stretch of the quickest route in turn, and then the whole of every route so far.
pub(super) fn alternatives(
    hazards: &Hazards,
    origin: &Origin,
    quickest: &Route,
    progress: &Progress,
) -> Result<Alternatives, Stopped> {
    let course = hazards.course;
    let rules = Rules::plain(course.horizon, course.mission.glimpses);
    let mut explorer = Explorer { hazards, origin, rules, progress, routes: vec![quickest.clone()] };
    let goals = course.mission.goals.iter().map(|&goal| Vec2::from(goal));
    let mut needed = Vec::from_iter(goals.chain([0, origin.node].map(|node| course.lattice.at(node))));
    let is_free = |at: &Vec2, needed: &[Vec2], margin: f32| needed.iter().all(|it| it.distance(*at) > margin);

    let mut untried = spaced(quickest, SPACING.max(spaced(quickest, 1.0).len() as f32 / MOST_CIRCLES as f32));
    untried.retain(|at| is_free(at, &needed, UNAVOIDABLE));
    let mut choked = Vec::new();
    while !untried.is_empty() {
        let centres = Vec::from_iter(untried.drain(..AT_ONCE.min(untried.len())));
        let detours = progress.each(&centres, |&centre| {
            let avoid = circles(course, &[centre], CHOKE_RADIUS);
            Ok((explorer.detour(&avoid)?, avoid))
        })?;
        for (centre, (detour, avoid)) in centres.into_iter().zip(detours) {
            let Some(detour) = detour else {
                choked.push(centre);
                continue;
            };
            explorer.keep(&detour, &avoid)?;
            untried.retain(|at| !is_free(at, &detour, CHOKE_RADIUS));
        }
    }
    needed.extend(&choked);
    for width in [CHOKE_RADIUS, FAR_OFF.1].map(|apart| apart + course.lattice.cell) {
        loop {
            let mut taken = Vec::from_iter(explorer.routes.iter().flat_map(|route| spaced(route, 1.0)));
            taken.retain(|at| is_free(at, &needed, UNAVOIDABLE + width));
            let avoid = circles(course, &taken, width);
            match explorer.detour(&avoid)? {
                Some(detour) if explorer.keep(&detour, &avoid)? => {}
                _ => break,
            }
        }
    }
    // A passage is one choke point, however long it is.
    let passages = choked.chunk_by(|one, next| one.distance(*next) < 2.0 * SPACING);
    let choke_points = passages.map(|passage| passage[passage.len() / 2]).collect();
    Ok(Alternatives { routes: explorer.routes.split_off(1), choke_points })
}

/// A route that keeps to ground where no guard would ever notice someone who walks upright.
pub(super) fn bypass(
    hazards: &Hazards,
    origin: &Origin,
    progress: &Progress,
) -> Result<Option<Route>, Stopped> {
    let course = hazards.course;
    let is_watched = |node| {
        hazards.survey.watches(node).any(|it| it.levels[Posture::Walk as usize] > 0 && it.length() > 0)
    };
    let avoid = Vec::from_iter((0..course.lattice.len() as u32).map(is_watched));
    if avoid[origin.node as usize] || !origin.script.is_empty() {
        return Ok(None);
    }
    let rules = Rules { avoid: &avoid, ..Rules::plain(course.horizon, false) };
    Ok(best_route(&mut hazards.clone(), origin, rules, progress)?.route())
}
