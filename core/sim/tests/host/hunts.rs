//! How well hunters do in seeded houses. The benchmark `hunt` gives the figures for many more.

use lookout_sim::Simulation;
use rayon::prelude::*;

use crate::houses::{Getaway, House, Squad};

const HOUSES: u64 = 16;

/// In how many of the houses the squad finds the intruder.
fn finds(squad: Squad, getaway: Getaway) -> u64 {
    let found = |seed| House::new(seed, 5, 4).found_after(squad, getaway, 20).expect("a scenario").is_some();
    (0..HOUSES).into_par_iter().filter(|&seed| found(seed)).count() as u64
}

#[test]
fn three_hunters_find_a_hidden_intruder_within_a_minute_in_at_least_70_percent_of_houses() {
    let found = [Getaway::Runs, Getaway::Unseen].map(|getaway| finds(Squad::Hunters(0.5), getaway));
    assert!(found.iter().all(|found| found * 10 >= HOUSES * 7), "{found:?} of {HOUSES}");
    assert!(finds(Squad::Hunters(0.0), Getaway::Unseen) < found[1]);
}

#[test]
fn the_houses_are_hard_for_a_stalker_and_easy_for_a_squad_that_cheats() {
    assert!(finds(Squad::Stock("stalker"), Getaway::Unseen) * 2 < HOUSES);
    assert_eq!(finds(Squad::Cheats, Getaway::Unseen), HOUSES);
}

#[test]
fn hunters_are_quicker_than_a_random_walk() {
    let seconds = |squad| -> f64 {
        let found =
            |seed| House::new(seed, 5, 4).found_after(squad, Getaway::Unseen, 20).expect("a scenario");
        (0..HOUSES).into_par_iter().map(|seed| found(seed).unwrap_or(60.0)).sum()
    };
    assert!(seconds(Squad::Hunters(0.5)) < seconds(Squad::RandomWalk));
}

#[test]
fn in_an_empty_house_hunters_go_on_until_they_have_cleared_most_of_it() {
    let stage = House::new(1, 5, 4).stage(Squad::Hunters(0.5), Getaway::Gone, 3, 20).expect("a scenario");
    let (mut now, mut left) = (Simulation::new(stage), 1.0);
    while !now.finished() {
        now.step();
        left = now.world().hunts().next().map_or(left, |hunt| hunt.belief_left());
    }
    assert!(left < 0.2, "{left}");
}
