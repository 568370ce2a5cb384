//! A run kept so that any moment of it can be shown again.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use lookout_runtime::{Awareness, CaptureCursor, GuardView, Source};
use lookout_schema::Name;

use super::keyframes::Keyframes;
use crate::host::{Event, Simulation, Spotting, Stage};

pub(super) const SAMPLES_A_SECOND: u64 = 10;

/// The events of a run, keyframes to scrub from, and a lane for each guard.
///
/// It grows a piece at a time, and a clone of it can be shown meanwhile. Clones share the keyframes.
#[derive(Clone, Debug)]
pub struct Recording {
    keyframes: Keyframes,
    pub(super) latest: Simulation,
    pub(super) events: Vec<Event>,
    pub(super) lanes: Vec<Lane>,
    pub(super) spottings: Vec<Spotting>,
    /// For each target, the tick in which each step of its script ended.
    step_ends: Vec<Vec<u32>>,
}

/// One guard's run at a glance. It ends when the guard is taken down.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lane {
    /// The guard's name.
    pub guard: Name,
    /// Its states, in order.
    pub states: Vec<StateSpan>,
    /// Its awareness, ten times a second. Of a stretch in which nothing changes, only the ends are kept.
    pub samples: Vec<Sample>,
    /// For each of its variables, the samples at which it had changed: a tick and a value.
    pub variables: BTreeMap<Name, Vec<(u32, f32)>>,
}

/// A stay in one machine state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StateSpan {
    /// The state's label.
    pub label: Name,
    /// The state's key.
    pub key: Name,
    /// From the tick at which it began to the first one after it.
    pub ticks: Range<u32>,
}

/// A guard's record of whatever it was most aware of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// When.
    pub tick: u32,
    /// How sure it was.
    pub awareness: Awareness,
    /// From 0 to 1.
    pub meter: f32,
}

impl Lane {
    pub(super) fn new(guard: &Name) -> Self {
        Self { guard: guard.clone(), states: Vec::new(), samples: Vec::new(), variables: BTreeMap::new() }
    }

    fn note(&mut self, tick: u32, guard: GuardView, sampled: bool) {
        match self.states.last_mut() {
            Some(span) if (&span.key, &span.label) == (guard.state_key(), guard.state()) => {
                span.ticks.end = tick + 1
            }
            _ => {
                let (label, key) = (guard.state().clone(), guard.state_key().clone());
                self.states.push(StateSpan { label, key, ticks: tick..tick + 1 });
            }
        }
        if sampled {
            let (awareness, meter) =
                guard.most_aware().map_or((Awareness::Unknown, 0.0), |it| (it.awareness, it.meter));
            self.sample(Sample { tick, awareness, meter });
            for variable in guard.variables() {
                let changes = self.variables.entry(variable.name).or_default();
                if changes.last().is_none_or(|(_, last)| *last != variable.value) {
                    changes.push((tick, variable.value));
                }
            }
        }
    }

    fn sample(&mut self, new: Sample) {
        let entered = self.states.last().map_or(0, |span| span.ticks.start);
        let is_alike = |old: &Sample| (old.awareness, old.meter) == (new.awareness, new.meter);
        match &mut self.samples[..] {
            [.., first, last] if is_alike(first) && is_alike(last) && entered <= first.tick => *last = new,
            _ => self.samples.push(new),
        }
    }

    /// Leaves it as it was at a tick that was sampled.
    fn forget_after(&mut self, tick: u32) {
        let earlier = self.samples.partition_point(|sample| sample.tick < tick);
        self.samples.truncate(earlier + 1);
        if let Some(end) = self.samples.get_mut(earlier) {
            end.tick = tick;
        }
        self.variables.values_mut().for_each(|changes| changes.retain(|change| change.0 <= tick));
        self.variables.retain(|_, changes| !changes.is_empty());
        self.states.retain(|span| span.ticks.start <= tick);
        self.states.iter_mut().for_each(|span| span.ticks.end = span.ticks.end.min(tick + 1));
    }
}

impl Recording {
    /// A recording of tick 0 alone.
    pub fn start(stage: Arc<Stage>) -> Self {
        Self::with_budget(stage, Keyframes::FOR_SCRUBBING)
    }

    /// The same for a run that nobody will scrub through. It takes far less memory, and going back in it is slow.
    pub fn start_lean(stage: Arc<Stage>) -> Self {
        Self::with_budget(stage, Keyframes::FEW)
    }

    fn with_budget(stage: Arc<Stage>, budget: usize) -> Self {
        let keyframes = Keyframes::new(stage.def().tick_rate, budget);
        let latest = Simulation::new(stage);
        let lanes = latest.guards().iter().map(|guard| Lane::new(guard.name())).collect();
        let step_ends = vec![Vec::new(); latest.stage().def().targets.len()];
        let mut recording =
            Self { keyframes, latest, events: Vec::new(), lanes, spottings: Vec::new(), step_ends };
        recording.note();
        recording
    }

