//! A scenario's approved outcomes, which are kept in a file beside it.

use std::collections::BTreeMap;

use lookout_schema::{Described, FIRST_FORMAT, Name};
use lookout_sim::{Change, Milestone, Outcome, Outcomes};

use crate::{
    Document, FileId, Kind,
    edit::text_of,
    outcomes_file::{ApprovedOutcome, ApprovedRun, OutcomesDef},
};

/// Outcomes by the layer that was on.
pub(crate) type Runs = BTreeMap<Option<Name>, Outcomes>;

/// An outcome that is no longer as it was approved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// The layer that was on.
    pub layer: Option<Name>,
    pub change: Change,
}

impl ApprovedOutcome {
    fn of(outcome: &Outcome) -> Option<Self> {
        let (time, guard) = (((outcome.seconds * 1000.0).round() / 1000.0) as f32, outcome.guard.clone());
        match outcome.milestone.clone() {
            Milestone::State(to) => Some(Self::State { time, guard, to }),
            Milestone::Awareness(of, to) => Some(Self::Aware { time, guard, of, to }),
            _ => None,
        }
    }

    fn outcome(self) -> Outcome {
        let (time, guard, milestone) = match self {
            Self::State { time, guard, to } => (time, guard, Milestone::State(to)),
            Self::Aware { time, guard, of, to } => (time, guard, Milestone::Awareness(of, to)),
        };
        Outcome { guard, milestone, seconds: time.into() }
    }
}

/// What differs in the layers that both have, by more than `tolerance` seconds.
pub(crate) fn moved(approved: &Runs, now: &Runs, tolerance: f32) -> Vec<Moved> {
    /// The file keeps milliseconds, so less than one is no move.
    const ROUNDING_SECONDS: f64 = 0.001;
    let changes = approved.iter().filter_map(|(layer, before)| {
        let changes = before.changes(now.get(layer)?, f64::from(tolerance) + ROUNDING_SECONDS);
        Some(changes.into_iter().map(|change| Moved { layer: layer.clone(), change }))
    });
    changes.flatten().collect()
}

/// Takes one change into `approved`.
///
/// Repeats are matched by their number, so accepting a third that is new brings the second with it,
/// and accepting that a second has gone drops the third.
pub(crate) fn accept(approved: &mut Outcomes, now: &Outcomes, change: &Change) {
    let is_same = |it: &Outcome| (&it.guard, &it.milestone) == (&change.guard, &change.milestone);
    let list = &mut approved.0;
    let places: Vec<_> = (0..list.len()).filter(|&index| is_same(&list[index])).collect();
    match (places.get(change.repeat), change.after) {
        (Some(&index), Some(seconds)) => list[index].seconds = seconds,
        (_, None) => places.iter().skip(change.repeat).rev().for_each(|&index| drop(list.remove(index))),
        (None, Some(_)) => {
            for new in now.0.iter().filter(|it| is_same(it)).take(change.repeat + 1).skip(places.len()) {
                let before = list.iter().rposition(|old| is_same(old) || old.seconds <= new.seconds);
                list.insert(before.map_or(0, |index| index + 1), new.clone());
            }
        }
    }
}

impl FileId {
    /// Where this scenario's outcomes are first written. [`Document::outcomes_of`] finds those that it has.
    #[must_use]
    pub fn outcomes(&self) -> Self {
        Self { kind: Kind::Outcomes, ..self.clone() }.sibling(self.name())
    }
}

impl OutcomesDef {
    pub(crate) fn into_runs(self) -> Runs {
        let outcomes = |list: Vec<_>| Outcomes(list.into_iter().map(ApprovedOutcome::outcome).collect());
        self.runs.into_iter().map(|run| (run.layer, outcomes(run.outcomes))).collect()
    }
}

impl Document {
    /// Writes a scenario's approved outcomes afresh, unless they already say this.
    pub(crate) fn with_outcomes(&self, scenario: &FileId, runs: &Runs) -> Self {
        let run = |(layer, outcomes): (&Option<Name>, &Outcomes)| ApprovedRun {
            layer: layer.clone(),
            outcomes: outcomes.0.iter().filter_map(ApprovedOutcome::of).collect(),
        };
        let (id, def) = (
            self.outcomes_of(scenario),
            OutcomesDef { format: FIRST_FORMAT, runs: runs.iter().map(run).collect() },
        );
        let old = self.examine(&id);
        match old.value.and(old.sheet) {
            Some(sheet) if sheet.values == def.to_node() => self.clone(),
            _ => self.with_text(&id, text_of(Kind::Outcomes, &def)),
        }
    }
}
