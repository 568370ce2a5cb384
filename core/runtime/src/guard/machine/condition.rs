//! Whether a condition holds for a guard, and why.

use crate::{
    Awareness, Cause, Source,
    def::{Amount, Condition, Purpose, lerp},
    guard::data::{Claim, Contact, GuardRef, Observation, Recent, Record, Role},
    list::entry,
    time::Time,
};

impl<'a> GuardRef<'a> {
    /// Whether the condition holds. For the most usual ones this is far quicker than finding the cause.
    #[inline]
    pub fn holds(&self, condition: &Condition) -> bool {
        match condition {
            Condition::AtLeast(least) => self.mind.awareness() >= *least,
            Condition::Exactly(exact) => self.mind.awareness() == *exact,
            Condition::HasTarget => self.mind.target.is_some(),
            _ => self.check(condition).is_some(),
        }
    }

    /// The cause, if the condition holds. For that of a compound one, see [`cause_of`](Self::cause_of).
    pub fn check(&self, condition: &Condition) -> Option<Cause> {
        let (mind, amount) = (self.mind, |amount: &Amount| self.preset.amount(amount));
        match condition {
            Condition::Always => Some(Cause::Condition),
            Condition::All(inner) => inner.iter().all(|it| self.holds(it)).then_some(Cause::Condition),
            Condition::Any(inner) => inner.iter().any(|it| self.holds(it)).then_some(Cause::Condition),
            Condition::Not(inner) => (!self.holds(inner)).then_some(Cause::Condition),
            Condition::AtLeast(_) | Condition::Exactly(_) => {
                self.holds(condition).then(|| self.cause_of_awareness())
            }
            Condition::Meter(least) => {
                let fullest = mind.with_role(Role::Threat).max_by(|a, b| a.meter.total_cmp(&b.meter));
                let cause = || fullest.map_or(Cause::Condition, |record| self.last_sensed(record));
                (fullest.map_or(0.0, |record| record.meter) >= amount(least)).then(cause)
            }
            Condition::Sensed { sense, within } => self
                .observed(within, |recent| matches!(&recent.what, Observation::Sensed(own) if own == sense)),
            Condition::Heard { kind: wanted, strength: least, within } => self.observed(within, |recent| {
                let Observation::Noise { kind, strength } = &recent.what else { return false };
                wanted.as_ref().is_none_or(|wanted| wanted == kind) && *strength >= amount(least)
            }),
            Condition::Danger { at_least, within } => {
                let least = amount(at_least);
                self.observed(within, |it| matches!(it.what, Observation::Danger { level } if level >= least))
            }
            Condition::DirectEvidence { within } => {
                self.observed(within, |recent| matches!(recent.what, Observation::Confirmed(_)))
            }
            Condition::Evidence { within } => self.observed(within, |recent| {
                matches!(recent.cause, Cause::Sensed { source: Source::Target(_), .. })
            }),
            Condition::Tracking => (self.targets_known())
                .find(|record| record.is_tracked(&self.def().evidence, mind.evaluated))
                .map(|record| self.last_sensed(record)),
            Condition::Relay { name, within } => {
                self.observed(within, |recent| matches!(&recent.what, Observation::Relay(key) if key == name))
            }
            Condition::HasTarget => {
                let record = mind.record(Source::Target(mind.target?));
                Some(record.map_or(Cause::Condition, |record| record.cause.clone()))
            }
            Condition::InState { .. } | Condition::InGroup { .. } | Condition::InStateBetween { .. } => {
                self.has_run_out(condition).then_some(Cause::Timer)
            }
            Condition::Unseen(_) | Condition::LostFor(_) => {
                self.has_run_out(condition).then_some(Cause::Unseen)
            }
            Condition::Arrived => {
                let end = || mind.activity.errand.as_ref().and_then(|errand| errand.end.clone());
                mind.activity.arrived().then(|| end().unwrap_or(Cause::Arrived))
            }
            Condition::Done => self.end_of_behaviour(),
            Condition::Failed => self.end_of_behaviour().filter(|end| matches!(end, Cause::Failed(_))),
            Condition::NearPlace { tag, within } => (self.shared.places.tagged(tag))
                .any(|(_, place)| place.position.distance(self.position()) <= amount(within))
                .then_some(Cause::Condition),
            Condition::FindsTrace { kind } => (self.clue())
                .filter(|(_, trace)| kind.as_ref().is_none_or(|kind| *kind == trace.kind))
                .map(|(clue, _)| clue.cause.clone()),
            Condition::SearchFinished => mind.activity.finished.then_some(Cause::SearchFinished),
            Condition::SquadSearching => self.could_join_search().then_some(Cause::SquadSearching),
            Condition::FarFromHome(distance) => {
                (self.position().distance(self.body.home.position) > amount(distance)).then_some(Cause::Leash)
            }
            Condition::Flag(name) => (mind.counter(name) != 0.0).then(|| Cause::Flag(name.clone())),
            Condition::Parameter(name) => (self.preset.parameter(name) != 0.0).then_some(Cause::Condition),
            Condition::Counter { name, at_least } => {
                (mind.counter(name) >= amount(at_least)).then(|| Cause::Counter(name.clone()))
            }
            Condition::Fact(name) => (self.targets_known())
                .find(|record| record.awareness >= Awareness::Suspicious && record.facts.get(name) > 0.0)
                .map(|record| self.last_sensed(record)),
            Condition::Notices(tag) => self.noticed(tag).map(|record| record.cause.clone()),
            Condition::Compare { is, left, right } => is
                .holds(self.quantity(left)?, self.quantity(right)?)
                .then(|| self.cause_of_comparing(left, right)),
            Condition::RanOut(name) => (mind.counter(name) <= 0.0).then(|| self.cause_of_variable(name)),
            Condition::Holds(role) => (entry(&mind.roles, role) == Some(&Claim::Held))
                .then(|| Cause::Role { name: role.clone(), held: true }),
            Condition::Refused(role) => (entry(&mind.roles, role) == Some(&Claim::Refused))
                .then(|| Cause::Role { name: role.clone(), held: false }),
        }
    }

