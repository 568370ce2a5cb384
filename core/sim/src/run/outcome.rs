//! What came of a run, and how two runs differ.

use std::collections::BTreeMap;

use lookout_runtime::Awareness;
use lookout_schema::Name;

use super::{Cursor, Flicker, Recording};
use crate::host::{EventKind, GuardEvent, Simulation};

/// A change of awareness or of state.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Milestone {
    /// Its awareness of a target, or of a place if there is none, became this.
    Awareness(Option<Name>, Awareness),
    /// It entered the state with this label.
    State(Name),
}

impl Milestone {
    #[deny(clippy::wildcard_enum_match_arm)]
    fn of(event: &GuardEvent, about: Option<&Name>) -> Option<Self> {
        match event {
            GuardEvent::Awareness { to, .. } => Some(Self::Awareness(about.cloned(), *to)),
            GuardEvent::State { to, .. } => Some(Self::State(to.clone())),
            GuardEvent::Meter { .. }
            | GuardEvent::Highest { .. }
            | GuardEvent::Target { .. }
            | GuardEvent::Cue { .. }
            | GuardEvent::Heard { .. }
            | GuardEvent::Danger { .. }
            | GuardEvent::RelaySent { .. }
            | GuardEvent::RelayReceived { .. }
            | GuardEvent::Search { .. }
            | GuardEvent::Using { .. }
            | GuardEvent::Used { .. }
            | GuardEvent::Task { .. }
            | GuardEvent::SearchEnd => None,
            _ => None,
        }
    }
}

/// One milestone of one guard.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// Whose.
    pub guard: Name,
    /// What.
    pub milestone: Milestone,
    /// When.
    pub seconds: f64,
}

/// A run in short: every milestone, in order of time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcomes(pub Vec<Outcome>);

/// A milestone that moved, went or came between two runs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// Whose.
    pub guard: Name,
    /// What.
    pub milestone: Milestone,
    /// How many times the guard had reached the same milestone before.
    pub repeat: usize,
    /// When it was, in the first run.
    pub before: Option<f64>,
    /// When it is, in the second.
    pub after: Option<f64>,
}

impl Change {
    /// The earlier of its two times.
    pub fn seconds(&self) -> f64 {
        self.before.into_iter().chain(self.after).fold(f64::INFINITY, f64::min)
    }
}

impl Outcomes {
    /// Those recorded so far. Of a flicker, only the first lap counts.
    pub fn of(recording: &Recording) -> Self {
        let outcomes = recording.events().iter().filter_map(|event| {
            let EventKind::Guard(change) = &event.kind else { return None };
            let milestone = Milestone::of(change, event.about.as_ref())?;
            Some(Outcome {
                guard: event.who.clone(),
                milestone,
                seconds: recording.stage().seconds(event.tick),
            })
        });
        let mut outcomes = Self(outcomes.collect());
        outcomes.drop_repeats(&Flicker::all(recording));
        outcomes
    }

    /// Takes out whatever came again and again while a guard flickered. That is one problem, and named as such.
    pub fn drop_repeats(&mut self, flickers: &[Flicker]) {
        /// Approved outcomes keep their times to the millisecond.
        const ROUNDING: f64 = 0.0009;
        const LEAST_REPEATS: usize = 3;
        for flicker in flickers {
            let spell = flicker.first_lap + ROUNDING..flicker.seconds.end + ROUNDING;
            let is_during =
                |outcome: &Outcome| spell.contains(&outcome.seconds) && outcome.guard == flicker.guard;
            let mut counts = BTreeMap::<Milestone, usize>::new();
            for outcome in self.0.iter().filter(|outcome| is_during(outcome)) {
                *counts.entry(outcome.milestone.clone()).or_default() += 1;
            }
            self.0.retain(|outcome| !is_during(outcome) || counts[&outcome.milestone] < LEAST_REPEATS);
        }
    }

    /// What differs in `after` by more than `tolerance` seconds, the earliest first.
    /// A guard's first spotting of a target is matched with its first, its second with its second, and so on.
    pub fn changes(&self, after: &Self, tolerance: f64) -> Vec<Change> {
        let mut times = BTreeMap::<_, [Vec<f64>; 2]>::new();
        for (side, outcomes) in [self, after].into_iter().enumerate() {
            for Outcome { guard, milestone, seconds } in &outcomes.0 {
                times.entry((guard, milestone)).or_default()[side].push(*seconds);
            }
        }
        let mut changes = Vec::new();
        for ((guard, milestone), [old, new]) in times {
            for repeat in 0..old.len().max(new.len()) {
                let (before, after) = (old.get(repeat).copied(), new.get(repeat).copied());
                if before.zip(after).is_none_or(|(before, after)| (after - before).abs() > tolerance) {
                    changes.push(Change {
                        guard: guard.clone(),
                        milestone: milestone.clone(),
                        repeat,
                        before,
                        after,
                    });
                }
            }
        }
        changes.sort_by(|a, b| a.seconds().total_cmp(&b.seconds()));
        changes
    }
}

/// When the guards of two runs first differ in place, facing, state or memory, in seconds.
///
/// Whole seconds and milestones are compared first, and then each tick that leads up to the earliest
/// that differs. So a flicker of a meter that is over by the next whole second does not count.
pub fn first_difference(before: &Recording, after: &Recording) -> Option<f64> {
    let end = before.latest().seconds().min(after.latest().seconds());
    let (mut old, mut new) = (Cursor::default(), Cursor::default());
    let mut differs = |seconds: &f64| {
        let old = old.seek(before, before.stage().tick_at(*seconds));
        !same_guards(old, new.seek(after, after.stage().tick_at(*seconds)))
    };
    let changes = Outcomes::of(before).changes(&Outcomes::of(after), 0.0);
    let milestone = changes.first().map(Change::seconds).filter(|seconds| *seconds <= end);
    let limit = milestone.unwrap_or(end);
    let by = (0..=limit as u32).map(f64::from).chain([limit]).find(&mut differs).or(milestone)?;
    let stage = after.stage();
    let lead_up = stage.tick_at((by.ceil() - 1.0).max(0.0))..stage.tick_at(by);
    Some(lead_up.map(|tick| stage.seconds(tick)).find(differs).unwrap_or(by))
}

fn same_guards(one: &Simulation, other: &Simulation) -> bool {
    let outward = |moment: &Simulation| {
        let guards = moment.guards().iter().filter_map(|guard| {
            let mind = moment.world().guard(guard.id())?;
            let memories: Vec<_> =
                mind.memories().map(|it| (it.awareness, it.meter, it.last_known)).collect();
            Some((
                guard.name().clone(),
                (guard.position(), guard.facing(), mind.state_key().clone(), memories),
            ))
        });
        guards.collect::<BTreeMap<_, _>>()
    };
    outward(one) == outward(other)
}
