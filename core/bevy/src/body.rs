//! The body: it says where to find a path to, turns the entity, and gives the velocity to move it by.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec2, Vec3};
use bevy_time::Time;
use bevy_transform::components::{GlobalTransform, Transform};
use lookout_runtime::{BodyDef, Eye as EyePose, GuardCommand, PathStatus, Space, Steering, Up};

use crate::{Lookout, sync::pose};

/// A destination that moves less than this many metres keeps its path.
const SAME_DESTINATION: f32 = 0.1;
/// This many metres from the end of a path is at its end.
const AT_END: f32 = 0.02;
/// A guard that moves this many metres in a frame was teleported, and needs another path.
const TELEPORTED: f32 = 2.0;
/// The cosine of a turn that is the game's doing, and not rounding.
const TURNED: f32 = 0.9999;

/// Has a [`Guard`](crate::Guard) patrol, wait, turn, arrive and go home as in the preview.
///
/// The plug-in turns the entity. The game finds paths for its [`Walk`], and moves it.
/// A changed patrol is begun at its first point.
#[derive(Component, Clone, Debug, Default)]
#[require(Walk)]
pub struct Body(pub BodyDef);

/// A body's way. Give it a path in [`Navigate`](crate::LookoutSystems::Navigate), and move the entity by
/// its velocity in [`Move`](crate::LookoutSystems::Move).
#[derive(Component, Clone, Debug, Default)]
pub struct Walk {
    destination: Option<Vec3>,
    /// The corners still to come. The last one stays. With none, it walks straight at its destination.
    corners: VecDeque<Vec3>,
    partial: bool,
    velocity: Vec3,
}

/// Has a guard look from another entity, such as its head, whose −z also gives the pitch.
#[derive(Component, Clone, Copy, Debug)]
pub struct Eye(pub Entity);

impl Walk {
    /// Where it is going, if it has no path there yet.
    pub fn needs_path_to(&self) -> Option<Vec3> {
        if self.corners.is_empty() { self.destination } else { None }
    }

    /// Gives it the corners of a path, up to its end. A `partial` one ends as near as one can get.
    /// With no way at all, give a partial path to where it stands.
    pub fn set_path(&mut self, corners: impl IntoIterator<Item = Vec3>, partial: bool) {
        self.corners.clear();
        self.corners.extend(corners.into_iter().filter(|corner| corner.is_finite()));
        self.partial = partial;
    }

    /// Drops its path, as when a door is locked.
    pub fn replan(&mut self) {
        self.set_path([], false);
    }

    /// In units a second. It follows the path for this frame, and never overshoots its end.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    fn head_for(&mut self, destination: Option<Vec3>, space: Space) {
        let ends = self.destination.zip(destination);
        if ends.is_none_or(|(old, new)| old.distance(new) > SAME_DESTINATION * space.units_per_metre()) {
            self.destination = destination;
            self.replan();
        }
    }

    fn way(&self) -> impl Iterator<Item = Vec3> {
        self.corners.iter().copied().chain(self.needs_path_to())
    }

    /// The point so many metres along the way, and how many corners come before it.
    fn ahead(&self, mut at: Vec3, mut metres: f32, space: Space) -> (Vec3, usize) {
        for (passed, corner) in self.way().enumerate() {
            let length = on_ground(corner - at, space).length();
            if length > metres {
                return (at.lerp(corner, metres / length), passed);
            }
            (at, metres) = (corner, metres - length);
        }
        (at, self.corners.len().saturating_sub(1))
    }

    fn status(&self, feet: Vec3, space: Space) -> PathStatus {
        if self.way().any(|corner| on_ground(corner - feet, space).length() > AT_END) {
            PathStatus::Walking
        } else if self.partial {
            PathStatus::Unreachable
        } else {
            PathStatus::Arrived
        }
    }
}

/// The level part of an offset, in metres.
fn on_ground(offset: Vec3, space: Space) -> Vec2 {
    Vec3::from(space.in_metres(offset.into())).truncate()
}

/// The rotation at which an entity faces along `forward`.
pub(crate) fn facing(forward: Vec3, up: Up) -> Quat {
    match up {
        Up::Y => Transform::IDENTITY.looking_to(forward, Vec3::Y).rotation,
        Up::Z => Quat::from_rotation_z(forward.truncate().to_angle()),
    }
}

pub(crate) fn plan(lookout: Res<Lookout>, mut walks: Query<(Entity, &mut Walk)>) {
    for (entity, mut walk) in &mut walks {
        let destination = lookout.guard_id(entity).and_then(|id| lookout.guard(id)?.destination());
        walk.head_for(destination.map(|it| it.place.into()), lookout.space());
    }
}

