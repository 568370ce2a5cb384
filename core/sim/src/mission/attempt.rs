//! Turns searches into a route that the runtime has confirmed.
//!
//! The lattice knows nothing of the ground between its places, so a plan can be noticed when it is replayed. What
//! gave it away is then marked, and the search runs again.

use lookout_runtime::Stance;

use super::{
    Route,
    course::Course,
    hazards::{Hazards, Mark},
    replay::{Clue, Notice, Replay},
    script::Writer,
    search::{Arrival, Origin, Rules, Search},
    tidy::tidied,
    time::{Margins, SLOT, Time, seconds, slot, time},
};
use crate::{
    exposure::Posture,
    run::{Progress, Stopped},
};

/// The margin of a careful plan, which is nearly always confirmed at once.
const CAREFUL: Time = 3 * SLOT / 2;
/// How many plans are replayed: careful ones, then bold ones to beat a route, or bold ones to find any.
const CAREFUL_TRIES: usize = 12;
const TRIES_TO_BEAT: usize = 8;
const TRIES_TO_FIND: usize = 40;
/// A bold plan has to save this share of the time to be worth its risk.
const WORTH_BEATING: f32 = 0.05;
/// How far a corridor reaches to each side, in cells.
const CORRIDOR: f32 = 3.0;
/// After so many of a bold attempt's marks for one guard, each reaches further than the last.
const EXACT_MARKS: usize = 6;

/// What came of looking for a route.
pub(super) enum Found {
    Route(Route),
    /// The lattice has no way, as this search shows.
    Closed(Search),
    /// It has, by this search, but no plan was confirmed. The last was noticed by the guard at this index.
    Unconfirmed(Search, Option<usize>),
}

impl Found {
    pub fn route(self) -> Option<Route> {
        if let Self::Route(route) = self { Some(route) } else { None }
    }
}

impl Rules<'_> {
    #[must_use]
    pub fn careful(self) -> Self {
        let Margins { early, late } = self.margins;
        Self { margins: Margins { early: early.max(CAREFUL), late: late.max(CAREFUL) }, wide: true, ..self }
    }
}

struct Attempt<'a, 'b> {
    hazards: &'a mut Hazards<'b>,
    origin: &'a Origin,
    progress: &'a Progress,
    /// A body is found after this, so a route has to end by then.
    horizon: Time,
    /// The index of the guard behind each mark so far.
    noticed_by: Vec<usize>,
    /// Round the plan of the last search that went everywhere.
    corridor: Corridor,
}

/// Where a plan is looked for first, which is many times quicker than everywhere.
struct Corridor {
    /// For each place, whether it is outside.
    outside: Vec<bool>,
    /// A plan that ends later may have a much quicker one elsewhere.
    good_until: Time,
}

impl Corridor {
    fn round(course: &Course, plan: &[Arrival], rules: Rules) -> Self {
        let lattice = &course.lattice;
        let mut outside = vec![true; lattice.len()];
        for (node, _) in
            plan.iter().flat_map(|it| lattice.within(lattice.at(it.node), CORRIDOR * lattice.cell))
        {
            outside[node as usize] = rules.avoids(node);
        }
        let (start, end) = (plan[0].time, plan[plan.len() - 1].time);
        Self { outside, good_until: end + time(seconds(end - start) * WORTH_BEATING) }
    }
}

/// The quickest confirmed route from an origin.
pub(super) fn best_route(
    hazards: &mut Hazards,
    origin: &Origin,
    rules: Rules,
    progress: &Progress,
) -> Result<Found, Stopped> {
    let bold = Search::run(hazards, origin, rules, progress)?;
    let Some(plan) = bold.finish.map(|finish| bold.plan(finish)) else { return Ok(Found::Closed(bold)) };
    let (start, bound) = (time(hazards.course.mission.start), plan[plan.len() - 1].time);
    let brief = Rules { exhaustive: false, ..rules };

    // Its marks are too generous to keep.
    let mut wary = hazards.clone();
    let careful =
        Attempt::new(&mut wary, origin, &plan, rules, progress).confirm(brief.careful(), CAREFUL_TRIES)?;
    hazards.mind_trails_as(&wary);
    let mut attempt = Attempt::new(hazards, origin, &plan, rules, progress);
    let to_beat = |route: &Route| start + time(route.seconds * (1.0 - WORTH_BEATING)) - SLOT;
    Ok(match careful.route() {
        Some(route) if to_beat(&route) <= bound => Found::Route(route),
        Some(route) => {
            let bolder = attempt.confirm(Rules { horizon: to_beat(&route), ..brief }, TRIES_TO_BEAT)?;
            Found::Route(bolder.route().unwrap_or(route))
        }
        None => attempt.confirm(rules, TRIES_TO_FIND)?,
    })
}

