//! The preset that a graph pane shows, as of this frame.

use std::sync::Arc;

use lookout_project::{Document, FileId, Resolved, Sheet};
use lookout_runtime::{
    Preset,
    def::{PresetDef, Transition},
};
use lookout_schema::{Diagnostic, Map, Name, Node, Path, Place};

use super::live::Live;
use crate::editor::session::Session;

pub struct Subject {
    pub file: FileId,
    pub document: Document,
    pub sheet: Arc<Sheet>,
    pub def: PresetDef,
    pub resolved: Arc<Resolved<Preset>>,
    /// The selected guard at the playhead, if it runs this preset.
    pub live: Option<Live>,
    pub breakpoints: Vec<Path>,
}

/// Where a part of a variant comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Inherited,
    Overridden,
    Added,
}

impl Subject {
    pub fn of(session: &Session) -> Option<Self> {
        let (file, document) = (session.preset()?, session.document().clone());
        Some(Self {
            sheet: session.sheet(&file)?,
            def: session.def(&file)?,
            resolved: document.preset(&file),
            live: Live::of(session, &file),
            breakpoints: session.breakpoints.of(file.name()).cloned().collect(),
            file,
            document,
        })
    }

    pub fn place(&self, path: &Path) -> Option<Place<'_>> {
        Place::root(&self.sheet.values, self.sheet.shape).at(path)
    }

    /// What the parent preset has at `path`.
    pub fn inherited(&self, path: &Path) -> Option<&Node> {
        self.sheet.parent.as_ref()?.1.at(path)
    }

    /// There is none unless the preset is a variant.
    pub fn origin(&self, path: &Path) -> Option<Origin> {
        self.sheet.parent.as_ref()?;
        Some(match (self.inherited(path), self.document.overrides(&self.file, path)) {
            (None, _) => Origin::Added,
            (Some(_), true) => Origin::Overridden,
            (Some(_), false) => Origin::Inherited,
        })
    }

    /// The origin as a sentence.
    pub fn provenance(&self, path: &Path) -> Option<String> {
        let (parent, _) = self.sheet.parent.as_ref()?;
        Some(match self.origin(path)? {
            Origin::Inherited => format!("Inherited from {parent}."),
            Origin::Overridden => format!("Overrides {parent}. Right-click to revert."),
            Origin::Added => format!("Added here; {parent} does not have it."),
        })
    }

    pub fn problem(&self, path: &Path) -> Option<&Diagnostic> {
        self.resolved.diagnostics.iter().find(|problem| problem.path.starts_with(path))
    }

    /// `wish`, or else `wish` with a number, as a key that the map at `map` has never had.
    pub fn free_key<T>(&self, map: &Path, entries: &Map<T>, wish: &str) -> Name {
        let free =
            |key: &String| !entries.contains_key(key.as_str()) && self.inherited(&map.key(key)).is_none();
        let stem = wish
            .rsplit_once(' ')
            .filter(|(_, end)| end.parse::<u32>().is_ok())
            .map_or(wish, |(stem, _)| stem);
        let numbered = (2..).map(|number| format!("{stem} {number}"));
        std::iter::once(wish.to_owned()).chain(numbered).find(free).unwrap_or_default().into()
    }
}

/// The key of the entry at `path`, if `map` holds it directly.
pub fn key_in<'a>(map: &Path, path: &'a Path) -> Option<&'a str> {
    (path.starts_with(map) && path.0.len() == map.0.len() + 1).then(|| path.key_at(map.0.len()))?
}

pub fn states() -> Path {
    Path::dotted("machine.states")
}

pub fn transitions() -> Path {
    Path::dotted("machine.transitions")
}

pub fn graphs() -> Path {
    Path::dotted("graphs")
}

pub fn relays() -> Path {
    Path::dotted("relays")
}

pub fn notes() -> Path {
    Path::dotted("notes")
}

/// What a transition is called when it is drawn.
pub fn usual_key(transition: &Transition) -> String {
    format!("{} to {}", transition.from.as_deref().unwrap_or("any"), transition.to)
}