    /// Why a simple condition does not hold.
    pub fn cause_of_ending(&self, condition: &Condition) -> Cause {
        match condition {
            Condition::AtLeast(_) | Condition::Exactly(_) | Condition::HasTarget => self.cause_of_awareness(),
            Condition::Relay { name, .. } => Cause::NoRelay(name.clone()),
            Condition::Flag(name) => Cause::FlagCleared(name.clone()),
            Condition::Meter(_) => Cause::Drained,
            Condition::Compare { left, right, .. } => self.cause_of_comparing(left, right),
            Condition::RanOut(name) | Condition::Counter { name, .. } => self.cause_of_variable(name),
            Condition::Holds(role) => Cause::Role { name: role.clone(), held: false },
            Condition::Unseen(_) | Condition::LostFor(_) => (self.targets_known())
                .max_by_key(|record| record.sensed.at)
                .map_or(Cause::Condition, |record| self.last_sensed(record)),
            Condition::Sensed { .. }
            | Condition::Heard { .. }
            | Condition::Danger { .. }
            | Condition::DirectEvidence { .. }
            | Condition::Evidence { .. }
            | Condition::Tracking => Cause::Quiet,
            Condition::Always
            | Condition::All(_)
            | Condition::Fact(_)
            | Condition::Any(_)
            | Condition::Not(_)
            | Condition::InState { .. }
            | Condition::InGroup { .. }
            | Condition::Arrived
            | Condition::Done
            | Condition::Failed
            | Condition::NearPlace { .. }
            | Condition::FindsTrace { .. }
            | Condition::SearchFinished
            | Condition::SquadSearching
            | Condition::FarFromHome(_)
            | Condition::Parameter(_)
            | Condition::Refused(_)
            | Condition::InStateBetween { .. }
            | Condition::Notices(_) => Cause::Condition,
        }
    }

    fn end_of_behaviour(&self) -> Option<Cause> {
        self.mind.activity.end(self.plan().def.behaviour.traits().purpose == Purpose::Search)
    }

