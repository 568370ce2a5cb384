//! Holds scenarios to their checks, over seeds and layers.
//!
//! Runs are spread over rayon's threads, and a report is the same on any number of them.

mod area;
mod failure;
mod judge;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

pub use failure::{Failure, Reason};
pub use judge::judge;
use lookout_schema::Name;

use crate::{
    Outcomes, Recording, Simulation, Stage,
    analysis::{Progress, Stopped, varied},
    def::CheckDef,
};

/// How many ticks are run between two looks at whether the work is cancelled.
const STRIDE: u32 = 120;

/// One way of running a scenario.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Variation {
    /// Switched on for every guard, after the scenario's own.
    pub layer: Option<Name>,
    /// In place of the scenario's.
    pub seed: u64,
}

/// A run in which a check failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Breach {
    /// Which run.
    pub variation: Variation,
    /// What went wrong in it.
    pub failure: Failure,
    /// The run's last moment, which can name the ids in a cause. There is none if it could not be run.
    pub end: Option<Arc<Simulation>>,
}

/// What came of one check.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// In how many runs it was tried.
    pub runs: usize,
    /// In how many of them it failed.
    pub failed: usize,
    /// The first of those: without a layer before with one, then by seed.
    pub breach: Option<Breach>,
}

/// What came of one scenario.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// One for each check, in order.
    pub verdicts: Vec<Verdict>,
    /// With the scenario's own seed, without a layer and with each. Empty unless they were asked for.
    pub outcomes: BTreeMap<Option<Name>, Outcomes>,
}

/// What one run says of the checks that asked for it, by their index.
struct Findings {
    breaches: BTreeMap<usize, Breach>,
    outcomes: Option<Outcomes>,
}

/// Runs every check of each stage, and returns a report for each.
///
/// "Every layer" means those in a stage's cast, so the cast should hold all of the project's.
pub fn examine(stages: &[Arc<Stage>], with_outcomes: bool, progress: &Progress) -> Result<Vec<Report>, Stopped> {
    let mut runs = Vec::new();
    for (index, stage) in stages.iter().enumerate() {
        let mut askers = BTreeMap::<Variation, Vec<usize>>::new();
        for (number, check) in stage.def().checks.iter().enumerate() {
            for variation in variations(stage, check).unwrap_or_default() {
                askers.entry(variation).or_default().push(number);
            }
        }
        for layer in with_plain(stage, stage.cast().layers.keys()).into_iter().filter(|_| with_outcomes) {
            askers.entry(Variation { layer, seed: stage.def().seed }).or_default();
        }
        runs.extend(askers.into_iter().map(|(variation, checks)| (index, variation, checks)));
    }
    let findings = progress.each(&runs, |(index, variation, checks)| {
        try_out(&stages[*index], variation, checks, with_outcomes, progress)
    })?;
    let mut reports: Vec<_> = stages.iter().map(|stage| blank_report(stage)).collect();
    for ((index, variation, checks), mut found) in runs.into_iter().zip(findings) {
        let report = &mut reports[index];
        for number in checks {
            let (verdict, breach) = (&mut report.verdicts[number], found.breaches.remove(&number));
            verdict.runs += 1;
            verdict.failed += usize::from(breach.is_some());
            verdict.breach = verdict.breach.take().or(breach);
        }
        report.outcomes.extend(found.outcomes.map(|outcomes| (variation.layer, outcomes)));
    }
    Ok(reports)
}

/// No layer, and each of these that the scenario does not have on already.
fn with_plain<'a>(stage: &Stage, layers: impl Iterator<Item = &'a Name>) -> BTreeSet<Option<Name>> {
    layers.filter(|layer| !stage.def().layers.contains(layer)).cloned().map(Some).chain([None]).collect()
}

fn variations(stage: &Stage, check: &CheckDef) -> Result<Vec<Variation>, Box<Failure>> {
    let known = &stage.cast().layers;
    if let Some(name) = check.layers.iter().find(|name| !known.contains_key(*name)) {
        return Err(Failure::missing("layer", name, known.keys()).into());
    }
    if check.every_layer && known.is_empty() {
        return Err(Failure::new(Reason::NoneAtAll("layer")).into());
    }
    let layers = with_plain(stage, known.keys().filter(|name| check.every_layer || check.layers.contains(name)));
    let seeds = (0..u64::from(check.seeds)).map(|later| stage.def().seed.wrapping_add(later));
    let runs = layers.iter().flat_map(|layer| seeds.clone().map(|seed| Variation { layer: layer.clone(), seed }));
    Ok(runs.collect())
}

/// Before any run. A check whose layers are missing has already failed.
fn blank_report(stage: &Stage) -> Report {
    let verdict = |check| {
        let variation = Variation { layer: None, seed: stage.def().seed };
        let breach = variations(stage, check).err().map(|it| Breach { variation, failure: *it, end: None });
        Verdict { runs: 0, failed: 0, breach }
    };
    Report { verdicts: stage.def().checks.iter().map(verdict).collect(), outcomes: BTreeMap::new() }
}

fn try_out(
    stage: &Stage,
    variation: &Variation,
    checks: &[usize],
    with_outcomes: bool,
    progress: &Progress,
) -> Result<Findings, Stopped> {
    let mut run = Recording::start(varied(stage, |def, _| {
        def.seed = variation.seed;
        def.layers.extend(variation.layer.clone());
    })?);
    while !run.extend(STRIDE) {
        progress.check()?;
    }
    let breach = |&number: &usize| {
        let failure = *judge(&stage.def().checks[number].expect, &run).err()?;
        let end = Some(Arc::new(run.latest().clone()));
        Some((number, Breach { variation: variation.clone(), failure, end }))
    };
    Ok(Findings {
        breaches: checks.iter().filter_map(breach).collect(),
        outcomes: (with_outcomes && variation.seed == stage.def().seed).then(|| Outcomes::of(&run)),
    })
}
