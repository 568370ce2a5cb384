//! Finding, reading and writing files.

use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use lookout_schema::{Diagnostic, Encoding, decode};
use walkdir::WalkDir;

use crate::{
    Kind,
    file::{LONGEST_TEXT, PROJECT_FILE, Source, too_long},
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
        _ => error.to_string(),
    };
    Diagnostic::about(file, format!("cannot {doing}: {cause}"))
}

/// Never fails: a file that cannot be read carries the reason, so that the rest of a project still opens.
pub(crate) fn read(path: &Path, shown: &str) -> Stored {
    let mut bytes = Vec::new();
    let text = match fs::File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
    {
        Ok(size) if size as u64 > LARGEST_FILE => Err(Diagnostic::about(shown, too_long())),
        Ok(_) => decode(shown, &bytes),
        Err(error) => Err(io_fault(shown, "read this file", &error)),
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

/// A path from a file, as every system takes it. Typed on Windows, `maps\town` was read as having a tab.
pub(crate) fn forward_slashed(written: &str) -> String {
    let escapes = [('\\', "/"), ('\t', "/t"), ('\n', "/n"), ('\r', "/r"), ('\0', "/0")];
    escapes.into_iter().fold(written.to_owned(), |path, (escape, meant)| path.replace(escape, meant))
}

/// The nearest folder at or above `folder` that has a `lookout.ron`.
pub(crate) fn project_root(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| folder.join(PROJECT_FILE).is_file())
}

/// Every Lookout file in a folder and its subfolders, leaving out hidden ones and build output.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    scan(folder, usize::MAX, |_| true)
}

pub(crate) fn scan(folder: &Path, depth: usize, enter: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let wanted = |entry: &walkdir::DirEntry| {
        let skipped = entry.file_name().to_string_lossy().starts_with('.')
            || entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0 || !entry.file_type().is_dir() || !skipped && enter(entry.path())
    };
    let entries =
        WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter().filter_entry(wanted).flatten();
    let known = entries.filter(|entry| entry.file_name().to_str().and_then(Kind::of).is_some());
    known.map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect()
}

/// Replaces a file in one step, so that a crash or a watching game never sees half of it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, it is the linked file that changes.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok().map(|metadata| metadata.permissions());
    if old.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("the file is read-only; check it out or make it writable"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let create = |temporary: &Path| fs::File::create_new(temporary);
    let mut file = tempfile::Builder::new().prefix(".lookout-").suffix(".tmp").make_in(folder, create)?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(permissions) = old {
        file.as_file().set_permissions(permissions)?;
    }
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}
