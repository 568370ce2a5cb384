//! How the states of a machine nest. The map of states is flat, and each names the group that holds it.

use super::{Behaviour, Condition, Machine, Name, State, Transition};

impl State {
    /// Whether it holds other states, and does nothing itself.
    pub fn is_group(&self) -> bool {
        self.behaviour == Behaviour::Group
    }
}

impl Machine {
    /// The most groups that one state can be in.
    pub const MOST_NESTED: usize = 16;

    /// The keys of the groups that hold a state, outermost first, and then its own.
    pub fn nesting(&self, key: &str) -> Vec<&Name> {
        let own = self.states.get_key_value(key);
        let outward =
            std::iter::successors(own, |(_, state)| self.states.get_key_value(state.parent.as_ref()?));
        // Groups that hold each other are an error, but an editor still has to show them.
        let mut keys: Vec<_> = outward.map(|(key, _)| key).take(Self::MOST_NESTED + 2).collect();
        keys.reverse();
        keys
    }

    /// Whether a state is `group`, or inside it at any depth.
    pub fn is_within(&self, key: &str, group: &str) -> bool {
        self.nesting(key).iter().any(|outer| *outer == group)
    }

    /// The state that a guard ends up in on entering this one: itself, or for a group its first state.
    pub fn innermost<'a>(&'a self, key: &'a Name) -> &'a Name {
        let first = |key: &&Name| self.states.get(*key).filter(|state| state.is_group())?.first.as_ref();
        std::iter::successors(Some(key), first).take(Self::MOST_NESTED + 1).last().unwrap_or(key)
    }

    /// Whether `transition` is tried while a guard is in the state with this key.
    pub fn tries(&self, transition: &Transition, state: &str) -> bool {
        transition.leaves_nested(&self.nesting(state))
    }

    /// Makes every timer of a group name that group, so that a condition means the same wherever it is asked.
    pub(crate) fn name_timed_groups(&mut self) {
        for index in 0..self.transitions.len() {
            let Some(from) = self.transitions[index].from.clone() else { continue };
            let group = self.nesting(&from).into_iter().rfind(|key| self.states[*key].is_group()).cloned();
            if let Some(group) = group {
                name_group(&mut self.transitions[index].when, &group, group == from);
            }
        }
    }
}

/// For a transition from a group, "here" is that group.
fn name_group(condition: &mut Condition, innermost: &Name, is_source: bool) {
    if let (Condition::InState { seconds, hold }, true) = (&mut *condition, is_source) {
        *condition = Condition::InGroup { seconds: seconds.clone(), group: None, hold: hold.take() };
    }
    if let Condition::InGroup { group: unnamed @ None, .. } = condition {
        *unnamed = Some(innermost.clone());
    }
    for inner in condition.inner_mut() {
        name_group(inner, innermost, is_source);
    }
}

impl Transition {
    /// Whether it is tried in a state whose [`nesting`](Machine::nesting) is this.
    pub(crate) fn leaves_nested(&self, nesting: &[&Name]) -> bool {
        let inside = match &self.from {
            None => Some(nesting),
            Some(from) => nesting.iter().position(|key| *key == from).map(|depth| &nesting[depth + 1..]),
        };
        inside.is_some_and(|inside| inside.iter().all(|key| **key != self.to && !self.except.contains(key)))
    }
}
