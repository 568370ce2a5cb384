//! Things that happened in the game. Guards take them in during the next step.

use std::ffi::c_char;

use lookout_runtime::{Effect, Noise, Report};

use crate::{
    boundary::{LookoutStatus, text},
    values::{self, LookoutGuard, LookoutTarget, LookoutVec3, choose, target_in},
    world::{LookoutWorld, change},
};

/// What a stimulus does to the meter.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum LookoutEffect {
    /// Fills it as `amount` seconds of plain view would.
    Fill = 0,
    /// Lifts it to `amount`, as a noise does.
    Lift = 1,
    /// Detects the source at once, as a hit does.
    Confirm = 2,
}

/// A sound. With a `maker` of 0, guards learn only the place. With a `range` of 0, it carries as far as
/// its kind does in each guard's preset. An ordinary noise has a `strength` of 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_report_noise(
    world: Option<&mut LookoutWorld>,
    kind: *const c_char,
    place: LookoutVec3,
    maker: LookoutTarget,
    range: f32,
    strength: f32,
) -> LookoutStatus {
    change(world, |world| {
        let mut noise = Noise::new(unsafe { text(kind, "kind")? }, place.into(), target_in(maker));
        (noise.range, noise.strength) = ((range != 0.0).then_some(range), strength);
        Ok(world.report(Report::Noise(noise))?)
    })
}

/// A shot's path, for the Danger sense. It makes no sound and hits nobody. `by` may be 0.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_report_shot(
    world: Option<&mut LookoutWorld>,
    by: LookoutTarget,
    from: LookoutVec3,
    to: LookoutVec3,
) -> LookoutStatus {
    change(world, |world| {
        Ok(world.report(Report::Shot { by: target_in(by), from: from.into(), to: to.into() })?)
    })
}

/// A target hurt a guard.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_report_hit(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    by: LookoutTarget,
) -> LookoutStatus {
    change(world, |world| Ok(world.report(Report::Hit { guard: guard.into(), by: by.into() })?))
}

/// Something that the game sensed for a guard. `target` may be 0, and `effect` is a `LookoutEffect`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_report_stimulus(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    target: LookoutTarget,
    sense: *const c_char,
    place: LookoutVec3,
    effect: u32,
    amount: f32,
) -> LookoutStatus {
    change(world, |world| {
        let effects = [
            (LookoutEffect::Fill as u32, Effect::Fill(amount)),
            (LookoutEffect::Lift as u32, Effect::Lift(amount)),
            (LookoutEffect::Confirm as u32, Effect::Confirm),
        ];
        Ok(world.report(Report::Stimulus {
            guard: guard.into(),
            target: target_in(target),
            sense: values::sense(unsafe { text(sense, "sense")? }),
            place: place.into(),
            effect: choose(effect, "effect", effects)?,
        })?)
    })
}
