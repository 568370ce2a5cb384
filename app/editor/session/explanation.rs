//! The explanation of the selected guard at the playhead, which the Why pane and the preview share.

use std::sync::Arc;

use lookout_schema::Name;
use lookout_sim::Simulation;

use super::Session;
use crate::text::explain::{Explainer, Explanation};

#[derive(Default)]
pub struct Explanations {
    /// Whether the preview shows the level as the guard believes it to be.
    pub belief: bool,
    latest: Option<(Question, Explanation)>,
    explainer: Explainer,
}

impl Explanations {
    /// Lets go of the run, which may be a large capture.
    pub(super) fn forget(&mut self) {
        *self = Self { belief: self.belief, ..Self::default() };
    }
}

struct Question {
    moment: Arc<Simulation>,
    guard: Name,
    target: Option<Name>,
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.moment, &other.moment) && self.guard == other.guard && self.target == other.target
    }
}

impl Session {
    /// Has the selected guard explained from the next frame on, for as long as this is called in every frame.
    pub(crate) fn ask_for_explanation(&self) {
        self.requests.ask_for_explanation();
    }

    /// There is one while a pane asks for it, and always for a game.
    pub(crate) fn explained(&self) -> Option<&Explanation> {
        self.explanations.latest.as_ref().map(|(_, explanation)| explanation)
    }

    /// The guard whose belief the preview shows in place of the truth.
    pub(crate) fn believer(&self) -> Option<&Name> {
        let shown = self.explanations.belief && self.requests.wants_explanation();
        if shown { Some(&self.explained()?.guard) } else { None }
    }

    /// Works it out once for each moment, guard and target.
    pub(super) fn refresh_explanation(&mut self) {
        let wanted = self.requests.wants_explanation() || self.shows_a_game();
        let (true, Some(recording), Some(question)) = (wanted, self.recording(), self.question()) else {
            self.explanations.latest = None;
            return;
        };
        let Explanations { latest, explainer, .. } = &mut self.explanations;
        if latest.as_ref().is_none_or(|(asked, _)| *asked != question) {
            let Question { moment, guard, target } = &question;
            let explanation = explainer.explain(&recording, moment, guard, target.as_ref());
            *latest = Some((question, explanation));
        }
    }

    fn question(&self) -> Option<Question> {
        let (recording, moment) = self.recording().zip(self.moment())?;
        let selected = self.guard().and_then(|guard| moment.guard(guard));
        let guard = selected.or(moment.guards().first())?.name().clone();
        let target = self.target().filter(|target| recording.latest().target(target).is_some()).cloned();
        Some(Question { moment, guard, target })
    }
}
