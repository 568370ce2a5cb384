//! Keeps the latest stretch of everything that the game told the world, from which its run replays exactly.

use std::{collections::VecDeque, time::Duration};

use super::{Call, file::Contents};
use crate::{
    World,
    save::{
        Envelope,
        format::{SavedWorld, Snapshot, Stored},
    },
};

/// Calls are dropped a segment at a time, so the buffer holds up to one segment more than was asked for.
const SEGMENTS: u32 = 8;
/// Calls, answers and events in one segment. It bounds memory, also while the game's time stands still.
const SEGMENT_SIZE: usize = 500_000;

#[derive(Clone, Debug)]
pub(crate) struct CaptureBuffer {
    keep: Duration,
    segments: VecDeque<Segment>,
}

/// A keyframe, and the calls since.
#[derive(Clone, Debug)]
struct Segment {
    start: World,
    calls: Vec<Call>,
    size: usize,
}

impl CaptureBuffer {
    fn start_segment(&mut self, world: &World) {
        self.segments.push_back(Segment { start: world.clone(), calls: Vec::new(), size: 0 });
        let covered = |segment: &Segment| world.now().saturating_sub(segment.start.now()) >= self.keep;
        while self.segments.len() > SEGMENTS as usize + 1 || self.segments.get(1).is_some_and(covered) {
            self.segments.pop_front();
        }
    }

    /// `world` is as it was before the call, except for a finished step, which therefore starts no segment.
    fn add(&mut self, call: Call, world: &World) {
        let step_size = if let Call::FinishStep(step) = &call { Some(step.size()) } else { None };
        let full = |segment: &Segment| {
            segment.size >= SEGMENT_SIZE
                || world.now().saturating_sub(segment.start.now()) > self.keep / SEGMENTS
        };
        if step_size.is_none() && self.segments.back().is_none_or(full) {
            self.start_segment(world);
        }
        if let Some(segment) = self.segments.back_mut() {
            segment.size += 1 + step_size.unwrap_or(0);
            segment.calls.push(call);
        }
    }
}

impl World {
    /// Starts capturing afresh, always keeping the last `keep` of the run for [`capture`](Self::capture).
    ///
    /// It keeps less if that would take more than about four million calls, answers and events.
    pub fn start_tape(&mut self, keep: Duration) {
        self.stop_tape();
        let mut buffer = CaptureBuffer { keep, segments: VecDeque::new() };
        buffer.start_segment(self);
        self.capture = Some(buffer);
    }

    /// Stops capturing, and throws away what was kept.
    pub fn stop_tape(&mut self) {
        self.capture = None;
    }

    /// What has been captured, as the bytes of a file, which [`Capture::open`](crate::Capture::open) reads.
    /// Capturing goes on. There is nothing unless [`start_tape`](Self::start_tape) was called.
    pub fn capture(&self) -> Option<Vec<u8>> {
        let segments = &self.capture.as_ref()?.segments;
        Some(Envelope::CAPTURE.seal(&Contents {
            runtime: env!("CARGO_PKG_VERSION").to_owned(),
            start: SavedWorld::store(&Snapshot::of(&segments.front()?.start)),
            calls: segments.iter().flat_map(|segment| &segment.calls).collect::<Vec<_>>(),
        }))
    }

    /// Whether a capture or an editor wants the world's calls.
    pub(crate) fn is_captured(&self) -> bool {
        #[cfg(feature = "link")]
        if self.link.0.as_ref().is_some_and(|link| link.is_watched()) {
            return true;
        }
        self.capture.is_some()
    }

    pub(crate) fn capture_call(&mut self, call: impl FnOnce() -> Call) {
        if self.is_captured() {
            self.pass_on(call());
        }
    }

    fn pass_on(&mut self, call: Call) {
        #[cfg(feature = "link")]
        if let Some(link) = self.link.0.as_mut().filter(|link| link.is_watched()) {
            if self.capture.is_none() {
                return link.add(call);
            }
            link.add(call.clone());
        }
        // With the buffer taken out, a keyframe of the world does not hold one.
        if let Some(mut buffer) = self.capture.take() {
            buffer.add(call, self);
            self.capture = Some(buffer);
        }
    }
}
