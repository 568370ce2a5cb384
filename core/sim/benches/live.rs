//! What following a live game of 100 guards costs the editor: `cargo bench -p lookout-sim --bench live`.
//!
//! The game runs in this process, as fast as the editor's side keeps up. Memory is that of the whole process, and is
//! reported only on Linux. After `--`, a number gives the minutes of play.

use std::{
    collections::VecDeque,
    hint::black_box,
    time::{Duration, Instant},
};

use glam::Vec2;
use lookout_runtime::{
    BodyDef, FootstepsDef, GuardDef, GuardId, Host, PathStatus, PatrolPoint, Pose, Preset, TargetCommand,
    TargetDef, TargetId, TargetPose, World,
    link::{Game, Link, ListenOptions, Listener, News},
};
use lookout_sim::{Cursor, Follower, Recording, SenseTracer, heading};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const RATE: u32 = 60;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / RATE as u64);
/// The editor takes this many steps at a time, to save the benchmark's.
const BATCH: u32 = 30;

struct OpenField;

impl Host for OpenField {
    fn line_is_clear(&mut self, _: [f32; 3], _: [f32; 3]) -> bool {
        true
    }
}

/// Ten rows of ten patrols, 20 m apart, and a player who runs round among them and is chased all the time.
struct Camp {
    world: World,
    guards: Vec<(GuardId, Vec2)>,
    player: TargetId,
}

impl Camp {
    fn new() -> Outcome<Self> {
        let (mut world, mut guards) = (World::new(1), Vec::new());
        for (index, kind) in (0..100u8).zip(["sentry", "trooper", "warden", "stalker"].iter().cycle()) {
            let file = format!("{}/../../presets/guards/{kind}.preset.ron", env!("CARGO_MANIFEST_DIR"));
            let preset = Preset::from_bytes(&file, &std::fs::read(&file)?)?;
            let at = Vec2::new(f32::from(index % 10), f32::from(index / 10)) * 20.0 - 90.0;
            let pose = Pose { position: at.extend(0.0).into(), forward: [1.0, 0.0, 0.0] };
            let corner = |side: f32| PatrolPoint::at((at + heading(side * 90.0) * 7.0).extend(0.0).into());
            let mut def = GuardDef::new(format!("guard {index}"), &preset, pose);
            def.body = Some(BodyDef::patrolling([0.0, 1.0, 2.0, 3.0].map(corner).to_vec()));
            guards.push((world.add_guard(def)?, at));
        }
        let mut player = TargetDef::new("player", [0.0; 3]);
        player.footsteps = Some(FootstepsDef::default());
        Ok(Self { player: world.add_target(player)?, world, guards })
    }

    fn frame(&mut self) -> Outcome<()> {
        let mut pose =
            TargetPose::at((heading(self.world.now().as_secs_f32() * 5.0) * 70.0).extend(0.0).into());
        pose.speed = 6.1;
        self.world.command_target(self.player, TargetCommand::Pose(pose))?;
        for (id, at) in &mut self.guards {
            let goal = self.world.guard(*id).and_then(|guard| guard.destination());
            let goal = goal.map_or(*at, |goal| Vec2::new(goal.place[0], goal.place[1]));
            let course = (goal != *at).then(|| (goal - *at).extend(0.0).into());
            *at = at.move_towards(goal, self.world.steer(*id, FRAME, course)?.speed * FRAME.as_secs_f32());
            let status = if *at == goal { PathStatus::Arrived } else { PathStatus::Walking };
            self.world.walked(*id, at.extend(0.0).into(), status)?;
        }
        self.world.step(FRAME, &mut OpenField);
        Ok(())
    }

    fn link(&mut self, listener: &Listener) -> Outcome<Game> {
        self.world.link(Link::new("camp").at(listener.address().to_string(), listener.token()));
        let mut joined = None;
        while joined.as_ref().and_then(Game::capture).is_none() {
            self.frame()?;
            if let Some(News::Joined(game)) = listener.poll().pop() {
                joined = Some(game);
            }
            std::thread::sleep(FRAME);
        }
        Ok(joined.ok_or("no game")?)
    }
}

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
