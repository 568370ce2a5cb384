//! A state machine with each state's ways out listed in order.

use std::sync::Arc;

use lookout_schema::Name;

use crate::{
    def::{Behaviour, Condition, Machine, PresetDef, State, Transition},
    sense_bounds::SenseBounds,
    time::Interval,
};

pub(crate) struct Plan {
    /// Never empty.
    pub states: Vec<StatePlan>,
    pub entry: usize,
    /// Between evaluations.
    pub interval: Interval,
    /// The tags that conditions ask for. The guard overlooks all other things.
    pub noticed_tags: Vec<Name>,
}

pub(crate) struct StatePlan {
    pub key: Name,
    pub label: Name,
    pub def: State,
    pub bounds: SenseBounds,
    pub ranking_interval: Interval,
    /// Those from any state are shared, or a large machine would hold millions.
    pub exits: Vec<Arc<Exit>>,
    /// The conditions that hold one of this state's timers at zero.
    pub holds: Vec<Arc<Condition>>,
    /// Whether the machine has nothing to do here while the guard's mind is blank.
    pub rests: bool,
}

pub(crate) struct Exit {
    pub key: Name,
    pub def: Transition,
    pub to: usize,
    /// Whether it cannot be taken by a guard with no records and no target.
    pub needs_memory: bool,
    holds: Vec<Arc<Condition>>,
}

impl Plan {
    pub fn new(preset: &PresetDef) -> Self {
        let machine = &preset.machine;
        let ordered: Vec<_> = machine
            .ordered()
            .into_iter()
            .filter_map(|(key, def)| Exit::new(machine, key, def))
            .map(Arc::new)
            .collect();
        let mut states: Vec<_> =
            machine.states.iter().map(|(key, def)| StatePlan::new(preset, &ordered, key, def)).collect();
        if states.is_empty() {
            states.push(StatePlan::new(preset, &[], &"Idle".into(), &State::new(Behaviour::Patrol)));
        }
        let mut noticed_tags = Vec::new();
        for transition in machine.transitions.values() {
            transition.when.walk(&mut |condition| {
                if let Condition::Notices(tag) = condition {
                    noticed_tags.push(tag.clone());
                }
            });
        }
        let entry = machine.start().and_then(|key| machine.states.get_index_of(key)).unwrap_or(0);
        Self { states, entry, interval: Interval::new(preset.meter.interval), noticed_tags }
    }
}

impl Exit {
    fn new(machine: &Machine, key: &Name, def: &Transition) -> Option<Self> {
        let (to, mut holds) = (machine.states.get_index_of(&def.to)?, Vec::new());
        def.when.walk(&mut |condition| {
            if let Condition::InState { hold: Some(hold), .. } = condition {
                holds.push(Arc::new((**hold).clone()));
            }
        });
        Some(Self {
            key: key.clone(),
            def: def.clone(),
            to,
            needs_memory: def.when.traits().needs_memory,
            holds,
        })
    }
}

impl StatePlan {
    fn new(preset: &PresetDef, ordered: &[Arc<Exit>], key: &Name, def: &State) -> Self {
        let (machine, targeting) = (&preset.machine, &preset.targeting);
        let exits: Vec<_> = ordered.iter().filter(|exit| exit.def.leaves(key)).cloned().collect();
        let holds: Vec<_> = exits.iter().flat_map(|exit| &exit.holds).cloned().collect();
        Self {
            key: key.clone(),
            label: machine.label(key).clone(),
            def: def.clone(),
            bounds: SenseBounds::new(preset, def),
            ranking_interval: Interval::new(match def.behaviour.fights() {
                true => targeting.fighting_interval,
                false => targeting.calm_interval,
            }),
            rests: holds.is_empty() && exits.iter().all(|exit| exit.needs_memory),
            exits,
            holds,
        }
    }
}
