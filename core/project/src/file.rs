//! The kinds of file, and one file's text.

use std::{fmt, sync::OnceLock};

use lookout_runtime::def::{LayerDef, PresetDef};
use lookout_schema::{Described, FileType, Name, Node, Problem, Shape, parse};
use lookout_sim::def::{LevelDef, ScenarioDef};

use crate::{PartDef, ProjectDef, names, outcomes_file::OutcomesDef};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    Preset,
    /// A group of states or a curve graph that presets share.
    Part,
    Layer,
    Scenario,
    /// A level that scenarios can link.
    Level,
    /// The approved outcomes of the scenario beside it that has the same name.
    Outcomes,
    /// The project's own `lookout.ron`.
    Project,
}

pub(crate) const PROJECT_FILE: &str = "lookout.ron";

impl Kind {
    pub const ALL: [Self; 7] =
        [Self::Preset, Self::Part, Self::Layer, Self::Scenario, Self::Level, Self::Outcomes, Self::Project];

    /// How its files of every format are read and written. The lists here are for migrations.
    pub(crate) fn file_type(self) -> FileType {
        match self {
            Self::Preset => PresetDef::FILE_TYPE,
            Self::Part => FileType::new("Part", PartDef::shape, &[]),
            Self::Layer => LayerDef::FILE_TYPE,
            Self::Scenario => FileType::new("Scenario", ScenarioDef::shape, &[]),
            Self::Level => FileType::new("Level", LevelDef::shape, &[]),
            Self::Outcomes => FileType::new("Outcomes", OutcomesDef::shape, &[]),
            Self::Project => FileType::new("Project", ProjectDef::shape, &[]),
        }
    }

    /// Parses and migrates a text of this kind, and normalises its names. Its spans have the number `source`.
    pub(crate) fn parse(self, text: &str, source: usize) -> Result<Node, Problem> {
        let mut tree = self.file_type().parse(text, source)?;
        if names::may_need_normalising(text) {
            names::normalise_names(&mut tree)?;
        }
        Ok(tree)
    }

    /// The word that its text begins with.
    pub fn tag(self) -> &'static str {
        self.file_type().tag()
    }

    /// The word for it in messages, and in references to it from other files.
    pub fn noun(self) -> String {
        self.tag().to_lowercase()
    }

    pub fn shape(self) -> Shape {
        self.file_type().shape()
    }

    pub(crate) fn ending(self) -> String {
        format!(".{}.ron", self.noun())
    }

    /// The kind that a file's name says it is.
    pub fn of(file_name: &str) -> Option<Self> {
        let name = file_name.rsplit('/').next()?.to_lowercase();
        let named = |kind: &Self| {
            if *kind == Self::Project { name == PROJECT_FILE } else { name.ends_with(&kind.ending()) }
        };
        Self::ALL.into_iter().find(named).filter(|_| !name.starts_with('.'))
    }

    /// The kind that a text says it is, for a file with an unusual name.
    pub(crate) fn of_text(text: &str) -> Option<Self> {
        let document = parse(text, 0).ok()?;
        Self::ALL.into_iter().find(|kind| document.tag() == Some(kind.tag()))
    }
}

/// One file of a project, or one of the stock files built into the program.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId {
    pub(crate) stock: bool,
    /// From the project's folder, with `/` between the parts.
    pub(crate) path: Name,
    pub(crate) kind: Kind,
    pub(crate) name: Name,
}

impl FileId {
    pub(crate) fn own(path: &str, kind: Kind) -> Self {
        let file = path.rsplit('/').next().unwrap_or_default();
        let stem = |ending: &str| {
            let (stem, rest) = file.split_at_checked(file.len().checked_sub(ending.len())?)?;
            rest.eq_ignore_ascii_case(ending).then_some(stem)
        };
        let name = stem(&kind.ending()).or_else(|| stem(".ron")).unwrap_or(file);
        Self { stock: false, path: path.into(), kind, name: names::normalised(name).into() }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Whether it is built into the program, and so cannot be changed in place.
    pub fn is_stock(&self) -> bool {
        self.stock
    }

    /// Its path from the project's folder.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// `guards/sentry.preset.ron` is `sentry`. It is in composed Unicode form, however the disk has it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path of its folder from the project's, with a `/` at the end unless it is empty.
    pub(crate) fn folder(&self) -> &str {
        self.path.rfind('/').map_or("", |slash| &self.path[..=slash])
    }

    /// A file of the project with this name, in the same folder.
    pub(crate) fn sibling(&self, name: &str) -> Self {
        Self::own(&format!("{}{name}{}", self.folder(), self.kind.ending()), self.kind)
    }
}

impl fmt::Display for FileId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Far above any real file, and small enough to parse in under a gigabyte.
pub(crate) const LONGEST_TEXT: usize = 2 << 20;

pub(crate) fn too_long() -> String {
    format!("the file is over {} MB", LONGEST_TEXT >> 20)
}

/// A file's text, parsed at most once.
#[derive(Debug)]
pub(crate) struct Source {
    pub text: String,
    /// Why the text could not be read from disk, if it could not.
    pub unreadable: Option<lookout_schema::Diagnostic>,
    tree: OnceLock<Result<Node, Problem>>,
}

impl Source {
    pub fn new(text: String) -> Self {
        Self { text, unreadable: None, tree: OnceLock::new() }
    }

    pub fn tree(&self, kind: Kind) -> Result<&Node, Problem> {
        // Checked here and not only on reading, so that an edit which makes a file too long says so at once.
        if self.text.len() > LONGEST_TEXT {
            return Err(Problem::error(Default::default(), too_long()));
        }
        self.tree.get_or_init(|| kind.parse(&self.text, 0)).as_ref().map_err(Problem::clone)
    }

    /// The text migrated and with the format that it needs, unless it is so already.
    pub fn upgraded(&self, kind: Kind) -> Option<String> {
        kind.file_type().upgrade(&self.text, self.tree(kind).ok()?)
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.text == other.text && self.unreadable == other.unreadable
    }
}
