//! The hiding places that one guard has in mind, and what it asks the game about them.

use glam::Vec3;

use crate::questions::{Answers, Questions, Ticket};

/// A point counts as hidden if someone crouching there would be.
const HIDING_HEIGHT: f32 = 0.6;

#[derive(Clone, Debug, Default)]
pub(crate) struct Spots {
    pub centre: Option<Vec3>,
    pub stage: Stage,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Stage {
    #[default]
    ToCentre,
    /// Turning on the spot, while the game is asked about the ring.
    Turning(Vec<Candidate>),
    /// The spots that are left, the next one last.
    Visiting(Vec<Vec3>),
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub place: Vec3,
    pub standable: Option<bool>,
    pub hidden: Option<bool>,
    pub ticket: Option<Ticket>,
}

impl Candidate {
    pub fn new(place: Vec3) -> Self {
        Self { place, standable: None, hidden: None, ticket: None }
    }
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
pub(super) fn pick(ring: &[Candidate], count: u32) -> Vec<&Candidate> {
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
pub(super) fn tour(mut left: Vec<&Candidate>, mut from: Vec3) -> Vec<Vec3> {
    let mut order = Vec::new();
    let cost =
        |spot: &Candidate, from: Vec3| (spot.hidden != Some(true), spot.place.distance(from).to_bits());
    while let Some(next) = (0..left.len()).min_by_key(|&index| cost(left[index], from)) {
        from = left.remove(next).place;
        order.insert(0, from);
    }
    order
}