    /// A recording of the whole run.
    pub fn complete(stage: Arc<Stage>) -> Self {
        let mut recording = Self::start(stage);
        recording.extend(u32::MAX);
        recording
    }

    /// Records up to so many more ticks, and says whether the run is now finished.
    pub fn extend(&mut self, ticks: u32) -> bool {
        for _ in 0..ticks.min(self.stage().ticks() - self.ticks()) {
            self.events.extend_from_slice(self.latest.step());
            self.note();
        }
        self.finished()
    }

    /// Records again up to `ticks` on a new stage, which must give the same run until `since` seconds.
    pub(crate) fn retake(&mut self, stage: &Arc<Stage>, since: f64, ticks: u32) {
        // A keyframe on the very tick has already begun the old step.
        let tick = (since - stage.seconds(1)).max(0.0) as u32 * stage.def().tick_rate;
        self.keyframes.forget_after(tick);
        let Some(keyframe) = self.keyframes.before(tick) else { return };
        self.latest = keyframe.restaged(stage);
        let kept = self.ticks();
        self.events.retain(|event| event.tick <= kept);
        self.step_ends.iter_mut().for_each(|ends| ends.retain(|&end| end <= kept));
        self.lanes.iter_mut().for_each(|lane| lane.forget_after(kept));
        self.extend(ticks - kept);
    }

    fn note(&mut self) {
        let (tick, rate) = (self.ticks(), self.stage().def().tick_rate);
        for (target, done) in self.latest.steps_done() {
            self.step_ends[target].resize(done, tick);
        }
        // A capture has keyframes of its own.
        if self.stage().capture().is_none() {
            self.keyframes.offer(&self.latest);
        }
        self.note_lanes(u64::from(tick) * SAMPLES_A_SECOND % u64::from(rate) < SAMPLES_A_SECOND);
    }

    pub(super) fn note_lanes(&mut self, sampled: bool) {
        let tick = self.ticks();
        for (lane, guard) in self.lanes.iter_mut().zip(self.latest.guards()) {
            if let Some(mind) = self.latest.world().guard(guard.id()) {
                lane.note(tick, mind, sampled);
            }
        }
    }

    /// What was run.
    pub fn stage(&self) -> &Arc<Stage> {
        self.latest.stage()
    }

    /// The last tick recorded so far.
    pub fn ticks(&self) -> u32 {
        self.latest.tick()
    }

    /// Whether the whole run is recorded.
    pub fn finished(&self) -> bool {
        self.latest.finished()
    }

    /// The last moment recorded so far.
    pub fn latest(&self) -> &Simulation {
        &self.latest
    }

    /// Every event, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The events of some ticks.
    pub fn events_in(&self, ticks: Range<u32>) -> &[Event] {
        let rest = &self.events[self.events.partition_point(|event| event.tick < ticks.start)..];
        &rest[..rest.partition_point(|event| event.tick < ticks.end)]
    }

    /// Those of a game's run, in order. A scenario's has none.
    pub fn spottings(&self) -> &[Spotting] {
        &self.spottings
    }

    /// One for each guard, in the scenario's order.
    pub fn lanes(&self) -> &[Lane] {
        &self.lanes
    }

    /// The tick in which each step ended, of those that have, in the script of the target at this index.
    pub fn step_ends(&self, target: usize) -> &[u32] {
        self.step_ends.get(target).map_or(&[], Vec::as_slice)
    }

    /// The name of a target or a guard in any recorded event. A place has none.
    pub fn name_of(&self, source: Source) -> Option<&Name> {
        self.latest.name_of(source)
    }
}

/// Finds moments in recordings. It keeps the last one, so that playing on costs one step a tick.
#[derive(Clone, Debug, Default)]
pub struct Cursor(Option<Simulation>, CaptureCursor);

impl Cursor {
    /// Exactly the state that the run had at `tick`, or at the last tick recorded if that is earlier.
    pub fn seek(&mut self, recording: &Recording, tick: u32) -> &Simulation {
        let tick = tick.min(recording.ticks());
        let Some(keyframe) = recording.keyframes.before(tick) else {
            let earlier = self.0.take();
            let moment = self.0.insert(recording.latest.clone());
            if tick < recording.ticks() {
                moment.replay_with(tick, &mut self.1, earlier.as_ref().map(|it| &**it.stage()));
            }
            return moment;
        };
        let kept = self.0.take().filter(|last| {
            Arc::ptr_eq(last.stage(), recording.stage()) && (keyframe.tick()..=tick).contains(&last.tick())
        });
        let moment = self.0.insert(kept.unwrap_or_else(|| keyframe.restaged(recording.stage())));
        while moment.tick() < tick {
            moment.step();
        }
        moment
    }
}
