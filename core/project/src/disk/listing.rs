//! Lists the Lookout files under a folder, and says where it could not look.

use std::{
    collections::{BTreeSet, VecDeque},
    fs, io,
    path::{Path, PathBuf},
};

use lookout_schema::Diagnostic;

use super::{explain_link, io_fault, is_project, warning};
use crate::Kind;

/// The Lookout files in a folder and its subfolders, linked ones too. Hidden ones and build output are left out.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Listing {
    /// In order. A file that cannot be read, such as a broken link, is listed too.
    pub files: Vec<PathBuf>,
    /// An error for each place that may hold more files, and a warning for whatever else was passed over.
    pub skipped: Vec<Diagnostic>,
}

/// Which subfolders are looked in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    TopLevel,
    /// All but those that are projects of their own.
    OneProject,
    Everything,
}

impl Listing {
    /// The files of every project under a folder, and those of none.
    pub fn of(folder: &Path) -> Self {
        Self::within(folder, folder, Reach::Everything)
    }

    /// `shown` stands for `top` in messages.
    pub(crate) fn within(top: &Path, shown: &Path, reach: Reach) -> Self {
        let waiting = VecDeque::from([top.to_owned()]);
        let mut walk = Walk { top, shown, reach, waiting, listing: Self::default() };
        let mut visited = BTreeSet::new();
        while let Some(folder) = walk.waiting.pop_front() {
            if visited.insert(super::resolved(&folder)) {
                walk.read_folder(&folder);
            }
        }
        walk.listing.files.sort();
        walk.listing
    }
}

struct Walk<'a> {
    top: &'a Path,
    shown: &'a Path,
    reach: Reach,
    /// Links come last, so that a folder with two paths is listed once, under its own.
    waiting: VecDeque<PathBuf>,
    listing: Listing,
}

impl Walk<'_> {
    fn inside<'p>(&self, path: &'p Path) -> &'p Path {
        path.strip_prefix(self.top).unwrap_or(path)
    }

    fn show(&self, path: &Path) -> String {
        let shown = if path == self.top { self.shown.to_owned() } else { self.shown.join(self.inside(path)) };
        if shown.as_os_str().is_empty() { ".".to_owned() } else { shown.display().to_string() }
    }

    fn warn(&mut self, path: &Path, message: impl Into<String>) {
        self.listing.skipped.push(warning(&self.show(path), message));
    }

    fn read_folder(&mut self, folder: &Path) {
        let paths = |entries: fs::ReadDir| entries.map(|entry| Ok(entry?.path())).collect();
        match fs::read_dir(folder).and_then::<BTreeSet<_>, _>(paths) {
            Ok(paths) => paths.into_iter().for_each(|path| self.visit(path)),
            Err(error) => self.listing.skipped.push(io_fault(&self.show(folder), "read this folder", &error)),
        }
    }

    fn visit(&mut self, path: PathBuf) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        match path.metadata() {
            _ if name.starts_with('.') => {}
            Ok(metadata) if metadata.is_dir() => self.queue(path),
            _ if Kind::of(&name).is_some() => self.add(path),
            Err(error) => self.unreachable(&path, error),
            Ok(_) if name.strip_suffix(".txt").and_then(Kind::of).is_some() => {
                self.warn(&path, "this file is not used, because its name ends in `.txt`");
            }
            Ok(_) => {}
        }
    }

    fn add(&mut self, file: PathBuf) {
        if self.inside(&file).to_str().is_some() {
            return self.listing.files.push(file);
        }
        let message = "this file's path is not valid Unicode; rename it";
        self.listing.skipped.push(Diagnostic::about(&self.show(&file), message));
    }

    fn queue(&mut self, folder: PathBuf) {
        if self.reach == Reach::TopLevel || folder.join("CACHEDIR.TAG").exists() {
            return;
        }
        let is_other_project = self.reach == Reach::OneProject && is_project(&folder);
        if !folder.is_symlink() {
            if !is_other_project {
                self.waiting.push_front(folder);
            }
            return;
        }
        let [target, top] = [&folder, self.top].map(|path| dunce::canonicalize(path).unwrap_or_default());
        if target != top && top.starts_with(&target) {
            self.warn(&folder, "this link is not followed, because it leads to a folder above this one");
        } else if target != top && is_other_project {
            self.warn(&folder, "this links to another project, whose files are not used here");
        } else {
            self.waiting.push_back(folder);
        }
    }

    /// Nothing says whether this was a file or a folder, so its name decides.
    fn unreachable(&mut self, path: &Path, error: io::Error) {
        // Other programs' files come and go while the folder is read.
        let has_just_gone = error.kind() == io::ErrorKind::NotFound && !path.is_symlink();
        if self.reach == Reach::TopLevel || has_just_gone {
            return;
        }
        let fault = io_fault(&self.show(path), "open this", &explain_link(path, error));
        match path.extension() {
            None => self.listing.skipped.push(fault),
            Some(_) => self.warn(path, fault.message),
        }
    }
}
