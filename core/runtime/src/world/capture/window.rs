//! The latest stretch of a live game's run, in bounded memory whatever the game sends.

use std::{collections::VecDeque, io, sync::Arc, time::Duration};

use serde::Serialize;

use super::{Call, Capture, KEYFRAME_STEPS, builder::Builder, chunk::Calls, packed::Packed};
use crate::{
    Outline, World,
    save::format::{SavedWorld, Snapshot, Stored},
    world::save::same_settings,
};

/// A chunk lasts this long at any frame rate, so that keyframes take the same room.
const CHUNK_TIME: Duration = Duration::from_secs(2);
const MOST_CHUNK_STEPS: usize = 512;
/// A chunk ends early once it has taken in this many bytes, even in the middle of a step.
const MOST_CHUNK_BYTES: usize = 8 << 20;

/// What things take in memory, roughly: a step's summary, an event, and a compiled preset for each byte of its text.
const STEP_BYTES: usize = 96;
const EVENT_BYTES: usize = 256;
const BULK_FACTOR: usize = 4;

const MOST_WORLD_BYTES: usize = 16 << 20;
const MOST_GUARDS: usize = 5000;
/// Guards times targets, and also noises and messages on their way to guards.
const MOST_PAIRS: usize = 1_000_000;

pub(crate) struct Window {
    builder: Builder,
    keep: Duration,
    /// The memory of each chunk but the last.
    sizes: VecDeque<usize>,
    /// Of the last chunk: its keyframe's memory, that of what packing will not shrink, and the bytes of the rest.
    keyframe: usize,
    unpackable: usize,
    packable: usize,
}

impl Window {
    pub fn new(keep: Duration) -> Self {
        let builder = Builder::new(env!("CARGO_PKG_VERSION").to_owned(), World::default());
        Self { builder, keep, sizes: VecDeque::new(), keyframe: 0, unpackable: 0, packable: 0 }
    }

    pub fn capture(&self) -> &Capture {
        &self.builder.capture
    }

    /// After every call so far.
    pub fn world(&self) -> &World {
        &self.builder.world
    }

    /// The call came as so many `bytes`. Old steps are dropped to stay within `memory`.
    pub fn add(&mut self, mut call: Call, bytes: usize, memory: usize) -> Result<(), String> {
        self.share_preset(&mut call);
        let (is_bulky, is_snapshot) = (call.is_bulky(), matches!(call, Call::Resume(_)));
        let finishes_step = matches!(call, Call::FinishStep(_));
        self.builder.add(call).map_err(|error| format!("a message is damaged: {}", error.fault()))?;
        check_load(self.world())?;
        if is_snapshot {
            self.close_chunk(memory)?;
        }
        if is_bulky {
            self.unpackable += bytes * BULK_FACTOR;
        } else {
            self.packable += bytes;
        }
        if finishes_step {
            self.unpackable += STEP_BYTES + self.world().events().len() * EVENT_BYTES;
        }
        if !is_snapshot
            && (self.unpackable + self.packable > MOST_CHUNK_BYTES || finishes_step && self.is_due())
        {
            self.builder.start_chunk(false);
            self.close_chunk(memory)?;
        }
        Ok(())
    }

    /// Each new guard comes with its own copy of his preset.
    fn share_preset(&self, call: &mut Call) {
        let Call::AddGuard(def) = call else { return };
        let mut presets = self.world().guards.iter().map(|(_, guard)| &guard.given);
        if let Some(known) = presets.find(|known| same_settings(known, &def.preset)) {
            def.preset = known.clone();
        }
    }

    fn is_due(&self) -> bool {
        let steps = self.builder.steps_in_chunk();
        let began = self.capture().chunks.back().map(|chunk| chunk.keyframe.now()).unwrap_or_default();
        steps >= MOST_CHUNK_STEPS || steps >= KEYFRAME_STEPS && self.world().now() >= began + CHUNK_TIME
    }

    /// Follows the start of a chunk. The one before it is packed, unless it had no steps and is gone.
    fn close_chunk(&mut self, memory: usize) -> Result<(), String> {
        let (now, chunks) = (self.builder.world.now(), &mut self.builder.capture.chunks);
        if chunks.len() > self.sizes.len() + 1 {
            let closed = Arc::make_mut(&mut chunks[self.sizes.len()]);
            let packed = Packed::new(&closed.calls());
            self.sizes.push_back(self.keyframe + self.unpackable + packed.bytes());
            closed.calls = Calls::Packed(packed);
        }
        let mut total: usize = self.sizes.iter().sum();
        while self.sizes.len() > 1
            && (total > memory || now.saturating_sub(chunks[1].keyframe.now()) >= self.keep)
        {
            chunks.pop_front();
            total -= self.sizes.pop_front().unwrap_or_default();
        }
        (self.unpackable, self.packable) = (0, 0);
        self.keyframe = keyframe_size(self.world())?;
        Ok(())
    }
}

/// A few small calls can make a world do much, so these are checked after each one.
fn check_load(world: &World) -> Result<(), String> {
    let (guards, targets) = (world.guards.slots.len(), world.shared.targets.slots.len());
    let waiting = world.step.incoming.len() + world.step.deliveries.len();
    if guards > MOST_GUARDS || guards * targets > MOST_PAIRS {
        return Err(format!("its world is too large to follow: {guards} guards and {targets} targets"));
    }
    if waiting > MOST_PAIRS {
        return Err(format!("its world is too large to follow: guards have {waiting} reports waiting"));
    }
    Ok(())
}

/// A world takes about as much memory as its save, less the settings and the outline, which keyframes share.
fn keyframe_size(world: &World) -> Result<usize, String> {
    let mut snapshot = Snapshot::of(world);
    snapshot.outline = Outline::default();
    let shared = encoded_size(&(std::mem::take(&mut snapshot.presets), std::mem::take(&mut snapshot.layers)));
    let own = encoded_size(&SavedWorld::store(&snapshot));
    if own + shared > MOST_WORLD_BYTES {
        return Err(format!("its world is too large to follow: over {MOST_WORLD_BYTES} bytes"));
    }
    Ok(own)
}

fn encoded_size(value: &impl Serialize) -> usize {
    struct Counter(usize);

    impl io::Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += bytes.len();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut counter = Counter(0);
    let _ = ciborium::into_writer(value, &mut counter);
    counter.0
}
