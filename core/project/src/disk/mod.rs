//! Finding, reading and writing files.

mod listing;
mod root;
mod write;

use std::{
    ffi::OsStr,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

pub use listing::Listing;
pub(crate) use listing::Reach;
use lookout_schema::{Diagnostic, Encoding, Problem, decode};
pub use root::is_project;
pub(crate) use root::{Location, project_file};
pub use write::write_atomically;
pub(crate) use write::{clear_stale_temporaries, create_folder, once_free};

use crate::{
    file::{LONGEST_TEXT, Source, too_long},
    names::normalised,
};

/// Room for the longest text in UTF-16, with its mark.
const LARGEST_FILE: u64 = 2 * LONGEST_TEXT as u64 + 2;

/// A file as it was last read or written.
#[derive(Clone, Debug)]
pub(crate) struct Stored {
    pub source: Arc<Source>,
    pub encoding: Encoding,
}

/// An error about a file, in words that a designer can act on.
pub(crate) fn io_fault(file: &str, doing: &str, error: &io::Error) -> Diagnostic {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "there is no room on the disk for a file of this size".to_owned()
        }
        _ if write::is_held(error) => "another program has it open; close it there and try again".to_owned(),
        _ => error.to_string(),
    };
    Diagnostic::about(file, format!("cannot {doing}: {cause}"))
}

/// A warning about a file as a whole.
pub(crate) fn warning(file: &str, message: impl Into<String>) -> Diagnostic {
    Problem::warning(Default::default(), message).in_file(file, "")
}

/// Never fails: a file that cannot be read carries the reason, so that the rest of a project still opens.
pub(crate) fn read(path: &Path, shown: &str) -> Stored {
    let text = match read_bytes(path) {
        Ok(bytes) if bytes.len() as u64 > LARGEST_FILE => Err(Diagnostic::about(shown, too_long())),
        Ok(bytes) => decode(shown, &bytes),
        Err(error) => Err(io_fault(shown, "read this file", &explain_link(path, error))),
    };
    let (source, encoding) = match text {
        Ok((text, encoding)) => (Source::new(text), encoding),
        Err(fault) => {
            let mut source = Source::new(String::new());
            source.unreadable = Some(fault);
            (source, Encoding::default())
        }
    };
    Stored { source: Arc::new(source), encoding }
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// "No such file" is puzzling for a link that the designer can see.
pub(crate) fn explain_link(path: &Path, error: io::Error) -> io::Error {
    match path.read_link() {
        Ok(target) if error.kind() == io::ErrorKind::NotFound => {
            io::Error::other(format!("it is a link to {}, which is not there", target.display()))
        }
        _ => error,
    }
}

/// A path from a file, with `/` between its parts. In one typed on Windows, such as `maps\town`, RON has read `\t` as a tab.
pub(crate) fn forward_slashed(written: &str) -> String {
    let escapes = [('\\', "/"), ('\t', "/t"), ('\n', "/n"), ('\r', "/r"), ('\0', "/0")];
    escapes.into_iter().fold(written.to_owned(), |path, (escape, meant)| path.replace(escape, meant))
}

/// `name` in `folder`, in the Unicode form that the disk has it in. A Mac finds either, but other systems do not.
pub(crate) fn as_on_disk(folder: &Path, name: &OsStr) -> PathBuf {
    let typed = folder.join(name);
    if name.is_ascii() || typed.exists() {
        return typed;
    }
    let normal = |name: &OsStr| name.to_str().map(normalised);
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let same = entries.filter(|entry| normal(&entry.file_name()).is_some_and(|it| Some(it) == normal(name)));
    same.map(|entry| entry.path()).min().unwrap_or(typed)
}

/// A relative path with `/` between its parts.
pub(crate) fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// Whether both paths lead to one file or folder that exists, through whatever links.
pub(crate) fn is_same(one: &Path, other: &Path) -> bool {
    dunce::canonicalize(one).is_ok_and(|one| dunce::canonicalize(other).is_ok_and(|other| one == other))
}

/// The absolute path with no links in it, or the path as given if nothing is there.
///
/// On Windows the standard library's own starts with `\\?\`, which matches no path that a person or a dialog gives.
pub fn resolved(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
