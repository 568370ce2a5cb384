//! `lookout check`: validates files, then holds scenarios to their checks and approved outcomes.

mod json;
mod junit;
mod text;

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::{Path, PathBuf},
};

use lookout_project::{
    Audit, Auditor, Document, FileId, Kind, Listing, Project, add_run_warnings, check_report_path,
    write_atomically,
};
use lookout_schema::{Diagnostic, Problem};
use lookout_sim::analysis::Progress;
use quick_junit::Report;

use super::{Failure, Outcome, warn};
use crate::{stock, text::explain::checks::Totals};

/// Validate files or folders, and run the scenarios' checks
#[derive(clap::Args)]
pub(super) struct Check {
    /// Files, or folders to look through
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Save these scenarios' outcomes as the approved ones
    #[arg(long)]
    approve: bool,
}

/// The files to check, each with the project that it belongs to.
#[derive(Default)]
struct Work {
    projects: Vec<(Project, Vec<FileId>)>,
    found: Vec<Diagnostic>,
}

/// All that there is to print.
#[derive(Default)]
struct Results {
    scenarios: Vec<(Document, Audit)>,
    files: usize,
    warnings: usize,
    /// Whether the outcomes have just been approved.
    approved: bool,
}

impl Results {
    fn totals(&self) -> Totals {
        Totals::of(self.scenarios.iter().map(|(_, audit)| audit))
    }
}

/// A message at the place in its file of the scenario's check with this index.
fn at_check(document: &Document, audit: &Audit, index: usize, message: String) -> Diagnostic {
    document
        .locate(&audit.scenario, Problem::error(lookout_schema::Path::dotted("checks").index(index), message))
}

impl Work {
    fn of(paths: &[PathBuf]) -> Self {
        let mut work = Self::default();
        for path in paths {
            if !path.is_dir() {
                work.add(path);
                continue;
            }
            let listing = Listing::of(path);
            if listing.files.is_empty() && !listing.skipped.iter().any(Diagnostic::is_error) {
                work.found
                    .push(Diagnostic::about(&path.display().to_string(), "this folder has no Lookout files"));
            }
            listing.files.iter().for_each(|file| work.add(file));
            work.found.extend(listing.skipped);
        }
        work
    }

    fn add(&mut self, file: &Path) {
        // Opening a project reads all of it, so each is opened once.
        if let Some((id, files)) =
            self.projects.iter_mut().find_map(|(project, files)| Some((project.include(file)?, files)))
        {
            files.extend((!files.contains(&id)).then_some(id));
            return;
        }
        match Project::open(file, stock()) {
            Ok(project) => {
                let files = project.opened().cloned().into_iter().collect();
                self.projects.push((project, files));
            }
            Err(fault) => self.found.push(fault),
        }
    }
}

impl Check {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let work = Work::of(&self.paths);
        // With its file name forgotten, `--junit` would take the first path that was meant to be checked.
        if let Some(path) = &self.junit {
            check_report_path(path, work.projects.iter().map(|(project, _)| project))?;
        }
        let results = self.results(work).inspect_err(|failure| {
            // An earlier run's report must not stand for this one. If writing fails too, the input's error is printed.
            if let Failure::Input(lines) = failure {
                let _ = self.write_junit(|| junit::of_errors(lines));
            }
        })?;
        self.write_junit(|| junit::of_results(&results))?;
        let printed = if self.json { json::print(&results, out) } else { text::print(&results, out) };
        match results.totals() {
            Totals { failed: 0, moved: 0, .. } => Ok(printed?),
            _ => Err(Failure::Check),
        }
    }

    fn results(&self, Work { mut projects, mut found }: Work) -> Result<Results, Failure> {
        for (project, files) in &projects {
            // Approving writes them afresh, so it is also the way out of a merge conflict in one.
            let is_replaced = |id: &FileId| {
                self.approve && scenarios(files).iter().any(|it| project.document().outcomes_of(it) == *id)
            };
            found.extend(project.document().diagnostics_of(files.iter().filter(|id| !is_replaced(id))));
        }
        let mut seen = BTreeSet::new();
        found.retain(|it| seen.insert(it.to_string()));
        warn(&found);
        let (errors, warnings): (Vec<_>, Vec<_>) = found.into_iter().partition(Diagnostic::is_error);
        refuse(errors)?;
        let mut results = Results { warnings: warnings.len(), approved: self.approve, ..Results::default() };
        for (project, files) in &mut projects {
            let (auditor, scenarios) = (Auditor::default(), scenarios(files));
            let mut audits = audit(&auditor, project.document(), &scenarios, self.approve)?;
            if self.approve {
                let approved = audits.iter().fold(project.document().clone(), |all, it| it.approve(&all));
                project.apply("Approve outcomes", approved);
                project.save()?;
                audits = audit(&auditor, project.document(), &scenarios, false)?;
            }
            results.files += files.len();
            results.scenarios.extend(audits.into_iter().map(|audit| (project.document().clone(), audit)));
        }
        let mut of_runs = Vec::new();
        add_run_warnings(
            &mut of_runs,
            results.scenarios.iter().flat_map(|(_, audit)| audit.warnings.clone()),
        );
        warn(&of_runs);
        results.warnings += of_runs.len();
        Ok(results)
    }

    fn write_junit(&self, report: impl FnOnce() -> Report) -> Result<(), Diagnostic> {
        let Some(path) = &self.junit else { return Ok(()) };
        let xml = report().to_string().map_err(io::Error::other);
        xml.and_then(|xml| write_atomically(path, xml.as_bytes())).map_err(|error| {
            Diagnostic::about(&path.display().to_string(), format!("cannot write this: {error}"))
        })
    }
}

fn scenarios(files: &[FileId]) -> Vec<FileId> {
    files.iter().filter(|id| id.kind() == Kind::Scenario).cloned().collect()
}

fn audit(
    auditor: &Auditor,
    document: &Document,
    scenarios: &[FileId],
    approving: bool,
) -> Result<Vec<Audit>, Failure> {
    let audits =
        auditor.audit(document, scenarios, approving, &Progress::default()).map_err(Failure::usage)?;
    let mut errors: Vec<_> = audits.iter().flat_map(|audit| audit.errors.clone()).collect();
    errors.dedup();
    refuse(errors).map(|()| audits)
}

fn refuse(errors: Vec<Diagnostic>) -> Outcome {
    if errors.is_empty() { Ok(()) } else { Err(errors.into()) }
}
