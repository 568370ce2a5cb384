//! The two halves of a step, with the game's answers between them.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::Time;
use lookout_runtime::{self as runtime, Answer, EventKind, Host, Notice, QueryKind, StateKeys};

use crate::{GuardIntent, Lookout};

/// Something that changed for one guard. They are written in the order that they happened.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GuardEvent {
    /// Whom it happened to.
    pub guard: Entity,
    /// What happened. [`Lookout::target_entity`] finds the entity behind a target's id.
    pub kind: EventKind,
    /// For [`EventKind::State`], whose labels a designer may change: the keys, which stay the same.
    pub state_keys: Option<StateKeys>,
}

/// Something that makes this game's guards differ from the preview's. Each is written and logged once.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct GameNotice(pub Notice);

/// What this step needs to know about the level. Answer them in [`LookoutSystems::Answer`](crate::LookoutSystems::Answer).
///
/// No answer is no news, so guards see nothing until some system does.
#[derive(Resource, Debug, Default)]
pub struct Questions {
    queries: Vec<runtime::Query>,
    answers: Vec<Answer>,
    /// The kinds that a host's defaults have answered in this step.
    assumed: Vec<QueryKind>,
}

struct RayCast<F>(F);

impl<F: FnMut(Vec3, Vec3) -> bool> Host for RayCast<F> {
    fn line_is_clear(&mut self, from: [f32; 3], to: [f32; 3]) -> bool {
        self.0(from.into(), to.into())
    }
}

impl Questions {
    /// Answers with only a ray cast, which says whether the line between two points is clear.
    /// That is enough for [`Lamp`](crate::Lamp)s. Other questions get a [`Host`]'s defaults, and a [`GameNotice`].
    pub fn answer_lines(&mut self, is_clear: impl FnMut(Vec3, Vec3) -> bool) {
        self.answer_with(&mut RayCast(is_clear));
    }

    /// Puts every question that has no answer yet to `host`.
    pub fn answer_with(&mut self, host: &mut impl Host) {
        let assumed = QueryKind::assumed_in(&mut || {
            for (query, answer) in self.iter_mut().filter(|(_, answer)| **answer == Answer::Unknown) {
                *answer = query.ask(host);
            }
        });
        self.assumed.extend(assumed);
    }

    /// Each question with the place for its answer, to answer them in a batch or in several systems.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (runtime::Query, &mut Answer)> {
        self.queries.iter().copied().zip(&mut self.answers)
    }
}

pub(crate) fn ask(mut lookout: ResMut<Lookout>, questions: ResMut<Questions>, time: Res<Time>) {
    let Questions { queries, answers, assumed } = questions.into_inner();
    assumed.clear();
    lookout.newly_linked.clear();
    lookout.begin_step(time.delta()).clone_into(queries);
    answers.clear();
    answers.resize(queries.len(), Answer::Unknown);
}

pub(crate) fn think(
    mut lookout: ResMut<Lookout>,
    questions: Res<Questions>,
    mut intents: Query<(Entity, &mut GuardIntent)>,
    mut events: MessageWriter<GuardEvent>,
    mut notices: MessageWriter<GameNotice>,
) {
    lookout.finish_step(&questions.answers);
    for kind in &questions.assumed {
        lookout.note_assumed(*kind);
    }
    for notice in lookout.take_notices() {
        log::warn!("{notice}");
        notices.write(GameNotice(notice));
    }
    let named = |event: &runtime::Event| {
        let guard = lookout.guard_entity(event.guard)?;
        Some(GuardEvent { guard, kind: event.kind.clone(), state_keys: event.state_keys.clone() })
    };
    events.write_batch(lookout.events().iter().filter_map(named));
    for (entity, mut intent) in &mut intents {
        let guard = lookout.guard_id(entity).and_then(|id| lookout.guard(id));
        intent.set_if_neq(GuardIntent(guard.map(|guard| guard.intent())));
    }
}
