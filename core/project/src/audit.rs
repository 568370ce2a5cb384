//! Holds a project's scenarios to their checks and their approved outcomes.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use lookout_schema::{Diagnostic, Name};
use lookout_sim::{
    LevelCache, Stage,
    analysis::{Progress, Stopped},
    checks::{self, Report, Verdict},
    def::CheckDef,
};

use crate::{
    Document, FileId, Kind, Setup,
    approved::{self, Moved, Runs},
    outcomes_file::OutcomesDef,
};

/// How one scenario stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    pub scenario: FileId,
    /// Why it could not be run, or could not be compared with its approved outcomes.
    pub errors: Vec<Diagnostic>,
    /// The problems that only running it shows.
    pub warnings: Vec<Diagnostic>,
    /// Whether it was run this time, rather than known from before.
    pub ran: bool,
    ran_as: Option<Arc<Known>>,
    approved: Option<Runs>,
    moved: Vec<Moved>,
}

/// A report, with everything that it follows from.
#[derive(Debug)]
struct Known {
    setup: Setup,
    report: Report,
}

/// Remembers reports, so that a scenario is run again only when something that it uses has changed.
#[derive(Debug, Default)]
pub struct Auditor(Mutex<BTreeMap<FileId, Arc<Known>>>);

impl Auditor {
    /// One audit for each scenario, in order. What was finished before a cancel is not run again.
    ///
    /// With `approving`, outcomes are worked out even for scenarios that have none approved yet.
    pub fn audit(
        &self,
        document: &Document,
        scenarios: &[FileId],
        approving: bool,
        progress: &Progress,
    ) -> Result<Vec<Audit>, Stopped> {
        let tolerance = document.settings().tolerance;
        progress.each(scenarios, |scenario| {
            let mut audit = Audit::blank(scenario);
            let has_outcomes = document.has(&scenario.outcomes());
            let with_outcomes = approving || has_outcomes;
            match document.setup_for_checks(scenario, with_outcomes) {
                Ok(setup) => self.run(&mut audit, document, setup, with_outcomes, progress)?,
                Err(errors) => audit.errors = errors,
            }
            if has_outcomes {
                let read = document.single(&scenario.outcomes(), |def: OutcomesDef, _| Some(def));
                // Approving writes the file afresh, whatever a merge has left in it.
                audit.errors.extend(read.to_result().err().filter(|_| !approving).into_iter().flatten());
                audit.approved = read.value.map(OutcomesDef::into_runs);
            }
            audit.take_in_problems(document);
            if let Some((approved, now)) = audit.approved.as_ref().zip(audit.outcomes()) {
                audit.moved = approved::moved(approved, now, tolerance);
            }
            Ok(audit)
        })
    }

    fn run(
        &self,
        audit: &mut Audit,
        document: &Document,
        setup: Setup,
        with_outcomes: bool,
        progress: &Progress,
    ) -> Result<(), Stopped> {
        let memory = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let will_do = |known: &Arc<Known>| {
            runs_alike(&known.setup, &setup) && !(with_outcomes && known.report.outcomes.is_empty())
        };
        audit.ran_as = memory().get(&audit.scenario).cloned().filter(will_do);
        if audit.ran_as.is_some() {
            return Ok(());
        }
        match Stage::new(setup.def.clone(), setup.library.clone(), &mut LevelCache::default()) {
            Ok(stage) => {
                let known =
                    Arc::new(Known { setup, report: checks::examine(&stage, with_outcomes, progress)? });
                memory().insert(audit.scenario.clone(), Arc::clone(&known));
                (audit.ran, audit.ran_as) = (true, Some(known));
            }
            Err(problems) => {
                let errors = problems.into_iter().filter(|problem| problem.is_error());
                audit.errors = errors.map(|problem| document.locate(&audit.scenario, problem)).collect();
            }
        }
        Ok(())
    }
}

