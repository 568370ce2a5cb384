//! Ambient light and lamps.

use std::{ffi::c_char, mem::MaybeUninit};

use lookout_runtime::{Error, LampDef, World};

use crate::{
    boundary::{Failure, LookoutStatus, fill, given, list, text, write_list},
    values::{LookoutLamp, LookoutVec3},
    world::{LookoutWorld, change},
};

/// A line from a lamp to a point that it reaches.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LookoutLampRay {
    pub from: LookoutVec3,
    pub to: LookoutVec3,
}

fn def(world: &World, lamp: LookoutLamp) -> Result<LampDef, Failure> {
    Ok(world.lamp(lamp.into()).ok_or(Error::NoSuchLamp)?)
}

fn edit(
    world: Option<&mut LookoutWorld>,
    lamp: LookoutLamp,
    edit: impl FnOnce(&mut LampDef),
) -> LookoutStatus {
    change(world, |world| {
        let mut def = def(world, lamp)?;
        edit(&mut def);
        Ok(world.set_lamp(lamp.into(), def)?)
    })
}

/// Sets the light where no lamp shines, from 0 to 1, and has the world work out light by itself.
/// It then asks no `Light` query, but a `CloseLine` from each lamp that reaches a target.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_world_set_ambient_light(
    world: Option<&mut LookoutWorld>,
    light: f32,
) -> LookoutStatus {
    change(world, |world| Ok(world.set_ambient_light(Some(light))?))
}

/// Has the game asked about light again, as at first. Lamps then add none.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_world_clear_ambient_light(world: Option<&mut LookoutWorld>) -> LookoutStatus {
    change(world, |world| Ok(world.set_ambient_light(None)?))
}

/// Adds a lit lamp, `height` above the floor at `position`, or with 0 just under 2 m. It adds `brightness` at its
/// centre, which is usually 1, and nothing from `radius` on. It shines once there is an ambient light.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_lamp_add(
    world: Option<&mut LookoutWorld>,
    name: *const c_char,
    position: LookoutVec3,
    radius: f32,
    brightness: f32,
    height: f32,
    out: Option<&mut MaybeUninit<LookoutLamp>>,
) -> LookoutStatus {
    fill(out, || {
        let mut def = LampDef::new(unsafe { text(name, "name")? }, position.into(), radius);
        (def.brightness, def.height) = (brightness, (height != 0.0).then_some(height));
        Ok(given(world, "world")?.world.add_lamp(def)?.into())
    })
}

/// Lights it or puts it out. While it is out, it is a disturbance tagged `unlit lamp`.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_lamp_set_on(
    world: Option<&mut LookoutWorld>,
    lamp: LookoutLamp,
    on: bool,
) -> LookoutStatus {
    edit(world, lamp, |def| def.on = on)
}

/// Whether it is lit. A guard may have lit it again.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_lamp_is_on(
    world: Option<&LookoutWorld>,
    lamp: LookoutLamp,
    out: Option<&mut MaybeUninit<bool>>,
) -> LookoutStatus {
    fill(out, || Ok(def(&given(world, "world")?.world, lamp)?.on))
}

/// Moves it, as when it is carried.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_lamp_set_position(
    world: Option<&mut LookoutWorld>,
    lamp: LookoutLamp,
    position: LookoutVec3,
) -> LookoutStatus {
    edit(world, lamp, |def| def.position = position.into())
}

/// Changes how far and how brightly it shines.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_lamp_set_light(
    world: Option<&mut LookoutWorld>,
    lamp: LookoutLamp,
    radius: f32,
    brightness: f32,
) -> LookoutStatus {
    edit(world, lamp, |def| (def.radius, def.brightness) = (radius, brightness))
}

/// Removes a lamp.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_lamp_remove(world: Option<&mut LookoutWorld>, lamp: LookoutLamp) -> LookoutStatus {
    change(world, |world| Ok(world.remove_lamp(lamp.into())?))
}

/// The name that it was added with. It lasts as long as the world.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_lamp_name(
    world: Option<&mut LookoutWorld>,
    lamp: LookoutLamp,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        Ok(world.names.lend(&def(&world.world, lamp)?.name))
    })
}

/// Counts and lists the lamps, as `lookout_world_guards` does guards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_world_lamps(
    world: Option<&LookoutWorld>,
    results: *mut LookoutLamp,
    capacity: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> LookoutStatus {
    fill(out, || {
        let ids = given(world, "world")?.world.lamps().map(|(id, _)| id.into());
        unsafe { write_list(ids, results, capacity) }
    })
}

/// Counts and lists the rays to cast for `lookout_light_at`, as `lookout_world_guards` does guards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_light_rays(
    world: Option<&LookoutWorld>,
    at: LookoutVec3,
    results: *mut LookoutLampRay,
    capacity: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> LookoutStatus {
    fill(out, || {
        let rays = given(world, "world")?.world.light_rays(at.into());
        let rays = rays.into_iter().map(|(from, to)| LookoutLampRay { from: from.into(), to: to.into() });
        unsafe { write_list(rays, results, capacity) }
    })
}

/// How lit a target's middle is to the guards, from 0 to 1, for a light gem. `clear` says for each of
/// `lookout_light_rays` whether it is clear (1) or not (0); a ray beyond `count` is. It needs an ambient light.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_light_at(
    world: Option<&LookoutWorld>,
    at: LookoutVec3,
    clear: *const u8,
    count: usize,
    out: Option<&mut MaybeUninit<f32>>,
) -> LookoutStatus {
    fill(out, || {
        let (world, clear) = (&given(world, "world")?.world, unsafe { list(clear, count, "clear")? });
        let rays = world.light_rays(at.into());
        let light = world.light_at(at.into(), |from, to| {
            !rays.iter().zip(clear).any(|(ray, clear)| *ray == (from, to) && *clear == 0)
        });
        light.ok_or_else(|| Failure(LookoutStatus::NotFound, "the world has no ambient light".to_owned()))
    })
}
