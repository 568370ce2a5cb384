//! Noises, from how far they carry to what the guard makes of them.

use glam::{Vec2, Vec3};
use lookout_schema::Name;

use crate::{
    Error, EventKind, Noise, Sense, Source, Space, TargetId,
    def::{HearingMode, Input},
    guard::data::{GuardMut, GuardRef, MASKING_SECONDS, NoiseLevel, Observation, Percept, Strength},
    queries::{Answers, QueryBatch, QueryIndex},
    space::{amount, turned},
    time::Time,
};

/// How high above its place a noise is taken to be, for the clear line of an instant score.
const NOISE_HEIGHT: f32 = 1.0;
/// That line stops this many metres short, so that a noise against a wall is not behind it.
const NOISE_RADIUS: f32 = 0.05;
/// Lets a noise at just its range be heard, despite rounding.
const SLACK: f32 = 1e-3;

/// A noise in the runtime's own space.
#[derive(Clone, Debug)]
pub(crate) struct LocalNoise {
    pub kind: Name,
    pub place: Vec3,
    pub maker: Option<TargetId>,
    pub range: Option<f32>,
    pub strength: f32,
}

/// A noise that has reached a guard, who may not have reacted yet.
#[derive(Clone, Debug)]
pub(crate) struct HeardNoise {
    pub sound: LocalNoise,
    pub loudness: f32,
    pub distance: f32,
    pub clear_line: bool,
}

impl LocalNoise {
    pub fn new(noise: Noise, space: Space) -> Result<Self, Error> {
        Ok(Self {
            place: space.point_in(noise.place)?,
            maker: noise.maker,
            range: noise.range.map(|range| space.length_in(range)).transpose()?,
            strength: amount(noise.strength)?,
            kind: noise.kind,
        })
    }

    pub fn level(&self, loudness: f32, distance: f32, at: Time) -> NoiseLevel {
        NoiseLevel { at, loudness: loudness * self.strength, distance, maker: self.maker }
    }
}

impl GuardRef<'_> {
    pub fn listens(&self, maker: Option<TargetId>) -> bool {
        self.def().hearing.enabled
            && self.body.uses(&Sense::Hearing)
            && self.multiplier(&Sense::Hearing, maker) > 0.0
    }

    /// How far a noise carries to this guard before any cap. `None` if it cannot hear it at all.
    pub fn loudness(
        &self,
        kind: &str,
        range: Option<f32>,
        maker: Option<TargetId>,
        place: Vec3,
    ) -> Option<f32> {
        let def = self.def();
        let base = range.or_else(|| def.noises.range(kind)).filter(|_| self.listens(maker))?;
        let base = base * self.shared.zones.ground_factor(kind, place);
        if self.shared.zones.masking(base, [place, self.position()]).is_some() {
            return None;
        }
        Some(base * def.hearing.sharpness * self.body.hearing_range).filter(|&loudness| loudness > 0.0)
    }

    pub fn earshot(&self, loudness: f32) -> f32 {
        loudness.min(self.def().hearing.range.unwrap_or(f32::INFINITY)) + SLACK
    }

    /// The noise's loudness, if it would be heard with nothing in the way.
    pub fn in_earshot(&self, sound: &LocalNoise) -> Option<f32> {
        let allowed = sound.maker.is_none_or(|maker| self.sensable(maker).is_some())
            && self.excusing_disguise(sound).is_none();
        let loudness =
            self.loudness(&sound.kind, sound.range, sound.maker, sound.place).filter(|_| allowed)?;
        (self.position().distance(sound.place) <= self.earshot(loudness)).then_some(loudness)
    }

    /// The key of the disguise that makes it take no notice of a noise.
    pub fn excusing_disguise(&self, sound: &LocalNoise) -> Option<&Name> {
        let maker = sound.maker?;
        let (key, disguise) = self.fooled_by(maker, self.shared.targets.get(maker)?)?;
        disguise.innocent_noises.contains(&sound.kind).then_some(key)
    }

    /// Asks about the way that the sound takes, and about a clear line if a score depends on one.
    pub fn ask_about(
        &self,
        sound: &LocalNoise,
        loudness: f32,
        batch: &mut QueryBatch,
    ) -> [Option<QueryIndex>; 2] {
        let way = match self.def().hearing.mode {
            HearingMode::ThroughWalls => None,
            HearingMode::Muffled { .. } => Some(batch.walls(sound.place, self.position())),
            HearingMode::RoundWalls => {
                Some(batch.sound_path(sound.place, self.position(), self.earshot(loudness)))
            }
        };
        let scored =
            self.preset.graph_for(&self.def().score.graph).is_some_and(|graph| graph.reads(Input::ClearLine));
        let end = (sound.place + Vec3::Z * NOISE_HEIGHT).move_towards(self.eye(), NOISE_RADIUS);
        [way, scored.then(|| batch.line(self.eye(), end))]
    }

    /// How far the noise has to go, and how loud the walls leave it.
    pub fn carry(
        &self,
        sound: &LocalNoise,
        loudness: f32,
        way: Option<QueryIndex>,
        answers: Answers,
    ) -> (f32, f32) {
        let straight = self.position().distance(sound.place);
        match self.def().hearing.mode {
            HearingMode::ThroughWalls => (straight, loudness),
            HearingMode::Muffled { per_wall } => {
                let walls = way.and_then(|query| answers.amount(query)).unwrap_or(0.0);
                (straight, loudness * libm::powf(per_wall, walls))
            }
            HearingMode::RoundWalls => {
                (way.and_then(|query| answers.length(query)).unwrap_or(0.0).max(straight), loudness)
            }
        }
    }

    /// The noise as it arrives, if it does. Unanswered questions count as an open way.
    pub fn hear(
        &self,
        sound: &LocalNoise,
        loudness: f32,
        [way, line]: [Option<QueryIndex>; 2],
        answers: Answers,
    ) -> Option<HeardNoise> {
        let (distance, loudness) = self.carry(sound, loudness, way, answers);
        let clear_line = line.and_then(|query| answers.clear(query)).unwrap_or(true);
        (distance <= self.earshot(loudness)).then(|| HeardNoise {
            sound: sound.clone(),
            loudness,
            distance,
            clear_line,
        })
    }
}

