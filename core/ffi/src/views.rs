//! Questions about the world as it is now.

use std::{ffi::c_char, mem::MaybeUninit};

use lookout_runtime::{Error, GuardView, Memory, Movement, Source, TargetView, World};

use crate::{
    boundary::{Failure, LookoutStatus, Names, bad_argument, c_text, fill, given, text},
    values::{
        LookoutAwareness, LookoutGuard, LookoutPose, LookoutTarget, LookoutVec3, sense_name, source_out,
        target_in, target_out,
    },
    world::LookoutWorld,
};

/// Where a guard wants to go.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LookoutMovement {
    Stay = 0,
    /// Along the route that the game has for it, or else to its post.
    Patrol = 1,
    /// To within `within` of `place`. Call `lookout_guard_arrived` or `lookout_guard_unreachable` when either is so.
    GoTo = 2,
}

/// What a guard wants its body to do. The game does the moving.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LookoutIntent {
    /// Whom to attack, or 0.
    pub fight: LookoutTarget,
    pub movement: LookoutMovement,
    pub place: LookoutVec3,
    pub within: f32,
    /// In units a second.
    pub speed: f32,
    /// In degrees a second.
    pub turn_rate: f32,
    /// A point to turn toward.
    pub face: LookoutVec3,
    /// Without this, it faces the way that it walks.
    pub has_face: bool,
}

/// A guard's state of mind.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LookoutMind {
    /// Whom it has picked, or 0.
    pub target: LookoutTarget,
    /// The label of its machine state, to show. It lasts as long as the world.
    /// Designers rename labels, so code should compare `lookout_guard_state_key`.
    pub state: *const c_char,
    /// How many records it has, for `lookout_guard_record`.
    pub records: usize,
    /// Over all targets and places.
    pub highest: LookoutAwareness,
}

/// What a guard remembers of one source. With no record, everything is 0 or empty.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LookoutMemory {
    /// With `ally` 0 too, the record is of a place only.
    pub target: LookoutTarget,
    pub ally: LookoutGuard,
    /// How it was last sensed. The text lasts as long as the world.
    pub sense: *const c_char,
    pub awareness: LookoutAwareness,
    /// From 0 to 1.
    pub meter: f32,
    /// For a bar: the meter while Suspicious, full while Detected, and the share of grace left while Lost.
    pub progress: f32,
    pub last_known: LookoutVec3,
    /// Seconds since it was last sensed.
    pub age: f32,
    /// Whether the guard has it in view, or as good as, right now.
    pub in_contact: bool,
}

/// The values behind a player's stealth indicator.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LookoutIndicator {
    /// From 0 to 1: the most attention that any guard has gained by sight or the close sense.
    pub opening: f32,
    /// Seconds since a guard that still remembers the target last heard it, or infinity.
    pub since_heard: f32,
    /// Whether some guard has the target Detected.
    pub detected: bool,
}

impl LookoutMemory {
    fn new(memory: Option<Memory>, names: &mut Names) -> Self {
        let memory = memory.as_ref();
        let (target, ally) = memory.map_or((0, 0), |memory| source_out(memory.source));
        Self {
            target,
            ally,
            sense: memory.map_or(c"".as_ptr(), |memory| names.lend(&sense_name(&memory.sense))),
            awareness: memory.map(|memory| memory.awareness.into()).unwrap_or_default(),
            meter: memory.map_or(0.0, |memory| memory.meter),
            progress: memory.map_or(0.0, |memory| memory.progress),
            last_known: memory.map(|memory| memory.last_known.into()).unwrap_or_default(),
            age: memory.map_or(0.0, |memory| memory.age),
            in_contact: memory.is_some_and(|memory| memory.in_contact),
        }
    }
}

pub fn view(world: &World, guard: LookoutGuard) -> Result<GuardView<'_>, Failure> {
    Ok(world.guard(guard.into()).ok_or(Error::NoSuchGuard)?)
}

pub fn target_view(world: &World, target: LookoutTarget) -> Result<TargetView<'_>, Failure> {
    Ok(world.target(target.into()).ok_or(Error::NoSuchTarget)?)
}

