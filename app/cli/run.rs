use std::{io::Write, path::PathBuf};

use lookout_schema::Name;
use lookout_sim::{Recording, RunProblems, Simulation};

use super::{Outcome, Output, json, open, warn};
use crate::text::words;

/// Run a scenario, and print what happened
#[derive(clap::Args)]
pub(super) struct Run {
    /// A scenario's file, or its name in this project or the stock one
    scenario: PathBuf,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Also print every actor at every tick
    #[arg(long)]
    trace: bool,
    /// Put a layer, such as `hard`, over every guard. Repeat it to stack layers
    #[arg(long, value_name = "NAME")]
    layer: Vec<Name>,
}

impl Run {
    pub fn run(self, out: &mut Output) -> Outcome {
        let (project, scenario, stage) = open::staged(&self.scenario, &self.layer)?;
        let mut recording = Recording::start_lean(stage);
        let mut printed = 0;
        loop {
            let finished = recording.extend(1);
            for event in &recording.events()[printed..] {
                if self.json {
                    json::event(event, &recording).map_or(Ok(()), |line| writeln!(out, "{line}"))?;
                } else if words::is_notable(event) {
                    let seconds = recording.stage().seconds(event.tick);
                    writeln!(out, "{seconds:7.2} s  {} {}", event.who, words::event(event, &recording))?;
                }
            }
            printed = recording.events().len();
            if self.trace {
                self.print_actors(recording.latest(), out)?;
            }
            if finished || out.is_closed() {
                break;
            }
        }
        warn(&project.document().run_warnings(&scenario, &RunProblems::of(&recording)));
        if !self.json {
            let end = recording.latest();
            let states = end.world().guards().map(|guard| format!(", {} in {}", guard.name(), guard.state()));
            writeln!(out, "{:7.2} s  the end{}", end.seconds(), states.collect::<String>())?;
        }
        Ok(())
    }

    fn print_actors(&self, moment: &Simulation, out: &mut impl Write) -> std::io::Result<()> {
        if self.json {
            return json::actors(moment).try_for_each(|line| writeln!(out, "{line}"));
        }
        let guards = moment.guards().iter().filter_map(|guard| {
            let mind = moment.world().guard(guard.id())?;
            Some((guard.position(), format!("{}, in {}", mind.debug_line(), mind.state())))
        });
        let targets = moment.targets().iter().filter(|target| target.is_present());
        for (at, text) in guards.chain(targets.map(|target| (target.position(), target.name().to_string()))) {
            writeln!(out, "{:7.2} s  ({:.2}, {:.2}) {text}", moment.seconds(), at.x, at.y)?;
        }
        Ok(())
    }
}
