//! Things on their way to one guard: noises, shots, hits and word from allies.

use glam::Vec3;

use super::{Message, Moment, Sound, Turn, hearing::Heard, record::Strength};
use crate::{
    Answer, Effect, GuardId, Sense, Source, TargetId,
    def::Trigger,
    questions::{ANSWER_PATIENCE, Answers, Questions, Ticket},
    time::Time,
};

#[derive(Clone, Debug)]
pub(crate) enum News {
    /// A noise, and how far it carries to this guard.
    Sound(Sound, f32),
    Heard(Heard),
    Shot {
        by: Option<TargetId>,
        from: Vec3,
        miss: f32,
    },
    Hit {
        by: TargetId,
        from: Vec3,
    },
    Stimulus {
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
    pub news: News,
    pub due: Time,
    pub tickets: [Option<Ticket>; 2],
}

impl Delivery {
    pub fn new(to: GuardId, news: News, due: Time) -> Self {
        Self { to, news, due, tickets: [None; 2] }
    }

    /// Asks whatever decides whether the news gets through.
    pub fn ask(&mut self, guard: Moment, questions: &mut Questions) {
        self.tickets = match &self.news {
            News::Sound(sound, loudness) => guard.ask_about(sound, *loudness, questions),
            News::Message(message) => {
                [message.needs_line_from().map(|eye| questions.line(eye, guard.eye())), None]
            }
            _ => [None; 2],
        };
    }

    /// Returns whether it is still on its way.
    pub fn deliver(&mut self, turn: &mut Turn, answers: Answers) -> bool {
        let now = turn.shared.now;
        if !turn.body.active() {
            return false;
        }
        let unanswered = self.tickets.iter().flatten().any(|ticket| answers.get(*ticket) == Answer::Unknown);
        if unanswered && !now.waited(self.due, ANSWER_PATIENCE) {
            return true;
        }
        if let News::Sound(sound, loudness) = &self.news {
            let Some(heard) = turn.moment().hear(sound, *loudness, self.tickets, answers) else {
                return false;
            };
            *self = Self::new(self.to, News::Heard(heard), self.due.plus(turn.def().hearing.delay));
        }
        if now < self.due {
            return true;
        }
        let blocked = self.tickets[0].is_some_and(|ticket| answers.clear(ticket) == Some(false));
        if !blocked {
            turn.take_news(&self.news);
        }
        false
    }
}

impl Turn<'_> {
    fn take_news(&mut self, news: &News) {
        let (clock, woken, said) = (self.mind.clock, self.mind.woken, self.shared.events.len());
        self.wake();
        match news {
            News::Sound(..) => {}
            News::Heard(heard) => drop(self.react_to(heard)),
            News::Shot { by, from, miss } => self.feel_shot(*by, *from, *miss),
            News::Hit { by, from } => self.take_hit(*by, *from),
            News::Stimulus { target, sense, place, effect } => {
                self.take_stimulus(*target, sense, *place, *effect)
            }
            News::Message(message) => self.receive(message),
        }
        // News that went unnoticed must leave no trace, not even in when the guard next thinks.
        let now = self.shared.now;
        if self.shared.events.len() == said && !self.mind.records.iter().any(|record| record.sensed.at == now)
        {
            (self.mind.clock, self.mind.woken) = (clock, woken);
        }
    }

    fn take_hit(&mut self, by: TargetId, from: Vec3) {
        let percept = self.percept(Source::Target(by), Sense::Hit, from, Strength::Confirm);
        if self.body.uses(&Sense::Hit) && self.perceive(percept).is_some() {
            self.trigger(Trigger::Hit, Source::Target(by), 0);
        }
    }

    fn take_stimulus(&mut self, target: Option<TargetId>, sense: &Sense, place: Vec3, effect: Effect) {
        let factor = self.moment().multiplier(sense, target);
        let (strength, lasts) = match effect {
            _ if factor <= 0.0 => return,
            Effect::Fill(seconds) => (Strength::Fill(self.full_rate() * seconds * factor), seconds),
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
