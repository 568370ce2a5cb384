//! Conditions and actions in plain words.

use lookout_runtime::{
    Awareness, Sense,
    def::{Action, Amount, Condition, PresetDef},
};

use crate::text::words;

/// A condition, short enough for an arrow. A parameter is given by its value.
pub fn condition(def: &PresetDef, condition: &Condition) -> String {
    Speaker(def).say(condition, true)
}

pub fn action(action: &Action) -> String {
    match action {
        Action::Cue(cue) => format!("plays the cue \"{cue}\""),
        Action::Relay(relay) => format!("sends the relay \"{relay}\""),
        Action::Raise { counter, by } => format!("adds {} to {counter}", words::number(*by)),
        Action::Set { counter, to } => format!("sets {counter} to {}", words::number(*to)),
        Action::Handle { tag, .. } => format!("deals with the {tag}"),
        Action::Forget => "forgets what it is not sensing".to_owned(),
        other => words::choice(other).to_lowercase(),
    }
}

struct Speaker<'a>(&'a PresetDef);

impl Speaker<'_> {
    fn value(&self, amount: &Amount) -> f32 {
        match amount {
            Amount::Number(number) => *number,
            Amount::Parameter(name) => self.0.parameters.get(name).copied().unwrap_or_default(),
        }
    }

    fn number(&self, amount: &Amount) -> String {
        words::number(self.value(amount))
    }

    /// The amount between two pieces of text, or nothing if it is 0.
    fn if_set(&self, before: &str, amount: &Amount, after: &str) -> String {
        if self.value(amount) > 0.0 {
            format!("{before}{}{after}", self.number(amount))
        } else {
            String::new()
        }
    }

    /// Says that it holds, or with `yes` off that it does not.
    fn say(&self, condition: &Condition, yes: bool) -> String {
        let pick = |is: &str, is_not: &str| if yes { is } else { is_not }.to_owned();
        let not = pick("", "not ");
        let lately = |within| self.if_set(" in the last ", within, " s");
        match condition {
            Condition::Always => pick("at once", "never"),
            Condition::All(parts) if parts.is_empty() => pick("at once", "never"),
            Condition::Any(parts) if parts.is_empty() => pick("never", "at once"),
            Condition::All(parts) => self.list(parts, yes, &pick(" and ", " or ")),
            Condition::Any(parts) => self.list(parts, yes, &pick(" or ", " and ")),
            Condition::Not(inner) => self.say(inner, !yes),
            Condition::Exactly(Awareness::Unknown) => pick("unaware", "aware"),
            Condition::AtLeast(Awareness::Detected) => pick("Detected", "not Detected"),
            Condition::AtLeast(least) => {
                format!("{} {}", pick("at least", "less than"), words::choice(least))
            }
            Condition::Exactly(exact) => format!("{not}{}", words::choice(exact)),
            Condition::Meter(least) => format!("meter {} {}", pick("reaches", "under"), self.number(least)),
            Condition::Sensed { sense, within } => sensing(sense, yes) + &lately(within),
            Condition::Heard { kind, strength, within } => {
                let (what, loud) =
                    (kind.as_deref().unwrap_or("noise"), self.if_set(" of strength ", strength, "+"));
                format!("hears {} {what}{loud}{}", pick("a", "no"), lately(within))
            }
            Condition::Danger { at_least, within } => {
                format!("{not}under fire{}{}", self.if_set(" (", at_least, "+)"), lately(within))
            }
            Condition::DirectEvidence { within } => {
                pick("direct evidence", "no direct evidence") + &lately(within)
            }
            Condition::Evidence { within } => pick("evidence", "no evidence") + &lately(within),
            Condition::Tracking => format!("{not}tracking"),
            Condition::Relay { name, within } => format!("{not}told \"{name}\"{}", lately(within)),
            Condition::HasTarget => pick("has a target", "has no target"),
            Condition::InState { seconds, hold } => {
                let unless = hold.as_ref().map(|hold| match &**hold {
                    Condition::Not(inner) => format!(" once {}", self.say(inner, true)),
                    other => format!(", reset by {}", self.say(other, true).replace("hears a ", "")),
                });
                format!(
                    "{} {} s{}",
                    pick("after", "before"),
                    self.number(seconds),
                    unless.unwrap_or_default()
                )
            }
            Condition::Unseen(seconds) => format!("{not}unseen for {} s", self.number(seconds)),
            Condition::LostFor(seconds) => format!("{not}lost for {} s", self.number(seconds)),
            Condition::Arrived => format!("{not}arrived"),
            Condition::SearchFinished => format!("search {not}finished"),
            Condition::SquadSearching => format!("squad {not}searching"),
            Condition::FarFromHome(metres) => {
                format!("{} {} m from home", pick("over", "at most"), self.number(metres))
            }
            Condition::Flag(name) => format!("{}flag \"{name}\"", pick("", "no ")),
            Condition::Parameter(name) => format!("\"{name}\" is {}", pick("on", "off")),
            Condition::Counter { name, at_least } => {
                format!("{name} {} {}", pick("at least", "under"), self.number(at_least))
            }
            Condition::Notices(tag) => format!("notices {}{tag}", pick("", "no ")),
            other => format!("{not}{}", words::choice(other).to_lowercase()),
        }
    }

    fn list(&self, parts: &[Condition], yes: bool, joint: &str) -> String {
        let part = |part| match self.say(part, yes) {
            words if parts.len() > 1 && is_compound(part) => format!("({words})"),
            words => words,
        };
        parts.iter().map(part).collect::<Vec<_>>().join(joint)
    }
}

/// Whether its words could be misread inside a longer sentence.
fn is_compound(condition: &Condition) -> bool {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => parts.len() > 1 || parts.iter().any(is_compound),
        Condition::Not(inner) => is_compound(inner),
        Condition::InState { hold, .. } => hold.is_some(),
        _ => false,
    }
}

fn sensing(sense: &Sense, yes: bool) -> String {
    let (is, is_not) = match sense {
        Sense::Sight => ("sees someone", "sees nobody"),
        Sense::Proximity => ("feels someone near", "feels nobody near"),
        Sense::Close => ("someone is close", "nobody is close"),
        Sense::Hearing => ("hears someone", "hears nobody"),
        Sense::Hit => ("is hit", "is not hit"),
        Sense::Danger => ("is shot at", "is not shot at"),
        Sense::Ally => ("ally's word", "no ally's word"),
        Sense::Squad => ("squad's word", "no squad's word"),
        Sense::Other(name) => return format!("senses {}{name}", if yes { "" } else { "no " }),
        _ => ("just knows", "does not just know"),
    };
    if yes { is } else { is_not }.to_owned()
}
