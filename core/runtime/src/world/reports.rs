//! Works out which guards each report or message concerns.

use super::{World, capture::Call};
use crate::{
    Effect, Error, GuardId, Noise, Report, TargetId,
    guard::{Delivery, GuardRef, LocalNoise, Stimulus},
    notice::Word,
    space::amount,
};

impl World {
    /// Tells the world of a noise, a shot, a hit, a trace or a stimulus. Guards take it in during the next step.
    pub fn report(&mut self, report: Report) -> Result<(), Error> {
        self.capture_call(|| Call::Report(Box::new(report.clone())));
        let space = self.shared.space;
        let exists = |target: Option<_>| match target {
            Some(id) if self.shared.targets.get(id).is_none() => Err(Error::NoSuchTarget),
            other => Ok(other),
        };
        match report {
            Report::Noise(noise) => {
                if noise.range.is_none() {
                    self.notices.note(Word::Noise, &noise.kind);
                }
                self.make_noise(noise)?;
            }
            Report::Shot { by, from, to } => {
                let (by, from, to) = (exists(by)?, space.point_in(from)?, space.point_in(to)?);
                self.note_attack(by);
                self.send_to_all(|guard| Some(Stimulus::Shot { by, from, miss: guard.near_miss(from, to)? }));
            }
            Report::Trace(trace) => {
                let (maker, place) = (exists(trace.maker)?, space.point_in(trace.place)?);
                self.shared.traces.lay(&trace.kind, maker, place, amount(trace.lifetime)?, self.shared.now);
            }
            Report::Hit { guard, by } => {
                let from = self.shared.targets.get(by).ok_or(Error::NoSuchTarget)?.body.position;
                self.send_to(guard, Stimulus::Hit { by, from })?;
                self.note_attack(Some(by));
            }
            Report::Stimulus { guard, target, sense, place, effect } => {
                if let Effect::Fill(number) | Effect::Lift(number) = effect {
                    amount(number)?;
                }
                let stimulus = Stimulus::Custom {
                    target: exists(target)?,
                    sense,
                    place: space.point_in(place)?,
                    effect,
                };
                self.send_to(guard, stimulus)?;
            }
        }
        Ok(())
    }

    pub(super) fn make_noise(&mut self, noise: Noise) -> Result<(), Error> {
        let sound = LocalNoise::new(noise, self.shared.space)?;
        if let Some(id) = sound.maker {
            let maker = self.shared.targets.get_mut(id).ok_or(Error::NoSuchTarget)?;
            maker.noise = Some((self.shared.now, sound.kind.clone(), sound.range));
        }
        self.send_to_all(|guard| Some(Stimulus::Noise(sound.clone(), guard.in_earshot(&sound)?)));
        Ok(())
    }

    fn note_attack(&mut self, by: Option<TargetId>) {
        if let Some(target) = by.and_then(|id| self.shared.targets.get_mut(id)) {
            target.attacked = Some(self.shared.now);
        }
    }

    fn send_to(&mut self, guard: GuardId, stimulus: Stimulus) -> Result<(), Error> {
        self.guards.get(guard).ok_or(Error::NoSuchGuard)?;
        self.step.incoming.push(Delivery::new(guard, stimulus, self.shared.now));
        Ok(())
    }

    fn send_to_all(&mut self, stimulus_for: impl Fn(GuardRef) -> Option<Stimulus>) {
        for (id, guard) in self.guards.iter() {
            let stimulus = stimulus_for(guard.as_ref(id, &self.shared));
            self.step.incoming.extend(stimulus.map(|stimulus| Delivery::new(id, stimulus, self.shared.now)));
        }
    }

    /// Addresses what guards sent in the last step. A sender that has since been removed or switched off passes nothing on.
    pub(super) fn post_messages(&mut self) {
        for message in &self.shared.outbox {
            let Some(sender) = self.guards.get(message.from).filter(|sender| sender.body.active()) else {
                continue;
            };
            let sender = sender.as_ref(message.from, &self.shared);
            let reached = self
                .guards
                .iter()
                .filter(|(id, guard)| message.reaches(sender, guard.as_ref(*id, &self.shared)));
            let deliveries =
                reached.map(|(id, _)| Delivery::new(id, Stimulus::Message(message.clone()), self.shared.now));
            self.step.incoming.extend(deliveries);
        }
        self.shared.outbox.clear();
    }
}
