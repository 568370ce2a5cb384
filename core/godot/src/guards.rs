//! A guard's body, the commands that it takes, and what it can be asked.

use godot::prelude::*;
use lookout_runtime::{
    Awareness, BodyDef, Eye, GuardCommand, GuardDef, GuardView, PathStatus, PatrolPoint, Source, Steering,
};

use crate::{
    convert::{
        from_awareness, from_id, from_name, optional_name, to_awareness, to_duration, to_id, to_name,
        to_points, to_pose, to_sense,
    },
    runtime::{Kind, LookoutRuntime, logged},
};

impl LookoutRuntime {
    pub fn guard(&self, id: i64) -> Option<GuardView<'_>> {
        self.world.guard(to_id(id))
    }

    fn command(&mut self, id: i64, command: GuardCommand) {
        logged(self.world.command(to_id(id), command));
    }
}

#[godot_api(secondary)]
impl LookoutRuntime {
    #[func]
    fn add_guard(
        &mut self,
        name: GString,
        preset: GString,
        layers: PackedStringArray,
        feet: Vector3,
        forward: Vector3,
        pinned: bool,
    ) -> i64 {
        let Some(preset) = self.files.layered(&preset, &layers) else { return 0 };
        let mut def = GuardDef::new(to_name(&name), &preset, to_pose(feet, forward));
        (def.pinned, def.body) = (pinned, Some(BodyDef::default()));
        logged(self.world.add_guard(def)).map_or(0, from_id)
    }

    /// A point whose `forwards` is zero has no facing of its own.
    #[func]
    fn set_patrol(
        &mut self,
        id: i64,
        points: PackedVector3Array,
        waits: PackedFloat32Array,
        forwards: PackedVector3Array,
        looped: bool,
    ) {
        let points = to_points(&points).into_iter().zip(waits.to_vec()).zip(to_points(&forwards));
        let patrol = points.map(|((position, wait), forward)| {
            let mut point = PatrolPoint::at(position);
            (point.wait, point.forward) = (wait, (forward != [0.0; 3]).then_some(forward));
            point
        });
        let mut body = BodyDef::patrolling(patrol.collect());
        body.looped = looped;
        self.command(id, GuardCommand::Body(Some(body)));
    }

    /// It is infinite if there is none.
    #[func]
    fn destination(&self, id: i64) -> Vector3 {
        let destination = self.guard(id).and_then(|guard| guard.destination());
        destination.map_or(Vector3::INF, |it| Vector3::from_array(it.place))
    }

    #[func]
    fn look_ahead() -> f32 {
        Steering::LOOK_AHEAD
    }

    /// Returns the facing's x and z, with the speed between them as y.
    #[func]
    fn steer(&mut self, id: i64, seconds: f64, course: Vector3) -> Vector3 {
        let course = (course != Vector3::ZERO).then(|| course.to_array());
        let steering = logged(self.world.steer(to_id(id), to_duration(seconds), course));
        steering.map_or(Vector3::RIGHT, |it| Vector3::new(it.forward[0], it.speed, it.forward[2]))
    }

    #[func]
    fn walked(&mut self, id: i64, feet: Vector3, has_ended: bool, reaches_goal: bool) {
        let status = match (has_ended, reaches_goal) {
            (false, _) => PathStatus::Walking,
            (true, true) => PathStatus::Arrived,
            (true, false) => PathStatus::Unreachable,
        };
        logged(self.world.walked(to_id(id), feet.to_array(), status));
    }

    #[func]
    fn set_guard_pose(&mut self, id: i64, feet: Vector3, forward: Vector3) {
        self.command(id, GuardCommand::Pose(to_pose(feet, forward)));
    }

    #[func]
    fn set_post(&mut self, id: i64, feet: Vector3, forward: Vector3) {
        self.command(id, GuardCommand::Home(to_pose(feet, forward)));
    }

    /// An infinite offset leaves the eye's height to the preset.
    #[func]
    fn set_eye(&mut self, id: i64, offset: Vector3, pitch: f32) {
        self.command(id, GuardCommand::Eye(Eye::new(offset.is_finite().then(|| offset.to_array()), pitch)));
    }

    #[func]
    fn set_preset(&mut self, id: i64, preset: GString, layers: PackedStringArray) {
        self.command(id, GuardCommand::Preset(self.files.layered(&preset, &layers)));
    }

    #[func]
    fn set_guard_team(&mut self, id: i64, team: u32) {
        self.command(id, GuardCommand::Team(team));
    }

