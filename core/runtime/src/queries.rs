//! One step's queries and answers, in the runtime's own space.

use glam::Vec3;

use crate::{Answer, Query, Space, hash::stable_hash, time::Time};

/// After this many seconds without an answer, an open, level floor is assumed.
pub(crate) const ANSWER_PATIENCE: f32 = 1.0;

/// Where to find the answer to a query.
#[derive(Clone, Copy, Debug)]
pub(crate) struct QueryIndex(pub u32);

impl QueryIndex {
    /// The index of a later query.
    pub fn plus(self, queries: u32) -> Self {
        Self(self.0.saturating_add(queries))
    }

    pub fn get(self) -> usize {
        self.0 as usize
    }
}

/// One look's part of the game's budget, for the rays to cells that it can do without.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// How many queries the batch may come to.
    pub most: usize,
    start: usize,
}

impl Allowance {
    pub const ALL: Self = Self { most: usize::MAX, start: 0 };

    /// Each look begins at another cell, so that all of them get their turn.
    pub fn up_to(most: usize, due: Time) -> Self {
        Self { most, start: (stable_hash(&due.nanos().to_le_bytes()) >> 32) as usize }
    }

    /// The indices of so many cells, in the order to try them.
    pub fn order(self, count: usize) -> impl Iterator<Item = usize> {
        let first = self.start % count.max(1);
        (first..count).chain(0..first)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct QueryBatch {
    pub space: Space,
    pub asked: Vec<Query>,
}

impl QueryBatch {
    pub fn ask(&mut self, query: Query) -> QueryIndex {
        let index = self.next_index();
        self.asked.push(query);
        index
    }

    pub fn next_index(&self) -> QueryIndex {
        QueryIndex(self.asked.len() as u32)
    }

    /// How many more queries bring it to `most`.
    pub fn room(&self, most: usize) -> usize {
        most.saturating_sub(self.asked.len())
    }

    pub fn line(&mut self, from: Vec3, to: Vec3) -> QueryIndex {
        self.ask(Query::Line { from: self.space.point_out(from), to: self.space.point_out(to) })
    }

    pub fn light(&mut self, at: Vec3) -> QueryIndex {
        self.ask(Query::Light { at: self.space.point_out(at) })
    }

    pub fn walls(&mut self, from: Vec3, to: Vec3) -> QueryIndex {
        self.ask(Query::Walls { from: self.space.point_out(from), to: self.space.point_out(to) })
    }

    pub fn sound_path(&mut self, from: Vec3, to: Vec3, limit: f32) -> QueryIndex {
        let space = self.space;
        self.ask(Query::SoundPath {
            from: space.point_out(from),
            to: space.point_out(to),
            limit: space.length_out(limit),
        })
    }

    pub fn walk(&mut self, from: Vec3, to: Vec3, limit: f32) -> QueryIndex {
        let space = self.space;
        self.ask(Query::Walk {
            from: space.point_out(from),
            to: space.point_out(to),
            limit: space.length_out(limit),
        })
    }

    pub fn floor(&mut self, from: Vec3, near: Vec3, within: f32) -> QueryIndex {
        let space = self.space;
        self.ask(Query::Floor {
            from: space.point_out(from),
            near: space.point_out(near),
            within: space.length_out(within),
        })
    }
}

/// Each reader gives `None` for a query that was not answered.
#[derive(Clone, Copy)]
pub(crate) struct Answers<'a> {
    pub space: Space,
    pub given: &'a [Answer],
}

impl Answers<'_> {
    pub fn get(self, index: QueryIndex) -> Answer {
        self.given.get(index.get()).copied().unwrap_or_default()
    }

    pub fn clear(self, index: QueryIndex) -> Option<bool> {
        let Answer::Clear(clear) = self.get(index) else { return None };
        Some(clear)
    }

    pub fn amount(self, index: QueryIndex) -> Option<f32> {
        let Answer::Amount(amount) = self.get(index) else { return None };
        (amount >= 0.0).then_some(amount)
    }

    /// Infinite if there is no way.
    pub fn length(self, index: QueryIndex) -> Option<f32> {
        match self.get(index) {
            Answer::Nowhere => Some(f32::INFINITY),
            _ => Some(self.amount(index)? / self.space.length_out(1.0)),
        }
    }

    pub fn place(self, index: QueryIndex) -> Option<Option<Vec3>> {
        match self.get(index) {
            Answer::Nowhere => Some(None),
            Answer::Place(place) => self.space.point_in(place).ok().map(Some),
            _ => None,
        }
    }
}
