//! Answers questions about one mission, and keeps what each has taught it for the next.

use lookout_schema::Name;

use super::{
    Answer, Closure, NoRoute, Window, acts,
    attempt::{Found, best_route},
    course::Course,
    hazards::{Hazards, Lessons, Survey},
    replay::Replay,
    script::Writer,
    search::{Arrival, Origin, Rules, Search},
    tidy::tidied,
    time::{SECOND, Time, seconds, time},
};
use crate::{
    exposure::Posture,
    host::Stage,
    run::{Progress, Stopped},
};

/// The first horizon is this much later than half as long again as the mission takes with no guards.
const FIRST_SLACK: Time = 10 * SECOND;
/// Each later horizon is so many times as far off.
const GROWTH: Time = 3;
/// How much of the way on counts in saying who closes it, in metres.
const WAY_ON: f32 = 3.0;
/// A guard who watches it for under this share of the time that the keenest does is not named.
const WORTH_NAMING: f32 = 0.2;

/// The route finder for one stage. Every answer is the same on any number of threads.
#[derive(Debug)]
pub struct Finder {
    pub(super) course: Course,
    /// From the mission's start.
    pub(super) plain: Approach,
    /// From after the throws and takedowns of the quickest route, if it has any.
    pub(super) after_acts: Option<Approach>,
    answer: Option<Answer>,
    pub(super) window: Option<Window>,
}

/// A beginning of a route, and the guards as they are after it.
#[derive(Clone, Debug)]
pub(super) struct Approach {
    pub origin: Origin,
    pub survey: Survey,
    pub lessons: Lessons,
}

impl Approach {
    pub fn hazards<'a>(&'a self, course: &'a Course) -> Hazards<'a> {
        Hazards::new(course, &self.survey, self.lessons.clone())
    }

    /// Looks no further ahead than it has to, because a route that ends later is a slower one.
    pub fn quickest(&mut self, course: &Course, limit: Time, progress: &Progress) -> Result<Found, Stopped> {
        let (free, open) = (self.origin.free(course), course.to_go(self.origin.reached, self.origin.node));
        let mut ahead = open + open / 2 + FIRST_SLACK;
        loop {
            let horizon = (free + ahead).min(limit);
            self.survey.extend(horizon, progress)?;
            let mut hazards = self.hazards(course);
            let rules = Rules { exhaustive: horizon == limit, ..Rules::plain(horizon, false) };
            let mut found = best_route(&mut hazards, &self.origin, rules, progress)?;
            if course.mission.glimpses {
                let sooner = if let Found::Route(route) = &found { time(route.end()) } else { horizon };
                let rules = Rules { horizon: sooner, glimpses: true, ..rules };
                let glimpsed = best_route(&mut hazards.clone(), &self.origin, rules, progress)?;
                if matches!(glimpsed, Found::Route(_)) || !matches!(found, Found::Route(_)) {
                    found = glimpsed;
                }
            }
            self.lessons = hazards.lessons;
            if horizon == limit || matches!(found, Found::Route(_)) {
                return Ok(found);
            }
            ahead = ahead.saturating_mul(GROWTH).min(limit);
        }
    }
}

impl Finder {
    /// It is refused for the first of the mission's [problems](super::problems).
    pub fn new(stage: &Stage, progress: &Progress) -> Result<Self, Stopped> {
        let course = Course::new(stage, progress)?;
        let plain = Approach {
            origin: Origin::start(&course),
            survey: Survey::new(&course),
            lessons: Lessons::default(),
        };
        Ok(Self { course, plain, after_acts: None, answer: None, window: None })
    }

    /// The distance between the places that it tries, in metres. A very large level gets more than its mission asks for.
    pub fn grid(&self) -> f32 {
        self.course.lattice.cell
    }

    /// How far ahead it looks, in seconds.
    pub fn horizon(&self) -> f32 {
        seconds(self.course.horizon)
    }

