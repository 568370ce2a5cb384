//! Writes linked games' runs to a folder. A file's name is only ever a number, never anything that a game sent.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use lookout_runtime::Capture;
use lookout_schema::Diagnostic;

use crate::cli::complain;

pub(super) struct Captures(PathBuf);

impl Captures {
    /// It fails now, and not after a playtest, if the folder cannot take a file.
    pub fn new(folder: &Path) -> Result<Self, Diagnostic> {
        let captures = Self(folder.to_owned());
        let tried = captures.create_draft().and_then(|(_, draft, _)| fs::remove_file(draft));
        tried.map_err(|error| captures.fault(&error))?;
        Ok(captures)
    }

    /// The file has its real name only once it is whole.
    fn write(&self, capture: &Capture) -> io::Result<PathBuf> {
        let (file, draft, path) = self.create_draft()?;
        let written = capture.write(file).and_then(|()| fs::rename(&draft, &path));
        written.inspect_err(|_| drop(fs::remove_file(&draft))).map(|()| path)
    }

    /// Takes the first number that no capture and no other listener has.
    fn create_draft(&self) -> io::Result<(File, PathBuf, PathBuf)> {
        fs::create_dir_all(&self.0)?;
        for number in 1_u32.. {
            let path = self.0.join(format!("playtest-{number:04}.capture"));
            let draft = path.with_extension("partial");
            if path.try_exists()? {
                continue;
            }
            match File::create_new(&draft) {
                Ok(_) if path.try_exists()? => fs::remove_file(draft)?,
                Ok(file) => return Ok((file, draft, path)),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error),
            }
        }
        Err(io::ErrorKind::StorageFull.into())
    }

    fn fault(&self, error: &io::Error) -> Diagnostic {
        Diagnostic::about(&self.0.to_string_lossy(), format!("cannot write a capture here: {error}"))
    }
}

/// The steps of one game that are in no file yet.
#[derive(Default)]
pub(super) struct Unwritten {
    first: usize,
    capture: Option<Capture>,
}

impl Unwritten {
    /// Takes a later copy of the game's capture. If that has dropped unwritten steps, the last copy is written first.
    pub fn update(&mut self, later: Capture, captures: &Captures, game: &str) -> Result<(), Diagnostic> {
        if later.first_step() > self.first {
            self.write(captures, game)?;
        }
        self.capture = Some(later);
        Ok(())
    }

    pub fn write(&mut self, captures: &Captures, game: &str) -> Result<(), Diagnostic> {
        let Some(capture) = self.capture.take().and_then(|it| it.since(self.first)) else { return Ok(()) };
        let path = captures.write(&capture).map_err(|error| captures.fault(&error))?;
        self.first = capture.steps();
        let [from, to] = [Some(capture.start()), capture.time(self.first - 1)].map(Option::unwrap_or_default);
        let (from, to) = (from.as_secs_f64(), to.as_secs_f64());
        complain(format!("wrote {}: {game} from {from:.2} s to {to:.2} s", path.display()));
        Ok(())
    }
}
