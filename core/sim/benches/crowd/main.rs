//! Times whole steps of a crowd against hand-written sight: `cargo bench -p lookout-sim --bench crowd`.
//!
//! After `--`, one of `game`, `many`, `few`, `scale` and `ticks` runs that part alone.

mod game;
#[path = "../../tests/host/heap.rs"]
mod heap;
mod mixed;
mod peer;
mod workload;

use std::{collections::BTreeSet, time::Instant};

use game::{Game, Walls};
use peer::{Cone, Peer};
use workload::{HALF_ANGLE, RANGE, Workload};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Long enough for the first targets to be spotted, lost and forgotten.
const WARM_UP_TICKS: usize = 480;
const TIMED_TICKS: usize = 120;

fn main() -> Outcome<()> {
    let only = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let parts: [(_, fn() -> _); 5] = [
        ("game", mixed::run),
        ("many", || against_peer(1000)),
        ("few", || against_peer(8)),
        ("scale", scale),
        ("ticks", ticks),
    ];
    parts.iter().filter(|(name, _)| only.as_ref().is_none_or(|only| only == name)).try_for_each(|it| it.1())
}

fn median(mut numbers: Vec<f64>) -> f64 {
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}

/// A game that has been warmed up.
struct Run {
    load: Workload,
    walls: Walls,
    game: Game,
    /// What the world holds, without the level.
    bytes: usize,
}

impl Run {
    fn new(guards: usize, targets: usize, interval: f32) -> Outcome<Self> {
        let mut load = Workload::new(guards, targets);
        let mut walls = Walls::new(&load);
        let (game, bytes) = heap::weighed(|| -> Outcome<_> {
            let mut game = Game::new(&load, interval)?;
            for _ in 0..WARM_UP_TICKS {
                load.walk();
                game.step(&load, &mut walls)?;
            }
            Ok(game)
        });
        Ok(Self { load, walls, game: game?, bytes })
    }

    /// The seconds that the next tick takes.
    fn tick(&mut self) -> Outcome<f64> {
        self.load.walk();
        let start = Instant::now();
        self.game.step(&self.load, &mut self.walls)?;
        Ok(start.elapsed().as_secs_f64())
    }

    fn ticks(&mut self, count: usize) -> Outcome<Vec<f64>> {
        (0..count).map(|_| self.tick()).collect()
    }
}

/// The two sides take turns, so that a busy moment on the machine slows both.
fn against_peer(targets: usize) -> Outcome<()> {
    let mut run = Run::new(1000, targets, 0.0)?;
    let mut peer = Peer::new(&run.load, vec![Cone::new(RANGE, HALF_ANGLE); run.load.guards.len()]);
    let (mut ours, mut theirs, mut sightings, mut disputed) = (Vec::new(), Vec::new(), 0, 0);
    for _ in 0..TIMED_TICKS / 10 {
        let mut load = run.load.clone();
        ours.extend(run.ticks(10)?);
        for _ in 0..10 {
            load.walk();
            let start = Instant::now();
            peer.step(&load, &mut run.walls, 0..load.guards.len());
            theirs.push(start.elapsed().as_secs_f64());
        }
        let seen = BTreeSet::from_iter(run.game.in_view());
        sightings += seen.len();
        disputed += seen.symmetric_difference(&peer.in_view.iter().copied().collect()).count();
    }
    let [ours, theirs] = [ours, theirs].map(|seconds| median(seconds) * 1e9 / 1000.0);
    println!(
        "1000 guards, {targets} targets: {ours:.0} ns a guard, the peer {theirs:.0} ns, {:.2} times",
        ours / theirs
    );
    println!("  {sightings} sightings compared, {disputed} disputed; {} records held", run.game.records());
    if disputed == 0 { Ok(()) } else { Err("the two sides disagree on who is in view".into()) }
}

/// The two sizes take turns too. Each turn's first ticks only warm the processor's cache again.
fn scale() -> Outcome<()> {
    let mut runs = [(Run::new(1000, 1000, 0.0)?, Vec::new()), (Run::new(10_000, 10_000, 0.0)?, Vec::new())];
    for _ in 0..TIMED_TICKS / 10 {
        for (run, seconds) in &mut runs {
            seconds.extend(&run.ticks(13)?[3..]);
        }
    }
    let [small, large] = runs.map(|(run, seconds)| {
        let (millis, megabytes) = (median(seconds) * 1e3, run.bytes as f64 / 1e6);
        println!("{} guards and targets: {millis:.2} ms a step, {megabytes:.1} MB", run.load.guards.len());
        (millis, megabytes)
    });
    println!("  {:.1} times the time, {:.1} times the memory", large.0 / small.0, large.1 / small.1);
    Ok(())
}

/// Runs repeat exactly, so each tick's median over five of them is free of the machine's own hiccups.
fn ticks() -> Outcome<()> {
    let runs = (0..5).map(|_| Run::new(1000, 1000, 0.1)?.ticks(600)).collect::<Outcome<Vec<_>>>()?;
    let ticks = Vec::from_iter((0..600).map(|tick| median(runs.iter().map(|run| run[tick] * 1e3).collect())));
    let (worst, usual) = (ticks.iter().copied().fold(0.0, f64::max), median(ticks));
    println!("at 0.1 s: median tick {usual:.3} ms, worst {worst:.3} ms, {:.2} times", worst / usual);
    Ok(())
}
