//! Runs a guard's state machine.

mod action;
mod condition;

use lookout_schema::Name;

use crate::{
    Cause, Event, EventKind, Preset, StateKeys,
    def::Focus,
    guard::data::{Activity, GuardMut, Role},
    preset::{Exit, StatePlan},
    time::Time,
};

/// The most transitions taken in one step, however long a chain of true conditions is.
const MOST_MOVES: usize = 16;

impl<'a> GuardMut<'a> {
    pub fn run_machine(&mut self) {
        if !std::mem::replace(&mut self.mind.started, true) {
            self.enter(self.mind.state);
            self.act(&self.state().on_entry, &Cause::Condition);
        }
        let mut visited = [self.mind.state; MOST_MOVES + 1];
        for moves in 0..MOST_MOVES {
            self.update_holds();
            let (guard, blank) = (self.as_ref(), self.mind.is_blank());
            let mut exits = self.plan().exits.iter().filter(|exit| !(blank && exit.needs_memory));
            let taken = exits.find_map(|exit| Some((exit, guard.check(&exit.def.when)?)));
            // A state may restart itself, but a step never comes back round to one that it has been in.
            let Some((exit, cause)) = taken.filter(|(exit, _)| moves == 0 || !visited.contains(&exit.to))
            else {
                break;
            };
            visited[moves + 1] = exit.to;
            self.take(exit, cause);
        }
        if self.state().focus != Focus::Ally {
            self.mind.records.retain(|record| record.role != Role::Ally);
        }
    }

    fn update_holds(&mut self) {
        for (slot, hold) in self.plan().holds.iter().enumerate() {
            if self.as_ref().check(hold).is_some() {
                self.mind.held[slot] = self.mind.clock;
            }
        }
    }

    fn take(&mut self, exit: &'a Exit, cause: Cause) {
        let from = self.plan();
        self.enter(exit.to);
        self.announce_state(from, Some(exit.key.clone()), cause.clone());
        self.act(&exit.def.actions, &cause);
        self.act(&self.state().on_entry, &cause);
    }

    fn announce_state(&mut self, from: &StatePlan, transition: Option<Name>, cause: Cause) {
        let to = self.plan();
        let kind = EventKind::State { from: from.label.clone(), to: to.label.clone(), transition, cause };
        let state_keys = Some(StateKeys { from: from.key.clone(), to: to.key.clone() });
        self.shared.events.push(Event { guard: self.id, kind, state_keys });
    }

    fn enter(&mut self, state: usize) {
        self.mind.state = state;
        self.mind.entered = self.mind.clock;
        self.mind.held.clear();
        self.mind.held.resize(self.plan().holds.len(), Time::NEVER);
        self.restart_behaviour();
    }

    fn restart_behaviour(&mut self) {
        self.mind.activity = Activity::new(self.body.pose.facing, self.mind.clock);
        if !self.state().behaviour.traits().with_squad {
            self.leave_search();
        }
    }

    /// Carries the state over by its key, after the preset has changed from `old`.
    pub fn carry_state_over(&mut self, old: &Preset) {
        let (was, plan) = (&old.plan().states[self.mind.state], self.preset.plan());
        self.wake();
        match plan.states.iter().position(|state| state.key == was.key) {
            _ if !self.mind.started => self.mind.state = plan.entry,
            Some(state) => {
                self.mind.state = state;
                let held = |hold| {
                    was.holds.iter().zip(&self.mind.held).find(|(old, _)| *old == hold).map(|(_, at)| *at)
                };
                self.mind.held =
                    self.plan().holds.iter().map(|hold| held(hold).unwrap_or(Time::NEVER)).collect();
                if std::mem::discriminant(&was.def.behaviour)
                    != std::mem::discriminant(&self.state().behaviour)
                {
                    self.restart_behaviour();
                }
            }
            None => {
                self.enter(plan.entry);
                self.announce_state(was, None, Cause::StateGone);
            }
        }
    }
}
