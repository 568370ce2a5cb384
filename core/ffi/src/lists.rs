//! What a world holds, for a game that has restored one or added a level to it.

use std::{ffi::c_char, mem::MaybeUninit};

use lookout_runtime::Error;

use crate::{
    boundary::{LookoutStatus, fill, given, write_list},
    values::{LookoutGuard, LookoutPlace, LookoutTarget},
    views::{target_view, view},
    world::LookoutWorld,
};

/// Counts the guards, and lists as many as `results` has the `capacity` for. With 0, it may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_world_guards(
    world: Option<&LookoutWorld>,
    results: *mut LookoutGuard,
    capacity: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> LookoutStatus {
    fill(out, || {
        let ids = given(world, "world")?.world.guards().map(|guard| guard.id().into());
        unsafe { write_list(ids, results, capacity) }
    })
}

/// Counts and lists the targets that the game has added, as `lookout_world_guards` does guards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_world_targets(
    world: Option<&LookoutWorld>,
    results: *mut LookoutTarget,
    capacity: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> LookoutStatus {
    fill(out, || {
        let ids = given(world, "world")?
            .world
            .targets()
            .filter(|target| target.disturbance().is_none())
            .map(|target| target.id().into());
        unsafe { write_list(ids, results, capacity) }
    })
}

/// Counts and lists the places, as `lookout_world_guards` does guards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_world_places(
    world: Option<&LookoutWorld>,
    results: *mut LookoutPlace,
    capacity: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> LookoutStatus {
    fill(out, || {
        let ids = given(world, "world")?.world.places().map(|(id, _)| id.into());
        unsafe { write_list(ids, results, capacity) }
    })
}

/// Counts and lists the zones, as `lookout_world_guards` does guards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_world_zones(
    world: Option<&LookoutWorld>,
    results: *mut u64,
    capacity: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> LookoutStatus {
    fill(out, || {
        let ids = given(world, "world")?.world.zones().map(|zone| zone.id().into());
        unsafe { write_list(ids, results, capacity) }
    })
}

/// Counts and lists the roles that it holds, as `lookout_world_guards` does guards.
/// The texts last as long as the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guard_roles(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    results: *mut *const c_char,
    capacity: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        let roles = view(&world.world, guard)?.roles().map(|role| world.names.lend(role));
        unsafe { write_list(roles, results, capacity) }
    })
}

/// The name that it was added with. It lasts as long as the world.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_name(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        Ok(world.names.lend(view(&world.world, guard)?.name()))
    })
}

/// The name that it was added with. It lasts as long as the world.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_target_name(
    world: Option<&mut LookoutWorld>,
    target: LookoutTarget,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        Ok(world.names.lend(target_view(&world.world, target)?.name()))
    })
}

/// The name that it was added with. It lasts as long as the world.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_place_name(
    world: Option<&mut LookoutWorld>,
    place: LookoutPlace,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        Ok(world.names.lend(&world.world.place(place.into()).ok_or(Error::NoSuchPlace)?.name))
    })
}

/// The name that it was added with. It lasts as long as the world.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_zone_name(
    world: Option<&mut LookoutWorld>,
    zone: u64,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        let found = world.world.zones().find(|it| u64::from(it.id()) == zone);
        Ok(world.names.lend(found.ok_or(Error::NoSuchZone)?.name()))
    })
}

/// The name of its preset, or an empty text. It lasts as long as the world.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_preset_name(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        Ok(view(&world.world, guard)?.preset().map_or(c"".as_ptr(), |preset| world.names.lend(preset.name())))
    })
}
