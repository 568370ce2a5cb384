//! One guard, one pillar, and a player who by turns stands in the open and hides behind the pillar.

use std::{error::Error, path::PathBuf, time::Duration};

use glam::Vec2;
use lookout_runtime::{
    BodyDef, Event, EventKind, GuardDef, GuardId, Host, PathStatus, Pose, PresetWatcher, TargetCommand,
    TargetDef, TargetId, TargetPose, World,
};

const POST: Pose = Pose { position: [0.0; 3], forward: [1.0, 0.0, 0.0] };
const IN_THE_OPEN: Vec2 = Vec2::new(10.0, 0.0);
const HIDEOUT: Vec2 = Vec2::new(10.0, 12.0);
const PILLAR: Pillar = Pillar { centre: Vec2::new(8.0, 8.0), radius: 3.0 };
/// Seconds in the open, and seconds for the whole round.
const SHOWN: f32 = 8.0;
const ROUND: f32 = 24.0;

/// The whole level.
struct Pillar {
    centre: Vec2,
    radius: f32,
}

impl Host for Pillar {
    fn line_is_clear(&mut self, from: [f32; 3], to: [f32; 3]) -> bool {
        let (from, line) = (ground(from), ground(to) - ground(from));
        let along = ((self.centre - from).dot(line) / line.length_squared().max(1e-6)).clamp(0.0, 1.0);
        self.centre.distance(from + line * along) > self.radius
    }
}

fn ground([x, y, _]: [f32; 3]) -> Vec2 {
    Vec2::new(x, y)
}

pub struct Game {
    watcher: PresetWatcher,
    world: World,
    level: Pillar,
    guard: GuardId,
    player: TargetId,
}

impl Game {
    /// `folder` holds an exported preset with this `name`.
    pub fn new(folder: impl Into<PathBuf>, name: &str) -> Result<Self, Box<dyn Error>> {
        let folder = folder.into();
        let mut watcher = PresetWatcher::new(&folder)?;
        let Some(preset) = watcher.preset(name).cloned() else {
            let found: String =
                watcher.poll(Duration::ZERO).iter().map(|reload| format!("{reload}\n")).collect();
            return Err(
                format!("{found}{} has no working `{name}`; export it there", folder.display()).into()
            );
        };
        let (mut world, mut guard) = (World::new(7), GuardDef::new("gate", &preset, POST));
        guard.body = Some(BodyDef::patrolling(Vec::new()));
        let guard = world.add_guard(guard)?;
        let player = world.add_target(TargetDef::new("player", IN_THE_OPEN.extend(0.0).into()))?;
        Ok(Self { watcher, world, level: PILLAR, guard, player })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn guard(&self) -> GuardId {
        self.guard
    }

    pub fn player(&self) -> TargetId {
        self.player
    }

    /// Plays one frame, and returns what to print.
    pub fn frame(&mut self, elapsed: Duration) -> Vec<String> {
        let mut log = Vec::new();
        for reload in self.watcher.poll(elapsed) {
            reload.apply(&mut self.world);
            log.push(reload.to_string());
        }
        if let Err(error) = self.move_player().and_then(|()| self.move_guard(elapsed)) {
            log.push(error.to_string());
        }
        log.extend(self.world.step(elapsed, &mut self.level).iter().filter_map(describe));
        log.extend(self.world.take_notices().iter().map(ToString::to_string));
        log
    }

    fn move_player(&mut self) -> Result<(), lookout_runtime::Error> {
        let at = if self.world().now().as_secs_f32() % ROUND < SHOWN { IN_THE_OPEN } else { HIDEOUT };
        self.world.command_target(self.player(), TargetCommand::Pose(TargetPose::at(at.extend(0.0).into())))
    }

    /// Goes straight to the body's destination, where a real game would find a path.
    fn move_guard(&mut self, elapsed: Duration) -> Result<(), lookout_runtime::Error> {
        let Some(guard) = self.world.guard(self.guard()) else { return Ok(()) };
        let at = ground(guard.pose().position);
        let goal = guard.destination().map_or(at, |to| ground(to.place));
        let steering = self.world.steer(self.guard, elapsed, Some((goal - at).extend(0.0).into()))?;
        let at = at.move_towards(goal, steering.speed * elapsed.as_secs_f32());
        let status = if at == goal { PathStatus::Arrived } else { PathStatus::Walking };
        self.world.walked(self.guard, at.extend(0.0).into(), status)
    }
}

fn describe(event: &Event) -> Option<String> {
    match &event.kind {
        EventKind::Awareness { to, .. } => Some(format!("the player is {to:?}")),
        EventKind::State { from, to, .. } => Some(format!("the guard goes from {from} to {to}")),
        EventKind::Cue { text, .. } => Some(format!("the guard says: {text}")),
        _ => None,
    }
}
