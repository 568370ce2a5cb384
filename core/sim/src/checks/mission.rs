//! Checks on whether a mission can be done, and how easily.

use std::sync::Arc;

use super::{Failure, Reason};
use crate::{
    def::Expectation,
    host::Stage,
    mission::{Answer, Finder},
    run::{Progress, Stopped},
};

/// One route finder for all the checks of a run. It is made when the first one needs it.
pub(super) struct MissionJudge<'a> {
    stage: &'a Stage,
    progress: Progress,
    finder: Option<Finder>,
}

impl<'a> MissionJudge<'a> {
    pub fn new(stage: &'a Stage, progress: &Progress) -> Self {
        Self { stage, progress: progress.part(), finder: None }
    }

    pub fn failure(&mut self, expect: &Expectation) -> Option<Failure> {
        match self.reason(expect) {
            Ok(reason) => Some(Failure::new(reason?)),
            Err(why) => Some(Failure::new(Reason::NoMission(why.to_string()))),
        }
    }

    fn reason(&mut self, expect: &Expectation) -> Result<Option<Reason>, Stopped> {
        let finder = match &mut self.finder {
            Some(finder) => finder,
            none => none.insert(Finder::new(self.stage, &self.progress)?),
        };
        Ok(match (expect, finder.quickest(&self.progress)?) {
            (Expectation::Unbeatable | Expectation::NoQuickerThan { .. }, Answer::Unbeatable(_)) => None,
            (_, Answer::Unbeatable(none)) => Some(Reason::NoRoute(Arc::new(none))),
            (Expectation::Unbeatable, Answer::Beatable(route)) => Some(Reason::Route(route.seconds)),
            (Expectation::NoQuickerThan { seconds }, Answer::Beatable(route)) => {
                (route.seconds < *seconds).then_some(Reason::Route(route.seconds))
            }
            (Expectation::WindowAtLeast { seconds }, Answer::Beatable(_)) => {
                let window = finder.window(&self.progress)?;
                window.filter(|it| it.pinch.is_some() && it.seconds < *seconds).map(Reason::Narrow)
            }
            (_, Answer::Beatable(_)) => None,
        })
    }
}
