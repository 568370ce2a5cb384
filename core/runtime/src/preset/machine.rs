//! A state machine made flat: each innermost state with its groups folded in, and its ways out listed in order.

use std::sync::Arc;

use lookout_schema::{Map, Name};

use crate::{
    cone::SightChanges,
    def::{Action, Behaviour, Condition, Machine, PresetDef, State, TargetHold, Transition, Trigger},
    sense_bounds::SenseBounds,
    time::Interval,
};

pub(crate) struct Plan {
    /// All but the groups. Never empty.
    pub states: Vec<StatePlan>,
    pub entry: usize,
    /// Between evaluations.
    pub interval: Interval,
    /// The tags that conditions ask for. The guard overlooks all other things.
    pub noticed_tags: Vec<Name>,
    /// Whether any state fights.
    pub fights: bool,
    /// Whether any state hunts.
    pub hunts: bool,
    /// Whether any state needs to know where allies are.
    pub seeks_allies: bool,
    /// Whether even an undisturbed guard has relays to send or countdowns to hold.
    pub has_chores: bool,
}

pub(crate) struct StatePlan {
    pub key: Name,
    pub label: Name,
    /// With what its groups say of memory and of holding a target.
    pub def: State,
    /// The groups that hold it, outermost first.
    pub groups: Vec<Arc<GroupPlan>>,
    pub sight: SightChanges,
    pub bounds: SenseBounds,
    pub ranking_interval: Interval,
    /// Those from any state are shared, or a large machine would hold millions.
    pub exits: Vec<Arc<Exit>>,
    /// Those of its groups, outermost first, then its own. A guard keeps a time for each.
    pub timers: Vec<Arc<TimerPlan>>,
    /// Whether the machine has nothing to do here while the guard's mind is blank.
    pub rests: bool,
    /// Whether an exit waits for a time that is drawn on entry.
    pub draws_time: bool,
}

pub(crate) struct GroupPlan {
    pub key: Name,
    pub on_entry: Vec<Action>,
    pub on_exit: Vec<Action>,
    pub timers: Vec<Arc<TimerPlan>>,
    /// Where a guard goes on entering it.
    pub first: usize,
}

/// A timer that the time of entering the state does not tell.
#[derive(PartialEq)]
pub(crate) struct TimerPlan {
    /// With none, it is the state's own.
    pub group: Option<Name>,
    /// While this holds, the timer stays at zero.
    pub hold: Option<Condition>,
}

pub(crate) struct Exit {
    pub key: Name,
    pub def: Transition,
    pub to: usize,
    /// How many groups hold what the transition names. Any deeper one is entered afresh.
    pub depth: usize,
    /// Whether it cannot be taken by a guard with no records and no target.
    pub needs_memory: bool,
    timers: Vec<Arc<TimerPlan>>,
}

impl Plan {
    pub fn new(preset: &PresetDef) -> Self {
        let machine = &preset.machine;
        let innermost = machine.states.iter().filter(|(_, state)| !state.is_group());
        let innermost: Map<&State> = innermost.map(|(key, state)| (key.clone(), state)).collect();
        let index = |key: &Name| innermost.get_index_of(machine.innermost(key));
        let exits: Vec<_> = (machine.ordered().into_iter())
            .filter_map(|(key, def)| Some(Arc::new(Exit::new(machine, key, def, index(&def.to)?))))
            .collect();
        let groups: Map<_> = (machine.states.iter().filter(|(_, state)| state.is_group()))
            .filter_map(|(key, def)| {
                Some((key.clone(), Arc::new(GroupPlan::new(key, def, &exits, index(key)?))))
            })
            .collect();
        let mut states: Vec<_> =
            innermost.iter().map(|(key, def)| StatePlan::new(preset, &groups, &exits, key, def)).collect();
        if states.is_empty() {
            states.push(StatePlan::new(preset, &groups, &[], &"Idle".into(), &State::new(Behaviour::Patrol)));
        }
        let mut noticed_tags = Vec::new();
        for transition in machine.transitions.values() {
            transition.when.walk(&mut |condition| {
                if let Condition::Notices(tag) = condition {
                    noticed_tags.push(tag.clone());
                }
            });
        }
        let entry = machine.start().and_then(index).unwrap_or(0);
        let has_chores = preset.relays.values().any(|relay| relay.on == Trigger::Regularly)
            || preset.variables.values().any(|variable| variable.hold.is_some());
        let fights = states.iter().any(|state| state.def.behaviour.fights());
        let seeks_allies = states.iter().any(|it| matches!(it.def.behaviour, Behaviour::GoToAlly { .. }));
        Self {
            hunts: states.iter().any(|state| state.def.behaviour == Behaviour::Hunt),
            states,
            entry,
            interval: Interval::new(preset.meter.interval),
            noticed_tags,
            has_chores,
            fights,
            seeks_allies,
        }
    }

