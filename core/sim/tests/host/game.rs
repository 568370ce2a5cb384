//! A small game that shares no code with the preview: in centimetres with y up, on a floor 3 m high, with uneven frames.

use std::time::Duration;

use glam::Vec2;
use lookout_runtime::{
    Awareness, BodyDef, Capture, EventKind, FootstepsDef, GuardCommand, GuardDef, GuardId, Host, Movement,
    OutlinePiece, PathStatus, PatrolPoint, Pose, Preset, Space, Stance, TargetCommand, TargetDef, TargetId,
    TargetPose, Up, World,
};
use lookout_sim::{Recording, heading};

const FLOOR: f32 = 300.0;

/// From metres on the plan.
pub fn point(at: Vec2) -> [f32; 3] {
    [at.x * 100.0, FLOOR, -at.y * 100.0]
}

fn direction(way: Vec2) -> [f32; 3] {
    [way.x, 0.0, -way.y]
}

fn plan([x, _, z]: [f32; 3]) -> Vec2 {
    Vec2::new(x, -z) / 100.0
}

pub fn stock(kind: &str) -> Preset {
    let file = format!("{}/../../presets/guards/{kind}.preset.ron", env!("CARGO_MANIFEST_DIR"));
    Preset::from_bytes(&file, &std::fs::read(&file).expect("a stock file")).expect("a preset")
}

/// How the game moves a guard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Legs {
    /// It never does.
    None,
    /// By its own rules, at this share of the speed that the guard asks for.
    Own(f32),
    /// By the runtime's body.
    Body,
}

struct Guard {
    id: GuardId,
    legs: Legs,
    at: Vec2,
    facing: Vec2,
    /// Each with the seconds to wait there.
    round: Vec<(Vec2, f32)>,
    passed: usize,
    waited: f32,
}

