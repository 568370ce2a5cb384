//! A guard's groups in a run. Its events and its lane name only the innermost state.

use lookout_runtime::def::{Machine, Name};

use crate::{
    host::{Event, EventKind, GuardEvent, Stage},
    run::Recording,
};

/// The state or group that the event's transition leads to.
fn destination<'a>(machine: &'a Machine, event: &Event) -> Option<&'a Name> {
    let EventKind::Guard(GuardEvent::State { transition, .. }) = &event.kind else { return None };
    Some(&machine.transitions.get(transition.as_ref()?)?.to)
}

impl Recording {
    /// The keys of the groups and the state that one of its events enters, outermost first.
    ///
    /// `machine` is that of the event's guard. There are none unless the event is a transition of it.
    pub fn entered_by<'a>(&self, event: &Event, machine: &'a Machine) -> Vec<&'a Name> {
        let Some(to) = destination(machine, event) else { return Vec::new() };
        let same_tick = self.events_in(event.tick..event.tick + 1).iter();
        let earlier = same_tick.take_while(|it| !std::ptr::eq(*it, event)).filter(|it| it.who == event.who);
        let chained = earlier.filter_map(|it| destination(machine, it)).last();
        let lane = self.lanes().iter().find(|lane| lane.guard == event.who);
        let stay = lane.and_then(|lane| lane.states.iter().rfind(|span| span.ticks.start < event.tick));
        let from = chained.map(|key| machine.innermost(key)).or(stay.map(|span| &span.key));
        let (left, mut entered) = (
            from.map(|key| machine.nesting(key)).unwrap_or_default(),
            machine.nesting(machine.innermost(to)),
        );
        let kept = left.iter().zip(&entered).take_while(|(old, new)| old == new && **new != to).count();
        entered.split_off(kept)
    }
}

impl Stage {
    /// The machine of a guard that has the state with this key.
    pub fn machine_with(&self, guard: &str, state: &str) -> Option<&Machine> {
        let (presets, def) =
            (&self.library().presets, self.def().guards.iter().find(|def| def.name == guard));
        // The timeline may have swapped its preset for another of the cast.
        let all = def.and_then(|def| presets.get(&def.preset)).into_iter().chain(presets.values());
        all.map(|preset| &preset.def().machine).find(|machine| machine.states.contains_key(state))
    }
}
