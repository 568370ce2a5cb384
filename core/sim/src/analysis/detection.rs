//! Seconds to detection for every place.
//!
//! Each value comes from a run with a test target standing there. A run for each cell would be slow, so
//! every guard first takes one look at each, and cells that look the same to all of them share a run.
//! A run has only the guards who are near its cell, and those who could have word from them.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use lookout_runtime::{
    EventKind, GuardId, GuardView, Preset, Stance,
    def::{GraphNode, Input},
};

use super::{Grid, LevelMap, Progress, Stopped, influence};
use crate::{
    host::Simulation,
    run::probe::{Probe, TestTarget, circle, position, reach},
};

/// How many runs share the work of setting their guards apart.
const BATCH: usize = 256;

/// What decides how a run at a cell goes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Case {
    /// The index of each guard that senses it, with the bits of the fill rate or the score.
    Alike(Vec<(usize, Option<u32>)>),
    /// One look cannot predict the run, so the cell at this index gets a run of its own.
    Alone(usize),
}

/// How long a test target standing still at each place lasts, with the guards held as they are at `moment`.
///
/// The guards keep their places, facings, states and layers, but start with no memories.
/// A place where nobody is detected `within` so many seconds is safe.
pub fn detection_map(
    moment: &Simulation,
    grid: Grid,
    stance: Stance,
    within: f32,
    progress: &Progress,
) -> Result<LevelMap, Stopped> {
    let probe = Probe::new(moment)?;
    let later = later_probes(&probe, within);
    let unsteady: Vec<_> =
        probe.world().guards().map(|guard| (position(guard), unsteady_range(guard))).collect();
    let rows = progress.each(&Vec::from_iter(0..grid.rows), |row| {
        let mut now = Survey::new(probe.place_target(grid.origin, stance)?);
        let mut later =
            Vec::from_iter(later.iter().map(|it| it.place_target(grid.origin, stance).map(Survey::new)));
        let case = |index| {
            let at = grid.centre(index);
            let looks = now.looks(at)?;
            if unsteady.iter().any(|(guard, radius)| guard.distance(at) <= *radius) {
                let mut noticed = !looks.is_empty();
                for outlook in later.iter_mut().flatten() {
                    noticed = noticed || !outlook.looks(at)?.is_empty();
                }
                return Ok(noticed.then_some(Case::Alone(index)));
            }
            Ok((!looks.is_empty()).then_some(Case::Alike(looks)))
        };
        (row * grid.columns..(row + 1) * grid.columns).map(case).collect::<Result<Vec<_>, Stopped>>()
    })?;

    let (mut known, mut runs) = (BTreeMap::new(), Vec::new());
    let patience = 2.0 * probe.longest_interval();
    let mut run_of = |index, case: Case| {
        let patience = if let Case::Alike(_) = case { patience } else { within };
        *known.entry(case).or_insert_with(|| {
            runs.push((grid.centre(index), patience));
            runs.len() - 1
        })
    };
    let cells = rows.into_iter().flatten().enumerate();
    let cells: Vec<_> = cells.map(|(index, case)| Some(run_of(index, case?))).collect();
    let times = detection_times(&probe, &runs, stance, within, progress)?;
    Ok(LevelMap::new(grid, cells.into_iter().map(|run| times[run?]), &moment.stage().def().level))
}

/// For each place and patience, how long a test target lasts.
fn detection_times(
    probe: &Probe,
    runs: &[(Vec2, f32)],
    stance: Stance,
    within: f32,
    progress: &Progress,
) -> Result<Vec<Option<f32>>, Stopped> {
    let circles = influence::circles(probe.world());
    let guards = probe.world().guards().map(|it| (position(it), reach(it).max(unsteady_range(it))));
    let guards = Vec::from_iter(guards.zip(&circles));
    let mut by_circles = BTreeMap::<BTreeSet<usize>, Vec<usize>>::new();
    for (run, (at, _)) in runs.iter().enumerate() {
        let near = guards.iter().filter(|((from, reach), _)| from.distance(*at) <= *reach);
        by_circles.entry(near.map(|(_, circle)| **circle).collect()).or_default().push(run);
    }
    let batches = by_circles.iter().flat_map(|(near, runs)| runs.chunks(BATCH).map(move |it| (near, it)));
    let batches = Vec::from_iter(batches);
    let found = progress.each(&batches, |&(near, batch)| {
        let probe = probe.with_only(|guard| near.contains(&circles[guard]))?;
        let time = |&run: &usize| {
            let (at, patience) = runs[run];
            progress.check()?;
            Ok((run, probe.place_target(at, stance)?.seconds_to_detection(within, patience)))
        };
        batch.iter().map(time).collect::<Result<Vec<_>, Stopped>>()
    })?;
    let mut times = vec![None; runs.len()];
    for (run, time) in found.into_iter().flatten() {
        times[run] = time;
    }
    Ok(times)
}

