//! Follows a run, and says how its mission is going.

use glam::Vec2;
use lookout_runtime::Awareness;
use lookout_schema::Name;

use crate::{
    def::{MissionDef, ScriptStep},
    host::{Event, Simulation, Stage},
    run::{Progress, Stopped},
};

/// How a mission ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ending {
    /// The last goal was reached.
    Won,
    /// A guard detected the target, by this event.
    Caught(Event),
    /// The scenario was over first.
    OutOfTime,
}

/// The score of one run of a mission so far.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Referee {
    player: usize,
    goals: Vec<Vec2>,
    /// The time at which each goal was reached, of those that have been.
    pub reached: Vec<f64>,
    /// The guards who have grown Suspicious of the target, in that order.
    pub suspicious: Vec<Name>,
    /// How and when it ended, once it has.
    pub ending: Option<(Ending, f64)>,
}

impl Referee {
    /// There is none unless the stage has a mission with a target and goals.
    pub fn new(stage: &Stage) -> Option<Self> {
        let goals = Vec::from_iter(stage.def().mission.as_ref()?.goals.iter().map(|&goal| Vec2::from(goal)));
        let player = stage.def().player().filter(|_| !goals.is_empty())?;
        Some(Self { player, goals, reached: Vec::new(), suspicious: Vec::new(), ending: None })
    }

    /// How the mission ends if its target follows a script.
    pub fn of_script(
        stage: &Stage,
        script: Vec<ScriptStep>,
        progress: &Progress,
    ) -> Result<Option<Self>, Stopped> {
        let Some(mut referee) = Self::new(stage) else { return Ok(None) };
        let mut run = Simulation::new(stage.with_script(referee.player, script));
        while referee.ending.is_none() {
            progress.check()?;
            run.step();
            referee.note(&run);
        }
        Ok(Some(referee))
    }

    /// Where the target has to go next.
    pub fn next_goal(&self) -> Option<Vec2> {
        self.goals.get(self.reached.len()).copied()
    }

    /// Takes in one tick. It must be shown every one, in order.
    pub fn note(&mut self, moment: &Simulation) {
        if self.ending.is_some() {
            return;
        }
        let (target, now) = (&moment.targets()[self.player], moment.seconds());
        let is_there =
            |goal: Vec2| target.is_present() && goal.distance(target.position()) <= MissionDef::GOAL_RADIUS;
        while self.next_goal().is_some_and(is_there) {
            self.reached.push(now);
        }
        let about = || moment.events().iter().filter(|event| event.about.as_ref() == Some(target.name()));
        for event in about().filter(|event| event.awareness() == Some(Awareness::Suspicious)) {
            if !self.suspicious.contains(&event.who) {
                self.suspicious.push(event.who.clone());
            }
        }
        let caught = about().find(|event| event.detected().is_some()).cloned().map(Ending::Caught);
        let won = self.next_goal().is_none().then_some(Ending::Won);
        self.ending = caught.or(won).or(moment.finished().then_some(Ending::OutOfTime)).map(|it| (it, now));
    }
}
