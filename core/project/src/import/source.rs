//! Reads a map's files, and remembers which they were.

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    io::{self, Read},
    path::{Component, Path, PathBuf},
};

use lookout_schema::{Diagnostic, Problem, Span, decode};

use crate::disk::{as_on_disk, forward_slashed, io_fault};

/// For one file, and for all the files of one map together.
const LARGEST_FILE: u64 = 64 << 20;
const MOST_FILES: usize = 2_000;

/// A kind of file from another program that a level can link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapFormat {
    Tiled,
    Ldtk,
    MovingAi,
}

impl MapFormat {
    /// How the names of such files end.
    pub const ENDINGS: [(&str, Self); 5] = [
        ("tmx", Self::Tiled),
        ("tmj", Self::Tiled),
        ("json", Self::Tiled),
        ("ldtk", Self::Ldtk),
        ("map", Self::MovingAi),
    ];

    /// The format that a file's name says it has. A `.json` file may turn out to be LDtk's.
    pub fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        Self::ENDINGS.into_iter().find(|(known, _)| ending.eq_ignore_ascii_case(known)).map(|it| it.1)
    }
}

/// One file's text.
pub(super) struct Text {
    pub path: PathBuf,
    shown: String,
    pub text: String,
}

impl Text {
    /// An error at a byte of this file.
    pub fn error(&self, at: usize, message: impl Into<String>) -> Diagnostic {
        self.place(Problem::error(Default::default(), message), at)
    }

    pub fn warning(&self, at: usize, message: impl Into<String>) -> Diagnostic {
        self.place(Problem::warning(Default::default(), message), at)
    }

    fn place(&self, problem: Problem, at: usize) -> Diagnostic {
        let start = self.text.floor_char_boundary(at);
        problem.at(Some(Span { source: 0, start, end: start })).in_file(&self.shown, &self.text)
    }

    pub fn json_error(&self, error: &serde_json::Error) -> Diagnostic {
        let lines = self.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let is_limit = cause.starts_with("this is past the limit");
        self.error(
            at,
            if is_limit {
                cause.to_owned()
            } else {
                format!("this file is damaged or of another kind: {cause}")
            },
        )
    }

    /// A file that this one names.
    pub fn beside(&self, name: &str) -> PathBuf {
        beside(&self.path, name)
    }
}

/// Where a path leads that is written in `holder`. One typed on Windows works everywhere.
pub(crate) fn beside(holder: &Path, name: &str) -> PathBuf {
    let mut path = holder.parent().unwrap_or(Path::new("")).to_owned();
    for part in Path::new(&forward_slashed(name)).components() {
        // The folder of a file that is not saved yet may not exist, and the system cannot climb out of that.
        if part == Component::ParentDir && path.file_name().is_some() && !path.exists() {
            path.pop();
        } else {
            path = as_on_disk(&path, part.as_os_str());
        }
    }
    // Only the folder is resolved, so that a file has one name whether or not it exists.
    let resolved = || Some(dunce::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    resolved().unwrap_or_else(|| path.clone())
}

/// What a file held when it was read. File times are too coarse to tell two quick saves apart.
#[derive(Debug)]
pub(super) struct Stamp {
    pub path: PathBuf,
    hash: Option<u64>,
}

impl Stamp {
    pub fn is_current(&self) -> bool {
        hash(&bytes(&self.path)) == self.hash
    }
}

fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe or a device could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    if fs::File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LARGEST_FILE {
        return Err(io::Error::other(format!("it is over {} MB", LARGEST_FILE >> 20)));
    }
    Ok(bytes)
}

fn hash(bytes: &io::Result<Vec<u8>>) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes.as_ref().ok()?);
    Some(hasher.finish())
}

/// The files that one map is read from.
pub(super) struct Reader<'a> {
    /// A path as messages give it.
    pub show: &'a dyn Fn(&Path) -> String,
    pub stamps: Vec<Stamp>,
    files_read: usize,
    bytes_read: u64,
    /// How many tags and attributes its Tiled files have had so far.
    pub items: usize,
}

impl<'a> Reader<'a> {
    pub fn new(show: &'a dyn Fn(&Path) -> String) -> Self {
        Self { show, stamps: Vec::new(), files_read: 0, bytes_read: 0, items: 0 }
    }

    /// A reader with limits of its own, for files that the map can do without.
    pub fn for_extras(&self) -> Self {
        Self::new(self.show)
    }

    /// The map is read again when one of the other reader's files changes too.
    pub fn watch_too(&mut self, other: Self) {
        self.stamps.extend(other.stamps);
    }

    pub fn has_room(&self) -> bool {
        self.files_read < MOST_FILES && self.bytes_read <= LARGEST_FILE
    }

    /// Counts text toward the map's size. A template is copied for each use, so it counts each time.
    pub fn count(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes_read += bytes as u64;
        if self.bytes_read > LARGEST_FILE {
            return Err(format!(
                "with its tilesets and templates, the map is over {} MB",
                LARGEST_FILE >> 20
            ));
        }
        Ok(())
    }

    pub fn open(&mut self, path: &Path) -> Result<Text, Diagnostic> {
        let shown = (self.show)(path);
        self.files_read += 1;
        if self.files_read > MOST_FILES {
            return Err(Diagnostic::about(
                &shown,
                format!("a map can name at most {MOST_FILES} other files"),
            ));
        }
        let bytes = bytes(path);
        self.stamps.push(Stamp { path: path.to_owned(), hash: hash(&bytes) });
        let (text, _) = decode(&shown, &bytes.map_err(|error| io_fault(&shown, "read this file", &error))?)?;
        let file = Text { path: path.to_owned(), shown, text };
        match file.text.find("\n<<<<<<< ") {
            Some(at) => Err(file.error(at + 1, "this is an unresolved merge conflict")),
            None if file.text.trim().is_empty() => Err(file.error(0, "the file is empty")),
            None => Ok(file),
        }
    }
}
