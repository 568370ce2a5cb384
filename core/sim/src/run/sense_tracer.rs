//! Explains a look or a noise: replays its tick, and asks the runtime which of the sense's tests passed.

use glam::Vec3;
use lookout_runtime::{HearingGates, Outline, OutlinePiece, Ray, SightGates, TargetPose};

use super::{Cursor, Recording};
use crate::{
    host::{Event, EventKind, Sensing, Simulation, first_met},
    level::Obstacle,
};

/// One look at one target. Its places are in metres with z up from the floor, also for a capture.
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
    /// What lay between them. A capture knows only from its outline.
    pub section: Vec<Obstacle>,
    /// The game's, with the height in it of the floor.
    outline: (Outline, f32),
}

impl Sighting {
    /// The piece of a game's outline that accounts for a ray which the game said was blocked.
    pub fn piece_in_the_way(&self, ray: &Ray) -> Option<&OutlinePiece> {
        let (outline, ground) = &self.outline;
        let [from, to] = [self.gates.eye, ray.to].map(|end| Vec3::from(end) + Vec3::Z * *ground);
        first_met(outline, from, to).filter(|_| ray.clear == Some(false))
    }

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
    /// What lay on the straight line from the guard to it. A capture knows only from its outline.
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
        let ground = sensing.moment.stage().ground();
        let from_the_floor = |point| Vec3::from(space.in_metres(point)) - Vec3::Z * ground;
        gates.eye = from_the_floor(gates.eye).into();
        gates.rays.iter_mut().for_each(|ray| ray.to = from_the_floor(ray.to).into());
        let TargetPose { position, height, .. } = sensing.world.target(target)?.pose();
        let [guard, target] = [mind.pose().position, position].map(from_the_floor);
        let height = height? / space.units_per_metre();
        let (section, outline) =
            (section(&sensing, guard, target), (sensing.world.outline().clone(), ground));
        Some(Sighting { tick, gates, guard, target, height, section, outline })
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
        let ears = sensing.world.space().in_metres(mind.pose().position);
        Some(Hearing { gates, section: section(&sensing, ears.into(), place) })
    }

    fn sensing(&mut self, run: &Recording, tick: u32) -> Option<Sensing> {
        let from = if run.stage().captured.is_some() { tick } else { tick.saturating_sub(1) };
        Sensing::at(tick, self.0.seek(run, from).clone())
    }
}

fn section(sensing: &Sensing, from: Vec3, to: Vec3) -> Vec<Obstacle> {
    sensing.moment.stage().level().section(sensing.moment.fixtures(), from.truncate(), to.truncate())
}
