//! What a game really has: a hundred moving guards of five kinds, and four players, at the default interval.

use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};
use lookout_runtime::{
    Answer, Awareness, GuardCommand, GuardDef, GuardId, Movement, Noise, Pose, Report, TargetCommand,
    TargetDef, TargetId, TargetPose, World,
};

use crate::{
    Outcome,
    game::{Walls, stock},
    peer::{Cone, Peer},
    workload::{Actor, TICK, Workload},
};

const KINDS: [&str; 5] = ["sentry", "stalker", "trooper", "warden", "night-watch"];
const GUARDS: usize = 100;
const SQUAD: usize = 4;
const PLAYERS: usize = 4;
/// In metres.
const SIDE: f32 = 200.0;
const FRAMES: usize = 3600;
/// The frames between two looks of a guard, and between two footsteps of a player.
const INTERVAL: usize = 6;
const STRIDE: usize = 30;

struct Game {
    world: World,
    guards: Vec<GuardId>,
    players: Vec<TargetId>,
    answers: Vec<Answer>,
    /// What each guard's body has to tell in the next frame.
    arrived: Vec<GuardId>,
    moves: Vec<(Movement, f32, Option<[f32; 3]>)>,
}

fn pose(actor: &Actor) -> Pose {
    Pose { position: actor.at.extend(0.0).into(), forward: actor.facing.extend(0.0).into() }
}

impl Game {
    /// One frame's calls. It gives the time spent in Lookout, and that spent on the game's answers.
    fn frame(&mut self, load: &Workload, walls: &mut Walls, has_footsteps: bool) -> Outcome<[Duration; 2]> {
        let start = Instant::now();
        for (&id, guard) in self.guards.iter().zip(&load.guards) {
            self.world.command(id, GuardCommand::Pose(pose(guard)))?;
        }
        for id in self.arrived.drain(..) {
            self.world.command(id, GuardCommand::Arrived)?;
        }
        for (&id, player) in self.players.iter().zip(&load.targets) {
            let feet = player.at.extend(0.0).into();
            self.world.command_target(id, TargetCommand::Pose(TargetPose::at(feet)))?;
            if has_footsteps {
                self.world.report(Report::Noise(Noise::new("walk", feet, Some(id))))?;
            }
        }
        let queries = self.world.begin_step(TICK);
        let asked = Instant::now();
        self.answers.clear();
        self.answers.extend(queries.iter().map(|query| query.ask(walls)));
        let answering = asked.elapsed();
        self.world.finish_step(&self.answers);
        self.moves.clear();
        self.moves
            .extend(self.world.guards().map(|it| it.intent()).map(|it| (it.movement, it.speed, it.face)));
        Ok([start.elapsed() - answering, answering])
    }

    /// The game's own work, which is not timed. Guards pass through walls, and a patrol goes straight on.
    fn walk(&mut self, load: &mut Workload) {
        for ((guard, &id), &(movement, speed, face)) in
            load.guards.iter_mut().zip(&self.guards).zip(&self.moves)
        {
            let (from, stride) = (guard.at, speed * TICK.as_secs_f32());
            let toward = |place: [f32; 3]| Vec3::from(place).truncate() - from;
            match movement {
                Movement::Patrol => guard.wander(stride, load.side),
                Movement::GoTo { place, within } if toward(place).length() <= within.max(stride) => {
                    self.arrived.push(id)
                }
                Movement::GoTo { place, .. } => {
                    guard.facing = toward(place).normalize();
                    guard.at += guard.facing * stride;
                }
                _ => {}
            }
            guard.facing = face.map(toward).and_then(Vec2::try_normalize).unwrap_or(guard.facing);
        }
        load.walk();
    }
}

/// The mean microseconds of a frame: Lookout's, the game's answers' and the peer's. Then the share of guards alert.
fn minute() -> Outcome<[f64; 4]> {
    let mut load = Workload::in_square(GUARDS, PLAYERS, SIDE);
    let (mut walls, mut world) = (Walls::new(&load), World::new(1));
    let presets = KINDS.map(stock).into_iter().collect::<Outcome<Vec<_>>>()?;
    let (mut guards, mut cones) = (Vec::new(), Vec::new());
    for (index, guard) in load.guards.iter().enumerate() {
        let preset = &presets[index / SQUAD % presets.len()];
        let mut def = GuardDef::new(format!("guard {index}"), preset, pose(guard));
        def.squad = Some(format!("squad {}", index / SQUAD).into());
        guards.push(world.add_guard(def)?);
        cones.push(Cone::new(preset.def().sight.range, preset.def().sight.half_angle));
    }
    let players =
        load.targets.iter().map(|it| world.add_target(TargetDef::new("player", it.at.extend(0.0).into())));
    let players = players.collect::<Result<_, _>>()?;
    let mut game =
        Game { world, guards, players, answers: Vec::new(), arrived: Vec::new(), moves: Vec::new() };
    let (mut peer, mut totals) = (Peer::new(&load, cones), [0.0; 4]);
    // The peer has a level of its own, so that neither side warms the cache for the other.
    let mut peers_walls = Walls::new(&load);
    for frame in 0..FRAMES {
        let [ours, answers] = game.frame(&load, &mut walls, frame % STRIDE == 0)?;
        let start = Instant::now();
        peer.step(&load, &mut peers_walls, (frame % INTERVAL..GUARDS).step_by(INTERVAL));
        let [ours, answers, theirs] = [ours, answers, start.elapsed()].map(|it| it.as_secs_f64() * 1e6);
        let alert = game.world.guards().filter(|guard| guard.highest() > Awareness::Unknown).count();
        for (total, part) in totals.iter_mut().zip([ours, answers, theirs, alert as f64 / GUARDS as f64]) {
            *total += part / FRAMES as f64;
        }
        game.walk(&mut load);
    }
    Ok(totals)
}

pub fn run() -> Outcome<()> {
    let minutes = (0..7).map(|_| minute()).collect::<Outcome<Vec<_>>>()?;
    let [ours, answers, peer, alert] =
        [0, 1, 2, 3].map(|part| crate::median(minutes.iter().map(|it| it[part]).collect()));
    println!(
        "{GUARDS} moving guards, {PLAYERS} players: {ours:.1} µs a frame, {:.1} with the game's rays; the peer {peer:.2} µs, {:.0} times",
        ours + answers,
        (ours + answers) / peer
    );
    println!("  {:.0}% of the guards are alert on average", 100.0 * alert);
    Ok(())
}
