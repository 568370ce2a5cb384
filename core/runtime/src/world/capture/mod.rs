//! Replays a game's capture, with the game's own answers and so without its level.

mod buffer;
mod call;
mod finished_step;

use std::{ops::Range, time::Duration};

pub(super) use buffer::CaptureBuffer;
use buffer::Contents;
pub(super) use call::Call;
pub(super) use finished_step::FinishedStep;

use super::World;
use crate::{
    Answer, BodyPoint, Event, GuardCommand, GuardId, OpenError, Query, Report, TargetId,
    save::{
        Envelope,
        format::{Snapshot, Stored},
    },
};

/// Steps between keyframes, and so the most that finding one frame replays.
const KEYFRAME_STEPS: usize = 64;

/// A stretch of a real game's run, as steps counted from 0.
///
/// ```
/// # use std::time::Duration;
/// # use lookout_runtime::*;
/// # struct OpenField;
/// # impl Host for OpenField { fn line_is_clear(&mut self, _: [f32; 3], _: [f32; 3]) -> bool { true } }
/// # let preset = Preset::from_ron("sentry.preset.ron", "Preset(format: 1)")?;
/// # let mut world = World::new(7);
/// # world.add_guard(GuardDef::new("gate", &preset, Pose { position: [0.0; 3], forward: [1.0, 0.0, 0.0] }))?;
/// # world.add_target(TargetDef::new("player", [10.0, 0.0, 0.0]))?;
/// world.start_tape(Duration::from_secs(120));
/// for _ in 0..20 {
///     world.step(Duration::from_millis(100), &mut OpenField);
/// }
/// let capture = Capture::open(&world.capture().ok_or("not capturing")?)?;
///
/// let spotted = |event: &Event| matches!(event.kind, EventKind::Awareness { to: Awareness::Detected, .. });
/// let (step, _) = capture.events().find(|(_, event)| spotted(event)).ok_or("never spotted")?;
/// let frame = capture.frame(step).ok_or("no such step")?;
/// let seen = frame.sight_lines.iter().find(|line| line.clear == Some(true));
/// assert_eq!(seen.map(|line| line.point), Some(BodyPoint::Middle));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Capture {
    runtime: String,
    calls: Vec<Call>,
    steps: Vec<Summary>,
    /// The world before every [`KEYFRAME_STEPS`]th step.
    keyframes: Vec<World>,
    diverges_at: Option<usize>,
    unchecked_from: Option<usize>,
}

#[derive(Clone, Debug)]
struct Summary {
    /// The last of these finishes the step.
    calls: Range<usize>,
    time: Duration,
    events: Vec<Event>,
}

/// One step of a [`Capture`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// The world once the step had finished. Its [`events`](World::events) are the step's.
    pub world: World,
    /// What the game reported before the step: noises, shots, hits and stimuli.
    pub reports: Vec<Report>,
    /// What the game told guards before the step, in order.
    pub commands: Vec<(GuardId, GuardCommand)>,
    /// What the game was asked, and what it said.
    pub answers: Vec<(Query, Answer)>,
    /// Those queries that were a guard looking at a target. A guard looks only in a step in which it evaluates.
    pub sight_lines: Vec<SightLine>,
}

/// One ray from a guard's eye to a target's body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SightLine {
    /// Who looked.
    pub guard: GuardId,
    /// At whom.
    pub target: TargetId,
    /// At which part.
    pub point: BodyPoint,
    /// The eye.
    pub from: [f32; 3],
    /// The body point.
    pub to: [f32; 3],
    /// What the game said, if it answered.
    pub clear: Option<bool>,
}

impl Capture {
    /// Reads what [`World::capture`] wrote, and plays it through once.
    pub fn open(bytes: &[u8]) -> Result<Self, OpenError> {
        let Contents::<Call> { runtime, start, calls } = Envelope::CAPTURE.open(bytes)?;
        let start: Snapshot = start.load();
        let mut world = start.into_world()?;
        let (mut steps, mut keyframes) = (Vec::<Summary>::new(), vec![world.clone()]);
        let (mut diverges_at, mut unchecked_from) = (None, None);
        for (index, call) in calls.iter().enumerate() {
            let Call::FinishStep(step) = call else {
                call.repeat(&mut world);
                continue;
            };
            if !step.repeat(&mut world) {
                diverges_at.get_or_insert(steps.len());
            }
            if !step.has_events() && !is_quiet(&world) {
                unchecked_from.get_or_insert(steps.len());
            }
            let first = steps.last().map_or(0, |step| step.calls.end);
            steps.push(Summary { calls: first..index + 1, time: world.now(), events: world.events.clone() });
            if steps.len().is_multiple_of(KEYFRAME_STEPS) {
                keyframes.push(world.clone());
            }
        }
        Ok(Self { runtime, calls, steps, keyframes, diverges_at, unchecked_from })
    }

    /// The version of the runtime in the game that wrote it.
    pub fn runtime_version(&self) -> &str {
        &self.runtime
    }

    /// The first step at which this runtime asks or returns something other than the game's did, because its
    /// rules differ. From there on, what guards think in a [`Frame`] may not be what they thought in the game.
    pub fn diverges_at(&self) -> Option<usize> {
        self.diverges_at
    }

