//! Near misses.

use glam::Vec3;

use crate::{
    EventKind, Sense, Source, TargetId,
    def::Input,
    guard::data::{GuardMut, GuardRef, Observation},
};

impl GuardRef<'_> {
    /// By how much a shot missed the guard's upright axis, if that is within its warning range.
    pub fn near_miss(&self, from: Vec3, to: Vec3) -> Option<f32> {
        Some(self.miss(from, to)).filter(|&miss| miss < self.circle(&Sense::Danger))
    }

    pub fn miss(&self, from: Vec3, to: Vec3) -> f32 {
        let (feet, height) = (self.position(), self.body.eye_offset(self.preset).z.max(0.0));
        let on_axis = |point: Vec3| feet + Vec3::Z * (point.z - feet.z).clamp(0.0, height);
        let path = to - from;
        let on_path = |point: Vec3| {
            from + path * ((point - from).dot(path) / path.length_squared().max(1e-9)).clamp(0.0, 1.0)
        };
        // Projecting to and fro settles on the closest pair; a level shot needs only one round.
        let nearest = (0..4).fold(on_path(feet), |point, _| on_path(on_axis(point)));
        nearest.distance(on_axis(nearest))
    }
}

impl GuardMut<'_> {
    pub fn feel_shot(&mut self, by: Option<TargetId>, from: Vec3, miss: f32) {
        let (danger, source) = (&self.def().danger, Source::of(by));
        let inputs = self.as_ref().inputs_at(source, from).with(Input::Distance, miss);
        let level = self.preset.graph_for(&danger.graph).map_or(1.0, |graph| self.run(graph, &inputs))
            * self.as_ref().multiplier(&Sense::Danger, by);
        if level <= 0.0 || by.is_some_and(|shooter| self.as_ref().sensable(shooter).is_none()) {
            return;
        }
        // The guard learns where the shot came from, on the shooter's own floor if it has one.
        let floor =
            by.and_then(|id| self.shared.targets.get(id)).map_or(from.z, |shooter| shooter.body.position.z);
        let strength = self.lift_or_confirm(&Sense::Danger, danger.lift);
        let percept = self.percept(source, Sense::Danger, from.with_z(floor.min(from.z)), strength);
        self.emit(EventKind::Danger { source, level });
        self.mind.remember(Observation::Danger { level }, percept.cause.clone());
        self.perceive(percept);
    }
}
