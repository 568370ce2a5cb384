//! Read-only questions about the hunts under way.

use super::World;
use crate::{GuardId, Space, def, search::hunt::Hunt, time::Time};

/// A squad's hunt, to draw or to explain.
#[derive(Clone, Copy)]
pub struct HuntView<'a> {
    hunt: &'a Hunt,
    space: Space,
    now: Time,
}

/// One piece of floor that the target could have got to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BeliefCell {
    /// The middle of its square.
    pub centre: [f32; 3],
    /// Where to stand in it.
    pub place: [f32; 3],
    /// How likely the target is to be here, from 0 to 1 at the likeliest cell.
    pub belief: f32,
    /// Seconds since a guard saw that it was empty, if one has.
    pub since_cleared: Option<f32>,
}

/// Where one guard is going, and what spoke for that place when it was picked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HuntGoal {
    /// Who is going.
    pub guard: GuardId,
    /// Where to.
    pub place: [f32; 3],
    /// Seconds since it was picked.
    pub age: f32,
    /// Whether it is a hiding place, which has to be opened.
    pub is_hiding_place: bool,
    /// Its belief, from 0 to 1 at the likeliest cell.
    pub belief: f32,
    /// How far it was on foot, in metres.
    pub walk: f32,
    /// The same from the nearest place that another was going to, if that was near enough to matter.
    pub spacing: Option<f32>,
    /// What belief, nearness, spacing and chance each added to its score.
    pub scores: [f32; 4],
}

impl World {
    /// Every hunt under way.
    pub fn hunts(&self) -> impl Iterator<Item = HuntView<'_>> {
        let (space, now) = (self.shared.space, self.shared.now);
        self.shared.searches.hunts.iter().map(move |hunt| HuntView { hunt, space, now })
    }
}

impl<'a> HuntView<'a> {
    /// Whether this guard is taking part.
    pub fn has(&self, guard: GuardId) -> bool {
        self.hunt.has(guard)
    }

    /// The settings that it runs by.
    pub fn settings(&self) -> &'a def::Hunt {
        &self.hunt.settings
    }

    /// The last known place, which belief spreads from.
    pub fn origin(&self) -> [f32; 3] {
        self.space.point_out(self.hunt.sign.place)
    }

    /// The way that they take the target to have gone. Its length, up to 1, is how sure they are.
    pub fn heading(&self) -> [f32; 3] {
        self.space.direction_out(self.hunt.sign.heading.extend(0.0))
    }

    /// The width of a cell.
    pub fn cell_size(&self) -> f32 {
        self.space.length_out(self.hunt.survey.map.cell_size)
    }

    /// The share of the belief that has not been cleared, from 0 to 1.
    pub fn belief_left(&self) -> f32 {
        self.hunt.belief_left()
    }

    /// Seconds until they give up, unless there is a new sign of the target.
    pub fn time_left(&self) -> f32 {
        self.hunt.started.plus(self.hunt.settings.longest()).since(self.now)
    }

    /// Every cell that belief has spread to.
    pub fn cells(self) -> impl Iterator<Item = BeliefCell> + use<'a> {
        let Self { hunt, space, now } = self;
        let (map, peak) = (&hunt.survey.map, hunt.greatest_weight().max(f32::MIN_POSITIVE));
        let reached = map.cells().iter().zip(&hunt.beliefs).filter(|(_, belief)| belief.reached);
        reached.map(move |(cell, belief)| BeliefCell {
            centre: space.point_out(map.middle(cell.column, cell.place.z)),
            place: space.point_out(cell.place),
            belief: belief.weight / peak,
            since_cleared: (belief.seen != Time::NEVER).then(|| now.since(belief.seen)),
        })
    }

    /// The goal of each guard that has one.
    pub fn goals(self) -> impl Iterator<Item = HuntGoal> + use<'a> {
        self.hunt.members.iter().filter_map(move |member| {
            let goal = member.goal?;
            Some(HuntGoal {
                guard: member.id,
                place: self.space.point_out(goal.place),
                age: self.now.since(goal.picked),
                is_hiding_place: goal.is_hiding_place,
                belief: goal.likelihood,
                walk: goal.walk,
                spacing: goal.spacing,
                scores: goal.scores,
            })
        })
    }
}