fn runs_alike(one: &Setup, other: &Setup) -> bool {
    let (presets, layers) =
        ([one, other].map(|it| &it.library.presets), [one, other].map(|it| &it.library.layers));
    // Equal definitions can still list their transitions in another order, which the revision catches.
    let [presets, other_presets] =
        presets.map(|all| all.iter().map(|(name, it)| (name, it.def(), it.revision())));
    let [layers, other_layers] = layers.map(|all| all.iter().map(|(name, it)| (name, it.def())));
    one.def == other.def && presets.eq(other_presets) && layers.eq(other_layers)
}

impl Document {
    /// A scenario whose library also has the layers that its checks and its outcomes are held for.
    fn setup_for_checks(&self, id: &FileId, with_outcomes: bool) -> Result<Setup, Vec<Diagnostic>> {
        let mut setup = self.scenario(id, &[]).to_result()?.clone();
        let checks = &setup.def.checks;
        let every = with_outcomes || checks.iter().any(|check| check.every_layer);
        let named = checks.iter().flat_map(|check| &check.layers);
        let named = named.filter_map(|name| self.find(Kind::Layer, name).ok());
        for file in self.own(Kind::Layer).into_iter().filter(|_| every).chain(named) {
            let file = self.find(Kind::Layer, file.name()).unwrap_or(file);
            setup.library.layers.insert(file.name().into(), self.layer(&file).to_result()?.clone());
        }
        Ok(setup)
    }
}

impl Audit {
    fn blank(scenario: &FileId) -> Self {
        let (errors, warnings, moved) = (Vec::new(), Vec::new(), Vec::new());
        Self { scenario: scenario.clone(), errors, warnings, ran: false, ran_as: None, approved: None, moved }
    }

    fn take_in_problems(&mut self, document: &Document) {
        let Some(known) = &self.ran_as else { return };
        let runs = &known.report.problems;
        self.warnings =
            document.warnings_of_runs(&self.scenario, runs.iter().map(|(layer, it)| (layer.as_ref(), it)));
        // Outcomes that release 1 approved list every lap of a flicker.
        for (layer, approved) in self.approved.iter_mut().flatten() {
            approved.drop_repeats(runs.get(layer).map_or(&[], |run| &run.flickers));
        }
    }

    /// Each of the scenario's checks, in order, with what came of it.
    pub fn checks(&self) -> impl Iterator<Item = (&CheckDef, &Verdict)> {
        self.ran_as.iter().flat_map(|known| known.setup.def.checks.iter().zip(&known.report.verdicts))
    }

    /// How many of them failed.
    pub fn failures(&self) -> usize {
        self.checks().filter(|(_, verdict)| verdict.breach.is_some()).count()
    }

    /// What is no longer as it was approved: by layer, then the earliest first.
    pub fn moved(&self) -> &[Moved] {
        &self.moved
    }

    /// Whether it has approved outcomes.
    pub fn is_approved(&self) -> bool {
        self.approved.is_some()
    }

    /// The runs that its approved outcomes say nothing of, such as that of a newer layer.
    pub fn unapproved(&self) -> impl Iterator<Item = &Option<Name>> {
        let both = self.approved.iter().zip(self.outcomes());
        both.flat_map(|(approved, now)| now.keys().filter(|layer| !approved.contains_key(*layer)))
    }

    fn outcomes(&self) -> Option<&Runs> {
        self.ran_as.as_ref().map(|known| &known.report.outcomes).filter(|runs| !runs.is_empty())
    }

    /// `document` with all of this scenario's outcomes approved, if they were worked out.
    #[must_use]
    pub fn approve(&self, document: &Document) -> Document {
        self.outcomes().map_or_else(|| document.clone(), |now| document.with_outcomes(&self.scenario, now))
    }

    /// `document` with these moves accepted, which this audit then no longer lists.
    #[must_use]
    pub fn accept(&mut self, document: &Document, moves: &[Moved]) -> Document {
        let (Some(approved), Some(known)) = (&mut self.approved, &self.ran_as) else {
            return document.clone();
        };
        let now = &known.report.outcomes;
        for Moved { layer, change } in moves {
            if let Some((before, after)) = approved.get_mut(layer).zip(now.get(layer)) {
                approved::accept(before, after, change);
            }
        }
        self.moved = approved::moved(approved, now, document.settings().tolerance);
        document.with_outcomes(&self.scenario, approved)
    }
}
