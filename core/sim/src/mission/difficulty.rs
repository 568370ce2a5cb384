//! Every measure of how hard a mission is.

use glam::Vec2;

use super::{
    Blame, Closeness, Finder, Route,
    alternatives::{CHOKE_RADIUS, alternatives, bypass},
    attempt::best_route,
    blame::blame,
    search::Rules,
    time::{Margins, SECOND, Time, time},
    trials::Trials,
    window::forgiving,
};
use crate::run::{Progress, Stopped};

/// The most forgiving route needs no more room than this to either side, and would only be slower for it.
const AMPLE: Time = 3 * SECOND / 2;

/// How hard a mission is.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Difficulty {
    /// The quickest first. There are none if the mission has no route.
    pub routes: Vec<Rated>,
    /// Every route passes within [`Self::CHOKE_RADIUS`] of each of these.
    pub choke_points: Vec<Vec2>,
    /// One for each guard, the greatest share first.
    pub blame: Vec<Blame>,
}

/// Why a route is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteKind {
    /// No other is quicker.
    Quickest,
    /// It keeps to the middle of the timing window.
    Forgiving,
    /// It goes a plainly different way from the quickest and from each other one.
    Alternative,
    /// It skips the encounter: no guard would ever notice someone who walked upright along it.
    Bypass,
}

/// A route, and how hard it is to follow.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rated {
    /// Why it is listed.
    pub kind: RouteKind,
    /// The route.
    pub route: Route,
    /// The share of start times at which it works just as it is, from 0 to 1.
    pub start_times: f32,
    /// The share of players with seeded slips of timing who get through.
    pub with_slips: f32,
    /// How near the guards it comes.
    pub closeness: Closeness,
}

impl Difficulty {
    /// In metres.
    pub const CHOKE_RADIUS: f32 = CHOKE_RADIUS;

    /// The best share of start times of any route.
    pub fn start_times(&self) -> Option<f32> {
        self.routes.iter().map(|rated| rated.start_times).reduce(f32::max)
    }

    /// The best share of players with slips of any route.
    pub fn with_slips(&self) -> Option<f32> {
        self.routes.iter().map(|rated| rated.with_slips).reduce(f32::max)
    }

    /// The route that skips the encounter, if there is one.
    pub fn bypass(&self) -> Option<&Rated> {
        self.routes.iter().find(|rated| rated.kind == RouteKind::Bypass)
    }
}

impl Finder {
    /// It takes some tens of searches, and some hundreds of runs.
    pub fn difficulty(&mut self, progress: &Progress) -> Result<Difficulty, Stopped> {
        let (answer, window) = (self.quickest(progress)?, self.window(progress)?);
        let (course, approach) = (&self.course, self.after_acts.as_ref().unwrap_or(&self.plain));
        let (hazards, origin) = (approach.hazards(course), &approach.origin);
        let blame = blame(&hazards, origin, window.as_ref(), progress)?;
        let (Some(quickest), Some(window)) = (answer.route(), window) else {
            return Ok(Difficulty { blame, ..Difficulty::default() });
        };
        let half = (time(window.seconds) / 2).min(AMPLE);
        let centred = Rules { margins: Margins { early: half, late: half }, ..forgiving(course, half) };
        let forgiving = best_route(&mut hazards.clone(), origin, centred, progress)?.route();
        let others = alternatives(&hazards, origin, quickest, progress)?;

        let mut routes = vec![(RouteKind::Quickest, quickest.clone())];
        routes
            .extend(forgiving.filter(|it| it.script != quickest.script).map(|it| (RouteKind::Forgiving, it)));
        routes.extend(others.routes.into_iter().map(|route| (RouteKind::Alternative, route)));
        routes.extend(bypass(&hazards, origin, progress)?.map(|route| (RouteKind::Bypass, route)));
        let trials = Trials::new(course, progress)?;
        let routes = progress.each(&routes, |(kind, route)| {
            let progress = &progress.part();
            Ok(Rated {
                kind: *kind,
                start_times: trials.start_times(route, progress)?,
                with_slips: trials.with_slips(route, progress)?,
                closeness: trials.closeness(route, progress)?,
                route: route.clone(),
            })
        })?;
        Ok(Difficulty { routes, choke_points: others.choke_points, blame })
    }
}
