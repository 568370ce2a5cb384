//! The second half of a captured step, and how it replays under rules that may have changed.

use std::iter::repeat;

use serde::{Deserialize, Serialize};

use crate::{Answer, Event, Query, World};

/// Part of the file format, like [`Call`](super::Call).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FinishedStep {
    /// There may be fewer than queries.
    answers: Vec<Answer>,
    /// How many queries there were.
    asked: usize,
    /// The first release did not store this.
    #[serde(default)]
    output: Option<Output>,
}

/// What the game's runtime returned from the two halves.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Output {
    queries: Vec<Query>,
    events: Vec<Event>,
}

impl FinishedStep {
    pub fn new(queries: Vec<Query>, answers: &[Answer], events: &[Event]) -> Self {
        let asked = queries.len();
        let answers = answers.iter().copied().take(asked).collect();
        Self { answers, asked, output: Some(Output { queries, events: events.to_vec() }) }
    }

    /// How many queries and events it holds.
    pub fn size(&self) -> usize {
        self.asked + self.output.as_ref().map_or(0, |output| output.events.len())
    }

    pub fn has_events(&self) -> bool {
        self.output.is_some()
    }

    /// Finishes the open step, and returns whether that went as in the game, as far as can be told.
    /// If the game's events were stored, they take the place of the replay's.
    pub fn repeat(&self, world: &mut World) -> bool {
        let same_queries = self.was_asked(world.queries());
        let answers = self.answers_to(world.queries());
        world.finish_step(&answers);
        let Some(output) = &self.output else { return same_queries };
        let same_events = world.events == output.events;
        world.events.clone_from(&output.events);
        same_queries && same_events
    }

    /// What the game was asked and what it said. Unless that was stored, the `replayed` queries stand in.
    pub fn exchange(&self, replayed: &[Query]) -> Vec<(Query, Answer)> {
        let queries = self.output.as_ref().map_or(replayed, |output| &output.queries);
        queries.iter().copied().zip(self.answers_to(queries)).collect()
    }

    /// One answer for each query. A query that the game never had gets [`Answer::Unknown`].
    pub fn answers_to(&self, queries: &[Query]) -> Vec<Answer> {
        if self.was_asked(queries) {
            return self.answers.iter().copied().chain(repeat(Answer::Unknown)).take(queries.len()).collect();
        }
        let Some(output) = &self.output else { return self.ray_answers_to(queries) };
        let answer = |query| {
            let index = output.queries.iter().position(|asked| asked == query)?;
            self.answers.get(index).copied()
        };
        queries.iter().map(|query| answer(query).unwrap_or_default()).collect()
    }

    fn was_asked(&self, queries: &[Query]) -> bool {
        self.output.as_ref().map_or(self.asked == queries.len(), |output| output.queries == queries)
    }

    /// With no stored queries, rays can still be matched by their order if there are just as many.
    fn ray_answers_to(&self, queries: &[Query]) -> Vec<Answer> {
        let is_ray = |query: &Query| matches!(query, Query::Line { .. });
        let mut given = self.answers.iter().copied().filter(|answer| matches!(answer, Answer::Clear(_)));
        let rays_match = given.clone().count() == queries.iter().filter(|query| is_ray(query)).count();
        let answer = |query| if rays_match && is_ray(query) { given.next() } else { None };
        queries.iter().map(answer).map(Option::unwrap_or_default).collect()
    }
}
