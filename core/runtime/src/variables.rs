//! The values of the variables that presets declare.
//!
//! Changes to shared ones are gathered during a step and merged at the start of the next, by a rule in which
//! the order of the guards plays no part: the greatest value set wins, and then raises are added.

use std::collections::BTreeMap;

use lookout_schema::Name;

use crate::{GuardId, time::Time};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Owner {
    Guard(GuardId),
    Squad(Name),
    Team(u32),
}

pub(crate) type Key = (Owner, Name);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub value: f32,
    /// When it had that value. Only a countdown has changed since.
    pub since: Time,
}

impl Slot {
    pub fn at(self, now: Time, countdown: bool) -> f32 {
        if countdown { (self.value - now.since(self.since)).max(0.0) } else { self.value }
    }
}

/// In the order that they are applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Operation {
    Create,
    /// Puts a countdown back to its full length.
    Hold,
    Set,
    Raise,
    /// Of these, only the greatest in a step counts.
    RaiseOnce,
}

#[derive(Clone, Debug)]
pub(crate) struct Write {
    pub by: GuardId,
    pub key: Key,
    pub operation: Operation,
    pub amount: f32,
    pub countdown: bool,
    pub at: Time,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Variables {
    pub slots: BTreeMap<Key, Slot>,
    pub pending: Vec<Write>,
    /// Whether some guard has claimed a role, and awaits the answer.
    pub has_claims: bool,
}

impl Variables {
    pub fn queue(&mut self, write: Write) {
        // Among one guard's own changes, the order does count.
        if write.operation == Operation::Set {
            self.pending.retain(|old| old.by != write.by || old.key != write.key);
        }
        self.pending.push(write);
    }

    pub fn merge(&mut self) {
        let mut writes = std::mem::take(&mut self.pending);
        writes.sort_unstable_by(|a, b| {
            let by_kind = (&a.key, a.operation).cmp(&(&b.key, b.operation));
            by_kind.then(a.amount.total_cmp(&b.amount)).then(a.at.cmp(&b.at))
        });
        for alike in writes.chunk_by(|a, b| a.key == b.key && a.operation == b.operation) {
            let skipped = if alike[0].operation == Operation::RaiseOnce { alike.len() - 1 } else { 0 };
            alike[skipped..].iter().for_each(|write| self.apply(write));
        }
        writes.clear();
        self.pending = writes;
    }

    pub fn apply(&mut self, write: &Write) {
        let slot = self.slots.entry(write.key.clone()).or_insert(Slot { value: 0.0, since: write.at });
        let latest = slot.since.max(write.at);
        *slot = match write.operation {
            Operation::Create | Operation::Set => Slot { value: write.amount, since: write.at },
            Operation::Hold => Slot { since: latest, ..*slot },
            Operation::Raise | Operation::RaiseOnce => {
                Slot { value: slot.at(latest, write.countdown) + write.amount, since: latest }
            }
        };
    }

    pub fn remove_own(&mut self, guard: GuardId) {
        self.slots.retain(|(owner, _), _| *owner != Owner::Guard(guard));
        self.pending.retain(|write| write.key.0 != Owner::Guard(guard));
    }
}
