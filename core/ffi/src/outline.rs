//! The level's outline, for captures and linked editors.

use std::ffi::c_char;

use lookout_runtime::OutlinePiece;

use crate::{
    boundary::{LookoutStatus, given, guarded, list, text},
    values::LookoutVec3,
    world::LookoutWorld,
};

/// Adds a wall, a closed door or a block to the outline that `lookout_outline_finish` will set.
/// `points` are two or more corners along its foot, and a `closed` one is solid. A `height` of 0 is full height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_outline_add(
    world: Option<&mut LookoutWorld>,
    name: *const c_char,
    points: *const LookoutVec3,
    count: usize,
    closed: bool,
    height: f32,
) -> LookoutStatus {
    guarded(|| {
        let points = unsafe { list(points, count, "points")? }.iter().map(|&point| point.into()).collect();
        let mut piece = OutlinePiece::new(unsafe { text(name, "name")? }, points);
        (piece.closed, piece.height) = (closed, (height != 0.0).then_some(height));
        given(world, "world")?.outline.push(piece);
        Ok(())
    })
}

/// Checks the pieces added since the last call, and makes them the level's outline in place of the old one.
/// The editor then cuts cones at walls, and names what blocked a ray. Guards are not affected.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_outline_finish(world: Option<&mut LookoutWorld>) -> LookoutStatus {
    guarded(|| {
        let world = given(world, "world")?;
        Ok(world.world.set_outline(std::mem::take(&mut world.outline))?)
    })
}