impl GuardMut<'_> {
    pub fn react_to(&mut self, heard: &HeardNoise) -> Option<()> {
        let (def, sound) = (self.def(), &heard.sound);
        if let Some(maker) = sound.maker {
            // It may have changed team or gone during the guard's reaction delay.
            self.as_ref().sensable(maker)?;
        }
        let source = Source::of(sound.maker);
        let strength = self.noise_strength(heard)?;
        let place = sound.place + self.place_error(heard.distance).extend(0.0);
        let mut percept = self.percept(source, Sense::Hearing, place, strength);
        percept.place = self.better_place(source).unwrap_or(place);
        self.emit(EventKind::Heard {
            kind: sound.kind.clone(),
            source,
            place: self.shared.space.point_out(place),
        });
        let noise = Observation::Noise { kind: sound.kind.clone(), strength: sound.strength };
        self.mind.remember(noise, percept.cause.clone());
        let level = sound.level(heard.loudness, heard.distance, self.mind.clock);
        if def.score.graph.is_some() && strength == Strength::Confirm && source != Source::Place {
            // What a score detects is the event. Its maker is only suspected.
            self.perceive_noise(self.percept(Source::Place, Sense::Hearing, place, strength), level);
            percept.strength = Strength::Lift(1.0);
        }
        self.perceive_noise(percept, level)
    }

    /// What it makes of a noise that has reached it. `None` is unnoticed.
    pub fn noise_strength(&mut self, heard: &HeardNoise) -> Option<Strength> {
        let (def, sound) = (self.def(), &heard.sound);
        let multiplier = self.as_ref().multiplier(&Sense::Hearing, sound.maker);
        let Some(graph) = self.preset.graph_for(&def.score.graph) else {
            return Some(self.lift_or_confirm(&Sense::Hearing, def.hearing.lift * multiplier));
        };
        let inputs = (self.as_ref().inputs_at(Source::of(sound.maker), sound.place))
            .with(Input::Distance, heard.distance)
            .with(Input::InView, 0.0)
            .with(Input::ClearLine, heard.clear_line)
            .with(Input::Sound, heard.loudness * multiplier);
        let score = self.run(graph, &inputs);
        self.as_ref().judge(score)
    }

    fn perceive_noise(&mut self, percept: Percept, level: NoiseLevel) -> Option<()> {
        let old = self.mind.record(percept.source);
        let masked = old.and_then(|record| record.noise).is_some_and(|old| old.masks(&level));
        let just_confirmed = old
            .and_then(|record| record.confirmed.as_ref())
            .is_some_and(|(how, _)| level.at.within(how.at, MASKING_SECONDS));
        let first_to_confirm = percept.strength == Strength::Confirm && !just_confirmed;
        let masked = masked && !first_to_confirm;
        // All noises with no maker share one record, whose place the stronger keeps.
        if masked && percept.source == Source::Place {
            return Some(());
        }
        let index = self.perceive(percept)?;
        if !masked {
            self.mind.records[index].noise = Some(level);
        }
        Some(())
    }

    /// With slow or imprecise ears, another sense may have a newer or more exact place for the noise's maker.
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
    fn place_error(&mut self, distance: f32) -> Vec2 {
        let radius = self.def().hearing.error * distance;
        if radius == 0.0 {
            return Vec2::ZERO;
        }
        turned(Vec2::X, self.mind.random() * 360.0) * radius * self.mind.random().sqrt()
    }
}
