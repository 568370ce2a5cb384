//! What a player has to do in a scenario.

use lookout_schema::{Name, Path, Problem, described};

use super::{Action, Point, ScenarioDef, ScriptStep, TimedAction, place};

described! {
    /// Places that one target has to reach, in order, without being noticed.
    pub struct MissionDef {
        /// Who plays it, from where it stands. It can be left out if the scenario has only one target.
        target: Option<Name> = None => key_of("targets"),
        /// Where it has to go. Within 1 m counts as there.
        goals: Vec<Point> = Vec::new() => place(),
        /// The target waits where it stands until this time.
        start: f32 = 0.0 => seconds(60.0).label("Start time"),
        /// Whether a route may lie down and crawl.
        prone: bool = true => plain().label("May crawl"),
        /// Whether a route may be glimpsed, as long as no guard grows Suspicious.
        glimpses: bool = false => plain().label("May be glimpsed"),
        /// How many bottles a route may throw. With takedowns it uses at most two in all.
        throws: u32 = 0 => number(0.0, 2.0),
        /// How far a bottle can be thrown.
        throw_range: f32 = 12.0 => metres(30.0),
        /// How many guards a route may take down. A body that is found gives the route away.
        takedowns: u32 = 0 => number(0.0, 2.0),
        /// The distance between the places that the route finder tries.
        grid: f32 = 0.5 => metres(2.0).legal(0.1, 10.0),
    }
}

impl MissionDef {
    /// A target this near a goal has reached it, in metres.
    pub const GOAL_RADIUS: f32 = 1.0;
}

impl ScenarioDef {
    /// The index of the target that plays the mission.
    pub fn player(&self) -> Option<usize> {
        match &self.mission.as_ref()?.target {
            Some(name) => self.targets.iter().position(|target| target.name == *name),
            None => (self.targets.len() == 1).then_some(0),
        }
    }

    /// Gives the mission's target a script, and perhaps a time at which it leaves the level, in place of its own.
    pub(crate) fn set_route(&mut self, script: Vec<ScriptStep>, leaves: Option<f32>) {
        let Some(player) = self.player() else { return };
        let name = self.targets[player].name.clone();
        self.targets[player].script = script;
        self.cancel_removal(&name);
        self.timeline.extend(leaves.map(|time| TimedAction::new(time, Action::RemoveTarget(name))));
    }

    /// Keeps a target in the level to the end. The time at which it was to leave fits only the script that it had.
    pub fn cancel_removal(&mut self, target: &Name) {
        self.timeline.retain(|timed| !matches!(&timed.action, Action::RemoveTarget(name) if name == target));
    }

    /// What keeps the mission from being played, on any level.
    pub(crate) fn mission_problems(&self) -> Vec<Problem> {
        let (Some(mission), path) = (&self.mission, Path::dotted("mission")) else { return Vec::new() };
        let mut found = Vec::new();
        // A name that no target has is an error of the reader's.
        if mission.target.is_none() && self.player().is_none() {
            let remedy =
                if self.targets.is_empty() { "add one to the scenario" } else { "name one as its `target`" };
            found.push(Problem::warning(path.clone(), format!("the mission has no target; {remedy}")));
        }
        if mission.goals.is_empty() {
            found.push(Problem::warning(path.key("goals"), "the mission has no goals"));
        }
        if mission.start > 0.0 && mission.start >= self.duration {
            let message = format!("the mission never starts: the scenario ends at {} s", self.duration);
            found.push(Problem::warning(path.key("start"), message));
        }
        found
    }
}