    #[func]
    fn set_squad(&mut self, id: i64, squad: GString) {
        self.command(id, GuardCommand::Squad(optional_name(&squad)));
    }

    #[func]
    fn set_indoors(&mut self, id: i64, indoors: bool) {
        self.command(id, GuardCommand::Indoors(indoors));
    }

    #[func]
    fn set_flag(&mut self, id: i64, flag: GString, is_set: bool) {
        self.command(id, GuardCommand::Flag(to_name(&flag), is_set));
    }

    #[func]
    fn set_variable(&mut self, id: i64, variable: GString, value: f32) {
        self.command(id, GuardCommand::Variable(to_name(&variable), value));
    }

    #[func]
    fn force(&mut self, id: i64, target: i64, awareness: u8) {
        self.command(id, GuardCommand::Force(to_id(target), to_awareness(awareness)));
    }

    #[func]
    fn forget(&mut self, id: i64, target: i64) {
        self.command(id, GuardCommand::Forget(Source::Target(to_id(target))));
    }

    #[func]
    fn forget_all(&mut self, id: i64) {
        self.command(id, GuardCommand::ForgetAll);
    }

    #[func]
    fn set_sensing(&mut self, id: i64, on: bool) {
        self.command(id, GuardCommand::Sensing(on));
    }

    #[func]
    fn set_sense(&mut self, id: i64, sense: GString, on: bool) {
        self.command(id, GuardCommand::Sense(to_sense(&sense), on));
    }

    #[func]
    fn set_guard_multiplier(&mut self, id: i64, sense: GString, factor: f32) {
        self.command(id, GuardCommand::Multiplier(to_sense(&sense), factor));
    }

    #[func]
    fn set_hearing_range(&mut self, id: i64, factor: f32) {
        self.command(id, GuardCommand::HearingRange(factor));
    }

    #[func]
    fn block(&mut self, id: i64, target: i64, on: bool) {
        self.command(id, GuardCommand::Block(to_id(target), on));
    }

    #[func]
    fn broadcast(&mut self, id: i64, radius: f32) {
        self.command(id, GuardCommand::Broadcast(radius));
    }

    #[func]
    fn finish_task(&mut self, id: i64, succeeded: bool) {
        if let Some(task) = self.guard(id).and_then(|guard| guard.task().cloned()) {
            self.command(id, GuardCommand::TaskDone(task, succeeded));
        }
    }

    #[func]
    fn guard_pose(&self, id: i64) -> PackedVector3Array {
        let pose = self.guard(id).map(|guard| guard.pose());
        pose.iter().flat_map(|it| [it.position, it.forward]).map(Vector3::from_array).collect()
    }

    #[func]
    fn state_key(&self, id: i64) -> StringName {
        self.guard(id).map(|guard| from_name(guard.state_key())).unwrap_or_default()
    }

    #[func]
    fn state_label(&self, id: i64) -> GString {
        self.guard(id).map_or("", |guard| guard.state().as_str()).into()
    }

    #[func]
    fn task(&self, id: i64) -> StringName {
        self.guard(id).and_then(|guard| guard.task().map(from_name)).unwrap_or_default()
    }

    #[func]
    fn variable(&self, id: i64, variable: GString) -> f32 {
        self.guard(id).map_or(0.0, |guard| guard.counter(&variable.to_string()))
    }

    #[func]
    fn highest(&self, id: i64) -> u8 {
        from_awareness(self.guard(id).map_or(Awareness::Unknown, |guard| guard.highest()))
    }

    #[func]
    fn awareness(&self, id: i64, target: i64) -> u8 {
        from_awareness(self.guard(id).map_or(Awareness::Unknown, |guard| guard.awareness(to_id(target))))
    }

    #[func]
    fn meter(&self, id: i64) -> f32 {
        self.guard(id).and_then(|guard| guard.most_aware()).map_or(0.0, |memory| memory.progress)
    }

    /// It is infinite if there is none.
    #[func]
    fn last_known(&self, id: i64) -> Vector3 {
        let memory = self.guard(id).and_then(|guard| guard.most_aware());
        memory.map_or(Vector3::INF, |memory| Vector3::from_array(memory.last_known))
    }

    #[func]
    fn target_of(&self, id: i64) -> Option<Gd<Node>> {
        self.nodes.get(Kind::Target, self.guard(id)?.target()?)
    }

    #[func]
    fn fought_by(&self, id: i64) -> Option<Gd<Node>> {
        self.nodes.get(Kind::Target, self.guard(id)?.intent().fight?)
    }
}
