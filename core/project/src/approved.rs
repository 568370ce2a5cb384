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

/// The moves of one scenario's runs that first leave what was approved in the same way.
///
/// A run is deterministic, so its first move is the best clue to all that follow.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MoveGroup<'a> {
    /// The earliest move of the first of those runs.
    pub first: &'a Moved,
    /// All of them, the first too: by layer, then the earliest first.
    pub moves: Vec<&'a Moved>,
}

impl<'a> MoveGroup<'a> {
    /// `moved` is in the order that [`moved`] gives.
    pub(crate) fn all(moved: &'a [Moved]) -> Vec<Self> {
        let cause = |moved: &'a Moved| {
            let Change { guard, milestone, repeat, before, after, .. } = &moved.change;
            (guard, milestone, repeat, before.is_some(), after.is_some(), before < after)
        };
        let mut groups = Vec::<Self>::new();
        for run in moved.chunk_by(|one, other| one.layer == other.layer) {
            match groups.iter_mut().find(|group| cause(group.first) == cause(&run[0])) {
                Some(group) => group.moves.extend(run),
                None => groups.push(Self { first: &run[0], moves: run.iter().collect() }),
            }
        }
        groups
    }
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
