//! Read-only questions about the present moment.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use lookout_runtime::{Cone, GuardId, Source, World};
use lookout_schema::Name;

use super::{Event, Guard, Simulation, Stage, Target};
use crate::level::{Fixtures, Navigation};

impl Simulation {
    /// What is being run.
    pub fn stage(&self) -> &Arc<Stage> {
        &self.stage
    }

    /// How many steps have been taken.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The present time.
    pub fn seconds(&self) -> f64 {
        self.stage.seconds(self.tick)
    }

    /// Whether this is the last tick.
    pub fn finished(&self) -> bool {
        self.tick >= self.stage.ticks()
    }

    /// What happened in this tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The guards' minds.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Every guard in the scenario's order, including those that are down.
    pub fn guards(&self) -> &[Guard] {
        &self.guards
    }

    /// The scenario's targets, then its lures, then bodies and open doors as they came about.
    /// Those that are gone stay in the list.
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// The guard with this name.
    pub fn guard(&self, name: &str) -> Option<&Guard> {
        self.guards.iter().find(|guard| guard.name() == name)
    }

    /// The latest target with this name. Each time a door is left open, it is a new one.
    pub fn target(&self, name: &str) -> Option<&Target> {
        self.targets.iter().rfind(|target| target.name() == name)
    }

    /// The name of a target or a guard, even one that is gone. A place has none.
    pub fn name_of(&self, source: Source) -> Option<&Name> {
        match source {
            Source::Target(id) => self.targets.iter().find(|target| target.id() == id).map(Target::name),
            Source::Ally(id) => self.guards.iter().find(|guard| guard.id() == id).map(Guard::name),
            _ => None,
        }
    }

    /// Which doors are open, which smoke is up and which lamps are lit.
    pub fn fixtures(&self) -> &Fixtures {
        &self.fixtures
    }

    /// Where one can walk with the doors as they are.
    pub fn navigation(&self) -> &Navigation {
        &self.navigation
    }

    /// How lit a point is, from 0 to 1.
    pub fn light_at(&self, point: Vec2) -> f32 {
        self.stage.level().light_at(&self.fixtures, point)
    }

    /// The rim of a guard's cone as cut by what blocks it at eye height, from its right edge to its left.
    /// Each two neighbouring points make a triangle with the guard. It is empty for a guard that cannot see.
    pub fn cone_outline(&self, guard: GuardId, cone: &Cone) -> Vec<Vec2> {
        let body = self.guards.iter().find(|body| body.id() == guard);
        let (Some(body), Some(preset)) = (body, self.world.guard(guard).and_then(|mind| mind.preset()))
        else {
            return Vec::new();
        };
        let eye = body.feet() + Vec3::Z * (preset.def().body.eye_height - self.stage.ground());
        let half_angle = cone.half_angle.max(cone.far_half_angle);
        self.stage
            .level()
            .view_outline(&self.fixtures, eye, body.facing(), half_angle, |angle| cone.reach(angle))
    }
}
