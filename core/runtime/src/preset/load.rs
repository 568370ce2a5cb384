//! Reads one self-contained preset or layer, and ties its problems to the file.

use std::fmt;

use lookout_schema::{Described, Diagnostic, FileType, Problem};

/// Why a preset, a layer or a layout could not be loaded. It prints one `FILE:LINE:COLUMN: cause` a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(pub(crate) Vec<Diagnostic>);

impl LoadError {
    /// Each thing that is wrong. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for LoadError {}

#[derive(Clone, Copy)]
pub(super) enum Syntax {
    Ron,
    Json,
}

impl Syntax {
    /// `build` is given the name that the file has.
    pub fn load<D: Described, T>(
        self,
        file: &str,
        text: &str,
        kind: FileType,
        build: impl FnOnce(&str, D) -> Result<T, Vec<Problem>>,
    ) -> Result<T, LoadError> {
        let text = text.trim_start_matches('\u{feff}');
        let fail = |problem: Problem| LoadError(vec![problem.in_file(file, text)]);
        let document = match self {
            Self::Ron => kind.parse(text, 0),
            Self::Json => kind.parse_json(text),
        };
        let document = document.map_err(fail)?;
        lookout_schema::read(&document).and_then(|def| build(stem(file, kind.tag()), def)).map_err(
            |problems| {
                LoadError(
                    problems
                        .into_iter()
                        .map(|problem| problem.within(&document).in_file(file, text))
                        .collect(),
                )
            },
        )
    }
}

pub(crate) fn bytes<D: Described, T>(
    file: &str,
    bytes: &[u8],
    kind: FileType,
    build: impl FnOnce(&str, D) -> Result<T, Vec<Problem>>,
) -> Result<T, LoadError> {
    let (text, _) = lookout_schema::decode(file, bytes).map_err(|fault| LoadError(vec![fault]))?;
    let syntax = if file.ends_with(".json") { Syntax::Json } else { Syntax::Ron };
    syntax.load(file, &text, kind, build)
}

/// `ai/sentry.preset.ron` is `sentry`.
fn stem<'a>(file: &'a str, kind: &str) -> &'a str {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    let name = name.strip_suffix(".ron").or(name.strip_suffix(".json")).unwrap_or(name);
    name.strip_suffix(&format!(".{}", kind.to_lowercase())).unwrap_or(name)
}
