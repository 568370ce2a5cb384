//! Runs a guard's state machine.

mod action;
mod cause;
mod condition;
mod quantity;

use std::sync::Arc;

use lookout_schema::Name;

use crate::{
    Cause, Event, EventKind, Preset, StateKeys,
    def::Focus,
    guard::data::{Activity, GuardMut, Role},
    preset::{Exit, StatePlan, TimerPlan},
    time::Time,
    variables::Operation,
};

/// The most transitions taken in one step, however long a chain of true conditions is.
const MOST_MOVES: usize = 16;

impl<'a> GuardMut<'a> {
    pub fn run_machine(&mut self) {
        if !std::mem::replace(&mut self.mind.started, true) {
            self.enter(self.mind.state, 0);
            self.act_on_entry(0, &Cause::Condition);
        }
        let mut visited = [self.mind.state; MOST_MOVES + 1];
        for moves in 0..MOST_MOVES {
            self.update_holds();
            let taken = self.first_open_exit();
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

    fn first_open_exit(&mut self) -> Option<(&'a Exit, Cause)> {
        let (exits, blank) = (&self.plan().exits, self.mind.is_blank());
        self.mind.parts_held.resize(exits.len(), 0);
        exits.iter().enumerate().find_map(|(index, exit)| {
            let before = std::mem::take(&mut self.mind.parts_held[index]);
            let skipped = blank && exit.needs_memory;
            let (holds, now) = if skipped { (false, 0) } else { self.as_ref().parts_held(&exit.def.when) };
            self.mind.parts_held[index] = now;
            if !holds {
                self.mind.lost_draws.retain(|key| *key != exit.key);
                return None;
            }
            let cause = self.as_ref().cause_of(&exit.def.when, before);
            self.wins_draw(exit).then_some((&**exit, cause))
        })
    }

    /// A transition that loses has no other draw until its condition has been false.
    fn wins_draw(&mut self, exit: &Exit) -> bool {
        let chance = self.preset.amount(&exit.def.chance);
        if chance >= 1.0 {
            return true;
        }
        if self.mind.lost_draws.contains(&exit.key) {
            return false;
        }
        let wins = self.mind.random() < chance;
        if !wins {
            self.mind.lost_draws.push(exit.key.clone());
            self.mind.last_lost_draw = Some((exit.key.clone(), self.shared.now, chance));
        }
        wins
    }

    /// Keeps each running countdown at its full length while its `hold` is true.
    pub fn hold_countdowns(&mut self) {
        for (name, variable) in &self.def().variables {
            let is_held = |hold| self.as_ref().holds(hold);
            if variable.countdown
                && self.mind.counter(name) > 0.0
                && variable.hold.as_ref().is_some_and(is_held)
            {
                self.write(name, variable, Operation::Hold, 0.0);
            }
        }
    }

    fn update_holds(&mut self) {
        for (slot, timer) in self.plan().timers.iter().enumerate() {
            if timer.hold.as_ref().is_some_and(|hold| self.as_ref().holds(hold)) {
                self.mind.held[slot] = self.mind.clock;
            }
        }
    }

    fn take(&mut self, exit: &'a Exit, cause: Cause) {
        // Its own timer is first-hand, but a state that it only passes through does not make hearsay so.
        let passing_through = self.mind.entered == self.mind.clock;
        self.mind.hops = cause.hops().unwrap_or(if passing_through { self.mind.hops } else { 0 });
        let (from, to) = (self.plan(), &self.preset.plan().states[exit.to]);
        let common =
            from.groups.iter().zip(&to.groups).take_while(|(left, entered)| Arc::ptr_eq(left, entered));
        let kept = common.count().min(exit.depth);
        self.act(&from.def.on_exit, &cause);
        for group in from.groups[kept..].iter().rev() {
            self.act(&group.on_exit, &cause);
        }
        self.enter(exit.to, kept);
        self.announce_state(from, Some(exit.key.clone()), cause.clone());
        self.act(&exit.def.actions, &cause);
        self.act_on_entry(kept, &cause);
    }

    fn act_on_entry(&mut self, kept: usize, cause: &Cause) {
        for group in &self.plan().groups[kept..] {
            self.act(&group.on_entry, cause);
        }
        self.act(&self.state().on_entry, cause);
    }

    fn announce_state(&mut self, from: &StatePlan, transition: Option<Name>, cause: Cause) {
        let to = self.plan();
        let kind = EventKind::State { from: from.label.clone(), to: to.label.clone(), transition, cause };
        let state_keys = Some(StateKeys { from: from.key.clone(), to: to.key.clone() });
        self.shared.events.push(Event { guard: self.id, kind, state_keys });
    }

    /// The guard stays in the `kept` outermost groups, so their timers run on.
    fn enter(&mut self, state: usize, kept: usize) {
        self.mind.state = state;
        self.mind.entered = self.mind.clock;
        let plan = self.plan();
        self.mind.parts_held.clear();
        self.mind.lost_draws.retain(|key| plan.exits.iter().any(|exit| exit.key == *key));
        if plan.draws_time {
            self.mind.time_draw = self.mind.random();
        }
        self.mind.held.truncate(plan.groups[..kept].iter().map(|group| group.timers.len()).sum());
        self.mind.held.resize(plan.timers.len(), self.mind.clock);
        self.restart_behaviour();
    }

    fn restart_behaviour(&mut self) {
        self.mind.activity = Activity::new(self.body.pose.facing, self.mind.clock);
        self.leave_search_for(self.state().behaviour);
    }

    /// Carries the state over by its key, after the preset has changed from `old`.
    pub fn carry_state_over(&mut self, old: &Preset) {
        let (was, plan) = (&old.plan().states[self.mind.state], self.preset.plan());
        self.wake();
        self.mind.parts_held.clear();
        match plan.states.iter().position(|state| state.key == was.key) {
            _ if !self.mind.started => self.mind.state = plan.entry,
            Some(state) => {
                self.mind.state = state;
                self.mind.held = self.carried_timers(was, &self.mind.held);
                if std::mem::discriminant(&was.def.behaviour)
                    != std::mem::discriminant(&self.state().behaviour)
                {
                    self.restart_behaviour();
                }
            }
            None => {
                // The nearest that is left: a group that the state has become, or one that held it.
                let outward =
                    std::iter::once(&was.key).chain(was.groups.iter().rev().map(|group| &group.key));
                let group = outward.into_iter().find_map(|key| plan.group(key));
                let held = std::mem::take(&mut self.mind.held);
                self.enter(group.map_or(plan.entry, |group| group.first), 0);
                self.mind.held = self.carried_timers(was, &held);
                self.announce_state(was, None, Cause::StateGone);
            }
        }
    }

    /// The times for the present state's timers, from those that the guard `held` for the state that it `was` in.
    fn carried_timers(&self, was: &StatePlan, held: &[Time]) -> Vec<Time> {
        let carried = |timer: &Arc<TimerPlan>| {
            let group = timer.group.as_ref();
            let slot = was.slot(group, timer.hold.as_ref()).or(was.slot(group, None));
            slot.and_then(|slot| held.get(slot)).copied().unwrap_or(self.mind.entered)
        };
        self.plan().timers.iter().map(carried).collect()
    }
}