/// Takes looks at one place after another.
struct Survey<'a> {
    test_target: TestTarget<'a>,
    /// Each guard, with its place and its reach.
    guards: Vec<(GuardId, Vec2, f32)>,
}

impl<'a> Survey<'a> {
    fn new(test_target: TestTarget<'a>) -> Self {
        let guards = test_target.world().guards().map(|it| (it.id(), position(it), reach(it))).collect();
        Self { test_target, guards }
    }

    fn looks(&mut self, at: Vec2) -> Result<Vec<(usize, Option<u32>)>, Stopped> {
        self.test_target.move_to(at)?;
        let near = self.guards.iter().enumerate().filter(|(_, (_, from, reach))| from.distance(at) <= *reach);
        let looks = near.filter_map(|(index, (id, ..))| {
            let gates = self.test_target.look(self.test_target.world().guard(*id)?)?;
            Some((index, gates.score.or(gates.rate).map(f32::to_bits)))
        });
        Ok(looks.collect())
    }
}

/// A copy of the probe at each change of state of an undisturbed guard, which may change what it sees.
fn later_probes<'a>(start: &Probe<'a>, within: f32) -> Vec<Probe<'a>> {
    let restless = |guard: GuardView| guard.preset().is_some_and(|preset| !sees_steadily(preset));
    let (mut probe, mut probes) = (start.clone(), Vec::new());
    for tick in start.ticks(if start.world().guards().any(restless) { within } else { 0.0 }) {
        probe.step(tick);
        let world = probe.world();
        let mut moves = world.events().iter().filter(|it| matches!(it.kind, EventKind::State { .. }));
        // The entry state's actions run in the first step, with no event.
        if tick == 1 || moves.any(|event| world.guard(event.guard).is_some_and(restless)) {
            probes.push(probe.clone());
        }
    }
    probes
}

/// The distance within which a guard's later looks may differ from its first.
fn unsteady_range(guard: GuardView) -> f32 {
    let Some(def) = guard.preset().filter(|preset| !sees_steadily(preset)).map(Preset::def) else {
        return circle(guard);
    };
    let ranges = || def.sight.zones.values().map(|zone| zone.range).chain([def.sight.range]);
    let in_state = |key: &str, range: f32| {
        let changes = def.machine.nesting(key).into_iter().filter_map(|key| def.machine.states[key].range);
        changes.fold(range, |range, change| change.apply(range))
    };
    let changed = def.machine.states.keys().flat_map(|key| ranges().map(move |range| in_state(key, range)));
    changed.chain(ranges()).fold(circle(guard), f32::max) + 0.01
}

/// Whether a still target looks the same to it in every state, and whatever it remembers.
fn sees_steadily(preset: &Preset) -> bool {
    let def = preset.def();
    let mut changes = def.machine.states.values().flat_map(|it| [it.range, it.half_angle, it.fill_rate]);
    let graphs = def.sight.graph.iter().chain(&def.score.graph).filter_map(|key| def.graphs.get(key));
    let remembers = |node: &GraphNode| {
        matches!(
            node,
            GraphNode::Counter(_)
                | GraphNode::Input(Input::Meter | Input::Age | Input::Tracked | Input::Current)
        )
    };
    changes.all(|change| change.is_none()) && !graphs.flat_map(|graph| graph.values()).any(remembers)
}
