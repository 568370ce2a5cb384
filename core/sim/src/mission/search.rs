//! Safe-interval path planning: A* over a place, one of its safe intervals, and the goals reached so far.
//!
//! Arriving earlier in an interval is never worse, because one can wait, so each is kept with one time only.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    course::{Course, duration},
    hazards::Hazards,
    lattice::Edge,
    time::{Margins, NEVER, SLOT, Spans, Time, seconds, slot, slot_start, time},
};
use crate::{
    def::ScriptStep,
    exposure::{AT_ONCE, Posture},
    run::{Progress, Stopped},
};

/// Glimpses may take a meter this far toward Suspicious.
const GLIMPSE_BUDGET: f32 = 0.97;
/// Arrivals whose meters are in the same one of so many bands count as equally suspect.
const METER_BANDS: usize = 3;
/// How many later chances for a glimpsed step are tried, besides leaving at once.
const LATER_CHANCES: usize = 4;

/// Where a search starts.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    /// What the target has done so far.
    pub script: Vec<ScriptStep>,
    pub node: u32,
    pub reached: usize,
    /// When that script ends.
    pub since: Time,
}

/// What a search may do.
#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub horizon: Time,
    pub margins: Margins,
    /// Whether a step needs both its ends to be safe all the while, and a diagonal one the places beside it too.
    pub wide: bool,
    pub glimpses: bool,
    /// Whether it goes on where the end is already beyond the horizon, to show how far one gets.
    pub exhaustive: bool,
    /// Whether each place is to be kept out of. It is empty if none is.
    pub avoid: &'a [bool],
}

/// One arrival at a place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub node: u32,
    /// How many goals are behind it.
    pub reached: usize,
    /// When it left the place before.
    pub left: Time,
    pub time: Time,
    /// An index into the course's paces.
    pub pace: usize,
    /// The index of the place's safe interval that it is in, or is waiting for.
    pub gap: usize,
    /// Whether some of the step was in view.
    pub glimpsed: bool,
    /// The share of the way to Suspicious that glimpses have cost.
    meter: f32,
    parent: usize,
}

/// What came of a search.
pub(super) struct Search {
    /// Every one that was the earliest of its kind when it was found. The first is the origin.
    pub arrivals: Vec<Arrival>,
    /// The index of the one that finishes the mission.
    pub finish: Option<usize>,
}

/// A place that must be safe for part of a step.
pub(super) struct Cover<'a> {
    pub spans: &'a Spans,
    /// Counted from the start of the step.
    pub from: Time,
    pub length: Time,
}

impl Arrival {
    /// The same arrival by another step.
    pub fn by(&self, pace: usize, left: Time, time: Time) -> Self {
        Self { pace, left, time, ..*self }
    }
}

impl Origin {
    pub fn start(course: &Course) -> Self {
        Self { script: Vec::new(), node: 0, reached: course.goals_after(0, 0), since: 0 }
    }

    /// When the target is free to set off.
    pub fn free(&self, course: &Course) -> Time {
        self.since.max(time(course.mission.start))
    }
}

impl Rules<'_> {
    /// With no margins: what these rules do not allow, nothing does.
    pub fn plain(horizon: Time, glimpses: bool) -> Self {
        Self { horizon, margins: Margins::default(), wide: false, glimpses, exhaustive: true, avoid: &[] }
    }

    pub fn avoids(&self, node: u32) -> bool {
        self.avoid.get(node as usize) == Some(&true)
    }
}

/// The earliest start of a step, from `time` to `limit`, at which all its covers are safe.
pub(super) fn departure(covers: &[Cover], mut time: Time, limit: Time, margins: Margins) -> Option<Time> {
    let mut settled = 0;
    for cover in covers.iter().cycle() {
        if settled == covers.len() || time > limit {
            break;
        }
        let clear = cover.spans.next_clear(time + cover.from, cover.length, margins, limit + cover.from);
        settled = if clear - cover.from == time { settled + 1 } else { 1 };
        time = clear - cover.from;
    }
    (time <= limit).then_some(time)
}

impl Search {
    pub fn run(
        hazards: &Hazards,
        origin: &Origin,
        rules: Rules,
        progress: &Progress,
    ) -> Result<Self, Stopped> {
        let mut searcher = Searcher::new(hazards, rules);
        let (node, time) = (origin.node, origin.free(hazards.course));
        let gap = hazards.of(node).resting.passed(origin.since, Margins::default());
        let first = Arrival {
            node,
            reached: origin.reached,
            left: time,
            time,
            pace: 0,
            gap,
            glimpsed: false,
            meter: 0.0,
            parent: 0,
        };
        searcher.arrivals.push(first);
        if searcher.is_resting(&first) || rules.glimpses && time == origin.since {
            searcher.open.push(Reverse((time, 0, 0)));
        }
        while let Some(Reverse((_, _, index))) = searcher.open.pop() {
            progress.check()?;
            let arrival = searcher.arrivals[index];
            if arrival.reached == hazards.course.goals() {
                return Ok(Self { arrivals: searcher.arrivals, finish: Some(index) });
            }
            if index == 0 || *searcher.earliest(&arrival) == arrival.time {
                searcher.expand(index);
            }
        }
        Ok(Self { arrivals: searcher.arrivals, finish: None })
    }

