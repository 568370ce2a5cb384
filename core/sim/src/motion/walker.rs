//! A guard's walking.

use glam::Vec2;

use super::{
    Crowd, DoorUser, Track,
    crowd::{AT_HAND, AT_HIS_BACK, Agent, STACKED, is_narrow},
    limits::Limits,
    right_of_way::{Claim, RightOfWay},
    steering::{EDGE_PAST, pace, presses, sidestep, step_aside},
};
use crate::level::Navigation;

/// A goal that moves less than this is the same goal.
const SAME_GOAL: f32 = 0.1;
/// On a long way, the goal must also move by this share of what is left before a new plan is made.
const SHARE_WORTH_A_PLAN: f32 = 0.05;
/// How near its goal a walker begins to care whether someone stands there.
const ARRIVING: f32 = 3.0;
/// The share of a stride that can go sideways.
const SWERVE: f32 = 0.7;
/// How near its goal a walker stops swerving.
const HOMING: f32 = 0.2;
/// How fast a sidestep is taken, in shares of what is left of it a second.
const SIDESTEP_GAIN: f32 = 5.0;
/// How fast a swerve builds up, in walking speeds a second.
const SWERVE_ACCELERATION: f32 = 4.0;
/// The share of its speed at which a guard gives way.
const RETREAT_PACE: f32 = 0.8;
/// A step of less than this share of a stride gets nowhere.
const STALLED: f32 = 0.1;
/// One of less than this share is not taken.
const TWITCH: f32 = 0.02;
/// The least seconds between two reversals, which makes three a second at most.
const REVERSAL_GAP: f32 = 0.35;
/// The speed at which a standing guard steps aside.
const STEP_ASIDE_SPEED: f32 = 1.0;

/// How a walk is going.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
    Walking,
    Arrived,
    /// It has come as near as it can.
    Unreachable,
}

/// Alone, a guard walks its route exactly. A step off it, to pass or to give way, starts the route again from there.
#[derive(Clone, Debug)]
pub(crate) struct Walker {
    pub at: Vec2,
    rank: usize,
    speed: f32,
    /// How fast it is swerving to the left. It is smoothed, or a guard in a crowd would jitter.
    drift: f32,
    /// What is left of a step that it takes, while it stands, to let someone by.
    aside: Vec2,
    last_direction: Vec2,
    /// The seconds until it may turn back again.
    committed: f32,
    /// Where its latest plan led. It outlasts the walk, so that those who come after see why it stands there.
    destination: Vec2,
    right_of_way: RightOfWay,
    walk: Option<Walk>,
}

#[derive(Clone, Debug)]
struct Walk {
    goal: Vec2,
    track: Track,
    /// Where that led as it was planned.
    planned_end: Vec2,
    end: End,
}

/// Where a walk ends.
#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    AsPlanned,
    /// Beside that, to leave room for someone.
    Aside,
    /// As near as the crowd let it come.
    InTheCrowd,
}

impl Walk {
    fn new(goal: Vec2, track: Track) -> Self {
        Self { goal, planned_end: track.end(), track, end: End::AsPlanned }
    }

    fn divert(&mut self, mut track: Track, end: End) {
        track.partial = self.track.partial;
        (self.track, self.end) = (track, end);
    }
}

/// What one step has to mind.
struct Surroundings<'a, F> {
    me: Agent,
    /// Those on its side of the walls.
    neighbours: &'a [&'a Agent],
    limits: Limits,
    crowd: &'a Crowd,
    navigation: &'a Navigation,
    is_free: F,
    seconds: f32,
}

impl Walker {
    pub fn new(at: Vec2, rank: usize) -> Self {
        Self {
            at,
            rank,
            speed: 0.0,
            drift: 0.0,
            aside: Vec2::ZERO,
            last_direction: Vec2::ZERO,
            committed: 0.0,
            destination: at,
            right_of_way: RightOfWay::default(),
            walk: None,
        }
    }

    /// The way still to go, while there is any.
    pub fn track(&self) -> Option<&Track> {
        self.walk.as_ref().map(|walk| &walk.track).filter(|track| !track.is_done() && self.speed > 0.0)
    }

    /// The direction in which its route leads.
    pub fn course(&self) -> Option<Vec2> {
        self.track().and_then(|track| track.mark.course)
    }

