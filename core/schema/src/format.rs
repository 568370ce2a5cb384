//! The `format` number of a file: which ones are read, how old ones are migrated, and which one is written.

use crate::{
    Addition, Node, Path, Problem, Shape, Value, check::found, described::whole, parse, parse_json, rewrite,
};

/// The newest format that this build reads.
pub const FORMAT: u32 = 2;

/// The format of release 1. A file keeps this number until it says something newer.
pub const FIRST_FORMAT: u32 = 1;

/// Checks that a document is a `kind(format: 1, ...)`, before anything in it is trusted.
pub fn check_header(document: &Node, kind: &str) -> Result<(), Problem> {
    read_header(document, kind).map(drop)
}

fn read_header(document: &Node, kind: &str) -> Result<u32, Problem> {
    let fault = |node: &Node, message: String| Err(Problem::error(Path::default(), message).at(node.span));
    if !matches!(document.value, Value::Fields(..)) || document.tag().is_some_and(|tag| tag != kind) {
        let message = format!("expected `{kind}(format: {FIRST_FORMAT}, ...)`, found {}", found(document));
        return fault(document, message);
    }
    let Some(format) = document.get("format") else {
        return fault(document, format!("`format` is missing; begin with `{kind}(format: {FIRST_FORMAT},`"));
    };
    match whole(format) {
        Some(number) if number > FORMAT.into() => fault(
            format,
            format!(
                "this file has format {number}, from a newer Lookout; this one reads up to format {FORMAT}"
            ),
        ),
        Some(number) if number >= FIRST_FORMAT.into() => Ok(number as u32),
        _ => fault(format, format!("`format` must be a whole number from {FIRST_FORMAT} to {FORMAT}")),
    }
}

fn set_format(document: &mut Node, format: u32) {
    if let Some(node) = document.get_mut("format") {
        node.value = Value::Whole(format.into());
    }
}

/// Restates a document of an older format, for a change that is more than a new field or variant.
///
/// It must leave alone what is in the new form already, because a typed file may use that under any number.
#[derive(Clone, Copy, Debug)]
pub struct Migration {
    to: u32,
    apply: fn(&mut Node),
}

impl Migration {
    /// `apply` is given each document whose format is below `to`.
    pub const fn new(to: u32, apply: fn(&mut Node)) -> Self {
        Self { to, apply }
    }
}

/// One kind of file, such as a preset, in all of its formats.
#[derive(Clone, Copy, Debug)]
pub struct FileType {
    tag: &'static str,
    shape: fn() -> Shape,
    migrations: &'static [Migration],
    named_additions: fn(&Node) -> Vec<Addition>,
}

impl FileType {
    /// `tag` is the word that its text begins with. The migrations are listed oldest first.
    pub const fn new(tag: &'static str, shape: fn() -> Shape, migrations: &'static [Migration]) -> Self {
        Self { tag, shape, migrations, named_additions: |_| Vec::new() }
    }

    /// For a file that names the settings of another, as a layer does. `find` gives the newer ones.
    #[must_use]
    pub const fn naming_additions(self, find: fn(&Node) -> Vec<Addition>) -> Self {
        Self { named_additions: find, ..self }
    }

    /// The word that its text begins with.
    pub fn tag(&self) -> &'static str {
        self.tag
    }

    /// What it holds.
    pub fn shape(&self) -> Shape {
        (self.shape)()
    }

    /// Parses RON of any format up to [`FORMAT`] into today's form. `source` is as for [`parse`].
    pub fn parse(&self, text: &str, source: usize) -> Result<Node, Problem> {
        self.migrate(parse(text, source)?)
    }

    /// The same for JSON.
    pub fn parse_json(&self, text: &str) -> Result<Node, Problem> {
        self.migrate(parse_json(text, self.shape())?)
    }

    fn migrate(&self, mut document: Node) -> Result<Node, Problem> {
        let format = read_header(&document, self.tag)?;
        for migration in self.migrations.iter().filter(|migration| migration.to > format) {
            let before = document.clone();
            (migration.apply)(&mut document);
            if document != before {
                set_format(&mut document, migration.to);
            }
        }
        Ok(document)
    }

    /// Each place where a document says something that the first format cannot.
    pub fn additions(&self, document: &Node) -> Vec<Addition> {
        [self.shape().additions(document), (self.named_additions)(document)].concat()
    }

    /// The oldest format that has everything that a document says.
    pub fn format_needed(&self, document: &Node) -> u32 {
        self.additions(document).iter().map(|addition| addition.format).max().unwrap_or(FIRST_FORMAT)
    }

    /// Values as exports, revisions and saves hold them: without the newer fields that are at their defaults,
    /// and with the oldest format that has the rest. A new field therefore changes none of those until it is used.
    pub fn canonical(&self, values: &Node) -> Node {
        let mut canonical = self.shape().without_unused_additions(values);
        let format = self.format_needed(&canonical);
        set_format(&mut canonical, format);
        canonical
    }

    /// `text` migrated, and with its format raised to what it needs. `None` if that changes nothing.
    ///
    /// `document` is what [`parse`](Self::parse) gave for it. Comments and layout stay.
    pub fn upgrade(&self, text: &str, document: &Node) -> Option<String> {
        let (stated, needed) = (read_header(document, self.tag).ok()?, self.format_needed(document));
        if needed <= stated && self.migrations.is_empty() {
            return None;
        }
        let mut upgraded = document.clone();
        if needed > stated {
            set_format(&mut upgraded, needed);
        }
        let written = parse(text, 0).ok().filter(|written| *written != upgraded)?;
        rewrite(text, self.shape(), None, &written, &upgraded).ok()
    }
}