/// A name, two ends and a height.
type Wall = (&'static str, [(f32, f32); 2], Option<f32>);

/// Each is a name, two ends and a height in metres.
#[derive(Default)]
struct Walls(Vec<(&'static str, [Vec2; 2], Option<f32>)>);

impl Host for Walls {
    fn line_is_clear(&mut self, from: [f32; 3], to: [f32; 3]) -> bool {
        let (start, ray) = (plan(from), plan(to) - plan(from));
        !self.0.iter().any(|(_, [a, b], height)| {
            let [along_ray, along_wall] =
                [*b - *a, ray].map(|it| (*a - start).perp_dot(it) / ray.perp_dot(*b - *a));
            let above_floor = (from[1] + (to[1] - from[1]) * along_ray - FLOOR) / 100.0;
            [along_ray, along_wall].iter().all(|it| (0.0..=1.0).contains(it))
                && height.is_none_or(|it| above_floor < it)
        })
    }
}

pub struct Game {
    pub world: World,
    pub player: TargetId,
    pub stance: Stance,
    /// When a guard detected the player, on the game's clock.
    pub detections: Vec<f64>,
    /// Where the player was after each frame.
    pub trail: Vec<(f64, Vec2)>,
    at: Vec2,
    guards: Vec<Guard>,
    walls: Walls,
}

impl Game {
    pub fn new(at: Vec2) -> Self {
        let mut world = World::in_space(5, Space::new(Up::Y, 100.0).expect("a valid space"));
        world.start_tape(Duration::MAX);
        let mut player = TargetDef::new("player", point(at));
        player.footsteps = Some(FootstepsDef::default());
        let player = world.add_target(player).expect("a valid target");
        let (detections, trail, guards, walls) = Default::default();
        Self { world, player, stance: Stance::Stand, detections, trail, at, guards, walls }
    }

    pub fn set_walls(&mut self, walls: &[Wall]) {
        self.walls.0 =
            walls.iter().map(|(name, ends, height)| (*name, ends.map(Vec2::from), *height)).collect();
        let pieces = self.walls.0.iter().map(|(name, ends, height)| {
            let mut piece = OutlinePiece::new(*name, ends.map(point).to_vec());
            piece.height = height.map(|metres| metres * 100.0);
            piece
        });
        self.world.set_outline(pieces.collect()).expect("a valid outline");
    }

    pub fn add_guard(
        &mut self,
        name: &str,
        at: Vec2,
        facing: f32,
        legs: Legs,
        round: &[(Vec2, f32)],
    ) -> GuardId {
        let facing = heading(facing);
        let mut def =
            GuardDef::new(name, &stock("sentry"), Pose { position: point(at), forward: direction(facing) });
        let stop = |&(at, wait): &(Vec2, f32)| {
            let mut stop = PatrolPoint::at(point(at));
            stop.wait = wait;
            stop
        };
        def.body = (legs == Legs::Body).then(|| BodyDef::patrolling(round.iter().map(stop).collect()));
        let id = self.world.add_guard(def).expect("a valid guard");
        self.guards.push(Guard { id, legs, at, facing, round: round.to_vec(), passed: 0, waited: 0.0 });
        id
    }

    pub fn now(&self) -> f64 {
        self.world.now().as_secs_f64()
    }

    /// `velocity` is given the game's clock.
    pub fn play(&mut self, seconds: f64, velocity: impl Fn(f32) -> Vec2) {
        let until = self.now() + seconds;
        while self.now() < until {
            let elapsed = Duration::from_millis([28, 39, 33][self.trail.len() % 3]);
            let velocity = velocity(self.now() as f32);
            self.at += velocity * elapsed.as_secs_f32();
            let mut pose = TargetPose::at(point(self.at));
            (pose.stance, pose.speed) = (self.stance, velocity.length() * 100.0);
            self.world.command_target(self.player, TargetCommand::Pose(pose)).expect("a valid pose");
            self.guards.iter_mut().for_each(|guard| _ = guard.walk(&mut self.world, elapsed));
            let events = self.world.step(elapsed, &mut self.walls);
            if events.iter().any(|it| matches!(it.kind, EventKind::Awareness { to: Awareness::Detected, .. }))
            {
                self.detections.push(self.now());
            }
            self.trail.push((self.now(), self.at));
        }
    }

    pub fn wait(&mut self, seconds: f64) {
        self.play(seconds, |_| Vec2::ZERO);
    }

    pub fn teleport(&mut self, to: (f32, f32)) {
        self.at = to.into();
    }

    pub fn capture(&self) -> Capture {
        Capture::open(&self.world.capture().expect("a capture")).expect("a valid capture")
    }

    pub fn recording(&self) -> Recording {
        Recording::of_capture(self.capture()).expect("some steps")
    }
}

impl Guard {
    fn walk(&mut self, world: &mut World, elapsed: Duration) -> Option<()> {
        let (mind, seconds) = (world.guard(self.id)?, elapsed.as_secs_f32());
        match self.legs {
            Legs::None => {}
            Legs::Body => {
                let goal = mind.destination().map_or(self.at, |it| plan(it.place));
                let course = (goal - self.at).try_normalize().filter(|_| goal.distance(self.at) > 0.01);
                let steering = world.steer(self.id, elapsed, course.map(direction)).ok()?;
                self.at = self.at.move_towards(goal, steering.speed / 100.0 * seconds);
                let status =
                    if self.at.distance(goal) <= 0.01 { PathStatus::Arrived } else { PathStatus::Walking };
                world.walked(self.id, point(self.at), status).ok()?;
            }
            Legs::Own(share) => {
                let (intent, stop) = (mind.intent(), self.round.get(self.passed % self.round.len().max(1)));
                let (goal, within) = match intent.movement {
                    Movement::GoTo { place, within } => (plan(place), within / 100.0),
                    Movement::Patrol => (stop.map_or(self.at, |stop| stop.0), 0.01),
                    _ => (self.at, 0.0),
                };
                if self.at.distance(goal) > within {
                    self.facing = (goal - self.at).normalize();
                    self.at = self.at.move_towards(goal, share * intent.speed / 100.0 * seconds);
                } else if intent.movement != Movement::Patrol {
                    world.command(self.id, GuardCommand::Arrived).ok()?;
                } else if stop.is_some_and(|stop| self.waited >= stop.1) {
                    (self.passed, self.waited) = (self.passed + 1, 0.0);
                } else {
                    self.waited += seconds;
                }
                let pose = Pose { position: point(self.at), forward: direction(self.facing) };
                world.command(self.id, GuardCommand::Pose(pose)).ok()?;
            }
        }
        Some(())
    }
}
