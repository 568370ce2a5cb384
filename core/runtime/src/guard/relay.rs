//! What guards tell each other. A message is sent in one step and lands in the next.

use glam::Vec3;
use lookout_schema::Name;

use super::{
    Message, Moment, Record, Role, Turn, Word,
    memory::Percept,
    mind::{Cooldown, Happening},
    record::Strength,
};
use crate::{
    Awareness, Cause, EventKind, GuardId, Sense, Source, TargetId,
    def::{Audience, Payload, Relay, Trigger},
    list::set_member,
};

impl Message {
    pub fn needs_line_from(&self) -> Option<Vec3> {
        matches!(&self.word, Word::Relay { relay, .. } if relay.line_of_sight).then_some(self.eye)
    }

    pub fn reaches(&self, sender: Moment, receiver: Moment) -> bool {
        let (from, to) = (sender.body, receiver.body);
        if receiver.id == sender.id || !to.active() || to.team != from.team {
            return false;
        }
        let same_squad = from.squad.is_some() && from.squad == to.squad;
        match &self.word {
            Word::Relay { relay, broadcast, .. } => {
                let listens = *broadcast || receiver.def().allies.listen && to.uses(&Sense::Ally);
                let addressed = relay.to == Audience::Team || same_squad;
                listens && addressed && receiver.position().distance(self.origin) <= relay.radius
            }
            Word::Share { .. } => same_squad && receiver.def().allies.share_records && to.uses(&Sense::Squad),
            Word::Handled(_) => same_squad,
        }
    }
}

impl Turn<'_> {
    pub(super) fn post(&mut self, word: Word) {
        let message = Message { from: self.id, origin: self.position(), eye: self.moment().eye(), word };
        self.shared.outbox.push(message);
    }

    /// `direct` is whether the guard has just seen, felt or been hit by a Detected target.
    pub(super) fn share(&mut self, index: usize, confirms: bool, direct: bool) {
        let (record, allies) = (&self.mind.records[index], &self.def().allies);
        let worth_sharing = direct || !allies.only_direct && record.awareness != Awareness::Unknown;
        if allies.share_records && self.body.squad.is_some() && worth_sharing {
            let strength = if confirms { Strength::Confirm } else { Strength::Lift(record.meter) };
            self.post(Word::Share { source: record.source, place: record.place, strength });
        }
    }

    /// Sends every relay that goes out on `trigger`.
    pub(super) fn trigger(&mut self, trigger: Trigger, about: Source, hops: u32) {
        for (key, _) in self.def().relays.iter().filter(|(_, relay)| relay.on == trigger) {
            self.send(key, Some(about), hops);
        }
    }

    /// `hops` is how many times the news behind the relay has been handed on already.
    pub(super) fn send(&mut self, key: &Name, about: Option<Source>, hops: u32) {
        let Some(relay) = self.def().relays.get(key).filter(|relay| relay.enabled && self.body.active())
        else {
            return;
        };
        let record = about.and_then(|source| self.mind.record(source));
        let hops = match (relay.payload, record) {
            (Payload::Target, Some(record)) if record.source != Source::Place => hops.max(record.hops),
            (Payload::Place, Some(record)) => hops.max(record.hops),
            (Payload::Target | Payload::Place, _) => return,
            _ => hops,
        };
        let about = record.map(|record| (record.source, record.place));
        if hops < relay.hops && self.mind.try_cooldown(Cooldown::Relay(key.clone()), relay.cooldown) {
            self.emit(EventKind::RelaySent {
                relay: key.clone(),
                radius: self.shared.space.length_out(relay.radius),
            });
            self.post(Word::Relay {
                key: key.clone(),
                relay: relay.clone(),
                about,
                hops: hops + 1,
                broadcast: false,
            });
        }
    }

    pub fn broadcast(&mut self, radius: f32) {
        if !self.body.active() {
            return;
        }
        let (key, mut relay) = (Name::from("broadcast"), Relay::new(radius));
        relay.payload = Payload::Target;
        self.emit(EventKind::RelaySent { relay: key.clone(), radius: self.shared.space.length_out(radius) });
        for index in 0..self.mind.records.len() {
            let Record { source, role, awareness, place, hops, .. } = self.mind.records[index];
            if (role, awareness) == (Role::Threat, Awareness::Detected) && source != Source::Place {
                let about = Some((source, place));
                self.post(Word::Relay {
                    key: key.clone(),
                    relay: relay.clone(),
                    about,
                    hops: hops.saturating_add(1),
                    broadcast: true,
                });
            }
        }
    }

    pub(super) fn receive(&mut self, message: &Message) {
        let (by, metres) = (message.from, self.position().distance(message.origin));
        match &message.word {
            Word::Share { source, place, strength } => {
                let cause = Cause::Told { relay: None, by, metres, hops: 1 };
                self.believe(Sense::Squad, (*source, *place), *strength, cause);
            }
            Word::Handled(thing) => self.overlook(*thing),
            Word::Relay { key, relay, about, hops, .. } => {
                let cause = Cause::Told { relay: Some(key.clone()), by, metres, hops: *hops };
                self.emit(EventKind::RelayReceived { relay: key.clone(), from: by });
                self.mind.remember(Happening::Relay(key.clone()), cause.clone());
                match (relay.payload, *about) {
                    (Payload::Target, Some(about)) => {
                        self.believe(Sense::Ally, about, Strength::Confirm, cause)
                    }
                    (Payload::Place, Some((_, place))) => {
                        let lift = Strength::Lift(self.def().hearing.lift);
                        self.believe(Sense::Ally, (Source::Place, place), lift, cause);
                    }
                    (Payload::Sender, _) => self.note_ally(by, message.origin),
                    (Payload::Reconsider, _) => self.reconsider(*hops),
                    _ => {}
                }
            }
        }
    }

    fn believe(&mut self, sense: Sense, (source, place): (Source, Vec3), strength: Strength, cause: Cause) {
        self.perceive(Percept { source, sense, place, strength, held: false, cause });
    }

    fn note_ally(&mut self, ally: GuardId, place: Vec3) {
        self.forget_where(|record| record.source == Source::Ally(ally), None);
        let record = Record::new(Source::Ally(ally), Role::Ally, place, Sense::Ally, self.mind.clock);
        self.add_record(record, Awareness::Suspicious);
    }

    /// Stops sensing a thing that has been dealt with.
    pub(super) fn overlook(&mut self, thing: TargetId) {
        set_member(&mut self.mind.handled, thing, true);
        self.forget_where(|record| record.source == Source::Target(thing), Some(Cause::Action));
    }
}
