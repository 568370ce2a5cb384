use std::{ffi::c_char, mem::MaybeUninit};

use lookout_runtime::{Layer, Preset};

use crate::boundary::{Failure, LookoutStatus, fill, given, list, text};

/// One kind of guard. A world keeps its own hold on those that it uses, so yours can be freed at any time.
pub struct LookoutPreset(pub Preset);

/// Changes that go over any preset, such as a difficulty. It too can be freed at any time.
pub struct LookoutLayer(pub Layer);

/// Loads an exported preset from the bytes of a file: as JSON if `file` ends in `.json`, and otherwise as RON.
/// `file` names it in errors, and `sentry.preset.ron` gives the name `sentry`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_preset_load(
    file: *const c_char,
    bytes: *const u8,
    size: usize,
    out: Option<&mut MaybeUninit<Box<LookoutPreset>>>,
) -> LookoutStatus {
    fill(out, || {
        let (file, bytes) = unsafe { (text(file, "file")?, list(bytes, size, "bytes")?) };
        Ok(Box::new(LookoutPreset(Preset::from_bytes(file, bytes)?)))
    })
}

/// A hash of its settings, the same that the editor shows.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_preset_revision(
    preset: Option<&LookoutPreset>,
    out: Option<&mut MaybeUninit<u64>>,
) -> LookoutStatus {
    fill(out, || Ok(given(preset, "preset")?.0.revision()))
}

/// A copy of the preset with layers over it, for some guards only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_preset_with_layers(
    preset: Option<&LookoutPreset>,
    layers: *const Option<&LookoutLayer>,
    count: usize,
    out: Option<&mut MaybeUninit<Box<LookoutPreset>>>,
) -> LookoutStatus {
    fill(out, || {
        let layers = unsafe { self::layers(layers, count)? };
        Ok(Box::new(LookoutPreset(given(preset, "preset")?.0.with_layers(&layers))))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lookout_preset_free(preset: Option<Box<LookoutPreset>>) {
    drop(preset);
}

/// Loads an exported layer, as `lookout_preset_load` does a preset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_layer_load(
    file: *const c_char,
    bytes: *const u8,
    size: usize,
    out: Option<&mut MaybeUninit<Box<LookoutLayer>>>,
) -> LookoutStatus {
    fill(out, || {
        let (file, bytes) = unsafe { (text(file, "file")?, list(bytes, size, "bytes")?) };
        Ok(Box::new(LookoutLayer(Layer::from_bytes(file, bytes)?)))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lookout_layer_free(layer: Option<Box<LookoutLayer>>) {
    drop(layer);
}

/// # Safety
/// As for [`list`].
pub unsafe fn layers(layers: *const Option<&LookoutLayer>, count: usize) -> Result<Vec<Layer>, Failure> {
    unsafe { list(layers, count, "layers")? }
        .iter()
        .map(|layer| Ok(given(*layer, "layer")?.0.clone()))
        .collect()
}

/// # Safety
/// As for [`list`].
pub unsafe fn presets(presets: *const Option<&LookoutPreset>, count: usize) -> Result<Vec<Preset>, Failure> {
    let presets = unsafe { list(presets, count, "presets")? };
    presets.iter().map(|preset| Ok(given(*preset, "preset")?.0.clone())).collect()
}
