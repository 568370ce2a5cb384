//! What the behaviours that can end well or badly have in common. None of them can hang a guard.

use glam::Vec3;

use crate::{
    Cause, EventKind, Failure, Movement,
    guard::data::{Aim, Errand, GuardMut, Progress},
};

/// An errand fails at this many aims in a row that cannot be reached.
pub(super) const MOST_MISSES: usize = 5;
/// An aim counts as out of reach once the guard has not moved [`HEADWAY`] metres for this many seconds.
const STUCK_SECONDS: f32 = 5.0;
const HEADWAY: f32 = 0.3;
/// The same once it has been on the way for this many, as after an ally who is faster.
const LONGEST_WALK: f32 = 180.0;

/// `None` while the errand goes on.
pub(super) type Ending = Option<Result<(), Failure>>;

impl GuardMut<'_> {
    /// Carries on with the state's errand, until `step` ends it.
    pub(super) fn run_errand(&mut self, step: impl FnOnce(&mut Self, &mut Errand) -> Ending) {
        let name = self.state().named();
        let under_way = self.mind.activity.errand.take().filter(|errand| errand.name.as_ref() == name);
        let mut errand = under_way
            .unwrap_or_else(|| Box::new(Errand::new(name.cloned(), self.position(), self.mind.clock)));
        if errand.end.is_none()
            && let Some(ending) = step(self, &mut errand)
        {
            errand.end = Some(ending.map_or_else(Cause::Failed, |()| Cause::Done));
            self.mind.intent.movement = Movement::Stay;
            self.mind.activity.stood = (self.mind.clock, self.body.pose.facing);
            self.mind.woken = true;
        }
        self.mind.activity.errand = Some(errand);
    }

    pub(super) fn errand_is_over(&self) -> bool {
        self.mind.activity.errand.as_ref().is_some_and(|errand| errand.end.is_some())
    }

    pub(super) fn set_out(&mut self, errand: &mut Errand, aim: Aim) {
        let now = self.mind.clock;
        (errand.aim, errand.reached) = (Some(aim), None);
        (errand.began, errand.moved) = (now, (now, self.position()));
        self.mind.activity.goal = None;
    }

    /// As [`go_to`](Self::go_to), but it gives up even if the game never says that there is no way.
    pub(super) fn walk(&mut self, errand: &mut Errand, place: Vec3, within: f32) -> Progress {
        let now = self.mind.clock;
        if self.position().distance(errand.moved.1) > HEADWAY {
            errand.moved = (now, self.position());
        }
        let progress = self.go_to(place, within);
        if progress == Progress::Going
            && (now.waited(errand.moved.0, STUCK_SECONDS) || now.waited(errand.began, LONGEST_WALK))
        {
            self.stop(Progress::Unreachable);
            return Progress::Unreachable;
        }
        progress
    }

    /// Asks the game to carry out the state's task.
    pub(super) fn start_task(&mut self, errand: &mut Errand) -> Ending {
        let Some(task) = errand.name.clone() else { return Some(Err(Failure::Unnamed)) };
        if errand.aim.is_none() {
            self.set_out(errand, Aim::Task);
            self.emit(EventKind::Task { task });
        }
        None
    }

    /// A report that comes after the guard has gone on to something else changes nothing.
    pub fn end_task(&mut self, task: &str, succeeded: bool) {
        let is_it = |errand: &&mut Errand| {
            errand.aim == Some(Aim::Task) && errand.end.is_none() && errand.name.as_deref() == Some(task)
        };
        if let Some(errand) = self.mind.activity.errand.as_deref_mut().filter(is_it) {
            errand.end = Some(if succeeded { Cause::Done } else { Cause::Failed(Failure::Reported) });
            self.wake();
        }
    }
}
