//! Freezes the guards and places a test target, to measure detection.

use std::time::Duration;

use glam::Vec2;
use lookout_runtime::{
    Awareness, GuardCommand, GuardView, Noise, Report, Sense, SightGates, Source, Stance, TargetCommand,
    TargetDef, TargetId, TargetPose, World,
};
use lookout_schema::Name;

use super::{Stopped, variation::simulated};
use crate::host::{Simulation, pose};

/// The guards of a moment with their places, states and layers, but with no memories and no targets.
#[derive(Clone)]
pub(crate) struct Probe<'a> {
    moment: &'a Simulation,
    world: World,
}

/// A probe with a test target in it, which has the team and tags of the scenario's first target.
pub(crate) struct TestTarget<'a> {
    probe: Probe<'a>,
    id: TargetId,
    stance: Stance,
}

impl<'a> Probe<'a> {
    pub fn new(moment: &'a Simulation) -> Result<Self, Stopped> {
        simulated(moment.stage())?;
        let mut world = moment.world().clone();
        for target in moment.world().targets() {
            world.remove_target(target.id())?;
        }
        for guard in moment.world().guards() {
            world.command(guard.id(), GuardCommand::ForgetAll)?;
        }
        Ok(Self { moment, world })
    }

    /// A copy with only some of the guards, chosen by their place in the order.
    pub fn with_only(&self, keeps: impl Fn(usize) -> bool) -> Result<Self, Stopped> {
        let mut copy = self.clone();
        for (_, guard) in self.world.guards().enumerate().filter(|(index, _)| !keeps(*index)) {
            copy.world.remove_guard(guard.id())?;
        }
        Ok(copy)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The ticks that make up so many seconds.
    pub fn ticks(&self, seconds: f32) -> std::ops::RangeInclusive<u32> {
        1..=(seconds * self.moment.stage().def().tick_rate as f32).ceil() as u32
    }

    /// Takes the step that ends so many ticks after the moment.
    pub fn step(&mut self, tick: u32) {
        self.world.step(self.clock(tick) - self.clock(tick - 1), &mut self.moment.answers());
    }

    fn clock(&self, tick: u32) -> Duration {
        self.moment.stage().clock(tick)
    }

    /// The longest that any guard goes without looking, with a tick to spare.
    pub fn longest_interval(&self) -> f32 {
        let intervals = self.world.guards().filter_map(|guard| Some(guard.preset()?.def().meter.interval));
        intervals.fold(0.0, f32::max) + self.clock(1).as_secs_f32()
    }

    fn pose(&self, at: Vec2, stance: Stance) -> TargetPose {
        let stage = self.moment.stage();
        pose(stage.level().on_floor(at), stance, 0.0, &stage.def().bodies)
    }

    pub fn place_target(&self, at: Vec2, stance: Stance) -> Result<TestTarget<'a>, Stopped> {
        let mut def = TargetDef::new("stranger", [0.0; 3]);
        def.pose = self.pose(at, stance);
        if let Some(like) = self.moment.stage().def().targets.first() {
            (def.team, def.tags, def.large) = (like.team, like.tags.clone(), like.large);
            def.facts = like.facts.clone().into_iter().collect();
        }
        let mut probe = self.clone();
        Ok(TestTarget { id: probe.world.add_target(def)?, probe, stance })
    }

    /// Whether a noise that nobody made draws any guard's attention within so many seconds.
    pub fn notices(&self, kind: &Name, at: Vec2, within: f32) -> Result<bool, Stopped> {
        let mut copy = self.clone();
        copy.world.report(Report::Noise(Noise::new(kind.clone(), at.extend(0.0).into(), None)))?;
        Ok(self.ticks(within).any(|tick| {
            copy.step(tick);
            copy.world.guards().any(|guard| guard.highest() > Awareness::Unknown)
        }))
    }
}

impl TestTarget<'_> {
    pub fn move_to(&mut self, at: Vec2) -> Result<(), Stopped> {
        let pose = self.probe.pose(at, self.stance);
        Ok(self.probe.world.command_target(self.id, TargetCommand::Pose(pose))?)
    }

    pub fn world(&self) -> &World {
        &self.probe.world
    }

    /// What a guard would make of the test target if it looked now, unless that is nothing.
    pub fn look(&self, guard: GuardView) -> Option<SightGates> {
        self.gates(guard).filter(|gates| !gates.sensed.is_empty())
    }

    pub fn gates(&self, guard: GuardView) -> Option<SightGates> {
        let mut answers = self.probe.moment.answers();
        guard.sight_gates(self.id, |query| query.ask(&mut answers))
    }

    /// Runs until some guard has the test target Detected, for at most `within` seconds.
    /// It gives up sooner if no meter has risen for `patience` seconds.
    pub fn seconds_to_detection(mut self, within: f32, patience: f32) -> Option<f32> {
        let (source, mut highest, mut rose) = (Source::Target(self.id), 0.0, 0.0);
        // A look fills the meter for all the time since the last one, so the count starts there.
        let start = self.world().now();
        let leads: Vec<_> =
            self.world().guards().map(|guard| start.saturating_sub(guard.last_look())).collect();
        for tick in self.probe.ticks(within) {
            self.probe.step(tick);
            let (world, now) = (self.world(), self.probe.moment.stage().seconds(tick) as f32);
            if !world.events().is_empty()
                && let Some((_, lead)) = (world.guards().zip(&leads))
                    .find(|(guard, _)| guard.awareness(self.id) == Awareness::Detected)
            {
                return Some(now + lead.as_secs_f32());
            }
            if now - rose > patience {
                let meters = world.guards().filter_map(|guard| guard.memory(source)).map(|it| it.meter).sum();
                if meters <= std::mem::replace(&mut highest, meters) {
                    break;
                }
                rose = now;
            }
        }
        None
    }
}

/// How far the senses that work all round reach.
pub(crate) fn circle(guard: GuardView) -> f32 {
    guard.circle(&Sense::Close).max(guard.circle(&Sense::Proximity))
}

/// Further away than this on the ground plan, the guard cannot sense a test target in its present state.
pub(crate) fn reach(guard: GuardView) -> f32 {
    guard.cones(false).map(|cone| cone.range).fold(circle(guard), f32::max) + 0.01
}

/// Where the guard stands on the ground plan.
pub(crate) fn position(guard: GuardView) -> Vec2 {
    let [x, y, _] = guard.pose().position;
    Vec2::new(x, y)
}
