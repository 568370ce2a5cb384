//! A state machine with each state's ways out listed in order.

use lookout_schema::Name;

use crate::def::{Behaviour, Condition, Machine, State, Transition};

pub(crate) struct Plan {
    /// Never empty.
    pub states: Vec<StatePlan>,
    pub entry: usize,
    /// The tags that conditions ask for. The guard overlooks all other things.
    pub noticed_tags: Vec<Name>,
}

pub(crate) struct StatePlan {
    pub key: Name,
    pub label: Name,
    pub def: State,
    pub exits: Vec<Exit>,
    /// The conditions that hold one of this state's timers at zero.
    pub holds: Vec<Condition>,
}

pub(crate) struct Exit {
    pub key: Name,
    pub def: Transition,
    pub to: usize,
}

impl Plan {
    pub fn new(machine: &Machine) -> Self {
        let ordered = machine.ordered();
        let mut states: Vec<_> =
            machine.states.keys().map(|key| StatePlan::new(machine, &ordered, key)).collect();
        if states.is_empty() {
            let (key, def) = (Name::from("Idle"), State::new(Behaviour::Patrol));
            states.push(StatePlan { label: key.clone(), key, def, exits: Vec::new(), holds: Vec::new() });
        }
        let mut noticed_tags = Vec::new();
        for transition in machine.transitions.values() {
            transition.when.walk(&mut |condition| {
                if let Condition::Notices(tag) = condition {
                    noticed_tags.push(tag.clone());
                }
            });
        }
        let entry = machine.entry.as_ref().and_then(|key| machine.states.get_index_of(key)).unwrap_or(0);
        Self { states, entry, noticed_tags }
    }
}

impl StatePlan {
    fn new(machine: &Machine, ordered: &[(&Name, &Transition)], key: &Name) -> Self {
        let exit = |(name, transition): &(&Name, &Transition)| {
            let to = machine.states.get_index_of(&transition.to)?;
            transition.leaves(key).then(|| Exit { key: (*name).clone(), def: (*transition).clone(), to })
        };
        let exits: Vec<_> = ordered.iter().filter_map(exit).collect();
        let mut holds = Vec::new();
        for exit in &exits {
            exit.def.when.walk(&mut |condition| {
                if let Condition::InState { hold: Some(hold), .. } = condition {
                    holds.push((**hold).clone());
                }
            });
        }
        Self {
            key: key.clone(),
            label: machine.label(key).clone(),
            def: machine.states[key].clone(),
            exits,
            holds,
        }
    }
}
