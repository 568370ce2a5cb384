//! Debug drawing as coloured lines and text.

use std::{ffi::c_char, mem::MaybeUninit};

use lookout_runtime::Ink;

use crate::{
    boundary::{LookoutStatus, c_text, fill, given, item},
    values::{LookoutGuard, LookoutVec3},
    world::LookoutWorld,
};

/// How much there is to draw.
#[repr(C)]
pub struct LookoutDrawing {
    pub lines: usize,
    pub labels: usize,
}

/// Part of a cone, a circle, a last known place or a search cell.
#[repr(C)]
pub struct LookoutLine {
    pub from: LookoutVec3,
    pub to: LookoutVec3,
    /// As 0xRRGGBB.
    pub colour: u32,
}

/// A guard's state and debug line, over its head.
#[repr(C)]
pub struct LookoutLabel {
    /// It lasts until the world's next debug line or label.
    pub text: *const c_char,
    pub at: LookoutVec3,
    /// As 0xRRGGBB.
    pub colour: u32,
}

fn colour(ink: Ink) -> u32 {
    let [red, green, blue] = ink.rgb();
    u32::from_be_bytes([0, red, green, blue])
}

/// Draws `only` one guard, or with 0 all of them. Cones are whole, not cut by walls.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_draw(
    world: Option<&mut LookoutWorld>,
    only: LookoutGuard,
    out: Option<&mut MaybeUninit<LookoutDrawing>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        world.drawing = world.world.draw((only != 0).then(|| only.into()), |_, _| true);
        Ok(LookoutDrawing { lines: world.drawing.lines.len(), labels: world.drawing.labels.len() })
    })
}

/// One line of the latest drawing.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_draw_line(
    world: Option<&LookoutWorld>,
    index: usize,
    out: Option<&mut MaybeUninit<LookoutLine>>,
) -> LookoutStatus {
    fill(out, || {
        let line = item(&given(world, "world")?.drawing.lines, index)?;
        Ok(LookoutLine { from: line.from.into(), to: line.to.into(), colour: colour(line.ink) })
    })
}

/// One label of the latest drawing.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_draw_label(
    world: Option<&mut LookoutWorld>,
    index: usize,
    out: Option<&mut MaybeUninit<LookoutLabel>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        let label = item(&world.drawing.labels, index)?;
        world.text = c_text(&label.text);
        Ok(LookoutLabel { text: world.text.as_ptr(), at: label.at.into(), colour: colour(label.ink) })
    })
}
