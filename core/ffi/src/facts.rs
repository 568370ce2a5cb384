//! Facts, zones and hiding places.

use std::{ffi::c_char, mem::MaybeUninit};

use lookout_runtime::{TargetCommand, ZoneDef};

use crate::{
    boundary::{LookoutStatus, fill, given, list, text},
    values::{LookoutGuard, LookoutTarget, LookoutVec3},
    views::view,
    world::{LookoutWorld, change},
};

/// Adds a zone with `count` corners on its floor, three or more, and writes its id.
/// It reaches `height` above the highest. A target inside that is no taller than `hides_below` is seen only
/// from `seen_within`. Footsteps in it carry `footsteps` times as far, and it drowns out noises that carry
/// no further than `masking`. Targets that move in it leave traces of the kind `trail`, unless that is null.
/// For a zone that only gives facts, pass 0, 0, 1, 0 and null.
#[unsafe(no_mangle)]
#[allow(clippy::too_many_arguments)]
pub unsafe extern "C" fn lookout_zone_add(
    world: Option<&mut LookoutWorld>,
    name: *const c_char,
    corners: *const LookoutVec3,
    count: usize,
    height: f32,
    hides_below: f32,
    seen_within: f32,
    footsteps: f32,
    masking: f32,
    trail: *const c_char,
    out: Option<&mut MaybeUninit<u64>>,
) -> LookoutStatus {
    fill(out, || {
        let (name, corners) = unsafe { (text(name, "name")?, list(corners, count, "corners")?) };
        let mut def = ZoneDef::new(name, corners.iter().map(|&corner| corner.into()).collect());
        (def.height, def.hides_below, def.seen_within) = (Some(height), hides_below, Some(seen_within));
        (def.footsteps, def.masking) = (footsteps, masking);
        def.trail = (!trail.is_null()).then(|| unsafe { text(trail, "trail") }).transpose()?.map(Into::into);
        Ok(given(world, "world")?.world.add_zone(def)?.into())
    })
}

/// Removes a zone.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_zone_remove(world: Option<&mut LookoutWorld>, zone: u64) -> LookoutStatus {
    change(world, |world| Ok(world.remove_zone(zone.into())?))
}

/// Sets a fact that every target inside the zone has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_zone_set_fact(
    world: Option<&mut LookoutWorld>,
    zone: u64,
    fact: *const c_char,
    value: f32,
) -> LookoutStatus {
    change(world, |world| Ok(world.set_zone_fact(zone.into(), unsafe { text(fact, "fact")? }, value)?))
}

/// Sets one of a target's facts, such as `disguised` or `armed`. They are all 0 at first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_target_set_fact(
    world: Option<&mut LookoutWorld>,
    target: LookoutTarget,
    fact: *const c_char,
    value: f32,
) -> LookoutStatus {
    change(world, |world| {
        let fact = unsafe { text(fact, "fact")? };
        Ok(world.command_target(target.into(), TargetCommand::Fact(fact.into(), value))?)
    })
}

/// A target enters a hiding place where it stands, or leaves it. Moving away leaves it too.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_target_set_hidden(
    world: Option<&mut LookoutWorld>,
    target: LookoutTarget,
    hidden: bool,
) -> LookoutStatus {
    change(world, |world| Ok(world.command_target(target.into(), TargetCommand::Hidden(hidden))?))
}

/// A target attacked someone with neither a shot nor a hit, as in a takedown. That spoils its disguise.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_target_attacked(
    world: Option<&mut LookoutWorld>,
    target: LookoutTarget,
) -> LookoutStatus {
    change(world, |world| Ok(world.command_target(target.into(), TargetCommand::Attacked)?))
}

/// A target's fact as it was when the guard last sensed it, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guard_known_fact(
    world: Option<&LookoutWorld>,
    guard: LookoutGuard,
    target: LookoutTarget,
    fact: *const c_char,
    out: Option<&mut MaybeUninit<f32>>,
) -> LookoutStatus {
    fill(out, || {
        let guard = view(&given(world, "world")?.world, guard)?;
        let fact = unsafe { text(fact, "fact")? };
        Ok(guard.known_facts(target.into()).iter().find(|(name, _)| name == fact).map_or(0.0, |it| it.1))
    })
}
