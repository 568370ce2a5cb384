//! Holds scenarios to their checks, over seeds and layers.
//!
//! Runs are spread over rayon's threads, and a report is the same on any number of them.

mod area;
mod failure;
mod judge;
mod mission;
mod variables;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

pub use failure::{Failure, Reason};
pub use judge::judge;
pub(crate) use judge::{alerted, first_detection};
use lookout_runtime::def::Relation;
use lookout_schema::Name;
use rayon::prelude::*;

use crate::{
    def::CheckDef,
    host::{Simulation, Stage},
    run::{Outcomes, Progress, Recording, RunProblems, Stopped, varied},
};

/// How many ticks are run between two looks at whether the work is cancelled.
const STRIDE: u32 = 120;

/// One way of running a scenario.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Variation {
    /// Switched on for every guard, after those of the scenario's own that it does not exclude.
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
    /// Of each run that had the scenario's own seed, by its layer. There is always the one without.
    pub problems: BTreeMap<Option<Name>, RunProblems>,
}

/// What one run says of the checks that asked for it, by their index.
struct Findings {
    breaches: Vec<(usize, Breach)>,
    outcomes: Option<Outcomes>,
    problems: Option<RunProblems>,
}

/// Runs every check of a stage. Checks that ask for the same seed and layer share one run.
///
/// "Every layer" means those in the stage's library, so the library should hold all of the project's.
pub fn examine(stage: &Stage, with_outcomes: bool, progress: &Progress) -> Result<Report, Stopped> {
    let own = |layer| Variation { layer, seed: stage.def().seed };
    let mut report = Report { verdicts: Vec::new(), outcomes: BTreeMap::new(), problems: BTreeMap::new() };
    let mut askers = BTreeMap::from([(own(None), Vec::new())]);
    for (index, check) in stage.def().checks.iter().enumerate() {
        let (runs, breach) = match variations(stage, check) {
            Ok(runs) => (runs, None),
            Err(failure) => (Vec::new(), Some(Breach { variation: own(None), failure: *failure, end: None })),
        };
        report.verdicts.push(Verdict { runs: runs.len(), failed: 0, breach });
        runs.into_iter().for_each(|variation| askers.entry(variation).or_default().push(index));
    }
    if with_outcomes {
        for layer in stage.library().layers.keys() {
            askers.entry(own(added_layer(stage, Some(layer)))).or_default();
        }
    }
    let findings: Result<Vec<_>, _> = (askers.par_iter())
        .map(|(variation, checks)| try_out(stage, variation, checks, with_outcomes, progress))
        .collect();
    for (variation, found) in askers.into_keys().zip(findings?) {
        for (index, breach) in found.breaches {
            report.verdicts[index].failed += 1;
            report.verdicts[index].breach.get_or_insert(breach);
        }
        report.problems.extend(found.problems.map(|problems| (variation.layer.clone(), problems)));
        report.outcomes.extend(found.outcomes.map(|outcomes| (variation.layer, outcomes)));
    }
    for (verdict, check) in report.verdicts.iter_mut().zip(&stage.def().checks) {
        verdict.hold_to_chance(check, own(None));
    }
    Ok(report)
}

impl Verdict {
    /// For a check with a chance, only the share of runs in which it held counts.
    fn hold_to_chance(&mut self, check: &CheckDef, variation: Variation) {
        let Some(chance) = check.chance else { return };
        if self.breach.as_ref().is_some_and(|breach| !breach.failure.was_judged()) {
            return;
        }
        let (held, runs) = (self.runs - self.failed, self.runs);
        let off = (held as f32 / runs as f32 - chance).abs();
        let is_met = Relation::AtMost.holds(off, check.give_or_take);
        let failure = Failure::new(Reason::Share { held, runs });
        self.breach = (!is_met).then_some(Breach { variation, failure, end: None });
        self.failed = if is_met { 0 } else { runs };
    }
}

/// A layer that the scenario has on already makes no other run.
fn added_layer(stage: &Stage, layer: Option<&Name>) -> Option<Name> {
    layer.filter(|layer| !stage.def().layers.contains(layer)).cloned()
}

fn variations(stage: &Stage, check: &CheckDef) -> Result<Vec<Variation>, Box<Failure>> {
    let known = &stage.library().layers;
    if let Some(name) = check.only_layer.iter().chain(&check.layers).find(|name| !known.contains_key(*name)) {
        return Err(Failure::missing("layer", name, known.keys()).into());
    }
    if check.every_layer && known.is_empty() {
        return Err(Failure::new(Reason::NoneAtAll("layer")).into());
    }
    let also = known.keys().filter(|name| check.every_layer || check.layers.contains(name));
    let first = std::iter::once(check.only_layer.as_ref());
    let layers: BTreeSet<_> = first.chain(also.map(Some)).map(|layer| added_layer(stage, layer)).collect();
    let seeds = (0..u64::from(check.seeds)).map(|later| stage.def().seed.wrapping_add(later));
    let runs =
        layers.iter().flat_map(|layer| seeds.clone().map(|seed| Variation { layer: layer.clone(), seed }));
    Ok(runs.collect())
}

fn try_out(
    stage: &Stage,
    variation: &Variation,
    checks: &[usize],
    with_outcomes: bool,
    progress: &Progress,
) -> Result<Findings, Stopped> {
    progress.check()?;
    let varied = varied(stage, |def, _| {
        def.seed = variation.seed;
        stage.library().switch_on(def, variation.layer.as_slice());
    })?;
    if checks.is_empty() && !with_outcomes {
        let problems = Some(RunProblems::find(&varied, progress)?);
        return Ok(Findings { breaches: Vec::new(), outcomes: None, problems });
    }
    let (mut run, has_own_seed) = (Recording::start_lean(varied), variation.seed == stage.def().seed);
    while !run.extend(STRIDE) {
        progress.check()?;
    }
    let mut mission = mission::MissionJudge::new(run.stage(), progress);
    let breach = |&index: &usize| {
        let failure = *judge::judge_with(&stage.def().checks[index].expect, &run, &mut mission).err()?;
        let end = Some(Arc::new(run.latest().clone()));
        Some((index, Breach { variation: variation.clone(), failure, end }))
    };
    let breaches = checks.iter().filter_map(breach).collect();
    // A search that was cancelled is no failure.
    progress.check()?;
    Ok(Findings {
        breaches,
        outcomes: (with_outcomes && has_own_seed).then(|| Outcomes::of(&run)),
        problems: has_own_seed.then(|| RunProblems::of(&run)),
    })
}
