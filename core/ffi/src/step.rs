//! The two halves of a step, and the questions between them.

use std::mem::MaybeUninit;

use lookout_runtime::{Answer, Query, QueryKind};

use crate::{
    boundary::{Failure, LookoutStatus, bad_argument, duration, fill, given, guarded, item, list},
    values::{LookoutGuard, LookoutTarget, LookoutVec3, choose},
    world::LookoutWorld,
};

/// What a query asks. A game with only a ray cast answers the first kind and leaves the rest.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LookoutQueryKind {
    /// A kind that is newer than this header. Leave it unanswered.
    #[default]
    Other = 0,
    /// Is the line `from` `to` clear? Only the level counts, never a character. Use `lookout_answer_clear`.
    Line = 1,
    /// How visible is `target` to `guard`, from 0 to 1? Use `lookout_answer_amount`.
    Visibility = 2,
    /// How lit is `to`, from 0 to 1? Use `lookout_answer_amount`.
    Light = 3,
    /// How many walls does the line `from` `to` cross? Use `lookout_answer_amount`.
    Walls = 4,
    /// How far does sound travel `from` `to`, round walls? Use `lookout_answer_amount`,
    /// or `lookout_answer_nowhere` if there is no way within `length`.
    SoundPath = 5,
    /// Where within `length` of `to` can one stand, coming on foot from `from`?
    /// Use `lookout_answer_place` or `lookout_answer_nowhere`.
    Floor = 6,
    /// Is the line `from` `to` free of anything solid? Smoke does not count. Use `lookout_answer_clear`.
    /// Unanswered, it has the answer to the `Line` between the same points.
    CloseLine = 7,
    /// How long is the shortest way on foot `from` `to`? Use `lookout_answer_amount`,
    /// or `lookout_answer_nowhere` if there is no way within `length`.
    Walk = 8,
}

impl From<QueryKind> for LookoutQueryKind {
    fn from(kind: QueryKind) -> Self {
        match kind {
            QueryKind::Line => Self::Line,
            QueryKind::CloseLine => Self::CloseLine,
            QueryKind::Visibility => Self::Visibility,
            QueryKind::Light => Self::Light,
            QueryKind::Walls => Self::Walls,
            QueryKind::SoundPath => Self::SoundPath,
            QueryKind::Floor => Self::Floor,
            QueryKind::Walk => Self::Walk,
            _ => Self::Other,
        }
    }
}

/// One question about the level. The fields that its kind does not name are 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct LookoutQuery {
    pub guard: LookoutGuard,
    pub target: LookoutTarget,
    pub kind: LookoutQueryKind,
    pub from: LookoutVec3,
    pub to: LookoutVec3,
    pub length: f32,
}

impl From<Query> for LookoutQuery {
    fn from(query: Query) -> Self {
        use LookoutQueryKind as Kind;
        let line = |kind, from: [f32; 3], to: [f32; 3], length| Self {
            kind,
            from: from.into(),
            to: to.into(),
            length,
            ..Self::default()
        };
        match query {
            Query::Line { from, to } => line(Kind::Line, from, to, 0.0),
            Query::CloseLine { from, to, .. } => line(Kind::CloseLine, from, to, 0.0),
            Query::Visibility { guard, target } => {
                Self { kind: Kind::Visibility, guard: guard.into(), target: target.into(), ..Self::default() }
            }
            Query::Light { at } => line(Kind::Light, [0.0; 3], at, 0.0),
            Query::Walls { from, to } => line(Kind::Walls, from, to, 0.0),
            Query::SoundPath { from, to, limit } => line(Kind::SoundPath, from, to, limit),
            Query::Floor { from, near, within } => line(Kind::Floor, from, near, within),
            Query::Walk { from, to, limit, .. } => line(Kind::Walk, from, to, limit),
            _ => Self::default(),
        }
    }
}

/// Advances time, and counts the queries. Answer them now or in a later frame, then finish the step.
/// A query without an answer is no news, and never means "blocked".
#[unsafe(no_mangle)]
pub extern "C" fn lookout_step_begin(
    world: Option<&mut LookoutWorld>,
    seconds: f64,
    out: Option<&mut MaybeUninit<usize>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        let count = world.world.begin_step(duration(seconds)?).len();
        world.answers.clear();
        world.answers.resize(count, Answer::Unknown);
        Ok(count)
    })
}

