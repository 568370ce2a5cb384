//! Whom a message reaches, and what they make of it.

use glam::Vec3;

use crate::{
    Awareness, Cause, EventKind, GuardId, Sense, Source, TargetId,
    def::{Audience, Payload},
    guard::data::{Content, GuardMut, GuardRef, Message, Observation, Percept, Record, Role, Strength},
    list::set_member,
};

impl Message {
    pub fn needs_line_from(&self) -> Option<Vec3> {
        matches!(&self.content, Content::Relay { relay, .. } if relay.line_of_sight).then_some(self.eye)
    }

    pub fn reaches(&self, sender: GuardRef, receiver: GuardRef) -> bool {
        let (from, to) = (sender.body, receiver.body);
        if receiver.id == sender.id || !to.active() || to.team != from.team {
            return false;
        }
        let same_squad = from.squad.is_some() && from.squad == to.squad;
        match &self.content {
            Content::Relay { relay, broadcast, .. } => {
                let listens = *broadcast || receiver.def().allies.listen && to.uses(&Sense::Ally);
                let addressed = relay.to == Audience::Team || same_squad;
                listens && addressed && receiver.position().distance(self.origin) <= relay.radius
            }
            Content::Share { .. } => {
                same_squad && receiver.def().allies.share_records && to.uses(&Sense::Squad)
            }
            Content::Handled(_) => same_squad,
        }
    }
}

impl GuardMut<'_> {
    pub fn receive(&mut self, message: &Message) {
        let (by, metres) = (message.from, self.position().distance(message.origin));
        match &message.content {
            Content::Share { source, place, strength } => {
                let cause = Cause::Told { relay: None, by, metres, hops: 1 };
                self.perceive_told(Sense::Squad, (*source, *place), *strength, cause);
            }
            Content::Handled(thing) => self.mark_handled(*thing),
            Content::Relay { key, relay, about, hops, .. } => {
                let cause = Cause::Told { relay: Some(key.clone()), by, metres, hops: *hops };
                self.emit(EventKind::RelayReceived { relay: key.clone(), from: by });
                self.mind.remember(Observation::Relay(key.clone()), cause.clone());
                match (relay.payload, *about) {
                    (Payload::Target, Some(about)) => {
                        self.perceive_told(Sense::Ally, about, Strength::Confirm, cause)
                    }
                    (Payload::Place, Some((_, place))) => {
                        let lift = Strength::Lift(self.def().hearing.lift);
                        self.perceive_told(Sense::Ally, (Source::Place, place), lift, cause);
                    }
                    (Payload::Sender, _) => self.note_ally(by, message.origin),
                    (Payload::CheckIn, _) => self.note_check_in(by, key, message.origin, relay.cooldown),
                    (Payload::Reconsider, _) => self.reconsider(*hops),
                    (Payload::Nothing, _) | (Payload::Target | Payload::Place, None) => {}
                }
            }
        }
    }

    fn perceive_told(
        &mut self,
        sense: Sense,
        (source, place): (Source, Vec3),
        strength: Strength,
        cause: Cause,
    ) {
        self.perceive(Percept { source, sense, place, strength, held: false, cause });
    }

    fn note_ally(&mut self, ally: GuardId, place: Vec3) {
        self.forget_where(|record| record.source == Source::Ally(ally), None);
        let record = Record::new(Source::Ally(ally), Role::Ally, place, Sense::Ally, self.mind.clock);
        self.add_record(record, Awareness::Suspicious);
    }

    /// Stops sensing a thing that has been dealt with.
    pub fn mark_handled(&mut self, thing: TargetId) {
        set_member(&mut self.mind.handled, thing, true);
        self.forget_where(|record| record.source == Source::Target(thing), Some(Cause::Action));
    }
}
