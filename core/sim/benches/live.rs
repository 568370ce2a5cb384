//! What following a live game of 100 guards costs the editor: `cargo bench -p lookout-sim --bench live`.
//!
//! The game runs in this process, as fast as the editor's side keeps up. Memory is that of the whole process, and is
//! reported only on Linux. After `--`, a number gives the minutes of play.

mod camp;

use std::{
    collections::VecDeque,
    hint::black_box,
    time::{Duration, Instant},
};

use camp::{Camp, Outcome, RATE};
use lookout_runtime::link::{ListenOptions, Listener};
use lookout_sim::{Cursor, Follower, Recording, SenseTracer};

/// The editor takes this many steps at a time, to save the benchmark's.
const BATCH: u32 = 30;

fn megabytes(field: &str) -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix(field));
    let kilobytes = line.and_then(|line| line.split_whitespace().next()?.parse::<f64>().ok());
    kilobytes.map_or("?".to_owned(), |kilobytes| format!("{:.0}", kilobytes * 1024.0 / 1e6))
}

fn milliseconds(times: u32, mut work: impl FnMut(u32)) -> f64 {
    let started = Instant::now();
    (0..times).for_each(&mut work);
    started.elapsed().as_secs_f64() * 1000.0 / f64::from(times)
}

fn main() -> Outcome<()> {
    let minutes: u32 = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(30);
    let (folder, mut options) = (tempfile::tempdir()?, ListenOptions::default());
    options.folder = Some(folder.path().join("link"));
    let (listener, mut camp) = (Listener::open(options, || ())?, Camp::new()?);
    let (game, mut follower) = (camp.link(&listener)?, Follower::default());
    // The editor has one copy on screen and one on its way there.
    let (mut copies, mut following) = (VecDeque::<Recording>::new(), Duration::ZERO);
    for minute in 1..=minutes {
        for _ in 0..60 * RATE / BATCH {
            (0..BATCH).try_for_each(|_| camp.frame())?;
            let capture = loop {
                match game.capture().filter(|it| it.time(it.steps() - 1) == Some(camp.world.now())) {
                    Some(capture) => break capture,
                    None if game.status().ended.is_some() => return Err("the link has ended".into()),
                    None => std::thread::sleep(Duration::from_micros(200)),
                }
            };
            let started = Instant::now();
            let run = follower.follow(capture, u32::MAX).ok_or("no steps")?;
            following += started.elapsed();
            copies.push_front(run.clone());
            copies.truncate(2);
        }
        if minute % 5 == 0 {
            let (run, memory) = (&copies[0], megabytes("VmRSS:"));
            let kept = run.latest().seconds() - run.stage().seconds(0);
            println!("after {minute} min: {memory} MB, for {kept:.0} s with {} events", run.events().len());
        }
    }
    println!("at most: {} MB", megabytes("VmHWM:"));
    println!("following: {:.3} ms a step", following.as_secs_f64() * 1000.0 / f64::from(minutes * 60 * RATE));
    let run = copies.front().ok_or("no steps")?;
    println!("a copy for the panes: {:.2} ms", milliseconds(20, |_| _ = black_box(run.clone())));
    let (mut cursor, mut tracer) = (Cursor::default(), SenseTracer::default());
    let scrub = milliseconds(50, |index| _ = black_box(cursor.seek(run, index * 7919 % run.ticks())));
    let why = milliseconds(50, |index| {
        _ = black_box(tracer.sighting_at(run, run.ticks() - index, "guard 0", "player"))
    });
    println!("a jump back: {scrub:.1} ms\ntracing a look near now: {why:.1} ms");
    Ok(())
}