pub(crate) fn steer(
    mut lookout: ResMut<Lookout>,
    mut bodies: Query<(Entity, &mut Walk, &mut Transform, Option<&ChildOf>)>,
    placed: Query<&GlobalTransform>,
    time: Res<Time>,
) {
    let (space, seconds) = (lookout.space(), time.delta_secs());
    for (entity, mut walk, mut transform, child_of) in &mut bodies {
        walk.velocity = Vec3::ZERO;
        let Some(guard) = lookout.guard_id(entity).and_then(|id| lookout.guard(id)) else { continue };
        let (id, before, feet) = (guard.id(), guard.pose().forward, Vec3::from(guard.pose().position));
        let is_walking = walk.status(feet, space) == PathStatus::Walking;
        let course = is_walking.then(|| (walk.ahead(feet, Steering::LOOK_AHEAD, space).0 - feet).into());
        let Ok(steering) = lookout.steer(id, time.delta(), course) else { continue };
        if steering.forward != before {
            let parent = child_of.and_then(|it| placed.get(it.parent()).ok());
            let parent = parent.map_or(Quat::IDENTITY, GlobalTransform::rotation);
            transform.rotation = parent.inverse() * facing(steering.forward.into(), space.up());
        }
        if is_walking && steering.speed * seconds > 0.0 {
            let (next, passed) = walk.ahead(feet, steering.speed * seconds / space.units_per_metre(), space);
            let velocity = (next - feet) / seconds;
            walk.velocity = if space.is_flat() { velocity.with_z(0.0) } else { velocity };
            walk.corners.drain(..passed);
        }
    }
}

pub(crate) fn sync(
    mut lookout: ResMut<Lookout>,
    mut bodies: Query<(Entity, Ref<Body>, &mut Walk, &GlobalTransform)>,
    mut removed: RemovedComponents<Body>,
) {
    for entity in removed.read().filter(|entity| !bodies.contains(*entity)) {
        if let Some(id) = lookout.guard_id(entity) {
            _ = lookout.command(id, GuardCommand::Body(None));
        }
    }
    let space = lookout.space();
    for (entity, body, mut walk, transform) in &mut bodies {
        let Some(guard) = lookout.guard_id(entity).and_then(|id| lookout.guard(id)) else { continue };
        let (id, old, new) = (guard.id(), guard.pose(), pose(transform, space.up()));
        if (body.is_changed() || lookout.newly_linked.contains(&entity))
            && let Err(error) = lookout.command(id, GuardCommand::Body(Some(body.0.clone())))
        {
            log::warn!("the body of {entity} was refused: {error}");
        }
        let [was, is] = [old, new].map(|pose| on_ground(pose.forward.into(), space).normalize_or_zero());
        if was.dot(is) < TURNED {
            _ = lookout.command(id, GuardCommand::Pose(new));
        }
        let (feet, status) = (Vec3::from(new.position), walk.status(new.position.into(), space));
        if on_ground(feet - Vec3::from(old.position), space).length() > TELEPORTED {
            walk.replan();
        }
        _ = lookout.walked(id, new.position, status);
    }
}

pub(crate) fn sync_eyes(
    mut lookout: ResMut<Lookout>,
    guards: Query<(Entity, Ref<Eye>, Ref<GlobalTransform>)>,
    placed: Query<Ref<GlobalTransform>>,
    mut removed: RemovedComponents<Eye>,
) {
    for entity in removed.read() {
        if let Some(id) = lookout.guard_id(entity) {
            _ = lookout.command(id, GuardCommand::Eye(EyePose::default()));
        }
    }
    let space = lookout.space();
    for (entity, eye, feet) in &guards {
        let (Some(id), Ok(head)) = (lookout.guard_id(entity), placed.get(eye.0)) else { continue };
        let changed = eye.is_changed() || head.is_changed() || feet.is_changed();
        if !space.is_flat() && (changed || lookout.newly_linked.contains(&entity)) {
            let forward = Vec3::from(space.in_metres(pose(&head, space.up()).forward));
            let pitch = Vec2::new(forward.truncate().length(), forward.z).to_angle().to_degrees();
            let offset = (head.translation() - feet.translation()).into();
            _ = lookout.command(id, GuardCommand::Eye(EyePose::new(Some(offset), pitch.clamp(-90.0, 90.0))));
        }
    }
}