    /// When the mission is finished, if it is.
    pub fn end(&self) -> Option<Time> {
        Some(self.arrivals[self.finish?].time)
    }

    /// The arrivals that lead to one, from the origin on.
    pub fn plan(&self, last: usize) -> Vec<Arrival> {
        let back =
            std::iter::successors(Some(last), |&index| (index > 0).then(|| self.arrivals[index].parent));
        let mut plan = Vec::from_iter(back.map(|index| self.arrivals[index]));
        plan.reverse();
        plan
    }

    /// The index of the arrival that leaves the least to do.
    pub fn furthest(&self, course: &Course) -> usize {
        let rank = |it: &Arrival| (course.to_go(it.reached, it.node), it.time);
        (0..self.arrivals.len()).min_by_key(|&index| rank(&self.arrivals[index])).unwrap_or(0)
    }
}

struct Searcher<'a> {
    hazards: &'a Hazards<'a>,
    rules: Rules<'a>,
    arrivals: Vec<Arrival>,
    /// By the earliest possible finish, then by what is left to do, with an index into `arrivals`.
    open: BinaryHeap<Reverse<(Time, Time, usize)>>,
    /// For each number of goals reached and each place, the earliest arrival of each kind.
    earliest: Vec<Vec<Vec<Time>>>,
    /// The share of the way to Suspicious that the slowest guard's meter drains in a second.
    drain: f32,
    /// Those of the slowest pace and of the fastest.
    speeds: [f32; 2],
}

impl<'a> Searcher<'a> {
    fn new(hazards: &'a Hazards<'a>, rules: Rules<'a>) -> Self {
        let earliest = vec![Vec::new(); hazards.course.goals() + 1];
        let drain = if rules.glimpses { hazards.survey.rounds.slowest_drain() } else { 0.0 };
        let slowest = hazards.course.paces.iter().map(|(_, speed)| *speed).fold(f32::INFINITY, f32::min);
        let speeds = [slowest, hazards.course.fastest];
        Self { hazards, rules, arrivals: Vec::new(), open: BinaryHeap::new(), earliest, drain, speeds }
    }

    /// The last time at which one can still be at the place of an arrival.
    fn stay(&self, arrival: &Arrival) -> Time {
        (self.hazards.of(arrival.node).resting.gap(arrival.gap, self.rules.margins).end - 1)
            .min(self.rules.horizon)
    }

    fn is_resting(&self, arrival: &Arrival) -> bool {
        arrival.time <= self.stay(arrival)
    }

    fn earliest(&mut self, arrival: &Arrival) -> &mut Time {
        let kind = if self.rules.glimpses {
            let band = ((arrival.meter * METER_BANDS as f32) as usize).min(METER_BANDS - 1);
            (2 * arrival.gap + usize::from(!self.is_resting(arrival))) * METER_BANDS + band
        } else {
            arrival.gap
        };
        let places = &mut self.earliest[arrival.reached];
        if places.is_empty() {
            places.resize(self.hazards.course.lattice.len(), Vec::new());
        }
        let times = &mut places[arrival.node as usize];
        if times.len() <= kind {
            times.resize(kind + 1, NEVER);
        }
        &mut times[kind]
    }

    fn offer(&mut self, arrival: Arrival) {
        let to_go = self.hazards.course.to_go(arrival.reached, arrival.node);
        let latest = self.rules.horizon - if self.rules.exhaustive { 0 } else { to_go };
        let earliest = self.earliest(&arrival);
        if arrival.time < *earliest && arrival.time <= latest {
            *earliest = arrival.time;
            self.open.push(Reverse((arrival.time + to_go, to_go, self.arrivals.len())));
            self.arrivals.push(arrival);
        }
    }

    fn drained(&self, from: &Arrival, until: Time) -> f32 {
        (from.meter - self.drain * seconds(until - from.time)).max(0.0)
    }

    fn expand(&mut self, parent: usize) {
        let (course, from) = (self.hazards.course, self.arrivals[parent]);
        let stay = self.stay(&from);
        for edge in &course.lattice.edges[from.node as usize] {
            if self.rules.avoids(edge.to) {
                continue;
            }
            let reached = course.goals_after(from.reached, edge.to);
            let next = Arrival { node: edge.to, reached, parent, glimpsed: false, ..from };
            if from.time <= stay {
                self.step_unsensed(&from, stay, edge, next);
            }
            if self.rules.glimpses {
                self.step_glimpsed(&from, stay, edge, next);
            }
        }
    }

