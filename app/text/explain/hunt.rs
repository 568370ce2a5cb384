//! Why a hunting guard is going where it is, and when its squad will give up.

use lookout_runtime::{HuntGoal, HuntView};

use super::{Case, Gate, Verdict, metres, tenths};

pub(super) fn progress(case: Case) -> Option<Verdict> {
    let guard = case.mind()?.id();
    let hunt = case.moment.world().hunts().find(|hunt| hunt.has(guard))?;
    let goal = hunt.goals().find(|goal| goal.guard == guard);
    let mut gates = match goal {
        Some(goal) => reasons(case, goal),
        None => vec![case.gate(true, "it has no place to check just now", "hunt.pause")],
    };
    gates.push(ending(case, hunt));
    let about = goal.map(|goal| {
        let [x, y, _] = goal.place.map(tenths);
        format!("the goal at {x}, {y}, picked {} s ago", tenths(goal.age))
    });
    Some(Verdict { about, ..Verdict::new("Hunt", true, gates) })
}

fn percent(share: f32) -> String {
    format!("{}%", if share < 0.1 { tenths(share * 100.0) } else { format!("{:.0}", share * 100.0) })
}

fn reasons(case: Case, goal: HuntGoal) -> Vec<Gate> {
    let what = if goal.is_hiding_place { "a hiding place" } else { "a place" };
    let likely = match percent(goal.belief).as_str() {
        "100%" => format!("it picked {what} as likely as any"),
        share => format!("it picked {what} {share} as likely as the likeliest"),
    };
    let spacing = goal.spacing.map_or("with nobody else's goal near it".to_owned(), |apart| {
        format!("{} from the nearest other goal", metres(apart))
    });
    let reasons = [
        (likely, "hunt.belief_weight"),
        (format!("{} away on foot", metres(goal.walk)), "hunt.nearness_weight"),
        (spacing, "hunt.spacing_weight"),
        ("partly on a whim".to_owned(), "hunt.thoroughness"),
    ];
    // Chance has a little say for every guard, only to break ties.
    let count = if goal.scores[3] > 0.01 { 4 } else { 3 };
    let gate = |((text, setting), score): ((String, &str), f32)| Gate {
        margin: Some(format!("scores {score:.2}")),
        ..case.gate(true, text, setting)
    };
    reasons.into_iter().zip(goal.scores).take(count).map(gate).collect()
}

fn ending(case: Case, hunt: HuntView) -> Gate {
    let text = format!(
        "the hunt goes on while belief is over {} (now {}), for {:.0} s more at most",
        percent(hunt.settings().least_belief()),
        percent(hunt.belief_left()),
        hunt.time_left()
    );
    case.gate(true, text, "hunt.thoroughness")
}
