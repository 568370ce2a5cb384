//! What the guards do while nobody disturbs them.

use std::{ops::Range, sync::Arc};

use glam::{Vec2, Vec3};
use lookout_runtime::{GuardView, Preset, TargetId, TargetProbe, def::GraphNode};
use lookout_schema::Name;

use crate::{
    def::{Action, FURTHEST, ScriptStep},
    geometry::{Segment, wrapped},
    host::{Guard, ROUNDING_SECONDS, Simulation, Stage},
    level::Fixtures,
    run::{Progress, Stopped, probe::reach},
};

/// The usual length of a slot of time, which is as often as the stock guards look.
pub(crate) const SLOT_SECONDS: f64 = 0.1;
/// How far a guard on the move may be from the outlook that stands in for him, in metres.
const NEAR_ENOUGH: f32 = 0.3;
/// The least and the most that his facing may then differ by, in degrees. The most is for a quick turn.
const ALIGNED_ENOUGH: [f32; 2] = [1.0, 6.0];
/// The same for a guard who stands still.
const STILL: Tolerance = Tolerance { metres: 0.01, degrees: 0.05 };
/// With each so many outlooks of one guard the tolerances grow by as much again, in case he never repeats himself.
const MANY_OUTLOOKS: f32 = 2000.0;

/// One guard as he is at some moments of the run.
#[derive(Debug)]
pub(crate) struct Outlook {
    /// His index in the scenario.
    pub guard: usize,
    pub at: Vec2,
    pub probe: TargetProbe,
    pub fixtures: Fixtures,
}

/// Everything besides his place and facing that decides what a guard senses.
#[derive(Clone, Debug, PartialEq)]
struct Circumstances {
    state: Name,
    /// How many of the timeline's actions that could change his senses have happened.
    changes: usize,
    /// The doors, clouds and lamps that concern him and are not as they started.
    switched: Vec<usize>,
    counters: Vec<i32>,
}

#[derive(Clone, Copy, Debug)]
struct Tolerance {
    metres: f32,
    degrees: f32,
}

/// One guard in one slot.
#[derive(Clone, Copy, Debug)]
struct Sample {
    at: Vec2,
    facing: f32,
    /// An index into his circumstances.
    circumstances: usize,
    tolerance: Tolerance,
}

#[derive(Clone, Debug, Default)]
struct Round {
    circumstances: Vec<Circumstances>,
    /// Where each of his outlooks was taken, with its index. There is none while he cannot sense the target.
    known: Vec<(Sample, Option<usize>)>,
    /// One for each slot, until he is taken down.
    samples: Vec<Sample>,
}

/// A run, cut into slots of time. In each, a guard has one outlook.
#[derive(Clone, Debug)]
pub(crate) struct Rounds {
    run: Simulation,
    target: TargetId,
    slot_seconds: f64,
    slots: usize,
    rounds: Vec<Round>,
    pub(super) outlooks: Vec<Arc<Outlook>>,
    /// For each outlook, the slots in which it holds.
    pub(super) spans: Vec<Vec<Range<usize>>>,
    /// For each door, the slots in which it is locked and shut.
    barred: Vec<Vec<Range<usize>>>,
}

/// The step that takes a target beyond the senses of every guard.
pub(crate) fn away() -> ScriptStep {
    ScriptStep::Teleport { to: [10.0 * FURTHEST as f32; 2] }
}

fn add_slot(spans: &mut Vec<Range<usize>>, slot: usize) {
    match spans.last_mut() {
        Some(last) if last.end == slot => last.end += 1,
        _ => spans.push(slot..slot + 1),
    }
}

impl Round {
    /// The known outlook that is most like a sample, if any is within its tolerance.
    fn nearest(&self, sample: &Sample) -> Option<Option<usize>> {
        let (Tolerance { metres, degrees }, mut best) = (sample.tolerance, (f32::INFINITY, None));
        for (known, outlook) in &self.known {
            let away = known.at.distance_squared(sample.at) / (metres * metres);
            if away <= 1.0 && known.circumstances == sample.circumstances {
                let turned = wrapped(known.facing - sample.facing).abs() / degrees;
                if turned <= 1.0 && away + turned * turned < best.0 {
                    best = (away + turned * turned, Some(*outlook));
                }
            }
        }
        best.1
    }

