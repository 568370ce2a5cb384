//! Everyone who has been in a game's run, each under a name of their own.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3};
use lookout_runtime::{Awareness, EventKind, GuardId, Sense, Source, TargetId, World};
use lookout_schema::Name;

use crate::def::GuardDef;

/// Both lists are in order of arrival.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cast {
    pub guards: Vec<(GuardId, Name)>,
    pub targets: Vec<(TargetId, Name)>,
    /// One for each guard, as it arrived.
    pub defs: Vec<GuardDef>,
    /// The step in which each arrived.
    arrivals: BTreeMap<Source, usize>,
    names: BTreeSet<Name>,
}

/// A guard detects someone whom nobody was fighting or hunting. What follows in that chase is no new spotting.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spotting {
    /// When.
    pub tick: u32,
    /// Who did.
    pub guard: Name,
    /// Whom.
    pub target: Name,
    /// Where the guard stood.
    pub from: Vec2,
    /// Where the target was.
    pub at: Vec2,
    /// By which sense.
    pub sense: Sense,
}

/// One of a world's points on the ground plan, in metres.
pub(crate) fn on_plan(world: &World, point: [f32; 3]) -> Vec2 {
    Vec3::from(world.space().in_metres(point)).truncate()
}

fn everyone(world: &World) -> impl Iterator<Item = Source> {
    world.guards().map(|it| Source::Ally(it.id())).chain(world.targets().map(|it| Source::Target(it.id())))
}

impl Cast {
    pub fn knows_everyone_in(&self, world: &World) -> bool {
        everyone(world).all(|actor| self.arrivals.contains_key(&actor))
    }

    pub fn meet(&mut self, world: &World, step: usize) {
        for guard in world.guards() {
            if let Some(name) = self.name(Source::Ally(guard.id()), guard.name(), "guard", step) {
                let preset = guard.preset().map(|preset| preset.name().clone()).unwrap_or_default();
                let mut def =
                    GuardDef::new(name.clone(), preset, on_plan(world, guard.pose().position).into());
                def.squad = guard.squad().cloned();
                self.defs.push(def);
                self.guards.push((guard.id(), name));
            }
        }
        for target in world.targets() {
            let name = self.name(Source::Target(target.id()), target.name(), "target", step);
            self.targets.extend(name.map(|name| (target.id(), name)));
        }
    }

    /// A newcomer's name. A game may give many actors one name, but lanes and events tell them apart by it.
    fn name(&mut self, actor: Source, given: &Name, noun: &str, step: usize) -> Option<Name> {
        if self.arrivals.contains_key(&actor) {
            return None;
        }
        self.arrivals.insert(actor, step);
        let stem = if given.trim().is_empty() { noun.into() } else { given.clone() };
        let numbered = (2..).map(|count| Name::from(format!("{stem} #{count}")));
        let free = std::iter::once(stem.clone()).chain(numbered).find(|name| !self.names.contains(name))?;
        self.names.insert(free.clone());
        Some(free)
    }

    /// Without those who had gone by `step`, whose world this is. There is none if nobody had.
    pub fn since_step(&self, step: usize, world: &World) -> Option<Self> {
        let (present, mut cast) = (BTreeSet::from_iter(everyone(world)), self.clone());
        cast.arrivals.retain(|actor, arrived| *arrived > step || present.contains(actor));
        cast.guards.retain(|(id, _)| cast.arrivals.contains_key(&Source::Ally(*id)));
        cast.targets.retain(|(id, _)| cast.arrivals.contains_key(&Source::Target(*id)));
        let (guards, targets) = (cast.guards.iter().map(|it| &it.1), cast.targets.iter().map(|it| &it.1));
        cast.names = guards.chain(targets).cloned().collect();
        cast.defs.retain(|def| cast.names.contains(&def.name));
        (cast.arrivals.len() < self.arrivals.len()).then_some(cast)
    }

    /// Those of the world's latest step.
    pub fn spottings(&self, world: &World, tick: u32) -> Vec<Spotting> {
        let fresh = world.events().iter().filter_map(|event| match event.kind {
            EventKind::Awareness {
                source: Source::Target(target), from, to: Awareness::Detected, ..
            } if from < Awareness::Lost => Some((event.guard, target)),
            _ => None,
        });
        let (fresh, mut spotted) = (Vec::from_iter(fresh), BTreeSet::new());
        let spotting = |&(guard, target): &(GuardId, TargetId)| {
            let mut others = world.guards().filter(|other| !fresh.contains(&(other.id(), target)));
            if !spotted.insert(target) || others.any(|other| other.awareness(target) >= Awareness::Lost) {
                return None;
            }
            let (mind, body) = (world.guard(guard)?, world.target(target).filter(|it| !it.is_thing())?);
            Some(Spotting {
                tick,
                guard: self.guards.iter().find(|(id, _)| *id == guard)?.1.clone(),
                target: self.targets.iter().find(|(id, _)| *id == target)?.1.clone(),
                from: on_plan(world, mind.pose().position),
                at: on_plan(world, body.pose().position),
                sense: mind.memory(Source::Target(target))?.sense,
            })
        };
        fresh.iter().filter_map(spotting).collect()
    }
}
