//! Disguises, tall grass and hiding places: what keeps a target in plain view from being seen.

use lookout_schema::Name;

use super::{GuardMut, GuardRef};
use crate::{
    Awareness, Source, TargetId,
    def::{BlownFor, Disguise},
    target::{BlownDisguise, Target},
};

/// Why a guard takes no notice of a target that its sight could reach.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Concealment {
    /// The preset's disguise with this key fools it.
    Disguise(Name),
    /// The target is low enough to be hidden by the zone with this name.
    Zone(Name),
    /// The target is in a hiding place.
    HidingPlace,
}

/// Why a disguise does not fool a guard.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Giveaway {
    /// The target has this fact.
    Fact(Name),
    /// The target moves too fast.
    Speed,
    /// The target has just attacked.
    Attack,
    /// The target is near enough to be recognised.
    Nearness,
    /// The target was detected in it before.
    Blown,
    /// The guard has the target Detected.
    Detected,
}

impl<'a> GuardRef<'a> {
    #[inline]
    pub fn concealment(&self, id: TargetId, target: &Target) -> Option<Concealment> {
        if target.hiding.is_none() && target.cover.is_none() && target.facts.list().is_empty() {
            return None;
        }
        let remembers = self.mind.record(Source::Target(id)).is_some();
        if target.hiding.as_ref().is_some_and(|hiding| !(remembers && hiding.known_to.contains(&self.id))) {
            return Some(Concealment::HidingPlace);
        }
        if let Some((key, _)) = self.fooled_by(id, target) {
            return Some(Concealment::Disguise(key.clone()));
        }
        let zone = self.shared.zones.get(target.cover?)?;
        let is_far = self.position().distance(target.body.position) > zone.seen_within;
        is_far.then(|| Concealment::Zone(zone.name.clone()))
    }

    /// The disguise that fools it now.
    pub fn fooled_by(&self, id: TargetId, target: &Target) -> Option<(&'a Name, &'a Disguise)> {
        self.worn_by(target).find(|(_, disguise)| self.giveaway(id, target, disguise).is_none())
    }

    /// The key of a disguise that the target wears in vain, and why. There is none while any fools the guard.
    pub fn seen_through(&self, id: TargetId, target: &Target) -> Option<(Name, Giveaway)> {
        if self.fooled_by(id, target).is_some() {
            return None;
        }
        let (key, disguise) = self.worn_by(target).next()?;
        Some((key.clone(), self.giveaway(id, target, disguise)?))
    }

    fn worn_by(&self, target: &Target) -> impl Iterator<Item = (&'a Name, &'a Disguise)> {
        self.def().disguises.iter().filter(|(_, disguise)| target.facts.get(&disguise.fact) > 0.0)
    }

    fn giveaway(&self, id: TargetId, target: &Target, disguise: &Disguise) -> Option<Giveaway> {
        if let Some(fact) = disguise.unless.iter().find(|fact| target.facts.get(fact) > 0.0) {
            Some(Giveaway::Fact(fact.clone()))
        } else if target.body.speed > disguise.fastest {
            Some(Giveaway::Speed)
        } else if target.attacked.is_some_and(|at| !self.shared.now.waited(at, disguise.after_attack)) {
            Some(Giveaway::Attack)
        } else if self.position().distance(target.body.position) < disguise.seen_through_within {
            Some(Giveaway::Nearness)
        } else if self.knows_disguise(target, &disguise.fact) {
            Some(Giveaway::Blown)
        } else {
            let record = self.mind.record(Source::Target(id))?;
            (record.awareness == Awareness::Detected).then_some(Giveaway::Detected)
        }
    }

    /// Others learn of it from the next step, whatever the order of the guards.
    fn knows_disguise(&self, target: &Target, fact: &Name) -> bool {
        let is_told = |(team, squad): &(u32, Option<Name>)| {
            *team == self.body.team && (squad.is_none() || *squad == self.body.squad)
        };
        let mut worn =
            target.blown.iter().filter(|it| it.fact.0 == *fact && it.fact.1 == target.facts.get(fact));
        worn.any(|it| it.by == self.id || it.at < self.shared.now && it.told.as_ref().is_some_and(is_told))
    }
}

impl GuardMut<'_> {
    /// Takes in the facts of a target that it has just sensed itself. Detecting it blows what it wears.
    pub fn learn_facts(&mut self, index: usize, detects: bool) {
        let (record, body) = (&mut self.mind.records[index], self.body);
        let Some(target) = record.source.target().and_then(|id| self.shared.targets.get_mut(id)) else {
            return;
        };
        record.facts.copy_from(&target.facts);
        if !detects {
            return;
        }
        for disguise in self.preset.def().disguises.values() {
            let fact = (disguise.fact.clone(), target.facts.get(&disguise.fact));
            if fact.1 > 0.0 && !target.blown.iter().any(|it| it.by == self.id && it.fact == fact) {
                let told = match disguise.blown_for {
                    BlownFor::Guard => None,
                    BlownFor::Squad => body.squad.clone().map(|squad| (body.team, Some(squad))),
                    BlownFor::Team => Some((body.team, None)),
                };
                target.blown.push(BlownDisguise { fact, by: self.id, told, at: self.shared.now });
            }
        }
    }
}
