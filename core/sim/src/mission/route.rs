//! What the finder answers.

use glam::Vec2;
use lookout_runtime::Stance;
use lookout_schema::Name;

use crate::{
    def::{ScenarioDef, ScriptStep},
    host::{Simulation, Stage},
    run::{Progress, Stopped, varied},
};

/// Whether a mission can be done unnoticed.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// By this route, which is the quickest.
    Beatable(Route),
    /// Not by any that the finder tried.
    Unbeatable(NoRoute),
}

/// A script for the mission's target, and how it played in the runtime.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// What the target does.
    pub script: Vec<ScriptStep>,
    /// From the mission's start to its last goal.
    pub seconds: f32,
    /// The time in the run at which each goal is reached.
    pub goals: Vec<f32>,
    /// The target, about ten times a second.
    pub trail: Vec<Waypoint>,
}

/// The target at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// The time in the run.
    pub seconds: f32,
    /// Where it is.
    pub at: Vec2,
    /// How it holds itself.
    pub stance: Stance,
    /// In metres a second.
    pub speed: f32,
}

/// How far the search for a route went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NoRoute {
    /// The distance between the places that were tried, in metres.
    pub grid: f32,
    /// How far ahead it looked, in seconds.
    pub horizon: f32,
    /// The way to the place that leaves the least to do.
    pub attempt: Route,
    /// That place.
    pub furthest: Vec2,
    /// How many goals are behind someone who gets there.
    pub goals_reached: usize,
    /// The middle of each cell that can be got to unnoticed with as many goals behind.
    pub reachable: Vec<Vec2>,
    /// What keeps one from going on.
    pub closure: Closure,
}

/// Why a route gets no further.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Closure {
    /// These guards watch the way on, the one who does so most first.
    Guards(Vec<Name>),
    /// This guard notices the target where it starts, before it can get away.
    AtTheStart(Name),
    /// This door stays locked for too long.
    Door(Name),
    /// The scenario ends first. With no guards at all, the mission would take so many seconds.
    Time(f32),
    /// The grid has ways, but each one that was tried was noticed when it was replayed, the last by this guard.
    Replays(Option<Name>),
}

impl Closure {
    /// The guards that it names.
    pub fn guards(&self) -> &[Name] {
        match self {
            Self::Guards(guards) => guards,
            Self::AtTheStart(guard) => std::slice::from_ref(guard),
            Self::Replays(guard) => guard.as_slice(),
            Self::Door(_) | Self::Time(_) => &[],
        }
    }
}

impl Answer {
    /// The quickest route, if there is one.
    pub fn route(&self) -> Option<&Route> {
        if let Self::Beatable(route) = self { Some(route) } else { None }
    }
}

impl Waypoint {
    pub(super) fn of(moment: &Simulation, target: usize) -> Self {
        let target = &moment.targets()[target];
        Self {
            seconds: moment.seconds() as f32,
            at: target.position(),
            stance: target.stance(),
            speed: target.speed(),
        }
    }
}

impl Route {
    /// The time in the run at which it ends.
    pub fn end(&self) -> f32 {
        self.trail.last().map_or(0.0, |last| last.seconds)
    }

    /// Each place where it waits, with for how many seconds.
    pub fn waits(&self) -> impl Iterator<Item = (Vec2, f32)> {
        let stays = self.trail.chunk_by(|one, next| one.at == next.at).filter(|stay| stay.len() > 1);
        stays.map(|stay| (stay[0].at, stay[stay.len() - 1].seconds - stay[0].seconds))
    }

    /// Its throws and takedowns.
    pub fn acts(&self) -> impl Iterator<Item = &ScriptStep> {
        self.script.iter().filter(|step| matches!(step, ScriptStep::Throw { .. } | ScriptStep::TakeDown(_)))
    }

    /// Makes it the script of the mission's target in `def`, which is `stage`'s scenario or the file's own part of it.
    ///
    /// If a guard would come upon the target after it has won, the timeline takes it out of the level then.
    pub fn apply(&self, stage: &Stage, def: &mut ScenarioDef, progress: &Progress) -> Result<(), Stopped> {
        let played = varied(stage, |def, _| def.set_route(self.script.clone(), None))?;
        let Some(player) = stage.def().player().map(|player| &stage.def().targets[player]) else {
            return Ok(());
        };
        let (mut run, mut is_found) = (Simulation::new(played), false);
        while !run.finished() && !is_found {
            progress.check()?;
            is_found = run.step().iter().any(|event| event.about.as_ref() == Some(&player.name));
        }
        self.write(stage, def, is_found);
        Ok(())
    }

    /// The same, but the target always leaves once it has won.
    pub fn play_and_leave(&self, stage: &Stage, def: &mut ScenarioDef) {
        self.write(stage, def, true);
    }

    fn write(&self, stage: &Stage, def: &mut ScenarioDef, leaves: bool) {
        let Some(player) = stage.def().player().map(|player| &stage.def().targets[player]) else { return };
        let has_won = stage.def().mission.as_ref().is_some_and(|it| it.goals.len() == self.goals.len());
        let leaves =
            (leaves && has_won).then(|| ((self.end() + stage.seconds(1) as f32) * 100.0).floor() / 100.0);
        def.own_target(player);
        if let Some(mission) = &mut def.mission {
            mission.target = Some(player.name.clone());
        }
        def.set_route(self.script.clone(), leaves);
    }
}
