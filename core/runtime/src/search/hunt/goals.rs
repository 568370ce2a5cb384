//! Who goes where in a hunt, and why.

use glam::{Vec2, Vec3};

use super::Hunt;
use crate::{GuardId, hash::stable_hash, search::Searcher, time::Time};

/// A guard that has set off keeps its goal for this many seconds even once it is cleared, or it would dither.
const COMMITMENT: f32 = 1.5;
/// It weighs its goal against the others again after this many,
const REVIEW: f32 = 3.0;
/// and after this many if it found none.
const RETRY: f32 = 0.6;
/// What the goal that it has scores on top, so that it does not dither between two.
const LOYALTY: f32 = 0.15;
/// What a goal straight on scores over one straight back for a guard that is walking, so that it keeps to its way.
const MOMENTUM: f32 = 0.3;
/// A goal is as good as cleared with this share of the belief that it was picked for.
const CLEARED: f32 = 0.25;
/// A cell with less than this share of the greatest belief is not worth a walk.
const UNLIKELY: f32 = 0.03;
/// A walk of these metres has half the nearness of none.
const HALF_NEAR: f32 = 8.0;
/// A cell straight behind counts as this many metres further than one straight ahead.
const TURN_COST: f32 = 3.0;
/// Goals these metres apart on foot do not crowd each other at all.
const ELBOW_ROOM: f32 = 16.0;
/// The most that chance adds to a score for a guard who only fumbles,
const WHIM: f32 = 2.0;
/// and for any guard, to choose between two places that are just as good.
const TIE_BREAK: f32 = 0.01;
/// A guard stops and turns to a goal within these metres, which may save the walk,
const PEEK_RANGE: f32 = 7.0;
/// for this many seconds.
const PEEK: f32 = 0.8;
/// A goal counts as out of reach after this many seconds, and two more for each metre.
const PATIENCE: f32 = 10.0;
/// Under this share of its speed, as in a queue, a guard's steps say nothing of its course.
const DAWDLING: f32 = 0.5;
/// Its course follows its steps with a lag of these seconds, which smooths out swerves.
const COURSE_LAG: f32 = 0.15;
/// It takes up a course once the cosine between its steps and its facing is over this,
const ALIGNED: f32 = 0.7;
/// and drops it if that between its steps and the course is under this, as when it gives way.
const BACKWARD: f32 = -0.3;

#[derive(Clone, Debug)]
pub(crate) struct Hunter {
    pub id: GuardId,
    /// Makes its slips its own.
    pub seed: u32,
    pub position: Vec3,
    /// The way that it is walking, or zero. Its length, up to 1, is how steadily.
    pub course: Vec2,
    pub thought: Time,
    pub cell: Option<usize>,
    pub walks: bool,
    pub goal: Option<Goal>,
    /// When its latest walk ended.
    pub stopped: Time,
    /// When it next weighs its goal.
    pub review: Time,
}

/// A place to check, and what spoke for it when it was picked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub cell: usize,
    pub place: Vec3,
    pub picked: Time,
    pub is_hiding_place: bool,
    /// Whether to try a look from where the guard stands first.
    pub peek: bool,
    pub weight: f32,
    /// That as a share of the greatest.
    pub likelihood: f32,
    /// In metres on foot.
    pub walk: f32,
    /// The same from the nearest of the others' goals, if that is near at all.
    pub spacing: Option<f32>,
    /// For belief, nearness, spacing and chance.
    pub scores: [f32; 4],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Move {
    /// Walk to a place, on this course for now.
    Walk(Vec3, Vec2),
    /// Stand, and turn to a place.
    Peek(Vec3),
    /// Stand, and look about.
    Pause,
    /// Stand, and look about toward a place.
    Watch(Vec3),
}

impl Goal {
    /// Whether it is too soon to drop it, for a guard that last thought `before`. The end of a peek is a time to.
    fn binds(&self, before: Time, now: Time) -> bool {
        let peek_ends = self.peek && now.waited(self.picked, PEEK) && !before.waited(self.picked, PEEK);
        !peek_ends && !now.waited(self.picked, COMMITMENT + if self.peek { PEEK } else { 0.0 })
    }
}

impl Hunter {
    pub fn new(id: GuardId, seed: u32, position: Vec3, now: Time) -> Self {
        Self {
            id,
            seed,
            position,
            course: Vec2::ZERO,
            thought: now,
            cell: None,
            walks: false,
            goal: None,
            stopped: Time::NEVER,
            review: now,
        }
    }

    /// From 0 to 1, and the same for one cell throughout one choice.
    fn whim(&self, [x, y]: [i32; 2], now: Time) -> f32 {
        let words = [self.seed, x as u32, y as u32, now.duration().as_secs() as u32];
        (stable_hash(words.map(u32::to_le_bytes).as_flattened()) >> 16 & 0xffff) as f32 / 65535.0
    }
}

