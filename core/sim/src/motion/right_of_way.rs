//! Who goes first where manners are not enough.
//!
//! A guard that is held up draws a ticket, and claims the lane ahead of it. Whoever is in the lane of an earlier
//! ticket gets out of it, sideways or backwards, and claims the room for that under the same ticket. So the earliest
//! always gets through, and those right behind it go with it. One that still gets nowhere, as in a dead end, hands its
//! ticket in, which lets the others out.

use glam::Vec2;

use super::{
    Track,
    crowd::{AT_HAND, Agent, STACKED, TOUCHING},
    limits::Limits,
    steering::confronts,
};
use crate::{
    geometry::{Segment, heading},
    level::Navigation,
};

/// How many seconds a guard is held up face to face before it draws a ticket.
const PATIENCE: f32 = 0.4;
/// The same in a queue.
const QUEUE_PATIENCE: f32 = 2.0;
/// How many seconds a ticket is kept that gets it nowhere.
const GIVES_UP: f32 = 1.5;
/// How many seconds a ticket is kept once nobody is against it within [`CONTESTED`] metres.
const LAPSES: f32 = 1.0;
const CONTESTED: f32 = 2.5;
/// How many seconds a guard that gave way waits before it goes back to its place.
const LINGERS: f32 = 1.0;
/// Through how many guards a ticket is passed on. This also ends one that goes round in a ring.
const MOST_HOPS: u8 = 12;
/// How far a lane reaches along a route, in metres.
const LANE_LENGTH: f32 = 1.2;
/// The same for one who gives way.
const RETREAT_LENGTH: f32 = 0.45;
/// How far from the middle of a lane one is out of it.
const CLEAR: f32 = 0.38;
/// How much further out one stays.
const BERTH: f32 = 0.05;
/// How far each way out of a lane is tried.
const PROBE: f32 = 0.3;
const WAYS_OUT: u8 = 16;

/// The lesser goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket {
    drawn: u32,
    /// The rank of the guard that drew it.
    holder: usize,
    hops: u8,
}

impl Ticket {
    fn passed_on(self) -> Self {
        Self { hops: self.hops + 1, ..self }
    }
}

/// A lane that a guard asks the others to keep out of.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub ticket: Ticket,
    lane: [Vec2; 3],
    /// Whether it is only for getting out of another's.
    gives_way: bool,
}

impl Claim {
    fn nearest(&self, point: Vec2) -> Vec2 {
        let [start, bend, end] = self.lane;
        let [near, far] = [Segment::new(start, bend), Segment::new(bend, end)].map(|it| it.nearest(point));
        if near.distance_squared(point) <= far.distance_squared(point) { near } else { far }
    }
}

/// How one guard stands with the others.
#[derive(Clone, Debug, Default)]
pub(super) struct RightOfWay {
    own: Option<Ticket>,
    /// An earlier one, from the guard that it follows.
    convoy: Option<Ticket>,
    /// The ticket under which it is getting out of a lane, and in which direction.
    retreat: Option<(Ticket, Vec2)>,
    /// For how many seconds it has got nowhere.
    held: f32,
    /// For how many seconds nobody has been against it.
    unopposed: f32,
    /// How many seconds it still waits after giving way.
    lingers: f32,
}

impl RightOfWay {
    pub fn ticket(&self) -> Option<Ticket> {
        self.convoy.or(self.own)
    }

    pub fn claim(&self, at: Vec2, track: Option<&Track>) -> Option<Claim> {
        if let Some((ticket, way)) = self.retreat {
            return Some(Claim { ticket, lane: [at, at, at + way * RETREAT_LENGTH], gives_way: true });
        }
        let (ticket, track) = (self.ticket()?, track?);
        let lane = [at, track.ahead(LANE_LENGTH / 2.0), track.ahead(LANE_LENGTH)];
        Some(Claim { ticket, lane, gives_way: false })
    }

    pub fn is_held_up(&self) -> bool {
        self.held > 0.0
    }

    pub fn is_out_of_patience(&self) -> bool {
        self.held > PATIENCE
    }

    pub fn has_just_given_way(&self) -> bool {
        self.lingers > 0.0
    }

    /// It has stepped aside unasked.
    pub fn linger(&mut self) {
        self.lingers = LINGERS;
    }

    /// It has nowhere to go, and is in nobody's way.
    pub fn rest(&mut self, seconds: f32) {
        *self = Self { lingers: (self.lingers - seconds).max(0.0), ..Self::default() };
    }

    /// Takes the earliest ticket of those right in front who go its way.
    pub fn join_convoy(&mut self, me: &Agent, neighbours: &[&Agent]) {
        let leads = |other: &Agent| {
            other.is_within(AT_HAND, me.at)
                && me.forward.dot(other.forward) > 0.5
                && (other.at - me.at).dot(me.forward + other.forward) > 0.0
        };
        let led = claims(me, neighbours).filter(|(other, claim)| !claim.gives_way && leads(other));
        let earliest = led.map(|(_, claim)| claim.ticket.passed_on()).min();
        self.convoy = earliest.filter(|&ticket| self.own.is_none_or(|own| ticket < own));
    }

    fn binding(&self, me: &Agent, neighbours: &[&Agent]) -> impl Iterator<Item = Claim> {
        let claims = claims(me, neighbours).map(|(_, claim)| claim);
        claims.filter(move |claim| self.ticket().is_none_or(|mine| claim.ticket < mine))
    }

