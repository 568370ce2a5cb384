//! The finder counts time in whole numbers, so that one span ends exactly where the next begins.

use std::ops::Range;

use crate::exposure::SLOT_SECONDS;

/// In tenths of a millisecond.
pub(super) type Time = i32;

pub(super) const SECOND: Time = 10_000;
pub(super) const SLOT: Time = (SLOT_SECONDS * SECOND as f64) as Time;
/// Later than any horizon, with room to add to it.
pub(super) const NEVER: Time = Time::MAX / 4;

pub(super) fn time(seconds: f32) -> Time {
    ((seconds * SECOND as f32) as Time).min(NEVER)
}

pub(super) fn seconds(time: Time) -> f32 {
    time as f32 / SECOND as f32
}

pub(super) fn slot(time: Time) -> usize {
    (time.max(0) / SLOT) as usize
}

pub(super) fn slot_start(slot: usize) -> Time {
    slot as Time * SLOT
}

/// How far off a player's timing may be without being noticed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Margins {
    pub early: Time,
    pub late: Time,
}

/// The times at which something is unsafe, in order. The gaps between them are the safe intervals.
#[derive(Clone, Debug, Default)]
pub(super) struct Spans(pub Vec<Range<Time>>);

impl Spans {
    /// How many of them are over at a time, which is the index of the gap that it is in or has just left.
    pub fn passed(&self, time: Time, margins: Margins) -> usize {
        self.0.partition_point(|span| span.end + margins.early <= time)
    }

    /// The safe interval after so many spans. Margins can leave it empty.
    pub fn gap(&self, index: usize, margins: Margins) -> Range<Time> {
        let start = index.checked_sub(1).map_or(0, |before| self.0[before].end + margins.early);
        start..self.0.get(index).map_or(NEVER, |span| span.start - margins.late)
    }

    /// The earliest time from `from` on, but not much past `limit`, that begins a safe stretch of this length.
    pub fn next_clear(&self, mut from: Time, length: Time, margins: Margins, limit: Time) -> Time {
        for span in &self.0[self.passed(from, margins)..] {
            if from + length < span.start - margins.late || from > limit {
                break;
            }
            from = span.end + margins.early;
        }
        from
    }
}
