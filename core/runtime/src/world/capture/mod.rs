//! Replays a game's capture, with the game's own answers and so without its level.

mod buffer;
mod builder;
mod call;
mod chunk;
mod cursor;
mod file;
mod finished_step;
#[cfg(feature = "link")]
mod packed;
#[cfg(feature = "link")]
mod window;

use std::{collections::VecDeque, sync::Arc, time::Duration};

pub(super) use buffer::CaptureBuffer;
pub(crate) use call::Call;
use chunk::Chunk;
pub use cursor::CaptureCursor;
pub(super) use finished_step::FinishedStep;
#[cfg(feature = "link")]
pub(crate) use window::Window;

use super::World;
use crate::{Answer, BodyPoint, Event, GuardCommand, GuardId, Query, Report, TargetCommand, TargetId};

/// Steps between keyframes, and so the most that finding one frame replays.
const KEYFRAME_STEPS: usize = 64;

/// A stretch of a real game's run, as steps counted from 0. Cloning it is cheap.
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
    runtime: Arc<str>,
    /// There is at least one, and only the last may have no steps.
    chunks: VecDeque<Arc<Chunk>>,
    diverges_at: Option<usize>,
    unchecked_from: Option<usize>,
}

/// One step of a [`Capture`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// The world once the step had finished. Its [`events`](World::events) are the step's.
    pub world: World,
    /// What the game reported before the step: noises, shots, hits and stimuli. Then the world's own footsteps.
    pub reports: Vec<Report>,
    /// What the game told guards before the step, in order.
    pub commands: Vec<(GuardId, GuardCommand)>,
    /// The same for targets.
    pub target_commands: Vec<(TargetId, TargetCommand)>,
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

    /// How many steps it has had. Those before [`first_step`](Self::first_step) are gone.
    pub fn steps(&self) -> usize {
        self.chunks.back().map_or(0, |chunk| chunk.end())
    }

    /// The oldest step that it still has. It is 0 for a file, and grows as a live game's capture drops steps.
    pub fn first_step(&self) -> usize {
        self.chunks.front().map_or(0, |chunk| chunk.first)
    }

    /// The game's [`World::now`] before the first step. It is not 0 if older steps have been dropped.
    pub fn start(&self) -> Duration {
        self.chunks.front().map(|chunk| chunk.keyframe.now()).unwrap_or_default()
    }

    /// The game's [`World::now`] once a step had finished.
    pub fn time(&self, step: usize) -> Option<Duration> {
        let chunk = self.chunk(step)?;
        Some(chunk.steps[step - chunk.first].time)
    }

    /// The last step at or before `time`, or else the first.
    pub fn step_at(&self, time: Duration) -> usize {
        let begun =
            self.chunks.partition_point(|chunk| chunk.steps.first().is_some_and(|it| it.time <= time));
        let Some(chunk) = begun.checked_sub(1).map(|last| &self.chunks[last]) else {
            return self.first_step();
        };
        chunk.first + chunk.steps.partition_point(|step| step.time <= time) - 1
    }

    /// Each step before which some are missing, because a linked game ran on while its editor could not keep up.
    pub fn gaps(&self) -> impl Iterator<Item = usize> {
        let pairs = self.chunks.iter().zip(self.chunks.iter().skip(1));
        let is_gap = |before: &Chunk, after: &Chunk| {
            !after.steps.is_empty()
                && before.steps.last().is_some_and(|last| last.time < after.keyframe.now())
        };
        pairs.filter(move |(before, after)| is_gap(before, after)).map(|(_, after)| after.first)
    }

    /// Every event in order, each with its step. They are the game's own, but see [`unchecked_from`](Self::unchecked_from).
    pub fn events(&self) -> impl Iterator<Item = (usize, &Event)> {
        let steps = self.chunks.iter().flat_map(|chunk| chunk.numbered());
        steps.flat_map(|(index, step)| step.events.iter().map(move |event| (index, event)))
    }

    /// One step, found from the nearest keyframe. A [`CaptureCursor`] is quicker for one after another.
    pub fn frame(&self, step: usize) -> Option<Frame> {
        let mut cursor = CaptureCursor::default();
        cursor.seek(self, step)?;
        Some(cursor.frame)
    }

    /// The world just after a step began, when its queries were still unanswered.
    /// [`GuardView::sight_gates`](crate::GuardView::sight_gates) asks it the very same ones.
    pub fn as_asked(&self, step: usize) -> Option<World> {
        let chunk = self.chunk(step)?;
        let steps = chunk.calls();
        let (calls, before) = steps.get(..=step - chunk.first)?.split_last()?;
        let begun = calls.iter().rposition(|call| matches!(call, Call::BeginStep(_))).map_or(0, |at| at + 1);
        let mut world = World::clone(&chunk.keyframe);
        for call in before.iter().flat_map(|calls| calls.iter()).chain(&calls[..begun]) {
            call.repeat(&mut world);
        }
        Some(world)
    }

    /// Shows `visit` every step in order, which is quicker than asking for each [`frame`](Self::frame).
    pub fn replay(&self, mut visit: impl FnMut(usize, &Frame)) {
        let mut cursor = CaptureCursor::default();
        for step in self.first_step()..self.steps() {
            if let Some(frame) = cursor.seek(self, step) {
                visit(step, frame);
            }
        }
    }

    /// The same capture without the steps before `step`. The rest keep their numbers. `None` if that leaves none.
    pub fn since(&self, step: usize) -> Option<Self> {
        let mut rest = self.clone();
        rest.chunks.retain(|chunk| chunk.end() > step && !chunk.steps.is_empty());
        let front = rest.chunks.front_mut()?;
        if front.first < step {
            let mut cut = Chunk::new(step, self.frame(step - 1)?.world, false);
            for (summary, calls) in front.steps.iter().zip(front.calls()).skip(step - front.first) {
                cut.push(summary.clone(), calls);
            }
            *front = Arc::new(cut);
        }
        Some(rest)
    }

    fn chunk(&self, step: usize) -> Option<&Chunk> {
        let chunk = self.chunks.get(self.chunks.partition_point(|chunk| chunk.end() <= step))?;
        (chunk.first <= step).then_some(chunk)
    }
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
        self.target_commands.clear();
        for call in calls {
            match call {
                Call::Report(report) => self.reports.push((**report).clone()),
                Call::Guard(guard, command) => self.commands.push((*guard, command.clone())),
                Call::Target(target, command) => self.target_commands.push((*target, command.clone())),
                Call::FinishStep(step) => self.collect_answers(step),
                Call::AddGuard(_)
                | Call::SetOutline(_)
                | Call::Resume(_)
                | Call::RemoveGuard(_)
                | Call::AddTarget(_)
                | Call::RemoveTarget(_)
                | Call::AddPlace(_)
                | Call::SetPlace(..)
                | Call::RemovePlace(_)
                | Call::SetRoute(_)
                | Call::AddZone(_)
                | Call::RemoveZone(_)
                | Call::SetZoneFact(..)
                | Call::Steer(..)
                | Call::Walked(..)
                | Call::SetAmbientLight(_)
                | Call::AddLamp(_)
                | Call::SetLamp(..)
                | Call::RemoveLamp(_)
                | Call::AddDisturbance(_)
                | Call::Reload(_)
                | Call::ReloadLayer(_)
                | Call::SetLayers(_)
                | Call::SetRayLimit(_)
                | Call::BeginStep(_) => {}
            }
            call.repeat(&mut self.world);
        }
        self.reports.extend(self.world.footsteps().iter().cloned().map(Report::Noise));
    }

    /// Pairs the open step's queries with their answers.
    fn collect_answers(&mut self, step: &FinishedStep) {
        let queries = self.world.queries();
        self.answers = step.exchange(queries);
        let (given, asked) = (step.answers_to(queries), &self.world.step.batch.asked);
        let replayed: Vec<_> =
            asked.iter().copied().zip(self.world.step.lamp_rays.answers(asked, &given)).collect();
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
