//! Where a body goes, how it turns, and when it has arrived.

use glam::{Vec2, Vec3};

use super::{BodyDef, Destination, PathStatus, Patrol, Steering};
use crate::{
    Error, GuardCommand, Intent, Movement, Space,
    guard::{Body, Placement},
    space::{degrees, heading},
};

/// A guard that has more degrees than this to turn does so before it walks, or it would walk backwards.
const WALKS_WHILE_TURNING: f32 = 90.0;
/// A point nearer than this many metres gives no steady direction to face.
const TOO_NEAR_TO_FACE: f32 = 0.2;

#[derive(Clone, Debug)]
pub(crate) struct Locomotion {
    pub patrol: Patrol,
    pub post: Vec3,
    pub post_direction: Vec2,
    /// In degrees, from −180 to 180.
    pub facing: f32,
    /// Whether its intent was to patrol when it last steered.
    pub patrolling: bool,
    /// The seconds of the frame that it steered for, until it has walked them.
    pub frame: f32,
    /// The latest `facing` that a direction was worked out for, as bits, and that direction.
    pub known_direction: Option<(u32, Vec2)>,
}

fn wrapped(degrees: f32) -> f32 {
    if degrees.abs() <= 180.0 { degrees } else { libm::remainderf(degrees, 360.0) }
}

fn placement(position: Vec3, direction: Vec2) -> Placement {
    Placement { position, facing: direction.normalize_or(Vec2::X) }
}

impl Locomotion {
    /// A body that stands at its post. The direction is of any length.
    pub fn new(def: &BodyDef, post: Vec3, post_direction: Vec2, space: Space) -> Result<Self, Error> {
        let (patrol, facing) = (Patrol::new(def, space)?, degrees(post_direction));
        Ok(Self {
            patrol,
            post,
            post_direction,
            facing,
            patrolling: false,
            frame: 0.0,
            known_direction: None,
        })
    }

    /// Its facing as a unit vector. It seldom changes on a straight way, and is slow to work out.
    fn direction(&mut self) -> Vec2 {
        let facing = self.facing;
        self.known_direction.take_if(|(bits, _)| *bits != facing.to_bits());
        self.known_direction
            .get_or_insert_with(|| (facing.to_bits(), heading(facing).normalize_or(Vec2::X)))
            .1
    }

    /// Where it looks while it stands at its post or at a stop.
    fn resting_direction(&self) -> Option<Vec2> {
        let at_post = (self.patrol.stops.len() < 2).then_some(self.post_direction);
        self.patrol.stop().and_then(|stop| stop.direction).or(at_post)
    }

    /// Turns by at most so many degrees, and says whether it faces near enough that way to walk.
    fn turn_to(&mut self, direction: Vec2, most: f32) -> bool {
        let wanted = degrees(direction);
        let turn = wrapped(wanted - self.facing);
        self.facing = if turn.abs() <= most { wanted } else { wrapped(self.facing + most.copysign(turn)) };
        turn.abs() - most <= WALKS_WHILE_TURNING
    }

    /// Turns as the intent asks, and says whether it is ready to walk.
    fn turn(&mut self, intent: Intent, toward: Option<Vec2>, course: Option<Vec2>) -> bool {
        let most = intent.turn_rate * self.frame;
        if let Some(toward) = toward {
            return toward.length() <= TOO_NEAR_TO_FACE || self.turn_to(toward, most);
        }
        match (intent.movement, course) {
            (Movement::Patrol | Movement::GoTo { .. }, Some(course)) => self.turn_to(course, most),
            (Movement::Patrol, None) => {
                if let Some(direction) = self.resting_direction() {
                    self.turn_to(direction, most);
                }
                true
            }
            (Movement::GoTo { .. }, None) | (Movement::Stay, _) => true,
        }
    }
}

impl Body {
    pub fn set_body(&mut self, def: Option<&BodyDef>, space: Space) -> Result<(), Error> {
        match (def, &mut self.locomotion) {
            (None, _) => self.locomotion = None,
            (Some(def), None) => {
                let locomotion = Locomotion::new(def, self.home.position, self.home.facing, space)?;
                self.locomotion =
                    Some(Box::new(Locomotion { facing: degrees(self.pose.facing), ..locomotion }));
            }
            (Some(def), Some(locomotion)) => {
                let (old, new) = (&locomotion.patrol, Patrol::new(def, space)?);
                if (&old.stops, old.looped) != (&new.stops, new.looped) {
                    if new.stops.is_empty() {
                        self.home = placement(locomotion.post, locomotion.post_direction);
                    }
                    locomotion.patrol = new;
                }
            }
        }
        Ok(())
    }

