//! Adding targets, and the game's commands to them.

use std::{ffi::c_char, mem::MaybeUninit};

use lookout_runtime::{Error, TargetCommand, TargetDef};

use crate::{
    boundary::{Failure, LookoutStatus, bad_argument, fill, given, text},
    values::{self, LookoutTarget, LookoutTargetPose, LookoutVec3},
    views::target_view,
    world::{LookoutWorld, change},
};

/// A thing is never fought, and is seen only by guards whose state machine asks for one of its tags.
pub const LOOKOUT_TARGET_THING: u32 = 1;
/// An input of ranking graphs.
pub const LOOKOUT_TARGET_LARGE: u32 = 2;
/// The game is asked how visible it is, in place of sight lines.
pub const LOOKOUT_TARGET_ANSWERS_VISIBILITY: u32 = 4;
/// The team of a target that has none.
pub const LOOKOUT_NEUTRAL: i64 = -1;

fn command(
    world: Option<&mut LookoutWorld>,
    target: LookoutTarget,
    read: impl FnOnce() -> Result<TargetCommand, Failure>,
) -> LookoutStatus {
    change(world, |world| Ok(world.command_target(target.into(), read()?)?))
}

/// Adds a neutral target. `traits` is 0, or any `LOOKOUT_TARGET_` constants joined with `|`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_target_add(
    world: Option<&mut LookoutWorld>,
    name: *const c_char,
    pose: LookoutTargetPose,
    traits: u32,
    out: Option<&mut MaybeUninit<LookoutTarget>>,
) -> LookoutStatus {
    fill(out, || {
        let known = [LOOKOUT_TARGET_THING, LOOKOUT_TARGET_LARGE, LOOKOUT_TARGET_ANSWERS_VISIBILITY];
        if traits > known.iter().sum() {
            return Err(bad_argument(format!("`traits` cannot be {traits}")));
        }
        let mut def = TargetDef::new(unsafe { text(name, "name")? }, pose.position.into());
        def.pose = pose.read()?;
        [def.thing, def.large, def.answers_visibility] = known.map(|bit| traits & bit != 0);
        Ok(given(world, "world")?.world.add_target(def)?.into())
    })
}

/// Adds what is left of the guard with this name: a thing that lies there, tagged `body`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_target_add_fallen(
    world: Option<&mut LookoutWorld>,
    name: *const c_char,
    position: LookoutVec3,
    out: Option<&mut MaybeUninit<LookoutTarget>>,
) -> LookoutStatus {
    fill(out, || {
        let def = TargetDef::body(unsafe { text(name, "name")? }, position.into());
        Ok(given(world, "world")?.world.add_target(def)?.into())
    })
}

/// Removes a target. Every guard forgets it.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_target_remove(
    world: Option<&mut LookoutWorld>,
    target: LookoutTarget,
) -> LookoutStatus {
    change(world, |world| Ok(world.remove_target(target.into())?))
}

/// Adds or removes a tag, for ignore lists and for things.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_target_set_tag(
    world: Option<&mut LookoutWorld>,
    target: LookoutTarget,
    tag: *const c_char,
    present: bool,
) -> LookoutStatus {
    change(world, |world| {
        let tag = unsafe { text(tag, "tag")? };
        let others = target_view(world, target)?.tags().iter().filter(|old| *old != tag);
        let tags = others.cloned().chain(present.then(|| tag.into())).collect();
        Ok(world.command_target(target.into(), TargetCommand::Tags(tags))?)
    })
}

/// Where it is now.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_target_set_pose(
    world: Option<&mut LookoutWorld>,
    target: LookoutTarget,
    pose: LookoutTargetPose,
) -> LookoutStatus {
    command(world, target, || Ok(TargetCommand::Pose(pose.read()?)))
}

/// Moves it to a team, or to `LOOKOUT_NEUTRAL`.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_target_set_team(
    world: Option<&mut LookoutWorld>,
    target: LookoutTarget,
    team: i64,
) -> LookoutStatus {
    command(world, target, || {
        let team = (team != LOOKOUT_NEUTRAL).then(|| u32::try_from(team)).transpose();
        Ok(TargetCommand::Team(team.map_err(|_| Error::BadNumber)?))
    })
}

/// Whether it is registered for combat.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_target_set_registered(
    world: Option<&mut LookoutWorld>,
    target: LookoutTarget,
    registered: bool,
) -> LookoutStatus {
    command(world, target, || Ok(TargetCommand::Registered(registered)))
}

/// Scales one sense for every guard, as shadow or a cloak does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_target_set_multiplier(
    world: Option<&mut LookoutWorld>,
    target: LookoutTarget,
    sense: *const c_char,
    factor: f32,
) -> LookoutStatus {
    command(world, target, || {
        Ok(TargetCommand::Multiplier(values::sense(unsafe { text(sense, "sense")? }), factor))
    })
}
