//! A game of 100 guards with bodies, for the benchmarks of both sides of the link.

use std::time::Duration;

use glam::Vec2;
use lookout_runtime::{
    BodyDef, FootstepsDef, GuardDef, GuardId, Host, PathStatus, PatrolPoint, Pose, Preset, TargetCommand,
    TargetDef, TargetId, TargetPose, World,
    link::{Game, Link, Listener, News},
};
use lookout_sim::heading;

pub type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

pub const RATE: u32 = 60;
pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / RATE as u64);

struct OpenField;

impl Host for OpenField {
    fn line_is_clear(&mut self, _: [f32; 3], _: [f32; 3]) -> bool {
        true
    }
}

/// Ten rows of ten patrols, 20 m apart, and a player who runs round among them and is chased all the time.
#[derive(Clone)]
pub struct Camp {
    pub world: World,
    guards: Vec<(GuardId, Vec2)>,
    player: TargetId,
}

impl Camp {
    pub fn new() -> Outcome<Self> {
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

    pub fn frame(&mut self) -> Outcome<()> {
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

    pub fn link(&mut self, listener: &Listener) -> Outcome<Game> {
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
