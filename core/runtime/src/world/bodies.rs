//! Drives the guards' bodies, and makes the targets' footsteps.

use std::time::Duration;

use super::{World, capture::Call};
use crate::{BodyDef, Destination, Error, GuardId, GuardView, Noise, Notice, PathStatus, Pose, Steering};

/// A target that changes place for this many seconds with no speed was never given one.
const GLIDE_SECONDS: f32 = 1.0;

impl GuardView<'_> {
    /// Where its [body](BodyDef) is going. There is none while it stands, or if it is pinned or has no body.
    #[inline]
    pub fn destination(&self) -> Option<Destination> {
        self.0.body.destination(self.intent(), self.0.shared.space)
    }

    /// Its body, if it has one.
    pub fn body(&self) -> Option<BodyDef> {
        Some(self.0.body.locomotion.as_ref()?.patrol.describe(self.0.shared.space))
    }

    /// Where it goes home to: its post, or where it was last on its patrol.
    pub fn home(&self) -> Pose {
        self.0.body.home.describe(self.0.shared.space)
    }
}

impl World {
    /// Turns a guard's [body](BodyDef) for a frame of this length, and says how fast to walk in it.
    ///
    /// `course` is the direction in which its path leads, of any length: best toward the point that is
    /// [`Steering::LOOK_AHEAD`] further on. There is none at the end of the path, or with no destination.
    pub fn steer(
        &mut self,
        id: GuardId,
        elapsed: Duration,
        course: Option<[f32; 3]>,
    ) -> Result<Steering, Error> {
        self.capture_call(|| Call::Steer(id, elapsed, course));
        let guard = self.guards.get_mut(id).ok_or(Error::NoSuchGuard)?;
        guard.body.steer(guard.mind.intent, elapsed.as_secs_f32(), course, self.shared.space)
    }

    /// Says where a guard's feet are after the frame that it [steered](Self::steer) for, also if it stood still.
    ///
    /// `status` is about its present [`destination`](GuardView::destination), and does not matter without one.
    pub fn walked(&mut self, id: GuardId, position: [f32; 3], status: PathStatus) -> Result<(), Error> {
        self.capture_call(|| Call::Walked(id, position, status));
        let guard = self.guards.get_mut(id).ok_or(Error::NoSuchGuard)?;
        match guard.body.walked(guard.mind.intent, position, status, self.shared.space)? {
            Some(outcome) => guard.apply(id, outcome, &mut self.shared),
            None => Ok(()),
        }
    }

    /// The [footsteps](crate::FootstepsDef) that targets made in the latest step, for the game to play.
    pub fn footsteps(&self) -> &[Noise] {
        &self.step.footsteps
    }

    pub(super) fn make_footsteps(&mut self, elapsed: Duration) {
        let mut footsteps = std::mem::take(&mut self.step.footsteps);
        footsteps.clear();
        let (space, now) = (self.shared.space, self.shared.now);
        for (id, target) in self.shared.targets.iter_mut() {
            let Some(stepper) = &mut target.stepper else { continue };
            let frame = [now, now.advanced(elapsed)].map(|time| time.duration().as_secs_f64());
            stepper.advance(target.body, frame, |kind, place| {
                footsteps.push(Noise::new(kind.clone(), space.point_out(place), Some(id)));
            });
            if stepper.glided > GLIDE_SECONDS {
                self.notices.tell(Notice::NoSpeed(target.name.clone()));
            }
        }
        for footstep in &footsteps {
            // Its maker and place are the world's own, so it cannot be refused.
            _ = self.make_noise(footstep.clone());
        }
        self.step.footsteps = footsteps;
    }
}
