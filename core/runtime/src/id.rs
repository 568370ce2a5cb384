//! Typed, generational ids, and the store that hands them out.

use std::{marker::PhantomData, ops::Range};

use serde::{Deserialize, Serialize};

pub(crate) trait Id: Copy {
    fn new(index: u32, generation: u32) -> Self;
    fn parts(self) -> (usize, u32);
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// It converts to and from a `u64`, which is never 0, for a game's own saves and scripts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(from = "u64", into = "u64")]
        pub struct $name {
            index: u32,
            generation: u32,
        }

        impl From<u64> for $name {
            fn from(bits: u64) -> Self {
                Self { index: bits as u32, generation: (bits >> 32) as u32 }
            }
        }

        impl From<$name> for u64 {
            fn from(id: $name) -> Self {
                u64::from(id.generation) << 32 | u64::from(id.index)
            }
        }

        impl Id for $name {
            fn new(index: u32, generation: u32) -> Self {
                Self { index, generation }
            }
            fn parts(self) -> (usize, u32) {
                (self.index as usize, self.generation)
            }
        }
    };
}

id! {
    /// A guard in one [`World`](crate::World). Once the guard is removed, its id names nobody.
    GuardId
}
id! {
    /// A target in one [`World`](crate::World). Once the target is removed, its id names nothing.
    TargetId
}
id! {
    /// A place in one [`World`](crate::World). Once the place is removed, its id names nothing.
    PlaceId
}

id! {
    /// A zone in one [`World`](crate::World). Once the zone is removed, its id names nothing.
    ZoneId
}

id! {
    /// A lamp in one [`World`](crate::World). Once the lamp is removed, its id names nothing.
    LampId
}

/// What a record is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Source {
    /// A target or a thing.
    Target(TargetId),
    /// An ally that called for help.
    Ally(GuardId),
    /// Only a place, such as where a bottle landed. A guard has one such record at most.
    Place,
}

impl Source {
    /// The target, if the record is about one.
    pub fn target(self) -> Option<TargetId> {
        match self {
            Self::Target(target) => Some(target),
            _ => None,
        }
    }

    pub(crate) fn of(maker: Option<TargetId>) -> Self {
        maker.map_or(Self::Place, Self::Target)
    }
}

/// Unlike the slot-map crates, its free list is plain data, so a restored copy hands out the same ids.
#[derive(Clone, Debug)]
pub(crate) struct Arena<I, T> {
    /// Each with its generation.
    pub slots: Vec<(u32, Option<T>)>,
    pub free: Vec<u32>,
    /// From the first slot that is in use to the last, so that a world which was emptied steps quickly.
    span: Range<usize>,
    id: PhantomData<I>,
}

impl<I, T> Default for Arena<I, T> {
    fn default() -> Self {
        Self::new(Vec::new(), Vec::new())
    }
}

impl<I, T> Arena<I, T> {
    pub fn new(slots: Vec<(u32, Option<T>)>, free: Vec<u32>) -> Self {
        let mut arena = Self { span: 0..slots.len(), slots, free, id: PhantomData };
        arena.narrow_span();
        arena
    }

    /// Every slot outside these is empty.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    fn narrow_span(&mut self) {
        let is_used = |index: &usize| self.slots[*index].1.is_some();
        self.span = match (self.span().find(is_used), self.span().rfind(is_used)) {
            (Some(first), Some(last)) => first..last + 1,
            _ => 0..0,
        };
    }
}

impl<I: Id, T> Arena<I, T> {
    pub fn insert(&mut self, value: T) -> I {
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push((0, None));
            self.slots.len() as u32 - 1
        });
        let slot = &mut self.slots[index as usize];
        *slot = (slot.0.wrapping_add(1).max(1), Some(value));
        let at = index as usize;
        self.span = self.span.start.min(at)..self.span.end.max(at + 1);
        I::new(index, slot.0)
    }

    /// The same ids with other values, unless `convert` fails.
    pub fn try_map<U, E>(&self, mut convert: impl FnMut(&T) -> Result<U, E>) -> Result<Arena<I, U>, E> {
        let slots = self
            .slots
            .iter()
            .map(|(generation, value)| Ok((*generation, value.as_ref().map(&mut convert).transpose()?)));
        Ok(Arena::new(slots.collect::<Result<_, E>>()?, self.free.clone()))
    }

    /// Whether the free list of an arena read from a save is just its empty slots.
    pub fn is_valid(&self) -> bool {
        let mut free = self.free.clone();
        free.sort_unstable();
        free.into_iter()
            .eq((0..).zip(&self.slots).filter(|(_, slot)| slot.1.is_none()).map(|(index, _)| index))
    }

    pub fn remove(&mut self, id: I) -> Option<T> {
        self.get(id)?;
        let (index, _) = id.parts();
        self.free.push(index as u32);
        let value = self.slots[index].1.take();
        self.narrow_span();
        value
    }

    pub fn get(&self, id: I) -> Option<&T> {
        let (index, generation) = id.parts();
        self.slots.get(index).filter(|slot| slot.0 == generation)?.1.as_ref()
    }

    pub fn get_mut(&mut self, id: I) -> Option<&mut T> {
        let (index, generation) = id.parts();
        self.slots.get_mut(index).filter(|slot| slot.0 == generation)?.1.as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        let slots = (self.span.start as u32..).zip(&self.slots[self.span()]);
        slots.filter_map(|(index, slot)| Some((I::new(index, slot.0), slot.1.as_ref()?)))
    }

    pub fn slot_mut(&mut self, index: usize) -> Option<(I, &mut T)> {
        let (generation, value) = self.slots.get_mut(index)?;
        Some((I::new(index as u32, *generation), value.as_mut()?))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (I, &mut T)> {
        let slots = (self.span.start as u32..).zip(&mut self.slots[self.span.clone()]);
        slots.filter_map(|(index, slot)| Some((I::new(index, slot.0), slot.1.as_mut()?)))
    }
}
