//! The explanation of the selected guard at the playhead, which the Why pane and the preview share.

use std::sync::Arc;

use lookout_schema::Name;
use lookout_sim::{Event, Recording, Simulation};

use super::Session;
use crate::text::explain::{Explainer, Explanation};

#[derive(Default)]
pub struct Asking {
    /// Whether the preview shows the level as the guard believes it to be.
    pub belief: bool,
    /// Whether the Why pane has been drawn in this frame, and whether it was in the last.
    pub open: bool,
    pub(super) was_open: bool,
    latest: Option<(Question, Arc<Explanation>)>,
    explainer: Explainer,
}

struct Question {
    moment: Arc<Simulation>,
    guard: Name,
    target: Option<Name>,
}

impl Session {
    /// Worked out once for each moment, guard and target.
    pub(crate) fn explanation(&mut self) -> Option<Arc<Explanation>> {
        let (recording, moment) = self.recording().zip(self.moment())?;
        let selected = self.guard.as_ref().and_then(|guard| moment.guard(guard));
        let guard = selected.or(moment.guards().first())?.name().clone();
        let target = self.target.clone().filter(|target| recording.latest().target(target).is_some());
        let Asking { latest, explainer, .. } = &mut self.asking;
        latest.take_if(|(asked, _)| {
            !Arc::ptr_eq(&asked.moment, &moment) || (&asked.guard, &asked.target) != (&guard, &target)
        });
        let (_, explanation) = latest.get_or_insert_with(|| {
            let explanation = explainer.explain(&recording, &moment, &guard, target.as_ref());
            (Question { moment, guard, target }, Arc::new(explanation))
        });
        Some(Arc::clone(explanation))
    }

    pub(super) fn keep_explanation_fresh(&mut self) {
        if !(self.asking.was_open || self.capture.is_some()) || self.explanation().is_none() {
            self.asking.latest = None;
        }
    }

    /// The explanation that the preview draws: while the Why pane shows, and always for a capture.
    pub(crate) fn explained(&self) -> Option<&Explanation> {
        self.asking.latest.as_ref().map(|(_, explanation)| &**explanation)
    }

    /// The guard whose belief the preview shows in place of the truth.
    pub(crate) fn believer(&self) -> Option<&Name> {
        self.explained().filter(|_| self.asking.belief && self.asking.was_open).map(|it| &it.guard)
    }

    /// Goes to an event, and selects the guard and the target that it concerns.
    pub(crate) fn go_to_event(&mut self, event: &Event, recording: &Recording) {
        self.playback.go_to(event.tick, recording);
        if self.guard.as_ref() != Some(&event.who) && recording.latest().guard(&event.who).is_some() {
            self.select_guard(&event.who);
        }
        if event.awareness().is_some() && event.about.is_some() {
            self.target = event.about.clone();
        }
    }
}