    /// The quickest route that no guard notices, or how far one gets.
    pub fn quickest(&mut self, progress: &Progress) -> Result<Answer, Stopped> {
        if let Some(answer) = &self.answer {
            return Ok(answer.clone());
        }
        let course = &self.course;
        let found = self.plain.quickest(course, course.horizon, progress)?;
        let to_beat = if let Found::Route(route) = &found { Some(route) } else { None };
        let answer = match (acts::improve(course, &self.plain, to_beat, progress)?, found) {
            (Some((approach, route)), _) => {
                self.after_acts = Some(approach);
                Answer::Beatable(route)
            }
            (None, Found::Route(route)) => Answer::Beatable(route),
            (None, Found::Closed(search)) => Answer::Unbeatable(self.no_route(&search, None, progress)?),
            (None, Found::Unconfirmed(search, guard)) => {
                let closure = Closure::Replays(guard.map(|guard| guard_name(course, guard)));
                Answer::Unbeatable(self.no_route(&search, Some(closure), progress)?)
            }
        };
        Ok(self.answer.insert(answer).clone())
    }

    fn no_route(
        &self,
        search: &Search,
        known: Option<Closure>,
        progress: &Progress,
    ) -> Result<NoRoute, Stopped> {
        let (course, origin) = (&self.course, &self.plain.origin);
        let (hazards, plan) = (self.plain.hazards(course), search.plan(search.furthest(course)));
        let tidy = tidied(&hazards, &plan, Rules::plain(course.horizon, false));
        let replay =
            Replay::new(course, course.run_of(Writer::new(&hazards, origin, &tidy).script), progress)?;
        let (attempt, last) = (replay.route(course), &plan[plan.len() - 1]);
        // With a plan that was never confirmed, only its replay says how far one gets.
        let (furthest, goals_reached) = match attempt.trail.last().filter(|_| known.is_some()) {
            Some(end) => (end.at, attempt.goals.len().min(course.goals() - 1)),
            None => (course.lattice.at(last.node), last.reached),
        };
        let nodes =
            Vec::from_iter(search.arrivals.iter().filter(|it| it.reached == goals_reached).map(|it| it.node));
        let open = course.to_go(origin.reached, origin.node);
        let closure = known.unwrap_or_else(|| match closure(&hazards, last) {
            _ if origin.free(course) + open > course.horizon => Closure::Time(seconds(open)),
            Some(Closure::Guards(guards)) if search.arrivals.len() == 1 => {
                Closure::AtTheStart(guards[0].clone())
            }
            Some(closure) => closure,
            None => Closure::Time(seconds(open)),
        });
        Ok(NoRoute {
            grid: self.grid(),
            horizon: self.horizon(),
            attempt,
            furthest,
            goals_reached,
            reachable: course.lattice.cells_of(nodes),
            closure,
        })
    }
}

pub(super) fn guard_name(course: &Course, guard: usize) -> Name {
    course.stage().def().guards[guard].name.clone()
}

/// Who or what stands in the way just beyond an arrival.
pub(super) fn closure(hazards: &Hazards, last: &Arrival) -> Option<Closure> {
    let (course, lattice) = (hazards.course, &hazards.course.lattice);
    let is_near =
        |node: &u32| lattice.at(*node).distance(lattice.at(last.node)) <= WAY_ON.max(2.0 * lattice.cell);
    let way_on = Vec::from_iter(course.open_way(last.reached, last.node).take_while(is_near));
    let is_shut = |&door: &usize| {
        let rounds = &hazards.survey.rounds;
        rounds.barred(door).last().is_some_and(|span| span.end == rounds.slots())
    };
    if let Some(door) = way_on.iter().filter_map(|&node| lattice.place(node).door).find(is_shut) {
        return Some(Closure::Door(course.stage().def().level.doors[door].name.clone()));
    }
    // Those who sense even the lowest and quietest way of moving, or else those who sense any.
    let watchers = course.paces.iter().rev().map(|&(pace, _): &(Posture, f32)| {
        let slots = hazards.watch_times(way_on.iter().copied(), pace);
        let least = slots.iter().max().map_or(0.0, |&most| most as f32 * WORTH_NAMING);
        let mut guards = Vec::from_iter((0..slots.len()).filter(|&guard| slots[guard] as f32 > least));
        guards.sort_by_key(|&guard| std::cmp::Reverse(slots[guard]));
        guards
    });
    let tracker = hazards.tracker(way_on.iter().copied()).map(|guard| vec![guard]);
    let guards = tracker.into_iter().chain(watchers).find(|guards| !guards.is_empty())?;
    Some(Closure::Guards(guards.into_iter().map(|guard| guard_name(course, guard)).collect()))
}
