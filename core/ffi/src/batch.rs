//! Calls that read many things at once, for languages in which each native call is dear.

use std::ffi::c_char;

use crate::{
    boundary::{Failure, LookoutStatus, Out, guarded, list, room, succeeded},
    events::{LookoutEvent, LookoutStateKeys, lookout_step_event, lookout_step_event_state_keys},
    places::{lookout_guard_task, lookout_step_event_place},
    step::{LookoutQuery, lookout_step_query},
    values::{LookoutGuard, LookoutPlace, LookoutTarget},
    views::{
        LookoutIntent, LookoutMemory, LookoutMind, lookout_guard_intent, lookout_guard_memory,
        lookout_guard_mind, lookout_guard_state_key,
    },
    world::LookoutWorld,
};

/// # Safety
/// As for [`room`].
pub unsafe fn fill_each<K, T>(
    keys: impl ExactSizeIterator<Item = K>,
    results: *mut T,
    mut read: impl FnMut(K, Out<T>) -> LookoutStatus,
) -> Result<(), Failure> {
    let results = unsafe { room(results, keys.len())? };
    keys.zip(results).try_for_each(|(key, out)| succeeded(read(key, Some(out))))
}

/// # Safety
/// As for [`list`] and [`room`].
pub unsafe fn for_guards<T>(
    guards: *const LookoutGuard,
    count: usize,
    results: *mut T,
    read: impl FnMut(LookoutGuard, Out<T>) -> LookoutStatus,
) -> LookoutStatus {
    guarded(|| unsafe { fill_each(list(guards, count, "guards")?.iter().copied(), results, read) })
}

/// The first `count` queries of the step that has begun.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_step_queries(
    world: Option<&LookoutWorld>,
    count: usize,
    results: *mut LookoutQuery,
) -> LookoutStatus {
    guarded(|| unsafe { fill_each(0..count, results, |index, out| lookout_step_query(world, index, out)) })
}

/// The first `count` events of the latest step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_step_events(
    mut world: Option<&mut LookoutWorld>,
    count: usize,
    results: *mut LookoutEvent,
) -> LookoutStatus {
    guarded(|| unsafe {
        fill_each(0..count, results, |index, out| lookout_step_event(world.as_deref_mut(), index, out))
    })
}

/// `lookout_step_event_state_keys` for the first `count` events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_step_events_state_keys(
    mut world: Option<&mut LookoutWorld>,
    count: usize,
    results: *mut LookoutStateKeys,
) -> LookoutStatus {
    guarded(|| unsafe {
        fill_each(0..count, results, |index, out| {
            lookout_step_event_state_keys(world.as_deref_mut(), index, out)
        })
    })
}

/// `lookout_step_event_place` for the first `count` events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_step_events_place(
    world: Option<&LookoutWorld>,
    count: usize,
    results: *mut LookoutPlace,
) -> LookoutStatus {
    guarded(|| unsafe {
        fill_each(0..count, results, |index, out| lookout_step_event_place(world, index, out))
    })
}

/// `lookout_guard_intent` for each of `count` guards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guards_intent(
    world: Option<&LookoutWorld>,
    guards: *const LookoutGuard,
    count: usize,
    results: *mut LookoutIntent,
) -> LookoutStatus {
    unsafe { for_guards(guards, count, results, |guard, out| lookout_guard_intent(world, guard, out)) }
}

/// `lookout_guard_mind` for each of `count` guards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guards_mind(
    mut world: Option<&mut LookoutWorld>,
    guards: *const LookoutGuard,
    count: usize,
    results: *mut LookoutMind,
) -> LookoutStatus {
    unsafe {
        for_guards(guards, count, results, |guard, out| lookout_guard_mind(world.as_deref_mut(), guard, out))
    }
}

/// `lookout_guard_state_key` for each of `count` guards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guards_state_key(
    mut world: Option<&mut LookoutWorld>,
    guards: *const LookoutGuard,
    count: usize,
    results: *mut *const c_char,
) -> LookoutStatus {
    unsafe {
        for_guards(guards, count, results, |guard, out| {
            lookout_guard_state_key(world.as_deref_mut(), guard, out)
        })
    }
}

/// `lookout_guard_task` for each of `count` guards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guards_task(
    mut world: Option<&mut LookoutWorld>,
    guards: *const LookoutGuard,
    count: usize,
    results: *mut *const c_char,
) -> LookoutStatus {
    unsafe {
        for_guards(guards, count, results, |guard, out| lookout_guard_task(world.as_deref_mut(), guard, out))
    }
}

/// `lookout_guard_memory` for each of `count` guards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guards_memory(
    mut world: Option<&mut LookoutWorld>,
    guards: *const LookoutGuard,
    count: usize,
    target: LookoutTarget,
    results: *mut LookoutMemory,
) -> LookoutStatus {
    unsafe {
        for_guards(guards, count, results, |guard, out| {
            lookout_guard_memory(world.as_deref_mut(), guard, target, out)
        })
    }
}
