//! Throws and takedowns. Each changes what the guards do next, so each one that is tried needs a run of its own.

use glam::{Vec2, Vec3};

use super::{
    Route,
    attempt::Found,
    course::Course,
    finder::{Approach, guard_name},
    hazards::{Hazards, Lessons},
    replay::Replay,
    script::Writer,
    search::{Arrival, Origin, Rules, Search},
    tidy::tidied,
    time::{NEVER, SECOND, Time, slot, slot_start, time},
};
use crate::{
    def::ScriptStep,
    exposure::Posture,
    geometry::heading,
    host::REACH,
    level::Fixtures,
    run::{Progress, Stopped},
};

const MOST_ACTS: u32 = 2;
/// How many guards are acted on: those who watch the most of the shortest way.
const GUARDS_TRIED: usize = 4;
/// How many first acts are followed by a second.
const FOLLOWED_UP: usize = 3;
/// Bottles land in so many directions from a guard,
const DIRECTIONS: u8 = 6;
/// at this share of the distance from which he hears them.
const LANDS_AT: f32 = 0.75;
/// How many places a bottle is tried from, of those that leave the least to do.
const THROWING_PLACES: usize = 300;
/// A thrower must be able to stay for this long, while the guard reacts.
const STAYS: Time = 2 * SECOND;
/// The height at which a bottle flies, in metres.
const FLIGHT: f32 = 1.9;
/// How many moments are tried for taking one guard down, and how far apart they are at least.
const AMBUSHES: usize = 3;
const AMBUSHES_APART: Time = 4 * SECOND;
/// An act has to save this share of the time.
const WORTH_IT: f32 = 0.03;

/// Something to do at the end of a plan.
struct Act {
    guard: usize,
    /// An index into the search's arrivals.
    arrival: usize,
    time: Time,
    step: ScriptStep,
}

struct Branch {
    guard: usize,
    approach: Approach,
    route: Option<Route>,
    /// The least that is left to do, and when: the lower the better.
    rank: (Time, Time),
}

/// A route with throws or takedowns that beats the plain one, and the approach that its last act leaves.
pub(super) fn improve(
    course: &Course,
    plain: &Approach,
    to_beat: Option<&Route>,
    progress: &Progress,
) -> Result<Option<(Approach, Route)>, Stopped> {
    let limit = |route: &Route| time(route.end() - route.seconds * WORTH_IT);
    let (mut best, mut horizon) = (None, to_beat.map_or(course.horizon, limit));
    let mut parents = Vec::new();
    for depth in 0..(course.mission.throws + course.mission.takedowns).min(MOST_ACTS) {
        let mut branches = Vec::new();
        for parent in if depth == 0 { std::slice::from_ref(plain) } else { &parents[..] } {
            branches.extend(branch(course, parent, horizon, progress)?);
        }
        branches.sort_by_key(|branch| branch.rank);
        if let Some(Branch { approach, route: Some(route), .. }) = branches.first() {
            (horizon, best) = (limit(route), Some((approach.clone(), route.clone())));
        }
        // Where two guards watch one way, dealing with either gets no further, so each gets his turn.
        let mut guards = std::collections::BTreeSet::new();
        branches.sort_by_cached_key(|branch| !guards.insert(branch.guard));
        parents = branches.into_iter().take(FOLLOWED_UP).map(|branch| branch.approach).collect();
    }
    Ok(best)
}

/// Tries each act that is worth a run after an approach.
fn branch(
    course: &Course,
    parent: &Approach,
    horizon: Time,
    progress: &Progress,
) -> Result<Vec<Branch>, Stopped> {
    let (hazards, origin) = (parent.hazards(course), &parent.origin);
    let surveyed = slot_start(parent.survey.rounds.slots());
    let rules = Rules::plain(horizon.min(surveyed), false).careful();
    let search = Search::run(&hazards, origin, rules, progress)?;
    let done =
        |is_kind: fn(&ScriptStep) -> bool| origin.script.iter().filter(|step| is_kind(step)).count() as u32;
    let watching = hazards.watch_times(course.open_way(origin.reached, origin.node), Posture::Run);
    let mut guards = Vec::from_iter((0..watching.len()).filter(|&guard| watching[guard] > 0));
    guards.sort_by_key(|&guard| std::cmp::Reverse(watching[guard]));

    let scout = Scout { hazards: &hazards, search: &search, rules };
    let mut acts = Vec::new();
    for &guard in guards.iter().take(GUARDS_TRIED) {
        if done(|step| matches!(step, ScriptStep::TakeDown(_))) < course.mission.takedowns {
            acts.extend(scout.takedowns(guard));
        }
        if done(|step| matches!(step, ScriptStep::Throw { .. })) < course.mission.throws {
            acts.extend(scout.throws(guard));
        }
    }
    let branches = progress.each(&acts, |act| {
        let (plan, progress) = (search.plan(act.arrival), &progress.part());
        let mut writer = Writer::new(&hazards, origin, &tidied(&hazards, &plan, rules));
        writer.wait_until(act.time);
        let script = [writer.script, vec![act.step.clone()]].concat();
        let replay = Replay::new(course, course.run_of(script.clone()), progress)?;
        if replay.notice.is_some() || replay.end.overreaches().iter().any(|it| it.target == course.player) {
            return Ok(None);
        }
        let Arrival { node, reached, .. } = plan[plan.len() - 1];
        let survey = parent.survey.after(course, &script);
        let origin = Origin { script, node, reached, since: writer.clock };
        let mut approach = Approach { origin, survey, lessons: Lessons::default() };
        let (rank, route) = match approach.quickest(course, horizon, progress)? {
            Found::Route(route) => ((-1, time(route.end())), Some(route)),
            Found::Closed(search) => {
                let last = search.arrivals[search.furthest(course)];
                ((course.to_go(last.reached, last.node), last.time), None)
            }
            Found::Unconfirmed(..) => ((NEVER, NEVER), None),
        };
        Ok(Some(Branch { guard: act.guard, approach, route, rank }))
    })?;
    Ok(branches.into_iter().flatten().collect())
}