    /// The earliest claim to where it stands.
    pub fn must_yield_to(&self, me: &Agent, neighbours: &[&Agent]) -> Option<Claim> {
        let binding = self.binding(me, neighbours);
        binding.filter(|claim| me.is_within(CLEAR, claim.nearest(me.at))).min_by_key(|claim| claim.ticket)
    }

    /// Keeps its step out of the lanes of earlier tickets, and says whether any is that near.
    pub fn keep_out(&self, me: &Agent, neighbours: &[&Agent], stride: f32, limits: &mut Limits) -> bool {
        let mut hemmed_in = false;
        for claim in self.binding(me, neighbours) {
            let nearest = claim.nearest(me.at);
            let (room, behind) = (nearest.distance(me.at) - CLEAR - BERTH, nearest == claim.lane[0]);
            if room < stride && !behind {
                limits.add(nearest - me.at, room);
                hemmed_in = true;
            }
        }
        hemmed_in
    }

    /// Picks the direction in which to get out of a lane. `is_free` says whether it may go straight to a point.
    pub fn give_way(
        &mut self,
        (me, claim): (&Agent, Claim),
        neighbours: &[&Agent],
        navigation: &Navigation,
        is_free: impl Fn(Vec2) -> bool,
    ) -> Option<Vec2> {
        let mut firm = Limits::default();
        firm.add_walls(me.at, PROBE, navigation);
        let near = Vec::from_iter(neighbours.iter().filter(|it| it.is_within(TOUCHING + PROBE, me.at)));
        for other in near.iter().filter(|it| it.claim.is_some_and(|theirs| theirs.ticket <= claim.ticket)) {
            firm.add(other.at - me.at, other.at.distance(me.at) - TOUCHING);
        }
        let last = self.retreat.map_or(Vec2::ZERO, |(_, way)| way);
        // Getting ahead of a lane is not getting out of it.
        let [start, bend, end] = claim.lane;
        let longer =
            Claim { lane: [start, bend, end + (end - bend).normalize_or_zero() * 2.0 * CLEAR], ..claim };
        let merit = |step: Vec2| {
            let (place, way) = (me.at + step, step.normalize());
            let shove = |other: &&&Agent| {
                (other.at.distance(me.at).min(CLEAR) - Segment::new(me.at, place).distance(other.at)).max(0.0)
            };
            let out_of_lane = longer.nearest(place).distance(place).min(CLEAR + 2.0 * BERTH);
            let steadiness = 0.05 * way.dot(last) + 0.03 * way.dot(me.forward);
            out_of_lane + 0.3 * place.distance(start) + steadiness - 0.7 * near.iter().map(shove).sum::<f32>()
        };
        let ways = (0..WAYS_OUT).map(|way| heading(360.0 * f32::from(way) / f32::from(WAYS_OUT)));
        let steps = ways.map(|way| firm.nearest(way * PROBE));
        let steps = steps.filter(|&step| step.length() > PROBE / 10.0 && is_free(me.at + step));
        let best = steps.map(|step| (merit(step), step)).max_by(|a, b| a.0.total_cmp(&b.0));
        let way = best.map(|(_, step)| step.normalize());
        self.retreat = way.map(|way| (claim.ticket.passed_on(), way));
        self.lingers = LINGERS;
        way
    }

    /// Having had to give way, it takes its place in line.
    pub fn wait_turn(&mut self, me: &Agent, tick: u32, seconds: f32) {
        self.own.get_or_insert(Ticket { drawn: tick, holder: me.rank, hops: 0 });
        (self.held, self.unopposed) = ((self.held + seconds).min(PATIENCE), 0.0);
    }

    /// Notes whether a step of its own got it anywhere.
    pub fn count_step(&mut self, got_on: bool, seconds: f32) {
        self.held = (self.held + if got_on { -seconds } else { seconds }).max(0.0);
        self.lingers = (self.lingers - seconds).max(0.0);
        self.retreat = None;
    }

    /// Draws a ticket or hands one in, and says whether it has just given up.
    pub fn review(
        &mut self,
        me: &Agent,
        neighbours: &[&Agent],
        hemmed_in: bool,
        tick: u32,
        seconds: f32,
    ) -> bool {
        if self.own.is_none() {
            let face_to_face =
                || hemmed_in || neighbours.iter().any(|it| it.is_within(STACKED, me.at) && confronts(me, it));
            if self.held > QUEUE_PATIENCE || (self.is_out_of_patience() && face_to_face()) {
                self.own = Some(Ticket { drawn: tick, holder: me.rank, hops: 0 });
                (self.held, self.unopposed) = (0.0, 0.0);
            }
            return false;
        }
        let opposes = |other: &&Agent| {
            other.is_within(CONTESTED, me.at)
                && (other.at - me.at).dot(me.velocity) > 0.0
                && me.forward.dot(other.forward) < 0.5
        };
        let opposed = self.is_held_up() || neighbours.iter().any(opposes);
        self.unopposed = if opposed { 0.0 } else { self.unopposed + seconds };
        let gives_up = self.held > GIVES_UP;
        if gives_up || self.unopposed > LAPSES {
            (self.own, self.held) = (None, 0.0);
        }
        gives_up
    }
}

/// The neighbours' claims that can still be passed on to `me`.
fn claims<'a>(me: &Agent, neighbours: &[&'a Agent]) -> impl Iterator<Item = (&'a Agent, Claim)> {
    let claims = neighbours.iter().filter_map(|&other| Some((other, other.claim?)));
    claims.filter(move |(_, claim)| claim.ticket.holder != me.rank && claim.ticket.hops < MOST_HOPS)
}
