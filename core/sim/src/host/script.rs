//! Targets following their scripts.
//!
//! Each step begins at the exact time when the last one ended, between ticks if need be, so the
//! tick rate changes no timing.

use glam::{Vec2, Vec3};
use lookout_runtime::{Cadence, Report, Stance, TargetCommand, TraceDef};
use lookout_schema::Name;

use super::{
    EventKind, Simulation, Stage, ignore_if_gone,
    targets::{body_name, pose},
};
use crate::{
    def::{Gait, ScenarioDef, ScriptStep},
    geometry::Segment,
    motion::{DoorUser, Track},
};

/// The height of the chest, as a share of the body's.
const CHEST: f32 = 0.75;
/// How far a shot flies past the point that it was aimed at, in metres.
const OVERSHOOT: f32 = 1000.0;

/// How far a target has got with its script.
#[derive(Clone, Debug)]
pub(super) struct Script {
    /// The index of the target, in the scenario and in the simulation alike.
    pub target: usize,
    pub step: usize,
    /// The time at which that step began.
    pub began: f64,
    /// The time up to which the script has been played, or at which a wait began.
    clock: f64,
    pub at: Vec2,
    pub stance: Stance,
    walk: Option<(Track, Gait)>,
    cadence: Cadence,
    /// Its speed while it retraces a line.
    retracing: Option<f32>,
    pub dragging: Option<usize>,
    /// The kind of trace that it is leaving, and their lifetime.
    trail: Option<(Name, f32)>,
}

impl Script {
    pub fn all(scenario: &ScenarioDef) -> Vec<Self> {
        let mut by_name: Vec<_> = scenario.targets.iter().enumerate().collect();
        by_name.sort_by_key(|(_, def)| &def.name);
        let scripts = by_name.into_iter().map(|(target, def)| Self {
            target,
            step: 0,
            began: 0.0,
            clock: 0.0,
            at: def.at.into(),
            stance: def.stance,
            walk: None,
            cadence: Cadence::default(),
            retracing: None,
            dragging: None,
            trail: None,
        });
        scripts.collect()
    }

    /// Makes it plan its way again, if a locked door that has opened or shut could matter to it.
    pub fn reconsider(&mut self, door: Segment) {
        self.walk.take_if(|(track, _)| track.could_change_with(door));
    }

    fn stance(&self) -> Stance {
        match (&self.walk, self.stance) {
            (Some((_, Gait::Crouch)), Stance::Stand) => Stance::Crouch,
            (_, stance) => stance,
        }
    }
}

impl Simulation {
    /// The index of the step that a target's script is at. It is the script's length once that is over.
    pub(crate) fn script_step(&self, target: &str) -> Option<usize> {
        self.script(target).map(|script| script.step)
    }

    pub(super) fn script(&self, target: &str) -> Option<&Script> {
        self.scripts.iter().find(|script| self.targets[script.target].name() == target)
    }

    /// Each target's index, with how many steps of its script are over.
    pub(crate) fn steps_done(&self) -> impl Iterator<Item = (usize, usize)> {
        self.scripts.iter().map(|script| (script.target, script.step))
    }

    /// The way that a target has still to walk in its present move.
    pub fn target_path(&self, target: &str) -> impl Iterator<Item = Vec2> {
        self.script(target)
            .and_then(|script| script.walk.as_ref())
            .into_iter()
            .flat_map(|(track, _)| track.corners())
    }

    pub(super) fn run_scripts(&mut self, stage: &Stage) {
        for index in 0..self.scripts.len() {
            let mut script = self.scripts[index].clone();
            if !self.targets[script.target].is_present() {
                self.scripts[index].walk = None;
                continue;
            }
            let steps = &stage.def().targets[script.target].script;
            while steps.get(script.step).is_some_and(|step| self.play(stage, &mut script, step)) {
                (script.step, script.began) = (script.step + 1, script.clock);
            }
            self.show(stage, &script);
            self.scripts[index] = script;
        }
    }

    /// Tells the world where the target is, and whatever it drags.
    fn show(&mut self, stage: &Stage, script: &Script) -> Vec3 {
        let (bodies, feet) = (&stage.def().bodies, stage.level().on_floor(script.at));
        let speed =
            script.walk.as_ref().map(|(_, gait)| bodies.speed(*gait)).or(script.retracing).unwrap_or(0.0);
        self.place_target(script.target, pose(feet, script.stance(), speed, bodies));
        if let Some((kind, lifetime)) = &script.trail {
            let mut trace = TraceDef::new(kind.clone(), feet.into(), Some(self.targets[script.target].id()));
            trace.lifetime = *lifetime;
            ignore_if_gone(self.world.report(Report::Trace(trace)));
        }
        if let Some(body) = script.dragging {
            self.place_target(body, pose(feet, Stance::Prone, speed, bodies));
        }
        feet
    }

