//! The order in which transitions are tried.

use lookout_runtime::def::{Machine, Map, Name, Transition};

/// The transitions that leave the same place as `from`, in order. `None` is any state.
fn siblings<'a>(machine: &'a Machine, from: Option<&Name>) -> Vec<&'a Name> {
    let same = machine.ordered().into_iter().filter(|(_, transition)| transition.from.as_ref() == from);
    same.map(|(key, _)| key).collect()
}

/// A transition's number among those that leave the same place, and how many those are.
pub fn place(ordered: &[(&Name, &Transition)], key: &Name) -> (usize, usize) {
    let from = ordered.iter().find(|(listed, _)| *listed == key).map(|(_, transition)| &transition.from);
    let siblings = || ordered.iter().filter(|(_, transition)| Some(&transition.from) == from);
    (siblings().take_while(|(listed, _)| *listed != key).count() + 1, siblings().count())
}

/// The transitions with `key` moved by `step` among its siblings, unless it is at that end already.
///
/// A variant cannot change the order of inherited entries, so the order is kept in `before`.
pub fn moved(machine: &Machine, key: &str, step: isize) -> Option<Map<Transition>> {
    let mut wanted = siblings(machine, machine.transitions.get(key)?.from.as_ref());
    let place = wanted.iter().position(|sibling| *sibling == key)?;
    let other = place.checked_add_signed(step).filter(|other| *other < wanted.len())?;
    wanted.swap(place, other);
    // An insertion sort: each goes before the first of its followers that is listed above it.
    let listed = |key: &Name| machine.transitions.get_index_of(key);
    let mut transitions = machine.transitions.clone();
    for (place, key) in wanted.iter().enumerate() {
        let follower = wanted.iter().skip(place).find(|follower| listed(follower) < listed(key));
        transitions.get_mut(*key)?.before = follower.map(|follower| (*follower).clone());
    }
    Some(transitions)
}
