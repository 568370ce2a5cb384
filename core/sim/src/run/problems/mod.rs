//! Problems that show only once a level is built and a scenario has run. All of them are warnings.

mod flicker;
mod mission;
mod routes;
mod scripts;

use std::sync::Arc;

pub use flicker::Flicker;
use flicker::FlickerFinder;
use lookout_schema::Problem;
pub(crate) use mission::unreachable_goals;

use super::{Progress, Recording, Stopped};
use crate::host::{Event, Simulation, Stage};

/// What went wrong in one run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunProblems {
    /// Those whose place is in the scenario's file.
    pub in_scenario: Vec<Problem>,
    /// In order of time. Their cause is in a preset.
    pub flickers: Vec<Flicker>,
}

impl RunProblems {
    /// Those of a run as far as it is recorded.
    pub fn of(recording: &Recording) -> Self {
        let mut finder = Finder::new(recording.stage());
        recording.events().iter().for_each(|event| finder.note(event));
        finder.finish(recording.latest())
    }

    /// Runs a stage just for its problems, and keeps no recording.
    pub fn find(stage: &Arc<Stage>, progress: &Progress) -> Result<Self, Stopped> {
        let (mut finder, mut run) = (Finder::new(stage), Simulation::new(Arc::clone(stage)));
        while !run.finished() {
            progress.check()?;
            run.step().iter().for_each(|event| finder.note(event));
        }
        Ok(finder.finish(&run))
    }
}

struct Finder<'a> {
    stage: &'a Stage,
    flickers: FlickerFinder<'a>,
    blocked: Vec<Problem>,
}

impl<'a> Finder<'a> {
    fn new(stage: &'a Stage) -> Self {
        Self { stage, flickers: FlickerFinder::new(stage), blocked: Vec::new() }
    }

    fn note(&mut self, event: &Event) {
        self.flickers.note(event);
        self.blocked.extend(scripts::blocked_move(self.stage, event));
    }

    fn finish(self, end: &Simulation) -> RunProblems {
        let in_scenario = [
            routes::broken_patrols(self.stage),
            unreachable_goals(self.stage),
            self.blocked,
            scripts::blocked_moves_to_come(end),
            scripts::out_of_reach(end),
        ];
        RunProblems { in_scenario: in_scenario.concat(), flickers: self.flickers.finish() }
    }
}
