//! Writes files whole or not at all.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Component, Path},
    time::Duration,
};

const TEMPORARY_PREFIX: &str = ".lookout-";
const TEMPORARY_SUFFIX: &str = ".tmp";
/// No write takes this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// Replaces a file in one step, so that a crash or a watching game never sees half of it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, it is the linked file that changes.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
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
    file.persist(&path).map(drop).map_err(|failure| failure.error)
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
