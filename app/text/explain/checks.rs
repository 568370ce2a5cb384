//! Checks, their failures and moved outcomes, in words.

use lookout_project::{Audit, MoveGroup, Moved};
use lookout_runtime::Stance;
use lookout_schema::{Name, did_you_mean};
use lookout_sim::{
    checks::{Breach, Reason, Verdict},
    def::{CheckDef, Expectation, LevelDef},
};

use super::changes;
use crate::text::{
    mission,
    words::{self, count, number},
};

/// "player is never detected, over 20 seeds".
pub fn intention(check: &CheckDef) -> String {
    let seeds = match check.chance {
        Some(chance) => {
            Some(format!(", in about {} of {}", words::percent(chance), count(check.seeds as usize, "seed")))
        }
        None => (check.seeds > 1).then(|| format!(", over {} seeds", check.seeds)),
    };
    let also = match &check.layers[..] {
        _ if check.every_layer => ", with every layer".to_owned(),
        [] => String::new(),
        layers => format!(", also with {}", Vec::from_iter(layers.iter().map(Name::as_str)).join(", ")),
    };
    let word = if also.is_empty() { "only with" } else { "with" };
    let only = check.only_layer.as_ref().map(|layer| format!(", {word} {layer}"));
    expectation(&check.expect) + &seeds.unwrap_or_default() + &only.unwrap_or_default() + &also
}

pub fn expectation(expect: &Expectation) -> String {
    let (guard, target) = (expect.guard().map(Name::as_str), expect.target().map(Name::as_str));
    let window = |after: f32, by: f32| match after > 0.0 {
        true => format!("between {} and {} s", number(after), number(by)),
        false => format!("by {} s", number(by)),
    };
    let never =
        |what: String| guard.map_or(format!("no guard {what}"), |guard| format!("{guard} never {what}"));
    match expect {
        Expectation::NeverDetected { .. } => never(format!("detects {}", target.unwrap_or("anyone"))),
        Expectation::Detected { after, by, .. } => {
            format!(
                "{} detects {} {}",
                guard.unwrap_or("a guard"),
                target.unwrap_or("someone"),
                window(*after, *by)
            )
        }
        Expectation::Reaches { state, after, by, .. } => {
            format!("{} reaches {state} {}", guard.unwrap_or("a guard"), window(*after, *by))
        }
        Expectation::NeverReaches { state, .. } => never(format!("reaches {state}")),
        Expectation::AllCalm { by } => format!("everyone is calm again by {} s", number(*by)),
        Expectation::AtMostAlerted { guards: 0 } => "no guard is alerted".to_owned(),
        Expectation::AtMostAlerted { guards } => {
            format!("at most {} alerted", count(*guards as usize, "guard"))
        }
        Expectation::AreaUnseen { from, to, stance, .. } => {
            let posture = match stance {
                Stance::Crouch => "crouching",
                Stance::Prone => "lying",
                _ => "standing",
            };
            never(format!("sees anyone {posture} between {} and {}", point(*from), point(*to)))
        }
        Expectation::Variable { name, is, value, time, .. } => {
            let whose = guard.map_or(String::new(), |guard| format!("{guard}'s "));
            let is = words::choice(is).to_lowercase().replace("equal", "just");
            format!("{whose}{name} is {is} {} at {} s", number(*value), number(*time))
        }
        Expectation::Beatable => "the mission can be done unnoticed".to_owned(),
        Expectation::Unbeatable => "the mission cannot be done unnoticed".to_owned(),
        Expectation::NoQuickerThan { seconds } => format!("no route is quicker than {} s", number(*seconds)),
        Expectation::WindowAtLeast { seconds } => {
            format!("the timing window is at least {} s", number(*seconds))
        }
        other => words::choice(other),
    }
}

fn point([x, y]: [f32; 2]) -> String {
    format!("({}, {})", number(x), number(y))
}

/// "docks", or "docks, hard".
pub fn run_name(audit: &Audit, layer: &Option<Name>) -> String {
    layer.as_ref().map_or_else(|| audit.scenario.to_string(), |layer| format!("{}, {layer}", audit.scenario))
}

/// "docks, hard: gate spots player 0.8 s sooner".
pub fn moved(audit: &Audit, moved: &Moved) -> String {
    format!("{}: {}", run_name(audit, &moved.layer), changes::sentence(&moved.change))
}

/// The scenario, with the layer if all of a group's moves are in one run.
pub fn group_name(audit: &Audit, group: &MoveGroup) -> String {
    let layer = &group.first.layer;
    run_name(audit, if group.moves.iter().all(|moved| moved.layer == *layer) { layer } else { &None })
}

/// "6 moves. First, gate spots player 0.8 s sooner".
pub fn move_group(group: &MoveGroup) -> String {
    format!("{}. First, {}", count(group.moves.len(), "move"), changes::sentence(&group.first.change))
}

