//! Leaves one guard of a squad to play each cue that has one voice.

use std::collections::BTreeMap;

use lookout_schema::Name;

use super::World;
use crate::{
    Event, EventKind,
    guard::{Cooldown, Guard},
    list::set_entry,
};

/// The squad that shares this cue with the guard, if any does.
fn sharing_squad<'a>(guard: &'a Guard, cue: &Name) -> Option<&'a Name> {
    if guard.preset.def().cues.get(cue)?.one_voice { guard.body.squad.as_ref() } else { None }
}

impl World {
    /// Of those who would play it in this step, the first does, then the nearest to what he attends to, then the
    /// first by name. So the order of the guards plays no part. The cooldown then runs for the whole squad.
    pub(super) fn pick_voices(&mut self) {
        let mut bids = BTreeMap::<_, Vec<_>>::new();
        for (index, Event { guard: id, kind, .. }) in self.events.iter().enumerate() {
            if let EventKind::Cue { cue, .. } = kind
                && let Some(guard) = self.guards.get(*id)
                && let Some(squad) = sharing_squad(guard, cue)
            {
                let place = guard.as_ref(*id, &self.shared).focus().map(|record| record.place);
                let distance = place.map_or(f32::MAX, |place| place.distance(guard.body.pose.position));
                // A distance is never negative, so its bits sort as it does.
                let bid = (guard.mind.clock, distance.to_bits(), guard.body.name.clone(), index);
                bids.entry((squad.clone(), cue.clone())).or_default().push(bid);
            }
        }
        let mut silenced = Vec::new();
        for ((squad, cue), mut bids) in bids {
            bids.sort();
            silenced.extend(bids[1..].iter().map(|&(.., index)| index));
            for (_, mate) in
                self.guards.iter_mut().filter(|(_, mate)| sharing_squad(mate, &cue) == Some(&squad))
            {
                set_entry(&mut mate.mind.cooldowns, Cooldown::Cue(cue.clone()), bids[0].0);
            }
        }
        silenced.sort_unstable();
        for index in silenced.into_iter().rev() {
            self.events.remove(index);
        }
    }
}
