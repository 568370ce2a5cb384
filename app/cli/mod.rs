//! The command line.

#![deny(clippy::print_stderr, clippy::print_stdout, reason = "these panic on a closed pipe; see `output`")]

mod card;
mod check;
#[cfg(windows)]
mod console;
mod eval;
mod explain;
mod export;
mod hide_and_seek;
mod json;
mod listen;
mod map;
mod new;
mod open;
mod output;
mod route;
mod run;
mod scenario;
mod solve;
mod study;
mod sweep;

use std::{io, path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};
use lookout_schema::Diagnostic;
use output::{Output, complain, warn};

const EXAMPLES: &str = "\
Examples:
  lookout                                   Open the editor on the stock project
  lookout new stealth && lookout stealth    Start a project of your own, and open it
  lookout run yard.scenario.ron --layer hard
  lookout explain camp-alerted --guard cook --at 6
  lookout check . --junit checks.xml
  lookout route manor-heist --difficulty
  lookout eval trooper priority distance=30 current=1
  lookout export sentry hound --to ../game/ai

Exit status: 0 fine, 1 a check failed or nothing was found, 2 bad input or usage.";

/// Tune how guards notice, remember, hunt and give up.
#[derive(Parser)]
#[command(name = "lookout", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    /// A project, a file, a game's capture or a folder of captures to open in the editor
    path: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Explain(explain::Explain),
    Scenario(scenario::Scenario),
    Check(check::Check),
    Route(route::FindRoute),
    Card(card::Card),
    Map(map::Map),
    HideAndSeek(hide_and_seek::HideAndSeek),
    Sweep(sweep::Sweep),
    Solve(solve::Solve),
    Eval(eval::Eval),
    Export(export::Export),
    Listen(listen::Listen),
    New(new::New),
}

/// Why a command did not succeed.
enum Failure {
    /// A check failed, and has said so.
    Check,
    /// Bad input or usage, a line for each fault.
    Input(Vec<String>),
    Output(io::Error),
}

type Outcome = Result<(), Failure>;

impl Failure {
    /// A fault in the arguments, which have no file to name.
    fn usage(message: impl std::fmt::Display) -> Self {
        Self::Input(vec![format!("lookout: {message}")])
    }
}

impl From<Diagnostic> for Failure {
    fn from(fault: Diagnostic) -> Self {
        vec![fault].into()
    }
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(faults: Vec<Diagnostic>) -> Self {
        Self::Input(faults.iter().map(ToString::to_string).collect())
    }
}

impl From<lookout_sim::analysis::Stopped> for Failure {
    fn from(why: lookout_sim::analysis::Stopped) -> Self {
        Self::usage(why)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let out = &mut Output::new();
    let outcome = match arguments.command {
        Some(Command::Run(command)) => command.run(out),
        Some(Command::Explain(command)) => command.run(out),
        Some(Command::Scenario(command)) => command.run(out),
        Some(Command::Check(command)) => command.run(out),
        Some(Command::Route(command)) => command.run(out),
        Some(Command::Card(command)) => command.run(out),
        Some(Command::Map(command)) => command.run(out),
        Some(Command::HideAndSeek(command)) => command.run(out),
        Some(Command::Sweep(command)) => command.run(out),
        Some(Command::Solve(command)) => command.run(out),
        Some(Command::Eval(command)) => command.run(out),
        Some(Command::Export(command)) => command.run(out),
        Some(Command::Listen(command)) => command.run(out),
        Some(Command::New(command)) => command.run(out),
        #[cfg(windows)]
        None => console::without_own(|| open::editor(arguments.path.as_deref())),
        #[cfg(not(windows))]
        None => open::editor(arguments.path.as_deref()),
    };
    let flushed = io::Write::flush(out);
    match outcome.and_then(|()| Ok(flushed?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Check) => ExitCode::from(1),
        Err(Failure::Output(error)) => {
            complain(format!("lookout: cannot print: {error}"));
            ExitCode::from(2)
        }
        Err(Failure::Input(lines)) => {
            lines.iter().for_each(complain);
            ExitCode::from(2)
        }
    }
}
