//! `lookout listen`: linked games without a window.

mod captures;

use std::{
    io::Write,
    net::SocketAddr,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    time::Duration,
};

use captures::Captures;
use lookout_runtime::{
    Capture,
    link::{Game, ListenOptions, Listener, News},
};
use lookout_sim::{Event, Follower, Recording};
use serde::Serialize;
use signal_hook::{consts::TERM_SIGNALS, flag};

use super::{Failure, Outcome, Output, complain, json};
use crate::text::words;

/// What is kept of a game is what goes in one file, and the editor must be able to open that.
const KEEP: Duration = Duration::from_secs(300);
const MEMORY: usize = 64 << 20;
/// How soon Ctrl+C is noticed.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// Wait for linked games, and print their events as they happen
#[derive(clap::Args)]
pub(super) struct Listen {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Write each game's run to this folder, as captures of up to five minutes
    #[arg(long, value_name = "DIR")]
    captures: Option<PathBuf>,
    /// Stop when the last linked game has gone
    #[arg(long)]
    once: bool,
    /// Listen here, such as 0.0.0.0:7400, for games on other machines. The link is not encrypted
    #[arg(long, value_name = "IP:PORT")]
    address: Option<SocketAddr>,
    /// What those games must know, in place of a random token
    #[arg(long, requires = "address")]
    token: Option<String>,
}

/// A linked game, and how far it has been printed and written.
struct Followed {
    game: Game,
    /// Its name, numbered if another game has it too.
    label: String,
    follower: Follower,
    /// The first step that has not been printed.
    printed: usize,
    unwritten: captures::Unwritten,
}

#[derive(Serialize)]
struct GameLine<'a> {
    #[serde(flatten)]
    line: json::Line<'a>,
    game: &'a str,
}

impl Listen {
    pub fn run(self, out: &mut Output) -> Outcome {
        let captures = self.captures.as_deref().map(Captures::new).transpose()?;
        let stopped = stop_on_signal().map_err(Failure::usage)?;
        let (wake, woken) = mpsc::sync_channel(1);
        let listener = self.open(move || _ = wake.try_send(()))?;
        let mut games = Vec::<Followed>::new();
        loop {
            let _ = woken.recv_timeout(SIGNAL_INTERVAL);
            for news in listener.poll() {
                if let News::Refused(text) = &news {
                    complain(text);
                } else if let News::Joined(game) = news {
                    games.push(Followed::new(game, &games));
                }
            }
            let is_over = stopped.load(Ordering::Relaxed) || out.is_closed() && captures.is_none();
            let linked = games.len();
            for mut game in std::mem::take(&mut games) {
                let ending = game.game.status().ended;
                if let Some(capture) = game.game.capture() {
                    game.print(&capture, self.json, linked > 1, out)?;
                    out.flush()?;
                    if let Some(captures) = &captures {
                        game.unwritten.update(capture, captures, &game.label)?;
                    }
                }
                if let Some(ending) = &ending {
                    complain(format!("{} {ending}", game.label));
                }
                if ending.is_none() && !is_over {
                    games.push(game);
                } else if let Some(captures) = &captures {
                    game.unwritten.write(captures, &game.label)?;
                }
            }
            if is_over || self.once && linked > 0 && games.is_empty() {
                return Ok(());
            }
        }
    }

    fn open(&self, wake: impl Fn() + Send + Sync + 'static) -> Result<Listener, Failure> {
        let mut options = ListenOptions::default();
        (options.keep, options.memory, options.token) = (KEEP, MEMORY, self.token.clone());
        options.address = self.address.unwrap_or(options.address);
        let listener = Listener::open(options, wake)
            .map_err(|error| Failure::usage(format!("cannot listen: {error}")))?;
        let tell_token = self.address.is_some() && self.token.is_none();
        let token = if tell_token { format!(" with the token {}", listener.token()) } else { String::new() };
        complain(format!("listening at {}{token}", listener.address()));
        Ok(listener)
    }
}

/// The first Ctrl+C lets the last events and captures be written, and a second does not wait for that.
fn stop_on_signal() -> std::io::Result<Arc<AtomicBool>> {
    let stopped = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        flag::register_conditional_default(signal, Arc::clone(&stopped))?;
        flag::register(signal, Arc::clone(&stopped))?;
    }
    Ok(stopped)
}

impl Followed {
    fn new(game: Game, others: &[Self]) -> Self {
        let numbered = (2..).map(|number| format!("{} #{number}", game.name()));
        let mut labels = std::iter::once(game.name().to_owned()).chain(numbered);
        let label = labels.find(|label| others.iter().all(|other| other.label != *label)).unwrap_or_default();
        complain(format!("{label} has linked from {}", game.address()));
        Self { game, label, follower: Follower::default(), printed: 0, unwritten: Default::default() }
    }

    fn print(&mut self, capture: &Capture, as_json: bool, with_label: bool, out: &mut Output) -> Outcome {
        let first = std::mem::replace(&mut self.printed, capture.steps());
        if first == capture.steps() {
            return Ok(());
        }
        if first < capture.first_step() || capture.gaps().any(|step| step >= first) {
            complain(format!(
                "warning: {} ran on faster than it could be followed, so steps are missing",
                self.label
            ));
        }
        let Some(recording) = self.follower.follow(capture.clone(), u32::MAX) else { return Ok(()) };
        for event in recording.events_in(recording.stage().tick_of_step(first)..u32::MAX) {
            if as_json {
                print_json(event, recording, &self.label, out)?;
            } else if words::is_notable(event) {
                let label = if with_label { format!("{}: ", self.label) } else { String::new() };
                // A game's names must not be able to steer the terminal.
                let sentence = words::sentence(event, recording).replace(char::is_control, " ");
                writeln!(out, "{:7.2} s  {label}{sentence}", recording.stage().seconds(event.tick))?;
            }
        }
        Ok(())
    }
}

fn print_json(event: &Event, recording: &Recording, game: &str, out: &mut Output) -> std::io::Result<()> {
    let Some(line) = json::event(event, recording) else { return Ok(()) };
    writeln!(out, "{}", serde_json::to_string(&GameLine { line, game })?)
}