/// "at 1.2 s, gate spots player: saw player at 10.0 m (with hard, seed 3; fails in 2 of 20 runs)".
pub fn failure(verdict: &Verdict, breach: &Breach) -> String {
    let when = breach.failure.seconds.map(|seconds| format!("at {} s, ", number(seconds as f32)));
    let run = (breach.failure.was_judged() && verdict.runs > 1).then(|| {
        let layer = breach.variation.layer.as_ref().map_or(String::new(), |layer| format!("with {layer}, "));
        format!(
            " ({layer}seed {}; fails in {} of {} runs)",
            breach.variation.seed, verdict.failed, verdict.runs
        )
    });
    when.unwrap_or_default() + &cause(breach) + &run.unwrap_or_default()
}

/// What went wrong, and why.
pub fn cause(breach: &Breach) -> String {
    let failure = &breach.failure;
    let guard = failure.guard.as_deref().unwrap_or("nobody");
    let deed = failure.event.as_ref().zip(breach.end.as_ref()).map(|(event, end)| words::deed(event, end));
    let did = format!("{guard} {}", deed.as_deref().unwrap_or_default());
    let no_level = LevelDef::default();
    let level = breach.end.as_ref().map_or(&no_level, |end| &end.stage().def().level);
    match &failure.reason {
        Reason::Missing { kind, name, known } => {
            let mut known = known.clone();
            known.sort();
            known.dedup();
            format!("there is no {kind} `{name}`{}", did_you_mean(name, known.iter().map(Name::as_str)))
        }
        Reason::NoneAtAll(kind) => format!("there is no {kind} to hold it for"),
        Reason::NoTime => "the scenario is over before it starts".to_owned(),
        Reason::Backwards => "its earliest time is after its latest".to_owned(),
        Reason::Unfinished { target, step, blocked } => {
            let why = if *blocked { "finds no way to finish" } else { "has not finished" };
            format!("{target} {why} step {} of its script, so the route is untested", step + 1)
        }
        Reason::TooSoon => format!("too soon, {did}"),
        Reason::TooLate => format!("too late, {did}"),
        Reason::Never if failure.guard.is_some() => {
            format!("{guard} has not, and does not before the run ends")
        }
        Reason::Never => "no guard has, and none does before the run ends".to_owned(),
        Reason::StartsIn(state) => format!("{guard} starts in {state}"),
        Reason::NobodyAlerted => "no guard is ever alerted, so none has to calm down".to_owned(),
        Reason::StillAlert { state, until } => {
            let until = until.map_or("the run ends".to_owned(), |it| format!("{} s", number(it as f32)));
            let entry = deed.map_or(String::new(), |deed| format!("; it {deed}"));
            format!("{guard} is in {state} and not calm until {until}{entry}")
        }
        Reason::TooMany(all) => format!("{did} ({} alerted in all)", count(*all, "guard")),
        Reason::Seen(place) => format!("{guard} has a clear view of {}", point((*place).into())),
        Reason::Value(value) => format!("{guard} has it at {}", number(*value)),
        Reason::AfterTheEnd => "the scenario is over before that time".to_owned(),
        Reason::Share { held, runs } => format!("it holds in {held} of {}", count(*runs, "run")),
        Reason::NoMission(why) => why.clone(),
        Reason::NoRoute(none) => {
            format!("there is no route: {}; {}", mission::closure(level, none), mission::searched(none))
        }
        Reason::Route(seconds) => format!("there is a route that takes {} s", number(*seconds)),
        Reason::Narrow(window) => format!("it is tighter: {}", mission::window(level, window)),
        Reason::NoFloor => "all of the area is inside solid walls".to_owned(),
        Reason::Ignored => {
            "no guard can sense the first target at all, so the area was never tried".to_owned()
        }
        _ => did,
    }
}

/// How a set of scenarios stands, in numbers.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub checks: usize,
    pub failed: usize,
    pub moved: usize,
    /// Scenarios with approved outcomes.
    pub approved: usize,
}

impl Totals {
    pub fn of<'a>(audits: impl IntoIterator<Item = &'a Audit>) -> Self {
        audits.into_iter().fold(Self::default(), |sum, audit| Self {
            checks: sum.checks + audit.checks().count(),
            failed: sum.failed + audit.failures(),
            moved: sum.moved + audit.moved().len(),
            approved: sum.approved + usize::from(audit.is_approved()),
        })
    }

    /// "2 of 40 checks failed, 1 outcome moved".
    pub fn sentence(self) -> String {
        let checks = match self {
            Self { checks: 0, .. } => "no checks".to_owned(),
            Self { failed: 0, checks, .. } => format!("{} passed", count(checks, "check")),
            Self { failed, checks, .. } => format!("{failed} of {} failed", count(checks, "check")),
        };
        match self {
            Self { approved: 0, .. } => checks,
            Self { moved: 0, .. } => checks + ", no outcome moved",
            Self { moved, .. } => format!("{checks}, {} moved", count(moved, "outcome")),
        }
    }
}
