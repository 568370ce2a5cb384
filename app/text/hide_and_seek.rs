//! Hide and seek in plain words.

use lookout_sim::analysis::{HideAndSeek, HideRules, Round};

use super::{
    mission::listed,
    words::{count, number},
};

fn tenths(seconds: f32) -> String {
    format!("{} s", number((seconds * 10.0).round() / 10.0))
}

/// "At 2.5 s, player gives himself away to a, b and c, and runs."
pub fn opening(game: &HideAndSeek) -> String {
    let seekers = match game.seekers.len() {
        1..=4 => listed(&game.seekers),
        many => format!("a squad of {many}"),
    };
    format!("At {} s, {} gives himself away to {seekers}, and runs.", number(game.alarm), game.intruder)
}

/// "Found within 60 s in 25 of 40 hiding places (62%)."
pub fn verdict(game: &HideAndSeek) -> String {
    format!(
        "Found within {} s in {} of {} ({:.0}%).",
        number(game.rules.within),
        game.times().len(),
        count(game.rounds.len(), "hiding place"),
        game.percent_found(),
    )
}

/// How soon, and whatever else there is to say of the figures.
pub fn details(game: &HideAndSeek) -> String {
    let (times, mut said) = (game.times(), Vec::new());
    match (game.median_seconds(), times.first(), times.last()) {
        (Some(median), Some(&least), Some(&most)) if least < most => said.push(format!(
            "It takes from {} to {}, with a median of {}.",
            tenths(least),
            tenths(most),
            tenths(median)
        )),
        (Some(only), ..) => said.push(format!("It takes {}.", tenths(only))),
        (None, ..) => said.push("He always gets away.".to_owned()),
    }
    let followed = game.rounds.iter().filter(|round| round.was_followed()).count();
    if followed > 0 {
        said.push(format!("In {followed} he is found as soon as he gets there."));
    }
    if game.rounds.len() < game.rules.places.into() {
        said.push(format!("No more places were found within {} m.", number(game.rules.reach)));
    }
    said.join(" ")
}

/// "Place 3: found by b after 12.4 s". The index counts from 0.
pub fn round(index: usize, round: &Round) -> String {
    match &round.found {
        Some((guard, seconds)) => format!("Place {}: found by {guard} after {}", index + 1, tenths(*seconds)),
        None => format!("Place {}: he gets away", index + 1),
    }
}

/// "40 hiding places, 60 s each".
pub fn rules(rules: &HideRules) -> String {
    format!("{}, {} s each", count(rules.places.into(), "hiding place"), number(rules.within))
}
