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
    approved::{self, MoveGroup, Moved, Runs},
    outcomes_file::OutcomesDef,
};

/// The results of one scenario's checks and approved outcomes.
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
    cached: Option<Arc<Cached>>,
    approved: Option<Runs>,
    moved: Vec<Moved>,
}

/// A report, with the inputs that it was made from.
#[derive(Debug)]
struct Cached {
    setup: Setup,
    report: Report,
}

/// Remembers reports, so that a scenario is run again only when something that it uses has changed.
#[derive(Debug, Default)]
pub struct Auditor(Mutex<BTreeMap<FileId, Arc<Cached>>>);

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
        let (tolerance, settings) = (document.settings().tolerance, document.settings_file());
        // The default tolerance must not stand in for one that cannot be read.
        let settings_errors = document.has(&settings).then(|| document.examine(&settings).to_result().err());
        let settings_errors = settings_errors.flatten().unwrap_or_default();
        progress.each(scenarios, |scenario| {
            let mut audit = Audit::blank(scenario);
            let outcomes_file = document.outcomes_of(scenario);
            let has_outcomes = document.has(&outcomes_file);
            let with_outcomes = approving || has_outcomes;
            match document.setup_for_checks(scenario, with_outcomes) {
                Ok(setup) => self.run(&mut audit, document, setup, with_outcomes, progress)?,
                Err(errors) => audit.errors = errors,
            }
            if has_outcomes {
                let read = document.single(&outcomes_file, |def: OutcomesDef, _| Some(def));
                // Approving writes the file afresh, whatever a merge has left in it.
                audit.errors.extend(read.to_result().err().filter(|_| !approving).into_iter().flatten());
                audit.approved = read.value.map(OutcomesDef::into_runs);
                audit.errors.extend(settings_errors.iter().cloned());
            }
            audit.take_in_problems(document);
            if let Some((approved, now)) = audit.approved.as_ref().zip(audit.outcomes()) {
                audit.moved = approved::moved(approved, now, tolerance);
            }
            if approving {
                audit.errors.extend(audit.too_many_to_approve(document));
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
        let is_current = |cached: &Arc<Cached>| {
            runs_alike(&cached.setup, &setup) && !(with_outcomes && cached.report.outcomes.is_empty())
        };
        audit.cached = memory().get(&audit.scenario).cloned().filter(is_current);
        if audit.cached.is_some() {
            return Ok(());
        }
        match Stage::new(setup.def.clone(), setup.library.clone(), &mut LevelCache::default()) {
            Ok(stage) => {
                let cached =
                    Arc::new(Cached { setup, report: checks::examine(&stage, with_outcomes, progress)? });
                memory().insert(audit.scenario.clone(), Arc::clone(&cached));
                (audit.ran, audit.cached) = (true, Some(cached));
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
        let named = checks.iter().flat_map(|check| check.only_layer.iter().chain(&check.layers));
        let named = named.filter_map(|name| self.find(Kind::Layer, name).ok());
        for file in self.own(Kind::Layer).into_iter().filter(|id| every && self.is_source(id)).chain(named) {
            let clash = |message| vec![Diagnostic::about(&self.shown(&file), message)];
            let file = self.find(Kind::Layer, file.name()).map_err(clash)?;
            setup.library.layers.insert(file.name().into(), self.layer(&file).to_result()?.clone());
        }
        Ok(setup)
    }
}

impl Audit {
    fn blank(scenario: &FileId) -> Self {
        let (errors, warnings, moved) = (Vec::new(), Vec::new(), Vec::new());
        Self { scenario: scenario.clone(), errors, warnings, ran: false, cached: None, approved: None, moved }
    }

    fn take_in_problems(&mut self, document: &Document) {
        let Some(cached) = &self.cached else { return };
        let runs = &cached.report.problems;
        self.warnings =
            document.warnings_of_runs(&self.scenario, runs.iter().map(|(layer, it)| (layer.as_ref(), it)));
        // Outcomes that release 1 approved list every lap of a flicker.
        for (layer, approved) in self.approved.iter_mut().flatten() {
            approved.drop_repeats(runs.get(layer).map_or(&[], |run| &run.flickers));
        }
    }

    /// Each of the scenario's checks, in order, with what came of it.
    pub fn checks(&self) -> impl Iterator<Item = (&CheckDef, &Verdict)> {
        self.cached.iter().flat_map(|cached| cached.setup.def.checks.iter().zip(&cached.report.verdicts))
    }

    /// How many of them failed.
    pub fn failures(&self) -> usize {
        self.checks().filter(|(_, verdict)| verdict.breach.is_some()).count()
    }

    /// What is no longer as it was approved: by layer, then the earliest first.
    pub fn moved(&self) -> &[Moved] {
        &self.moved
    }

    /// The same moves, grouped by what went differently first.
    pub fn move_groups(&self) -> Vec<MoveGroup<'_>> {
        MoveGroup::all(&self.moved)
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
        self.cached.as_ref().map(|cached| &cached.report.outcomes).filter(|runs| !runs.is_empty())
    }

    fn too_many_to_approve(&self, document: &Document) -> Option<Diagnostic> {
        let runs = self.outcomes()?;
        let file = document.outcomes_of(&self.scenario);
        let why = document.with_outcomes(&self.scenario, runs).tree(&file).err()?.message;
        let count: usize = runs.values().map(|outcomes| outcomes.0.len()).sum();
        let message = format!(
            "its {count} outcomes are too many to approve ({why}); shorten the scenario, or split its guards over several"
        );
        Some(Diagnostic::about(&document.shown(&self.scenario), message))
    }

    /// `document` with all of this scenario's outcomes approved, if they were worked out with no error.
    #[must_use]
    pub fn approve(&self, document: &Document) -> Document {
        match self.outcomes() {
            Some(now) if self.errors.is_empty() => document.with_outcomes(&self.scenario, now),
            _ => document.clone(),
        }
    }

    /// `document` with these moves accepted, which this audit then no longer lists.
    #[must_use]
    pub fn accept(&mut self, document: &Document, moves: &[Moved]) -> Document {
        let (Some(approved), Some(cached)) = (&mut self.approved, &self.cached) else {
            return document.clone();
        };
        let now = &cached.report.outcomes;
        for Moved { layer, change } in moves {
            if let Some((before, after)) = approved.get_mut(layer).zip(now.get(layer)) {
                approved::accept(before, after, change);
            }
        }
        self.moved = approved::moved(approved, now, document.settings().tolerance);
        document.with_outcomes(&self.scenario, approved)
    }
}
