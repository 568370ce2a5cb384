//! Breakpoints are judged in the game, so that it stops on the very step that hit one.

use lookout_schema::Name;
use serde::{Deserialize, Serialize};

use crate::{Event, EventKind, GuardId, World};

/// A change of state at which a game is asked to pause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Breakpoint {
    preset: Name,
    part: Part,
    guard: Option<GuardId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Part {
    State(Name),
    Transition(Name),
}

impl Breakpoint {
    /// When a guard with this preset enters the state with this key, or enters that group from outside.
    pub fn state(preset: impl Into<Name>, key: impl Into<Name>) -> Self {
        Self { preset: preset.into(), part: Part::State(key.into()), guard: None }
    }

    /// When a guard with this preset takes the transition with this key.
    pub fn transition(preset: impl Into<Name>, key: impl Into<Name>) -> Self {
        Self { preset: preset.into(), part: Part::Transition(key.into()), guard: None }
    }

    /// The same, for one guard alone.
    #[must_use]
    pub fn only(self, guard: GuardId) -> Self {
        Self { guard: Some(guard), ..self }
    }

    pub(super) fn is_hit_by(&self, event: &Event, world: &World) -> bool {
        let (EventKind::State { transition, .. }, Some(keys)) = (&event.kind, &event.state_keys) else {
            return false;
        };
        let Some(preset) = world.guard(event.guard).and_then(|guard| guard.preset()) else { return false };
        if *preset.name() != self.preset || self.guard.is_some_and(|guard| guard != event.guard) {
            return false;
        }
        let machine = &preset.def().machine;
        match &self.part {
            Part::State(key) => {
                keys.to == *key || machine.is_within(&keys.to, key) && !machine.is_within(&keys.from, key)
            }
            Part::Transition(key) => transition.as_ref() == Some(key),
        }
    }
}
