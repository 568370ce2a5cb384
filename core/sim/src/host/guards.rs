//! Guards' bodies, which do what the runtime's intents ask.

use std::mem::{Discriminant, discriminant};

use glam::{Vec2, Vec3};
use lookout_runtime::{self as runtime, GuardCommand, GuardId, Intent, Movement, Pose, World};
use lookout_schema::Name;

use super::{Simulation, Stage, ignore_if_gone};
use crate::{
    def::GuardDef,
    geometry::{Segment, bearing, heading},
    level::Navigation,
    motion::{Patrol, Progress, Track, Walker},
};

/// A guard that has further than this to turn does so before it walks, or it would walk backwards.
const WALKS_WHILE_TURNING: f32 = 90.0;
/// A point nearer than this gives no steady direction to face.
const TOO_NEAR_TO_FACE: f32 = 0.2;

/// A guard's body. Its mind is in [`Simulation::world`].
#[derive(Clone, Debug)]
pub struct Guard {
    name: Name,
    id: GuardId,
    z: f32,
    pub(super) down: bool,
    pub(super) walker: Walker,
    /// The kind of movement that its present walk is for.
    movement_kind: Discriminant<Movement>,
    patrol: Patrol,
    pub(super) preset: Option<Name>,
    pub(super) layers: Vec<Name>,
}

impl Guard {
    /// Its name in the scenario.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Its id in the world. Once it is down, the world no longer knows it.
    pub fn id(&self) -> GuardId {
        self.id
    }

    /// Where it stands on the ground plan.
    pub fn position(&self) -> Vec2 {
        self.walker.at
    }

    /// The height of the floor under it.
    pub fn z(&self) -> f32 {
        self.z
    }

    /// In degrees, from −180 to 180.
    pub fn facing(&self) -> f32 {
        self.walker.facing
    }

    /// The corners of the way that it has still to walk.
    pub fn path(&self) -> impl Iterator<Item = Vec2> {
        self.walker.track().into_iter().flat_map(Track::corners)
    }

    /// Whether it has been taken down.
    pub fn is_down(&self) -> bool {
        self.down
    }

    /// The layers over its preset, in order.
    pub fn layers(&self) -> &[Name] {
        &self.layers
    }

    /// The scenario's guards, in its order.
    pub(super) fn all(stage: &Stage, world: &mut World) -> Vec<Self> {
        let scenario = stage.def();
        let mut ranked: Vec<_> = scenario.guards.iter().enumerate().collect();
        // A pinned guard cannot step aside, so it has the first claim to its place.
        ranked.sort_by_key(|(_, def)| (!def.pinned, &def.name));
        let spawn = |(rank, (index, def)): (usize, (usize, &GuardDef))| {
            let tuning = scenario.first_tuning(def);
            let feet = stage.level().on_floor(def.at);
            let preset = stage.preset(&tuning)?;
            let mut spawned = runtime::GuardDef::new(def.name.clone(), &preset, pose(feet, def.facing));
            (spawned.team, spawned.squad) = (def.team, def.squad.clone());
            (spawned.pinned, spawned.indoors) = (def.pinned, scenario.level.indoors);
            let guard = Self {
                name: def.name.clone(),
                id: world.add_guard(spawned).ok()?,
                z: feet.z,
                down: false,
                walker: Walker::new(def.at.into(), def.facing, rank),
                movement_kind: discriminant(&Movement::Stay),
                patrol: Patrol::default(),
                preset: Some(tuning.preset),
                layers: tuning.layers,
            };
            for (name, value) in &def.facts {
                ignore_if_gone(world.command(guard.id, GuardCommand::Variable(name.clone(), *value)));
            }
            Some((index, guard))
        };
        let mut guards: Vec<_> = ranked.into_iter().enumerate().filter_map(spawn).collect();
        guards.sort_by_key(|(index, _)| *index);
        guards.into_iter().map(|(_, guard)| guard).collect()
    }

    /// The body of a game's guard, which is down while the world does not have it.
    pub(super) fn replayed(name: &Name, id: GuardId, world: &World) -> Self {
        let pose = world.guard(id).map(|mind| mind.pose());
        let [feet, forward] =
            pose.map_or([Vec3::ZERO, Vec3::X], |it| [it.position.into(), it.forward.into()]);
        Self {
            name: name.clone(),
            id,
            z: feet.z,
            down: pose.is_none(),
            walker: Walker::new(feet.truncate(), bearing(forward.truncate()), 0),
            movement_kind: discriminant(&Movement::Stay),
            patrol: Patrol::default(),
            preset: None,
            layers: Vec::new(),
        }
    }

    pub(super) fn feet(&self) -> Vec3 {
        self.walker.at.extend(self.z)
    }

