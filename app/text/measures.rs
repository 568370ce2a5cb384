//! Settings, measures and results in plain words.

use lookout_runtime::Stance;
use lookout_schema::Unit;
use lookout_sim::{
    Stage,
    analysis::{Effect, Feel, LevelMap, Measure, Owner, Solution, Summary, SweptSetting, Tally},
};

use super::words::{self, number};

pub fn stance(stance: Stance) -> &'static str {
    match stance {
        Stance::Crouch => "crouching",
        Stance::Prone => "lying",
        _ => "standing",
    }
}

/// "1.5 s", or "never".
pub fn seconds(seconds: Option<f32>) -> String {
    seconds.map_or("never".to_owned(), |seconds| format!("{} s", number(seconds)))
}

/// "Meter: think every", with the label that the inspector uses.
pub fn label(swept: &SweptSetting) -> String {
    match swept.key.rsplit_once('.').zip(swept.setting.label) {
        Some(((section, _), label)) => words::setting(&format!("{section}.{}", label.to_lowercase())),
        None => words::setting(&swept.key),
    }
}

/// "Every sentry", "Only gate" or "The scenario".
pub fn owner(owner: &Owner) -> String {
    match owner {
        Owner::Preset(name) => format!("Every {name}"),
        Owner::Guard(name) => format!("Only {name}"),
        Owner::Scenario => "The scenario".to_owned(),
    }
}

/// "sentry", "the guard gate" or "the scenario".
pub fn whose(swept: &SweptSetting) -> String {
    match &swept.owner {
        Owner::Preset(name) => name.to_string(),
        Owner::Guard(name) => format!("the guard {name}"),
        Owner::Scenario => "the scenario".to_owned(),
    }
}

/// "15 m", "off" or "not set".
pub fn value(swept: &SweptSetting, value: Option<f32>) -> String {
    match value {
        None => "not set".to_owned(),
        Some(value) if swept.switch => if value == 0.0 { "off" } else { "on" }.to_owned(),
        Some(value) => format!("{value}{}", swept.setting.unit.suffix()),
    }
}

/// How a measure is named and shown.
pub struct Naming {
    /// On the command line and in JSON.
    pub key: &'static str,
    pub label: &'static str,
    pub unit: Unit,
    /// Follows a number that has no unit.
    pub sign: &'static str,
    /// The most that is usually asked for.
    pub usual: f32,
}

pub fn naming(measure: Measure) -> Naming {
    let (key, label, unit, sign, usual) = match measure {
        Measure::Detection => ("detection", "Time to detection", Unit::Seconds, "", 10.0),
        Measure::Alerted => ("alerted", "Guards alerted", Unit::Plain, "", 4.0),
        Measure::Search => ("search", "Search length", Unit::Seconds, "", 60.0),
        Measure::Checks => ("checks", "Checks passed", Unit::Plain, "", 4.0),
        Measure::Found => ("found", "Found in hiding", Unit::Plain, "%", 100.0),
        Measure::TimeToFind => ("time_to_find", "Time to find him", Unit::Seconds, "", 60.0),
        Measure::Route => ("route", "Quickest route", Unit::Seconds, "", 120.0),
        Measure::Window => ("window", "Timing window", Unit::Seconds, "", 5.0),
        Measure::StartTimes => ("start_times", "Start times that work", Unit::Plain, "%", 100.0),
        Measure::WithSlips => ("with_slips", "Through with slips", Unit::Plain, "%", 100.0),
    };
    Naming { key, label, unit, sign, usual }
}

/// "1.5 s", "2" or "never".
pub fn amount(measure: Measure, amount: Option<f32>) -> String {
    amount.map_or("never".to_owned(), |it| {
        format!("{}{}{}", number(it), naming(measure).unit.suffix(), naming(measure).sign)
    })
}

/// "2.5 s (2 to 3, in 4 of 5 runs)". What all the runs agree on needs no brackets.
pub fn summary(tallies: &[Tally], measure: Measure) -> String {
    let Some(Summary { mean, least, most, runs, .. }) = Summary::of(tallies, measure) else {
        return amount(measure, None);
    };
    let spread = (least != most).then(|| format!("{} to {}", number(least), number(most)));
    let share = (runs < tallies.len()).then(|| format!("in {runs} of {} runs", tallies.len()));
    let notes = Vec::from_iter(spread.into_iter().chain(share)).join(", ");
    amount(measure, Some(mean)) + &if notes.is_empty() { notes } else { format!(" ({notes})") }
}

/// "7.5 m gives never, 30 m gives 1.2 s".
pub fn trials(effect: &Effect, measure: Measure) -> String {
    let trial = |(tried, tally): &(f32, Tally)| {
        format!("{} gives {}", value(&effect.swept, Some(*tried)), amount(measure, tally.get(measure)))
    };
    effect.trials.iter().map(trial).collect::<Vec<_>>().join(", ")
}

/// "spot a crouching target at 10 m".
fn feel(feel: Feel) -> String {
    match feel {
        Feel::Spot { stance: held, metres } => {
            format!("spot a {} target at {} m", stance(held), number(metres))
        }
        Feel::GiveUp => "give up the hunt".to_owned(),
        _ => "calm down".to_owned(),
    }
}

/// What came of solving, in a sentence or two.
pub fn solution(swept: &SweptSetting, (asked, wanted): (Feel, f32), found: &Solution) -> String {
    let (setting, preset) = (label(swept), whose(swept));
    let (what, best) = (feel(asked), value(swept, Some(found.value)));
    let (gives, before) = (seconds(found.gives), seconds(found.before));
    let wanted = seconds(Some(wanted));
    match (found.reached, found.has_effect) {
        (true, _) => format!(
            "With \"{setting}\" at {best}, {preset} takes {gives} to {what}. At {} the time is {before}.",
            value(swept, swept.value)
        ),
        (false, true) => format!(
            "No value of \"{setting}\" makes {preset} {what} in {wanted}. The nearest is {best}, which gives {gives}."
        ),
        (false, false) => format!(
            "No value of \"{setting}\" makes {preset} {what} in {wanted}. Every value tried gives {before}."
        ),
    }
}

/// What came of solving for an outcome of a scenario.
pub fn outcome_solution(swept: &SweptSetting, (measure, wanted): (Measure, f32), found: &Solution) -> String {
    let (setting, outcome) = (format!("\"{}\" of {}", label(swept), whose(swept)), naming(measure).label);
    let [wanted, gives, before] = [Some(wanted), found.gives, found.before].map(|it| amount(measure, it));
    let [best, present] = [Some(found.value), swept.value].map(|it| value(swept, it));
    let none = format!("No value of {setting} that was tried brings \"{outcome}\" to {wanted}.");
    match (found.reached, found.has_effect) {
        (true, _) => {
            format!("With {setting} at {best}, \"{outcome}\" is {gives}. At {present} it is {before}.")
        }
        (false, true) => format!("{none} The nearest is {best}, which gives {gives}."),
        (false, false) => format!("{none} Each gives {before}."),
    }
}

/// "40% of the floor is safe.", and what counts as floor where the level does not say.
pub fn safe_share(map: &LevelMap, stage: &Stage) -> String {
    let share = format!("{:.0}% of the floor is safe.", map.safe_share() * 100.0);
    match stage.def().level.bounds {
        Some(_) => share,
        None => share + " That counts the open ground all round, until the level is given bounds.",
    }
}
