//! Finds the part of a transition's condition that came true last, which is the transition's cause.

use crate::{Cause, def::Condition, guard::data::GuardRef};

/// Which parts of one condition hold: a bit for each, in the order that they are written.
struct Parts {
    held: u64,
    next: u32,
}

impl Parts {
    /// Parts beyond the 64th have no bit, and so count as having just come true.
    fn next_bit(&mut self) -> u64 {
        self.next += 1;
        1_u64.checked_shl(self.next - 1).unwrap_or(0)
    }
}

/// Whether a part holds, and the simple condition in it that decides so.
struct Verdict<'c> {
    holds: bool,
    /// Whether `holds` differs from the previous check.
    changed: bool,
    decider: &'c Condition,
    /// There is none if the decider is false, as it is under a `Not`.
    cause: Option<Cause>,
}

impl Verdict<'_> {
    /// Of parts that changed together, the guard's own senses come first, and then what it was told.
    fn priority(&self) -> u8 {
        match &self.cause {
            Some(Cause::Condition) => 0,
            None => 1,
            Some(cause) => match cause.hops() {
                None => 2,
                Some(1..) => 3,
                Some(0) => 4,
            },
        }
    }
}

impl GuardRef<'_> {
    /// Whether the condition holds, and which of its parts do.
    pub fn parts_held(&self, condition: &Condition) -> (bool, u64) {
        let mut parts = Parts { held: 0, next: 0 };
        (self.mark(condition, &mut parts), parts.held)
    }

    /// Whether the condition holds. Every part is tried, even once that is settled.
    #[inline(always)]
    fn mark(&self, condition: &Condition, parts: &mut Parts) -> bool {
        let bit = parts.next_bit();
        let holds = match condition {
            Condition::All(inner) => self.count_held(inner, parts) == inner.len(),
            Condition::Any(inner) => self.count_held(inner, parts) > 0,
            Condition::Not(inner) => self.count_held(std::slice::from_ref(inner), parts) == 0,
            _ => self.holds(condition),
        };
        parts.held |= if holds { bit } else { 0 };
        holds
    }

    fn count_held(&self, list: &[Condition], parts: &mut Parts) -> usize {
        list.iter().filter(|condition| self.mark(condition, parts)).count()
    }

    /// Why a condition holds. `before` is the parts that held at the previous check.
    pub fn cause_of(&self, condition: &Condition, before: u64) -> Cause {
        let Verdict { decider, cause, .. } = self.verdict(condition, &mut Parts { held: before, next: 0 });
        cause.unwrap_or_else(|| self.cause_of_ending(decider))
    }

    /// `parts` is those of the previous check.
    fn verdict<'c>(&self, condition: &'c Condition, parts: &mut Parts) -> Verdict<'c> {
        let bit = parts.next_bit();
        let simple = || {
            let cause = self.check(condition);
            Verdict { holds: cause.is_some(), changed: false, decider: condition, cause }
        };
        let verdict = match condition {
            Condition::All(inner) => self.decisive(inner, false, parts).unwrap_or_else(simple),
            Condition::Any(inner) => self.decisive(inner, true, parts).unwrap_or_else(simple),
            Condition::Not(inner) => {
                let inner = self.verdict(inner, parts);
                Verdict { holds: !inner.holds, ..inner }
            }
            _ => simple(),
        };
        Verdict { changed: verdict.holds != (parts.held & bit != 0), ..verdict }
    }

    /// The part that decides a list, in which a single part that is `settles` settles the whole.
    fn decisive<'c>(&self, list: &'c [Condition], settles: bool, parts: &mut Parts) -> Option<Verdict<'c>> {
        let rank = |part: &Verdict| (part.holds == settles, part.changed, part.priority());
        let verdicts = list.iter().map(|condition| self.verdict(condition, parts));
        verdicts.reduce(|best, part| if rank(&part) > rank(&best) { part } else { best })
    }
}
