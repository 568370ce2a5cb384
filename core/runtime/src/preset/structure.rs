//! Errors in how a machine's states nest, and what only a project can resolve.

use lookout_schema::{MOST_PROBLEMS, Name, Path, Problem};

use crate::def::{Behaviour, Condition, GraphNode, Machine, PresetDef, State, Transition};

pub(super) fn errors(def: &PresetDef) -> Vec<Problem> {
    let machine = &def.machine;
    let states = machine.states.iter().filter_map(|(key, state)| {
        let (field, message) = state_fault(machine, key, state)?;
        Some(Problem::error(Path::dotted("machine.states").key(key).key(field), message))
    });
    let transitions = machine.transitions.iter().filter_map(|(key, transition)| {
        let (field, message) = transition_fault(machine, key, transition)?;
        Some(Problem::error(Path::dotted("machine.transitions").key(key).key(field), message))
    });
    let nodes = def.graphs.iter().flat_map(|(graph, nodes)| {
        nodes.iter().filter_map(move |(key, node)| {
            let GraphNode::Part { part, .. } = node else { return None };
            Some(Problem::error(Path::dotted("graphs").key(graph).key(key), still_uses(part)))
        })
    });
    states.chain(transitions).chain(nodes).take(MOST_PROBLEMS).collect()
}

fn still_uses(part: &Name) -> String {
    format!("this preset still uses the part `{part}`; export it to make it self-contained")
}

/// The field at fault, and what is wrong with it.
fn state_fault(machine: &Machine, key: &Name, state: &State) -> Option<(&'static str, String)> {
    if let Some(part) = &state.part {
        return Some(("part", still_uses(part)));
    }
    if !state.arguments.is_empty() {
        return Some(("arguments", format!("`{key}` has arguments, but uses no part")));
    }
    if state.behaviour == Behaviour::Exit {
        return Some(("behaviour", format!("`{key}` is an exit, and only a part can have those")));
    }
    if let Some(parent) = state.parent.as_ref().filter(|parent| !is_group(machine, parent)) {
        return Some(("parent", format!("`{key}` is inside `{parent}`, which is not a group")));
    }
    let nesting = machine.nesting(key);
    if nesting.iter().filter(|outer| **outer == key).count() > 1 {
        return Some(("parent", format!("the group `{key}` is inside itself")));
    }
    let is_circle = (1..nesting.len()).any(|depth| nesting[depth] == nesting[0]);
    if nesting.len() > Machine::MOST_NESTED + 1 && !is_circle {
        let most = Machine::MOST_NESTED;
        return Some(("parent", format!("`{key}` is past the limit of {most} groups inside one another")));
    }
    let is_member =
        |first: &Name| machine.states.get(first).is_some_and(|it| it.parent.as_ref() == Some(key));
    let message = match (&state.first, state.is_group()) {
        (None, true) => format!("the group `{key}` has no first state"),
        (Some(first), true) if !is_member(first) => {
            format!("the first state of the group `{key}` must be directly inside it, and `{first}` is not")
        }
        (Some(_), false) => format!("`{key}` has a first state, but is not a group"),
        (Some(_), true) | (None, false) => return None,
    };
    Some(("first", message))
}

fn transition_fault(
    machine: &Machine,
    key: &Name,
    transition: &Transition,
) -> Option<(&'static str, String)> {
    if transition.exit.is_some() {
        return Some(("exit", format!("the transition `{key}` wires an exit, but does not leave a part")));
    }
    if transition.at.is_some() {
        return Some(("at", format!("the transition `{key}` names a state of a part, but enters no part")));
    }
    let mut fault = None;
    transition.when.walk(&mut |condition| {
        let Condition::InGroup { group, .. } = condition else { return };
        match group {
            None => fault = Some("is in no group; name the group".to_owned()),
            Some(group) if !is_group(machine, group) => fault = Some(format!("`{group}` is not a group")),
            Some(_) => {}
        }
    });
    Some(("when", format!("the transition `{key}` waits for a group's timer, but {}", fault?)))
}

fn is_group(machine: &Machine, key: &Name) -> bool {
    machine.states.get(key).is_some_and(State::is_group)
}
