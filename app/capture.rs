//! Reads the captures that games write, for the editor and the command line alike.

use std::{fs, io::Read, path::Path};

use lookout_runtime::{Capture, OpenError};
use lookout_schema::Diagnostic;
use lookout_sim::Recording;

/// More than the mark at the start of a capture.
const ENOUGH_TO_TELL: u64 = 32;
const LARGEST: u64 = 512 << 20;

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

pub fn open(path: &Path) -> Result<Recording, Diagnostic> {
    let fault = |why: String| Diagnostic::about(&path.to_string_lossy(), why);
    if path.metadata().is_ok_and(|file| file.len() > LARGEST) {
        return Err(fault(format!("the capture is over {} MB; capture a shorter stretch", LARGEST >> 20)));
    }
    let bytes = fs::read(path).map_err(|error| fault(format!("cannot read it: {error}")))?;
    let capture = Capture::open(&bytes).map_err(|error| fault(error.to_string()))?;
    Recording::of_capture(capture)
        .ok_or_else(|| fault("the game took no step while this capture was made".into()))
}

/// Why some of a capture's replay cannot be trusted, if so.
pub fn warning(recording: &Recording) -> Option<String> {
    let capture = recording.stage().capture()?;
    let seconds = |step: usize| recording.stage().seconds(step as u32);
    if let Some(unchecked) = capture.unchecked_from() {
        let from = seconds(capture.diverges_at().map_or(unchecked, |step| step.min(unchecked)));
        return Some(format!(
            "From {from:.2} s on, this replay may differ from the game: the capture is from an earlier Lookout \
             and holds no events, so they are worked out again by today's rules."
        ));
    }
    Some(format!(
        "From {:.2} s on, the guards' states and meters may differ from the game's, whose runtime ({}) has other \
         rules. The events and the places are the game's own.",
        seconds(capture.diverges_at()?),
        capture.runtime_version()
    ))
}
