//! What was due and did not happen: relays that were held back, and transitions that lost their draw.

use lookout_runtime::{Withheld, WithheldRelay};
use lookout_schema::Path;

use super::{Case, Gate, Verdict};
use crate::text::words;

pub(super) fn relays(case: Case) -> Vec<Verdict> {
    let Some(mind) = case.mind() else { return Vec::new() };
    mind.withheld_relays().filter_map(|withheld| verdict(case, &withheld)).collect()
}

pub(super) fn lost_draw(case: Case) -> Option<Verdict> {
    let draw = case.mind()?.lost_draw()?;
    let text = format!("it lost a {} draw for \"{}\"", words::percent(draw.chance), draw.transition);
    let path = Path::dotted("machine.transitions").key(&draw.transition).key("chance");
    Some(refusal(case, "Draw won", text, path, draw.age))
}

fn refusal(case: Case, heading: &'static str, text: String, setting: Path, age: f32) -> Verdict {
    let gate = Gate { open: false, text, margin: None, setting: case.setting_of(case.guard, setting) };
    let tick = case.recording.stage().tick_at(case.moment.seconds() - f64::from(age));
    Verdict::new(heading, false, vec![gate]).about("due", case, tick)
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
    let path = Path::dotted("relays").key(key).key(setting);
    Some(refusal(case, "Relay sent", format!("it held \"{key}\" back: {why}"), path, withheld.age))
}