    pub fn group(&self, key: &Name) -> Option<&GroupPlan> {
        self.states.iter().flat_map(|state| &state.groups).find(|group| group.key == *key).map(Arc::as_ref)
    }
}

impl Exit {
    fn new(machine: &Machine, key: &Name, def: &Transition, to: usize) -> Self {
        let mut timers = Vec::new();
        def.when.walk(&mut |condition| {
            if let Condition::InState { hold: Some(hold), .. } = condition {
                timers.push(Arc::new(TimerPlan { group: None, hold: Some((**hold).clone()) }));
            } else if let Condition::InGroup { group, hold: Some(hold), .. } = condition {
                timers.push(Arc::new(TimerPlan { group: group.clone(), hold: Some((**hold).clone()) }));
            }
        });
        let depth = machine.nesting(&def.to).len().saturating_sub(1);
        let needs_memory = def.when.traits().needs_memory;
        Self { key: key.clone(), def: def.clone(), to, depth, needs_memory, timers }
    }
}

impl GroupPlan {
    /// Its timers run in every state inside, whichever of them the transitions that ask are tried in.
    fn new(key: &Name, def: &State, exits: &[Arc<Exit>], first: usize) -> Self {
        let plain = Arc::new(TimerPlan { group: Some(key.clone()), hold: None });
        let held = exits.iter().flat_map(|exit| &exit.timers).filter(|timer| timer.group == plain.group);
        let timers = std::iter::once(&plain).chain(held).cloned().collect();
        Self { key: key.clone(), on_entry: def.on_entry.clone(), on_exit: def.on_exit.clone(), timers, first }
    }
}

impl StatePlan {
    fn new(
        preset: &PresetDef,
        groups: &Map<Arc<GroupPlan>>,
        exits: &[Arc<Exit>],
        key: &Name,
        def: &State,
    ) -> Self {
        let (machine, targeting) = (&preset.machine, &preset.targeting);
        let nesting = machine.nesting(key);
        let groups: Vec<_> = nesting.iter().filter_map(|key| groups.get(*key)).cloned().collect();
        let exits: Vec<_> = exits.iter().filter(|exit| exit.def.leaves_nested(&nesting)).cloned().collect();
        let own = exits.iter().flat_map(|exit| &exit.timers).filter(|timer| timer.group.is_none());
        let timers: Vec<_> = groups.iter().flat_map(|group| &group.timers).chain(own).cloned().collect();
        let outward = || nesting.iter().rev().map(|key| &machine.states[*key]);
        let mut def = def.clone();
        def.keep_memory = outward().any(|state| state.keep_memory);
        def.target = outward().map(|it| it.target).find(|it| *it != TargetHold::Rank).unwrap_or(def.target);
        let mut draws_time = false;
        for exit in &exits {
            exit.def.when.walk(&mut |part| draws_time |= matches!(part, Condition::InStateBetween { .. }));
        }
        let sight = SightChanges::of(machine, key);
        Self {
            key: key.clone(),
            label: machine.label(key).clone(),
            bounds: SenseBounds::new(preset, &sight),
            ranking_interval: Interval::new(match def.behaviour.fights() {
                true => targeting.fighting_interval,
                false => targeting.calm_interval,
            }),
            rests: timers.iter().all(|it| it.hold.is_none()) && exits.iter().all(|exit| exit.needs_memory),
            draws_time,
            def,
            groups,
            sight,
            exits,
            timers,
        }
    }

    /// Where a guard keeps the time of this timer.
    pub fn slot(&self, group: Option<&Name>, hold: Option<&Condition>) -> Option<usize> {
        self.timers.iter().position(|timer| timer.group.as_ref() == group && timer.hold.as_ref() == hold)
    }
}
