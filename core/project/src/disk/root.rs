//! Finds the project that a folder belongs to.

use std::{
    env, fs, io,
    path::{Component, Path, PathBuf},
};

use super::is_same;
use crate::file::PROJECT_FILE;

/// The name of a folder's `lookout.ron`, in whatever letter case. A broken link counts, so that it is reported.
pub(crate) fn project_file(folder: &Path) -> Option<String> {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    // Lower case sorts last, so the usual spelling wins.
    let listed = names.filter(|name| name.eq_ignore_ascii_case(PROJECT_FILE)).max();
    let is_file = |name: &String| folder.join(name).symlink_metadata().is_ok_and(|it| !it.is_dir());
    Some(listed.map_or(PROJECT_FILE.to_owned(), |name| name.to_string_lossy().into_owned())).filter(is_file)
}

/// Whether a folder has a `lookout.ron`.
pub fn is_project(folder: &Path) -> bool {
    project_file(folder).is_some()
}

/// Where a folder is, in terms of its project.
pub(crate) struct Location {
    /// The nearest project at or above the folder, or else the folder itself. It has no links in it.
    pub root: PathBuf,
    /// The way from there to the folder.
    pub inside: PathBuf,
}

impl Location {
    /// A linked folder belongs to the project that links it, so the path is tried as typed before it is resolved.
    pub fn of(folder: &Path) -> io::Result<Self> {
        let real = dunce::canonicalize(folder)?;
        for path in [&with_links_kept(folder)?, &real] {
            if let Some(root) = path.ancestors().find(|above| is_project(above)) {
                let inside = path.strip_prefix(root).unwrap_or(Path::new("")).to_owned();
                return Ok(Self { root: dunce::canonicalize(root)?, inside });
            }
        }
        Ok(Self { root: real, inside: PathBuf::new() })
    }
}

/// An absolute path with no `..` in it.
fn with_links_kept(folder: &Path) -> io::Result<PathBuf> {
    // The system resolves links in the current folder's path, but a shell remembers how it got there.
    let shells = env::var_os("PWD").map(PathBuf::from).filter(|it| is_same(it, Path::new(".")));
    let mut path = PathBuf::new();
    for part in std::path::absolute(shells.unwrap_or_default().join(folder))?.components() {
        path.push(part);
        if part == Component::ParentDir {
            path = dunce::canonicalize(path)?;
        }
    }
    Ok(path)
}
