use std::ops::Range;

use lookout_sim::Recording;

use crate::text::words;

pub const SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// After a stall, the playhead skips no more than this many seconds of real time.
const LONGEST_FRAME: f32 = 0.25;
/// A new loop reaches this many seconds to each side of its moment.
const LOOP_REACH: f64 = 2.0;

/// The playhead. It is kept in seconds, so that it stays put through any edit, even of the tick rate.
#[derive(Clone, Debug)]
pub struct Playback {
    pub seconds: f64,
    pub playing: bool,
    /// Whether it stays on the latest step of a live game.
    pub following: bool,
    pub speed: f32,
    /// The seconds that play over and over.
    pub looped: Option<Range<f64>>,
}

impl Default for Playback {
    fn default() -> Self {
        Self { seconds: 0.0, playing: false, following: false, speed: 1.0, looped: None }
    }
}

impl Playback {
    /// The tick on screen.
    pub fn tick(&self, recording: &Recording) -> u32 {
        recording.stage().tick_at(self.seconds).min(recording.ticks())
    }

    /// Pauses at a tick.
    pub fn go_to(&mut self, tick: u32, recording: &Recording) {
        self.seconds = recording.stage().seconds(tick.min(recording.stage().ticks()));
        (self.playing, self.following) = (false, false);
    }

    pub fn toggle(&mut self, recording: &Recording) {
        if std::mem::take(&mut self.following) {
            return;
        }
        if !self.playing && self.tick(recording) >= recording.stage().ticks() {
            self.seconds = 0.0;
        }
        self.playing = !self.playing;
    }

    /// Keeps within a live game's recording, which gains steps at one end and loses them at the other.
    pub(super) fn keep_up(&mut self, recording: &Recording) {
        let [first, last] = [0, recording.ticks()].map(|tick| recording.stage().seconds(tick));
        self.seconds = if self.following { last } else { self.seconds.max(first) };
        self.looped.take_if(|looped| looped.start < first);
    }

    pub(super) fn advance(&mut self, elapsed: f32, recording: &Recording) {
        let recorded = recording.stage().seconds(recording.ticks());
        self.seconds = (self.seconds + f64::from(elapsed.min(LONGEST_FRAME) * self.speed))
            .min(recorded.max(self.seconds));
        self.playing = !recording.finished() || self.seconds < recorded;
        if let Some(looped) = self.looped.as_ref().filter(|looped| looped.start < recorded)
            && !(self.playing && looped.contains(&self.seconds))
        {
            (self.seconds, self.playing) = (looped.start, true);
        }
    }

    /// Loops between two ticks, in either order. If they are the same, there is no loop.
    pub fn set_loop(&mut self, one: u32, other: u32, recording: &Recording) {
        let stage = recording.stage();
        self.looped = (one != other).then(|| stage.seconds(one.min(other))..stage.seconds(one.max(other)));
    }

    pub fn loop_round(&mut self, tick: u32, recording: &Recording) {
        let stage = recording.stage();
        let [start, end] = [-LOOP_REACH, LOOP_REACH].map(|by| stage.tick_at(stage.seconds(tick) + by));
        self.set_loop(start, end, recording);
    }

    pub fn toggle_loop(&mut self, recording: &Recording) {
        if self.looped.take().is_none() {
            self.loop_round(self.tick(recording), recording);
        }
    }

    pub fn step(&mut self, ticks: i32, recording: &Recording) {
        self.go_to(self.tick(recording).saturating_add_signed(ticks), recording);
    }

    pub fn step_to_event(&mut self, forward: bool, recording: &Recording) {
        let now = self.tick(recording);
        let mut ticks =
            recording.events().iter().filter(|event| words::is_notable(event)).map(|event| event.tick);
        let tick = if forward {
            ticks.find(|&tick| tick > now).unwrap_or(recording.ticks())
        } else {
            ticks.rfind(|&tick| tick < now).unwrap_or(0)
        };
        self.go_to(tick, recording);
    }
}
