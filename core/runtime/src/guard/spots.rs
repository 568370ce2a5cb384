//! One guard's own search: the last known place, then hiding places round it.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{
    Turn,
    behaviour::{Progress, THERE},
};
use crate::{
    questions::{ANSWER_PATIENCE, Answers, Questions, Ticket},
    space::turned,
};

/// How many points on the ring are considered.
const CANDIDATES: usize = 12;
/// The turn on the spot is four quarter turns, each held this long.
const QUARTER_SECONDS: f32 = 0.6;
/// A point counts as hidden if someone crouching there would be.
const HIDING_HEIGHT: f32 = 0.6;
/// News this far from the place being searched starts the search again.
const MOVED: f32 = 1.5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spots {
    centre: Option<Vec3>,
    stage: Stage,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
enum Stage {
    #[default]
    ToCentre,
    /// Turning on the spot, while the game is asked about the ring.
    Turning(Vec<Candidate>),
    /// The spots that are left, the next one last.
    Visiting(Vec<Vec3>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Candidate {
    place: Vec3,
    standable: Option<bool>,
    hidden: Option<bool>,
    ticket: Option<Ticket>,
}

impl Spots {
    /// Asks first where one can stand, and a step later whether that is hidden. Returns whether it asked.
    pub fn ask(&mut self, eye_height: f32, feet: Vec3, questions: &mut Questions) -> bool {
        let (Some(centre), Stage::Turning(ring)) = (self.centre, &mut self.stage) else { return false };
        for candidate in ring.iter_mut() {
            candidate.ticket = match (candidate.standable, candidate.hidden) {
                (None, _) => Some(questions.floor(feet, candidate.place, 1.0)),
                (Some(true), None) => Some(
                    questions.line(centre + Vec3::Z * eye_height, candidate.place + Vec3::Z * HIDING_HEIGHT),
                ),
                _ => None,
            };
        }
        ring.iter().any(|candidate| candidate.ticket.is_some())
    }

    pub fn take_answers(&mut self, answers: Answers) {
        let Stage::Turning(ring) = &mut self.stage else { return };
        for candidate in ring {
            let Some(ticket) = candidate.ticket.take() else { continue };
            if candidate.standable.is_some() {
                candidate.hidden = answers.clear(ticket).map(|clear| !clear);
            } else if let Some(place) = answers.place(ticket) {
                candidate.standable = Some(place.is_some());
                candidate.place = place.unwrap_or(candidate.place);
            }
        }
    }

    /// The spots that are left, in the order of visiting.
    pub fn ahead(&self) -> impl Iterator<Item = Vec3> {
        let left: &[Vec3] = if let Stage::Visiting(left) = &self.stage { left } else { &[] };
        left.iter().rev().copied()
    }
}

/// Hidden points first, and among equals the one furthest from those already picked.
fn pick(ring: &[Candidate], count: u32) -> Vec<&Candidate> {
    let mut open: Vec<_> = ring.iter().filter(|candidate| candidate.standable != Some(false)).collect();
    let mut picked: Vec<&Candidate> = Vec::new();
    for _ in 0..count {
        let worth = |candidate: &Candidate| {
            let gaps = picked.iter().map(|spot| spot.place.distance(candidate.place));
            (candidate.hidden == Some(true), gaps.fold(f32::MAX, f32::min).to_bits())
        };
        let Some(best) = (0..open.len()).max_by_key(|&index| worth(open[index])) else { break };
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

impl Turn<'_> {
    pub(super) fn check_spots(&mut self, last_known: Option<Vec3>, count: u32, radius: f32, pause: f32) {
        let mut spots = std::mem::take(&mut self.mind.activity.spots);
        let centre = match (spots.centre, last_known) {
            (Some(centre), news) if news.is_none_or(|place| place.distance(centre) < MOVED) => centre,
            (_, news) => {
                spots.stage = Stage::ToCentre;
                news.unwrap_or(self.position())
            }
        };
        spots.centre = Some(centre);
        if matches!(spots.stage, Stage::ToCentre) && self.go_to(centre, THERE) != Progress::Going {
            self.mind.activity.stood = (self.mind.clock, self.body.stand.facing);
            spots.stage = Stage::Turning(self.ring(centre, radius));
        }
        if let Stage::Turning(ring) = &spots.stage {
            let (since, heading) = self.mind.activity.stood;
            let seconds = self.mind.clock.since(since);
            if seconds < (4.0 * QUARTER_SECONDS).max(ANSWER_PATIENCE) {
                self.face_along(turned(heading, 90.0 * (1.0 + (seconds / QUARTER_SECONDS).floor())));
            } else {
                spots.stage = Stage::Visiting(tour(pick(ring, count), centre));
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
        (0..CANDIDATES)
            .map(|index| Candidate {
                place: centre + point(index).extend(0.0),
                standable: None,
                hidden: None,
                ticket: None,
            })
            .collect()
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
