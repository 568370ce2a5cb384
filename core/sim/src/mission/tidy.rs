//! Joins a plan's many small steps into few long ones, without making it any later.

use super::{
    course::duration,
    hazards::Hazards,
    search::{Arrival, Cover, Rules, departure},
    time::Time,
};
use crate::geometry::Segment;

/// The most steps that become one.
const LONGEST_JOIN: usize = 120;
/// Beyond so many steps, only every fourth is tried as the end.
const EACH_TRIED: usize = 12;
/// A line needs every place within this many cells to be safe. That leaves out those beside a diagonal of the grid.
const BREADTH: f32 = 0.7;
/// Covers the rounding of many steps' times.
const ROUNDING: Time = LONGEST_JOIN as Time;

/// The plan with each step replaced by the longest straight one that is safe and arrives in time for the rest.
pub(super) fn tidied(hazards: &Hazards, plan: &[Arrival], rules: Rules) -> Vec<Arrival> {
    let lattice = &hazards.course.lattice;
    let (mut tidy, mut at) = (vec![plan[0]], 0);
    while at + 1 < plan.len() {
        let now = tidy[tidy.len() - 1];
        // Goals, hiding places and glimpses stay just as they were planned.
        let is_fixed = |index: usize| {
            let it = &plan[index];
            it.reached > plan[index - 1].reached
                || plan.get(index + 1).is_none_or(|next| next.glimpsed || lattice.place(next.node).hidden)
        };
        let is_free =
            !plan[at + 1].glimpsed && [at, at + 1].iter().all(|&it| !lattice.place(plan[it].node).hidden);
        let last =
            (at + 1..plan.len()).take(LONGEST_JOIN).find(|&it| is_fixed(it)).unwrap_or(at + LONGEST_JOIN);
        let is_tried =
            |&index: &usize| is_free && (index == last || index - at < EACH_TRIED || index % 4 == 0);
        let joined = (at + 1..=last).rev().filter(is_tried).find_map(|index| {
            let deadline = plan.get(index + 1).map_or(plan[index].time, |next| next.left) + ROUNDING;
            Some((index, straight(hazards, &now, &plan[index], deadline, rules)?))
        });
        let (index, arrival) = joined.unwrap_or((at + 1, plan[at + 1]));
        tidy.push(arrival);
        at = index;
    }
    tidy
}

/// The earliest arrival by a straight line, in the same safe interval as `to` and no later than `deadline`.
fn straight(
    hazards: &Hazards,
    from: &Arrival,
    to: &Arrival,
    deadline: Time,
    rules: Rules,
) -> Option<Arrival> {
    let (lattice, margins) = (&hazards.course.lattice, rules.margins);
    let line = Segment::new(lattice.at(from.node), lattice.at(to.node));
    if !lattice.navigation.fits(line.from, line.to) {
        return None;
    }
    let passed = places_along(hazards, line);
    if passed.iter().any(|&(node, _)| rules.avoids(node)) {
        return None;
    }
    let stay = hazards.of(from.node).resting.gap(from.gap, margins).end - 1;
    let open = hazards.of(to.node).resting.gap(to.gap, margins);
    let paced = hazards.course.paces.iter().enumerate().filter_map(|(pace, &(_, speed))| {
        let (length, half_cell) = (duration(line.length(), speed), duration(lattice.cell / 2.0, speed));
        let cover = |&(node, along): &(u32, f32)| {
            let middle = duration(along, speed);
            let (from, until) = ((middle - half_cell).max(0), (middle + half_cell).min(length));
            Cover { spans: &hazards.of(node).moving[pace], from, length: until - from }
        };
        let (soonest, latest) =
            (from.time.max(open.start - length), stay.min(deadline.min(open.end - 1) - length));
        let covers = (soonest <= latest).then(|| Vec::from_iter(passed.iter().map(cover)))?;
        let left = departure(&covers, soonest, latest, margins)?;
        Some(to.by(pace, left, left + length))
    });
    paced.min_by_key(|arrival| arrival.time)
}

/// The places that a line passes close to, each with how far along it that is, in metres.
fn places_along(hazards: &Hazards, line: Segment) -> Vec<(u32, f32)> {
    let lattice = &hazards.course.lattice;
    let doors = Vec::from_iter(lattice.doors_passed(line));
    let pieces = (line.length() / (4.0 * lattice.cell)).ceil().max(1.0);
    let radius = line.length() / pieces / 2.0 + BREADTH * lattice.cell;
    let middles = (0..pieces as u32).map(|piece| line.at((piece as f32 + 0.5) / pieces));
    let mut nodes =
        Vec::from_iter(middles.flat_map(|middle| lattice.within(middle, radius)).map(|(node, _)| node));
    nodes.sort_unstable();
    nodes.dedup();
    let passed = nodes.into_iter().filter_map(|node| {
        let place = lattice.place(node);
        let nearest = line.nearest(place.at());
        let counts = nearest.distance(place.at()) <= BREADTH * lattice.cell
            && !place.hidden
            && place.door.is_none_or(|door| doors.contains(&door));
        counts.then(|| (node, nearest.distance(line.from)))
    });
    passed.collect()
}
