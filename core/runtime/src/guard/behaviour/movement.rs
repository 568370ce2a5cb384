//! Walking and turning, which behaviours are made of.

use glam::{Vec2, Vec3};

use crate::{
    Movement,
    guard::data::{Goal, GuardMut, Progress},
    space::{degrees, turned},
};

/// A goal must move this far before a guard that has stopped sets off again.
pub(super) const RESTART: f32 = 0.5;
/// The same for a goal that it could not reach, or it would dart to and fro below someone on a ledge.
const RETRY: f32 = 2.0;
/// How close counts as being at a place.
pub(super) const THERE: f32 = 0.3;
/// An eased turn goes at the rate that would end it in this many seconds.
const EASE: f32 = 0.3;
/// It asks for no more degrees than this at a time, or the body would stop to turn.
const WIDEST_EASE: f32 = 80.0;
/// Looking about is a round of glances, as degrees and seconds. They are uneven, or it would look mechanical.
const GLANCES: [(f32, f32); 7] =
    [(0.0, 0.6), (65.0, 1.1), (-65.0, 2.0), (0.0, 1.7), (40.0, 2.3), (-25.0, 1.5), (-55.0, 2.6)];

impl GuardMut<'_> {
    /// Walks toward `place`, unless it has got there or cannot.
    pub fn go_to(&mut self, place: Vec3, within: f32) -> Progress {
        let distance = self.position().distance(place);
        let old = self.mind.activity.goal;
        let stays = |goal: &Goal| match goal.progress {
            Progress::Going => false,
            Progress::Arrived if distance <= within + RESTART => true,
            // The game may count a crowded or walled-in place as reached from further off.
            Progress::Arrived => goal.place.distance(place) < RESTART && goal.within <= within,
            Progress::Unreachable => goal.place.distance(place) < RETRY && goal.within <= within,
        };
        let goal = old.filter(stays).unwrap_or(Goal { place, within, progress: Progress::Going });
        self.mind.activity.goal = Some(goal);
        if goal.progress != Progress::Going {
            return goal.progress;
        }
        if distance <= within {
            self.stop(Progress::Arrived);
        } else if self.body.pinned {
            self.stop(Progress::Unreachable);
        } else {
            let space = self.shared.space;
            self.mind.intent.movement =
                Movement::GoTo { place: space.point_out(place), within: space.length_out(within) };
        }
        self.mind.activity.goal.map_or(Progress::Going, |goal| goal.progress)
    }

    /// Ends the walk that is under way.
    pub fn stop(&mut self, progress: Progress) {
        if let Some(goal) = self.mind.activity.goal.as_mut().filter(|goal| goal.progress == Progress::Going) {
            goal.progress = progress;
            self.mind.activity.stood = (self.mind.clock, self.body.pose.facing);
            self.mind.intent.movement = Movement::Stay;
            self.mind.woken = true;
        }
    }

    /// A point underfoot gives no direction, and turning to it would spin the guard.
    pub fn face(&mut self, point: Vec3) {
        if (point - self.position()).truncate().length() > THERE {
            self.mind.intent.face = Some(self.shared.space.point_out(point));
        }
    }

    pub fn face_along(&mut self, direction: Vec2) {
        self.face(self.position() + direction.extend(0.0) * 100.0);
    }

    /// Turns the more slowly the less there is to turn, so that it follows a moving aim without jerks.
    pub fn ease_toward(&mut self, direction: Vec2) {
        let facing = self.body.pose.facing;
        let turn = degrees(Vec2::new(facing.dot(direction), facing.perp_dot(direction)));
        let seconds = EASE.max(self.def().meter.interval);
        self.face_along(turned(facing, turn.clamp(-WIDEST_EASE, WIDEST_EASE)));
        self.mind.intent.turn_rate = self.mind.intent.turn_rate.min(turn.abs() / seconds);
    }

    pub fn look_about(&mut self) {
        let (since, heading) = self.mind.activity.stood;
        // Each guard has its own side and tempo, so that a squad does not turn its heads as one.
        let [side, tempo, ..] = self.body.phase.to_le_bytes();
        let (side, tempo) = (if side < 128 { 1.0 } else { -1.0 }, 0.85 + 0.3 * f32::from(tempo) / 255.0);
        let round: f32 = GLANCES.iter().map(|(_, seconds)| seconds).sum();
        let mut left = (self.mind.clock.since(since) * tempo) % round;
        let glance = GLANCES.iter().find(|(_, seconds)| {
            left -= seconds;
            left < 0.0
        });
        self.face_along(turned(heading, glance.map_or(0.0, |(degrees, _)| side * degrees)));
        self.mind.intent.turn_rate *= 0.5;
    }

    /// Aims one evaluation ahead on the sweep, so that the turning is smooth and never takes the short way behind.
    pub fn sweep(&mut self, half_angle: f32, period: f32) {
        let ahead = self.mind.clock.since(self.mind.entered) + self.def().meter.interval;
        let along = 1.0 - 4.0 * ((ahead / period + 0.25).fract() - 0.5).abs();
        self.face_along(turned(self.body.home.facing, half_angle * along));
        self.mind.intent.turn_rate = (4.2 * half_angle / period).max(10.0);
    }
}
