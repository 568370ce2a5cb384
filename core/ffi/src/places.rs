//! Places, routes, traces and the game's own behaviours.

use std::{ffi::c_char, mem::MaybeUninit};

use lookout_runtime::{Error, EventKind, GuardCommand, PlaceDef, Report, RouteDef, TraceDef};

use crate::{
    boundary::{LookoutStatus, fill, given, item, list, text},
    values::{LookoutGuard, LookoutPlace, LookoutTarget, LookoutVec3, target_in},
    views::view,
    world::{LookoutWorld, change},
};

/// Adds a place for guards to go to and use. It has no tags yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_place_add(
    world: Option<&mut LookoutWorld>,
    name: *const c_char,
    position: LookoutVec3,
    out: Option<&mut MaybeUninit<LookoutPlace>>,
) -> LookoutStatus {
    fill(out, || {
        let def = PlaceDef::new(unsafe { text(name, "name")? }, position.into());
        Ok(given(world, "world")?.world.add_place(def)?.into())
    })
}

/// Adds something out of order, such as an `open door`: a place with that tag, which guards also notice by sight.
/// It goes in the step after a guard has used it, or with `lookout_place_remove`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_place_add_disturbance(
    world: Option<&mut LookoutWorld>,
    name: *const c_char,
    position: LookoutVec3,
    tag: *const c_char,
    out: Option<&mut MaybeUninit<LookoutPlace>>,
) -> LookoutStatus {
    fill(out, || {
        let (name, tag) = unsafe { (text(name, "name")?, text(tag, "tag")?) };
        Ok(given(world, "world")?
            .world
            .add_disturbance(PlaceDef::new(name, position.into()).tagged(tag))?
            .into())
    })
}

/// Adds or removes a tag, which is what presets ask for a place by.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_place_set_tag(
    world: Option<&mut LookoutWorld>,
    place: LookoutPlace,
    tag: *const c_char,
    present: bool,
) -> LookoutStatus {
    change(world, |world| {
        let (mut def, tag) =
            (world.place(place.into()).ok_or(Error::NoSuchPlace)?, unsafe { text(tag, "tag")? });
        def.tags.retain(|old| old != tag);
        def.tags.extend(present.then(|| tag.into()));
        Ok(world.set_place(place.into(), def)?)
    })
}

/// Moves a place.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_place_set_position(
    world: Option<&mut LookoutWorld>,
    place: LookoutPlace,
    position: LookoutVec3,
) -> LookoutStatus {
    change(world, |world| {
        let mut def = world.place(place.into()).ok_or(Error::NoSuchPlace)?;
        def.position = position.into();
        Ok(world.set_place(place.into(), def)?)
    })
}

/// Removes a place. A guard on the way to it picks another.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_place_remove(
    world: Option<&mut LookoutWorld>,
    place: LookoutPlace,
) -> LookoutStatus {
    change(world, |world| Ok(world.remove_place(place.into())?))
}

/// The place that one of the latest step's events is about. It is 0 unless a guard is using one or has used it.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_step_event_place(
    world: Option<&LookoutWorld>,
    index: usize,
    out: Option<&mut MaybeUninit<LookoutPlace>>,
) -> LookoutStatus {
    fill(out, || {
        let kind = &item(given(world, "world")?.world.events(), index)?.kind;
        Ok(if let EventKind::Using { id, .. } | EventKind::Used { id, .. } = kind { (*id).into() } else { 0 })
    })
}

/// Adds a route, in place of any with its name. One with no points is removed.
/// Unless it is `looped`, a guard turns round at each end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_route_set(
    world: Option<&mut LookoutWorld>,
    name: *const c_char,
    points: *const LookoutVec3,
    count: usize,
    looped: bool,
) -> LookoutStatus {
    change(world, |world| {
        let points = unsafe { list(points, count, "points")? }.iter().map(|&point| point.into()).collect();
        let mut def = RouteDef::new(unsafe { text(name, "name")? }, points);
        def.looped = looped;
        Ok(world.set_route(def)?)
    })
}

/// Leaves a footprint, a drop of blood or a scent for `lifetime` seconds. `maker` may be 0.
/// Call it every frame if you like: one within 0.7 m of its maker's last is not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_report_trace(
    world: Option<&mut LookoutWorld>,
    kind: *const c_char,
    place: LookoutVec3,
    maker: LookoutTarget,
    lifetime: f32,
) -> LookoutStatus {
    change(world, |world| {
        let mut trace = TraceDef::new(unsafe { text(kind, "kind")? }, place.into(), target_in(maker));
        trace.lifetime = lifetime;
        Ok(world.report(Report::Trace(trace))?)
    })
}

/// The behaviour that the game should be carrying out for it, or an empty text. It lasts as long as the world.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_task(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        let task = view(&world.world, guard)?.task();
        Ok(task.map_or(c"".as_ptr(), |task| world.names.lend(task)))
    })
}

/// The game has finished that behaviour, or has failed to. A report of any other changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guard_task_done(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    task: *const c_char,
    succeeded: bool,
) -> LookoutStatus {
    change(world, |world| {
        let command = GuardCommand::TaskDone(unsafe { text(task, "task")? }.into(), succeeded);
        Ok(world.command(guard.into(), command)?)
    })
}
