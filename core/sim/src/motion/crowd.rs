//! Where everyone is at the start of a tick. Each guard decides from this one snapshot, so their order plays no part.

use glam::Vec2;

use super::{right_of_way::Claim, steering::presses};
use crate::{
    geometry::{Rect, heading},
    level::Navigation,
};

/// The distance that guards like to keep between their middles.
pub(super) const SPACE: f32 = 0.75;
/// Standing nearer to each other than this, one of two steps aside.
pub(super) const STACKED: f32 = 0.55;
/// This near to one who stands, a walker has come up against him.
pub(super) const AT_HIS_BACK: f32 = 0.62;
/// Guards whose destinations are this near each other are gathering.
const SAME_PLACE: f32 = 1.0;
/// Two middles never come nearer than this.
pub(super) const TOUCHING: f32 = 0.32;
/// Those within this distance are at hand.
pub(super) const AT_HAND: f32 = 1.5;
/// How far ahead a walker minds others.
pub(super) const LOOK_AHEAD: f32 = 3.0;
/// With this many at hand a guard minds nobody further off.
const THRONG: usize = 4;
/// It never minds more than this many, so its work does not grow with the crowd.
const MOST_MINDED: usize = 8;
/// Up to this many guards are quicker to try one by one.
const FEW: usize = 32;

/// One guard as the others see it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Agent {
    /// Settles ties: the lower rank goes first and keeps its place.
    pub(super) rank: usize,
    pub(super) at: Vec2,
    /// What it would do if it were alone. Zero while it stands.
    pub(super) velocity: Vec2,
    /// The direction of that, or zero.
    pub(super) forward: Vec2,
    /// Where it is going, or last went.
    pub(super) destination: Vec2,
    pub(super) claim: Option<Claim>,
}

impl Agent {
    pub(super) fn stands(&self) -> bool {
        self.velocity == Vec2::ZERO
    }

    fn gathers_with(&self, other: &Agent) -> bool {
        self.destination.distance(other.destination) < SAME_PLACE
    }

    /// Whether `other` has got nearer to the place that both are making for.
    pub(super) fn gathers_behind(&self, other: &Agent) -> bool {
        self.gathers_with(other) && other.is_within(self.at.distance(self.destination), self.destination)
    }

    pub(super) fn is_within(&self, metres: f32, of: Vec2) -> bool {
        self.at.distance_squared(of) < metres * metres
    }
}

/// The guards that have not been taken down.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crowd {
    /// By [`row`], and then by x.
    agents: Vec<Agent>,
    /// How many snapshots came before this one.
    pub(super) tick: u32,
    pub(super) has_claims: bool,
}

fn row(y: f32) -> i32 {
    (y / LOOK_AHEAD) as i32
}

impl Crowd {
    pub fn gather(&mut self, agents: impl Iterator<Item = Agent>) {
        self.agents.clear();
        self.agents.extend(agents);
        self.agents.sort_unstable_by(|a, b| {
            row(a.at.y).cmp(&row(b.at.y)).then(a.at.x.total_cmp(&b.at.x)).then(a.rank.cmp(&b.rank))
        });
        self.tick += 1;
        self.has_claims = self.agents.iter().any(|agent| agent.claim.is_some());
    }

    /// How far from one place everyone would stand, if they all gathered round it.
    pub(super) fn huddle_radius(&self) -> f32 {
        LOOK_AHEAD + (self.agents.len() as f32).sqrt() * SPACE / 2.0
    }

    /// Those in one row who are between two values of x.
    fn in_row(&self, wanted: i32, west: f32, east: f32) -> &[Agent] {
        let rest = &self.agents[self.agents.partition_point(|it| (row(it.at.y), it.at.x) < (wanted, west))..];
        &rest[..rest.iter().take_while(|it| row(it.at.y) == wanted && it.at.x <= east).count()]
    }

    fn others(&self, rank: usize, at: Vec2, reach: f32) -> impl Iterator<Item = &Agent> {
        let (all, rows) = match self.agents.len() <= FEW {
            true => (&self.agents[..], 0..0),
            false => (&[][..], row(at.y - reach)..row(at.y + reach).saturating_add(1)),
        };
        let window = rows.flat_map(move |wanted| self.in_row(wanted, at.x - reach, at.x + reach));
        all.iter().chain(window).filter(move |other| other.is_within(reach, at) && other.rank != rank)
    }

