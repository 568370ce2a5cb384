//! What a guard goes to and looks at.

use crate::{
    Awareness, Source,
    def::{Behaviour, Focus},
    guard::data::{GuardRef, Record, Role},
};

impl<'a> GuardRef<'a> {
    /// The record that the state's behaviour is about.
    pub fn focus(&self) -> Option<&'a Record> {
        match self.plan().def.focus {
            Focus::Threat => self.threat().or_else(|| self.mind.top(Role::Thing)),
            Focus::Ally => self.mind.top(Role::Ally),
            Focus::Thing => self.mind.top(Role::Thing),
        }
    }

    /// Its target or what it is most aware of, unless that is out of contact and it has heard something since.
    fn threat(&self) -> Option<&'a Record> {
        let mind = self.mind;
        let target = mind.target.and_then(|id| mind.record(Source::Target(id)));
        let usual = target.or_else(|| mind.top(Role::Threat))?;
        let behaviour = &self.plan().def.behaviour;
        let fighting = target.is_some() && behaviour.fights();
        let on_cold_trail =
            matches!(behaviour, Behaviour::Chase { .. }) && usual.awareness == Awareness::Lost;
        if fighting && !on_cold_trail || usual.is_held() || usual.awareness == Awareness::Detected {
            return Some(usual);
        }
        let noises =
            mind.with_role(Role::Threat).filter(|record| record.is_by_ear() && !mind.is_masked(record));
        let noises = noises.filter(|record| !fighting || self.is_louder_than_running(record));
        let newest = noises.max_by_key(|record| (record.sensed.at, record.weight()));
        newest.filter(|noise| noise.sensed.at >= usual.sensed.at || mind.is_masked(usual)).or(Some(usual))
    }

    /// Footsteps and bottles do not turn a guard from a chase, but a gunshot does.
    fn is_louder_than_running(&self, record: &Record) -> bool {
        let running = self.loudness("run", None, None, record.place).unwrap_or(0.0);
        record.noise.is_some_and(|noise| noise.loudness > running)
    }
}
