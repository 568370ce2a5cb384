//! The hiding places that one guard has in mind, and what it asks the game about them.

use glam::Vec3;

use crate::queries::{Answers, QueryBatch, QueryIndex};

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
    pub query: Option<QueryIndex>,
}

impl Candidate {
    pub fn new(place: Vec3) -> Self {
        Self { place, standable: None, hidden: None, query: None }
    }
}

impl Spots {
    /// Asks first where one can stand, and a step later whether that is hidden. Returns whether it asked.
    pub fn ask(&mut self, eye_height: f32, feet: Vec3, batch: &mut QueryBatch) -> bool {
        let (Some(centre), Stage::Turning(ring)) = (self.centre, &mut self.stage) else { return false };
        for candidate in ring.iter_mut() {
            candidate.query = match (candidate.standable, candidate.hidden) {
                (None, _) => Some(batch.floor(feet, candidate.place, 1.0)),
                (Some(true), None) => {
                    Some(batch.line(centre + Vec3::Z * eye_height, candidate.place + Vec3::Z * HIDING_HEIGHT))
                }
                _ => None,
            };
        }
        ring.iter().any(|candidate| candidate.query.is_some())
    }

    pub fn take_answers(&mut self, answers: Answers) {
        let Stage::Turning(ring) = &mut self.stage else { return };
        for candidate in ring {
            let Some(query) = candidate.query.take() else { continue };
            if candidate.standable.is_some() {
                candidate.hidden = answers.clear(query).map(|clear| !clear);
            } else if let Some(place) = answers.place(query) {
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
