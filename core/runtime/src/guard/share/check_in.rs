//! Relays that go out by the clock, and noticing that an ally's has not come.

use glam::Vec3;
use lookout_schema::Name;

use crate::{
    Cause, GuardId, Sense, Source,
    def::Trigger,
    guard::data::{CheckIn, Cooldown, GuardMut, Percept, Strength},
    list::set_entry,
};

/// A check-in is missed once it is late by this share of the time between two.
const LATE_SHARE: f32 = 0.5;
/// It is never missed sooner than this many seconds after it was due, since the sender must first think.
const LEAST_LATE: f32 = 1.0;
/// Where a missed one leaves the meter for the ally's place.
const MISSED_LIFT: f32 = 0.9;

impl GuardMut<'_> {
    pub fn keep_in_touch(&mut self) {
        for (key, relay) in self.def().relays.iter().filter(|(_, relay)| relay.on == Trigger::Regularly) {
            if !self.mind.is_cooling_down(&Cooldown::Relay(key.clone()), relay.cooldown) {
                self.send(key, self.mind.target.map(Source::Target), 0);
            }
        }
        while let Some(index) = self.mind.check_ins.iter().position(|(_, it)| it.deadline <= self.mind.clock)
        {
            let (_, CheckIn { relay, place, .. }) = self.mind.check_ins.remove(index);
            if self.body.uses(&Sense::Ally) {
                let (sense, cause) = (Sense::Other(relay.clone()), Cause::NoRelay(relay));
                let strength = Strength::Lift(MISSED_LIFT);
                self.perceive(Percept { source: Source::Place, sense, place, strength, held: false, cause });
            }
        }
    }

    /// `interval` is the seconds until the next one is due.
    pub fn note_check_in(&mut self, ally: GuardId, relay: &Name, place: Vec3, interval: f32) {
        let deadline = self.mind.clock.plus(interval + (interval * LATE_SHARE).max(LEAST_LATE));
        set_entry(&mut self.mind.check_ins, ally, CheckIn { relay: relay.clone(), place, deadline });
    }
}