    fn tolerance(&self, at: Vec2, facing: f32) -> Tolerance {
        let Some(last) = self.samples.last().filter(|last| (last.at, last.facing) != (at, facing)) else {
            return STILL;
        };
        let (slack, [least, most]) =
            (1.0 + (self.known.len() as f32 / MANY_OUTLOOKS).floor(), ALIGNED_ENOUGH);
        let degrees = (wrapped(facing - last.facing).abs() / 2.0).clamp(least, most);
        Tolerance { metres: NEAR_ENOUGH * slack, degrees: degrees * slack }
    }
}

impl Rounds {
    /// `run` must be at its start. The target at this index should keep out of it, as by going [`away`].
    pub fn new(run: Simulation, target: usize, slot_seconds: f64) -> Self {
        Self {
            target: run.targets()[target].id(),
            slot_seconds,
            slots: 0,
            rounds: vec![Round::default(); run.guards().len()],
            outlooks: Vec::new(),
            spans: Vec::new(),
            barred: vec![Vec::new(); run.fixtures().doors.len()],
            run,
        }
    }

    /// Starts again with a run that differs only in the target's script. The outlooks are kept.
    pub fn restart(&mut self, run: Simulation) {
        (self.run, self.slots) = (run, 0);
        self.rounds.iter_mut().for_each(|round| round.samples.clear());
        self.spans.iter_mut().chain(&mut self.barred).for_each(Vec::clear);
    }

    pub fn stage(&self) -> &Stage {
        self.run.stage()
    }

    /// How many slots have been run.
    pub fn slots(&self) -> usize {
        self.slots
    }

    /// Where the guard at this index is, unless he is down.
    pub fn position(&self, guard: usize, slot: usize) -> Option<Vec2> {
        self.rounds[guard].samples.get(slot).map(|sample| sample.at)
    }

    /// Every slot in which a guard is as he is in this one.
    pub fn slots_like(&self, guard: usize, slot: usize) -> &[Range<usize>] {
        let round = &self.rounds[guard];
        let outlook = round.samples.get(slot).and_then(|sample| round.nearest(sample)).flatten();
        outlook.map_or(&[], |outlook| &self.spans[outlook])
    }

    /// The slots in which a door is locked and shut.
    pub fn barred(&self, door: usize) -> &[Range<usize>] {
        &self.barred[door]
    }

    /// The furthest that the guard at this index ever hears a kind of noise.
    pub fn earshot(&self, guard: usize, kind: &str) -> f32 {
        let own = self.outlooks.iter().filter(|outlook| outlook.guard == guard);
        own.map(|outlook| outlook.probe.earshot(kind)).fold(0.0, f32::max)
    }

    /// The share of the way to Suspicious that the slowest guard's meter drains in a second.
    pub fn slowest_drain(&self) -> f32 {
        let meters = self.outlooks.iter().map(|outlook| &outlook.probe.preset().def().meter);
        meters.map(|meter| meter.drain_rate / meter.suspicious_at).fold(1.0, f32::min)
    }

    /// Runs on until it has so many slots.
    pub fn extend(&mut self, slots: usize, progress: &Progress) -> Result<(), Stopped> {
        let (stage, first) = (Arc::clone(self.run.stage()), self.slots);
        let at_first = Fixtures::new(&stage.def().level);
        while self.slots < slots {
            progress.check()?;
            self.run_slot(&stage, &at_first);
        }
        // Only now is the nearest outlook known: it may have been taken after the slot.
        self.spans.resize(self.outlooks.len(), Vec::new());
        for round in &self.rounds {
            for (slot, sample) in round.samples.iter().enumerate().skip(first) {
                if let Some(outlook) = round.nearest(sample).flatten() {
                    add_slot(&mut self.spans[outlook], slot);
                }
            }
        }
        Ok(())
    }

    /// Samples each guard as he looks, or at the end of a slot in which he does not.
    fn run_slot(&mut self, stage: &Stage, at_first: &Fixtures) {
        let last_look = |run: &Simulation, guard: usize| mind(run, guard).map(|mind| mind.last_look());
        let mut waiting = Vec::from_iter((0..self.rounds.len()).map(|it| (it, last_look(&self.run, it))));
        let end = (self.slots + 1) as f64 * self.slot_seconds + ROUNDING_SECONDS;
        while !self.run.finished() && stage.seconds(self.run.tick() + 1) <= end {
            self.run.step();
            waiting.retain(|&(guard, before)| {
                let has_looked = last_look(&self.run, guard) != before;
                if has_looked {
                    self.sample(guard, at_first);
                }
                !has_looked
            });
        }
        waiting.into_iter().for_each(|(guard, _)| self.sample(guard, at_first));
        for (index, door) in stage.def().level.doors.iter().enumerate() {
            if door.locked && !self.run.fixtures().doors[index] {
                add_slot(&mut self.barred[index], self.slots);
            }
        }
        self.slots += 1;
    }

