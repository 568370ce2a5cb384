use std::fmt;

use crate::{Node, Path, Span};

/// Whether a problem stops a file from being used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The file cannot be used.
    Error,
    /// The file works, but probably not as meant.
    Warning,
}

/// Something wrong with a document, not yet tied to a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// Whether the document can still be used.
    pub severity: Severity,
    /// What is wrong, for people. The wording may change.
    pub message: String,
    /// The setting concerned.
    pub path: Path,
    /// Where that stands in the text, if it is known.
    pub span: Option<Span>,
}

impl Problem {
    /// One that stops the document from being used.
    pub fn error(path: Path, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), path, span: None }
    }

    /// One that does not.
    pub fn warning(path: Path, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(path, message) }
    }

    /// The same problem at this place.
    #[must_use]
    pub fn at(self, span: Option<Span>) -> Self {
        Self { span, ..self }
    }

    /// Finds the place by its path, unless it is known already.
    #[must_use]
    pub fn within(self, document: &Node) -> Self {
        let span = self.span.or_else(|| document.span_near(&self.path));
        self.at(span)
    }

    /// Whether the document cannot be used.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Ties the problem to the file whose text its span points into.
    pub fn in_file(self, file: &str, text: &str) -> Diagnostic {
        let before = self.span.and_then(|span| text.get(..span.start)).unwrap_or_default();
        let line = before.rsplit('\n').next().unwrap_or_default();
        Diagnostic {
            severity: self.severity,
            file: file.to_owned(),
            line: before.matches('\n').count() + 1,
            column: line.chars().count() + 1,
            message: self.message,
            path: self.path,
        }
    }
}

/// A problem at a place in a file. It prints as `FILE:LINE:COLUMN: what is wrong`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the file can still be used.
    pub severity: Severity,
    /// The file's name, as it was given.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// The setting concerned.
    pub path: Path,
}

impl Diagnostic {
    /// An error about a file as a whole.
    pub fn about(file: &str, message: impl Into<String>) -> Self {
        Problem::error(Path::default(), message).in_file(file, "")
    }

    /// Whether the file cannot be used.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.is_error() { "" } else { "warning: " };
        write!(f, "{}:{}:{}: {kind}{}", self.file, self.line, self.column, self.message)
    }
}

impl std::error::Error for Diagnostic {}

/// The valid name that is spelt most like `wrong`, and whether it is near enough to have been meant.
fn nearest<'a>(wrong: &str, valid: &'a [String]) -> Option<(&'a str, bool)> {
    // Comparing two names takes the product of their lengths.
    let stem = |name: &str| name.chars().take(48).collect::<String>().to_lowercase();
    let wrong = stem(wrong);
    let distance = |name: &String| {
        let name = stem(name);
        let edits = strsim::damerau_levenshtein(&wrong, &name);
        if wrong.len() > 2 && (name.contains(&wrong) || wrong.contains(&name)) { edits.min(2) } else { edits }
    };
    let near = valid.iter().min_by_key(|name| distance(name))?;
    Some((near, distance(near) <= (wrong.len() / 3).max(2)))
}

fn owned<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Vec<String> {
    names.into_iter().map(|name| name.as_ref().to_owned()).collect()
}

/// The end of a message about an unknown name: the nearest valid one, or else what there is.
pub fn did_you_mean<S: AsRef<str>>(wrong: &str, valid: impl IntoIterator<Item = S>) -> String {
    const MOST_LISTED: usize = 14;
    let valid = owned(valid);
    match nearest(wrong, &valid) {
        None => String::new(),
        Some((_, false)) if valid.len() <= MOST_LISTED => {
            format!("; the choices are `{}`", valid.join("`, `"))
        }
        Some((near, _)) => format!("; did you mean `{near}`?"),
    }
}

/// The same for a name that need not be a known one. It is empty unless the name looks like a slip.
pub fn if_misspelt<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    did_you_mean(name, nearest(name, &owned(known)).and_then(|(near, is_meant)| is_meant.then_some(near)))
}
