//! Where a state stands in its machine: the groups that it is in, and what tells it from a namesake.

use lookout_runtime::{Name, def::Condition};
use lookout_sim::{Event, EventKind, GuardEvent, Recording, Stage};

/// "Alert, Sweeping": the groups that hold a state, outermost first, unless there are none.
pub fn around(stage: &Stage, guard: &str, state: &str) -> Option<String> {
    let machine = stage.machine_with(guard, state)?;
    let mut labels: Vec<_> =
        machine.nesting(state).into_iter().map(|key| machine.label(key).as_str()).collect();
    // A part, its group and its one state often share a name.
    labels.dedup();
    labels.pop();
    (!labels.is_empty()).then(|| labels.join(", "))
}

/// The key of the state that a guard was in once a tick was over.
pub fn state_at<'a>(recording: &'a Recording, guard: &str, tick: u32) -> Option<&'a Name> {
    let lane = recording.lanes().iter().find(|lane| lane.guard == guard)?;
    lane.states.iter().rfind(|span| span.ticks.start <= tick).map(|span| &span.key)
}

/// If a change of state waited for a group's timer, the index of the earlier event that entered that group.
pub fn timer_start(recording: &Recording, effect: &Event, earlier: &[Event]) -> Option<usize> {
    let EventKind::Guard(GuardEvent::State { transition, .. }) = &effect.kind else { return None };
    let machine =
        recording.stage().machine_with(&effect.who, state_at(recording, &effect.who, effect.tick)?)?;
    let mut timed = None;
    machine.transitions.get(transition.as_ref()?)?.when.walk(&mut |condition| {
        if let Condition::InGroup { group, .. } = condition {
            timed = group.as_ref();
        }
    });
    let group = timed?;
    earlier.iter().rposition(|it| it.who == effect.who && recording.entered_by(it, machine).contains(&group))
}

/// A state's label, with its key if that is all that tells it from a namesake.
pub fn state_title(key: &str, label: &str, has_namesake: bool) -> String {
    match key.strip_prefix(label).unwrap_or(key).trim() {
        rest if !rest.is_empty() && has_namesake => format!("{label} ({rest})"),
        _ => label.to_owned(),
    }
}