    fn sample(&mut self, guard: usize, at_first: &Fixtures) {
        let (run, round) = (&self.run, &mut self.rounds[guard]);
        let (body, Some(mind)) = (&run.guards()[guard], mind(run, guard)) else { return };
        let (at, facing, now) =
            (body.position(), body.facing(), Circumstances::of(run, body, mind, at_first));
        let circumstances = round.circumstances.iter().rposition(|it| *it == now).unwrap_or_else(|| {
            round.circumstances.push(now);
            round.circumstances.len() - 1
        });
        let sample = Sample { at, facing, circumstances, tolerance: round.tolerance(at, facing) };
        round.samples.push(sample);
        if round.nearest(&sample).is_none() {
            let probe = mind.target_probe(self.target);
            round.known.push((sample, probe.as_ref().map(|_| self.outlooks.len())));
            let outlook = probe.map(|probe| Outlook { guard, at, probe, fixtures: run.fixtures().clone() });
            self.outlooks.extend(outlook.map(Arc::new));
        }
    }
}

fn mind(run: &Simulation, guard: usize) -> Option<GuardView<'_>> {
    run.world().guard(run.guards()[guard].id())
}

impl Circumstances {
    fn of(run: &Simulation, body: &Guard, mind: GuardView, at_first: &Fixtures) -> Self {
        let (now, timeline) = (run.fixtures(), &run.stage().def().timeline);
        let happened = timeline.iter().filter(|it| f64::from(it.time) <= run.seconds() + ROUNDING_SECONDS);
        let mut switched = Vec::new();
        if now != at_first {
            let all = |it: &Fixtures| [&it.doors[..], &it.smoke, &it.lamps].concat();
            let differing = all(now).into_iter().zip(all(at_first)).enumerate().filter(|(_, (a, b))| a != b);
            let concerns = |&index: &usize| index >= now.doors.len() || door_concerns(run, body, mind, index);
            switched.extend(differing.map(|(index, _)| index).filter(concerns));
        }
        let nodes =
            mind.preset().into_iter().flat_map(|it| it.def().graphs.values()).flat_map(|it| it.values());
        let counters = nodes.filter_map(|node| {
            let GraphNode::Counter(name) = node else { return None };
            // A countdown would otherwise make every moment a new one.
            Some((mind.counter(name) * 20.0).ceil() as i32)
        });
        Self {
            state: mind.state_key().clone(),
            changes: happened.filter(|timed| may_change_senses(&timed.action)).count(),
            switched,
            counters: counters.collect(),
        }
    }
}

/// What the others do shows in the fixtures and in the guards' places and states.
fn may_change_senses(action: &Action) -> bool {
    use Action::{CloseDoor, Lamp, Noise, OpenDoor, Smoke, TakeDown};
    !matches!(action, Noise { .. } | OpenDoor(_) | CloseDoor(_) | Lamp { .. } | Smoke { .. } | TakeDown(_))
}

/// Whether a guard could see, hear or get light through a door.
fn door_concerns(run: &Simulation, body: &Guard, mind: GuardView, door: usize) -> bool {
    let (level, Some(preset)) = (&run.stage().def().level, mind.preset()) else { return false };
    let line = Segment::new(level.doors[door].from, level.doors[door].to);
    let (away, def) = (line.distance(body.position()), preset.def());
    let lights = |lamp: &crate::def::LampDef| {
        line.distance(lamp.at.into()) < lamp.radius && away <= reach(mind) + lamp.radius
    };
    let is_in_view = |share: f32| {
        let high = |at: Vec2| at.extend(body.z()) + Vec3::Z * def.body.eye_height;
        let just_before = line.at(share).move_towards(body.position(), NEAR_ENOUGH);
        run.stage().level().first_solid(run.fixtures(), high(body.position()), high(just_before)).is_none()
    };
    away <= footsteps_range(preset)
        || preset.reads_light() && level.lamps.iter().any(lights)
        || away <= reach(mind) && [0.1, 0.5, 0.9].into_iter().any(is_in_view)
}

/// How far off a door can change what the guard hears of footsteps.
fn footsteps_range(preset: &Preset) -> f32 {
    let def = preset.def();
    let minds_walls = def.hearing.mode != lookout_runtime::def::HearingMode::ThroughWalls;
    if minds_walls { def.noises.run.max(def.noises.walk) * def.hearing.sharpness } else { 0.0 }
}
