//! Whom a guard fights. It ranks by what it remembers, not by where targets really are.

mod focus;

use glam::Vec3;

use crate::{
    Awareness, EventKind, Source, TargetId,
    def::{TargetHold, Trigger},
    guard::data::{GuardMut, GuardRef, Role},
    preset::CurveGraph,
};

impl<'a> GuardRef<'a> {
    /// Where the guard takes this target to be, if it may fight it.
    pub fn candidate(&self, id: TargetId) -> Option<Vec3> {
        let targeting = &self.def().targeting;
        let target = self
            .shared
            .targets
            .get(id)
            .filter(|target| !target.thing && target.team != Some(self.body.team))?;
        let record = self.mind.record(Source::Target(id));
        if targeting.filter {
            record
                .filter(|record| record.awareness >= targeting.minimum.awareness())
                .map(|record| record.place)
        } else {
            (target.registered && self.body.active()).then_some(target.body.position)
        }
    }

    /// Each target that it may fight, and where it takes that target to be.
    pub fn candidates(self) -> impl Iterator<Item = (TargetId, Vec3)> + use<'a> {
        let filter = self.def().targeting.filter;
        let known = self
            .mind
            .with_role(Role::Threat)
            .filter_map(|record| record.source.target())
            .filter(move |_| filter);
        let all = self.shared.targets.iter().map(|(id, _)| id).take_while(move |_| !filter);
        known.chain(all).filter_map(move |id| Some((id, self.candidate(id)?)))
    }

    /// Higher is better, and 0 is out. Without a graph, nearer is higher.
    pub fn score(&self, graph: Option<&CurveGraph>, id: TargetId, place: Vec3, values: &mut Vec<f32>) -> f32 {
        match graph {
            Some(graph) => {
                let inputs = self.inputs_at(Source::Target(id), place);
                graph.run(graph.reading(&inputs), inputs.facts(), &self.mind.counters, values)
            }
            None => 1.0 / (1.0 + place.distance(self.position())),
        }
    }
}

impl GuardMut<'_> {
    pub fn pick_target(&mut self) {
        let (targeting, state) = (&self.def().targeting, self.state());
        if self.mind.target.is_some_and(|id| self.as_ref().candidate(id).is_none()) {
            self.set_target(None);
        }
        let settled =
            self.mind.target.is_some() && (targeting.keep_choice || state.target == TargetHold::Keep);
        if settled || !self.starts_ranking() {
            return;
        }
        if targeting.filter && self.mind.is_blank() {
            return;
        }
        let best = self.best(self.preset.graph_for(&targeting.graph));
        if best.is_some() || state.target == TargetHold::Rank {
            // Returning to its own choice after a relay sends nothing, or two guards would relay to each other for ever.
            if std::mem::replace(&mut self.mind.preferred, best) == best {
                self.set_target(best);
            } else {
                self.switch_target(best, 0);
            }
        }
    }

    /// Whether a ranking is due. If so, the next one is scheduled.
    pub fn starts_ranking(&mut self) -> bool {
        let (interval, now) = (self.plan().ranking_interval, self.mind.clock);
        let due = interval.is_zero() || now.on_grid(interval, self.body.phase) > self.mind.ranked;
        if due {
            self.mind.ranked = now;
        }
        due
    }

    pub fn reconsider(&mut self, hops: u32) {
        let Some(graph) = self.preset.graph_for(&self.def().targeting.reconsider_graph) else { return };
        if let Some(best) = self.best(Some(graph)) {
            self.mind.ranked = self.mind.clock;
            self.switch_target(Some(best), hops);
        }
    }

    /// A tie goes to the current target, then to the one known longest.
    fn best(&mut self, graph: Option<&CurveGraph>) -> Option<TargetId> {
        let mut values = std::mem::take(&mut self.shared.values);
        let guard = self.as_ref();
        let mut best = (None, 0.0);
        for (id, place) in guard.candidates() {
            let score = guard.score(graph, id, place, &mut values);
            if score > best.1 || score > 0.0 && score == best.1 && Some(id) == self.mind.target {
                best = (Some(id), score);
            }
        }
        self.shared.values = values;
        best.0
    }

    fn switch_target(&mut self, to: Option<TargetId>, hops: u32) {
        let changed = to != self.mind.target;
        self.set_target(to);
        if let Some(id) = to.filter(|_| changed) {
            let known =
                self.mind.record(Source::Target(id)).filter(|record| record.awareness != Awareness::Unknown);
            self.trigger(
                Trigger::TargetChange,
                Source::Target(id),
                hops.max(known.map_or(0, |record| record.hops)),
            );
        }
    }

    pub fn set_target(&mut self, to: Option<TargetId>) {
        let from = std::mem::replace(&mut self.mind.target, to);
        if to.is_none() {
            self.mind.preferred = None;
        }
        if from != to {
            self.mind.woken = true;
            self.emit(EventKind::Target { from, to });
        }
    }
}
