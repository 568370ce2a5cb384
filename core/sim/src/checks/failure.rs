//! Where and why a check does not hold.

use std::sync::Arc;

use glam::Vec2;
use lookout_schema::Name;

use crate::{
    host::Event,
    mission::{NoRoute, Window},
};

/// The moment at which a run goes against a check.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Failure {
    /// What is wrong.
    pub reason: Reason,
    /// When. A check that cannot be judged at all has no time.
    pub seconds: Option<f64>,
    /// The guard at fault, if it is one guard.
    pub guard: Option<Name>,
    /// The event behind it, which carries the cause.
    pub event: Option<Event>,
}

/// The kinds of [`Failure`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// The check names something that is not there.
    Missing {
        /// `guard`, `target`, `state` or `layer`.
        kind: &'static str,
        /// As the check spells it.
        name: Name,
        /// What it could have named.
        known: Vec<Name>,
    },
    /// There is not one `guard`, `target` or `layer` to hold it for.
    NoneAtAll(&'static str),
    /// The run is over before its first tick.
    NoTime,
    /// Its earliest time is after its latest.
    Backwards,
    /// The target did not get to the end of this step of its script, so the rest went untested.
    Unfinished {
        /// Whose script.
        target: Name,
        /// Counted from 0.
        step: usize,
        /// Whether there was no way there, rather than no time.
        blocked: bool,
    },
    /// What must never happen did.
    Happened,
    /// It happened before its time.
    TooSoon,
    /// It happened after its time.
    TooLate,
    /// It did not happen.
    Never,
    /// The guard was in this state from the start.
    StartsIn(Name),
    /// Nobody was alerted, so nobody had to calm down.
    NobodyAlerted,
    /// The guard was not calm.
    StillAlert {
        /// The state that it was in.
        state: Name,
        /// When it did calm down for good, if it did.
        until: Option<f64>,
    },
    /// The guard was one too many, of this many in all.
    TooMany(usize),
    /// The guard had this place in view.
    Seen(Vec2),
    /// Nobody can stand anywhere in the area.
    NoFloor,
    /// No guard can sense whoever is tried in the area, wherever it stands.
    Ignored,
    /// The guard's variable had this value.
    Value(f32),
    /// The run is over before its time.
    AfterTheEnd,
    /// The mission cannot be searched, for this reason.
    NoMission(String),
    /// The mission has no route.
    NoRoute(Arc<NoRoute>),
    /// The mission has a route that takes so many seconds.
    Route(f32),
    /// The mission's timing window is only this wide.
    Narrow(Window),
    /// It held in too many of its runs, or too few.
    Share {
        /// In how many it held.
        held: usize,
        /// Out of how many.
        runs: usize,
    },
}

impl Failure {
    /// Whether the check was tried and did not hold, as against one that could not be tried.
    pub fn was_judged(&self) -> bool {
        self.seconds.is_some()
            || matches!(self.reason, Reason::NoRoute(_) | Reason::Route(_) | Reason::Narrow(_))
    }

    pub(super) fn new(reason: Reason) -> Self {
        Self { reason, seconds: None, guard: None, event: None }
    }

    pub(super) fn missing<'a>(
        kind: &'static str,
        name: &Name,
        known: impl Iterator<Item = &'a Name>,
    ) -> Self {
        Self::new(Reason::Missing { kind, name: name.clone(), known: known.cloned().collect() })
    }

    pub(super) fn at(self, seconds: f64, guard: Option<&Name>) -> Self {
        Self { seconds: Some(seconds), guard: guard.cloned(), ..self }
    }
}
