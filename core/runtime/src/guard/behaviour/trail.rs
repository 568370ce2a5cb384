//! Following traces from each to the next.

use super::{
    errand::{Ending, MOST_MISSES},
    movement::THERE,
};
use crate::{
    Failure,
    guard::data::{Aim, Errand, GuardMut, Progress},
    list::set_entry,
};

/// It makes for the next trace once it is within these metres of one, so that it does not stop at each.
const PASSING: f32 = 1.2;
/// How many trails a guard remembers having followed.
const MOST_FOLLOWED: usize = 32;

impl GuardMut<'_> {
    pub(super) fn follow_trail(&mut self, errand: &mut Errand) -> Ending {
        let now = self.shared.now;
        let mut wanted = if let Some(Aim::Trace(serial)) = errand.aim { Some(serial) } else { None };
        loop {
            let linked = wanted.and_then(|serial| self.shared.traces.get(serial, now));
            // Where a trail breaks or has faded, its senses may pick it up again further on.
            let Some(trace) = linked.or_else(|| self.as_ref().clue().map(|(_, trace)| trace)).cloned() else {
                return Some(match (wanted, errand.aim) {
                    _ if !errand.missed.is_empty() => Err(Failure::Unreachable),
                    (None, Some(_)) => Ok(()),
                    (Some(_), _) | (None, None) => Err(Failure::NoTrail),
                });
            };
            if errand.aim != Some(Aim::Trace(trace.serial)) {
                self.set_out(errand, Aim::Trace(trace.serial));
            }
            let is_passing = trace.next.is_some() && self.position().distance(trace.position) <= PASSING;
            match if is_passing { Progress::Arrived } else { self.walk(errand, trace.position, THERE) } {
                Progress::Going => return None,
                Progress::Arrived => errand.missed.clear(),
                Progress::Unreachable => errand.missed.push(Aim::Trace(trace.serial)),
            }
            if errand.missed.len() >= MOST_MISSES {
                self.mark_followed(trace.trail, self.shared.traces.laid.saturating_sub(1));
                return Some(Err(Failure::Unreachable));
            }
            self.mark_followed(trace.trail, trace.serial);
            wanted = trace.next;
        }
    }

    /// Its senses then overlook the trail up to that trace, or it would follow it over and over.
    pub(super) fn mark_followed(&mut self, trail: u64, up_to: u64) {
        let followed = &mut self.mind.tracking.get_or_insert_default().followed;
        set_entry(followed, trail, up_to);
        if followed.len() > MOST_FOLLOWED {
            followed.remove(0);
        }
    }
}
