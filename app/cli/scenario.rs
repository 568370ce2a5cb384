use std::{io::Write, path::PathBuf};

use lookout_project::{Kind, Project};
use lookout_sim::{
    Recording,
    analysis::Progress,
    playtest::{Reenactment, Spotted, Stretch},
};
use serde_json::json;

use super::{Failure, Outcome, complain};
use crate::{
    capture, stock,
    text::{playtest, words},
};

/// Make a scenario of a game's capture: its level, its guards and the player's real route
#[derive(clap::Args)]
pub(super) struct Scenario {
    /// A capture from a game
    capture: PathBuf,
    /// The scenario's name [default: the capture's]
    #[arg(long)]
    name: Option<String>,
    /// The project or the folder to write it in
    #[arg(long, value_name = "DIR", default_value = ".")]
    to: PathBuf,
    /// Take the last spotting up to this moment [default: the end]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, conflicts_with_all = ["from", "until"])]
    at: Option<f64>,
    /// Begin at this moment, in place of one that leads to a spotting
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    from: Option<f64>,
    /// End at this moment
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    until: Option<f64>,
    /// Give it a check that the spotting keeps happening, or that there is none
    #[arg(long)]
    check: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Scenario {
    pub fn run(self, out: &mut impl Write) -> Outcome {
        let recording = capture::open(&self.capture)?;
        if let Some(warning) = capture::warning(&recording) {
            complain(format!("lookout: {warning}"));
        }
        if !self.to.is_dir() {
            return Err(Failure::usage(format!("there is no folder {}", self.to.display())));
        }
        let mut project = Project::open(&self.to, stock())?;
        let mut made = Reenactment::of(&recording, &self.stretch(&recording)?, &Progress::default())?;
        made.def.checks.extend(self.check.then_some(made.check()));
        let stem = self.capture.file_stem().unwrap_or_default().to_string_lossy();
        let name = self.name.clone().unwrap_or_else(|| project.document().free_name(Kind::Scenario, &stem));
        let adopted = project.document().with_reenactment(&name, &made).map_err(Failure::usage)?;
        let file = adopted.document.shown(&adopted.scenario);
        project.apply("Make a scenario", adopted.document);
        project.save()?;

        let notes = playtest::notes(&made, &adopted.brought);
        if self.json {
            let spotted = |spotted: &Option<Spotted>| {
                spotted.as_ref().map(|it| json!({"t": it.seconds, "who": it.guard, "target": it.target}))
            };
            let (game, run) = (spotted(&made.in_game), spotted(&made.in_run));
            let line = json!({"scenario": name, "from": made.from, "game": game, "run": run, "notes": notes});
            writeln!(out, "{line}")?;
        } else {
            writeln!(out, "Wrote {file}\n{}\n{}", playtest::contents(&made), playtest::comparison(&made))?;
            notes.iter().try_for_each(|note| writeln!(out, "{note}"))?;
        }
        if playtest::is_true_to_the_game(&made) { Ok(()) } else { Err(Failure::Check) }
    }

    fn stretch(&self, recording: &Recording) -> Result<Stretch, Failure> {
        let end = recording.latest().seconds();
        let tick = |flag: &str, given: Option<f64>, usual: u32| match given {
            None => Ok(usual),
            // The end is printed to two decimals, and that number must be accepted.
            Some(seconds) if (0.0..=end + 0.005).contains(&seconds) => Ok(recording.stage().tick_at(seconds)),
            Some(seconds) => Err(Failure::usage(format!(
                "`--{flag} {seconds}` is outside the capture, which lasts from 0 to {} s",
                words::number(end as f32)
            ))),
        };
        if self.from.is_none() && self.until.is_none() {
            return Ok(Stretch::Around(tick("at", self.at, recording.ticks())?));
        }
        let (from, until) = (tick("from", self.from, 0)?, tick("until", self.until, recording.ticks())?);
        if from < until {
            Ok(Stretch::Ticks(from..=until))
        } else {
            Err(Failure::usage("`--from` must come before `--until`"))
        }
    }
}
