//! Proves facts about conditions without running them. What cannot be proved counts as false, so no warning is wrong.

use std::cell::Cell;

use crate::{
    Awareness, Preset,
    def::{Amount, Condition},
};

/// How to take a parameter that a condition uses as a switch.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Switches {
    AsSet,
    /// A variant or a layer turns part of a machine off on purpose, and another may turn it on.
    Either,
}

/// The value of a condition that is the same in every situation.
pub(super) fn constant(preset: &Preset, condition: &Condition, switches: Switches) -> Option<bool> {
    let combine = |inner: &[Condition], decisive: bool| {
        let values: Vec<_> = inner.iter().map(|condition| constant(preset, condition, switches)).collect();
        if values.contains(&Some(decisive)) {
            Some(decisive)
        } else {
            (!values.contains(&None)).then_some(!decisive)
        }
    };
    match condition {
        Condition::Always | Condition::AtLeast(Awareness::Unknown) => Some(true),
        Condition::All(inner) => combine(inner, false),
        Condition::Any(inner) => combine(inner, true),
        Condition::Not(inner) => constant(preset, inner, switches).map(|value| !value),
        Condition::Parameter(name) => (switches == Switches::AsSet).then(|| preset.parameter(name) != 0.0),
        Condition::InState { seconds: amount, .. } | Condition::Meter(amount) => {
            (preset.amount(amount) <= 0.0).then_some(true)
        }
        _ => None,
    }
}

/// Whether `wide` holds whenever `narrow` does.
pub(super) fn implies(preset: &Preset, narrow: &Condition, wide: &Condition) -> bool {
    Proof { preset, steps_left: Cell::new(MOST_STEPS) }.implies(narrow, wide)
}

/// Deeply nested conditions have very many ways to be compared, so a proof gives up after this.
const MOST_STEPS: u32 = 2000;

struct Proof<'a> {
    preset: &'a Preset,
    steps_left: Cell<u32>,
}

impl Proof<'_> {
    fn implies(&self, narrow: &Condition, wide: &Condition) -> bool {
        use Condition as C;
        let Some(left) = self.steps_left.get().checked_sub(1) else { return false };
        self.steps_left.set(left);
        let preset = self.preset;
        let at_least = |more: &Amount, less: &Amount| preset.amount(more) >= preset.amount(less);
        match (narrow, wide) {
            _ if narrow == wide || constant(preset, wide, Switches::Either) == Some(true) => true,
            (C::Any(choices), _) => choices.iter().all(|choice| self.implies(choice, wide)),
            (_, C::All(needs)) => needs.iter().all(|need| self.implies(narrow, need)),
            (C::All(facts), _) if facts.iter().any(|fact| self.implies(fact, wide)) => true,
            (_, C::Any(choices)) => choices.iter().any(|choice| self.implies(narrow, choice)),
            (C::Not(narrow), C::Not(wide)) => self.implies(wide, narrow),
            (C::AtLeast(more) | C::Exactly(more), C::AtLeast(less)) => more >= less,
            (C::Meter(more), C::Meter(less))
            | (C::Unseen(more), C::Unseen(less))
            | (C::LostFor(more), C::LostFor(less))
            | (C::FarFromHome(more), C::FarFromHome(less)) => at_least(more, less),
            (C::InState { seconds: more, hold }, C::InState { seconds: less, hold: wide_hold }) => {
                at_least(more, less) && (wide_hold.is_none() || hold == wide_hold)
            }
            (C::Counter { name, at_least: more }, C::Counter { name: wide_name, at_least: less }) => {
                name == wide_name && at_least(more, less)
            }
            (C::Danger { at_least: more, within }, C::Danger { at_least: less, within: longer }) => {
                at_least(more, less) && at_least(longer, within)
            }
            (
                C::Heard { kind, strength: more, within },
                C::Heard { kind: wanted, strength: less, within: longer },
            ) => (wanted.is_none() || kind == wanted) && at_least(more, less) && at_least(longer, within),
            _ => false,
        }
    }
}
