//! One guard's own search: the last known place, then hiding places round it.

use glam::{Vec2, Vec3};

use super::movement::THERE;
use crate::{
    PlaceDef,
    guard::data::{Candidate, GuardMut, Progress, Stage},
    queries::ANSWER_PATIENCE,
    space::turned,
};

/// How many points on the ring are considered.
const CANDIDATES: usize = 12;
/// The turn on the spot is four quarter turns, each held this long.
const QUARTER_SECONDS: f32 = 0.6;
/// A last known place this far from the centre starts the search again.
const MOVED: f32 = 1.5;

impl GuardMut<'_> {
    pub fn check_spots(&mut self, last_known: Option<Vec3>, count: u32, radius: f32, pause: f32) {
        let mut spots = std::mem::take(&mut self.mind.activity.spots);
        let centre = match spots.centre {
            Some(centre) if last_known.is_none_or(|place| place.distance(centre) < MOVED) => centre,
            _ => {
                spots.stage = Stage::ToCentre;
                last_known.unwrap_or(self.position())
            }
        };
        spots.centre = Some(centre);
        if matches!(spots.stage, Stage::ToCentre) && self.go_to(centre, THERE) != Progress::Going {
            self.mind.activity.stood = (self.mind.clock, self.body.pose.facing);
            spots.stage = Stage::Turning(self.ring(centre, radius));
        }
        if let Stage::Turning(ring) = &spots.stage {
            let (since, heading) = self.mind.activity.stood;
            let seconds = self.mind.clock.since(since);
            if seconds < (4.0 * QUARTER_SECONDS).max(ANSWER_PATIENCE) {
                self.face_along(turned(heading, 90.0 * (1.0 + (seconds / QUARTER_SECONDS).floor())));
            } else {
                let mut order = tour(pick(ring, count), centre);
                order.extend(self.hiding_places(centre, radius, count).into_iter().rev());
                spots.stage = Stage::Visiting(order);
                self.mind.activity.goal = None;
            }
        }
        if let Stage::Visiting(left) = &mut spots.stage {
            self.visit(left, pause);
        }
        let finished = matches!(&spots.stage, Stage::Visiting(left) if left.is_empty());
        self.mind.woken |= finished && !self.mind.activity.finished;
        self.mind.activity.finished = finished;
        self.mind.activity.spots = spots;
    }

    fn ring(&mut self, centre: Vec3, radius: f32) -> Vec<Candidate> {
        let start = self.mind.random() * 360.0;
        let point = |index: usize| turned(Vec2::X, start + 360.0 * index as f32 / CANDIDATES as f32) * radius;
        (0..CANDIDATES).map(|index| Candidate::new(centre + point(index).extend(0.0))).collect()
    }

    /// The nearest first.
    fn hiding_places(&self, centre: Vec3, radius: f32, most: u32) -> Vec<Vec3> {
        let places = self.shared.places.tagged(PlaceDef::HIDING).map(|(_, place)| place.position);
        let mut near: Vec<_> = places.filter(|place| place.distance(centre) <= radius).collect();
        near.sort_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)));
        near.truncate(most as usize);
        near
    }

    fn visit(&mut self, left: &mut Vec<Vec3>, pause: f32) {
        if left.last().is_some_and(|&spot| self.go_to(spot, THERE) == Progress::Going) {
            return;
        }
        self.look_about();
        if self.mind.clock.waited(self.mind.activity.stood.0, pause) && left.pop().is_some() {
            self.mind.activity.goal = None;
        }
    }
}

/// Hidden points first, and among equals the one furthest from those already picked.
fn pick(ring: &[Candidate], count: u32) -> Vec<&Candidate> {
    let mut open: Vec<_> = ring.iter().filter(|candidate| candidate.standable != Some(false)).collect();
    let mut picked: Vec<&Candidate> = Vec::new();
    for _ in 0..count {
        let value = |candidate: &Candidate| {
            let gaps = picked.iter().map(|spot| spot.place.distance(candidate.place));
            (candidate.hidden == Some(true), gaps.fold(f32::MAX, f32::min).to_bits())
        };
        let Some(best) = (0..open.len()).max_by_key(|&index| value(open[index])) else { break };
        picked.push(open.remove(best));
    }
    picked
}

/// The order of visiting, the first one last: hidden points first, and always on to the nearest.
fn tour(mut left: Vec<&Candidate>, mut from: Vec3) -> Vec<Vec3> {
    let mut order = Vec::new();
    let cost =
        |spot: &Candidate, from: Vec3| (spot.hidden != Some(true), spot.place.distance(from).to_bits());
    while let Some(next) = (0..left.len()).min_by_key(|&index| cost(left[index], from)) {
        from = left.remove(next).place;
        order.insert(0, from);
    }
    order
}
