//! One guard, one pillar, and a player who by turns stands in the open and hides behind the pillar.

use std::{error::Error, path::PathBuf, time::Duration};

use glam::Vec2;
use lookout_runtime::{
    Event, EventKind, GuardCommand, GuardDef, GuardId, Host, Movement, Pose, PresetWatcher, TargetCommand,
    TargetDef, TargetId, TargetPose, World,
};

const POST: Vec2 = Vec2::ZERO;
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

/// The guard's body, which is the game's to move.
struct Body {
    at: Vec2,
    facing: Vec2,
}

impl Body {
    fn pose(&self) -> Pose {
        Pose { position: self.at.extend(0.0).into(), forward: self.facing.extend(0.0).into() }
    }
}

pub struct Game {
    watcher: PresetWatcher,
    world: World,
    level: Pillar,
    body: Body,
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
        let (mut world, body) = (World::new(7), Body { at: POST, facing: Vec2::X });
        let guard = world.add_guard(GuardDef::new("gate", &preset, body.pose()))?;
        let player = world.add_target(TargetDef::new("player", IN_THE_OPEN.extend(0.0).into()))?;
        Ok(Self { watcher, world, level: PILLAR, body, guard, player })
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
        if let Err(error) = self.move_player().and_then(|()| self.move_guard(elapsed.as_secs_f32())) {
            log.push(error.to_string());
        }
        log.extend(self.world.step(elapsed, &mut self.level).iter().filter_map(describe));
        log
    }

    fn move_player(&mut self) -> Result<(), lookout_runtime::Error> {
        let at = if self.world().now().as_secs_f32() % ROUND < SHOWN { IN_THE_OPEN } else { HIDEOUT };
        self.world.command_target(self.player(), TargetCommand::Pose(TargetPose::at(at.extend(0.0).into())))
    }

    /// Follows the guard's intent in a straight line, where a real game would find a path.
    fn move_guard(&mut self, seconds: f32) -> Result<(), lookout_runtime::Error> {
        let Some(intent) = self.world.guard(self.guard()).map(|guard| guard.intent()) else { return Ok(()) };
        let (before, body) = (self.body.at, &mut self.body);
        match intent.movement {
            Movement::GoTo { place, within } if body.at.distance(ground(place)) <= within => {
                self.world.command(self.guard, GuardCommand::Arrived)?;
            }
            Movement::GoTo { place, .. } => {
                body.at = body.at.move_towards(ground(place), intent.speed * seconds)
            }
            Movement::Patrol => {
                body.at = body.at.move_towards(POST, intent.speed * seconds);
                body.facing = Vec2::X;
            }
            _ => {}
        }
        let look = intent.face.map_or(body.at - before, |point| ground(point) - body.at);
        body.facing = look.try_normalize().unwrap_or(body.facing);
        self.world.command(self.guard, GuardCommand::Pose(body.pose()))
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
