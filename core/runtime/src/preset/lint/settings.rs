//! Settings that work against each other.

use lookout_schema::{Path, Problem};

use crate::{
    Inputs, Preset, Sense,
    def::{Action, Change, GraphNode, Minimum, PresetDef, State, Trigger},
};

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
    if def.score.graph.is_some() && def.score.suspicious_from > def.score.detected_above {
        warn(
            "score.suspicious_from",
            "this is above the score that detects, so no score is Suspicious".to_owned(),
        );
    }
    for (place, indoors) in [("indoor", true), ("outdoor", false)] {
        if !def.search.radii.of(indoors).is_sorted() {
            let message =
                format!("the {place} radii should grow from the minimum through the medium to the maximum");
            warn(&format!("search.radii.{place}_medium"), message);
        }
    }
    if preset.plan().hunts && def.hunt.reach < def.hunt.cell_size {
        let message = format!("this is under one cell ({} m), so belief never spreads", def.hunt.cell_size);
        warn("hunt.reach", message);
    }
    if preset.plan().hunts && def.hunt.least_belief() >= 1.0 {
        let message = "at this thoroughness that is all the belief, so they give up as soon as it has spread";
        warn("hunt.give_up_below", message.to_owned());
    }
    for (key, disguise) in def.disguises.iter().filter(|(_, it)| it.unless.contains(&it.fact)) {
        let message = format!("`{}` is the disguise's own fact, so it never fools anyone", disguise.fact);
        warn(&format!("disguises.{key}.unless"), message);
    }
    if let Some((path, why)) = never_detects(preset) {
        warn(path, format!("this guard can never detect anything by itself: {why}"));
    }
    found.extend(unsent_relays(def));
    found
}

/// The setting to blame, and the reason. Hits and allies are left aside: they are not the guard's own doing.
fn never_detects(preset: &Preset) -> Option<(&'static str, String)> {
    let def = preset.def();
    // A guard that cheats, or that the game gives senses of its own, needs none of the built-in ones.
    if def.memory.always_aware || !def.targeting.filter || !def.ceilings.other.is_empty() {
        return None;
    }
    if !def.teams.hostiles && !def.teams.neutrals {
        return Some(("teams.hostiles", "it senses neither hostiles nor neutrals".to_owned()));
    }
    let (blind, fills) = (blindness(preset), fills(def));
    let hears = def.hearing.enabled && def.hearing.range != Some(0.0) && def.hearing.sharpness > 0.0;
    let senses = [
        (Sense::Sight, blind.is_none()),
        (Sense::Close, def.close.range > 0.0 && fills),
        (Sense::Hearing, hears),
        (Sense::Danger, def.danger.range > 0.0),
    ];
    let notices = senses.iter().any(|(_, works)| *works);
    let follows_up = (Sense::Proximity, notices && def.proximity.range > 0.0 && fills);
    let confirms =
        senses.iter().chain([&follows_up]).any(|(sense, works)| *works && def.ceilings.detects(sense));
    if confirms || notices && def.targeting.minimum == Minimum::Suspicious {
        return None;
    }
    let (path, why) = blind.unwrap_or(("ceilings.sight", "sight stops at Suspicious"));
    Some((path, format!("{why}, and no other sense can confirm a target")))
}

/// Whether a number is above 0, either as it is or in some state.
fn is_ever_positive(def: &PresetDef, number: f32, change: fn(&State) -> Option<Change>) -> bool {
    number > 0.0 || def.machine.states.values().filter_map(change).any(|change| change.apply(number) > 0.0)
}

fn fills(def: &PresetDef) -> bool {
    !def.meter.gradual
        || def.score.graph.is_some()
        || is_ever_positive(def, def.meter.fill_rate, |state| state.fill_rate)
}

fn blindness(preset: &Preset) -> Option<(&'static str, &'static str)> {
    let (def, sight) = (preset.def(), &preset.def().sight);
    let has_zone = sight.zones.values().any(|zone| zone.range > 0.0 && zone.rate > 0.0);
    let varies =
        |node: &GraphNode| matches!(node, GraphNode::Input(_) | GraphNode::Fact(_) | GraphNode::Counter(_));
    let is_fixed = sight
        .graph
        .as_ref()
        .and_then(|key| def.graphs.get(key))
        .is_some_and(|graph| !graph.values().any(varies));
    let gives_nothing =
        preset.graph_for(&sight.graph).is_some_and(|graph| graph.evaluate(&Inputs::default()) <= 0.0);
    if !sight.enabled {
        Some(("sight.enabled", "its sight is off"))
    } else if !has_zone && !is_ever_positive(def, sight.range, |state| state.range) {
        Some(("sight.range", "its sight range is 0"))
    } else if !fills(def) {
        Some(("meter.fill_rate", "its meter never fills"))
    } else if is_fixed && gives_nothing && def.meter.gradual && def.score.graph.is_none() {
        Some(("sight.graph", "its rate graph always gives 0"))
    } else {
        None
    }
}

fn unsent_relays(def: &PresetDef) -> impl Iterator<Item = Problem> {
    let actions = def.machine.actions();
    let waiting = def.relays.iter().filter(|(_, relay)| relay.enabled && relay.on == Trigger::Action);
    let unsent = waiting
        .filter(move |(key, _)| !actions.clone().any(|it| matches!(it, Action::Relay(sent) if sent == *key)));
    unsent.map(|(key, _)| {
        let message = format!("the relay `{key}` is never sent: no state or transition has an action for it");
        Problem::warning(Path::dotted("relays").key(key), message)
    })
}
