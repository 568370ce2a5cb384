use std::{collections::VecDeque, ffi::CString, mem::MaybeUninit};

use lookout_runtime::{Answer, Drawing, Handedness, Notice, OutlinePiece, Space, Up, World};

use crate::{
    boundary::{Failure, LookoutStatus, Names, duration, fill, given, guarded, list},
    presets::{self, LookoutLayer, LookoutPreset},
    values::choose,
};

/// Every guard and target of one level. Use each world from one thread at a time.
#[derive(Default)]
pub struct LookoutWorld {
    pub world: World,
    /// For the step that has begun.
    pub answers: Vec<Answer>,
    /// The pieces of an outline that is not finished.
    pub outline: Vec<OutlinePiece>,
    // The rest backs pointers and lists that have been lent to C.
    pub names: Names,
    pub text: CString,
    pub drawing: Drawing,
    /// Those that the game has yet to take.
    pub notices: VecDeque<Notice>,
    bytes: Vec<u8>,
}

/// Which axis points up. A 2D game uses Z, and leaves z at 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum LookoutUp {
    Y = 0,
    Z = 1,
}

/// Whether a game's axes are a mirror image of the editor's. With the wrong one, guards turn the other way.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum LookoutHandedness {
    /// As in the editor, Godot in 3D, and 2D with y up.
    Right = 0,
    /// As in Unity, Unreal, and 2D with y down.
    Left = 1,
}

/// Bytes that the world owns, until its next save or capture.
#[repr(C)]
pub struct LookoutBytes {
    pub data: *const u8,
    pub size: usize,
}

impl LookoutWorld {
    fn boxed(world: World) -> Box<Self> {
        Box::new(Self { answers: vec![Answer::Unknown; world.queries().len()], world, ..Self::default() })
    }

    fn lend(&mut self, bytes: Vec<u8>) -> LookoutBytes {
        self.bytes = bytes;
        LookoutBytes { data: self.bytes.as_ptr(), size: self.bytes.len() }
    }
}

/// The body of a call that changes a world and returns nothing.
pub fn change(
    world: Option<&mut LookoutWorld>,
    body: impl FnOnce(&mut World) -> Result<(), Failure>,
) -> LookoutStatus {
    guarded(|| body(&mut given(world, "world")?.world))
}

/// An empty, right-handed world. `up` is a `LookoutUp`, and `units_per_metre` is 100 for a game in centimetres.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_world_new(
    seed: u64,
    up: u32,
    units_per_metre: f32,
    out: Option<&mut MaybeUninit<Box<LookoutWorld>>>,
) -> LookoutStatus {
    lookout_world_new_in_space(seed, up, LookoutHandedness::Right as u32, units_per_metre, false, out)
}

/// The same with a `LookoutHandedness`. A `flat` world is for a 2D game whose third axis only orders sprites:
/// every point that the game gives is on the ground.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_world_new_in_space(
    seed: u64,
    up: u32,
    handedness: u32,
    units_per_metre: f32,
    flat: bool,
    out: Option<&mut MaybeUninit<Box<LookoutWorld>>>,
) -> LookoutStatus {
    fill(out, || {
        let up = choose(up, "up", [(LookoutUp::Y as u32, Up::Y), (LookoutUp::Z as u32, Up::Z)])?;
        let hands = [
            (LookoutHandedness::Right as u32, Handedness::Right),
            (LookoutHandedness::Left as u32, Handedness::Left),
        ];
        let space =
            Space::new(up, units_per_metre)?.with_handedness(choose(handedness, "handedness", hands)?);
        Ok(LookoutWorld::boxed(World::in_space(seed, if flat { space.flattened() } else { space })))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lookout_world_free(world: Option<Box<LookoutWorld>>) {
    drop(world);
}

/// Gives the preset to every guard that has one of the same name. They keep their memory and state.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_world_reload(
    world: Option<&mut LookoutWorld>,
    preset: Option<&LookoutPreset>,
) -> LookoutStatus {
    change(world, |world| given(preset, "preset").map(|preset| _ = world.reload(&preset.0)))
}

/// Puts the layer in place of the one with its name, wherever that is in use.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_world_reload_layer(
    world: Option<&mut LookoutWorld>,
    layer: Option<&LookoutLayer>,
) -> LookoutStatus {
    change(world, |world| given(layer, "layer").map(|layer| _ = world.reload_layer(&layer.0)))
}

/// Puts these layers over every guard's preset, in order and in place of the earlier ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_world_set_layers(
    world: Option<&mut LookoutWorld>,
    layers: *const Option<&LookoutLayer>,
    count: usize,
) -> LookoutStatus {
    change(world, |world| unsafe { presets::layers(layers, count) }.map(|layers| world.set_layers(&layers)))
}

/// The whole state, for a save game. Ids stay the same in a restored world.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_world_save(
    world: Option<&mut LookoutWorld>,
    out: Option<&mut MaybeUninit<LookoutBytes>>,
) -> LookoutStatus {
    fill(out, || given(world, "world").map(|world| world.lend(world.world.save())))
}

/// A new world from a save. Saved presets and layers that differ from their namesakes in these lists are reloaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_world_restore(
    bytes: *const u8,
    size: usize,
    presets: *const Option<&LookoutPreset>,
    preset_count: usize,
    layers: *const Option<&LookoutLayer>,
    layer_count: usize,
    out: Option<&mut MaybeUninit<Box<LookoutWorld>>>,
) -> LookoutStatus {
    fill(out, || {
        let (presets, layers) =
            unsafe { (presets::presets(presets, preset_count)?, presets::layers(layers, layer_count)?) };
        Ok(LookoutWorld::boxed(World::restore(unsafe { list(bytes, size, "bytes")? }, &presets, &layers)?))
    })
}

/// Caps one step's queries of every kind. What does not fit waits its turn. 0 takes the cap away.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_world_set_query_limit(
    world: Option<&mut LookoutWorld>,
    limit: u32,
) -> LookoutStatus {
    change(world, |world| {
        world.set_query_limit((limit > 0).then_some(limit));
        Ok(())
    })
}

/// The first release's name for `lookout_world_set_query_limit`.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_world_set_ray_limit(world: Option<&mut LookoutWorld>, limit: u32) -> LookoutStatus {
    lookout_world_set_query_limit(world, limit)
}

/// Starts capturing afresh, always holding the last `seconds` of the run.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_world_start_tape(world: Option<&mut LookoutWorld>, seconds: f64) -> LookoutStatus {
    change(world, |world| duration(seconds).map(|keep| world.start_tape(keep)))
}

/// Stops capturing, and drops what was captured.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_world_stop_tape(world: Option<&mut LookoutWorld>) -> LookoutStatus {
    change(world, |world| {
        world.stop_tape();
        Ok(())
    })
}

/// What has been captured, as the bytes of a `.capture` file. Capturing goes on.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_world_capture(
    world: Option<&mut LookoutWorld>,
    out: Option<&mut MaybeUninit<LookoutBytes>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        let missing = || Failure(LookoutStatus::NotFound, "capturing has not been started".to_owned());
        Ok(world.lend(world.world.capture().ok_or_else(missing)?))
    })
}
