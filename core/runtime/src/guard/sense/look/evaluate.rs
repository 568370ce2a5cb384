//! The second half of an evaluation: what sight, the close sense and proximity make of each look.

use super::Look;
use crate::{
    Cone, Sense, Source,
    def::Input,
    guard::{
        data::{Appearance, GuardMut, GuardRef, Percept, Strength},
        sense::OwnLook,
    },
    preset::share,
    queries::Answers,
    target::Target,
    time::Time,
};

/// For an instant score, a target counts as making a sound for this long after each one.
const SOUND_LINGERS: f32 = 0.6;

/// The senses that take part in a look.
pub(crate) static LOOKING: [Sense; 4] = [Sense::Sight, Sense::Close, Sense::Proximity, Sense::AlwaysAware];

impl GuardMut<'_> {
    /// Finishes the evaluation that was scheduled for `due`.
    #[inline]
    pub fn evaluate(&mut self, due: Time, looks: &[Look], own: &[OwnLook], answers: Answers) {
        let previous = std::mem::replace(&mut self.mind.evaluated, due);
        self.mind.clock = self.mind.clock.max(due);
        self.mind.woken = true;
        if !(self.mind.idle && looks.is_empty() && own.is_empty()) {
            self.sense(due, previous, looks, own, answers);
        }
    }

    fn sense(&mut self, due: Time, previous: Time, looks: &[Look], own: &[OwnLook], answers: Answers) {
        for recent in
            self.mind.recent.iter_mut().filter(|recent| recent.what.continuous() && recent.at <= previous)
        {
            recent.fresh = false;
        }
        let seconds = due.since(previous);
        for look in if self.body.active() { looks } else { &[] } {
            if !look.is_blocked(answers) && self.evaluate_look(look, seconds, answers).is_none() {
                self.carry_over(look);
            }
        }
        for look in if self.body.active() { own } else { &[] } {
            self.evaluate_own_look(look, seconds, answers);
        }
        self.check_hiding_place();
        self.decay(previous);
    }

    /// With no answer, a target that was in view stays so, and its meter stands still.
    fn carry_over(&mut self, look: &Look) {
        let Some(record) = self.mind.record(Source::Target(look.target)) else { return };
        if record.is_held() {
            let (sense, place) = (record.sensed.sense.clone(), record.place);
            let sense = if sense.continuous() { sense } else { Sense::Sight };
            self.perceive(Percept {
                held: true,
                ..self.percept(record.source, sense, place, Strength::Fill(0.0))
            });
        }
    }

    /// `None` if the game left the look unanswered.
    fn evaluate_look(&mut self, look: &Look, seconds: f32, answers: Answers) -> Option<()> {
        let (light, [sight, close]) = (look.lit(answers), look.shares(answers));
        if [sight, close] == [Some(0.0); 2] && !look.near && !look.always_aware {
            return Some(());
        }
        let strengths = self.senses(look, [sight, close], light, seconds);
        // The senses do not add up: the strongest fills the meter, and the rest only count as evidence.
        let gain = |strength| if let Some(Strength::Fill(gain)) = strength { gain } else { 0.0 };
        let mut left = strengths.into_iter().map(gain).fold(0.0, f32::max);
        for (sense, strength) in LOOKING.iter().zip(strengths) {
            let Some(mut strength) = strength else { continue };
            if let Strength::Fill(gain) = &mut strength {
                *gain = gain.min(left);
                left -= *gain;
            }
            let mut percept =
                self.percept(Source::Target(look.target), sense.clone(), look.body.position, strength);
            percept.held = true;
            if let Some(index) = self.perceive(percept).filter(|_| sense.visual()) {
                self.mind.records[index].appearance =
                    Appearance { stance: look.body.stance, speed: look.body.speed, light };
            }
        }
        (strengths.iter().any(Option::is_some) || sight.is_some() && close.is_some()).then_some(())
    }

    /// What each sense of [`LOOKING`] makes of `seconds` of a look.
    #[inline]
    pub fn senses(
        &mut self,
        look: &Look,
        [sight, close]: [Option<f32>; 2],
        light: f32,
        seconds: f32,
    ) -> [Option<Strength>; 4] {
        let shows = |shown: &f32| *shown > 0.0;
        [
            sight.filter(shows).and_then(|shown| self.by_sight(look, &Sense::Sight, shown, light, seconds)),
            close.filter(shows).and_then(|shown| self.by_sight(look, &Sense::Close, shown, light, seconds)),
            look.near.then(|| Strength::Fill(self.as_ref().full_rate() * seconds)),
            look.always_aware.then_some(Strength::Confirm),
        ]
    }

    /// What sight or the close sense makes of a target of which `shown` is in the clear.
    fn by_sight(
        &mut self,
        look: &Look,
        sense: &Sense,
        shown: f32,
        light: f32,
        seconds: f32,
    ) -> Option<Strength> {
        let best = self.rate_or_score(look, sense, shown, light)?;
        self.as_ref().sighting_strength(best, seconds)
    }

    /// The instant score of a sighting, or else what it multiplies the fill rate by.
    pub fn rate_or_score(&mut self, look: &Look, sense: &Sense, shown: f32, light: f32) -> Option<f32> {
        let mut values = std::mem::take(&mut self.shared.values);
        let guard = self.as_ref();
        let target = guard.sensable(look.target);
        let value = target.and_then(|it| guard.rate_or_score(look, it, sense, shown, light, &mut values));
        self.shared.values = values;
        value
    }
}

