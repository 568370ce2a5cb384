//! A player who does what a scenario's script says.

use glam::Vec3;
use lookout_runtime::*;
use lookout_sim::def::{Gait, ScriptStep};

use super::{
    engine::{METRE, Path},
    game::Game,
};

pub struct Player<'a> {
    id: TargetId,
    script: &'a [ScriptStep],
    pub feet: Vec3,
    pub path: Path,
    stance: Stance,
    /// The seconds that the present wait has lasted.
    waited: f32,
    dragging: Option<TargetId>,
    trail: Option<(Name, f32)>,
}

impl<'a> Player<'a> {
    pub fn new(def: &'a lookout_sim::def::TargetDef, game: &mut Game) -> Self {
        let feet = game.engine.at(def.at);
        let mut target = TargetDef::new(def.name.clone(), feet.into());
        (target.team, target.tags) = (def.team, def.tags.clone());
        (target.large, target.registered) = (def.large, def.registered);
        target.facts = def.facts.iter().map(|(name, value)| (name.clone(), *value)).collect();
        target.footsteps = Some(game.layout.footsteps(game.world.space()));
        let (id, path) = (game.world.add_target(target).unwrap(), Path::default());
        Self {
            id,
            script: &def.script,
            feet,
            path,
            stance: def.stance,
            waited: 0.0,
            dragging: None,
            trail: None,
        }
    }

    pub fn play(&mut self, game: &mut Game, mut seconds: f32) {
        while let [step, rest @ ..] = self.script
            && let Some(spare) = self.take(step, game, seconds)
        {
            (self.script, seconds) = (rest, spare);
        }
        self.show(game);
    }

    fn show(&self, game: &mut Game) {
        let gait = self.script.first().and_then(ScriptStep::gait);
        let mut pose = TargetPose::at(self.feet.into());
        let sneaks = gait == Some(Gait::Crouch) && self.stance == Stance::Stand;
        pose.stance = if sneaks { Stance::Crouch } else { self.stance };
        pose.height = Some(game.layout.height(pose.stance, game.world.space()));
        pose.speed = gait.map_or(0.0, |gait| game.scenario.bodies.speed(gait) * METRE);
        game.world.command_target(self.id, TargetCommand::Pose(pose)).unwrap();
        if let Some(body) = self.dragging {
            (pose.stance, pose.height) = (Stance::Prone, None);
            game.world.command_target(body, TargetCommand::Pose(pose)).unwrap();
        }
        if let Some((kind, lifetime)) = &self.trail {
            let mut trace = TraceDef::new(kind.clone(), self.feet.into(), Some(self.id));
            trace.lifetime = *lifetime;
            game.world.report(Report::Trace(trace)).unwrap();
        }
    }

    /// Returns the seconds that are left over, once the step is done.
    fn take(&mut self, step: &ScriptStep, game: &mut Game, seconds: f32) -> Option<f32> {
        let (id, feet) = (self.id, self.feet);
        let mut tell = |command| game.world.command_target(id, command).unwrap();
        match step.clone() {
            ScriptStep::Wait(length) => {
                self.waited += seconds;
                return (self.waited + 1e-3 >= length)
                    .then(|| (std::mem::take(&mut self.waited) - length).max(0.0));
            }
            ScriptStep::Move { to, gait } | ScriptStep::Straight { to, gait } => {
                if self.path.is_over() {
                    self.path = game.engine.path(feet, game.engine.at(to));
                }
                let speed = game.scenario.bodies.speed(gait) * METRE;
                let spare = self.path.walk(&mut self.feet, speed * seconds);
                self.feet = game.engine.drop_to_floor(self.feet);
                return self.path.is_over().then_some(spare / speed);
            }
            ScriptStep::Stance(stance) => self.stance = stance,
            ScriptStep::Teleport { to } => self.feet = game.engine.at(to),
            ScriptStep::Noise { kind, range } => {
                let mut noise = Noise::new(kind, feet.into(), Some(id));
                noise.range = range.map(|metres| metres * METRE);
                game.world.report(Report::Noise(noise)).unwrap();
            }
            ScriptStep::Throw { kind, to } => {
                game.world.report(Report::Noise(Noise::new(kind, game.engine.at(to).into(), None))).unwrap();
            }
            ScriptStep::Shoot { at } => {
                let chest = Vec3::Y * 0.75 * game.layout.height(self.stance, game.world.space());
                let to = game.engine.shoot(feet + chest, game.engine.at(at) + chest).into();
                game.world.report(Report::Shot { by: Some(id), from: (feet + chest).into(), to }).unwrap();
            }
            ScriptStep::Hit(guard) => {
                let guard = game.guard(&guard).id();
                game.world.report(Report::Hit { guard, by: id }).unwrap();
            }
            ScriptStep::SetTeam(team) => tell(TargetCommand::Team(Some(team))),
            ScriptStep::SetFact { name, to } => tell(TargetCommand::Fact(name, to)),
            ScriptStep::Hide => {
                self.show(game);
                game.world.command_target(id, TargetCommand::Hidden(true)).unwrap();
            }
            ScriptStep::OpenDoor(door) => game.work_door(&door, true),
            ScriptStep::CloseDoor(door) => game.work_door(&door, false),
            ScriptStep::Lamp { lamp, on } => game.switch_lamp(&lamp, on),
            ScriptStep::TakeDown(name) => {
                tell(TargetCommand::Attacked);
                let (guard, fell_at) = (game.guard(&name).id(), game.guard(&name).pose().position);
                game.world.remove_guard(guard).unwrap();
                game.world.add_target(TargetDef::body(&name, fell_at)).unwrap();
            }
            ScriptStep::Drag(guard) => self.dragging = game.target(&format!("{guard}'s body")),
            ScriptStep::Drop => {
                self.show(game);
                self.dragging = None;
            }
            ScriptStep::Trail { kind, lifetime } => self.trail = kind.map(|kind| (kind, lifetime)),
            other => panic!("a stock scenario now has {other:?}, which this player must learn"),
        }
        Some(seconds)
    }
}
