//! What a guard goes to and looks at.

use crate::{
    Source,
    def::Focus,
    guard::data::{GuardRef, Record, Role},
};

impl<'a> GuardRef<'a> {
    /// The record that the state's behaviour is about.
    pub fn focus(&self) -> Option<&'a Record> {
        let threat = || {
            self.mind
                .target
                .and_then(|id| self.mind.record(Source::Target(id)))
                .or_else(|| self.mind.top(Role::Threat))
        };
        match self.plan().def.focus {
            Focus::Threat => threat().or_else(|| self.mind.top(Role::Thing)),
            Focus::Ally => self.mind.top(Role::Ally).or_else(threat),
            Focus::Thing => self.mind.top(Role::Thing).or_else(threat),
        }
    }
}
