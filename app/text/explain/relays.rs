//! Relays that were due, and that the guard held back.

use lookout_runtime::{Withheld, WithheldRelay};
use lookout_schema::Path;

use super::{Case, Gate, Verdict};
use crate::text::words;

pub(super) fn withheld(case: Case) -> Vec<Verdict> {
    let Some(mind) = case.mind() else { return Vec::new() };
    mind.withheld_relays().filter_map(|withheld| verdict(case, &withheld)).collect()
}

#[deny(clippy::wildcard_enum_match_arm)]
fn verdict(case: Case, withheld: &WithheldRelay) -> Option<Verdict> {
    let key = &withheld.relay;
    let relay = case.mind()?.preset()?.def().relays.get(key)?;
    let (why, setting) = match withheld.reason {
        Withheld::HopLimit { hops, .. } => {
            (format!("it was only told (hop {hops}), and the hop limit is {}", relay.hops), "hops")
        }
        Withheld::Cooldown => {
            (format!("it had sent it less than {} s before", words::number(relay.cooldown)), "cooldown")
        }
        Withheld::NothingToTell => ("it knew of nothing for it to carry".to_owned(), "payload"),
        _ => return None,
    };
    let setting = case.setting_of(case.guard, Path::dotted("relays").key(key).key(setting));
    let gate = Gate { open: false, text: format!("it held \"{key}\" back: {why}"), margin: None, setting };
    let tick = case.recording.stage().tick_at(case.moment.seconds() - f64::from(withheld.age));
    Some(Verdict::new("Relay sent", false, vec![gate]).about("due", case, tick))
}
