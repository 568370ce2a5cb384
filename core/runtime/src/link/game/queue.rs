//! The bounded queue from a game's frames to the thread that writes to one editor.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
    mpsc::{self, Receiver, Sender},
};

use crate::{link::message::PauseReport, world::Call};

/// With this [weight](Call::weight) unsent, an editor misses steps. It is about 15 s of 100 guards, and 10 MB.
const MOST_UNSENT: usize = 131_072;
/// What a parcel takes up however little it holds.
const PARCEL_WEIGHT: usize = 4;

#[derive(Debug)]
pub(super) enum Contents {
    Calls(Arc<Vec<Call>>),
    Pause(PauseReport),
}

/// It counts against its queue until it is dropped.
#[derive(Debug)]
pub(super) struct Parcel {
    pub contents: Contents,
    weight: usize,
    unsent: Arc<AtomicUsize>,
}

impl Drop for Parcel {
    fn drop(&mut self) {
        self.unsent.fetch_sub(self.weight, Ordering::Relaxed);
    }
}

#[derive(Debug)]
pub(super) struct Queue {
    parcels: Sender<Parcel>,
    unsent: Arc<AtomicUsize>,
    /// False before the first snapshot, and from a gap until the next.
    flowing: bool,
    reported: PauseReport,
}

impl Queue {
    pub fn new() -> (Self, Receiver<Parcel>) {
        let (parcels, receiver) = mpsc::channel();
        (Self { parcels, unsent: Arc::default(), flowing: false, reported: PauseReport::default() }, receiver)
    }

    pub fn is_flowing(&self) -> bool {
        self.flowing
    }

    /// After a gap, that is once the editor has caught up.
    pub fn needs_snapshot(&self) -> bool {
        !self.flowing && self.unsent.load(Ordering::Relaxed) == 0
    }

    pub fn resume(&mut self, snapshot: Arc<Vec<Call>>) {
        self.flowing = true;
        self.send(Contents::Calls(snapshot), 0);
    }

    pub fn send_calls(&mut self, calls: &Arc<Vec<Call>>, weight: usize) {
        self.send(Contents::Calls(Arc::clone(calls)), weight);
    }

    pub fn send_pause(&mut self, report: &PauseReport) {
        if self.reported != *report && self.send(Contents::Pause(report.clone()), 0) {
            self.reported.clone_from(report);
        }
    }

    fn send(&mut self, contents: Contents, weight: usize) -> bool {
        self.flowing &= self.unsent.load(Ordering::Relaxed) < MOST_UNSENT;
        if self.flowing {
            let weight = weight + PARCEL_WEIGHT;
            self.unsent.fetch_add(weight, Ordering::Relaxed);
            // It fails only once the connection has ended, which the game is about to hear.
            let _ = self.parcels.send(Parcel { contents, weight, unsent: Arc::clone(&self.unsent) });
        }
        self.flowing
    }
}
