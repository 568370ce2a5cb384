//! How a guard reads and changes variables.
//!
//! Its mind holds a copy of each, declared or not, which is what conditions and curve graphs read.

use lookout_schema::Name;

use super::{GuardMut, GuardRef};
use crate::{
    Cause,
    def::{Scope, Variable},
    variables::{Key, Operation, Owner, Write},
};

impl GuardRef<'_> {
    fn key_of(&self, name: &Name, variable: &Variable) -> Key {
        let owner = match variable.scope {
            Scope::Guard => Owner::Guard(self.id),
            Scope::Squad => self.body.squad.clone().map_or(Owner::Guard(self.id), Owner::Squad),
            Scope::Team => Owner::Team(self.body.team),
        };
        (owner, name.clone())
    }

    /// A variable's present value, as the cause of a transition.
    pub fn cause_of_variable(&self, name: &Name) -> Cause {
        let (declared, value) = (self.def().variables.get(name), self.mind.counter(name));
        let (name, scope) = (name.clone(), declared.map_or(Scope::Guard, |variable| variable.scope));
        if declared.is_some_and(|variable| variable.countdown) && value == 0.0 {
            Cause::RanOut { name, scope }
        } else {
            Cause::Variable { name, scope, value }
        }
    }
}

impl GuardMut<'_> {
    /// Brings its copies up to date, at the start of a step.
    #[inline]
    pub fn refresh_variables(&mut self) {
        for (name, variable) in &self.def().variables {
            let (key, old) = (self.as_ref().key_of(name, variable), self.mind.counter(name));
            let new = match self.shared.variables.slots.get(&key) {
                Some(slot) => slot.at(self.shared.now, variable.countdown),
                None => {
                    // A counter keeps its value when a reloaded preset comes to declare it.
                    let start =
                        if variable.scope == Scope::Guard && old != 0.0 { old } else { variable.start };
                    self.write(name, variable, Operation::Create, start);
                    start
                }
            };
            self.mind.set_counter(name, new);
            // A running countdown changes at every step, which is no reason to think early.
            let changed = if variable.countdown { (old > 0.0) != (new > 0.0) } else { old != new };
            if changed {
                self.wake();
            }
        }
    }

    pub fn set_variable(&mut self, name: &Name, value: f32) {
        match self.def().variables.get(name) {
            Some(variable) => self.write(name, variable, Operation::Set, value),
            None => self.mind.set_counter(name, value),
        }
    }

    pub fn raise_variable(&mut self, name: &Name, by: f32) {
        match self.def().variables.get(name) {
            Some(variable) if variable.once_a_step => self.write(name, variable, Operation::RaiseOnce, by),
            Some(variable) => self.write(name, variable, Operation::Raise, by),
            None => self.mind.set_counter(name, self.mind.counter(name) + by),
        }
    }

    pub fn write(&mut self, name: &Name, variable: &Variable, operation: Operation, amount: f32) {
        let (key, countdown, at) =
            (self.as_ref().key_of(name, variable), variable.countdown, self.mind.clock);
        let write = Write { by: self.id, key, operation, amount, countdown, at };
        let variables = &mut self.shared.variables;
        if variable.scope != Scope::Guard {
            return variables.queue(write);
        }
        variables.apply(&write);
        if let Some(slot) = variables.slots.get(&write.key) {
            self.mind.set_counter(name, slot.at(at, countdown));
        }
    }
}