/// Where the game last put it.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_pose(
    world: Option<&LookoutWorld>,
    guard: LookoutGuard,
    out: Option<&mut MaybeUninit<LookoutPose>>,
) -> LookoutStatus {
    fill(out, || Ok(view(&given(world, "world")?.world, guard)?.pose().into()))
}

/// What it wants its body to do, as of the latest step.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_intent(
    world: Option<&LookoutWorld>,
    guard: LookoutGuard,
    out: Option<&mut MaybeUninit<LookoutIntent>>,
) -> LookoutStatus {
    fill(out, || {
        let intent = view(&given(world, "world")?.world, guard)?.intent();
        let (movement, place, within) = match intent.movement {
            Movement::GoTo { place, within } => (LookoutMovement::GoTo, place, within),
            Movement::Patrol => (LookoutMovement::Patrol, [0.0; 3], 0.0),
            Movement::Stay => (LookoutMovement::Stay, [0.0; 3], 0.0),
            _ => return Err(Failure(LookoutStatus::Internal, "C has no name for this movement".to_owned())),
        };
        Ok(LookoutIntent {
            fight: target_out(intent.fight),
            movement,
            place: place.into(),
            within,
            speed: intent.speed,
            turn_rate: intent.turn_rate,
            face: intent.face.unwrap_or_default().into(),
            has_face: intent.face.is_some(),
        })
    })
}

/// Its state, its target and how aware it is.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_mind(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    out: Option<&mut MaybeUninit<LookoutMind>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        let guard = view(&world.world, guard)?;
        Ok(LookoutMind {
            target: target_out(guard.target()),
            state: world.names.lend(guard.state()),
            records: guard.memories().count(),
            highest: guard.highest().into(),
        })
    })
}

/// The key of its machine state, which stays the same when the state is renamed. It lasts as long as the world.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_state_key(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        Ok(world.names.lend(view(&world.world, guard)?.state_key()))
    })
}

/// Its record of a target. With a `target` of 0, that of the target or place that it is most aware of.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_memory(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    target: LookoutTarget,
    out: Option<&mut MaybeUninit<LookoutMemory>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        let guard = view(&world.world, guard)?;
        let memory =
            target_in(target).map_or_else(|| guard.most_aware(), |id| guard.memory(Source::Target(id)));
        Ok(LookoutMemory::new(memory, &mut world.names))
    })
}

/// One of its records, oldest first.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_record(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    index: usize,
    out: Option<&mut MaybeUninit<LookoutMemory>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        let memory = view(&world.world, guard)?.memories().nth(index);
        let memory = memory.ok_or_else(|| bad_argument(format!("the guard has no record {index}")))?;
        Ok(LookoutMemory::new(Some(memory), &mut world.names))
    })
}

/// The value of one of its variables, counters or flags. For a countdown, the seconds that are left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_guard_counter(
    world: Option<&LookoutWorld>,
    guard: LookoutGuard,
    name: *const c_char,
    out: Option<&mut MaybeUninit<f32>>,
) -> LookoutStatus {
    fill(out, || Ok(view(&given(world, "world")?.world, guard)?.counter(unsafe { text(name, "name")? })))
}

/// One line about what it is most aware of. It lasts until the world's next debug line or label.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_guard_debug_line(
    world: Option<&mut LookoutWorld>,
    guard: LookoutGuard,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        world.text = c_text(&view(&world.world, guard)?.debug_line());
        Ok(world.text.as_ptr())
    })
}

/// How noticed a target is, over all guards.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_target_indicator(
    world: Option<&LookoutWorld>,
    target: LookoutTarget,
    out: Option<&mut MaybeUninit<LookoutIndicator>>,
) -> LookoutStatus {
    fill(out, || {
        let world = &given(world, "world")?.world;
        let indicator = world.indicator(target_view(world, target)?.id());
        let since_heard = indicator.since_heard.unwrap_or(f32::INFINITY);
        Ok(LookoutIndicator { opening: indicator.opening, since_heard, detected: indicator.detected })
    })
}
