//! Teams, tags and filters, which come before every sense.

use lookout_runtime::{Bar, Concealment, Giveaway, Name, SightGates};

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

/// Says what hides a target in plain view.
#[deny(clippy::wildcard_enum_match_arm)]
pub(super) fn concealed(case: Case, concealment: &Concealment) -> Gate {
    match concealment {
        Concealment::Disguise(key) => disguise(case, key, "it ignores them:"),
        Concealment::Zone(zone) => {
            case.gate(false, format!("they are low enough for {zone} to hide them from here"), "")
        }
        Concealment::HidingPlace => case.gate(
            false,
            "they are in a hiding place that it has not checked, and it did not see them go in",
            "",
        ),
        _ => case.gate(false, "something hides them", ""),
    }
}

/// Such as "it ignores them: disguised, and not armed".
pub(super) fn disguise(case: Case, key: &Name, opening: &str) -> Gate {
    let disguise = case.mind().and_then(|mind| mind.preset()?.def().disguises.get(key));
    let mut text = format!("{opening} {}", disguise.map_or(key, |it| &it.fact));
    if let Some(disguise) = disguise.filter(|it| !it.unless.is_empty()) {
        text +=
            &format!(", and not {}", Vec::from_iter(disguise.unless.iter().map(Name::as_str)).join(" or "));
    }
    case.gate(false, text, &format!("disguises.{key}"))
}

/// Such as "their disguise fails: they move too fast".
#[deny(clippy::wildcard_enum_match_arm)]
pub(super) fn seen_through(case: Case, (key, giveaway): &(Name, Giveaway)) -> Gate {
    let why = match giveaway {
        Giveaway::Fact(fact) => &format!("they count as \"{fact}\""),
        Giveaway::Speed => "they move too fast",
        Giveaway::Attack => "they have just attacked",
        Giveaway::Nearness => "they are near enough to be recognised",
        Giveaway::Blown => "they have been detected in it",
        Giveaway::Detected => "it has already detected them",
        _ => "something gives them away",
    };
    case.gate(true, format!("their disguise fails: {why}"), &format!("disguises.{key}"))
}
