//! Standard output and standard error, either of which may be closed at any time.

use std::{
    collections::BTreeSet,
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::{Mutex, PoisonError, mpsc},
    time::Duration,
};

use lookout_schema::Diagnostic;
use lookout_sim::analysis::{Progress, Stopped};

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

/// Does long work. A terminal is shown how far its present pass has got, on a line that is wiped at the end.
pub(super) fn with_progress<T>(
    doing: &str,
    work: impl FnOnce(&Progress) -> Result<T, Stopped>,
) -> Result<T, Stopped> {
    const EVERY: Duration = Duration::from_millis(500);
    let (progress, (working, ended)) = (&Progress::default(), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut line = String::new();
            while io::stderr().is_terminal()
                && ended.recv_timeout(EVERY) == Err(mpsc::RecvTimeoutError::Timeout)
            {
                line = format!("{doing}: {:3.0}% of this pass. Ctrl+C stops it", progress.share() * 100.0);
                let _ = write!(io::stderr(), "{line}\r");
            }
            if !line.is_empty() {
                let _ = write!(io::stderr(), "{}\r", " ".repeat(line.len()));
            }
        });
        let result = work(progress);
        drop(working);
        result
    })
}
