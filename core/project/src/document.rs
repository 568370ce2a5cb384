//! The text of every file of a project at one moment.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use lookout_runtime::Preset;
use lookout_schema::{Diagnostic, Problem};

use crate::{FileId, Kind, Resolved, file::Source, import::Shelf, names::with_normal_keys, survey::Survey};

pub(crate) type Files = BTreeMap<FileId, Arc<Source>>;

/// The files that are built into the program. Only the program can embed them, so it passes them in.
#[derive(Clone, Debug, Default)]
pub struct Stock(pub(crate) Arc<Files>);

impl Stock {
    /// Takes each file's path and text. Files of no known kind are left out.
    pub fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let file = |(path, text): (&str, &str)| {
            let path = path.replace('\\', "/");
            let id = FileId { stock: true, ..FileId::own(&path, Kind::of(&path)?) };
            Some((id, Arc::new(Source::new(text.to_owned()))))
        };
        Self(Arc::new(files.into_iter().filter_map(file).collect()))
    }
}

/// A snapshot of a project. It never changes: an edit gives a new one, and cloning is cheap.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub(crate) files: Arc<Files>,
    pub(crate) stock: Stock,
    /// What stands before a file's path in messages.
    pub(crate) shown_root: PathBuf,
    pub(crate) shelf: Shelf,
    pub(crate) survey: Arc<Survey>,
    pub(crate) presets: Arc<Mutex<BTreeMap<FileId, Arc<Resolved<Preset>>>>>,
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.shelf.revision == other.shelf.revision
            && (Arc::ptr_eq(&self.survey, &other.survey) || self.survey == other.survey)
            && (Arc::ptr_eq(&self.files, &other.files) || self.files == other.files)
    }
}

impl Document {
    pub(crate) fn with_files(&self, change: impl FnOnce(&mut Files)) -> Self {
        let mut files = Files::clone(&self.files);
        change(&mut files);
        Self { files: Arc::new(files), presets: Arc::default(), ..self.clone() }
    }

    pub(crate) fn with_survey(self, survey: &Arc<Survey>) -> Self {
        // Names may lead elsewhere now, so presets are resolved again.
        if self.survey == *survey {
            self
        } else {
            Self { survey: Arc::clone(survey), presets: Arc::default(), ..self }
        }
    }

    /// The same document with one file's text set. The file is added if it is new.
    ///
    /// Every edit comes through here, so this is where a file's format is raised to what its text needs.
    #[must_use]
    pub fn with_text(&self, id: &FileId, text: String) -> Self {
        let source = Source::new(text);
        let source = source.upgraded(id.kind).map_or(source, Source::new);
        self.with_files(|files| drop(files.insert(id.editable(), Arc::new(source))))
    }

    /// The text to make an edit in. It is migrated first, so that it has the fields that its values have.
    pub(crate) fn text_to_edit(&self, id: &FileId) -> Option<String> {
        let source = self.source(id)?;
        Some(with_normal_keys(source.upgraded(id.kind).unwrap_or_else(|| source.text.clone())))
    }

    pub(crate) fn source(&self, id: &FileId) -> Option<&Arc<Source>> {
        if id.stock { self.stock.0.get(id) } else { self.files.get(id) }
    }

    pub fn has(&self, id: &FileId) -> bool {
        self.source(id).is_some()
    }

    /// The first change of a stock file makes a copy in the project, which later changes are meant for.
    pub fn own_copy(&self, id: &FileId) -> FileId {
        Some(id.editable()).filter(|own| self.has(own)).unwrap_or_else(|| id.clone())
    }

    pub fn text(&self, id: &FileId) -> Option<&str> {
        self.source(id).map(|source| source.text.as_str())
    }

    /// The project's own files, by path.
    pub fn files(&self) -> impl Iterator<Item = &FileId> {
        self.files.keys()
    }

    /// The project's own files of one kind, by name.
    pub fn own(&self, kind: Kind) -> Vec<FileId> {
        let mut files: Vec<_> = self.files().filter(|id| id.kind == kind).cloned().collect();
        files.sort_by_key(|id| id.name().to_lowercase());
        files
    }

    /// The project's own files of one kind, then the stock ones that none of them hides.
    pub fn available(&self, kind: Kind) -> Vec<FileId> {
        let mut files = self.own(kind);
        let hidden = |id: &FileId| files.iter().any(|own| own.name() == id.name());
        let stock: Vec<_> =
            self.stock.0.keys().filter(|id| id.kind == kind && !hidden(id)).cloned().collect();
        files.extend(stock);
        files
    }

    /// The file's name as messages give it.
    pub fn shown(&self, id: &FileId) -> String {
        if id.stock {
            format!("stock/{}", id.path)
        } else {
            self.shown_root.join(&*id.path).display().to_string()
        }
    }

    /// The file that a diagnostic is about.
    pub fn file_of(&self, diagnostic: &Diagnostic) -> Option<FileId> {
        self.files().chain(self.stock.0.keys()).find(|id| self.shown(id) == diagnostic.file).cloned()
    }

    /// Ties a problem to its line in one file.
    pub fn locate(&self, id: &FileId, problem: Problem) -> Diagnostic {
        let source = self.source(id);
        let problem = match source.and_then(|source| source.tree(id.kind).ok()) {
            Some(tree) => problem.within(tree),
            None => problem,
        };
        problem.in_file(&self.shown(id), source.map_or("", |source| &source.text))
    }
}

impl FileId {
    /// Where edits to this file go: itself, or for a stock file the project's own copy.
    #[must_use]
    pub fn editable(&self) -> Self {
        Self { stock: false, ..self.clone() }
    }
}
