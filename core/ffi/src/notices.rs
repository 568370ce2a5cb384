//! What a game is told about its own part.

use std::{ffi::c_char, mem::MaybeUninit};

use crate::{
    boundary::{LookoutStatus, fill, given, item, write_list},
    presets::LookoutPreset,
    step::LookoutQueryKind,
    world::{LookoutWorld, change},
};

/// The next line for the game's log about what makes its guards differ from the preview's, such as a query left
/// unanswered or a noise that no preset knows. It is null when there is no more. Each comes once, and lasts as
/// long as the world.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_world_next_notice(
    world: Option<&mut LookoutWorld>,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        world.notices.extend(world.world.take_notices());
        Ok(world
            .notices
            .pop_front()
            .map_or(std::ptr::null(), |notice| world.names.lend(&notice.to_string().into())))
    })
}

/// Says that the answer to this query is only an assumption, which gives a notice. It is for a binding's defaults.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_answer_assumed(world: Option<&mut LookoutWorld>, index: usize) -> LookoutStatus {
    change(world, |world| {
        let kind = item(world.queries(), index)?.kind();
        world.note_assumed(kind);
        Ok(())
    })
}

/// Counts and lists the kinds of query that guards with this preset ask, as `lookout_world_guards` does guards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_preset_queries(
    preset: Option<&LookoutPreset>,
    results: *mut LookoutQueryKind,
    capacity: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> LookoutStatus {
    fill(out, || {
        let kinds = given(preset, "preset")?.0.queries();
        unsafe { write_list(kinds.into_iter().map(Into::into), results, capacity) }
    })
}