/// One of the queries of the step that has begun.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_step_query(
    world: Option<&LookoutWorld>,
    index: usize,
    out: Option<&mut MaybeUninit<LookoutQuery>>,
) -> LookoutStatus {
    fill(out, || Ok((*item(given(world, "world")?.world.queries(), index)?).into()))
}

fn answer(world: Option<&mut LookoutWorld>, index: usize, answer: Answer) -> LookoutStatus {
    guarded(|| {
        let answers = &mut given(world, "world")?.answers;
        item(answers, index)?;
        answers[index] = answer;
        Ok(())
    })
}

/// Answers that a line is clear, or is not.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_answer_clear(
    world: Option<&mut LookoutWorld>,
    index: usize,
    clear: bool,
) -> LookoutStatus {
    answer(world, index, Answer::Clear(clear))
}

/// Answers with a share, a count or a length.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_answer_amount(
    world: Option<&mut LookoutWorld>,
    index: usize,
    amount: f32,
) -> LookoutStatus {
    answer(world, index, Answer::Amount(amount))
}

/// Answers with a place to stand.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_answer_place(
    world: Option<&mut LookoutWorld>,
    index: usize,
    place: LookoutVec3,
) -> LookoutStatus {
    answer(world, index, Answer::Place(place.into()))
}

/// Answers that there is no such place or way.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_answer_nowhere(world: Option<&mut LookoutWorld>, index: usize) -> LookoutStatus {
    answer(world, index, Answer::Nowhere)
}

/// Which `lookout_answer_` call an answer stands for.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum LookoutReply {
    /// The query is left unanswered.
    None = 0,
    Clear = 1,
    Blocked = 2,
    Amount = 3,
    Place = 4,
    Nowhere = 5,
}

/// One answer. The fields that its `reply` does not name are not read.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct LookoutAnswer {
    /// A `LookoutReply`.
    pub reply: u32,
    pub amount: f32,
    pub place: LookoutVec3,
}

impl LookoutAnswer {
    fn read(&self) -> Result<Answer, Failure> {
        let answers = [
            (LookoutReply::None, Answer::Unknown),
            (LookoutReply::Clear, Answer::Clear(true)),
            (LookoutReply::Blocked, Answer::Clear(false)),
            (LookoutReply::Amount, Answer::Amount(self.amount)),
            (LookoutReply::Place, Answer::Place(self.place.into())),
            (LookoutReply::Nowhere, Answer::Nowhere),
        ];
        choose(self.reply, "reply", answers.map(|(reply, answer)| (reply as u32, answer)))
    }
}

/// Answers the first `count` queries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lookout_step_answers(
    world: Option<&mut LookoutWorld>,
    answers: *const LookoutAnswer,
    count: usize,
) -> LookoutStatus {
    guarded(|| {
        let (slots, answers) =
            (&mut given(world, "world")?.answers, unsafe { list(answers, count, "answers")? });
        if count > slots.len() {
            return Err(bad_argument(format!("there are {count} answers to {} queries", slots.len())));
        }
        answers.iter().try_for_each(|answer| answer.read().map(drop))?;
        slots
            .iter_mut()
            .zip(answers)
            .try_for_each(|(slot, answer)| answer.read().map(|answer| *slot = answer))
    })
}

/// Counts the queries of the step that has begun, as in a world that was saved between its halves.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_step_query_count(
    world: Option<&LookoutWorld>,
    out: Option<&mut MaybeUninit<usize>>,
) -> LookoutStatus {
    fill(out, || Ok(given(world, "world")?.answers.len()))
}

/// Lets the guards sense and think, and counts the events.
#[unsafe(no_mangle)]
pub extern "C" fn lookout_step_finish(
    world: Option<&mut LookoutWorld>,
    out: Option<&mut MaybeUninit<usize>>,
) -> LookoutStatus {
    fill(out, || {
        let world = given(world, "world")?;
        let count = world.world.finish_step(&world.answers).len();
        world.answers.clear();
        Ok(count)
    })
}
