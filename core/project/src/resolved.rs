//! The result of reading a file.

use std::collections::BTreeSet;

use lookout_schema::{Diagnostic, MOST_PROBLEMS, Node, Problem, Shape};

use crate::FileId;

/// A file's value, settings and diagnostics.
#[derive(Clone, Debug)]
pub struct Resolved<T> {
    /// There is none if any diagnostic is an error.
    pub value: Option<T>,
    /// Its settings, for editing. It is there even when they hold errors that an edit can mend.
    pub sheet: Option<Sheet>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Every setting of one file, spelt out.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub shape: Shape,
    pub values: Node,
    /// The parent preset and its values.
    pub parent: Option<(FileId, Node)>,
}

impl<T> Resolved<T> {
    pub(crate) fn failed(diagnostics: Vec<Diagnostic>) -> Self {
        Self { value: None, sheet: None, diagnostics }
    }

    /// The value, or else the errors.
    pub fn to_result(&self) -> Result<&T, Vec<Diagnostic>> {
        self.value
            .as_ref()
            .ok_or_else(|| self.diagnostics.iter().filter(|found| found.is_error()).cloned().collect())
    }

    /// Drops repeated diagnostics, and the value if any is an error.
    pub(crate) fn finished(mut self) -> Self {
        let mut seen = BTreeSet::new();
        self.diagnostics.retain(|found| seen.insert((found.to_string(), found.path.clone())));
        self.value.take_if(|_| self.diagnostics.iter().any(Diagnostic::is_error));
        self
    }
}

/// At most [`MOST_PROBLEMS`] of one file's problems, errors first. Finding the line of each takes time.
pub(crate) fn capped(mut problems: Vec<Problem>) -> impl Iterator<Item = Problem> {
    if problems.len() > MOST_PROBLEMS {
        problems.sort_by_key(|problem| problem.severity);
        problems.truncate(MOST_PROBLEMS + 1);
        problems[MOST_PROBLEMS].message =
            format!("only the first {MOST_PROBLEMS} problems of a file are listed");
    }
    problems.into_iter()
}