    pub fn agent(&self) -> Agent {
        let velocity = self.course().unwrap_or_default() * self.speed;
        Agent {
            rank: self.rank,
            at: self.at,
            velocity,
            forward: velocity.normalize_or_zero(),
            destination: self.destination,
            claim: self.right_of_way.claim(self.at, self.track()),
        }
    }

    pub fn door_user(&self, seconds: f32) -> DoorUser<'_> {
        DoorUser { at: self.at, track: self.track(), stride: self.speed * seconds }
    }

    pub fn progress(&self) -> Progress {
        match &self.walk {
            Some(walk) if !walk.track.is_done() => Progress::Walking,
            Some(walk) if walk.track.partial => Progress::Unreachable,
            _ => Progress::Arrived,
        }
    }

    /// Drops the plan, so that the next goal is planned afresh.
    pub fn stop(&mut self) {
        self.walk = None;
    }

    /// Stays where it is, unless it has to step aside.
    pub fn stand(&mut self) {
        self.speed = STEP_ASIDE_SPEED;
        self.walk.get_or_insert_with(|| Walk::new(self.at, Track::standing(self.at)));
    }

    /// Plans a way, unless it has one to much the same place.
    pub fn head_for(&mut self, goal: Vec2, speed: f32, navigation: &Navigation) {
        self.speed = speed;
        let serves = |walk: &Walk| {
            walk.goal.distance(goal) <= SAME_GOAL.max(walk.track.left() as f32 * SHARE_WORTH_A_PLAN)
        };
        if !self.walk.as_ref().is_some_and(serves) {
            // A guard that was posted tight against a wall stays there.
            let track = if goal == self.at {
                Track::standing(goal)
            } else {
                Track::new(navigation.route(self.at, goal))
            };
            self.destination = track.end();
            self.walk = Some(Walk::new(goal, track));
        }
    }

    /// Ends the walk beside its goal if someone stands there, and goes on to it once that is free. Unless it is
    /// posted there, it also leaves a doorway that others are making for. Standing, it decides to let someone by.
    pub fn make_room(&mut self, is_posted: bool, crowd: &Crowd, navigation: &Navigation) {
        let (rank, at, destination) = (self.rank, self.at, self.destination);
        let me = Agent { rank, at, velocity: Vec2::ZERO, forward: Vec2::ZERO, destination, claim: None };
        let Some(walk) = &mut self.walk else { return };
        let is_ready = !self.right_of_way.has_just_given_way();
        let would_bar = |end| !is_posted && crowd.has_company(&me) && is_narrow(end, navigation);
        let (crowded, centre) = match walk.track.is_done() {
            true => match crowd.intruder(&me).filter(|_| is_ready) {
                Some(walker) if !walker.stands() => {
                    let step = step_aside(&me, walker);
                    if navigation.fits(at, at + step) && !crowd.is_taken(rank, at + step) {
                        self.aside = step;
                    }
                    return;
                }
                stacked => (stacked.is_some(), at),
            },
            false => {
                let (arriving, end) = (walk.track.left() < ARRIVING.into(), walk.track.end());
                let is_unfit = || crowd.is_taken(rank, end) || (walk.end == End::AsPlanned && would_bar(end));
                (arriving && is_unfit(), walk.planned_end)
            }
        };
        if walk.end == End::InTheCrowd {
            return;
        }
        if crowded {
            match crowd.place_beside(self.rank, self.at, centre, navigation) {
                Some(place) => walk.divert(Track::new(navigation.route(self.at, place)), End::Aside),
                None => walk.divert(Track::standing(self.at), End::InTheCrowd),
            }
        } else if walk.end == End::Aside
            && walk.track.is_done()
            && is_ready
            && crowd.is_vacant(self.rank, walk.planned_end)
            && !would_bar(walk.planned_end)
        {
            walk.divert(Track::new(navigation.route(self.at, walk.planned_end)), End::AsPlanned);
        }
    }

    /// Drops a walk that ended in a crowd, once its goal is free, so that the next plan leads all the way.
    pub fn reclaim_goal(&mut self, crowd: &Crowd) {
        self.walk.take_if(|walk| {
            walk.end == End::InTheCrowd
                && walk.track.is_done()
                && !self.right_of_way.has_just_given_way()
                && crowd.is_vacant(self.rank, walk.goal)
        });
    }

    /// Walks for so many seconds. `is_free` says whether no closed door bars a line off its route.
    /// `neighbours` is working space.
    pub fn stride<'a>(
        &mut self,
        seconds: f32,
        crowd: &'a Crowd,
        neighbours: &mut Vec<&'a Agent>,
        navigation: &Navigation,
        is_free: impl Fn(Vec2, Vec2) -> bool,
    ) {
        self.committed = (self.committed - seconds).max(0.0);
        if self.track().is_some() {
            self.aside = Vec2::ZERO;
        } else if !crowd.has_claims && self.aside == Vec2::ZERO {
            return self.rest(seconds);
        }
        let (me, longest) = (self.agent(), self.speed.max(STEP_ASIDE_SPEED) * seconds);
        crowd.list_neighbours(&me, longest, neighbours);
        let limits = Limits::between(me.at, neighbours, longest);
        Crowd::keep_nearest(neighbours, me.at);
        Crowd::keep_unseparated(neighbours, me.at, navigation);
        self.right_of_way.join_convoy(&me, neighbours);
        let around = Surroundings { me, neighbours, limits, crowd, navigation, is_free, seconds };
        match (self.right_of_way.must_yield_to(&me, around.neighbours), self.track().is_some()) {
            (Some(claim), _) => self.give_way(claim, around),
            (None, true) => self.walk_on(around),
            (None, false) if self.aside != Vec2::ZERO => self.let_by(around),
            (None, false) => self.rest(seconds),
        }
    }

    fn let_by(&mut self, around: Surroundings<impl Fn(Vec2, Vec2) -> bool>) {
        let left = std::mem::take(&mut self.aside);
        let step = left.clamp_length_max(STEP_ASIDE_SPEED * around.seconds);
        if around.limits.allow(step) && (around.is_free)(self.at, self.at + step) {
            let before = self.at;
            self.step_off_route(step, around.navigation);
            self.aside = if self.at == before && step != left { left } else { left - step };
        }
        self.rest(around.seconds);
        self.right_of_way.linger();
    }

    fn rest(&mut self, seconds: f32) {
        self.drift = 0.0;
        self.right_of_way.rest(seconds);
    }

    fn give_way(&mut self, claim: Claim, around: Surroundings<impl Fn(Vec2, Vec2) -> bool>) {
        let Surroundings { me, neighbours, mut limits, crowd, navigation, is_free, seconds } = around;
        let stride = self.speed.max(STEP_ASIDE_SPEED) * RETREAT_PACE * seconds;
        let way = self.right_of_way.give_way((&me, claim), neighbours, navigation, |to| is_free(me.at, to));
        limits.add_walls(me.at, stride, navigation);
        let step = limits.nearest(way.unwrap_or_default() * stride);
        if step.length() >= TWITCH * stride && is_free(me.at, me.at + step) {
            self.step_off_route(step, navigation);
        }
        if self.track().is_some() {
            self.right_of_way.wait_turn(&me, crowd.tick, seconds);
        }
        (self.drift, self.aside) = (0.0, Vec2::ZERO);
    }

    fn walk_on(&mut self, around: Surroundings<impl Fn(Vec2, Vec2) -> bool>) {
        let Some(walk) = &self.walk else { return };
        let Surroundings { me, neighbours, mut limits, crowd, navigation, is_free, seconds } = around;
        let (stride, left, ticket) =
            (self.speed * seconds, walk.track.left() as f32, self.right_of_way.ticket());
        let hemmed_in = self.right_of_way.keep_out(&me, neighbours, stride, &mut limits);
        // In a queue one stands rather than creeps.
        let pace = Some(pace(&me, ticket, neighbours)).filter(|&pace| pace >= TWITCH).unwrap_or(0.0);
        let freedom = (left - HOMING).clamp(0.0, 1.0) * (pace / EDGE_PAST).min(1.0);
        let shift = sidestep(&me, ticket, left, neighbours, navigation);
        self.drift = swerve(self.drift, self.speed, shift, freedom, seconds);

        let sideways = me.forward.perp() * self.drift * seconds;
        let further = walk
            .track
            .mark_after(((stride * stride - sideways.length_squared()).max(0.0).sqrt() * pace).into());
        let onward = further.at - me.at;
        if sideways == Vec2::ZERO && limits.allow(onward) {
            if self.step_to(further.at)
                && let Some(walk) = &mut self.walk
            {
                walk.track.mark = further;
            }
        } else {
            // The swerve gets only the room that is left, or sliding along a wall could turn it against the walk.
            limits.add_walls(me.at, stride, navigation);
            let onward = limits.nearest(onward);
            let share = limits.share(onward, sideways);
            self.drift *= share;
            let steps = [(onward + sideways * share).clamp_length_max(stride), onward];
            let step = steps.into_iter().find(|&step| is_free(me.at, me.at + step));
            if let Some(step) = step.filter(|step| step.length() >= TWITCH * stride.min(left)) {
                self.step_off_route(step, navigation);
            }
        }

        let Some(now_left) = self.track().map(|track| track.left() as f32) else { return self.rest(seconds) };
        self.right_of_way.count_step(left - now_left >= STALLED * stride, seconds);
        let gave_up = self.right_of_way.review(&me, neighbours, hemmed_in, crowd.tick, seconds);
        if self.is_as_near_as_it_gets(&me, neighbours, (left, crowd.huddle_radius()), gave_up)
            && let Some(walk) = &mut self.walk
        {
            walk.divert(Track::standing(self.at), End::InTheCrowd);
            self.rest(seconds);
        }
    }

    /// Whether it has come up against those who got to the same place before it, or can do no more so near its goal.
    fn is_as_near_as_it_gets(
        &self,
        me: &Agent,
        neighbours: &[&Agent],
        (left, huddle_radius): (f32, f32),
        gave_up: bool,
    ) -> bool {
        let standing = || {
            let ahead = neighbours.iter().filter(|other| (other.at - me.at).dot(me.velocity) > 0.0);
            ahead.filter(|other| other.stands() && other.is_within(AT_HAND, me.at))
        };
        let gathered = || standing().filter(|other| me.gathers_behind(other));
        if gave_up {
            return gathered().next().is_some() || (left < ARRIVING && standing().next().is_some());
        }
        // The fewer they are, the longer it tries to get round them.
        let squeezes = || gathered().any(|other| presses(me, other) && !other.is_within(STACKED, me.at));
        let tried = match gathered().count() {
            0 => false,
            1 => left < ARRIVING && (self.right_of_way.is_out_of_patience() || squeezes()),
            2 => self.right_of_way.is_held_up() || squeezes(),
            _ => true,
        };
        tried && left < huddle_radius && gathered().any(|other| other.is_within(AT_HIS_BACK, me.at))
    }

    /// Moves, unless that would turn it back too soon after the last time.
    fn step_to(&mut self, place: Vec2) -> bool {
        let Some(direction) = (place - self.at).try_normalize() else { return true };
        // A right angle counts too, so that rounding cannot hide a reversal.
        if self.last_direction != Vec2::ZERO && direction.dot(self.last_direction) < 0.05 {
            if self.committed > 0.0 {
                return false;
            }
            self.committed = REVERSAL_GAP;
        }
        (self.at, self.last_direction) = (place, direction);
        true
    }

    fn step_off_route(&mut self, step: Vec2, navigation: &Navigation) {
        if self.step_to(self.at + step)
            && let Some(walk) = &mut self.walk
        {
            match (walk.track.is_done(), walk.end) {
                (false, _) => walk.track = walk.track.rejoined_from(self.at, navigation),
                (true, End::AsPlanned) => walk.end = End::Aside,
                (true, End::Aside | End::InTheCrowd) => {}
            }
        }
    }
}

/// The next drift toward a shift of so many metres to the left, with a share of a walker's usual freedom.
fn swerve(drift: f32, speed: f32, shift: f32, freedom: f32, seconds: f32) -> f32 {
    let (most, change) = (speed * SWERVE * freedom, SWERVE_ACCELERATION * speed * seconds);
    let wanted = shift * SIDESTEP_GAIN.min(1.0 / seconds);
    wanted.clamp(drift - change, drift + change).clamp(-most, most)
}
