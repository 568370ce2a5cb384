//! Explains a look or a noise: replays its tick, and asks the runtime which of the sense's tests passed.

use glam::Vec3;
use lookout_runtime::{HearingGates, Ray, SightGates, TargetPose};

use super::{Cursor, Recording};
use crate::{
    host::{Event, EventKind, Sensing, Simulation},
    level::Obstacle,
};

/// One look at one target. Its places are in metres with z up, also for a capture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// When the guard looked.
    pub tick: u32,
    /// What came of it.
    pub gates: SightGates,
    /// Where the guard stood.
    pub guard: Vec3,
    /// Where the target stood.
    pub target: Vec3,
    /// How tall the target was.
    pub height: f32,
    /// What lay between them. A capture does not know.
    pub section: Vec<Obstacle>,
}

impl Sighting {
    /// The first thing that stops a ray, if it is known.
    pub fn blocker(&self, ray: &Ray) -> Option<&Obstacle> {
        let stops = |obstacle: &&Obstacle| obstacle.stops(self.gates.eye.into(), ray.to.into());
        self.section.iter().find(stops).filter(|_| ray.clear == Some(false))
    }
}

/// One noise, as it came to one guard.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hearing {
    /// What came of it.
    pub gates: HearingGates,
    /// What lay on the straight line from the guard to it. A capture does not know.
    pub section: Vec<Obstacle>,
}

/// Traces looks and noises in a recording. It keeps its place, so that asking again a little later is quick.
#[derive(Clone, Debug, Default)]
pub struct SenseTracer(Cursor);

impl SenseTracer {
    /// The guard's latest look as of `moment`, just as it was taken.
    /// If it has not looked since the target appeared, this is what a look would find.
    pub fn sighting(
        &mut self,
        run: &Recording,
        moment: &Simulation,
        guard: &str,
        target: &str,
    ) -> Option<Sighting> {
        moment.target(target).filter(|target| target.is_present())?;
        let due = moment.world().guard(moment.guard(guard)?.id())?.last_look();
        let looked = (0..=moment.tick()).rev().take_while(|tick| run.stage().clock(*tick) >= due).last();
        self.sighting_at(run, looked?, guard, target)
            .or_else(|| self.sighting_at(run, moment.tick(), guard, target))
    }

    /// The look that the guard took in this tick, or would have if one had been due.
    pub fn sighting_at(&mut self, run: &Recording, tick: u32, guard: &str, target: &str) -> Option<Sighting> {
        let sensing = self.sensing(run, tick)?;
        let (guard, target) = (sensing.moment.guard(guard)?.id(), sensing.moment.target(target)?.id());
        let (mind, space) = (sensing.world.guard(guard)?, sensing.world.space());
        let mut gates = mind.sight_gates(target, |query| sensing.answer(query))?;
        gates.eye = space.in_metres(gates.eye);
        gates.rays.iter_mut().for_each(|ray| ray.to = space.in_metres(ray.to));
        let TargetPose { position, height, .. } = sensing.world.target(target)?.pose();
        let [guard, target] = [mind.pose().position, position].map(|feet| space.in_metres(feet).into());
        let height = height? / space.units_per_metre();
        Some(Sighting { tick, gates, guard, target, height, section: section(&sensing, guard, target) })
    }

    /// What became of one of the recording's noise events at a guard's ears.
    pub fn hearing(&mut self, run: &Recording, noise: &Event, guard: &str) -> Option<Hearing> {
        let EventKind::Noise { place, .. } = noise.kind else { return None };
        let same_tick = run.events_in(noise.tick..noise.tick + 1).iter();
        let mut noises = same_tick.filter(|event| matches!(event.kind, EventKind::Noise { .. }));
        let index = noises.position(|event| event == noise)?;
        let sensing = self.sensing(run, noise.tick)?;
        let mind = sensing.world.guard(sensing.moment.guard(guard)?.id())?;
        let gates = mind.hearing_gates(sensing.noises().get(index)?, |query| sensing.answer(query))?;
        Some(Hearing { gates, section: section(&sensing, mind.pose().position.into(), place) })
    }

    fn sensing(&mut self, run: &Recording, tick: u32) -> Option<Sensing> {
        let is_capture = run.stage().capture().is_some();
        let before = if is_capture { run.latest() } else { self.0.seek(run, tick.saturating_sub(1)) };
        Sensing::at(tick, before.clone())
    }
}

fn section(sensing: &Sensing, from: Vec3, to: Vec3) -> Vec<Obstacle> {
    sensing.moment.stage().level().section(sensing.moment.fixtures(), from.truncate(), to.truncate())
}