impl Hunt {
    /// What a member is to do, and whether it is a new thing. `looked` is the time of its latest evaluation.
    pub fn move_for(&mut self, searcher: &Searcher, speed: f32, looked: Time, now: Time) -> (Move, bool) {
        let Some(index) = self.members.iter().position(|member| member.id == searcher.id) else {
            return (Move::Pause, false);
        };
        let before = self.members[index].thought;
        self.track(index, searcher, speed, now);
        if !searcher.can_walk {
            self.members[index].goal = None;
            return (Move::Watch(self.sign.place), false);
        }
        self.end_walk(index, searcher.progress, now);
        let member = &self.members[index];
        // It must look once more after it stops, or it would not find someone in a hiding place.
        if looked <= member.stopped.plus(self.settings.pause_seconds()) {
            return (Move::Pause, false);
        }
        let old = member.goal;
        let goal = match old {
            Some(goal) if goal.binds(before, now) => old,
            Some(goal) if now < member.review && self.beliefs[goal.cell].weight > CLEARED * goal.weight => {
                old
            }
            None if now < member.review => None,
            Some(_) | None => {
                let goal = self.choose(member, searcher.facing, now);
                self.members[index].review = now.plus(if goal.is_some() { REVIEW } else { RETRY });
                goal
            }
        };
        let fresh = goal.map(|goal| goal.place) != old.map(|goal| goal.place);
        let is_spreading = self.waves.first().is_some_and(|wave| !wave.is_spent());
        let member = &mut self.members[index];
        if fresh {
            (member.goal, member.course) = (goal, Vec2::ZERO);
            if goal.is_none() {
                member.stopped = now;
            }
        }
        let next = match member.goal {
            Some(goal) if goal.peek && !now.waited(goal.picked, PEEK) => Move::Peek(goal.place),
            Some(goal) => Move::Walk(goal.place, member.course),
            None if is_spreading && member.stopped == Time::NEVER => Move::Walk(self.sign.place, Vec2::ZERO),
            None => Move::Pause,
        };
        (next, fresh)
    }

    fn track(&mut self, index: usize, searcher: &Searcher, speed: f32, now: Time) {
        let member = &mut self.members[index];
        if now > member.thought {
            let seconds = now.since(member.thought);
            let velocity = (searcher.position - member.position).truncate() / seconds;
            let way = velocity.normalize_or_zero();
            let is_onward = match member.course.try_normalize() {
                Some(course) => way.dot(course) > BACKWARD,
                None => way.dot(searcher.facing) > ALIGNED,
            };
            member.course = if velocity.length() <= DAWDLING * speed {
                if member.goal.is_some() { member.course } else { Vec2::ZERO }
            } else if is_onward {
                member.course.lerp(way, seconds / (seconds + COURSE_LAG))
            } else {
                Vec2::ZERO
            };
            (member.position, member.thought) = (searcher.position, now);
        }
        member.walks = searcher.can_walk;
        member.cell = self.survey.map.locate(searcher.position, member.cell);
    }

    fn end_walk(&mut self, index: usize, progress: Option<bool>, now: Time) {
        let member = &mut self.members[index];
        let has_ended =
            |goal: &mut Goal| progress.is_some() || now.waited(goal.picked, PATIENCE + 2.0 * goal.walk);
        let Some(goal) = member.goal.take_if(has_ended) else { return };
        (member.stopped, member.review, member.course) = (now, now, Vec2::ZERO);
        // A hiding place may be furniture, which one can only get next to.
        let is_beside = member.position.distance(goal.place) <= self.survey.map.cell_size;
        if progress == Some(true) || goal.is_hiding_place && is_beside {
            self.check(goal.cell, goal.place, now);
        } else {
            self.rule_out(goal.cell);
        }
    }

    fn choose(&self, member: &Hunter, facing: Vec2, now: Time) -> Option<Goal> {
        let (map, settings) = (&self.survey.map, &self.settings);
        let peak = self.greatest_weight();
        // From off the map, the way leads by the sign.
        let start = member.cell.or(self.waves.first()?.root).filter(|_| peak > 0.0)?;
        let (ways, to_start) =
            (map.ways([start], f32::INFINITY), member.position.distance(map.cells()[start].place));
        let others = self.members.iter().filter(|other| other.id != member.id).filter_map(|other| other.goal);
        let spacings = map.ways(others.map(|goal| goal.cell), ELBOW_ROOM);
        let chance = TIE_BREAK + WHIM * settings.fumbling();
        let goal = |index: usize| {
            let (cell, weight) = (&map.cells()[index], self.beliefs[index].weight);
            let offset = cell.place - member.position;
            let straight = offset.length();
            let walk = if ways[index].is_finite() { ways[index] + to_start } else { 2.0 * straight };
            let ahead = facing.dot(offset.truncate().normalize_or_zero());
            let hiding_place = self.hiding_place_in(index);
            Goal {
                cell: index,
                place: hiding_place.unwrap_or(cell.place),
                picked: now,
                is_hiding_place: hiding_place.is_some(),
                peek: hiding_place.is_none()
                    && ahead < std::f32::consts::FRAC_1_SQRT_2
                    && ways[index] <= PEEK_RANGE.min(straight + map.cell_size / 2.0),
                weight,
                likelihood: weight / peak,
                walk,
                spacing: spacings[index].is_finite().then_some(spacings[index]),
                scores: [
                    settings.belief_weight * (weight / peak).sqrt(),
                    settings.nearness_weight * HALF_NEAR
                        / (HALF_NEAR + walk + TURN_COST * (1.0 - ahead) / 2.0),
                    settings.spacing_weight * (spacings[index] / ELBOW_ROOM).min(1.0),
                    chance * member.whim(cell.column, now),
                ],
            }
        };
        let score = |goal: &Goal| {
            let is_own =
                member.goal.is_some_and(|own| own.cell == goal.cell && goal.weight > CLEARED * own.weight);
            // The way to its own goal may bend, and still it is going on.
            let onward = member.course.dot((goal.place - member.position).truncate().normalize_or_zero());
            let onward = if is_own { member.course.length() } else { onward };
            goal.scores.iter().sum::<f32>() + MOMENTUM * onward / 2.0 + if is_own { LOYALTY } else { 0.0 }
        };
        let is_open = |index: &usize| self.beliefs[*index].weight > UNLIKELY * peak && spacings[*index] > 0.0;
        let goals = (0..ways.len()).filter(is_open).map(goal).map(|goal| (score(&goal), goal));
        goals.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, goal)| goal)
    }
}
