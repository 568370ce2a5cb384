//! A guard's post or patrol: its body's, or else told from how it moved while nothing disturbed it.

use glam::Vec2;
use lookout_runtime::{self as runtime, BodyDef, GuardId};

use super::{
    simplify::corners,
    survey::{GuardSample, Survey, Trace, ground},
    tidy_place,
};
use crate::{
    def::{GuardDef, PatrolStop, PatrolStyle},
    geometry::{Segment, bearing, wrapped},
};

/// A guard that keeps within this many metres stands still.
const STILL: f32 = 0.03;
/// A shorter stay is a turn at a corner, which the scenario's guard makes by itself.
const SHORTEST_STAY: f64 = 0.5;
/// A guard that stands and turns by more degrees than this begins another stay.
const ANOTHER_WAY: f32 = 15.0;
/// How far a patrol may stray from the line that was walked, in metres.
const TOLERANCE: f32 = 0.25;
/// Two points this near are the same point of a round.
const SAME_POINT: f32 = 0.6;

/// A point of a patrol, with the times at which the guard came and went.
#[derive(Clone, Copy)]
struct Stop {
    at: Vec2,
    came: f64,
    went: f64,
    facing: f32,
}

/// Puts the guard where it was at `start`, and gives it the round that it walked. `given` is the guard as it was then.
pub(super) fn place(
    def: &mut GuardDef,
    survey: &Survey,
    start: u32,
    trace: &Trace<GuardId, GuardSample>,
    given: &runtime::GuardDef,
) {
    let Some((first, now)) = trace.since(start).next() else { return };
    let has_a_post = given.body.as_ref().is_some_and(|body| body.patrol.len() < 2);
    let facing = if now.looks_about || has_a_post { bearing(ground(given.pose.forward)) } else { now.facing };
    (def.at, def.facing) = (tidy_place(now.at), tidy_angle(facing));
    let stayed =
        |it: GuardSample| it.at.distance(now.at) <= STILL && wrapped(it.facing - now.facing).abs() < 1.0;
    // Some games never move their guards, whatever the guards want.
    let was_sent = trace.since(start).filter(|(_, it)| it.sent).map(|(tick, _)| survey.seconds(start, tick));
    let sent_for = was_sent.fold(None, |span: Option<[f64; 2]>, at| Some([span.map_or(at, |it| it[0]), at]));
    def.pinned |= sent_for.is_some_and(|[from, to]| to - from > SHORTEST_STAY)
        && trace.samples.iter().all(|it| stayed(*it));
    if def.pinned {
        def.facing = tidy_angle(now.facing);
    } else if let Some(body) = &given.body {
        copy(def, body);
    } else if now.on_duty {
        let on_duty = |tick: &u32| trace.at(*tick).is_some_and(|it| it.on_duty);
        let since = (trace.first..=first).rev().take_while(on_duty).last().unwrap_or(first);
        let watch = trace.since(since).take_while(|(_, it)| it.on_duty);
        let watch: Vec<_> = watch.map(|(tick, sample)| (survey.seconds(start, tick), sample)).collect();
        walk(def, &stops(&watch), survey.seconds(start, first));
    }
}

fn copy(def: &mut GuardDef, body: &BodyDef) {
    def.patrol_style = if body.looped { PatrolStyle::Loop } else { PatrolStyle::BackAndForth };
    for point in &body.patrol {
        add_point(def, ground(point.position), point.wait, point.forward.map(|it| bearing(ground(it))));
    }
}

fn add_point(def: &mut GuardDef, at: Vec2, wait: f32, facing: Option<f32>) {
    let wait = (wait * 100.0).round() / 100.0;
    if wait > 0.0 {
        let mut stop = PatrolStop::new(def.patrol.len() as u32);
        (stop.wait, stop.facing) = (wait, facing.map(tidy_angle));
        def.stops.push(stop);
    }
    def.patrol.push(tidy_place(at));
}

fn tidy_angle(degrees: f32) -> f32 {
    (degrees * 10.0).round() / 10.0 + 0.0
}

/// Where it stayed and where it turned, from the first sample to the last.
fn stops(watch: &[(f64, GuardSample)]) -> Vec<Stop> {
    let stop = |from: usize, to: usize| Stop {
        at: watch[to].1.at,
        came: watch[from].0,
        went: watch[to].0,
        facing: watch[from.midpoint(to)].1.facing,
    };
    let strays = |[from, to]: [usize; 2], index: usize| {
        Segment::new(watch[from].1.at, watch[to].1.at).distance(watch[index].1.at)
    };
    let (mut stops, mut walking_since, mut index) = (Vec::new(), 0, 0);
    while let Some((began, here)) = watch.get(index) {
        let is_as_before = |(_, it): &&(f64, GuardSample)| {
            it.at.distance(here.at) <= STILL
                && (it.looks_about || wrapped(it.facing - here.facing).abs() <= ANOTHER_WAY)
        };
        let last = index + watch[index + 1..].iter().take_while(is_as_before).count();
        let is_an_end = index == 0 || last + 1 == watch.len();
        if is_an_end || watch[last].0 - began >= SHORTEST_STAY {
            let turns = corners(walking_since, index, TOLERANCE, strays);
            stops.extend(turns.into_iter().filter(|&turn| turn != index).map(|turn| stop(turn, turn)));
            stops.push(stop(index, last));
            walking_since = last;
        }
        index = last + 1;
    }
    stops
}

/// Makes a round of the stops, and begins it at the time `now`.
fn walk(def: &mut GuardDef, stops: &[Stop], now: f64) {
    if stops.len() < 2 {
        return;
    }
    // The first and the last are only where the watch began and ended, so they tell nothing of the round.
    let whole = &stops[1..stops.len() - 1];
    let is_alike = |a: &Stop, b: &Stop| {
        a.at.distance(b.at) <= SAME_POINT
            && (a.came == a.went || wrapped(a.facing - b.facing).abs() <= ANOTHER_WAY)
    };
    let repeats = |&period: &usize| whole.iter().zip(&whole[period..]).all(|(a, b)| is_alike(a, b));
    let next = stops.partition_point(|stop| stop.went < now).min(stops.len() - 1);
    let (mut round, first) = match (2..whole.len()).find(repeats) {
        Some(period) => {
            let is_only_a_beginning = next == 0 && stops[0].went - now < SHORTEST_STAY;
            let first = if is_only_a_beginning { 0 } else { (next + period - 1) % period };
            (whole[..period].to_vec(), first)
        }
        // It never came round, so it goes back the way that it came.
        None => (stops.iter().chain(whole.iter().rev()).copied().collect(), next),
    };
    round.rotate_left(first);
    let mut waits: Vec<_> = round.iter().map(|stop| stop.went - stop.came).collect();
    if stops[next].came <= now && round[0].at.distance(stops[next].at) <= SAME_POINT {
        // It is in the middle of a stay, whose other half ends the round.
        let left = stops[next].went - now;
        round.push(round[0]);
        waits.push((waits[0] - left).max(0.0));
        waits[0] = left;
    }
    for (stop, wait) in round.iter().zip(waits) {
        add_point(def, stop.at, wait as f32, Some(stop.facing));
    }
}
