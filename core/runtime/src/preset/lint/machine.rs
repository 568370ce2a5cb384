//! States that a guard cannot enter or leave, and transitions that it never or always takes.

use std::sync::Arc;

use lookout_schema::{Name, Path, Problem};

use super::logic::{Switches, constant, implies};
use crate::{Preset, def::Transition, preset::Exit};

pub(super) fn warnings(preset: &Preset) -> Vec<Problem> {
    let mut found = stranded_states(preset);
    found.extend(endless_loops(preset));
    let transitions = preset.def().machine.transitions.iter();
    found.extend(transitions.filter_map(|(key, transition)| never_taken(preset, key, transition)));
    found
}

fn is_never_true(preset: &Preset, transition: &Transition) -> bool {
    constant(preset, &transition.when, Switches::Either) == Some(false)
}

fn is_certain(preset: &Preset, exit: &Exit) -> bool {
    preset.amount(&exit.def.chance) >= 1.0
}

fn stranded_states(preset: &Preset) -> Vec<Problem> {
    let plan = preset.plan();
    let next = |state: usize| {
        let open = plan.states[state].exits.iter().filter(|exit| !is_never_true(preset, &exit.def));
        open.map(|exit| exit.to).filter(move |to| *to != state)
    };
    let (mut reached, mut waiting) = (vec![false; plan.states.len()], vec![plan.entry]);
    while let Some(state) = waiting.pop() {
        if !std::mem::replace(&mut reached[state], true) {
            waiting.extend(next(state));
        }
    }
    let fault = |index: usize| {
        let (state, entry) = (&plan.states[index], &plan.states[plan.entry].label);
        let message = if !reached[index] {
            format!("the state `{}` is never reached: no transitions lead to it from `{entry}`", state.label)
        } else if plan.states.len() > 1 && next(index).next().is_none() {
            format!("the state `{}` is a dead end: no transition leaves it", state.label)
        } else {
            return None;
        };
        Some(Problem::warning(Path::dotted("machine.states").key(&state.key), message))
    };
    (0..plan.states.len()).filter_map(fault).collect()
}

fn never_taken(preset: &Preset, key: &Name, transition: &Transition) -> Option<Problem> {
    let why = if is_never_true(preset, transition) {
        "its condition can never hold".to_owned()
    } else {
        let earlier = |exits: &'_ [Arc<Exit>]| {
            let mut before = exits.iter().take_while(|exit| exit.key != *key);
            before
                .find(|exit| is_certain(preset, exit) && implies(preset, &transition.when, &exit.def.when))
                .map(|exit| exit.key.clone())
        };
        // A transition from any state is useless only if an earlier one shadows it in every state.
        let sources = preset.plan().states.iter().filter(|state| state.exits.iter().any(|it| it.key == *key));
        let shadows: Vec<_> = sources.map(|state| earlier(&state.exits)).collect::<Option<_>>()?;
        format!("`{}` is tried first, and holds whenever it does", shadows.first()?)
    };
    let message = format!("the transition `{key}` is never taken: {why}");
    Some(Problem::warning(Path::dotted("machine.transitions").key(key), message))
}

fn endless_loops(preset: &Preset) -> Vec<Problem> {
    let states = &preset.plan().states;
    let is_forced = |exit: &&Arc<Exit>| {
        is_certain(preset, exit) && constant(preset, &exit.def.when, Switches::AsSet) == Some(true)
    };
    let forced: Vec<_> = states.iter().map(|state| state.exits.iter().find(is_forced)).collect();
    let loop_from = |start: usize| {
        let mut trail = vec![start];
        loop {
            match forced[*trail.last()?]?.to {
                next if next == start => break,
                // Each loop is reported once, from its first state.
                next if next < start || trail.len() > states.len() => return None,
                next => trail.push(next),
            }
        }
        let names: Vec<_> = trail.iter().chain([&start]).map(|&state| states[state].label.as_str()).collect();
        let message =
            format!("these transitions are always true, so the guard never settles: {}", names.join(" to "));
        Some(Problem::warning(Path::dotted("machine.transitions").key(&forced[start]?.key), message))
    };
    (0..states.len()).filter_map(loop_from).collect()
}
