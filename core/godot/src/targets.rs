//! Targets, and what they do that guards can sense.

use godot::prelude::*;
use lookout_runtime::{
    Effect, FootstepsDef, Noise, Report, Stance, TargetCommand, TargetDef, TargetPose, TraceDef,
};

use crate::{
    convert::{from_id, optional_id, to_id, to_name, to_names, to_sense},
    queries::Level,
    runtime::{LookoutRuntime, logged},
};

/// In the order of `LookoutTarget.Stance`.
const STANCES: [Stance; 3] = [Stance::Stand, Stance::Crouch, Stance::Prone];

impl LookoutRuntime {
    fn command_target(&mut self, id: i64, command: TargetCommand) {
        logged(self.world.command_target(to_id(id), command));
    }
}

#[godot_api(secondary)]
impl LookoutRuntime {
    #[func]
    fn add_target(&mut self, name: GString, feet: Vector3, thing: bool, large: bool, answers: bool) -> i64 {
        let mut def = TargetDef::new(to_name(&name), feet.to_array());
        (def.thing, def.large, def.answers_visibility) = (thing, large, answers);
        logged(self.world.add_target(def)).map_or(0, from_id)
    }

    /// A height of 0 is the stance's own.
    #[func]
    fn set_target_pose(&mut self, id: i64, feet: Vector3, stance: u8, height: f32, speed: f32) {
        let mut pose = TargetPose::at(feet.to_array());
        pose.stance = STANCES.get(usize::from(stance)).copied().unwrap_or(Stance::Stand);
        (pose.height, pose.speed) = ((height > 0.0).then_some(height), speed);
        self.command_target(id, TargetCommand::Pose(pose));
    }

    /// A negative team is none.
    #[func]
    fn set_target_team(&mut self, id: i64, team: i64) {
        self.command_target(id, TargetCommand::Team(team.try_into().ok()));
    }

    #[func]
    fn set_tags(&mut self, id: i64, tags: PackedStringArray) {
        self.command_target(id, TargetCommand::Tags(to_names(&tags)));
    }

    #[func]
    fn set_registered(&mut self, id: i64, registered: bool) {
        self.command_target(id, TargetCommand::Registered(registered));
    }

    #[func]
    fn set_fact(&mut self, id: i64, fact: GString, value: f32) {
        self.command_target(id, TargetCommand::Fact(to_name(&fact), value));
    }

    #[func]
    fn set_hidden(&mut self, id: i64, hidden: bool) {
        self.command_target(id, TargetCommand::Hidden(hidden));
    }

    #[func]
    fn set_target_multiplier(&mut self, id: i64, sense: GString, factor: f32) {
        self.command_target(id, TargetCommand::Multiplier(to_sense(&sense), factor));
    }

    #[func]
    fn set_footsteps(&mut self, id: i64, on: bool, interval: f32, run_above: f32) {
        let mut footsteps = FootstepsDef::default();
        (footsteps.interval, footsteps.run_above) = (interval, Some(run_above));
        self.command_target(id, TargetCommand::Footsteps(on.then_some(footsteps)));
    }

    #[func]
    fn report_attack(&mut self, id: i64) {
        self.command_target(id, TargetCommand::Attacked);
    }

    /// With a negative range, the kind decides.
    #[func]
    fn report_noise(&mut self, kind: GString, place: Vector3, maker: i64, range: f32) {
        let mut noise = Noise::new(to_name(&kind), place.to_array(), optional_id(maker));
        noise.range = (range >= 0.0).then_some(range);
        logged(self.world.report(Report::Noise(noise)));
    }

    #[func]
    fn report_shot(&mut self, by: i64, from: Vector3, to: Vector3) {
        logged(self.world.report(Report::Shot {
            by: optional_id(by),
            from: from.to_array(),
            to: to.to_array(),
        }));
    }

    #[func]
    fn report_hit(&mut self, guard: i64, by: i64) {
        logged(self.world.report(Report::Hit { guard: to_id(guard), by: to_id(by) }));
    }

    #[func]
    fn report_trace(&mut self, kind: GString, place: Vector3, maker: i64, lifetime: f32) {
        let mut trace = TraceDef::new(to_name(&kind), place.to_array(), optional_id(maker));
        trace.lifetime = lifetime;
        logged(self.world.report(Report::Trace(trace)));
    }

    #[func]
    fn report_stimulus(&mut self, guard: i64, target: i64, sense: GString, place: Vector3, lift: f32) {
        logged(self.world.report(Report::Stimulus {
            guard: to_id(guard),
            target: optional_id(target),
            sense: to_sense(&sense),
            place: place.to_array(),
            effect: if lift >= 1.0 { Effect::Confirm } else { Effect::Lift(lift) },
        }));
    }

    #[func]
    fn attention(&self, id: i64) -> f32 {
        self.world.indicator(to_id(id)).opening
    }

    #[func]
    fn is_detected(&self, id: i64) -> bool {
        self.world.indicator(to_id(id)).detected
    }

    #[func]
    fn is_hidden(&self, id: i64) -> bool {
        self.world.target(to_id(id)).is_some_and(|target| target.is_hidden())
    }

    /// It is negative if the game answers for light itself.
    #[func]
    fn light_on(&self, id: i64, level: Gd<RefCounted>) -> f32 {
        let Some(pose) = self.world.target(to_id(id)).map(|target| target.pose()) else { return -1.0 };
        let middle = Vector3::from_array(pose.position) + Vector3::UP * pose.height.unwrap_or_default() / 2.0;
        let mut level = Level::new(level);
        self.world.light_at(middle.to_array(), |from, to| level.is_clear_of_solids(from, to)).unwrap_or(-1.0)
    }
}