    /// Offers the earliest arrival in each safe interval of the edge's far end.
    fn step_unsensed(&mut self, from: &Arrival, stay: Time, edge: &Edge, next: Arrival) {
        let (hazards, margins) = (self.hazards, self.rules.margins);
        let (here, there) = (hazards.of(from.node), hazards.of(edge.to));
        let paces = &hazards.course.paces;
        let [longest, shortest] = self.speeds.map(|speed| duration(edge.length, speed));
        for gap in there.resting.passed(from.time + shortest, margins)..=there.resting.0.len() {
            let open = there.resting.gap(gap, margins);
            if open.start - longest > stay {
                break;
            }
            for (pace, (_, speed)) in paces.iter().enumerate() {
                // With glimpses, a later arrival may be a less suspect one.
                let to_beat =
                    if self.rules.glimpses { NEVER } else { *self.earliest(&Arrival { gap, ..next }) };
                if to_beat <= open.start.max(from.time + shortest) {
                    break;
                }
                let length = duration(edge.length, *speed);
                let soonest = from.time.max(open.start - length);
                let latest = stay.min(open.end.min(to_beat) - 1 - length);
                if soonest > latest {
                    continue;
                }
                let (half, overlap) = (length / 2, if self.rules.wide { length / 2 } else { 0 });
                let cut = |corner: Option<u32>| {
                    let spans =
                        &corner.filter(|_| self.rules.wide).map_or(here, |it| hazards.of(it)).moving[pace];
                    Cover { spans, from: half, length: 0 }
                };
                let covers = [
                    Cover { spans: &here.moving[pace], from: 0, length: half + overlap },
                    Cover {
                        spans: &there.moving[pace],
                        from: half - overlap,
                        length: length - half + overlap,
                    },
                    cut(edge.beside[0]),
                    cut(edge.beside[1]),
                ];
                if let Some(left) = departure(&covers, soonest, latest, margins) {
                    let time = left + length;
                    self.offer(Arrival { left, time, pace, gap, meter: self.drained(from, time), ..next });
                }
            }
        }
    }

    /// Offers steps that are in view: at once, when the meters have drained, and as the far end comes into reach.
    fn step_glimpsed(&mut self, from: &Arrival, stay: Time, edge: &Edge, next: Arrival) {
        let (hazards, margins) = (self.hazards, self.rules.margins);
        for (pace, &(posture, speed)) in hazards.course.paces.iter().enumerate() {
            let length = duration(edge.length, speed);
            let eases = hazards
                .levels(edge.to)
                .array_windows()
                .filter(|[(_, before), (_, after)]| after[posture as usize] < before[posture as usize])
                .map(|[_, (slot, _)]| slot_start(*slot) + margins.early - length / 2);
            let calm = (from.meter > 0.0).then(|| from.time + time(from.meter / self.drain));
            let later = eases.filter(|&left| left > from.time).take(LATER_CHANCES).chain(calm);
            for left in std::iter::once(from.time).chain(later.filter(|&left| left <= stay)) {
                let (middle, time) = (left + length / 2, left + length);
                let peaks =
                    [self.peak(from.node, posture, left, middle), self.peak(edge.to, posture, middle, time)];
                // However short a glimpse is, it can catch one whole look.
                let first_look =
                    if from.glimpsed && left == from.time { 0.0 } else { peaks[0].max(peaks[1]) };
                let gain = first_look + (peaks[0] + peaks[1]) * length as f32 / (2 * SLOT) as f32;
                let meter = self.drained(from, left) + gain;
                if gain > 0.0 && meter < GLIMPSE_BUDGET {
                    let gap = hazards.of(edge.to).resting.passed(time, margins);
                    self.offer(Arrival { left, time, pace, gap, glimpsed: true, meter, ..next });
                }
            }
        }
    }

    /// The most that one look at a place takes a guard toward Suspicious between two times.
    fn peak(&self, node: u32, posture: Posture, from: Time, to: Time) -> f32 {
        let (changes, Margins { early, late }) = (self.hazards.levels(node), self.rules.margins);
        let first = changes.partition_point(|(start, _)| *start <= slot(from - early)).saturating_sub(1);
        let during = changes[first..].iter().take_while(|(start, _)| *start <= slot(to + late));
        match during.map(|(_, levels)| levels[posture as usize]).max().unwrap_or(0) {
            AT_ONCE => f32::from(AT_ONCE),
            level => f32::from(level) / f32::from(AT_ONCE),
        }
    }
}
