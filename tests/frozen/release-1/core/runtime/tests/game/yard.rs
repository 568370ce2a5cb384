//! A small game with every kind of guard, which the tests save, tape and turn on its side.

use std::time::Duration;

use glam::Vec3;
use lookout_runtime::*;

pub const SENTRY: &str = include_str!("../../../../presets/guards/sentry.preset.ron");
pub const STOCK: [(&str, &str); 5] = [
    ("sentry", SENTRY),
    ("stalker", include_str!("../../../../presets/guards/stalker.preset.ron")),
    ("trooper", include_str!("../../../../presets/guards/trooper.preset.ron")),
    ("warden", include_str!("../../../../presets/guards/warden.preset.ron")),
    ("night-watch", include_str!("../../../../presets/guards/night-watch.preset.ron")),
];
pub const TICK: Duration = Duration::from_millis(50);
pub const AHEAD: Pose = Pose { position: [0.0; 3], forward: [1.0, 0.0, 0.0] };

pub fn stock() -> Vec<Preset> {
    STOCK.iter().map(|(name, text)| Preset::from_ron(name, text).unwrap()).collect()
}

pub fn sentry(from: &str, to: &str) -> Preset {
    assert!(SENTRY.contains(from));
    Preset::from_ron("sentry", &SENTRY.replace(from, to)).unwrap()
}

pub fn layer(name: &str, changes: &str) -> Layer {
    Layer::from_ron(name, &format!("Layer(format: 1, changes: {{ {changes} }})")).unwrap()
}

pub struct OpenField;

impl Host for OpenField {
    fn line_is_clear(&mut self, _: [f32; 3], _: [f32; 3]) -> bool {
        true
    }
}

/// One guard who faces a player 10 m away.
pub fn duel(preset: &Preset) -> (World, GuardId, TargetId) {
    let mut world = World::new(1);
    let guard = world.add_guard(GuardDef::new("gate", preset, AHEAD)).unwrap();
    let player = world.add_target(TargetDef::new("player", [10.0, 0.0, 0.0])).unwrap();
    (world, guard, player)
}

pub fn wait(world: &mut World, ticks: u32) -> Vec<Event> {
    (0..ticks).flat_map(|_| world.step(TICK, &mut OpenField).to_vec()).collect()
}

/// Converts between the yard's own metres with z up, and a world's space.
#[derive(Clone, Copy)]
pub struct Axes(pub Space);

impl Axes {
    pub fn out(self, point: impl Into<Vec3>) -> [f32; 3] {
        let Vec3 { x, y, z } = point.into() * self.0.units_per_metre();
        if self.0.up() == Up::Y { [x, z, -y] } else { [x, y, z] }
    }

    pub fn back(self, [x, y, z]: [f32; 3]) -> Vec3 {
        Vec3::from(if self.0.up() == Up::Y { [x, -z, y] } else { [x, y, z] }) / self.0.units_per_metre()
    }
}

/// A wall 1.2 m high stands at x = 7.
impl Host for Axes {
    fn line_is_clear(&mut self, from: [f32; 3], to: [f32; 3]) -> bool {
        let (from, to) = (self.back(from), self.back(to));
        (from.x < 7.0) == (to.x < 7.0) || from.lerp(to, (7.0 - from.x) / (to.x - from.x)).z > 1.2
    }
}

/// Two guards of each stock kind, each pair a squad, and the player.
pub fn yard(space: Space) -> World {
    let (mut world, axes) = (World::in_space(3, space), Axes(space));
    for (row, preset) in (0_u8..).zip(stock()) {
        for (name, x, facing) in [("front", 0.37, 1.0), ("back", -4.21, -1.0)] {
            let position = axes.out([x, f32::from(row) * 1.9 - 4.3, 0.0]);
            let pose = Pose { position, forward: axes.out([facing, 0.0, 0.0]) };
            let mut def = GuardDef::new(format!("{name} {}", preset.name()), &preset, pose);
            def.squad = Some(preset.name().clone());
            world.add_guard(def).unwrap();
        }
    }
    world.add_target(TargetDef::new("player", axes.out([90.0, 0.0, 0.0]))).unwrap();
    world
}

/// What the game does before a step. It follows from the world alone, so it carries on from a save.
pub fn prepare(world: &mut World) {
    let (axes, tick) = (Axes(world.space()), world.now().as_millis() / TICK.as_millis());
    let player = world.targets().next().unwrap().id();
    let shown = Vec3::new(5.3, 0.6, 0.0);
    match tick {
        10 => world.report(Report::Noise(Noise::new("bottle", axes.out([2.2, 1.3, 0.0]), None))),
        30 => world.command_target(player, TargetCommand::Pose(TargetPose::at(axes.out(shown)))),
        50 => world.report(Report::Shot {
            by: Some(player),
            from: axes.out(shown + Vec3::Z),
            to: axes.out([-9.0, 0.2, 1.0]),
        }),
        80 => world.command_target(player, TargetCommand::Pose(TargetPose::at(axes.out([90.0, 0.0, 0.0])))),
        _ => Ok(()),
    }
    .unwrap();
    let guards: Vec<_> = world.guards().map(|guard| (guard.id(), guard.pose(), guard.intent())).collect();
    for (id, pose, intent) in guards {
        let Movement::GoTo { place, .. } = intent.movement else { continue };
        let (at, goal) = (Vec3::from(pose.position), Vec3::from(place));
        let position = at.move_towards(goal, intent.speed * TICK.as_secs_f32()).into();
        let forward = (intent.face.map_or(goal, Vec3::from) - at).into();
        world.command(id, GuardCommand::Pose(Pose { position, forward })).unwrap();
    }
}

/// The events of each tick.
pub fn play(world: &mut World, ticks: u32) -> Vec<Vec<Event>> {
    let tick = |_| {
        prepare(world);
        world.step(TICK, &mut Axes(world.space())).to_vec()
    };
    (0..ticks).map(tick).collect()
}
