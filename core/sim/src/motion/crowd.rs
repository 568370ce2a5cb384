//! How guards make room for each other.
//!
//! Each decides from one snapshot of the others. Nobody ever waits outright for another, so nobody
//! can be stuck: where there is no room to pass, they brush past.

use glam::Vec2;

use crate::{geometry::heading, level::Navigation};

/// The distance that guards like to keep between their middles.
const SPACE: f32 = 0.75;
/// Standing nearer to each other than this, one of two steps aside.
const STACKED: f32 = 0.55;
/// How far ahead a walker minds others.
const LOOK_AHEAD: f32 = 3.0;
/// The share of its speed that a guard keeps while it gives way.
const CREEP: f32 = 0.05;
/// The share of its speed that a guard keeps while it works its way round someone.
const EDGE_PAST: f32 = 0.25;

/// One guard as the others see it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Agent {
    /// Settles ties: the lower rank goes first and keeps its place.
    pub rank: usize,
    pub at: Vec2,
    /// What it would do if it were alone. Zero while it stands.
    pub velocity: Vec2,
}

impl Agent {
    fn stands(&self) -> bool {
        self.velocity == Vec2::ZERO
    }
}

/// The guards that have not been taken down, sorted by x.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crowd(Vec<Agent>);

impl Crowd {
    pub fn gather(&mut self, agents: impl Iterator<Item = Agent>) {
        self.0.clear();
        self.0.extend(agents);
        self.0.sort_unstable_by(|a, b| a.at.x.total_cmp(&b.at.x).then(a.rank.cmp(&b.rank)));
    }

    fn others(&self, rank: usize, at: Vec2, reach: f32) -> impl Iterator<Item = &Agent> {
        let first = self.0.partition_point(|other| other.at.x < at.x - reach);
        let window = self.0[first..].iter().take_while(move |other| other.at.x <= at.x + reach);
        window.filter(move |other| other.rank != rank && other.at.distance_squared(at) < reach * reach)
    }

    /// Whether someone else stands at a place.
    pub(super) fn is_taken(&self, rank: usize, place: Vec2) -> bool {
        self.others(rank, place, STACKED).any(Agent::stands)
    }

    /// Whether a guard of lower rank stands at a place, and so keeps it.
    pub(super) fn is_claimed(&self, rank: usize, place: Vec2) -> bool {
        self.others(rank, place, STACKED).any(|other| other.stands() && other.rank < rank)
    }

    /// Whether nobody else is near a place, standing or passing.
    pub(super) fn is_vacant(&self, rank: usize, place: Vec2) -> bool {
        self.others(rank, place, SPACE).next().is_none()
    }

    /// The free place beside `goal` that is nearest to `me`.
    pub(super) fn place_beside(&self, me: Agent, goal: Vec2, navigation: &Navigation) -> Option<Vec2> {
        (1..=4u8).find_map(|ring| {
            let (count, radius) = (8 * ring, f32::from(ring) * (SPACE + 0.05));
            let places =
                (0..count).map(|step| goal + heading(360.0 * f32::from(step) / f32::from(count)) * radius);
            places
                .filter(|&place| {
                    !self.others(me.rank, place, SPACE).any(Agent::stands) && navigation.fits(goal, place)
                })
                .min_by(|a, b| a.distance(me.at).total_cmp(&b.distance(me.at)))
        })
    }

    /// The share of its speed at which `me` lets those in front of it go first, or takes time to get round them.
    pub(super) fn pace(&self, me: Agent) -> f32 {
        let forward = me.velocity.normalize_or_zero();
        let paces = self.others(me.rank, me.at, LOOK_AHEAD).filter_map(|other| {
            let (offset, theirs) = (other.at - me.at, other.velocity.normalize_or_zero());
            let closing = me.velocity - other.velocity;
            let soonest = (offset.dot(closing) / closing.length_squared().max(1e-6)).clamp(0.0, 1.0);
            let miss = (offset - closing * soonest).length();
            let margin = |space: f32| ((offset.length() - SPACE) / 1.5).max((miss - space + 0.15) / 0.15);
            if other.stands() || is_oncoming(forward, theirs) {
                return (offset.dot(forward) > 0.0).then(|| margin(STACKED).max(EDGE_PAST));
            }
            // The other guard gets the same number with the opposite sign, so only one gives way.
            let lead = offset.dot(forward + theirs);
            let behind = if lead.abs() < 0.05 { other.rank < me.rank } else { lead > 0.0 };
            behind.then(|| margin(SPACE))
        });
        paces.fold(1.0, f32::min).max(CREEP)
    }

    /// How `me` would shift to get clear of all those who are too near it.
    pub(super) fn separation(&self, me: Agent) -> Vec2 {
        let offsets = self.others(me.rank, me.at, SPACE).map(|other| me.at - other.at);
        offsets.map(|away| away.normalize_or_zero() * 2.0 * (SPACE - away.length())).sum()
    }

    /// How far to one side of its route `me` should be, to get past whoever is nearest in its way.
    /// It has come to `on_route` on that route, with `left` metres to go.
    pub(super) fn sidestep(&self, me: Agent, on_route: Vec2, left: f32, navigation: &Navigation) -> Vec2 {
        let forward = me.velocity.normalize_or_zero();
        let sideways = forward.perp();
        let in_the_way = |other: &&Agent| {
            let (offset, theirs) = (other.at - on_route, other.velocity.normalize_or_zero());
            let slower = forward.dot(theirs) > 0.8 && other.velocity.length() < 0.75 * me.velocity.length();
            let reach = if other.stands() { left.min(LOOK_AHEAD / 2.0) } else { LOOK_AHEAD };
            let on_course =
                offset.dot(sideways).abs() < SPACE || (other.at - me.at).dot(sideways).abs() < SPACE;
            (other.stands() || slower || is_oncoming(forward, theirs))
                && (-SPACE..reach).contains(&offset.dot(forward))
                && on_course
        };
        let nearest = (self.others(me.rank, me.at, LOOK_AHEAD).filter(in_the_way))
            .min_by(|a, b| a.at.distance(me.at).total_cmp(&b.at.distance(me.at)));
        let Some(other) = nearest else { return Vec2::ZERO };

        // Keep right unless already on the left. Two who meet head on then choose opposite sides.
        let mut away = if (me.at - other.at).dot(sideways) > 0.05 { sideways } else { -sideways };
        let has_room = |way: Vec2| navigation.fits(other.at, other.at + way * STACKED);
        if other.stands() && !has_room(away) && has_room(-away) {
            away = -away;
        }
        away * ((other.at - on_route).dot(away) + SPACE).clamp(0.0, 2.0 * SPACE)
    }
}

fn is_oncoming(mine: Vec2, theirs: Vec2) -> bool {
    mine.dot(theirs) < -0.5
}
