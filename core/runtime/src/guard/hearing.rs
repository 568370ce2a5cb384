use glam::{Vec2, Vec3};
use lookout_schema::Name;

use super::{Moment, Turn, mind::Happening};
use crate::{
    Error, EventKind, Noise, Sense, Source, Space, TargetId,
    def::{HearingMode, Input},
    questions::{Answers, Questions, Ticket},
    space::{amount, turned},
};

/// How high above its place a noise is taken to be, for the clear line of an instant score.
const NOISE_HEIGHT: f32 = 1.0;
/// Lets a noise at just its range be heard, despite rounding.
const SLACK: f32 = 1e-3;

/// A noise in the runtime's own space.
#[derive(Clone, Debug)]
pub(crate) struct Sound {
    pub kind: Name,
    pub place: Vec3,
    pub maker: Option<TargetId>,
    pub range: Option<f32>,
    pub strength: f32,
}

/// A noise that has reached a guard, who may not have reacted yet.
#[derive(Clone, Debug)]
pub(crate) struct Heard {
    pub sound: Sound,
    pub loudness: f32,
    pub distance: f32,
    pub clear_line: bool,
}

impl Sound {
    pub fn new(noise: Noise, space: Space) -> Result<Self, Error> {
        Ok(Self {
            place: space.point_in(noise.place)?,
            maker: noise.maker,
            range: noise.range.map(|range| space.length_in(range)).transpose()?,
            strength: amount(noise.strength)?,
            kind: noise.kind,
        })
    }
}

impl Moment<'_> {
    pub(super) fn listens(&self, maker: Option<TargetId>) -> bool {
        self.def().hearing.enabled
            && self.body.uses(&Sense::Hearing)
            && self.multiplier(&Sense::Hearing, maker) > 0.0
    }

    /// How far a noise carries to this guard before any cap. `None` if it cannot hear it at all.
    pub(super) fn loudness(&self, kind: &str, range: Option<f32>, maker: Option<TargetId>) -> Option<f32> {
        let def = self.def();
        let base = range.or_else(|| def.noises.range(kind)).filter(|_| self.listens(maker))?;
        Some(base * def.hearing.sharpness * self.body.hearing_range).filter(|&loudness| loudness > 0.0)
    }

    pub(super) fn earshot(&self, loudness: f32) -> f32 {
        loudness.min(self.def().hearing.range.unwrap_or(f32::INFINITY)) + SLACK
    }

    /// The noise's loudness, if it would be heard with nothing in the way.
    pub fn in_earshot(&self, sound: &Sound) -> Option<f32> {
        let allowed = sound.maker.is_none_or(|maker| self.sensible(maker).is_some());
        let loudness = self.loudness(&sound.kind, sound.range, sound.maker).filter(|_| allowed)?;
        (self.position().distance(sound.place) <= self.earshot(loudness)).then_some(loudness)
    }

    /// Asks about the way that the sound takes, and about a clear line if a score depends on one.
    pub(super) fn ask_about(
        &self,
        sound: &Sound,
        loudness: f32,
        questions: &mut Questions,
    ) -> [Option<Ticket>; 2] {
        let way = match self.def().hearing.mode {
            HearingMode::ThroughWalls => None,
            HearingMode::Muffled { .. } => Some(questions.walls(sound.place, self.position())),
            HearingMode::RoundWalls => {
                Some(questions.sound_path(sound.place, self.position(), self.earshot(loudness)))
            }
        };
        let scored =
            self.preset.graph_for(&self.def().score.graph).is_some_and(|graph| graph.reads(Input::ClearLine));
        [way, scored.then(|| questions.line(self.eye(), sound.place + Vec3::Z * NOISE_HEIGHT))]
    }

    /// How far the noise has to go, and how loud the walls leave it.
    pub(super) fn carry(
        &self,
        sound: &Sound,
        loudness: f32,
        way: Option<Ticket>,
        answers: Answers,
    ) -> (f32, f32) {
        let straight = self.position().distance(sound.place);
        match self.def().hearing.mode {
            HearingMode::ThroughWalls => (straight, loudness),
            HearingMode::Muffled { per_wall } => {
                let walls = way.and_then(|ticket| answers.amount(ticket)).unwrap_or(0.0);
                (straight, loudness * libm::powf(per_wall, walls))
            }
            HearingMode::RoundWalls => {
                (way.and_then(|ticket| answers.length(ticket)).unwrap_or(0.0).max(straight), loudness)
            }
        }
    }

    /// The noise as it arrives, if it does. Unanswered questions count as an open way.
    pub(super) fn hear(
        &self,
        sound: &Sound,
        loudness: f32,
        [way, line]: [Option<Ticket>; 2],
        answers: Answers,
    ) -> Option<Heard> {
        let (distance, loudness) = self.carry(sound, loudness, way, answers);
        let clear_line = line.and_then(|ticket| answers.clear(ticket)).unwrap_or(true);
        (distance <= self.earshot(loudness)).then(|| Heard {
            sound: sound.clone(),
            loudness,
            distance,
            clear_line,
        })
    }
}

impl Turn<'_> {
    pub(super) fn react_to(&mut self, heard: &Heard) -> Option<()> {
        let (def, sound) = (self.def(), &heard.sound);
        if let Some(maker) = sound.maker {
            // It may have changed team or gone during the guard's reaction delay.
            self.moment().sensible(maker)?;
        }
        let source = Source::of(sound.maker);
        let multiplier = self.moment().multiplier(&Sense::Hearing, sound.maker);
        let strength = match self.preset.graph_for(&def.score.graph) {
            None => self.lift_or_confirm(&Sense::Hearing, def.hearing.lift * multiplier),
            Some(graph) => {
                let inputs = (self.moment().inputs_at(source, sound.place))
                    .with(Input::Distance, heard.distance)
                    .with(Input::InView, 0.0)
                    .with(Input::ClearLine, heard.clear_line)
                    .with(Input::Sound, heard.loudness * multiplier);
                let score = self.run(graph, &inputs);
                self.judge(score)?
            }
        };
        let place = sound.place + self.mishear(heard.distance).extend(0.0);
        let mut percept = self.percept(source, Sense::Hearing, place, strength);
        percept.place = self.better_place(source).unwrap_or(place);
        self.emit(EventKind::Heard {
            kind: sound.kind.clone(),
            source,
            place: self.shared.space.point_out(place),
        });
        let noise = Happening::Noise { kind: sound.kind.clone(), strength: sound.strength };
        self.mind.remember(noise, percept.cause.clone());
        self.perceive(percept).map(drop)
    }

    /// Where the guard has had a noise's maker since the noise, or has it now, if its ears are slow or imprecise.
    fn better_place(&self, source: Source) -> Option<Vec3> {
        let (hearing, record) = (&self.def().hearing, self.mind.record(source)?);
        let is_newer =
            |sense| record.last(&sense).is_some_and(|at| self.mind.clock.since(at) < hearing.delay);
        let knows_better =
            [Sense::Sight, Sense::Close, Sense::Proximity, Sense::Hit].into_iter().any(is_newer)
                || hearing.error > 0.0 && record.is_held();
        knows_better.then_some(record.place)
    }

    /// An even spread over a disc that grows with distance.
    fn mishear(&mut self, distance: f32) -> Vec2 {
        let radius = self.def().hearing.error * distance;
        if radius == 0.0 {
            return Vec2::ZERO;
        }
        turned(Vec2::X, self.mind.random() * 360.0) * radius * self.mind.random().sqrt()
    }
}
