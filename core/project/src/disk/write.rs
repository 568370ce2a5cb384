//! Writes files whole or not at all.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Component, Path},
    thread,
    time::Duration,
};

const TEMPORARY_PREFIX: &str = ".lookout-";
const TEMPORARY_SUFFIX: &str = ".tmp";
/// No write takes this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);
const RETRY_MILLISECONDS: [u64; 5] = [10, 20, 50, 120, 300];

/// Replaces a file in one step, so that a crash or a watching game never sees half of it.
///
/// The one exception is a file that another program keeps open on Windows, which is written in place.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, it is the linked file that changes.
    let path = super::resolved(path);
    let old = fs::metadata(&path).ok().map(|metadata| metadata.permissions());
    if old.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("the file is read-only; check it out or make it writable"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    create_folder(folder)?;
    clear_stale_temporaries(folder);
    let create = |temporary: &Path| File::create_new(temporary);
    let mut file =
        tempfile::Builder::new().prefix(TEMPORARY_PREFIX).suffix(TEMPORARY_SUFFIX).make_in(folder, create)?;
    // The lock tells other Lookouts that the file is in use. Some network drives have none.
    let _ = file.as_file().lock();
    file.as_file_mut().write_all(bytes)?;
    if let Some(permissions) = old {
        file.as_file().set_permissions(permissions)?;
    }
    file.as_file().sync_all()?;
    // A lock on Windows would keep a game from reading the file under its new name.
    if cfg!(windows) {
        let _ = file.as_file().unlock();
    }
    match once_free(|| fs::rename(file.path(), &path)) {
        // Windows cannot replace a file that is open, but most programs let it be written to.
        Err(error) if is_in_use(&error) && path.is_file() => overwrite(&path, bytes),
        renamed => renamed,
    }
}

fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Tries again for a moment, since a virus scanner, an indexer or a watching game soon lets go of a file.
pub(crate) fn once_free(change: impl Fn() -> io::Result<()>) -> io::Result<()> {
    for wait in RETRY_MILLISECONDS {
        match change() {
            Err(error) if is_in_use(&error) => thread::sleep(Duration::from_millis(wait)),
            done => return done,
        }
    }
    change()
}

/// Whether Windows may have refused because another program has the file open. A rename then says "access denied".
fn is_in_use(error: &io::Error) -> bool {
    cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied || is_held(error)
}

/// Windows's sharing and lock violations, for which `ErrorKind` has no name.
pub(super) fn is_held(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33))
}

/// Makes a folder and those above it, but none that the path climbs out of again.
///
/// Until `new` is made, `new/..` seems to hold nothing, and so passes every test for what a write would replace.
pub(crate) fn create_folder(folder: &Path) -> io::Result<()> {
    let climb = folder.ancestors().find(|above| above.components().next_back() == Some(Component::ParentDir));
    if let Some(climb) = climb.filter(|climb| !climb.exists()) {
        return Err(io::Error::other(format!(
            "{} leads through a folder that is not there",
            climb.display()
        )));
    }
    fs::create_dir_all(folder)
}

/// Removes what writes that were killed have left in a folder. One that cannot be removed does no harm.
pub(crate) fn clear_stale_temporaries(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_ours = name
            .to_str()
            .is_some_and(|it| it.starts_with(TEMPORARY_PREFIX) && it.ends_with(TEMPORARY_SUFFIX));
        if is_ours && is_stale(&entry).unwrap_or(false) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_stale(temporary: &fs::DirEntry) -> io::Result<bool> {
    let metadata = temporary.metadata()?;
    let is_old = metadata.modified()?.elapsed().is_ok_and(|age| age > ABANDONED_AFTER);
    if !metadata.is_file() {
        return Ok(false);
    }
    Ok(match File::open(temporary.path())?.try_lock() {
        // An empty one may be about to be locked.
        Ok(()) => metadata.len() > 0 || is_old,
        Err(TryLockError::WouldBlock) => false,
        Err(TryLockError::Error(_)) => is_old,
    })
}