impl<'a, 'b> Attempt<'a, 'b> {
    /// `plan` is the quickest under `rules`.
    fn new(
        hazards: &'a mut Hazards<'b>,
        origin: &'a Origin,
        plan: &[Arrival],
        rules: Rules,
        progress: &'a Progress,
    ) -> Self {
        let corridor = Corridor::round(hazards.course, plan, rules);
        Self { hazards, origin, progress, horizon: rules.horizon, noticed_by: Vec::new(), corridor }
    }

    fn confirm(&mut self, rules: Rules, mut tries: usize) -> Result<Found, Stopped> {
        let course = self.hazards.course;
        loop {
            let rules = Rules { horizon: rules.horizon.min(self.horizon), ..rules };
            let search = self.search(rules)?;
            let Some(plan) = search.finish.map(|finish| search.plan(finish)) else {
                return Ok(Found::Closed(search));
            };
            // A tidied plan leaves the lattice, so a bold attempt can learn nothing from its failure.
            let mut replay = self.replay(&tidied(self.hazards, &plan, rules))?;
            if !replay.is_clean_win(course) && !rules.wide {
                replay = self.replay(&plan)?;
            }
            if replay.is_clean_win(course) {
                return Ok(Found::Route(replay.route(course)));
            }
            tries -= 1;
            match replay.notice {
                Some(notice) if tries > 0 => self.learn(notice, plan[plan.len() - 1].time, rules.wide),
                notice => return Ok(Found::Unconfirmed(search, notice.map(|it| it.guard))),
            }
        }
    }

    fn search(&mut self, rules: Rules) -> Result<Search, Stopped> {
        let horizon = rules.horizon.min(self.corridor.good_until);
        let narrow = Rules { horizon, exhaustive: false, avoid: &self.corridor.outside, ..rules };
        let mut search = Search::run(self.hazards, self.origin, narrow, self.progress)?;
        if search.finish.is_none() {
            search = Search::run(self.hazards, self.origin, rules, self.progress)?;
            if let Some(finish) = search.finish {
                self.corridor = Corridor::round(self.hazards.course, &search.plan(finish), rules);
            }
        }
        Ok(search)
    }

    fn replay(&self, plan: &[Arrival]) -> Result<Replay, Stopped> {
        let (course, script) = (self.hazards.course, Writer::new(self.hazards, self.origin, plan).script);
        Replay::new(course, course.run_of(script), self.progress)
    }

    /// `end` is when the plan would have finished.
    fn learn(&mut self, notice: Notice, end: Time, is_careful: bool) {
        let Notice { guard, clue, target } = notice;
        let postures = match (clue, target.stance) {
            (Clue::Body, _) => return self.horizon = time(target.seconds) - SLOT,
            (Clue::Trail, _) => {
                if !self.hazards.mind_trails_until(end + SLOT) {
                    self.horizon = time(target.seconds) - SLOT;
                }
                return;
            }
            (Clue::Heard, _) if target.speed == Posture::Run.speed(self.bodies()) => &[Posture::Run][..],
            (Clue::Heard, _) => &[Posture::Walk, Posture::Run],
            (Clue::Seen, Stance::Stand) => &Posture::ALL[..Posture::Crouch as usize],
            (Clue::Seen, Stance::Crouch) => &Posture::ALL[..Posture::Lie as usize],
            (Clue::Seen, _) => &Posture::ALL,
        };
        // Only the place itself was tried by someone who kept still, and only the way to it by someone who moved.
        let is_moving = target.speed > 0.0 || clue == Clue::Heard;
        let postures =
            postures.iter().filter(|it| !is_moving || it.gait().is_some()).fold(0, |set, it| set | it.bit());
        let earlier = self.noticed_by.iter().filter(|&&other| other == guard).count();
        let spread = if is_careful { earlier.div_ceil(2) } else { earlier.saturating_sub(EXACT_MARKS) };
        self.noticed_by.push(guard);

        let (course, survey, now) = (self.hazards.course, self.hazards.survey, slot(time(target.seconds)));
        let alike = if course.mission.glimpses { &[] } else { survey.rounds.slots_like(guard, now) };
        let spans = alike.iter().cloned().chain(std::iter::once(now..now + 1));
        let slots =
            Vec::from_iter(spans.map(|span| span.start.saturating_sub(1 + spread)..span.end + 1 + spread));
        let lattice = &course.lattice;
        let near = lattice.within(target.at, (2 + spread) as f32 * lattice.cell);
        let near = Vec::from_iter(near.filter(|&(node, _)| !is_moving || node != self.origin.node));
        let nearest = near.iter().map(|(_, away)| *away).fold(f32::INFINITY, f32::min);
        for (node, _) in near.into_iter().filter(|(_, away)| *away <= nearest + spread as f32 * lattice.cell)
        {
            self.hazards.mark(node, Mark { guard, postures, slots: slots.clone() });
        }
    }

    fn bodies(&self) -> &crate::def::Bodies {
        &self.hazards.course.stage().def().bodies
    }
}
