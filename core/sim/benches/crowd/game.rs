//! Lookout's side: stock sentries in a whole step, with the preview's level answering their rays.

use lookout_runtime::{
    GuardDef, Host, Pose, Preset, TargetCommand, TargetDef, TargetId, TargetPose, World, def::BodyPoints,
};
use lookout_sim::{
    Fixtures, Level,
    def::{LevelDef, WallDef},
};

use crate::{
    Outcome,
    workload::{HALF_ANGLE, RANGE, TICK, Wall, Workload},
};

pub struct Walls(Level, Fixtures);

impl Walls {
    pub fn new(load: &Workload) -> Self {
        let wall = |wall: &Wall| {
            let mut def = WallDef::new(wall.ends.map(Into::into).to_vec());
            def.height = Some(wall.height);
            def
        };
        let mut def = LevelDef::default();
        def.walls = load.walls.iter().map(wall).collect();
        Self(Level::new(&def), Fixtures::new(&def))
    }
}

impl Host for Walls {
    fn line_is_clear(&mut self, from: [f32; 3], to: [f32; 3]) -> bool {
        self.0.is_clear(&self.1, from.into(), to.into())
    }
}

pub struct Game {
    world: World,
    targets: Vec<TargetId>,
}

pub fn stock(name: &str) -> Outcome<Preset> {
    let file = format!("{}/../../presets/guards/{name}.preset.ron", env!("CARGO_MANIFEST_DIR"));
    Ok(Preset::from_bytes(&file, &std::fs::read(&file)?)?)
}

/// The stock sentry, with the peer's sight and room to remember all that it sees.
fn sentry(interval: f32) -> Outcome<Preset> {
    let mut def = stock("sentry")?.def().clone();
    (def.sight.range, def.sight.keep_range, def.sight.half_angle) = (RANGE, RANGE, HALF_ANGLE);
    (def.sight.later_sightings, def.proximity.range) = (BodyPoints::Middle, 0.0);
    (def.meter.interval, def.memory.capacity) = (interval, 64);
    Ok(Preset::new("sentry", def).map_err(|problems| format!("{problems:?}"))?)
}

impl Game {
    /// With an `interval` of 0, every guard is evaluated in every tick.
    pub fn new(load: &Workload, interval: f32) -> Outcome<Self> {
        let (mut world, preset) = (World::new(1), sentry(interval)?);
        for (index, guard) in load.guards.iter().enumerate() {
            let pose =
                Pose { position: guard.at.extend(0.0).into(), forward: guard.facing.extend(0.0).into() };
            world.add_guard(GuardDef::new(format!("guard {index}"), &preset, pose))?;
        }
        let targets =
            load.targets.iter().map(|it| world.add_target(TargetDef::new("thief", it.at.extend(0.0).into())));
        Ok(Self { targets: targets.collect::<Result<_, _>>()?, world })
    }

    pub fn step(&mut self, load: &Workload, walls: &mut Walls) -> Outcome<()> {
        for (&id, target) in self.targets.iter().zip(&load.targets) {
            self.world
                .command_target(id, TargetCommand::Pose(TargetPose::at(target.at.extend(0.0).into())))?;
        }
        self.world.step(TICK, walls);
        Ok(())
    }

    /// Each guard and target, by index, that are in contact.
    pub fn in_view(&self) -> impl Iterator<Item = (usize, usize)> {
        self.world.guards().enumerate().flat_map(move |(index, guard)| {
            let seen = guard.memories().filter(|it| it.in_contact).filter_map(|it| it.source.target());
            seen.filter_map(move |id| Some((index, self.targets.binary_search(&id).ok()?)))
        })
    }

    pub fn records(&self) -> usize {
        self.world.guards().map(|guard| guard.memories().count()).sum()
    }
}
