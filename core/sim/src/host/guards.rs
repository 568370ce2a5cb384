//! Finds paths for the guards' bodies, and walks them. Where to go and how to turn is the runtime's to say.

use std::{
    mem::{Discriminant, discriminant},
    time::Duration,
};

use glam::{Vec2, Vec3};
use lookout_runtime::{
    GuardId, GuardView, Movement, PathStatus, World,
    def::{LayoutDef, LayoutPost},
};
use lookout_schema::Name;

use super::{Simulation, Stage, ignore_if_gone};
use crate::{
    def::Tuning,
    geometry::{Segment, bearing, wrapped},
    level::Navigation,
    motion::{Progress, Track, Walker},
};

/// A guard's body. Its mind is in [`Simulation::world`].
#[derive(Clone, Debug)]
pub struct Guard {
    name: Name,
    id: GuardId,
    z: f32,
    facing: f32,
    pub(super) down: bool,
    pub(super) walker: Walker,
    /// The kind of movement that its present walk is for.
    movement_kind: Discriminant<Movement>,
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
        self.facing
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
    pub(super) fn all(stage: &Stage, layout: &LayoutDef, world: &mut World) -> Vec<Self> {
        let mut ranked: Vec<_> = layout.posts.iter().enumerate().collect();
        // A pinned guard cannot step aside, so it has the first claim to its place.
        ranked.sort_by_key(|(_, post)| (!post.pinned, &post.name));
        let spawn = |(rank, (index, post)): (usize, (usize, &LayoutPost))| {
            let tuning = Tuning { preset: post.preset.clone(), layers: post.layers.clone() };
            let id = world.add_post(&post.in_space(layout.indoors, world.space()), &stage.preset(&tuning)?);
            let guard = Self {
                name: post.name.clone(),
                id: id.ok()?,
                z: post.floor,
                facing: wrapped(post.facing),
                down: false,
                walker: Walker::new(post.at.into(), rank),
                movement_kind: discriminant(&Movement::Stay),
                preset: Some(tuning.preset),
                layers: tuning.layers,
            };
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
            facing: bearing(forward.truncate()),
            walker: Walker::new(feet.truncate(), 0),
            movement_kind: discriminant(&Movement::Stay),
            preset: None,
            layers: Vec::new(),
        }
    }

    pub(super) fn feet(&self) -> Vec3 {
        self.walker.at.extend(self.z)
    }

    fn plan(&mut self, mind: GuardView, navigation: &Navigation) {
        let kind = discriminant(&mind.intent().movement);
        if std::mem::replace(&mut self.movement_kind, kind) != kind {
            self.walker.stop();
        }
        match mind.destination() {
            Some(to) => self.walker.head_for(Vec3::from(to.place).truncate(), to.speed, navigation),
            None => self.walker.stand(),
        }
    }

    /// Has its body turn, and says whether it is ready to walk.
    fn steer(&mut self, world: &mut World, elapsed: Duration) -> Option<bool> {
        let before = world.guard(self.id)?.pose().forward;
        let course = self.walker.course().map(|course| course.extend(0.0).into());
        let steering = world.steer(self.id, elapsed, course).ok()?;
        if steering.forward != before {
            self.facing = bearing(Vec3::from(steering.forward).truncate());
        }
        Some(!steering.pivoting)
    }

    fn path_status(&self) -> PathStatus {
        match self.walker.progress() {
            Progress::Walking => PathStatus::Walking,
            Progress::Arrived => PathStatus::Arrived,
            Progress::Unreachable => PathStatus::Unreachable,
        }
    }
}

impl Simulation {
    pub(super) fn move_guards(&mut self, stage: &Stage, elapsed: Duration) {
        let Self { guards, world, crowd, guard_navigation: navigation, doors, .. } = self;
        let (defs, seconds) = (&stage.def().guards, elapsed.as_secs_f32());
        for (guard, def) in guards.iter_mut().zip(defs).filter(|(_, def)| !def.pinned) {
            if let Some(mind) = world.guard(guard.id) {
                if mind.intent().movement == Movement::Patrol && def.patrol.is_empty() {
                    guard.walker.reclaim_goal(crowd);
                }
                guard.plan(mind, navigation);
            }
        }
        crowd.gather(guards.iter().filter(|guard| !guard.down).map(|guard| guard.walker.agent()));
        let is_free = |from, to| doors.allow(Segment::new(from, to));
        let mut neighbours = Vec::new();
        for (guard, _) in guards.iter_mut().zip(defs).filter(|(guard, def)| !def.pinned && !guard.down) {
            let before = guard.walker.at;
            let is_posted = guard.movement_kind == discriminant(&Movement::Patrol);
            guard.walker.make_room(is_posted, crowd, navigation);
            if guard.steer(world, elapsed) == Some(true) {
                guard.walker.stride(seconds, crowd, &mut neighbours, navigation, is_free);
            }
            if before != guard.walker.at {
                guard.z = stage.level().floor_at(guard.walker.at);
            }
            ignore_if_gone(world.walked(guard.id, guard.feet().into(), guard.path_status()));
        }
    }
}
