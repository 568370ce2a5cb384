//! The share of an undisturbed patrol for which each place is watched.

use std::sync::Arc;

use lookout_runtime::{GuardId, Stance};

use super::{Grid, LevelMap, Progress, Stopped};
use crate::{
    def::{Action, TimedAction},
    geometry::Rect,
    host::{Simulation, Stage},
    run::{
        probe::{Probe, position, reach},
        varied,
    },
};

const SAMPLES_A_SECOND: u32 = 4;
/// A longer patrol is sampled more thinly.
const MOST_SAMPLES: u32 = 400;

/// For how much of the scenario's length some guard would sense a test target at each place, from 0 to 1.
///
/// The guards patrol with nobody to notice: targets, lures and the timeline's noises are left out.
pub fn watched_map(
    stage: &Stage,
    grid: Grid,
    stance: Stance,
    progress: &Progress,
) -> Result<LevelMap, Stopped> {
    let samples = samples(undisturbed(stage)?, progress)?;
    let seen = progress.each(&samples, |(moment, _)| watched_cells(moment, grid, stance))?;
    let mut counts = vec![0; grid.columns * grid.rows];
    for ((_, weight), cells) in samples.iter().zip(seen) {
        counts.iter_mut().zip(cells).filter(|(_, watched)| *watched).for_each(|(count, _)| *count += weight);
    }
    let total: u32 = samples.iter().map(|(_, weight)| weight).sum();
    let shares = counts.into_iter().map(|count| (count > 0).then(|| count as f32 / total as f32));
    Ok(LevelMap::new(grid, shares, &stage.def().level))
}

fn undisturbed(stage: &Stage) -> Result<Simulation, Stopped> {
    let calm = varied(stage, |def, _| {
        def.lures.clear();
        def.targets.iter_mut().for_each(|target| target.script.clear());
        def.timeline.retain(|timed| !matches!(timed.action, Action::Noise { .. } | Action::TakeDown(_)));
        // They stay in the scenario, because the test target copies the first and the timeline may name them.
        let leave = |name| TimedAction::new(0.0, Action::RemoveTarget(name));
        let leaving: Vec<_> = def.targets.iter().map(|target| leave(target.name.clone())).collect();
        def.timeline.splice(0..0, leaving);
    })?;
    Ok(Simulation::new(calm))
}

/// Moments of the run, each with the number of samples in a row for which nothing changed.
fn samples(mut run: Simulation, progress: &Progress) -> Result<Vec<(Simulation, u32)>, Stopped> {
    let stage = Arc::clone(run.stage());
    let stride = (stage.def().tick_rate / SAMPLES_A_SECOND).max(stage.ticks().div_ceil(MOST_SAMPLES)).max(1);
    let (mut samples, mut changed) = (Vec::<(Simulation, u32)>::new(), true);
    loop {
        progress.check()?;
        for _ in 0..stride {
            changed |= !run.step().is_empty();
        }
        match samples.last_mut() {
            Some((last, weight)) if !changed && same_outlook(last, &run) => *weight += 1,
            _ => samples.push((run.clone(), 1)),
        }
        changed = false;
        if run.finished() {
            return Ok(samples);
        }
    }
}

fn same_outlook(one: &Simulation, other: &Simulation) -> bool {
    let poses = |moment: &Simulation| Vec::from_iter(moment.world().guards().map(|guard| guard.pose()));
    one.fixtures() == other.fixtures() && poses(one) == poses(other)
}

fn watched_cells(moment: &Simulation, grid: Grid, stance: Stance) -> Result<Vec<bool>, Stopped> {
    let mut test_target = Probe::new(moment)?.place_target(grid.origin, stance)?;
    let around = |guard| Rect::around([position(guard)]).grown(reach(guard));
    let guards: Vec<(GuardId, Rect)> = moment.world().guards().map(|it| (it.id(), around(it))).collect();
    let mut watched = vec![false; grid.columns * grid.rows];
    for (id, area) in guards {
        for index in grid.touching(area) {
            if !watched[index] {
                test_target.move_to(grid.centre(index))?;
                watched[index] =
                    test_target.world().guard(id).and_then(|guard| test_target.look(guard)).is_some();
            }
        }
    }
    Ok(watched)
}
