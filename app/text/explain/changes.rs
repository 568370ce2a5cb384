//! How a run differs from another, in words.

use lookout_runtime::Awareness;
use lookout_sim::{Change, Milestone};

use crate::text::words;

/// "gate spots player 1.4 s later".
pub fn sentence(change: &Change) -> String {
    let mut what = match &change.milestone {
        Milestone::Awareness(target, to) => {
            format!("{} {}", words::verb(Awareness::Unknown, *to), words::subject(target))
        }
        Milestone::State(state) => format!("enters {state}"),
        _ => "does something".to_owned(),
    };
    match change.repeat {
        0 => {}
        1 => what += " again",
        repeat => what += &format!(" (time {})", repeat + 1),
    }
    let (guard, seconds) = (&change.guard, |seconds: f64| words::number(seconds as f32));
    match (change.before, change.after) {
        (Some(before), Some(after)) => {
            let way = if after > before { "later" } else { "sooner" };
            format!("{guard} {what} {} s {way}", seconds((after - before).abs()))
        }
        (Some(before), None) => format!("{guard} no longer {what} (it did at {} s)", seconds(before)),
        _ => format!("{guard} now {what}, at {} s", seconds(change.seconds())),
    }
}
