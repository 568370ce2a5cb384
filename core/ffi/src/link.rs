//! The live link to the editor.

use std::{ffi::c_char, mem::MaybeUninit};

use lookout_runtime::link::Link;

use crate::{
    boundary::{LookoutStatus, c_text, fill, given, text},
    world::{LookoutWorld, change},
};

/// Shows the world live, under this name, in every editor that this user has open now or later.
/// No frame waits for one. The `lookout_link_` functions are not in a library built without the feature `link`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_link_start(
    world: Option<&mut LookoutWorld>,
    name: *const c_char,
) -> LookoutStatus {
    change(world, |world| unsafe { text(name, "name") }.map(|name| world.link(name)))
}

/// The same for the one editor at `HOST:PORT`, which shows its token. The link is not encrypted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_link_start_at(
    world: Option<&mut LookoutWorld>,
    name: *const c_char,
    address: *const c_char,
    token: *const c_char,
) -> LookoutStatus {
    change(world, |world| {
        let (name, address, token) =
            unsafe { (text(name, "name")?, text(address, "address")?, text(token, "token")?) };
        world.link(Link::new(name).at(address, token));
        Ok(())
    })
}

/// Ends the link, and waits up to a second for editors to get the last steps. Call it before the game exits
/// or unloads the library. Freeing the world ends the link with no wait.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_link_stop(world: Option<&mut LookoutWorld>) -> LookoutStatus {
    change(world, |world| {
        world.unlink();
        Ok(())
    })
}

/// Whether an editor asks the game to stand still. Ask before each frame, and skip the frame if so.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_link_paused(
    world: Option<&mut LookoutWorld>,
    out: Option<&mut MaybeUninit<bool>>,
) -> LookoutStatus {
    fill(out, || Ok(given(world, "world")?.world.link_paused()))
}

/// The next line for the game's log, or an empty text: an editor came, went or was refused, and why.
/// It lasts until the next call on this world.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_link_next_message(
    world: Option<&mut LookoutWorld>,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        let Some(line) = world.world.next_link_message() else { return Ok(c"".as_ptr()) };
        world.text = c_text(&line);
        Ok(world.text.as_ptr())
    })
}
