//! The optional body: patrols, turning and arrival for guards, and footsteps for targets.

use std::{ffi::c_char, mem::MaybeUninit};

use lookout_runtime::{BodyDef, FootstepsDef, GuardCommand, PathStatus, PatrolPoint, TargetCommand};

use crate::{
    batch::{fill_each, for_guards},
    boundary::{Failure, LookoutStatus, duration, fill, given, guarded, list, write_list},
    values::{LookoutGuard, LookoutTarget, LookoutVec3, choose, target_out},
    views::view,
    world::{LookoutWorld, change},
};

/// One point of a patrol.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct LookoutPatrolPoint {
    /// On the floor.
    pub position: LookoutVec3,
    /// The seconds that the guard stands there.
    pub wait: f32,
    /// The way that it faces meanwhile, or with 0 the way that it came in.
    pub forward: LookoutVec3,
}

/// Where a body is going, for the game's pathfinder.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LookoutDestination {
    /// Find a path all the way to it. The body decides when it is near enough. It may move from step to step.
    pub place: LookoutVec3,
    /// In units a second, once it faces the right way.
    pub speed: f32,
    /// Without this it stands, and the rest is 0.
    pub is_going: bool,
}

/// What a body does in this frame.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LookoutSteering {
    /// The way that it now faces: level, and one unit long.
    pub forward: LookoutVec3,
    /// How fast to move along the path, in units a second. It is 0 while it turns on the spot.
    pub speed: f32,
    /// Whether it is turning on the spot, and so should not step aside for others either.
    pub pivoting: bool,
}

/// How far the pathfinder has got with a body's destination.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum LookoutPathStatus {
    /// It is on the way, or still finding one.
    Walking = 0,
    /// The path has ended at the destination, or beside it if someone stands there.
    Arrived = 1,
    /// The path has ended as near as one can get.
    Unreachable = 2,
}

/// A footstep that the world has made, for the game to play.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LookoutFootstep {
    pub target: LookoutTarget,
    /// The kind of noise: `walk` or `run`. It lasts as long as the world.
    pub kind: *const c_char,
    pub place: LookoutVec3,
}

fn path_status(number: u32) -> Result<PathStatus, Failure> {
    let statuses = [
        (LookoutPathStatus::Walking, PathStatus::Walking),
        (LookoutPathStatus::Arrived, PathStatus::Arrived),
        (LookoutPathStatus::Unreachable, PathStatus::Unreachable),
    ];
    choose(number, "path_status", statuses.map(|(code, status)| (code as u32, status)))
}

/// Gives it the preview's body, or another patrol. With no points it keeps to its post. Unless the patrol is
/// `looped`, it turns round at each end. Before each step, ask for its destination, steer it, move it, and say
/// where it has walked. Then set its pose or its home only to teleport it or to move its post.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guard_set_body(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    patrol: *const LookoutPatrolPoint,
    count: usize,
    looped: bool,
) -> LookoutStatus {
    change(world, |world| {
        let points = unsafe { list(patrol, count, "patrol")? }.iter().map(|given| {
            let mut point = PatrolPoint::at(given.position.into());
            (point.wait, point.forward) = (given.wait, given.forward.unless_zero());
            point
        });
        let mut body = BodyDef::patrolling(points.collect());
        body.looped = looped;
        Ok(world.command(guard.into(), GuardCommand::Body(Some(body)))?)
    })
}

/// Takes its body away, so that the game carries out its intent.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_remove_body(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
) -> LookoutStatus {
    change(world, |world| Ok(world.command(guard.into(), GuardCommand::Body(None))?))
}

/// Counts and lists the guards that have a body, as `lookout_world_guards` does all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_world_bodies(
    world: Option<&LookoutWorld>,
    results: *mut LookoutGuard,
    capacity: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> LookoutStatus {
    fill(out, || {
        let guards = given(world, "world")?.world.guards().filter(|guard| guard.body().is_some());
        unsafe { write_list(guards.map(|guard| guard.id().into()), results, capacity) }
    })
}

