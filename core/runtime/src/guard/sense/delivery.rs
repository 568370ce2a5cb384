//! Stimuli on their way to one guard: noises, shots, hits and allies' messages.

use std::cmp::Reverse;

use glam::Vec3;

use super::{HeardNoise, LocalNoise};
use crate::{
    Answer, Effect, GuardId, Sense, Source, TargetId,
    def::Trigger,
    guard::data::{GuardMut, GuardRef, Message, Strength},
    queries::{ANSWER_PATIENCE, Answers, QueryBatch, QueryIndex},
    time::Time,
};

/// In seconds. Without an end to it, stimuli could pile up for ever under a small budget.
const LONGEST_WAIT: f32 = 3.0;

#[derive(Clone, Debug)]
pub(crate) enum Stimulus {
    /// A noise, and how far it carries to this guard.
    Noise(LocalNoise, f32),
    /// A noise that has arrived, during the reaction delay.
    Heard(HeardNoise),
    Shot {
        by: Option<TargetId>,
        from: Vec3,
        miss: f32,
    },
    Hit {
        by: TargetId,
        from: Vec3,
    },
    /// From one of the game's own senses.
    Custom {
        target: Option<TargetId>,
        sense: Sense,
        place: Vec3,
        effect: Effect,
    },
    Message(Message),
}

#[derive(Clone, Debug)]
pub(crate) struct Delivery {
    pub to: GuardId,
    pub stimulus: Stimulus,
    pub due: Time,
    pub queries: [Option<QueryIndex>; 2],
}

impl Delivery {
    pub fn new(to: GuardId, stimulus: Stimulus, due: Time) -> Self {
        Self { to, stimulus, due, queries: [None; 2] }
    }

    /// Puts each guard's noises of one step strongest first, so that the order of reporting does not matter.
    pub fn sort_noises(deliveries: &mut [Self], position_of: impl Fn(GuardId) -> Vec3) {
        let key = |delivery: &Self| {
            let Stimulus::Noise(sound, loudness) = &delivery.stimulus else { return None };
            let level = sound.level(*loudness, position_of(delivery.to).distance(sound.place), delivery.due);
            Some((delivery.to, Reverse(level.rank()), sound.place.to_array().map(f32::to_bits), sound.maker))
        };
        let is_noise = |delivery: &Self| matches!(delivery.stimulus, Stimulus::Noise(..));
        for noises in deliveries.chunk_by_mut(|one, next| is_noise(one) && is_noise(next)) {
            noises.sort_unstable_by_key(key);
        }
    }

    /// Asks whatever decides whether the stimulus gets through.
    pub fn ask(&mut self, guard: GuardRef, batch: &mut QueryBatch) {
        self.queries = match &self.stimulus {
            Stimulus::Noise(sound, loudness) => guard.ask_about(sound, *loudness, batch),
            Stimulus::Message(message) => {
                [message.needs_line_from().map(|eye| batch.line(eye, guard.eye())), None]
            }
            Stimulus::Heard(_) | Stimulus::Shot { .. } | Stimulus::Hit { .. } | Stimulus::Custom { .. } => {
                [None; 2]
            }
        };
    }

    /// Whether the game's budget may hold it back any longer. After that it arrives as if nothing were in its way.
    pub fn can_wait(&self, now: Time) -> bool {
        !now.waited(self.due, LONGEST_WAIT)
    }

    /// Returns whether it is still on its way.
    pub fn deliver(&mut self, guard: &mut GuardMut, answers: Answers) -> bool {
        let now = guard.shared.now;
        if !guard.body.active() {
            return false;
        }
        let unanswered = self.queries.iter().flatten().any(|query| answers.get(*query) == Answer::Unknown);
        if unanswered && !now.waited(self.due, ANSWER_PATIENCE) {
            return true;
        }
        if let Stimulus::Noise(sound, loudness) = &self.stimulus {
            let Some(heard) = guard.as_ref().hear(sound, *loudness, self.queries, answers) else {
                return false;
            };
            *self = Self::new(self.to, Stimulus::Heard(heard), self.due.plus(guard.def().hearing.delay));
        }
        if now < self.due {
            return true;
        }
        let blocked = self.queries[0].is_some_and(|query| answers.clear(query) == Some(false));
        if !blocked {
            guard.take_stimulus(&self.stimulus);
        }
        false
    }
}

impl GuardMut<'_> {
    fn take_stimulus(&mut self, stimulus: &Stimulus) {
        let (clock, woken, emitted) = (self.mind.clock, self.mind.woken, self.shared.events.len());
        self.wake();
        match stimulus {
            Stimulus::Noise(..) => {}
            Stimulus::Heard(heard) => drop(self.react_to(heard)),
            Stimulus::Shot { by, from, miss } => self.feel_shot(*by, *from, *miss),
            Stimulus::Hit { by, from } => self.take_hit(*by, *from),
            Stimulus::Custom { target, sense, place, effect } => {
                self.take_custom(*target, sense, *place, *effect)
            }
            Stimulus::Message(message) => self.receive(message),
        }
        // An unnoticed stimulus must change nothing, not even when the guard next thinks.
        let now = self.shared.now;
        if self.shared.events.len() == emitted
            && !self.mind.records.iter().any(|record| record.sensed.at == now)
        {
            (self.mind.clock, self.mind.woken) = (clock, woken);
        }
    }

    fn take_hit(&mut self, by: TargetId, from: Vec3) {
        let percept = self.percept(Source::Target(by), Sense::Hit, from, Strength::Confirm);
        if self.def().hit.enabled && self.body.uses(&Sense::Hit) && self.perceive(percept).is_some() {
            self.trigger(Trigger::Hit, Source::Target(by), 0);
        }
    }

    fn take_custom(&mut self, target: Option<TargetId>, sense: &Sense, place: Vec3, effect: Effect) {
        let factor = self.as_ref().multiplier(sense, target);
        let (strength, lasts) = match effect {
            _ if factor <= 0.0 => return,
            Effect::Fill(seconds) => (Strength::Fill(self.as_ref().full_rate() * seconds * factor), seconds),
            Effect::Lift(level) => (Strength::Lift(level * factor), 0.0),
            Effect::Confirm => (Strength::Confirm, 0.0),
        };
        let percept = self.percept(Source::of(target), sense.clone(), place, strength);
        if let Some(index) = self.perceive(percept).filter(|&index| !self.mind.records[index].is_confirmed())
        {
            // It must not drain in the gap before the game's next report.
            self.mind.records[index].fades_from = self.mind.clock.plus(lasts.min(1.0));
        }
    }
}
