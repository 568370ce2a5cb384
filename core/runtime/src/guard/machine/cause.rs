//! Finds the part of a transition's condition that came true last, which is the transition's cause.

use crate::{Cause, def::Condition, guard::data::GuardRef};

/// Which parts of one condition hold: a bit for each, in the order that they are written.
struct Parts {
    before: u64,
    now: u64,
    next: u32,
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
    /// The cause if the condition holds, and the parts that hold now. `before` is those of the previous check.
    pub fn cause_of(&self, condition: &Condition, before: u64) -> (Option<Cause>, u64) {
        let mut parts = Parts { before, now: 0, next: 0 };
        let Verdict { holds, decider, cause, .. } = self.verdict(condition, &mut parts);
        (holds.then(|| cause.unwrap_or_else(|| self.cause_of_ending(decider))), parts.now)
    }

    fn verdict<'c>(&self, condition: &'c Condition, parts: &mut Parts) -> Verdict<'c> {
        // Parts beyond the 64th have no bit, and so count as having just come true.
        let bit = 1_u64.checked_shl(parts.next).unwrap_or(0);
        parts.next += 1;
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
        if verdict.holds {
            parts.now |= bit;
        }
        Verdict { changed: verdict.holds != (parts.before & bit != 0), ..verdict }
    }

    /// The part that decides a list, in which a single part that is `settles` settles the whole.
    fn decisive<'c>(&self, list: &'c [Condition], settles: bool, parts: &mut Parts) -> Option<Verdict<'c>> {
        let rank = |part: &Verdict| (part.holds == settles, part.changed, part.priority());
        let verdicts = list.iter().map(|condition| self.verdict(condition, parts));
        verdicts.reduce(|best, part| if rank(&part) > rank(&best) { part } else { best })
    }
}
