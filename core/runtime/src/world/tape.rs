//! A rolling record of everything that the game told the world, from which its run replays exactly.

use std::{collections::VecDeque, time::Duration};

use serde::{Deserialize, Serialize};

use super::{World, call::Call, save::SavedWorld};
use crate::save::Envelope;

/// The tape is dropped a reel at a time, so it holds up to one reel more than was asked for.
const REELS: u32 = 8;
/// Calls and answers on one reel. It bounds the tape's memory, also while the game's time stands still.
const REEL_ROOM: usize = 500_000;

#[derive(Clone, Debug)]
pub(super) struct Tape {
    keep: Duration,
    reels: VecDeque<Reel>,
}

/// A keyframe, and the calls since.
#[derive(Clone, Debug)]
struct Reel {
    start: World,
    calls: Vec<Call>,
    used: usize,
}

/// The body of a capture file.
#[derive(Serialize, Deserialize)]
pub(super) struct Contents<C> {
    pub runtime: String,
    pub start: SavedWorld,
    pub calls: Vec<C>,
}

impl Tape {
    fn new_reel(&mut self, world: &World) {
        self.reels.push_back(Reel { start: world.clone(), calls: Vec::new(), used: 0 });
        let covered = |reel: &Reel| world.now().saturating_sub(reel.start.now()) >= self.keep;
        while self.reels.len() > REELS as usize + 1 || self.reels.get(1).is_some_and(covered) {
            self.reels.pop_front();
        }
    }

    /// `world` is as it was before the call.
    fn add(&mut self, call: Call, world: &World) {
        let answers = if let Call::FinishStep { answers, .. } = &call { Some(answers.len()) } else { None };
        let full = |reel: &Reel| {
            reel.used >= REEL_ROOM || world.now().saturating_sub(reel.start.now()) > self.keep / REELS
        };
        if answers.is_none() && self.reels.back().is_none_or(full) {
            self.new_reel(world);
        }
        if let Some(reel) = self.reels.back_mut() {
            reel.used += 1 + answers.unwrap_or(0);
            reel.calls.push(call);
        }
    }
}

impl World {
    /// Starts a fresh tape that always holds the last `keep` of the run, for [`capture`](Self::capture).
    ///
    /// It holds less if that would take more than about four million calls and answers.
    pub fn start_tape(&mut self, keep: Duration) {
        self.stop_tape();
        let mut tape = Tape { keep, reels: VecDeque::new() };
        tape.new_reel(self);
        self.tape = Some(tape);
    }

    /// Throws the tape away.
    pub fn stop_tape(&mut self) {
        self.tape = None;
    }

    /// The tape as the bytes of a file, which [`Capture::open`](crate::Capture::open) reads.
    /// The tape goes on running. There is nothing unless one was started.
    pub fn capture(&self) -> Option<Vec<u8>> {
        let reels = &self.tape.as_ref()?.reels;
        Some(Envelope::CAPTURE.seal(&Contents {
            runtime: env!("CARGO_PKG_VERSION").to_owned(),
            start: SavedWorld::of(&reels.front()?.start),
            calls: reels.iter().flat_map(|reel| &reel.calls).collect(),
        }))
    }

    pub(super) fn record(&mut self, call: impl FnOnce() -> Call) {
        // With the tape taken out, a keyframe of the world does not hold one.
        if let Some(mut tape) = self.tape.take() {
            tape.add(call(), self);
            self.tape = Some(tape);
        }
    }
}
