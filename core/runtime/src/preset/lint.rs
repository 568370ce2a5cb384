//! Finds what a preset is allowed to say but probably does not mean.

use lookout_schema::{Path, Problem};

use super::Preset;
use crate::def::Condition;

pub(super) fn warnings(preset: &Preset) -> Vec<Problem> {
    let def = preset.def();
    let mut found = Vec::new();
    let mut warn = |path: &str, message: String| found.push(Problem::warning(Path::dotted(path), message));
    let sight = &def.sight;
    if sight.enabled && sight.keep_range < sight.range {
        let (keep, range) = (sight.keep_range, sight.range);
        warn(
            "sight.range",
            format!("the keep range ({keep} m) is under the sight range, so it is raised to {range} m"),
        );
    }
    if !def.targeting.filter {
        let message = "with the filter off, the guard fights anything registered for combat, sensed or not";
        warn("targeting.filter", message.to_owned());
    }
    found.extend(endless_loops(preset));
    found
}

/// The value of a condition that is the same in every situation.
fn constant(preset: &Preset, condition: &Condition) -> Option<bool> {
    let combine = |inner: &[Condition], decisive: bool| {
        let values: Vec<_> = inner.iter().map(|condition| constant(preset, condition)).collect();
        if values.contains(&Some(decisive)) {
            Some(decisive)
        } else {
            (!values.contains(&None)).then_some(!decisive)
        }
    };
    match condition {
        Condition::Always | Condition::AtLeast(crate::Awareness::Unknown) => Some(true),
        Condition::All(inner) => combine(inner, false),
        Condition::Any(inner) => combine(inner, true),
        Condition::Not(inner) => constant(preset, inner).map(|value| !value),
        Condition::Parameter(name) => Some(preset.parameter(name) != 0.0),
        Condition::InState { seconds: amount, .. } | Condition::Meter(amount) => {
            (preset.amount(amount) <= 0.0).then_some(true)
        }
        _ => None,
    }
}

fn endless_loops(preset: &Preset) -> Vec<Problem> {
    let states = &preset.plan().states;
    let forced =
        |state: usize| states[state].exits.iter().find(|exit| constant(preset, &exit.def.when) == Some(true));
    let loop_from = |start: usize| {
        let mut trail = vec![start];
        loop {
            match forced(*trail.last()?)?.to {
                next if next == start => break,
                // Each loop is reported once, from its first state.
                next if next < start || trail.contains(&next) => return None,
                next => trail.push(next),
            }
        }
        let names: Vec<_> = trail.iter().chain([&start]).map(|&state| states[state].label.as_str()).collect();
        let message =
            format!("these transitions are always true, so the guard never settles: {}", names.join(" to "));
        Some(Problem::warning(Path::dotted("machine.transitions").key(&forced(start)?.key), message))
    };
    (0..states.len()).filter_map(loop_from).collect()
}
