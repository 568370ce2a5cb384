//! What is picked, and keeping that in step with the inspector and the selected guard.

use lookout_schema::{Name, Path};
use lookout_sim::def::ScenarioDef;

use super::plan::{Plan, actor_of, index_in, slot};
use crate::editor::session::Session;

impl Session {
    /// Picks parts of the open scenario, and shows the first in the inspector. For a guard that is its preset.
    pub(crate) fn pick(&mut self, paths: Vec<Path>) {
        self.picked = paths;
        self.ctx.request_repaint();
        let Some((file, first)) = self.scenario.clone().zip(self.picked.first().cloned()) else {
            // The part on show may have been deleted, and another have taken its number.
            self.inspected
                .iter_mut()
                .filter(|it| Some(&it.file) == self.scenario.as_ref())
                .for_each(|it| it.part = Path::default());
            return;
        };
        let file = self.document().own_copy(&file);
        self.scenario = Some(file.clone());
        let Some(def) = self.def::<ScenarioDef>(&file) else { return };
        let target = index_in("targets", &first).and_then(|index| Some(&def.targets.get(index)?.name));
        let lure = index_in("lures", &first).and_then(|index| Some(&def.lures.get(index)?.name));
        self.target = target.or(lure).cloned().or(self.target.take());
        let Some((guard, path)) =
            index_in("guards", &first).and_then(|it| def.guards.get(it)).zip(actor_of(&first))
        else {
            return self.inspect_part(file, first);
        };
        self.select_guard(&guard.name);
        if let Some((_, point)) = slot(&first).filter(|_| first != path) {
            let stop = guard.stops.iter().position(|stop| stop.point as usize == point);
            self.inspect_part(file, stop.map_or(path.clone(), |stop| path.key("stops").index(stop)));
        }
    }

    /// The index of the selected target, or else of the first.
    pub(crate) fn chosen_target(&self, def: &ScenarioDef) -> Option<usize> {
        let selected = def.targets.iter().position(|target| Some(&target.name) == self.target.as_ref());
        selected.or((!def.targets.is_empty()).then_some(0))
    }
}

/// Drops what has gone, and a guard that is no longer the selected one. The selection follows a rename.
pub fn keep_valid(session: &mut Session, plan: &Plan) {
    session.picked.retain(|path| plan.values().at(path).is_some());
    let Some(first) = session.picked.first().cloned() else { return };
    let (guards, targets) = (&plan.def.guards, &plan.def.targets);
    let is_guard = |name: &Name| guards.iter().any(|guard| guard.name == *name);
    if let Some(guard) = index_in("guards", &first).and_then(|index| guards.get(index)) {
        match &session.guard {
            Some(other) if *other != guard.name && is_guard(other) => session.picked.clear(),
            _ => session.guard = Some(guard.name.clone()),
        }
    } else if let Some(target) = index_in("targets", &first).and_then(|index| targets.get(index))
        && !targets.iter().any(|other| Some(&other.name) == session.target.as_ref())
    {
        session.target = Some(target.name.clone());
    }
}
