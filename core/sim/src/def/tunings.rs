//! Which preset and layers each guard has in the course of a run.

use lookout_schema::Name;

use super::{Action, GuardDef, ScenarioDef};

/// A preset with the layers over it, in order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tuning {
    /// The preset's name.
    pub preset: Name,
    /// The scenario's, then the guard's own, then those of the timeline.
    pub layers: Vec<Name>,
}

impl ScenarioDef {
    /// How a guard starts.
    pub(crate) fn first_tuning(&self, guard: &GuardDef) -> Tuning {
        let own = guard.layers.iter().filter(|layer| !self.layers.contains(layer));
        Tuning { preset: guard.preset.clone(), layers: self.layers.iter().chain(own).cloned().collect() }
    }

    /// How a guard starts and each change that the timeline makes to that, with its time in seconds.
    pub fn tunings(&self, guard: &GuardDef) -> Vec<(f32, Tuning)> {
        let is_meant = |name: &Option<Name>| name.as_ref().is_none_or(|name| *name == guard.name);
        let retunes = |action: &Action| matches!(action, Action::Layer { guard, .. } | Action::SwapPreset { guard, .. } if is_meant(guard));
        let mut changes: Vec<_> = self.timeline.iter().filter(|timed| retunes(&timed.action)).collect();
        changes.sort_by(|a, b| a.time.total_cmp(&b.time));

        let mut tuning = self.first_tuning(guard);
        let mut all = vec![(0.0, tuning.clone())];
        for timed in changes {
            if let Action::SwapPreset { preset, .. } = &timed.action {
                tuning.preset = preset.clone();
            } else if let Action::Layer { layer, on, .. } = &timed.action {
                tuning.layers.retain(|it| it != layer);
                tuning.layers.extend(on.then(|| layer.clone()));
            }
            all.push((timed.time, tuning.clone()));
        }
        all
    }
}
