//! Adding guards, and the game's commands to them.

use std::{ffi::c_char, mem::MaybeUninit};

use lookout_runtime::{Eye, GuardCommand, GuardDef, Source};

use crate::{
    boundary::{Failure, LookoutStatus, fill, given, text},
    presets::LookoutPreset,
    values::{self, LookoutGuard, LookoutPose, LookoutTarget, LookoutVec3},
    world::{LookoutWorld, change},
};

fn command(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    read: impl FnOnce() -> Result<GuardCommand, Failure>,
) -> LookoutStatus {
    change(world, |world| Ok(world.command(guard.into(), read()?)?))
}

/// Adds a guard on team 1, outdoors and in no squad. `name` is a stable key, which decides its random
/// stream and when it thinks. `pose` is also its home. A `pinned` guard cannot move, like a camera.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guard_add(
    world: Option<&mut LookoutWorld>,
    name: *const c_char,
    preset: Option<&LookoutPreset>,
    pose: LookoutPose,
    pinned: bool,
    out: Option<&mut MaybeUninit<LookoutGuard>>,
) -> LookoutStatus {
    fill(out, || {
        let mut def = GuardDef::new(unsafe { text(name, "name")? }, &given(preset, "preset")?.0, pose.into());
        def.pinned = pinned;
        Ok(given(world, "world")?.world.add_guard(def)?.into())
    })
}

/// Removes a guard, as when it dies.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_remove(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
) -> LookoutStatus {
    change(world, |world| Ok(world.remove_guard(guard.into())?))
}

/// Where it is now.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_set_pose(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    pose: LookoutPose,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::Pose(pose.into())))
}

/// It has reached the place in its intent.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_arrived(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::Arrived))
}

/// It cannot reach the place in its intent.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_unreachable(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::Unreachable))
}

/// Where it goes home to, and what its leash is measured from.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_set_home(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    pose: LookoutPose,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::Home(pose.into())))
}

/// Puts its eye at this offset from its feet, along the world's axes, or with 0 at its preset's eye height.
/// `pitch` is in degrees above level, from -90 to 90. Its preset's upward and downward limits are measured from it.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_set_eye(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    offset: LookoutVec3,
    pitch: f32,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::Eye(Eye::new(offset.unless_zero(), pitch))))
}

/// Moves it to another team.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_set_team(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    team: u32,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::Team(team)))
}

/// Moves it to a squad. With null, it is alone in its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guard_set_squad(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    squad: *const c_char,
) -> LookoutStatus {
    command(world, guard, || {
        let squad = (!squad.is_null()).then(|| unsafe { text(squad, "squad") }).transpose()?;
        Ok(GuardCommand::Squad(squad.map(Into::into)))
    })
}

/// Whether its searches use the indoor radii.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_set_indoors(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    indoors: bool,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::Indoors(indoors)))
}

/// Sets or clears a flag that conditions can read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guard_set_flag(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    flag: *const c_char,
    set: bool,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::Flag(unsafe { text(flag, "flag")? }.into(), set)))
}

/// Sets one of its variables or facts, or starts a countdown. A shared one changes in the next step.
/// `lookout_guard_counter` reads it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guard_set_variable(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    name: *const c_char,
    value: f32,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::Variable(unsafe { text(name, "name")? }.into(), value)))
}

/// Swaps its preset, keeping its memory and state. With null, it stops sensing and forgets all.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_set_preset(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    preset: Option<&LookoutPreset>,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::Preset(preset.map(|preset| preset.0.clone()))))
}

/// Sets its `LookoutAwareness` of a target. Unknown or Forgotten makes it forget.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_force(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    target: LookoutTarget,
    awareness: u32,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::Force(target.into(), values::awareness(awareness)?)))
}

/// Drops its record of a target, or with 0 that of a place. There is no event.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_forget(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    target: LookoutTarget,
) -> LookoutStatus {
    command(world, guard, || {
        Ok(GuardCommand::Forget(values::target_in(target).map_or(Source::Place, Source::Target)))
    })
}

/// Drops every record, with no events.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_forget_all(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::ForgetAll))
}

/// Switches all sensing. Switching it off forgets everything.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_set_sensing(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    on: bool,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::Sensing(on)))
}

/// Switches one built-in sense.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guard_set_sense(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    sense: *const c_char,
    on: bool,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::Sense(values::sense(unsafe { text(sense, "sense")? }), on)))
}

/// Scales one sense: the rate for sight, the lift for hearing. 0 mutes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guard_set_multiplier(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    sense: *const c_char,
    factor: f32,
) -> LookoutStatus {
    command(world, guard, || {
        Ok(GuardCommand::Multiplier(values::sense(unsafe { text(sense, "sense")? }), factor))
    })
}

/// Scales how far noises carry to it.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_set_hearing_range(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    factor: f32,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::HearingRange(factor)))
}

/// While `blocked`, no sense tells this guard of that target.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_block(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    target: LookoutTarget,
    blocked: bool,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::Block(target.into(), blocked)))
}

/// Hands every target that it has Detected to team-mates within this radius.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_broadcast(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    radius: f32,
) -> LookoutStatus {
    command(world, guard, || Ok(GuardCommand::Broadcast(radius)))
}
