//! Sends relays, broadcasts and shared records.

use lookout_schema::Name;

use crate::{
    Awareness, EventKind, Source, Withheld,
    def::{Payload, Relay, Trigger},
    guard::data::{Content, Cooldown, GuardMut, Message, Record, Role, Strength},
    list::set_entry,
};

impl GuardMut<'_> {
    pub fn post(&mut self, content: Content) {
        let message = Message { from: self.id, origin: self.position(), eye: self.as_ref().eye(), content };
        self.shared.outbox.push(message);
    }

    /// `direct` is whether the guard has just seen, felt or been hit by a Detected target.
    pub fn share(&mut self, index: usize, confirms: bool, direct: bool) {
        let (record, allies) = (&self.mind.records[index], &self.def().allies);
        let worth_sharing = direct || !allies.only_direct && record.awareness != Awareness::Unknown;
        if allies.share_records && self.body.squad.is_some() && worth_sharing {
            let strength = if confirms { Strength::Confirm } else { Strength::Lift(record.meter) };
            self.post(Content::Share { source: record.source, place: record.place, strength });
        }
    }

    /// Sends every relay that goes out on `trigger`.
    pub fn trigger(&mut self, trigger: Trigger, about: Source, hops: u32) {
        for (key, _) in self.def().relays.iter().filter(|(_, relay)| relay.on == trigger) {
            self.send(key, Some(about), hops);
        }
    }

    /// `hops` is how many relays the reason for sending has already come through.
    pub fn send(&mut self, key: &Name, about: Option<Source>, hops: u32) {
        let Some(relay) = self.def().relays.get(key).filter(|relay| relay.enabled && self.body.active())
        else {
            return;
        };
        let record = about.and_then(|source| self.mind.record(source));
        let about = record.map(|record| (record.source, record.place));
        let hops = match (relay.payload, record) {
            (Payload::Target, Some(record)) if record.source != Source::Place => hops.max(record.hops),
            (Payload::Place, Some(record)) => hops.max(record.hops),
            (Payload::Target | Payload::Place, _) => return self.withhold(key, Withheld::NothingToTell),
            (Payload::Nothing | Payload::Sender | Payload::Reconsider | Payload::CheckIn, _) => hops,
        };
        if hops >= relay.hops {
            return self.withhold(key, Withheld::HopLimit { hops });
        }
        if !self.mind.try_cooldown(Cooldown::Relay(key.clone()), relay.cooldown) {
            return self.withhold(key, Withheld::Cooldown);
        }
        self.mind.withheld.retain(|(withheld, _)| withheld != key);
        self.emit(EventKind::RelaySent {
            relay: key.clone(),
            radius: self.shared.space.length_out(relay.radius),
        });
        self.post(Content::Relay {
            key: key.clone(),
            relay: relay.clone(),
            about,
            hops: hops + 1,
            broadcast: false,
        });
    }

    fn withhold(&mut self, key: &Name, reason: Withheld) {
        set_entry(&mut self.mind.withheld, key.clone(), (self.shared.now, reason));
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
                self.post(Content::Relay {
                    key: key.clone(),
                    relay: relay.clone(),
                    about,
                    hops: hops.saturating_add(1),
                    broadcast: true,
                });
            }
        }
    }
}
