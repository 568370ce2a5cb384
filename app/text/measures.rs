//! Settings, measures and results in plain words.

use lookout_runtime::Stance;
use lookout_schema::Unit;
use lookout_sim::{
    Stage,
    analysis::{Effect, Feel, LevelMap, Measure, Solution, Summary, SweptSetting, Tally},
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
}

pub fn naming(measure: Measure) -> Naming {
    let (key, label, unit) = match measure {
        Measure::Detection => ("detection", "Time to detection", Unit::Seconds),
        Measure::Alerted => ("alerted", "Guards alerted", Unit::Plain),
        Measure::Search => ("search", "Search length", Unit::Seconds),
        _ => ("checks", "Checks passed", Unit::Plain),
    };
    Naming { key, label, unit }
}

/// "1.5 s", "2" or "never".
pub fn amount(measure: Measure, amount: Option<f32>) -> String {
    amount.map_or("never".to_owned(), |it| format!("{}{}", number(it), naming(measure).unit.suffix()))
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
    let (setting, preset) = (label(swept), &swept.preset);
    let (what, best) = (feel(asked), value(swept, Some(found.value)));
    let (gives, before) = (seconds(found.seconds), seconds(found.before));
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

/// "40% of the floor is safe.", and what counts as floor where the level does not say.
pub fn safe_share(map: &LevelMap, stage: &Stage) -> String {
    let share = format!("{:.0}% of the floor is safe.", map.safe_share() * 100.0);
    match stage.def().level.bounds {
        Some(_) => share,
        None => share + " That counts the open ground all round, until the level is given bounds.",
    }
}