    /// Plays as much of a step as is due, and says whether that was all of it.
    fn play(&mut self, stage: &Stage, script: &mut Script, step: &ScriptStep) -> bool {
        let feet = self.show(stage, script);
        self.note_reach(script.target, script.step, feet);
        let (who, id) = (&stage.def().targets[script.target].name, self.targets[script.target].id());
        match step {
            ScriptStep::Wait(seconds) => {
                let end = script.clock + f64::from(*seconds);
                if !self.is_due(end) {
                    return false;
                }
                script.clock = end;
            }
            ScriptStep::Move { to, gait } | ScriptStep::Straight { to, gait } => {
                return self.walk(stage, script, who, (*to).into(), *gait);
            }
            ScriptStep::Retrace { to, seconds, speed } => {
                return self.retrace(script, (*to).into(), *seconds, *speed);
            }
            ScriptStep::Stance(stance) => script.stance = *stance,
            ScriptStep::Teleport { to } => script.at = (*to).into(),
            ScriptStep::Noise { kind, range } => self.sound(who, kind, feet, Some(id), *range),
            ScriptStep::Throw { kind, to } => {
                let to = stage.level().on_floor(*to);
                self.emit(who, EventKind::Throw { kind: kind.clone(), from: feet, to });
                self.sound(who, kind, to, None, None);
            }
            ScriptStep::Shoot { at } => {
                let chest = Vec3::Z * CHEST * stage.def().bodies.height(script.stance);
                let from = feet + chest;
                let to = self.end_of_shot(from, stage.level().on_floor(*at) + chest);
                self.emit(who, EventKind::Shot { from, to });
                ignore_if_gone(self.world.report(Report::Shot {
                    by: Some(id),
                    from: from.into(),
                    to: to.into(),
                }));
            }
            ScriptStep::Hit(name) => {
                if let Some(guard) = self.guard(name).filter(|guard| !guard.down).map(|guard| guard.id()) {
                    self.emit(who, EventKind::Hit { guard: name.clone() });
                    ignore_if_gone(self.world.report(Report::Hit { guard, by: id }));
                }
            }
            ScriptStep::Trail { kind, lifetime } => script.trail = kind.clone().map(|it| (it, *lifetime)),
            ScriptStep::SetTeam(team) => self.command_target(who, TargetCommand::Team(Some(*team))),
            ScriptStep::OpenDoor(door) => self.set_door(stage, door, true),
            ScriptStep::CloseDoor(door) => self.set_door(stage, door, false),
            ScriptStep::TakeDown(guard) => {
                self.command_target(who, TargetCommand::Attacked);
                self.take_down(stage, guard, Some(who));
            }
            ScriptStep::SetFact { name, to } => {
                self.command_target(who, TargetCommand::Fact(name.clone(), *to))
            }
            ScriptStep::Hide => self.command_target(who, TargetCommand::Hidden(true)),
            ScriptStep::Lamp { lamp, on } => self.switch_lamp(stage, lamp, *on),
            ScriptStep::Drag(guard) => script.dragging = self.find_target(&body_name(guard)),
            ScriptStep::Drop => {
                if let Some(body) = script.dragging.take() {
                    self.place_target(body, pose(feet, Stance::Prone, 0.0, &stage.def().bodies));
                }
            }
        }
        true
    }

    fn walk(&mut self, stage: &Stage, script: &mut Script, who: &Name, goal: Vec2, gait: Gait) -> bool {
        let (bodies, level) = (&stage.def().bodies, stage.level());
        let speed = f64::from(bodies.speed(gait));
        let planned = script.walk.take().map(|(track, _)| track);
        let mut track = planned.unwrap_or_else(|| Track::new(self.navigation.route(script.at, goal)));
        let arrival = script.clock + track.left() / speed;
        let arrives = self.is_due(arrival);
        let until = if arrives { arrival } else { self.seconds().max(script.clock) };

        let (interval, now) = (bodies.footstep_interval, self.seconds());
        while let Some(gait) = gait.audible()
            && let Some(time) = script.cadence.footstep(script.stance, interval, script.clock, now, arrival)
        {
            let place = level.on_floor(track.ahead(((time - script.clock) * speed) as f32));
            self.sound(who, &gait.noise().into(), place, Some(self.targets[script.target].id()), None);
        }

        track.advance((until - script.clock) * speed);
        script.clock = until;
        script.at = if arrives { track.end() } else { track.here() };
        if !arrives {
            script.walk = Some((track, gait));
        } else if track.partial {
            let (goal, stopped) = (level.on_floor(goal), level.on_floor(script.at));
            self.emit(who, EventKind::Blocked { step: script.step, goal, stopped });
        }
        arrives
    }

    fn retrace(&self, script: &mut Script, goal: Vec2, seconds: f32, speed: Option<f32>) -> bool {
        let arrival = script.began + f64::from(seconds);
        if self.is_due(arrival) {
            (script.at, script.clock, script.retracing) = (goal, arrival, None);
            return true;
        }
        let (now, left) = (self.seconds().max(script.clock), (arrival - script.clock) as f32);
        script.retracing = Some(speed.unwrap_or(script.at.distance(goal) / left.max(f32::EPSILON)));
        script.at = script.at.lerp(goal, (now - script.clock) as f32 / left.max(f32::EPSILON));
        script.clock = now;
        false
    }

    fn end_of_shot(&self, from: Vec3, through: Vec3) -> Vec3 {
        let direction = (through - from).normalize_or_zero();
        let to_ground = if direction.z < 0.0 { through.z / -direction.z } else { OVERSHOOT };
        let far = through + direction * to_ground.min(OVERSHOOT);
        self.stage.level().first_solid(&self.fixtures, from, far).unwrap_or(far)
    }
}

/// The targets that are in the level, as doors see them.
pub(super) fn door_users<'a>(
    scripts: &'a [Script],
    targets: &'a [super::Target],
    seconds: f32,
) -> impl Iterator<Item = DoorUser<'a>> {
    scripts.iter().filter(|script| targets[script.target].is_present()).map(move |script| DoorUser {
        at: script.at,
        track: script.walk.as_ref().map(|(track, _)| track),
        stride: targets[script.target].speed() * seconds,
    })
}
