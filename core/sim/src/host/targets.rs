//! Everything that guards can notice.

use glam::{Vec2, Vec3};
use lookout_runtime::{
    self as runtime, PlaceId, Stance, TargetCommand, TargetId, TargetPose, TargetView, World,
};
use lookout_schema::Name;

use super::{Simulation, Stage, ignore_if_gone};
use crate::def::Bodies;

/// What sort of thing a [`Target`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TargetKind {
    /// One of the scenario's targets.
    Intruder,
    /// One of its lures.
    Lure,
    /// A guard that was taken down. It is tagged `body`.
    Body,
    /// A door that started closed and was left open. It is tagged `open door`.
    Door,
    /// A lamp that is out. It is tagged `unlit lamp`.
    Lamp,
    /// Something to notice in a capture from a game.
    Thing,
}

/// Something that guards can notice.
#[derive(Clone, Debug)]
pub struct Target {
    name: Name,
    id: TargetId,
    kind: TargetKind,
    pose: TargetPose,
    present: bool,
}

impl Target {
    /// Its name in the scenario. The body of the guard `gate` is `gate's body`.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Its id in the world.
    pub fn id(&self) -> TargetId {
        self.id
    }

    /// What sort of thing it is.
    pub fn kind(&self) -> TargetKind {
        self.kind
    }

    /// Where it is on the ground plan.
    pub fn position(&self) -> Vec2 {
        self.feet().truncate()
    }

    /// The height of the floor under it.
    pub fn z(&self) -> f32 {
        self.feet().z
    }

    /// How it holds itself.
    pub fn stance(&self) -> Stance {
        self.pose.stance
    }

    /// In metres a second.
    pub fn speed(&self) -> f32 {
        self.pose.speed
    }

    /// Whether it is still in the level.
    pub fn is_present(&self) -> bool {
        self.present
    }

    pub(super) fn feet(&self) -> Vec3 {
        self.pose.position.into()
    }

    /// The scenario's targets and then its lures, in its order.
    pub(super) fn all(stage: &Stage, world: &mut World) -> Vec<Self> {
        let (scenario, level) = (stage.def(), stage.level());
        let intruders = scenario.targets.iter().map(|def| {
            let mut target = describe(&def.name, level.on_floor(def.at), def.stance, &scenario.bodies);
            (target.team, target.tags) = (def.team, def.tags.clone());
            (target.large, target.registered) = (def.large, def.registered);
            target.facts = def.facts.iter().map(|(name, value)| (name.clone(), *value)).collect();
            (target, TargetKind::Intruder)
        });
        let lures = scenario.lures.iter().map(|def| {
            let mut lure = describe(&def.name, level.on_floor(def.at), Stance::Stand, &scenario.bodies);
            (lure.team, lure.tags) = (def.team, def.tags.clone());
            (lure, TargetKind::Lure)
        });
        let mut by_name: Vec<_> = intruders.chain(lures).enumerate().collect();
        by_name.sort_by_key(|(_, (def, _))| def.name.clone());
        let spawn = |(index, (def, kind))| Some((index, Self::spawn(def, kind, world)?));
        let mut targets: Vec<_> = by_name.into_iter().filter_map(spawn).collect();
        targets.sort_by_key(|(index, _)| *index);
        targets.into_iter().map(|(_, target)| target).collect()
    }

    /// A game's target, which is present while the world has it.
    pub(super) fn replayed(name: &Name, id: TargetId, world: &World) -> Self {
        let view = world.target(id);
        Self {
            name: name.clone(),
            id,
            kind: if view.is_some_and(|it| it.is_thing()) { TargetKind::Thing } else { TargetKind::Intruder },
            pose: view.map_or(TargetPose::at([0.0; 3]), |it| it.pose()),
            present: view.is_some(),
        }
    }

    fn spawn(def: runtime::TargetDef, kind: TargetKind, world: &mut World) -> Option<Self> {
        Some(Self {
            name: def.name.clone(),
            pose: def.pose,
            kind,
            present: true,
            id: world.add_target(def).ok()?,
        })
    }
}

pub(crate) fn pose(feet: Vec3, stance: Stance, speed: f32, bodies: &Bodies) -> TargetPose {
    let mut pose = TargetPose::at(feet.into());
    (pose.stance, pose.height, pose.speed) = (stance, Some(bodies.height(stance)), speed);
    pose
}

fn describe(name: &Name, feet: Vec3, stance: Stance, bodies: &Bodies) -> runtime::TargetDef {
    let mut def = runtime::TargetDef::new(name.clone(), feet.into());
    def.pose = pose(feet, stance, 0.0, bodies);
    def
}

impl Simulation {
    pub(super) fn add_body(&mut self, guard: &Name, feet: Vec3, tags: &[Name]) {
        let mut def = runtime::TargetDef::body(guard, feet.into());
        def.pose = pose(feet, def.pose.stance, 0.0, &self.stage.def().bodies);
        def.tags.extend_from_slice(tags);
        self.targets.extend(Target::spawn(def, TargetKind::Body, &mut self.world));
    }

    fn thing_of(&self, place: PlaceId) -> Option<TargetView<'_>> {
        self.world.targets().find(|thing| thing.disturbance() == Some(place))
    }

    /// Lists the thing that the world made for a disturbance.
    pub(super) fn show_thing_of(&mut self, place: PlaceId, kind: TargetKind) {
        let thing = self.thing_of(place).map(|it| Target {
            name: it.name().clone(),
            id: it.id(),
            kind,
            pose: it.pose(),
            present: true,
        });
        self.targets.extend(thing);
    }

    pub(super) fn hide_thing_of(&mut self, place: PlaceId) {
        let id = self.thing_of(place).map(|thing| thing.id());
        if let Some(thing) = self.targets.iter_mut().find(|target| Some(target.id) == id) {
            thing.present = false;
        }
    }

    /// The index of the one with this name that is still in the level.
    pub(super) fn find_target(&self, name: &Name) -> Option<usize> {
        self.targets.iter().position(|target| target.present && target.name == *name)
    }

    pub(super) fn place_target(&mut self, index: usize, pose: TargetPose) {
        let target = &mut self.targets[index];
        if std::mem::replace(&mut target.pose, pose) != pose {
            ignore_if_gone(self.world.command_target(target.id, TargetCommand::Pose(pose)));
        }
    }

    pub(super) fn command_target(&mut self, name: &Name, command: TargetCommand) {
        if let Some(index) = self.find_target(name) {
            ignore_if_gone(self.world.command_target(self.targets[index].id, command));
        }
    }

    pub(super) fn remove_target(&mut self, name: &Name) {
        if let Some(index) = self.find_target(name) {
            self.targets[index].present = false;
            ignore_if_gone(self.world.remove_target(self.targets[index].id));
        }
    }
}

pub(crate) fn body_name(guard: &Name) -> Name {
    runtime::TargetDef::body(guard, [0.0; 3]).name
}
