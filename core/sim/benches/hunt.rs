//! How well and how quickly squads hunt: `cargo bench -p lookout-sim --bench hunt`.
//!
//! After `--`, `houses` or `rerun` runs that part alone.

#[path = "../tests/host/houses.rs"]
mod houses;

use std::{hint::black_box, sync::Arc, time::Instant};

use houses::{Getaway, House, Outcome, Squad};
use lookout_sim::{Recording, Simulation, Stage};
use rayon::prelude::*;

const HOUSES: u64 = 200;

fn main() -> Outcome<()> {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wants = |part: &str| words.first().is_none_or(|only| only == part);
    if wants("houses") {
        [Getaway::Runs, Getaway::Unseen].into_iter().try_for_each(study)?;
    }
    if wants("rerun") {
        rerun(&House::new(3, 8, 5).stage(Squad::Hunters(1.0), Getaway::Gone, 6, 60)?);
    }
    Ok(())
}

fn study(getaway: Getaway) -> Outcome<()> {
    println!("{HOUSES} houses of 5 × 4 rooms, three guards, {getaway:?}:");
    let hunters = [0.0, 0.25, 0.5, 0.75, 1.0].map(Squad::Hunters);
    let stock = ["stalker", "trooper", "warden"].map(Squad::Stock);
    for squad in hunters.into_iter().chain(stock).chain([Squad::RandomWalk, Squad::Cheats]) {
        let found =
            |seed| House::new(seed, 5, 4).found_after(squad, getaway, 60).map_err(|error| error.to_string());
        let times: Vec<_> = (0..HOUSES).into_par_iter().map(found).collect::<Result<_, _>>()?;
        let mut times: Vec<_> = times.into_iter().flatten().collect();
        times.sort_by(f64::total_cmp);
        let median =
            times.get(times.len() / 2).map_or(String::new(), |it| format!(", at a median of {it:.0} s"));
        println!(
            "  {squad:?}: found within 60 s in {:.1}%{median}",
            times.len() as f64 * 100.0 / HOUSES as f64
        );
    }
    Ok(())
}

fn rerun(stage: &Arc<Stage>) {
    let (mut now, mut hunting_ticks, mut cells) = (Simulation::new(Arc::clone(stage)), 0, 0);
    while !now.finished() {
        now.step();
        hunting_ticks += u32::from(now.world().hunts().next().is_some());
        cells = now.world().hunts().map(|hunt| hunt.cells().count()).fold(cells, usize::max);
    }
    let timed = |_| {
        let start = Instant::now();
        black_box(Recording::complete(Arc::clone(stage)));
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<_> = (0..41).map(timed).collect();
    times.sort_by(f64::total_cmp);
    println!(
        "{:.0} s of {} guards, who hunt for {:.0} s over {cells} cells: median {:.1} ms, best {:.1} ms",
        now.seconds(),
        now.guards().len(),
        stage.seconds(hunting_ticks),
        times[times.len() / 2],
        times[0]
    );
}
