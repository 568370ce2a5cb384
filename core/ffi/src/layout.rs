//! Exported levels.

use std::{ffi::c_char, mem::MaybeUninit};

use lookout_runtime::{Layout, Stance};

use crate::{
    boundary::{LookoutStatus, fill, given, list, text},
    presets::{self, LookoutLayer, LookoutPreset},
    world::{LookoutWorld, change},
};

/// A level's posts, patrols, zones, places, routes and lamps. It can be freed once a world has loaded it.
pub struct LookoutLayout(pub Layout);

/// What a level's targets were like in the preview, in one world's units.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LookoutFigure {
    /// In seconds.
    pub footstep_interval: f32,
    /// A target that is faster than this is running.
    pub run_above: f32,
    pub stand_height: f32,
    pub crouch_height: f32,
    pub prone_height: f32,
}

/// Loads an exported level, such as `keep.layout.ron`, as `lookout_preset_load` does a preset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_layout_load(
    file: *const c_char,
    bytes: *const u8,
    size: usize,
    out: Option<&mut MaybeUninit<Box<LookoutLayout>>>,
) -> LookoutStatus {
    fill(out, || {
        let (file, bytes) = unsafe { (text(file, "file")?, list(bytes, size, "bytes")?) };
        Ok(Box::new(LookoutLayout(Layout::from_bytes(file, bytes)?)))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lookout_layout_free(layout: Option<Box<LookoutLayout>>) {
    drop(layout);
}

/// Adds a level's guards with their bodies, and its zones, places, routes, lamps and ambient light. Presets and
/// layers are found by name, and if one is missing nothing is added. `lookout_world_guards` then lists the guards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_world_load_layout(
    world: Option<&mut LookoutWorld>,
    layout: Option<&LookoutLayout>,
    presets: *const Option<&LookoutPreset>,
    preset_count: usize,
    layers: *const Option<&LookoutLayer>,
    layer_count: usize,
) -> LookoutStatus {
    change(world, |world| {
        let (presets, layers) =
            unsafe { (presets::presets(presets, preset_count)?, presets::layers(layers, layer_count)?) };
        world.load_layout(&given(layout, "layout")?.0, &presets, &layers)?;
        Ok(())
    })
}

/// The footsteps and heights to give a target, for it to be as in the preview.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_layout_figure(
    layout: Option<&LookoutLayout>,
    world: Option<&LookoutWorld>,
    out: Option<&mut MaybeUninit<LookoutFigure>>,
) -> LookoutStatus {
    fill(out, || {
        let (layout, space) = (&given(layout, "layout")?.0, given(world, "world")?.world.space());
        let footsteps = layout.footsteps(space);
        Ok(LookoutFigure {
            footstep_interval: footsteps.interval,
            run_above: footsteps.run_above.unwrap_or_default(),
            stand_height: layout.height(Stance::Stand, space),
            crouch_height: layout.height(Stance::Crouch, space),
            prone_height: layout.height(Stance::Prone, space),
        })
    })
}