    /// The first step from which a replay may differ from the game with no way to tell.
    ///
    /// Only a capture from the first release has one, because it stores no events. They are worked out again
    /// by this runtime's rules, which can matter from the moment that a guard notices anything.
    pub fn unchecked_from(&self) -> Option<usize> {
        self.unchecked_from
    }

    /// How many steps it has.
    pub fn steps(&self) -> usize {
        self.steps.len()
    }

    /// The game's [`World::now`] before the first step. It is not 0 if older steps have been dropped.
    pub fn start(&self) -> Duration {
        self.keyframes.first().map(World::now).unwrap_or_default()
    }

    /// The game's [`World::now`] once a step had finished.
    pub fn time(&self, step: usize) -> Option<Duration> {
        Some(self.steps.get(step)?.time)
    }

    /// The last step at or before `time`, or else the first.
    pub fn step_at(&self, time: Duration) -> usize {
        self.steps.partition_point(|step| step.time <= time).saturating_sub(1)
    }

    /// Every event in order, each with its step. They are the game's own, but see [`unchecked_from`](Self::unchecked_from).
    pub fn events(&self) -> impl Iterator<Item = (usize, &Event)> {
        self.steps
            .iter()
            .enumerate()
            .flat_map(|(index, step)| step.events.iter().map(move |event| (index, event)))
    }

    /// One step, found from the nearest keyframe.
    pub fn frame(&self, step: usize) -> Option<Frame> {
        let steps = self.steps.get(step - step % KEYFRAME_STEPS..=step)?;
        let mut frame =
            Frame { world: self.keyframes.get(step / KEYFRAME_STEPS)?.clone(), ..Frame::default() };
        steps.iter().for_each(|step| frame.play(&self.calls[step.calls.clone()]));
        Some(frame)
    }

    /// The world just after a step began, when its queries were still unanswered.
    /// [`GuardView::sight_gates`](crate::GuardView::sight_gates) asks it the very same ones.
    pub fn as_asked(&self, step: usize) -> Option<World> {
        let calls = &self.calls[self.steps.get(step)?.calls.clone()];
        let begun = calls.iter().rposition(|call| matches!(call, Call::BeginStep(_))).map_or(0, |at| at + 1);
        let mut world = match step.checked_sub(1) {
            Some(previous) => self.frame(previous)?.world,
            None => self.keyframes.first()?.clone(),
        };
        calls[..begun].iter().for_each(|call| call.repeat(&mut world));
        Some(world)
    }

    /// Shows `visit` every step in order, which is quicker than asking for each [`frame`](Self::frame).
    pub fn replay(&self, mut visit: impl FnMut(usize, &Frame)) {
        let mut frame =
            Frame { world: self.keyframes.first().cloned().unwrap_or_default(), ..Frame::default() };
        for (index, step) in self.steps.iter().enumerate() {
            frame.play(&self.calls[step.calls.clone()]);
            visit(index, &frame);
        }
    }
}

/// Whether nothing has just happened, and no guard remembers anything.
fn is_quiet(world: &World) -> bool {
    world.events.is_empty() && world.guards.iter().all(|(_, guard)| guard.mind.is_blank())
}

impl Frame {
    /// A copy of the world whose views and events are in metres with z up, for a tool to show.
    /// It is not for stepping, and its intents stay as the game got them.
    pub fn world_in_metres(&self) -> World {
        let mut world = self.world.clone();
        let space = std::mem::take(&mut world.shared.space);
        for event in &mut world.events {
            event.kind.convert_to_metres(space);
        }
        world
    }

    fn play(&mut self, calls: &[Call]) {
        self.reports.clear();
        self.commands.clear();
        for call in calls {
            match call {
                Call::Report(report) => self.reports.push((**report).clone()),
                Call::Guard(guard, command) => self.commands.push((*guard, command.clone())),
                Call::FinishStep(step) => self.collect_answers(step),
                Call::AddGuard(_)
                | Call::RemoveGuard(_)
                | Call::AddTarget(_)
                | Call::RemoveTarget(_)
                | Call::Target(..)
                | Call::AddPlace(_)
                | Call::SetPlace(..)
                | Call::RemovePlace(_)
                | Call::SetRoute(_)
                | Call::AddZone(_)
                | Call::RemoveZone(_)
                | Call::SetZoneFact(..)
                | Call::Reload(_)
                | Call::ReloadLayer(_)
                | Call::SetLayers(_)
                | Call::SetRayLimit(_)
                | Call::BeginStep(_) => {}
            }
            call.repeat(&mut self.world);
        }
    }

    /// Pairs the open step's queries with their answers.
    fn collect_answers(&mut self, step: &FinishedStep) {
        let queries = self.world.queries();
        self.answers = step.exchange(queries);
        let replayed: Vec<_> = queries.iter().copied().zip(step.answers_to(queries)).collect();
        self.sight_lines.clear();
        for (guard, look) in self.world.step.looks() {
            let (target, queries) = look.lines();
            for (query, point) in queries.into_iter().zip(BodyPoint::ALL) {
                let asked = query.and_then(|query| replayed.get(query.get()));
                let Some(&(Query::Line { from, to }, answer)) = asked else { continue };
                let clear = if let Answer::Clear(clear) = answer { Some(clear) } else { None };
                self.sight_lines.push(SightLine { guard, target, point, from, to, clear });
            }
        }
    }
}
