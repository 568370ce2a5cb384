//! Teams, tags and filters, which come before every sense.

use lookout_runtime::{Bar, SightGates};

use super::{Case, Gate, Verdict};

pub(super) fn barred(case: Case, gates: &SightGates) -> Option<Verdict> {
    Some(Verdict::new("Every sense", false, vec![gate(case, gates.bar.as_ref()?)]))
}

pub(super) fn gate(case: Case, bar: &Bar) -> Gate {
    let (text, setting) = match bar {
        Bar::SwitchedOff => ("its sensing is switched off".to_owned(), ""),
        Bar::TeamMate => ("they are on one team, and team-mates are never sensed".to_owned(), ""),
        Bar::Hostile => ("it does not sense targets on other teams".to_owned(), "teams.hostiles"),
        Bar::Neutral => ("it does not sense targets that have no team".to_owned(), "teams.neutrals"),
        Bar::Uninteresting => {
            ("no transition asks about any tag of this thing".to_owned(), "machine.transitions")
        }
        Bar::Tag(tag) => (format!("it ignores whatever is tagged \"{tag}\""), "teams.ignore_tags"),
        Bar::Handled => ("this thing has already been handled".to_owned(), ""),
        _ => ("the game's filter hides this target from it".to_owned(), ""),
    };
    case.gate(false, text, setting)
}
