//! One step's queries and answers, in the runtime's own space.

use glam::Vec3;

use crate::{Answer, Query, Space};

/// After this many seconds without an answer, an open, level floor is assumed.
pub(crate) const ANSWER_PATIENCE: f32 = 1.0;

/// Where to find the answer to a query.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ticket(pub u32);

impl Ticket {
    /// The one for the query that was asked so many later.
    pub fn plus(self, queries: u32) -> Self {
        Self(self.0.saturating_add(queries))
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Questions {
    pub space: Space,
    pub asked: Vec<Query>,
}

impl Questions {
    pub fn ask(&mut self, query: Query) -> Ticket {
        let ticket = self.next_ticket();
        self.asked.push(query);
        ticket
    }

    pub fn next_ticket(&self) -> Ticket {
        Ticket(self.asked.len() as u32)
    }

    pub fn line(&mut self, from: Vec3, to: Vec3) -> Ticket {
        self.ask(Query::Line { from: self.space.point_out(from), to: self.space.point_out(to) })
    }

    pub fn light(&mut self, at: Vec3) -> Ticket {
        self.ask(Query::Light { at: self.space.point_out(at) })
    }

    pub fn walls(&mut self, from: Vec3, to: Vec3) -> Ticket {
        self.ask(Query::Walls { from: self.space.point_out(from), to: self.space.point_out(to) })
    }

    pub fn sound_path(&mut self, from: Vec3, to: Vec3, limit: f32) -> Ticket {
        let space = self.space;
        self.ask(Query::SoundPath {
            from: space.point_out(from),
            to: space.point_out(to),
            limit: space.length_out(limit),
        })
    }

    pub fn floor(&mut self, from: Vec3, near: Vec3, within: f32) -> Ticket {
        let space = self.space;
        self.ask(Query::Floor {
            from: space.point_out(from),
            near: space.point_out(near),
            within: space.length_out(within),
        })
    }
}

/// Each reader gives `None` for no news.
#[derive(Clone, Copy)]
pub(crate) struct Answers<'a> {
    pub space: Space,
    pub given: &'a [Answer],
}

impl Answers<'_> {
    pub fn get(self, ticket: Ticket) -> Answer {
        self.given.get(ticket.index()).copied().unwrap_or_default()
    }

    pub fn clear(self, ticket: Ticket) -> Option<bool> {
        let Answer::Clear(clear) = self.get(ticket) else { return None };
        Some(clear)
    }

    pub fn amount(self, ticket: Ticket) -> Option<f32> {
        let Answer::Amount(amount) = self.get(ticket) else { return None };
        (amount >= 0.0).then_some(amount)
    }

    /// Infinite if there is no way.
    pub fn length(self, ticket: Ticket) -> Option<f32> {
        match self.get(ticket) {
            Answer::Nowhere => Some(f32::INFINITY),
            _ => Some(self.amount(ticket)? / self.space.length_out(1.0)),
        }
    }

    pub fn place(self, ticket: Ticket) -> Option<Option<Vec3>> {
        match self.get(ticket) {
            Answer::Nowhere => Some(None),
            Answer::Place(place) => self.space.point_in(place).ok().map(Some),
            _ => None,
        }
    }
}
