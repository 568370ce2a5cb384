//! Grants the roles that guards claimed in the last step.

use super::World;
use crate::{
    guard::{Claim, Guard},
    list::{entry, set_entry},
};

impl World {
    /// The nearest goes first, and names settle a tie, so the order of the guards plays no part.
    pub(super) fn grant_roles(&mut self) {
        if !std::mem::take(&mut self.shared.variables.has_claims) {
            return;
        }
        let mut claims = Vec::new();
        for (id, guard) in self.guards.iter() {
            for (role, claim) in &guard.mind.roles {
                if let Claim::Asked { holders, distance } = *claim {
                    // A distance is never negative, so its bits sort as it does.
                    claims.push((distance.to_bits(), guard.body.name.clone(), id, role.clone(), holders));
                }
            }
        }
        claims.sort();
        for (_, _, id, role, holders) in claims {
            let squad = self.guards.get(id).map(|guard| guard.body.squad(id));
            let holds =
                |mate: &Guard| mate.body.active() && entry(&mate.mind.roles, &role) == Some(&Claim::Held);
            let mates = self.guards.iter().filter(|(id, mate)| Some(mate.body.squad(*id)) == squad);
            let is_free = mates.filter(|(_, mate)| holds(mate)).count() < holders as usize;
            if let Some(guard) = self.guards.get_mut(id) {
                set_entry(&mut guard.mind.roles, role, if is_free { Claim::Held } else { Claim::Refused });
                guard.as_mut(id, &mut self.shared).wake();
            }
        }
    }
}
