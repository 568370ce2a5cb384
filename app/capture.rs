//! Reads the captures that games write, for the editor and the command line alike.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use lookout_project::{Kind, is_project};
use lookout_runtime::{Capture, OpenError};
use lookout_schema::Diagnostic;
use lookout_sim::{
    Recording,
    analysis::{Progress, Stopped},
    playtest::{LevelReport, Playtest},
};

/// More than the mark at the start of a capture.
const ENOUGH_TO_TELL: u64 = 32;
const LARGEST: u64 = 512 << 20;
/// Testers' captures may lie this many folders down, as by day and by name.
const DEEPEST: usize = 3;
const NO_STEPS: &str = "the game took no step while this capture was made";

/// What a folder of captures holds.
pub struct Folder {
    root: PathBuf,
    /// Those that could be read, in order of path.
    pub files: Vec<PathBuf>,
    pub levels: Vec<LevelReport>,
    pub faults: Vec<Diagnostic>,
}

impl Folder {
    /// A capture's path within it.
    pub fn name(&self, capture: usize) -> String {
        self.files[capture].strip_prefix(&self.root).unwrap_or(&self.files[capture]).display().to_string()
    }
}

/// A game may call its captures anything, so the first bytes count as well as the name.
pub fn is_capture(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    let mut start = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(ENOUGH_TO_TELL).read_to_end(&mut start));
    path.extension().is_some_and(|extension| extension == "capture")
        || read.is_ok() && !matches!(Capture::open(&start), Err(OpenError::WrongKind(_)))
}

/// Whether it has captures, and nothing that makes it a project.
pub fn is_folder(path: &Path) -> bool {
    let is_a_source = |file: &PathBuf| Kind::of(&file.to_string_lossy()).is_some();
    let files = if is_project(path) { Vec::new() } else { files_under(path, DEEPEST).unwrap_or_default() };
    !files.iter().any(is_a_source) && files.iter().any(|file| is_capture(file))
}

fn files_under(folder: &Path, depth: usize) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let named = |error: io::Error| io::Error::other(format!("{} cannot be read: {error}", folder.display()));
    for entry in fs::read_dir(folder).map_err(named)? {
        let (entry, is_hidden) =
            entry.map(|it| (it.path(), it.file_name().to_string_lossy().starts_with('.')))?;
        match entry.is_dir() {
            _ if is_hidden => {}
            true if depth > 0 => files.extend(files_under(&entry, depth - 1)?),
            true => {}
            false => files.push(entry),
        }
    }
    files.sort();
    Ok(files)
}

fn fault(path: &Path, why: impl Into<String>) -> Diagnostic {
    Diagnostic::about(&path.to_string_lossy(), why.into())
}

fn read(path: &Path) -> Result<Capture, Diagnostic> {
    if path.metadata().is_ok_and(|file| file.len() > LARGEST) {
        return Err(fault(
            path,
            format!("the capture is over {} MB; capture a shorter stretch", LARGEST >> 20),
        ));
    }
    let bytes = fs::read(path).map_err(|error| fault(path, format!("cannot read it: {error}")))?;
    let capture = Capture::open(&bytes).map_err(|error| fault(path, error.to_string()))?;
    if capture.steps() == 0 { Err(fault(path, NO_STEPS)) } else { Ok(capture) }
}

pub fn open(path: &Path) -> Result<Recording, Diagnostic> {
    Recording::of_capture(read(path)?).ok_or_else(|| fault(path, NO_STEPS))
}

/// A capture that cannot be read is named, and the rest still count.
pub fn open_folder(root: &Path, progress: &Progress) -> Result<Folder, Stopped> {
    let mut found =
        files_under(root, DEEPEST).map_err(|error| Stopped::Refused(format!("the folder {error}")))?;
    found.retain(|file| is_capture(file));
    if found.is_empty() {
        return Err(Stopped::Refused(format!("the folder {} has no capture in it", root.display())));
    }
    let results = progress.each(&found, |file| Ok(read(file).map(|capture| Playtest::of(&capture))))?;
    let (mut files, mut playtests, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    for (file, result) in found.into_iter().zip(results) {
        match result {
            Ok(playtest) => {
                files.push(file);
                playtests.push(playtest);
            }
            Err(fault) => faults.push(fault),
        }
    }
    Ok(Folder { root: root.to_owned(), files, levels: LevelReport::of(&playtests), faults })
}

/// Why some of a capture's replay cannot be trusted, if so.
pub fn warning(recording: &Recording) -> Option<String> {
    let capture = recording.stage().capture()?;
    let seconds = |step: usize| recording.stage().seconds(recording.stage().tick_of_step(step));
    if let Some(unchecked) = capture.unchecked_from() {
        let from = seconds(capture.diverges_at().map_or(unchecked, |step| step.min(unchecked)));
        return Some(format!(
            "From {from:.2} s on, this replay may differ from the game: the capture is from an earlier Lookout \
             and holds no events, so they are worked out again by today's rules."
        ));
    }
    if let (Some(gap), None) = (capture.gaps().last(), capture.diverges_at()) {
        return Some(format!(
            "Some steps before {:.2} s are missing: the game ran on while the link was behind.",
            seconds(gap)
        ));
    }
    Some(format!(
        "From {:.2} s on, the guards' states and meters may differ from the game's, whose runtime ({}) has other \
         rules. The events and the places are the game's own.",
        seconds(capture.diverges_at()?),
        capture.runtime_version()
    ))
}
