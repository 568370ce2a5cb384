use std::{io::Write, path::PathBuf};

use lookout_project::normalised;
use lookout_schema::{Name, did_you_mean};
use lookout_sim::{Cursor, Event, Recording};

use super::{Failure, Outcome, complain, open};
use crate::{
    capture,
    text::{
        explain::{Explainer, Explanation, Setting},
        words,
    },
};

/// Say why a guard is in its state, and why it does or does not notice a target
#[derive(clap::Args)]
pub(super) struct Explain {
    /// A scenario's file or name, or a capture from a game
    scenario: PathBuf,
    /// The guard's name
    #[arg(long, value_name = "NAME")]
    guard: Name,
    /// The target's name [default: the one that the guard is most aware of, or else the first]
    #[arg(long, value_name = "NAME")]
    target: Option<Name>,
    /// The moment [default: when the guard first detects the target, or else the end]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    at: Option<f64>,
    /// Put a layer, such as `hard`, over every guard. Repeat it to stack layers
    #[arg(long, value_name = "NAME")]
    layer: Vec<Name>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Explain {
    pub fn run(mut self, out: &mut impl Write) -> Outcome {
        let recording = self.record()?;
        let end = recording.latest();
        self.guard = known("guard", &self.guard, end.guards().iter().map(|guard| guard.name()))?;
        if let Some(target) = &mut self.target {
            *target = known("target", target, end.targets().iter().map(|target| target.name()))?;
        }
        let mut cursor = Cursor::default();
        let moment = cursor.seek(&recording, self.tick(&recording)?);
        let explanation = Explainer::default().explain(&recording, moment, &self.guard, self.target.as_ref());
        if self.json {
            serde_json::to_writer(&mut *out, &explanation).map_err(std::io::Error::from)?;
            return Ok(writeln!(out)?);
        }
        Ok(print(&explanation, out)?)
    }

    fn record(&self) -> Result<Recording, Failure> {
        if capture::is_capture(&self.scenario) {
            if !self.layer.is_empty() {
                return Err(Failure::usage("a capture replays what the game did, so it takes no `--layer`"));
            }
            let recording = capture::open(&self.scenario)?;
            if let Some(warning) = capture::warning(&recording) {
                complain(format!("lookout: {warning}"));
            }
            return Ok(recording);
        }
        Ok(Recording::complete(open::staged(&self.scenario, &self.layer)?.2))
    }

    fn tick(&self, recording: &Recording) -> Result<u32, Failure> {
        let end = recording.latest().seconds();
        let detects = |event: &Event| {
            event.awareness() == Some(lookout_runtime::Awareness::Detected)
                && (self.target.is_none() || event.about == self.target)
        };
        match self.at {
            // The end is printed to two decimals, and that number must be accepted.
            Some(at) if (0.0..=end + 0.005).contains(&at) => Ok(recording.stage().tick_at(at)),
            Some(at) => Err(Failure::usage(format!(
                "`--at {at}` is outside the run, which lasts from 0 to {} s",
                words::number(end as f32)
            ))),
            None => {
                let first = recording.events().iter().find(|event| event.who == self.guard && detects(event));
                Ok(first.map_or(recording.ticks(), |event| event.tick))
            }
        }
    }
}

/// The name as the run has it, which may be in another Unicode form.
fn known<'a>(
    kind: &str,
    name: &Name,
    names: impl Iterator<Item = &'a Name> + Clone,
) -> Result<Name, Failure> {
    if let Some(known) = names.clone().find(|known| normalised(known) == normalised(name)) {
        return Ok(known.clone());
    }
    let hint = did_you_mean(name, names.map(Name::as_str));
    Err(Failure::usage(format!("there is no {kind} `{name}`{hint}")))
}

fn print(explanation: &Explanation, out: &mut impl Write) -> std::io::Result<()> {
    let cite = |setting: &Option<Setting>| {
        setting.as_ref().map(|it| format!("  [{}: {}]", it.preset, it.path)).unwrap_or_default()
    };
    writeln!(out, "{} at {:.2} s", explanation.guard, explanation.seconds)?;
    for chain in &explanation.why {
        writeln!(out, "\n{}", chain.summary)?;
        for link in &chain.links {
            writeln!(out, "{:8.2} s  {}{}", link.seconds, link.text, cite(&link.setting))?;
        }
    }
    explanation.belief.iter().try_for_each(|belief| writeln!(out, "\n{belief}"))?;
    for verdict in explanation
        .senses
        .iter()
        .chain(&explanation.relays)
        .chain(&explanation.draw)
        .chain(&explanation.errand)
    {
        let about = verdict.about.as_ref().map(|about| format!(" ({about})")).unwrap_or_default();
        let answer = if verdict.sensed { "yes" } else { "no" };
        writeln!(out, "\n{}{about}: {answer}", verdict.sense)?;
        for gate in &verdict.gates {
            let margin = gate.margin.as_ref().map(|margin| format!(": {margin}")).unwrap_or_default();
            let mark = if gate.open { "+" } else { "x" };
            writeln!(out, "  {mark} {}{margin}{}", gate.text, cite(&gate.setting))?;
        }
    }
    Ok(())
}
