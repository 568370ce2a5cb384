//! Standard output and standard error, either of which may be closed at any time.

use std::{
    collections::BTreeSet,
    fmt::Display,
    io::{self, Write},
    sync::{Mutex, PoisonError},
};

use lookout_schema::Diagnostic;

/// Standard output. Once its reader has gone, as `head` does, the rest is dropped and the command carries on.
pub(super) struct Output {
    stdout: io::BufWriter<io::Stdout>,
    closed: bool,
}

impl Output {
    pub fn new() -> Self {
        Self { stdout: io::BufWriter::new(io::stdout()), closed: false }
    }

    /// A command that does nothing but print may stop early.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    fn unless_closed(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        if self.closed {
            return Ok(());
        }
        let written = write(&mut self.stdout);
        self.closed = written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
        if self.closed { Ok(()) } else { written }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_closed(|stdout| stdout.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed(|stdout| stdout.flush())
    }
}

/// Prints a line to standard error. `eprintln!` would panic if that is closed.
pub(super) fn complain(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Prints the warnings among these. Several arguments may lead to the same one, which is printed once.
pub(super) fn warn<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    static PRINTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let mut printed = PRINTED.lock().unwrap_or_else(PoisonError::into_inner);
    for warning in diagnostics.into_iter().filter(|found| !found.is_error()) {
        if printed.insert(warning.to_string()) {
            complain(warning);
        }
    }
}
