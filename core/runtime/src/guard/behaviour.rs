//! Turns the state's behaviour into an intent.

use glam::{Vec2, Vec3};

use super::{
    Moment, Record, Role, Turn,
    activity::{Goal, Progress},
};
use crate::{
    Intent, Movement, Source,
    def::{Behaviour, Focus},
    space::turned,
};

/// A goal must move this far before a guard that has stopped sets off again.
const RESTART: f32 = 0.5;
/// The same for a goal that it could not reach, or it would dart to and fro below someone on a ledge.
const RETRY: f32 = 2.0;
/// How close counts as being at a place.
pub(super) const THERE: f32 = 0.3;
/// A walking guard watches what it sensed for this long, then watches where it is going.
const WATCH_SECONDS: f32 = 1.0;
/// Looking about is a round of glances, as degrees and seconds. They are uneven, or it would look mechanical.
const GLANCES: [(f32, f32); 7] =
    [(0.0, 0.6), (65.0, 1.1), (-65.0, 2.0), (0.0, 1.7), (40.0, 2.3), (-25.0, 1.5), (-55.0, 2.6)];
/// A guard closing on a target in view slows to this speed, in metres a second, as it arrives.
const CLOSING_SPEED: f32 = 0.6;
/// It may go this much faster for each metre that is left.
const CLOSING_GAIN: f32 = 4.0;

impl<'a> Moment<'a> {
    /// The record that the state's behaviour is about.
    pub fn focus(&self) -> Option<&'a Record> {
        let threat = || {
            self.mind
                .target
                .and_then(|id| self.mind.record(Source::Target(id)))
                .or_else(|| self.mind.top(Role::Threat))
        };
        match self.plan().def.focus {
            Focus::Threat => threat().or_else(|| self.mind.top(Role::Thing)),
            Focus::Ally => self.mind.top(Role::Ally).or_else(threat),
            Focus::Thing => self.mind.top(Role::Thing).or_else(threat),
        }
    }

    fn interest(&self) -> Option<Interest> {
        let real = |source: Source| Some(self.shared.targets.get(source.target()?)?.figure.position);
        if let Some(id) = self.mind.target.filter(|_| !self.def().targeting.filter) {
            let place = self.candidate(id)?;
            return Some(Interest { place, face: place, watching: true, in_contact: true });
        }
        if self.mind.is_blank() {
            return None;
        }
        let record = self.focus()?;
        let cheat = real(record.source).filter(|_| !self.def().memory.face_last_known);
        Some(Interest {
            place: record.place,
            face: cheat.unwrap_or(record.place),
            watching: cheat.is_some() || self.mind.clock.within(record.sensed.at, WATCH_SECONDS),
            in_contact: record.awareness == crate::Awareness::Detected || record.is_held(),
        })
    }
}

#[derive(Clone, Copy)]
struct Interest {
    place: Vec3,
    face: Vec3,
    watching: bool,
    in_contact: bool,
}

impl Turn<'_> {
    pub(super) fn behave(&mut self) {
        let (state, interest) = (self.state(), self.moment().interest());
        self.mind.intent = Intent {
            speed: self.shared.space.length_out(state.speed),
            turn_rate: self.def().body.turn_rate,
            fight: self.mind.target.filter(|_| state.behaviour.fights()),
            ..Intent::STILL
        };
        match (state.behaviour, interest) {
            (Behaviour::Hold, _) | (Behaviour::Stare, None) => {}
            (Behaviour::Patrol, _) => self.mind.intent.movement = Movement::Patrol,
            (Behaviour::Sweep { half_angle, period }, _) => self.sweep(half_angle, period),
            (Behaviour::Stare | Behaviour::ReturnFire, Some(interest)) => self.face(interest.face),
            (Behaviour::Investigate { stop_at }, Some(interest)) => self.approach(interest, stop_at),
            (Behaviour::Chase { stop_at }, Some(interest)) => self.chase(interest, stop_at),
            (Behaviour::Investigate { .. } | Behaviour::Chase { .. } | Behaviour::ReturnFire, None) => {
                self.go_to(self.position(), RESTART);
                self.look_about();
            }
            (Behaviour::CheckSpots { count, radius, pause }, _) => {
                self.check_spots(interest.map(|interest| interest.place), count, radius, pause);
            }
            (Behaviour::GroupSearch, _) => self.search_with_squad(),
            (Behaviour::GoHome, _) => {
                if self.go_to(self.body.home.position, 0.1) != Progress::Going {
                    self.face_along(self.body.home.facing);
                }
            }
        }
    }

    fn chase(&mut self, interest: Interest, stop_at: f32) {
        if !interest.in_contact {
            return self.approach(interest, stop_at.min(THERE));
        }
        // At full speed it would follow a slower target in fits and starts.
        let left = (self.position().distance(interest.place) - stop_at).max(0.0);
        let speed = self.state().speed.min(CLOSING_SPEED + CLOSING_GAIN * left);
        self.mind.intent.speed = self.shared.space.length_out(speed);
        self.approach(interest, stop_at);
    }

    fn approach(&mut self, interest: Interest, stop_at: f32) {
        let stopped = self.go_to(interest.place, stop_at) != Progress::Going;
        if interest.watching || interest.in_contact {
            self.face(interest.face);
            self.mind.activity.stood = (self.mind.clock, self.body.stand.facing);
        } else if stopped {
            self.look_about();
        }
    }

    /// Walks toward `place`, unless it has got there or cannot.
    pub(super) fn go_to(&mut self, place: Vec3, within: f32) -> Progress {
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
            self.mind.activity.stood = (self.mind.clock, self.body.stand.facing);
            self.mind.intent.movement = Movement::Stay;
            self.mind.woken = true;
        }
    }

    /// A point underfoot gives no direction, and turning to it would spin the guard.
    pub(super) fn face(&mut self, point: Vec3) {
        if (point - self.position()).truncate().length() > THERE {
            self.mind.intent.face = Some(self.shared.space.point_out(point));
        }
    }

    pub(super) fn face_along(&mut self, direction: Vec2) {
        self.face(self.position() + direction.extend(0.0) * 100.0);
    }

    pub(super) fn look_about(&mut self) {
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
    fn sweep(&mut self, half_angle: f32, period: f32) {
        let ahead = self.mind.clock.since(self.mind.entered) + self.def().meter.interval;
        let along = 1.0 - 4.0 * ((ahead / period + 0.25).fract() - 0.5).abs();
        self.face_along(turned(self.body.home.facing, half_angle * along));
        self.mind.intent.turn_rate = (4.2 * half_angle / period).max(10.0);
    }
}
