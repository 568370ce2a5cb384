//! Named numbers on a target or a zone.

use std::sync::Arc;

use lookout_schema::Name;

use crate::Error;

/// In order of name. One that is not listed is 0. A clone shares the list, so a guard remembers it for free.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Facts(Arc<[(Name, f32)]>);

impl Facts {
    /// Of a name that is listed twice, the greater value counts.
    pub fn new(facts: impl IntoIterator<Item = (Name, f32)>) -> Self {
        let mut facts = Vec::from_iter(facts);
        facts.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        facts.dedup_by(|later, first| later.0 == first.0);
        Self(facts.into())
    }

    /// The same for a list that a game gave.
    pub fn checked(facts: Vec<(Name, f32)>) -> Result<Self, Error> {
        if facts.iter().all(|(_, value)| value.is_finite()) {
            Ok(Self::new(facts))
        } else {
            Err(Error::BadNumber)
        }
    }

    pub fn list(&self) -> &[(Name, f32)] {
        &self.0
    }

    pub fn get(&self, name: &str) -> f32 {
        self.0.iter().find(|(listed, _)| listed == name).map_or(0.0, |(_, value)| *value)
    }

    pub fn with(&self, name: Name, value: f32) -> Result<Self, Error> {
        let mut facts = self.0.to_vec();
        facts.retain(|(listed, _)| *listed != name);
        facts.push((name, value));
        Self::checked(facts)
    }

    /// Becomes what [`new`](Self::new) would make of `facts`, and allocates only if that is a change.
    pub fn update<'a, I: Iterator<Item = &'a (Name, f32)>>(&mut self, facts: impl Fn() -> I) {
        let is_kept =
            |(name, value): &(Name, f32)| self.0.iter().any(|own| own.0 == *name && own.1 >= *value);
        if !(facts().all(is_kept) && self.0.iter().all(|own| facts().any(|fact| fact == own))) {
            *self = Self::new(facts().cloned());
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.0, &other.0) {
            self.clone_from(other);
        }
    }
}
