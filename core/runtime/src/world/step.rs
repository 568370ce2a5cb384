//! The two halves of a step.

use std::{ops::Range, time::Duration};

use super::{
    World,
    capture::{Call, FinishedStep},
};
use crate::{
    Answer, Event, GuardId, Host, Noise, Query, QueryKind,
    guard::{Ally, Delivery, GuardRef, Look, OwnLook},
    light::LampRays,
    queries::{Answers, QueryBatch},
    search::CellRay,
    target_grid::TargetGrid,
    time::Time,
};

/// What lives between the two halves. The buffers are reused, so a steady step allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Step {
    pub open: bool,
    pub batch: QueryBatch,
    pub answers: Vec<Answer>,
    pub lamp_rays: LampRays,
    /// The game's answers, with the light levels worked out.
    pub lit_answers: Vec<Answer>,
    pub footsteps: Vec<Noise>,
    /// For the next step.
    pub incoming: Vec<Delivery>,
    pub deliveries: Vec<Delivery>,
    /// Each guard that is due, its scheduled time, and its part of `looks`.
    pub evaluations: Vec<(GuardId, Time, Range<usize>)>,
    pub looks: Vec<Look>,
    /// In the order of `evaluations`.
    pub own_looks: Vec<OwnLook>,
    pub cell_rays: Vec<CellRay>,
    pub checking_spots: Vec<GuardId>,
    pub ray_limit: Option<u32>,
    /// The slot of the first guard that the limit made wait.
    pub first_in_line: usize,
    pub grid: TargetGrid,
}

impl Step {
    /// Whether a step read from a save can be finished.
    pub fn is_valid(&self) -> bool {
        self.evaluations.iter().all(|(_, _, looks)| self.looks.get(looks.clone()).is_some())
    }

    /// Each look of the open step, and whose it is.
    pub fn looks(&self) -> impl Iterator<Item = (GuardId, &Look)> {
        self.evaluations
            .iter()
            .flat_map(|(id, _, looks)| self.looks[looks.clone()].iter().map(|look| (*id, look)))
    }

    /// Asks a guard's questions and adds to the step's `rays`, unless that would pass the limit.
    fn plan(&mut self, guard: GuardRef, due: Time, rays: &mut usize) -> bool {
        let (asked, looks, cell_rays) = (self.batch.asked.len(), self.looks.len(), self.cell_rays.len());
        guard.plan_looks(&mut self.grid, &mut self.batch, &mut self.looks);
        guard.plan_cell_rays(&mut self.batch, &mut self.cell_rays);
        let own_looks = self.own_looks.len();
        if !guard.def().senses.is_empty() {
            guard.plan_own_looks(&mut self.batch, &mut self.own_looks);
        }
        if let Some(limit) = self.ray_limit {
            let own = self.batch.asked[asked..]
                .iter()
                .filter(|it| matches!(it, Query::Line { .. } | Query::CloseLine { .. }))
                .count();
            if *rays > 0 && own > 0 && *rays + own > limit as usize {
                self.batch.asked.truncate(asked);
                self.looks.truncate(looks);
                self.own_looks.truncate(own_looks);
                self.cell_rays.truncate(cell_rays);
                return false;
            }
            *rays += own;
        }
        self.evaluations.push((guard.id, due, looks..self.looks.len()));
        true
    }
}

impl World {
    /// Caps the sight rays that guards' looks ask for in one step. There is no cap at first.
    ///
    /// Guards that do not fit wait their turn, and then count the whole wait toward their meters. A look is
    /// never split and one always goes ahead, so a step passes the cap if a single guard needs more.
    /// The occasional rays for noises, relays and hiding places are not counted.
    pub fn set_ray_limit(&mut self, limit: Option<u32>) {
        self.capture_call(|| Call::SetRayLimit(limit));
        self.step.ray_limit = limit;
    }

    /// Advances time, asking `host` each question on the spot, and returns what happened.
    pub fn step(&mut self, elapsed: Duration, host: &mut (impl Host + ?Sized)) -> &[Event] {
        let mut answers = std::mem::take(&mut self.step.answers);
        let queries = self.begin_step(elapsed);
        for kind in QueryKind::assumed_in(&mut || answers.extend(queries.iter().map(|query| query.ask(host))))
        {
            self.note_assumed(kind);
        }
        self.finish_step(&answers);
        answers.clear();
        self.step.answers = answers;
        &self.events
    }