    fn plan(&mut self, def: &GuardDef, intent: Intent, navigation: &Navigation) {
        let kind = discriminant(&intent.movement);
        if kind != self.movement_kind {
            if self.movement_kind == discriminant(&Movement::Patrol) {
                self.patrol.leave(self.walker.at);
            }
            self.movement_kind = kind;
            self.walker.stop();
        }
        let goal = match intent.movement {
            Movement::GoTo { place, .. } => Vec3::from(place).truncate(),
            Movement::Patrol => self.patrol.point(def).unwrap_or(def.at.into()),
            _ => return self.walker.stand(),
        };
        self.walker.head_for(goal, intent.speed, navigation);
    }

    /// Turns as the intent asks, and says whether it is ready to walk.
    fn turn(&mut self, def: &GuardDef, intent: Intent, seconds: f32) -> bool {
        let most = intent.turn_rate * seconds;
        if let Some(point) = intent.face {
            let toward = Vec3::from(point).truncate() - self.walker.at;
            return toward.length() <= TOO_NEAR_TO_FACE
                || self.walker.turn_to(toward, most) <= WALKS_WHILE_TURNING;
        }
        match (intent.movement, self.walker.course()) {
            (Movement::Patrol | Movement::GoTo { .. }, Some(course)) => {
                return self.walker.turn_to(course, most) <= WALKS_WHILE_TURNING;
            }
            (Movement::Patrol, None) => {
                if let Some(facing) = self.resting_facing(def).filter(|&facing| facing != self.walker.facing)
                {
                    self.walker.turn_to(heading(facing), most);
                }
            }
            _ => {}
        }
        true
    }

    /// Where it looks while it stands at its post or at a stop.
    fn resting_facing(&self, def: &GuardDef) -> Option<f32> {
        self.patrol.stop(def).and_then(|stop| stop.facing).or((def.patrol.len() < 2).then_some(def.facing))
    }

    /// What the runtime should hear of this tick's walking.
    fn outcome(&mut self, def: &GuardDef, intent: Intent, seconds: f32) -> Option<GuardCommand> {
        match (intent.movement, self.walker.progress()) {
            (Movement::GoTo { place, within }, _) if self.feet().distance(place.into()) <= within => {
                Some(GuardCommand::Arrived)
            }
            (Movement::GoTo { .. }, Progress::Arrived) => Some(GuardCommand::Arrived),
            (Movement::GoTo { .. }, Progress::Unreachable) => Some(GuardCommand::Unreachable),
            (Movement::Patrol, Progress::Arrived | Progress::Unreachable) if !def.patrol.is_empty() => {
                let home = pose(self.feet(), self.resting_facing(def).unwrap_or(self.walker.facing));
                self.patrol.wait(def, seconds);
                Some(GuardCommand::Home(home))
            }
            // Home moves along the route, so that a disturbed guard goes on from where it left off.
            (Movement::Patrol, _) if !def.patrol.is_empty() => self
                .patrol
                .walk(self.walker.at)
                .then(|| GuardCommand::Home(pose(self.feet(), self.walker.facing))),
            _ => None,
        }
    }
}

fn pose(feet: Vec3, facing: f32) -> Pose {
    Pose { position: feet.into(), forward: heading(facing).extend(0.0).into() }
}

impl Simulation {
    pub(super) fn move_guards(&mut self, stage: &Stage, seconds: f32) {
        let Self { guards, world, crowd, navigation, doors, .. } = self;
        let defs = &stage.def().guards;
        let intent = |world: &World, guard: &Guard| world.guard(guard.id).map(|mind| mind.intent());
        for (guard, def) in guards.iter_mut().zip(defs).filter(|(_, def)| !def.pinned) {
            if let Some(intent) = intent(world, guard) {
                if intent.movement == Movement::Patrol && def.patrol.is_empty() {
                    guard.walker.reclaim_goal(crowd);
                }
                guard.plan(def, intent, navigation);
            }
        }
        crowd.gather(guards.iter().filter(|guard| !guard.down).map(|guard| guard.walker.agent()));
        let is_free = |from, to| navigation.fits(from, to) && doors.allow(Segment::new(from, to));
        for (guard, def) in guards.iter_mut().zip(defs).filter(|(_, def)| !def.pinned) {
            let Some(intent) = intent(world, guard) else { continue };
            let before = (guard.walker.at, guard.walker.facing);
            guard.walker.make_room(crowd, navigation);
            if guard.turn(def, intent, seconds) {
                guard.walker.stride(seconds, crowd, navigation, is_free);
            }
            if before.0 != guard.walker.at {
                guard.z = stage.level().floor_at(guard.walker.at);
            }
            if before != (guard.walker.at, guard.walker.facing) {
                ignore_if_gone(
                    world.command(guard.id, GuardCommand::Pose(pose(guard.feet(), guard.walker.facing))),
                );
            }
            if let Some(outcome) = guard.outcome(def, intent, seconds) {
                ignore_if_gone(world.command(guard.id, outcome));
            }
        }
    }
}
