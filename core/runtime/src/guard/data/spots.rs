//! The hiding places that one guard has in mind, and what it asks the game about them.

use glam::Vec3;

use crate::queries::{Answers, QueryBatch, QueryIndex};

/// A point counts as hidden if someone crouching there would be.
const HIDING_HEIGHT: f32 = 0.6;

#[derive(Clone, Debug, Default)]
pub(crate) struct Spots {
    pub centre: Option<Vec3>,
    pub stage: Stage,
    /// A spot that takes more metres than this to walk to is too far.
    pub longest_walk: Option<f32>,
    /// Whether the game's budget has held some of its questions back.
    pub held_back: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Stage {
    #[default]
    ToCentre,
    /// Turning on the spot, while the game is asked about the candidates.
    Turning(Vec<Candidate>),
    /// The spots that are left, the next one last.
    Visiting(Vec<Vec3>),
}

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub place: Vec3,
    pub is_hiding_place: bool,
    pub standable: Option<bool>,
    /// In metres from the guard. It is infinite if that is too far.
    pub walk: Option<f32>,
    pub hidden: Option<bool>,
    pub query: Option<QueryIndex>,
}

/// What is asked about a candidate, one in each step.
enum Question {
    Floor,
    Line,
    Walk,
}

impl Candidate {
    pub fn new(place: Vec3) -> Self {
        Self { place, is_hiding_place: false, standable: None, walk: None, hidden: None, query: None }
    }

    pub fn hiding_place(place: Vec3) -> Self {
        Self { is_hiding_place: true, standable: Some(true), hidden: Some(true), ..Self::new(place) }
    }

    fn question(&self) -> Option<Question> {
        match (self.standable, self.hidden, self.walk) {
            (None, ..) => Some(Question::Floor),
            (Some(true), None, _) => Some(Question::Line),
            (Some(true), Some(_), None) => Some(Question::Walk),
            (Some(true), Some(_), Some(_)) | (Some(false), ..) => None,
        }
    }
}

impl Spots {
    /// Asks until the batch holds `most` queries, and returns whether it asked anything.
    #[inline]
    pub fn ask(&mut self, eye_height: f32, feet: Vec3, batch: &mut QueryBatch, most: usize) -> bool {
        let (Some(centre), Stage::Turning(candidates)) = (self.centre, &mut self.stage) else { return false };
        let room = batch.room(most);
        let mut open = candidates.iter_mut().filter_map(|candidate| Some((candidate.question()?, candidate)));
        for (question, Candidate { place, query, .. }) in open.by_ref().take(room) {
            *query = Some(match question {
                Question::Floor => batch.floor(feet, *place, 1.0),
                Question::Line => batch.line(centre + Vec3::Z * eye_height, *place + Vec3::Z * HIDING_HEIGHT),
                Question::Walk => batch.walk(feet, *place, self.longest_walk.unwrap_or(f32::MAX)),
            });
        }
        self.held_back = open.next().is_some();
        batch.room(most) < room
    }

    pub fn take_answers(&mut self, feet: Vec3, answers: Answers) {
        let Stage::Turning(candidates) = &mut self.stage else { return };
        for candidate in candidates {
            let (Some(query), Some(question)) = (candidate.query.take(), candidate.question()) else {
                continue;
            };
            match question {
                Question::Floor => {
                    if let Some(place) = answers.place(query) {
                        candidate.standable = Some(place.is_some());
                        candidate.place = place.unwrap_or(candidate.place);
                    }
                }
                Question::Line => candidate.hidden = answers.clear(query).map(|clear| !clear),
                Question::Walk => {
                    let walk = answers.length(query).unwrap_or(feet.distance(candidate.place));
                    let is_near = self.longest_walk.is_none_or(|longest| walk <= longest);
                    candidate.walk = Some(if is_near { walk } else { f32::INFINITY });
                }
            }
        }
    }

    /// The spots that are left, in the order of visiting.
    pub fn ahead(&self) -> impl Iterator<Item = Vec3> {
        let left: &[Vec3] = if let Stage::Visiting(left) = &self.stage { left } else { &[] };
        left.iter().rev().copied()
    }
}