    /// Advances time, and returns the questions for the game to answer in a batch or a frame later.
    ///
    /// A step that was begun and never finished is first finished with no answers.
    pub fn begin_step(&mut self, elapsed: Duration) -> &[Query] {
        #[cfg(feature = "link")]
        self.follow_editors();
        self.capture_call(|| Call::BeginStep(elapsed));
        self.resolve(&[]);
        self.put_right();
        self.make_footsteps(elapsed);
        self.judge_names();
        self.post_messages();
        self.shared.now = self.shared.now.advanced(elapsed);
        self.shared.variables.merge();
        self.grant_roles();
        self.lay_trails();
        let (step, shared) = (&mut self.step, &mut self.shared);
        step.open = true;
        shared.traces.drop_faded(shared.now);
        step.batch.space = shared.space;
        let position_of = |id| self.guards.get(id).map(|guard| guard.body.pose.position).unwrap_or_default();
        Delivery::sort_noises(&mut step.incoming, position_of);
        step.deliveries.append(&mut step.incoming);
        for delivery in &mut step.deliveries {
            if let Some(guard) = self.guards.get(delivery.to) {
                delivery.ask(guard.as_ref(delivery.to, shared), &mut step.batch);
            }
        }
        shared.searches.ask_for_floor(&mut step.batch);
        step.grid.gather(&shared.targets);
        let (slots, mut rays, mut waiting) = (self.guards.slots.len(), 0, None);
        let first = step.first_in_line.min(slots);
        for slot in (first..slots).chain(0..first) {
            let Some((id, guard)) = self.guards.slot_mut(slot) else { continue };
            guard.as_mut(id, shared).refresh_variables();
            if guard.mind.activity.spots.ask(
                guard.body.eye_offset(&guard.preset).z,
                guard.body.pose.position,
                &mut step.batch,
            ) {
                step.checking_spots.push(id);
            }
            let due = shared.now.on_grid(guard.preset.plan().interval, guard.body.phase);
            if due > guard.mind.evaluated
                && waiting.is_none()
                && !step.plan(guard.as_ref(id, shared), due, &mut rays)
            {
                waiting = Some(slot);
            }
        }
        step.first_in_line = waiting.unwrap_or(0);
        step.lamp_rays.ask(&step.batch.asked, &shared.lighting, shared.space);
        self.queries()
    }

    /// Takes the answers, each at its query's index, and returns what happened. A missing answer is [`Answer::Unknown`].
    pub fn finish_step(&mut self, answers: &[Answer]) -> &[Event] {
        let captured_queries = self.is_captured().then(|| self.queries().to_vec());
        self.resolve(answers);
        self.events.clear();
        self.events.append(&mut self.shared.events);
        self.pick_voices();
        if let Some(queries) = captured_queries {
            let step = FinishedStep::new(queries, answers, &self.events);
            self.capture_call(|| Call::FinishStep(Box::new(step)));
        }
        #[cfg(feature = "link")]
        self.send_finished_step();
        &self.events
    }

    /// The questions of the step that has begun. There are none once it has finished.
    pub fn queries(&self) -> &[Query] {
        if self.step.lamp_rays.ambient.is_some() {
            &self.step.lamp_rays.queries
        } else {
            &self.step.batch.asked
        }
    }

    /// What the latest step returned.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn resolve(&mut self, given: &[Answer]) {
        let step = &mut self.step;
        if step.lamp_rays.ambient.is_none() {
            self.notices.check_answers(&step.batch.asked, given);
            return self.take_answers(given);
        }
        self.notices.check_answers(&step.lamp_rays.queries, given);
        let mut answers = std::mem::take(&mut step.lit_answers);
        answers.extend(step.lamp_rays.answers(&step.batch.asked, given));
        step.lamp_rays.clear();
        self.take_answers(&answers);
        answers.clear();
        self.step.lit_answers = answers;
    }

    fn take_answers(&mut self, given: &[Answer]) {
        let (step, shared, guards) = (&mut self.step, &mut self.shared, &mut self.guards);
        if !std::mem::take(&mut step.open) {
            return;
        }
        shared.hidden.clear();
        shared.hidden.extend(shared.targets.iter().filter(|(_, it)| it.hiding.is_some()).map(|(id, _)| id));
        let answers = Answers { space: shared.space, given };
        shared.searches.take_answers(&step.cell_rays, answers, shared.now);
        for id in step.checking_spots.drain(..) {
            if let Some(guard) = guards.get_mut(id) {
                guard.mind.activity.spots.take_answers(answers);
            }
        }
        let mut own_looks = &step.own_looks[..];
        for (id, due, looks) in &step.evaluations {
            let own;
            (own, own_looks) = own_looks.split_at(own_looks.iter().take_while(|it| it.guard == *id).count());
            if let Some(guard) = guards.get_mut(*id) {
                guard.as_mut(*id, shared).evaluate(*due, &step.looks[looks.clone()], own, answers);
            }
        }
        step.evaluations.clear();
        step.deliveries.retain_mut(|delivery| {
            let id = delivery.to;
            guards.get_mut(id).is_some_and(|guard| delivery.deliver(&mut guard.as_mut(id, shared), answers))
        });
        step.looks.clear();
        step.own_looks.clear();
        step.cell_rays.clear();
        step.batch.asked.clear();
        self.think();
    }

    fn think(&mut self) {
        let (shared, guards) = (&mut self.shared, &mut self.guards);
        shared.allies.clear();
        for slot in 0..guards.slots.len() {
            let Some((_, guard)) = guards.slot_mut(slot).filter(|(_, it)| it.mind.woken) else { continue };
            if guard.preset.plan().seeks_allies && shared.allies.is_empty() {
                let active = guards.iter().filter(|(_, guard)| guard.body.active());
                shared.allies.extend(active.map(|(id, guard)| Ally {
                    id,
                    team: guard.body.team,
                    position: guard.body.pose.position,
                    fights: guard.preset.plan().fights,
                    phase: guard.body.phase,
                }));
            }
            if let Some((id, guard)) = guards.slot_mut(slot) {
                guard.as_mut(id, shared).think();
            }
        }
    }
}