/// Where its body is going.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_destination(
    world: Option<&LookoutWorld>,
    guard: LookoutGuard,
    out: Option<&mut MaybeUninit<LookoutDestination>>,
) -> LookoutStatus {
    fill(out, || {
        let destination = view(&given(world, "world")?.world, guard)?.destination();
        let (place, speed) = destination.map(|it| (it.place.into(), it.speed)).unwrap_or_default();
        Ok(LookoutDestination { place, speed, is_going: destination.is_some() })
    })
}

/// `lookout_guard_destination` for each of `count` guards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guards_destination(
    world: Option<&LookoutWorld>,
    guards: *const LookoutGuard,
    count: usize,
    results: *mut LookoutDestination,
) -> LookoutStatus {
    unsafe { for_guards(guards, count, results, |guard, out| lookout_guard_destination(world, guard, out)) }
}

/// Turns its body for a frame of this length. `course` is the direction in which its path leads, of any length:
/// best toward the point 0.6 m further on. It is 0 at the end of the path, and with no destination.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_steer(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    seconds: f64,
    course: LookoutVec3,
    out: Option<&mut MaybeUninit<LookoutSteering>>,
) -> LookoutStatus {
    fill(out, || {
        let steering =
            given(world, "world")?.world.steer(guard.into(), duration(seconds)?, course.unless_zero())?;
        Ok(LookoutSteering {
            forward: steering.forward.into(),
            speed: steering.speed,
            pivoting: steering.pivoting,
        })
    })
}

/// `lookout_guard_steer` for each of `count` guards, with a course for each. It stops at one that is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guards_steer(
    mut world: Option<&mut LookoutWorld>,
    guards: *const LookoutGuard,
    courses: *const LookoutVec3,
    count: usize,
    seconds: f64,
    results: *mut LookoutSteering,
) -> LookoutStatus {
    guarded(|| unsafe {
        let bodies = list(guards, count, "guards")?.iter().zip(list(courses, count, "courses")?);
        fill_each(bodies, results, |(&guard, &course), out| {
            lookout_guard_steer(world.as_deref_mut(), guard, seconds, course, out)
        })
    })
}

/// Where its feet are after the frame that it steered for, also if it stood still.
/// `path_status` is a `LookoutPathStatus`, which does not matter without a destination.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_walked(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    feet: LookoutVec3,
    path_status: u32,
) -> LookoutStatus {
    change(world, |world| Ok(world.walked(guard.into(), feet.into(), self::path_status(path_status)?)?))
}

/// Has it make footsteps as in the preview, while it stands upright and its pose has a speed. They come every
/// `interval` seconds, and are a run above the speed `run_above`. With 0, those are 0.4 s and 3.5 m/s.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_target_start_footsteps(
    world: Option<&mut LookoutWorld>,
    target: LookoutTarget,
    interval: f32,
    run_above: f32,
) -> LookoutStatus {
    change(world, |world| {
        let mut footsteps = FootstepsDef::default();
        if interval != 0.0 {
            footsteps.interval = interval;
        }
        footsteps.run_above = (run_above != 0.0).then_some(run_above);
        Ok(world.command_target(target.into(), TargetCommand::Footsteps(Some(footsteps)))?)
    })
}

/// Leaves its footsteps to the game again.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_target_stop_footsteps(
    world: Option<&mut LookoutWorld>,
    target: LookoutTarget,
) -> LookoutStatus {
    change(world, |world| Ok(world.command_target(target.into(), TargetCommand::Footsteps(None))?))
}

/// Counts and lists the footsteps of the latest step, as `lookout_world_guards` does guards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_step_footsteps(
    world: Option<&mut LookoutWorld>,
    results: *mut LookoutFootstep,
    capacity: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        let footsteps = world.world.footsteps().iter().map(|noise| LookoutFootstep {
            target: target_out(noise.maker),
            kind: world.names.lend(&noise.kind),
            place: noise.place.into(),
        });
        unsafe { write_list(footsteps, results, capacity) }
    })
}
