use std::{
    ffi::{CString, c_char},
    mem::MaybeUninit,
};

use lookout_runtime::{PresetWatcher, Reload};

use crate::{
    boundary::{Failure, LookoutStatus, c_text, duration, fill, given, item, text},
    layout::LookoutLayout,
    presets::{LookoutLayer, LookoutPreset},
    world::{LookoutWorld, change},
};

/// Keeps the presets and layers in one folder loaded. It is not in a library built without the feature `watch`.
pub struct LookoutWatcher {
    watcher: PresetWatcher,
    reloads: Vec<(bool, CString)>,
}

/// What became of one file.
#[repr(C)]
pub struct LookoutReload {
    /// A line for the log: the revision, or `FILE:LINE:COLUMN: cause`. It lasts until the next poll.
    pub message: *const c_char,
    /// Whether the file is broken or gone. What was last loaded from it stays in use.
    pub failed: bool,
}

fn missing(kind: &str, name: &str) -> Failure {
    Failure(LookoutStatus::NotFound, format!("the folder has no working {kind} `{name}`"))
}

/// Loads what is in the folder, which must exist. The first poll reports how that went.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_watcher_new(
    folder: *const c_char,
    out: Option<&mut MaybeUninit<Box<LookoutWatcher>>>,
) -> LookoutStatus {
    fill(out, || {
        let watcher = PresetWatcher::new(unsafe { text(folder, "folder")? });
        let watcher = watcher.map_err(|error| Failure(LookoutStatus::NotFound, error.to_string()))?;
        Ok(Box::new(LookoutWatcher { watcher, reloads: Vec::new() }))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lookout_watcher_free(watcher: Option<Box<LookoutWatcher>>) {
    drop(watcher);
}

/// The last good preset with this name, which is yours to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_watcher_preset(
    watcher: Option<&LookoutWatcher>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<Box<LookoutPreset>>>,
) -> LookoutStatus {
    fill(out, || {
        let name = unsafe { text(name, "name")? };
        let preset =
            given(watcher, "watcher")?.watcher.preset(name).ok_or_else(|| missing("preset", name))?;
        Ok(Box::new(LookoutPreset(preset.clone())))
    })
}

/// The last good layer with this name, which is yours to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_watcher_layer(
    watcher: Option<&LookoutWatcher>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<Box<LookoutLayer>>>,
) -> LookoutStatus {
    fill(out, || {
        let name = unsafe { text(name, "name")? };
        let layer = given(watcher, "watcher")?.watcher.layer(name).ok_or_else(|| missing("layer", name))?;
        Ok(Box::new(LookoutLayer(layer.clone())))
    })
}

/// Gives the world whatever has changed, and counts the files concerned. Call it each frame with the
/// real time since the last call; it reads the folder every 0.2 s.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_watcher_poll(
    watcher: Option<&mut LookoutWatcher>,
    world: Option<&mut LookoutWorld>,
    seconds: f64,
    out: Option<&mut MaybeUninit<usize>>,
) -> LookoutStatus {
    fill(out, || {
        let (watcher, world) = (given(watcher, "watcher")?, given(world, "world")?);
        let reloads = watcher.watcher.poll(duration(seconds)?);
        watcher.reloads.clear();
        for reload in reloads {
            watcher.reloads.push((matches!(reload, Reload::Failed(_)), c_text(&reload.to_string())));
        }
        watcher.watcher.update(&mut world.world);
        Ok(watcher.reloads.len())
    })
}

/// One of the files that the latest poll counted.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_watcher_reload(
    watcher: Option<&LookoutWatcher>,
    index: usize,
    out: Option<&mut MaybeUninit<LookoutReload>>,
) -> LookoutStatus {
    fill(out, || {
        let (failed, message) = item(&given(watcher, "watcher")?.reloads, index)?;
        Ok(LookoutReload { message: message.as_ptr(), failed: *failed })
    })
}

/// Gives a further world whatever has been loaded since it last had this call or a poll. It reads no files.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_watcher_update(
    watcher: Option<&LookoutWatcher>,
    world: Option<&mut LookoutWorld>,
) -> LookoutStatus {
    change(world, |world| given(watcher, "watcher").map(|watcher| watcher.watcher.update(world)))
}

/// `lookout_world_load_layout` with every preset and layer in the folder.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_watcher_load_layout(
    watcher: Option<&LookoutWatcher>,
    world: Option<&mut LookoutWorld>,
    layout: Option<&LookoutLayout>,
) -> LookoutStatus {
    change(world, |world| {
        let watcher = &given(watcher, "watcher")?.watcher;
        world.load_layout(&given(layout, "layout")?.0, &watcher.presets(), &watcher.layers())?;
        Ok(())
    })
}
