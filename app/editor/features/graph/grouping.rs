//! Edits to how a machine's states nest, and to where a part's exits lead.

use lookout_project::Document;
use lookout_runtime::def::{Behaviour, Machine, Name, State, Transition};

use super::subject::{Subject, states, transitions};

/// The states directly inside a group.
pub fn members<'a>(machine: &'a Machine, group: &'a str) -> impl Iterator<Item = &'a Name> {
    machine.states.iter().filter(move |(_, state)| state.parent.as_deref() == Some(group)).map(|(key, _)| key)
}

/// Those of `keys` that are not inside another of them.
pub fn outermost(machine: &Machine, keys: &[&str]) -> Vec<Name> {
    let is_outermost = |key: &&Name| {
        keys.contains(&key.as_str()) && !keys.iter().any(|it| key != it && machine.is_within(key, it))
    };
    machine.states.keys().filter(is_outermost).cloned().collect()
}

/// Puts `members` in a new group and returns its key. The guard behaves as before.
pub fn make_group(subject: &Subject, machine: &mut Machine, members: &[Name]) -> Result<Name, String> {
    let parent = machine.states[members.first().ok_or("Select the states to group.")?].parent.clone();
    if members.iter().any(|key| machine.states[key].parent != parent) {
        return Err("Select states that are in the same group.".to_owned());
    }
    machine.entry = machine.start().cloned();
    let key = subject.free_key(&states(), &machine.states, "Group");
    let is_outside = |from: &Name| !members.iter().any(|member| machine.is_within(from, member));
    let ways_in = |key: &&Name| {
        let leading = machine.transitions.values().filter(|it| it.to == **key);
        leading.filter(|it| it.from.as_ref().is_none_or(is_outside)).count()
    };
    let begins = parent.as_ref().map_or(machine.entry.clone(), |parent| machine.states[parent].first.clone());
    let begins = begins.filter(|first| members.contains(first));
    let mut group = State::new(Behaviour::Group);
    group.first = begins.clone().or(members.iter().rev().max_by_key(ways_in).cloned());
    group.parent = parent.clone();
    if let Some(parent) = parent.filter(|_| begins.is_some()) {
        machine.states[&parent].first = Some(key.clone());
    }
    members.iter().for_each(|member| machine.states[member].parent = Some(key.clone()));
    machine.states.insert(key.clone(), group);
    Ok(key)
}

/// Moves a state to another group, or to the top level. The group that it was first in begins with another.
pub fn move_into(machine: &mut Machine, key: &Name, group: Option<&Name>) -> Result<(), String> {
    let Some(old) = std::mem::replace(&mut machine.states[key].parent, group.cloned()) else { return Ok(()) };
    if machine.states.get(&old).is_some_and(|state| state.first.as_ref() == Some(key)) {
        let heir = members(machine, &old).next().cloned();
        let heir =
            heir.ok_or_else(|| format!("{} needs a state. Ungroup it instead.", machine.label(&old)))?;
        machine.states[&old].first = Some(heir);
    }
    Ok(())
}

/// Empties a group, which can then be removed. Its states take over its transitions.
pub fn empty_group(subject: &Subject, machine: &mut Machine, key: &Name) -> Result<Vec<Name>, String> {
    let group = machine.states.get(key).cloned().ok_or("That group is gone.")?;
    let first = group.first.ok_or("That group has no states of its own.")?;
    let freed: Vec<_> = members(machine, key).cloned().collect();
    let lead_on = |name: &mut Name| {
        if name == key {
            *name = first.clone();
        }
    };
    machine.entry = machine.start().cloned();
    machine.entry.iter_mut().for_each(lead_on);
    for state in machine.states.values_mut() {
        state.first.iter_mut().for_each(lead_on);
        if state.parent.as_ref() == Some(key) {
            state.parent.clone_from(&group.parent);
        }
    }
    for transition in machine.transitions.values_mut() {
        lead_on(&mut transition.to);
        if transition.except.extract_if(.., |state| state == key).count() > 0 {
            transition.except.extend_from_slice(&freed);
        }
    }
    let ordered = machine.ordered();
    let own = ordered.iter().filter(|(_, it)| it.from.as_ref() == Some(key));
    let own: Vec<_> = own.map(|(name, it)| ((*name).clone(), (*it).clone())).collect();
    for member in &freed {
        // They were tried before the state's own, and still are.
        let ordered = machine.ordered();
        let leader = ordered.iter().find(|(_, it)| it.from.as_ref() == Some(member)).map(|it| it.0.clone());
        for (name, old) in own.iter().filter(|(_, it)| it.to != *member && !it.except.contains(member)) {
            let mut copy = old.clone();
            (copy.from, copy.before) = (Some(member.clone()), leader.clone());
            copy.except.retain(|state| machine.is_within(state, member));
            let name = subject.free_key(&transitions(), &machine.transitions, &format!("{member} {name}"));
            machine.transitions.insert(name, copy);
        }
    }
    Ok(freed)
}

/// The exits of the part that a state uses.
pub fn exits(document: &Document, state: &State) -> Vec<Name> {
    let part = state.part.as_ref().and_then(|name| document.part(name));
    part.iter().flat_map(|part| part.exits()).cloned().collect()
}

/// The key of the transition that says where an exit leads.
pub fn wire_of<'a>(machine: &'a Machine, user: &str, exit: &str) -> Option<&'a Name> {
    let is_it = |it: &Transition| it.from.as_deref() == Some(user) && it.exit.as_deref() == Some(exit);
    machine.transitions.iter().find(|(_, it)| is_it(it)).map(|(key, _)| key)
}

/// Leads an exit to a state, in place of wherever it led. Returns the transition's key.
pub fn wire_exit(subject: &Subject, machine: &mut Machine, user: &str, exit: &str, to: &str) -> Name {
    let key = wire_of(machine, user, exit).cloned();
    let key = key.unwrap_or_else(|| {
        subject.free_key(&transitions(), &machine.transitions, &format!("{user}: {exit}"))
    });
    let wire = machine.transitions.entry(key.clone()).or_insert_with(|| Transition::new(to.into()));
    (wire.from, wire.exit, wire.to, wire.at) = (Some(user.into()), Some(exit.into()), to.into(), None);
    key
}

/// Wires the unwired exits to and from a new state where an exit has the name of a state, or of its part.
pub fn wire_by_name(subject: &Subject, machine: &mut Machine, new: &str) {
    for (user, state) in machine.states.clone() {
        for exit in exits(&subject.document, &state) {
            let is_named = |key: &Name| {
                machine.label(key).eq_ignore_ascii_case(&exit)
                    || machine.states[key].part.as_ref().is_some_and(|part| part.eq_ignore_ascii_case(&exit))
            };
            let is_meant = |key: &&Name| (user == new || *key == new) && is_named(key);
            let to = machine.states.keys().filter(|key| **key != user).find(is_meant).cloned();
            if let Some(to) = to.filter(|_| wire_of(machine, &user, &exit).is_none()) {
                wire_exit(subject, machine, &user, &exit, &to);
            }
        }
    }
}
