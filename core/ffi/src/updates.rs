//! A frame's poses, flags and noises in one call.

use std::ffi::c_char;

use crate::{
    body::lookout_guard_walked,
    boundary::{Failure, LookoutStatus, given, guarded, list, succeeded},
    facts::lookout_target_set_fact,
    guards::{
        lookout_guard_arrived, lookout_guard_set_eye, lookout_guard_set_flag, lookout_guard_set_home,
        lookout_guard_set_pose, lookout_guard_set_variable, lookout_guard_unreachable,
    },
    places::lookout_report_trace,
    reports::lookout_report_noise,
    targets::lookout_target_set_pose,
    values::{LookoutPose, LookoutTargetPose, LookoutVec3, choose},
    world::LookoutWorld,
};

/// Which call an update stands for, and so which of its fields count.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum LookoutChange {
    /// `lookout_guard_set_pose`, with `place` and `direction`.
    GuardPose = 0,
    /// `lookout_guard_set_home`, with `place` and `direction`.
    GuardHome = 1,
    /// `lookout_guard_arrived`.
    GuardArrived = 2,
    /// `lookout_guard_unreachable`.
    GuardUnreachable = 3,
    /// `lookout_guard_set_flag`, with `name`. It is set unless `value` is 0.
    GuardFlag = 4,
    /// `lookout_guard_set_variable`, with `name` and `value`.
    GuardVariable = 5,
    /// `lookout_target_set_pose`, with `place`, the stance as `choice`, the height as `length` and the speed as `value`.
    TargetPose = 6,
    /// `lookout_target_set_fact`, with `name` and `value`.
    TargetFact = 7,
    /// `lookout_report_noise`, with the kind as `name`, `place`, the range as `length` and the strength as `value`.
    Noise = 8,
    /// `lookout_report_trace`, with the kind as `name`, `place` and the lifetime as `value`.
    Trace = 9,
    /// `lookout_guard_walked`, with `place` and the `LookoutPathStatus` as `choice`.
    GuardWalked = 10,
    /// `lookout_guard_set_eye`, with the offset as `direction` and the pitch as `value`.
    GuardEye = 11,
}

const CHANGES: [LookoutChange; 12] = [
    LookoutChange::GuardPose,
    LookoutChange::GuardHome,
    LookoutChange::GuardArrived,
    LookoutChange::GuardUnreachable,
    LookoutChange::GuardFlag,
    LookoutChange::GuardVariable,
    LookoutChange::TargetPose,
    LookoutChange::TargetFact,
    LookoutChange::Noise,
    LookoutChange::Trace,
    LookoutChange::GuardWalked,
    LookoutChange::GuardEye,
];

/// One call's arguments. The fields that its `change` does not name are not read.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LookoutUpdate {
    /// The guard, the target, or the maker of a noise or a trace.
    pub id: u64,
    pub name: *const c_char,
    /// A `LookoutChange`.
    pub change: u32,
    /// A value of the enum that `change` names.
    pub choice: u32,
    pub place: LookoutVec3,
    pub direction: LookoutVec3,
    pub length: f32,
    pub value: f32,
}

impl LookoutUpdate {
    /// # Safety
    /// `name` is as for [`text`](crate::boundary::text).
    unsafe fn apply(self, world: &mut LookoutWorld) -> Result<(), Failure> {
        let Self { id, name, change, choice, place, direction, length, value } = self;
        let (world, pose) = (Some(world), LookoutPose { position: place, forward: direction });
        succeeded(match choose(change, "change", CHANGES.map(|change| (change as u32, change)))? {
            LookoutChange::GuardPose => lookout_guard_set_pose(world, id, pose),
            LookoutChange::GuardHome => lookout_guard_set_home(world, id, pose),
            LookoutChange::GuardArrived => lookout_guard_arrived(world, id),
            LookoutChange::GuardUnreachable => lookout_guard_unreachable(world, id),
            LookoutChange::GuardFlag => unsafe { lookout_guard_set_flag(world, id, name, value != 0.0) },
            LookoutChange::GuardVariable => unsafe { lookout_guard_set_variable(world, id, name, value) },
            LookoutChange::TargetPose => {
                let pose =
                    LookoutTargetPose { position: place, stance: choice, height: length, speed: value };
                lookout_target_set_pose(world, id, pose)
            }
            LookoutChange::TargetFact => unsafe { lookout_target_set_fact(world, id, name, value) },
            LookoutChange::Noise => unsafe { lookout_report_noise(world, name, place, id, length, value) },
            LookoutChange::Trace => unsafe { lookout_report_trace(world, name, place, id, value) },
            LookoutChange::GuardWalked => lookout_guard_walked(world, id, place, choice),
            LookoutChange::GuardEye => lookout_guard_set_eye(world, id, direction, value),
        })
    }
}

/// Makes `count` calls in order. One that is refused does not stop the rest, and the first such gives the status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_world_update(
    world: Option<&mut LookoutWorld>,
    updates: *const LookoutUpdate,
    count: usize,
) -> LookoutStatus {
    guarded(|| {
        let (world, mut outcome) = (given(world, "world")?, Ok(()));
        for (index, update) in unsafe { list(updates, count, "updates")? }.iter().enumerate() {
            outcome = outcome.and(unsafe { update.apply(world) }.map_err(|Failure(status, cause)| {
                Failure(status, if count > 1 { format!("update {index}: {cause}") } else { cause })
            }));
        }
        outcome
    })
}
