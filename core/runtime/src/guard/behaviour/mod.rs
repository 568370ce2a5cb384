//! Turns the state's behaviour into an intent.

mod check_spots;
mod errand;
mod flee;
mod group_search;
mod hunt;
mod movement;
mod route;
mod trail;
mod visit;

use glam::Vec3;
use movement::{RESTART, THERE};
use visit::{Allies, Wanted};

use crate::{
    Awareness, Intent, Movement, Source,
    def::{Behaviour, Focus},
    guard::data::{GuardMut, GuardRef, Progress},
};

/// A walking guard watches what it sensed for this long, then watches where it is going.
const WATCH_SECONDS: f32 = 1.0;
/// A guard closing on a target in view slows to this speed, in metres a second, as it arrives.
const CLOSING_SPEED: f32 = 0.6;
/// It may go this much faster for each metre that is left.
const CLOSING_GAIN: f32 = 4.0;

impl GuardRef<'_> {
    fn interest(&self) -> Option<Interest> {
        let real = |source: Source| Some(self.shared.targets.get(source.target()?)?.body.position);
        if let Some(id) = self.mind.target
            && !self.def().targeting.filter
            && self.plan().def.focus == Focus::Threat
        {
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
            in_contact: record.awareness == Awareness::Detected || record.is_held(),
        })
    }
}

/// Where the focus is.
#[derive(Clone, Copy)]
struct Interest {
    place: Vec3,
    face: Vec3,
    /// Whether it was sensed so lately that the guard keeps facing it while walking.
    watching: bool,
    in_contact: bool,
}

impl GuardMut<'_> {
    pub fn behave(&mut self) {
        let (state, interest) = (self.state(), self.as_ref().interest());
        self.mind.intent = Intent {
            speed: self.shared.space.length_out(state.speed),
            turn_rate: self.def().body.turn_rate,
            fight: self.mind.target.filter(|_| state.behaviour.fights()),
            ..Intent::STILL
        };
        match (state.behaviour, interest) {
            (Behaviour::Hold, _) | (Behaviour::Stare, None) => {}
            // A guard is never in one of these: compiling leads each on to a state.
            (Behaviour::Group | Behaviour::Exit, _) => {}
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
            (Behaviour::Hunt, _) => self.hunt_with_squad(),
            (Behaviour::Flee { distance }, _) => self.flee(interest.map(|interest| interest.place), distance),
            (Behaviour::GoToAlly { seconds, fighters_only, range }, _) => {
                let allies = if fighters_only { Allies::Fighters } else { Allies::All };
                self.run_errand(|guard, errand| {
                    guard.visit_nearest(errand, Wanted { allies, range, seconds })
                });
            }
            (Behaviour::UsePlace { seconds, range }, _) => {
                let wanted = Wanted { allies: Allies::None, range, seconds };
                self.run_errand(|guard, errand| guard.visit_nearest(errand, wanted));
            }
            (Behaviour::FollowTrail, _) => {
                self.run_errand(Self::follow_trail);
                if self.errand_is_over() {
                    self.look_about();
                }
            }
            (Behaviour::WalkRoute { pause, once }, _) => {
                self.run_errand(|guard, errand| guard.walk_route(errand, pause, once));
            }
            (Behaviour::Custom { .. }, _) => self.run_errand(Self::start_task),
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
            self.mind.activity.stood = (self.mind.clock, self.body.pose.facing);
        } else if stopped {
            self.look_about();
        }
    }
}
