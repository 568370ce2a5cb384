//! The results of the project's checks, and whether they are up to date.

use std::sync::Arc;

use lookout_project::{Audit, Auditor, Document, add_run_warnings};
use lookout_schema::Diagnostic;

use super::Session;
use crate::{editor::ui::background::Background, text::explain::checks::Totals};

#[derive(Default)]
pub struct CheckResults {
    /// Whether checks run after each edit. It is on in the real window. In tests it waits for the pane to be shown.
    pub watching: bool,
    /// The latest results. They may be older than the document.
    pub(crate) audits: Arc<Vec<Audit>>,
    pub(crate) auditor: Arc<Auditor>,
    /// The version of the document that `phase` refers to.
    pub(crate) document: Option<Document>,
    pub(crate) phase: Phase,
    /// Whether the run that is due or under way ends by approving every outcome.
    pub(crate) approving: bool,
}

#[derive(Default)]
pub(crate) enum Phase {
    /// Waiting for edits to pause, until this time on egui's clock.
    Waiting(f64),
    Running(Background<(), Vec<Audit>>),
    /// The results are those of the document.
    Current,
    /// Nothing more runs until the next edit.
    #[default]
    Stopped,
}

impl CheckResults {
    pub fn audits(&self) -> Arc<Vec<Audit>> {
        Arc::clone(&self.audits)
    }

    pub fn totals(&self) -> Totals {
        Totals::of(self.audits.iter())
    }

    pub fn is_current(&self, document: &Document) -> bool {
        matches!(self.phase, Phase::Current) && self.document.as_ref() == Some(document)
    }

    pub(crate) fn stop(&mut self) {
        (self.approving, self.phase) = (false, Phase::Stopped);
    }

    pub(crate) fn run_now(&mut self, approving: bool) {
        (self.watching, self.approving, self.phase) = (true, approving, Phase::Waiting(0.0));
    }
}

impl Session {
    /// All that `lookout check` would print. Those of other scenarios' runs come when the checks have run.
    pub(crate) fn problems(&self) -> Vec<Diagnostic> {
        let mut problems = self.review.problems.clone();
        let is_current = self.checks.is_current(self.document());
        let is_due = matches!(self.checks.phase, Phase::Waiting(_) | Phase::Running(_));
        // Older results stay up meanwhile, or the list would blink at every edit. The open scenario has newer ones.
        let counts = |audit: &&Audit| is_current || is_due && Some(&audit.scenario) != self.scenario();
        add_run_warnings(
            &mut problems,
            self.checks.audits.iter().filter(counts).flat_map(|it| it.warnings.clone()),
        );
        problems.sort_by(|a, b| (a.severity, &a.file, a.line).cmp(&(b.severity, &b.file, b.line)));
        problems
    }
}