    /// Lists those near `me`, with all whom a step of `stride` could touch.
    pub(super) fn list_neighbours<'a>(&'a self, me: &Agent, stride: f32, neighbours: &mut Vec<&'a Agent>) {
        let reach = AT_HAND.max(TOUCHING + 2.0 * stride);
        neighbours.clear();
        self.others(me.rank, me.at, reach).for_each(|other| neighbours.push(other));
        if neighbours.len() < THRONG {
            let further = self.others(me.rank, me.at, LOOK_AHEAD).filter(|it| !it.is_within(reach, me.at));
            further.for_each(|other| neighbours.push(other));
        }
    }

    /// Keeps those of the neighbours who are nearest to a place.
    pub(super) fn keep_nearest(neighbours: &mut Vec<&Agent>, at: Vec2) {
        if neighbours.len() > MOST_MINDED {
            // A distance is never negative, so its bits sort as it does.
            neighbours.sort_by_cached_key(|other| other.at.distance_squared(at).to_bits());
            neighbours.truncate(MOST_MINDED);
        }
    }

    /// Keeps those of the neighbours whom no wall parts from a place.
    pub(super) fn keep_unseparated(neighbours: &mut Vec<&Agent>, at: Vec2, navigation: &Navigation) {
        let area = || Rect::around(std::iter::once(at).chain(neighbours.iter().map(|other| other.at)));
        if !neighbours.is_empty() && navigation.may_have_walls_in(area()) {
            neighbours.retain(|other| !navigation.separates(at, other.at));
        }
    }

    /// Whether someone else stands at a place.
    pub(super) fn is_taken(&self, rank: usize, place: Vec2) -> bool {
        self.others(rank, place, STACKED).any(Agent::stands)
    }

    /// Who is in the space of `me`, who stands: one of lower rank who stands there too, or one who wants to get by.
    pub(super) fn intruder(&self, me: &Agent) -> Option<&Agent> {
        self.others(me.rank, me.at, AT_HIS_BACK).find(|other| match other.stands() {
            true => other.rank < me.rank && other.is_within(STACKED, me.at),
            false => presses(other, me) && !other.gathers_behind(me) && !other.is_within(TOUCHING, me.at),
        })
    }

    /// Whether others nearby are going where `me` is, or have stopped for it.
    pub(super) fn has_company(&self, me: &Agent) -> bool {
        self.others(me.rank, me.at, LOOK_AHEAD).any(|other| other.gathers_with(me))
    }

    /// Whether nobody else stands at a place or is passing it.
    pub(super) fn is_vacant(&self, rank: usize, place: Vec2) -> bool {
        self.others(rank, place, SPACE).all(|other| other.stands() && !other.is_within(STACKED, place))
    }

    /// The free place beside `goal` that is nearest to `from`, and is not in a doorway if that can be helped.
    pub(super) fn place_beside(
        &self,
        rank: usize,
        from: Vec2,
        goal: Vec2,
        navigation: &Navigation,
    ) -> Option<Vec2> {
        let in_ring = |ring: u8, must_be_roomy: bool| {
            let (count, radius) = (8 * ring, f32::from(ring) * (SPACE + 0.05));
            let places =
                (0..count).map(|step| goal + heading(360.0 * f32::from(step) / f32::from(count)) * radius);
            places
                .filter(|&place| !self.others(rank, place, SPACE).any(Agent::stands))
                .filter(|&place| navigation.fits(place, place) && !navigation.separates(goal, place))
                .filter(|&place| !(must_be_roomy && is_narrow(place, navigation)))
                .min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
        };
        // From further off it could not check a hiding place there.
        (1..=2).find_map(|ring| in_ring(ring, true)).or_else(|| (1..=4).find_map(|ring| in_ring(ring, false)))
    }
}

/// Whether there are walls so near on both sides of a place that whoever stands there bars the way.
pub(super) fn is_narrow(place: Vec2, navigation: &Navigation) -> bool {
    let edges = || navigation.edges_near(place, SPACE);
    edges().any(|(one, room)| edges().any(|(other, more)| one.dot(other) < -0.1 && room + more < SPACE))
}
