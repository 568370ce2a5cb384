//! Records a game's run from its capture, whole or as it grows.

use std::{sync::Arc, time::Duration};

use lookout_runtime::{Capture, CaptureCursor, Frame};

use super::{Lane, Recording, recording::SAMPLES_A_SECOND};
use crate::{
    geometry::Rect,
    host::{CapturedRun, Stage, on_plan},
};

/// A live game with more events than this in its window keeps less time. It is about 25 MB.
const MOST_EVENTS: usize = 120_000;

/// Keeps the recording of a live game up with its capture. Times are those of the game's own clock.
///
/// Steps are only ever added at the end. When the capture drops its oldest, so does the recording, and its ticks
/// then count from the oldest that is left.
#[derive(Debug, Default)]
pub struct Follower {
    recording: Option<Recording>,
    cursor: CaptureCursor,
}

impl Recording {
    /// A game's run as if it were a scenario's, in metres and in seconds from its start. `None` if it has no steps.
    pub fn of_capture(capture: Capture) -> Option<Self> {
        let (origin, mut cursor) = (capture.start(), CaptureCursor::default());
        let mut recording = Self::begin(CapturedRun::new(capture, origin), &mut cursor)?;
        recording.catch_up(recording.stage().captured.clone()?, &mut cursor, u32::MAX);
        Some(recording)
    }

    /// A copy that keeps all its moments, whatever a live game goes on to drop.
    pub(crate) fn frozen(&self) -> Self {
        let mut frozen = self.clone();
        if let Some(captured) = &self.stage().captured {
            frozen.latest.restage(self.stage().with_capture(captured.frozen()));
        }
        frozen
    }

    fn begin(mut captured: CapturedRun, cursor: &mut CaptureCursor) -> Option<Self> {
        let frame = captured.frame(0, cursor)?;
        let mut recording = Self::start(Stage::replaying(captured.clone()));
        recording.add(&mut captured, 0, frame);
        Some(recording)
    }

    /// Records up to so many more of the steps of `captured`, which becomes its stage's.
    fn catch_up(&mut self, mut captured: CapturedRun, cursor: &mut CaptureCursor, most: u32) {
        for tick in self.ticks() + 1..=captured.ticks().min(self.ticks().saturating_add(most)) {
            let Some(frame) = captured.frame(tick, cursor) else { break };
            self.add(&mut captured, tick, frame);
        }
        let stage = self.stage().with_capture(captured).with_presets_of(self.latest.world());
        self.latest.restage(stage);
        self.latest.update_level(None);
    }

    fn add(&mut self, captured: &mut CapturedRun, tick: u32, frame: &Frame) {
        let world = &frame.world;
        let feet =
            world.guards().map(|it| it.pose().position).chain(world.targets().map(|it| it.pose().position));
        let corners = captured.area.into_iter().flat_map(|area| [area.min, area.max]);
        let mut places = corners.chain(feet.map(|feet| on_plan(world, feet))).peekable();
        captured.area = places.peek().is_some().then(|| Rect::around(places));
        let knows =
            |preset: &lookout_runtime::Preset| self.stage().library().presets.contains_key(preset.name());
        if !captured.cast.knows_everyone_in(world) {
            let step = captured.steps.start + tick as usize;
            Arc::make_mut(&mut captured.cast).meet(world, step);
            self.lanes.extend(captured.cast.guards[self.lanes.len()..].iter().map(|it| Lane::new(&it.1)));
            self.latest.restage(self.stage().with_capture(captured.clone()).with_presets_of(world));
        } else if tick == 0 || !world.guards().filter_map(|guard| guard.preset()).all(knows) {
            self.latest.restage(self.stage().with_capture(captured.clone()).with_presets_of(world));
        }
        self.latest.show_frame(tick, frame);
        self.events.extend_from_slice(self.latest.events());
        self.spottings.extend(captured.cast.spottings(world, tick));
        let sample = |seconds: f64| (seconds * SAMPLES_A_SECOND as f64) as u64;
        self.note_lanes(tick == 0 || sample(captured.seconds(tick)) > sample(captured.began(tick)));
    }

    /// Forgets so many ticks, with everyone who was gone by then.
    fn drop_front(&mut self, captured: &mut CapturedRun, ticks: u32) {
        captured.steps.start += ticks as usize;
        let mut cursor = CaptureCursor::default();
        let first = captured.frame(0, &mut cursor);
        if let Some(cast) =
            first.and_then(|frame| captured.cast.since_step(captured.steps.start, &frame.world))
        {
            self.lanes.retain(|lane| cast.guards.iter().any(|(_, name)| *name == lane.guard));
            captured.cast = Arc::new(cast);
        }
        self.events.drain(..self.events.partition_point(|event| event.tick < ticks));
        self.events.iter_mut().for_each(|event| event.tick -= ticks);
        self.spottings.retain(|spotting| spotting.tick >= ticks);
        self.spottings.iter_mut().for_each(|spotting| spotting.tick -= ticks);
        self.lanes.iter_mut().for_each(|lane| lane.drop_front(ticks));
        self.latest.restage(self.stage().with_capture(captured.clone()));
        self.latest.count_from(ticks);
    }
}

impl Lane {
    fn drop_front(&mut self, ticks: u32) {
        self.states.retain(|span| span.ticks.end > ticks);
        for span in &mut self.states {
            span.ticks = span.ticks.start.saturating_sub(ticks)..span.ticks.end - ticks;
        }
        // The last sample or change before the cut still holds after it.
        self.samples.drain(..self.samples.partition_point(|sample| sample.tick <= ticks).saturating_sub(1));
        self.samples.iter_mut().for_each(|sample| sample.tick = sample.tick.saturating_sub(ticks));
        for changes in self.variables.values_mut() {
            changes.drain(..changes.partition_point(|(tick, _)| *tick <= ticks).saturating_sub(1));
            changes.iter_mut().for_each(|(tick, _)| *tick = tick.saturating_sub(ticks));
        }
    }
}

impl Follower {
    /// Takes up to `most` more steps from the latest copy of a game's capture. There is no recording before its first.
    ///
    /// The recording is [finished](Recording::finished) when it has them all.
    pub fn follow(&mut self, capture: Capture, most: u32) -> Option<&Recording> {
        let known = self.recording.as_ref().and_then(|it| Some((it.stage().captured.clone()?, it.ticks())));
        let is_left_behind = |(captured, ticks): &(CapturedRun, u32)| {
            captured.steps.start + (*ticks as usize) < capture.first_step()
        };
        let mut captured = match known.filter(|known| !is_left_behind(known)) {
            Some((mut captured, _)) => {
                captured.extend(capture);
                captured
            }
            None => {
                self.recording =
                    Recording::begin(CapturedRun::new(capture, Duration::ZERO), &mut self.cursor);
                self.recording.as_ref()?.stage().captured.clone()?
            }
        };
        let recording = self.recording.as_mut()?;
        let dropped = captured.capture().first_step().saturating_sub(captured.steps.start) as u32;
        // A tenth more goes each time, so that this is not done for every step.
        let events = recording.events();
        let too_many = (events.len() > MOST_EVENTS).then(|| events[events.len() - MOST_EVENTS * 9 / 10].tick);
        let ticks = dropped.max(too_many.unwrap_or(0));
        if ticks > 0 {
            recording.drop_front(&mut captured, ticks);
        }
        recording.catch_up(captured, &mut self.cursor, most);
        Some(recording)
    }
}
