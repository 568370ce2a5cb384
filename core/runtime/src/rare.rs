use std::ops::Deref;

use serde::{Deserialize, Serialize};

/// A list that is empty for most guards, and then takes one word.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<T>", into = "Vec<T>")]
#[expect(clippy::box_collection, reason = "a bare `Vec` is three words")]
pub(crate) struct Rare<T: Clone>(Option<Box<Vec<T>>>);

impl<T: Clone> Rare<T> {
    /// Takes out the items that `replaced` picks, and adds `new` at the end.
    pub fn replace(&mut self, replaced: impl Fn(&T) -> bool, new: Option<T>) {
        self.0.iter_mut().for_each(|list| list.retain(|item| !replaced(item)));
        if let Some(new) = new {
            let list = self.0.get_or_insert_default();
            list.reserve_exact(1);
            list.push(new);
        }
    }

    /// Adds or removes `item`, so that the list works as a set.
    pub fn switch(&mut self, item: T, present: bool)
    where
        T: PartialEq,
    {
        self.replace(|listed| *listed == item, present.then(|| item.clone()));
    }
}

impl<T: Clone> Default for Rare<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Clone> Deref for Rare<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }
}

impl<T: Clone> From<Vec<T>> for Rare<T> {
    fn from(list: Vec<T>) -> Self {
        Self((!list.is_empty()).then(|| Box::new(list)))
    }
}

impl<T: Clone> From<Rare<T>> for Vec<T> {
    fn from(rare: Rare<T>) -> Self {
        rare.0.map_or_else(Vec::new, |list| *list)
    }
}