    pub fn set_pose(&mut self, pose: Placement) {
        if let Some(locomotion) = &mut self.locomotion
            && pose.facing != self.pose.facing
        {
            locomotion.facing = degrees(pose.facing);
        }
        self.pose = pose;
    }

    pub fn set_home(&mut self, home: Placement) {
        if let Some(locomotion) = &mut self.locomotion {
            (locomotion.post, locomotion.post_direction) = (home.position, home.facing);
        }
        self.home = home;
    }

    #[inline]
    pub fn destination(&self, intent: Intent, space: Space) -> Option<Destination> {
        if self.pinned {
            return None;
        }
        let locomotion = self.locomotion.as_ref()?;
        let place = match intent.movement {
            Movement::Stay => return None,
            Movement::GoTo { place, .. } => place,
            Movement::Patrol => {
                space.point_out(locomotion.patrol.stop().map_or(locomotion.post, |stop| stop.position))
            }
        };
        Some(Destination { place, speed: intent.speed })
    }

    #[inline]
    pub fn steer(
        &mut self,
        intent: Intent,
        seconds: f32,
        course: Option<[f32; 3]>,
        space: Space,
    ) -> Result<Steering, Error> {
        let locomotion = self.locomotion.as_mut().ok_or(Error::NoBody)?;
        let course = course.map(|course| space.direction_in(course)).transpose()?.flatten();
        let (at, before) = (self.pose.position.truncate(), locomotion.facing);
        let mut pivoting = false;
        if !self.pinned {
            let patrolling = intent.movement == Movement::Patrol;
            if std::mem::replace(&mut locomotion.patrolling, patrolling) && !patrolling {
                locomotion.patrol.leave(at);
            }
            locomotion.frame = seconds;
            let toward = intent.face.map(|point| Vec3::from(space.in_metres(point)).truncate() - at);
            pivoting = !locomotion.turn(intent, toward, course);
        }
        if locomotion.facing != before {
            self.pose.facing = locomotion.direction();
        }
        let forward = space.direction_out(self.pose.facing.extend(0.0));
        let walks = !self.pinned && !pivoting && intent.movement != Movement::Stay;
        Ok(Steering { forward, speed: if walks { intent.speed } else { 0.0 }, pivoting })
    }

    /// Returns what the mind should hear of it.
    #[inline]
    pub fn walked(
        &mut self,
        intent: Intent,
        position: [f32; 3],
        status: PathStatus,
        space: Space,
    ) -> Result<Option<GuardCommand>, Error> {
        let locomotion = self.locomotion.as_mut().ok_or(Error::NoBody)?;
        let position = space.point_in(position)?;
        if position != self.pose.position {
            self.pose = Placement { position, facing: locomotion.direction() };
        }
        let seconds = std::mem::take(&mut locomotion.frame);
        Ok(match intent.movement {
            _ if self.pinned => None,
            Movement::Stay => None,
            Movement::GoTo { place, within } => {
                let is_near = position.distance(space.point_in(place)?) <= space.length_in(within)?;
                match status {
                    _ if is_near => Some(GuardCommand::Arrived),
                    PathStatus::Arrived => Some(GuardCommand::Arrived),
                    PathStatus::Unreachable => Some(GuardCommand::Unreachable),
                    PathStatus::Walking => None,
                }
            }
            Movement::Patrol if locomotion.patrol.stops.is_empty() => None,
            // Home moves along the route, so that a disturbed guard goes on from where it left off.
            Movement::Patrol => {
                if status != PathStatus::Walking {
                    self.home = match locomotion.resting_direction() {
                        Some(direction) => placement(position, direction),
                        None => Placement { position, facing: locomotion.direction() },
                    };
                    locomotion.patrol.wait(seconds);
                } else if locomotion.patrol.walk(position.truncate()) {
                    self.home = Placement { position, facing: locomotion.direction() };
                }
                None
            }
        })
    }
}