/// Picks places and moments for acts among those that a search reached.
struct Scout<'a> {
    hazards: &'a Hazards<'a>,
    search: &'a Search,
    rules: Rules<'a>,
}

impl Scout<'_> {
    fn stay(&self, arrival: &Arrival) -> Time {
        self.hazards.of(arrival.node).resting.gap(arrival.gap, self.rules.margins).end.min(self.rules.horizon)
    }

    fn is_open_between(&self, from: Vec2, to: Vec2, height: f32) -> bool {
        let stage = self.hazards.course.stage();
        let [from, to] = [from, to].map(|at| stage.level().on_floor(at) + Vec3::Z * height);
        stage.level().first_solid(&Fixtures::new(&stage.def().level), from, to).is_none()
    }

    /// The first few moments at which the guard can be got within reach of.
    fn takedowns(&self, guard: usize) -> Vec<Act> {
        let (course, rounds) = (self.hazards.course, &self.hazards.survey.rounds);
        let mut by_node =
            Vec::from_iter(self.search.arrivals.iter().enumerate().map(|(index, it)| (it.node, index)));
        by_node.sort_unstable();
        let mut acts = Vec::<Act>::new();
        for now in (0..slot(self.rules.horizon)).map(slot_start) {
            let Some(at) = rounds.position(guard, slot(now)).filter(|_| acts.len() < AMBUSHES) else { break };
            if acts.last().is_some_and(|last| now < last.time + AMBUSHES_APART) {
                continue;
            }
            let near = course
                .lattice
                .within(at, 0.85 * REACH)
                .filter(|&(node, _)| !course.lattice.place(node).hidden);
            let there = near.flat_map(|(node, _)| {
                let rest = &by_node[by_node.partition_point(|it| it.0 < node)..];
                rest.iter().take_while(move |it| it.0 == node).map(|it| it.1)
            });
            let is_ready = |&index: &usize| {
                let arrival = &self.search.arrivals[index];
                (arrival.time..self.stay(arrival)).contains(&now)
                    && self.is_open_between(course.lattice.at(arrival.node), at, 1.0)
            };
            if let Some(arrival) = there.filter(is_ready).min_by_key(|&index| self.left_after(index)) {
                acts.push(Act {
                    guard,
                    arrival,
                    time: now,
                    step: ScriptStep::TakeDown(guard_name(course, guard)),
                });
            }
        }
        acts
    }

    fn left_after(&self, arrival: usize) -> (Time, Time) {
        let Arrival { reached, node, time, .. } = self.search.arrivals[arrival];
        (self.hazards.course.to_go(reached, node), time)
    }

    /// For each direction from the guard, a throw from the safe place that leaves the least to do.
    fn throws(&self, guard: usize) -> Vec<Act> {
        let (course, rounds, arrivals) =
            (self.hazards.course, &self.hazards.survey.rounds, &self.search.arrivals);
        let (lattice, kind) = (&course.lattice, "bottle");
        let earshot = rounds.earshot(guard, kind);
        let post = |index: usize| rounds.position(guard, slot(arrivals[index].time));
        let can_throw = |&index: &usize| {
            let (arrival, at) = (&arrivals[index], lattice.at(arrivals[index].node));
            arrival.time + STAYS <= self.stay(arrival)
                && !lattice.place(arrival.node).hidden
                && post(index).is_some_and(|post| post.distance(at) <= course.mission.throw_range + earshot)
        };
        let mut throwers = Vec::from_iter((0..arrivals.len()).filter(|_| earshot > 0.0).filter(can_throw));
        // Getting further counts for more than getting there soon.
        throwers.sort_by_key(|&index| {
            let (left, time) = self.left_after(index);
            2 * left + time
        });
        let stride = (throwers.len() / THROWING_PLACES).clamp(1, 8);
        let toward = |direction: Vec2| {
            throwers.iter().step_by(stride).take(THROWING_PLACES).find_map(|&arrival| {
                let (from, post) = (lattice.at(arrivals[arrival].node), post(arrival)?);
                let to = [1.0, 0.5].into_iter().find_map(|share| {
                    let wanted = post + direction * earshot * LANDS_AT * share;
                    let to = lattice.at(lattice.within(wanted, lattice.cell).next()?.0);
                    (from.distance(to) <= course.mission.throw_range
                        && self.is_open_between(from, to, FLIGHT))
                    .then_some(to)
                })?;
                let step = ScriptStep::Throw { kind: kind.into(), to: to.into() };
                Some(Act { guard, arrival, time: arrivals[arrival].time, step })
            })
        };
        (0..DIRECTIONS)
            .map(|it| heading(360.0 * f32::from(it) / f32::from(DIRECTIONS)))
            .filter_map(toward)
            .collect()
    }
}