    fn cause_of_awareness(&self) -> Cause {
        self.mind.top(Role::Threat).map_or(&self.mind.last_drop, |record| &record.cause).clone()
    }

    /// For a timer: since when it has run, unless it is stopped, and for how long it must.
    pub fn timer(&self, condition: &Condition) -> Option<(Option<Time>, f32)> {
        match condition {
            Condition::InState { seconds, hold } => {
                let slot = self.plan().slot(None, hold.as_deref());
                let held = slot.and_then(|slot| self.mind.held.get(slot)).copied().unwrap_or(Time::NEVER);
                Some((Some(self.mind.entered.max(held)), self.preset.amount(seconds)))
            }
            Condition::InGroup { seconds, group, hold } => {
                let plan = self.plan();
                let group = group.as_ref().or(plan.groups.last().map(|innermost| &innermost.key));
                let slot = group.and_then(|_| plan.slot(group, hold.as_deref()).or(plan.slot(group, None)));
                Some((slot.and_then(|slot| self.mind.held.get(slot)).copied(), self.preset.amount(seconds)))
            }
            Condition::InStateBetween { least, most } => {
                let [least, most] = [least, most].map(|amount| self.preset.amount(amount));
                Some((Some(self.mind.entered), lerp(least, most, self.mind.time_draw)))
            }
            Condition::Unseen(seconds) => {
                // A glimpse counts even once its record has drained away.
                let glimpses = self.mind.recent.iter().filter(|recent| recent.what.continuous());
                let since = last_contact(self.targets_known());
                let since = since.map(|since| glimpses.fold(since, |latest, it| latest.max(it.at)));
                Some((since, self.preset.amount(seconds)))
            }
            Condition::LostFor(seconds) => {
                let confirmed = self.targets_known().filter(|record| record.is_confirmed());
                Some((last_contact(confirmed), self.preset.amount(seconds)))
            }
            _ => None,
        }
    }

    fn has_run_out(&self, timer: &Condition) -> bool {
        matches!(self.timer(timer), Some((Some(since), seconds)) if self.mind.clock.waited(since, seconds))
    }

    /// The nearest thing with this tag that the guard has made out.
    pub fn noticed(&self, tag: &str) -> Option<&'a Record> {
        let tagged = |record: &&Record| {
            let thing = record.source.target().and_then(|id| self.shared.targets.get(id));
            record.is_confirmed() && thing.is_some_and(|thing| thing.tags.iter().any(|own| own == tag))
        };
        let distance = |record: &Record| record.place.distance_squared(self.position());
        self.mind.with_role(Role::Thing).filter(tagged).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn targets_known(&self) -> impl Iterator<Item = &'a Record> + use<'a> {
        self.mind.with_role(Role::Threat).filter(|record| record.source != Source::Place)
    }

    fn observed(&self, within: &Amount, matches: impl Fn(&Recent) -> bool) -> Option<Cause> {
        let within = self.preset.amount(within);
        let timely =
            |recent: &Recent| recent.fresh || within > 0.0 && self.mind.clock.within(recent.at, within);
        // Of those at the latest time this picks the first, because a step's noises come strongest first.
        let matching = self.mind.recent.iter().rev().filter(|recent| timely(recent) && matches(recent));
        matching.max_by_key(|recent| recent.at).map(|recent| recent.cause.clone())
    }

    fn last_sensed(&self, record: &Record) -> Cause {
        let sense = record.sensed.sense.clone();
        if !sense.first_hand() {
            let told =
                self.mind.recent.iter().find(|recent| recent.what == Observation::Sensed(sense.clone()));
            return told.map_or(&record.cause, |recent| &recent.cause).clone();
        }
        Cause::Sensed { sense, source: record.source, metres: self.position().distance(record.place) }
    }
}

/// When the last of these went out of contact, unless one is still in it.
fn last_contact<'a>(mut records: impl Iterator<Item = &'a Record>) -> Option<Time> {
    records.try_fold(Time::NEVER, |latest, record| match record.contact {
        Contact::Held(_) => None,
        Contact::Broken(since) => Some(latest.max(since)),
    })
}