impl GuardRef<'_> {
    pub fn full_rate(&self) -> f32 {
        let meter = &self.def().meter;
        if meter.gradual { meter.fill_rate } else { 1.0 }
    }

    /// What `seconds` of a sighting with this rate or score come to. `None` is unnoticed.
    pub fn sighting_strength(&self, rate_or_score: f32, seconds: f32) -> Option<Strength> {
        if self.def().score.graph.is_some() {
            return self.judge(rate_or_score);
        }
        let rate = self.plan().sight.fill_rate.apply(self.full_rate()) * rate_or_score;
        (rate > 0.0).then_some(Strength::Fill(rate * seconds))
    }

    pub fn rate_or_score(
        &self,
        look: &Look,
        target: &Target,
        sense: &Sense,
        shown: f32,
        light: f32,
        values: &mut Vec<f32>,
    ) -> Option<f32> {
        let factor = shown * self.multiplier(sense, Some(look.target));
        if factor <= 0.0 {
            return None;
        }
        let (def, changes, source) = (self.def(), &self.plan().sight, Source::Target(look.target));
        // Multipliers scale a score's margin above going unnoticed, so that 0 mutes there too.
        let floor = if def.score.graph.is_some() { def.score.suspicious_from } else { 0.0 };
        // The close sense works as the main cone would with the target straight ahead.
        let close = *sense == Sense::Close;
        let (distance, angle) = (look.bearing.distance, if close { 0.0 } else { look.bearing.angle() });
        let mut value = |cone: Cone| {
            let read = |input| match input {
                Input::Distance => distance,
                Input::Angle => angle,
                Input::DistanceShare => share(distance, cone.range),
                Input::AngleShare => share(angle, cone.half_angle_at(distance)),
                Input::Stance => (look.body.stance as u8).into(),
                Input::Speed => look.body.speed,
                Input::Light => light,
                Input::InView => 1.0,
                Input::Sound => self.sound_of(look, target),
                _ => self.input_about(source, self.mind.record(source), input),
            };
            let graph = self.preset.sight_graph();
            let output =
                graph.map_or(1.0, |graph| graph.run(read, &target.facts, &self.mind.counters, values));
            floor + (output - floor) * cone.rate * factor
        };
        let main = Cone::main(&def.sight, changes, look.kept);
        let main = (close || main.contains(distance, angle)).then(|| value(main));
        let zones = Cone::zones(&def.sight, changes).filter(|zone| !close && zone.contains(distance, angle));
        zones.map(value).fold(main, |best, value| Some(best.map_or(value, |best| best.max(value))))
    }

    /// How far the target's latest noise carries, if it still lingers and the guard is in earshot.
    fn sound_of(&self, look: &Look, target: &Target) -> f32 {
        let sound = target.noise.as_ref().filter(|(at, ..)| self.mind.clock.within(*at, SOUND_LINGERS));
        let loudness = sound
            .and_then(|(_, kind, range)| self.loudness(kind, *range, Some(look.target), look.body.position));
        loudness.filter(|&range| look.bearing.distance <= self.earshot(range)).unwrap_or(0.0)
    }
}
